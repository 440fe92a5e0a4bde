//! A copy of C or C++ in which `long` has 64 bits, as on a judge. On Windows it has 32.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::SyntaxTree;
use crate::splice::Splice;

static CONVERSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(%[-+\d.]*)l([diuxo])").expect("the pattern is valid"));

pub fn with_64_bit_longs(tree: &SyntaxTree) -> String {
    let (tokens, mut splices) = (tree.tokens(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_beside =
            |word| [at.wrapping_sub(1), at + 1].iter().any(|&at| tokens.get(at).is_some_and(|it| it.text == word));
        let is_a_number =
            token.text.starts_with(|it: char| it.is_ascii_digit()) && !token.text.contains(['.', 'e', 'E']);
        let wide = match token.text {
            "long" if !is_beside("long") && !is_beside("double") => "long long".to_owned(),
            "stol"
            | "stoul"
            | "atol"
            | "strtol"
            | "strtoul"
            | "__builtin_popcountl"
            | "__builtin_clzl"
            | "__builtin_ctzl" => format!("{}l", token.text),
            "labs" | "lround" => format!("l{}", token.text),
            "LONG_MAX" | "LONG_MIN" | "ULONG_MAX" => token.text.replace("LONG", "LLONG"),
            text if is_a_number && text.matches(['l', 'L']).count() == 1 => text.replace(['l', 'L'], "LL"),
            text if text.starts_with('"') => CONVERSION.replace_all(text, "${1}ll$2").into_owned(),
            _ => continue,
        };
        splices.push(Splice::new(token.range(), wide));
    }
    super::rewritten(tree, "", splices)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;

    #[test]
    fn only_a_lone_long_is_widened_with_what_goes_with_it() {
        let copy = |text: &str| with_64_bit_longs(&SyntaxTree::parse(Language::Cpp, text));
        assert_eq!(
            copy(
                "#define L long\nunsigned long a = 1UL << 40; long b = stol(s), c = LONG_MAX; int d = printf(\"%5ld %lf\", b);\n"
            ),
            "#define L long long\nunsigned long long a = 1ULL << 40; long long b = stoll(s), c = LLONG_MAX; int d = printf(\"%5lld %lf\", b);\n"
        );
        let as_it_was = "long long a = 1LL; long double b = 1.0L; int along = puts(\"long %lld\"); // long\n";
        assert_eq!(copy(as_it_was), as_it_was);
    }
}
