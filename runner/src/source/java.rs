//! The names that a Java source needs in order to be compiled and started.

use super::tokens::words;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct JavaNames {
    /// `javac` wants a public class in a file of its name.
    pub(crate) file: String,
    /// The binary name of the class that has `main`, if any has.
    pub(crate) main_class: Option<String>,
}

impl JavaNames {
    pub(crate) fn of(source: &str) -> Self {
        let tokens: Vec<&str> = words(source).collect();

        let mut package = String::new();
        let mut public_class = None;
        let mut mains = Vec::new();
        // For each open brace, the class that it belongs to, if it is a class's.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref rest @ ..] => {
                    package = rest.iter().copied().take_while(|token| *token != ";").chain(["."]).collect()
                }
                ["public", ..] => is_public = scopes.is_empty(),
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if at == 0 || tokens[at - 1] != "." =>
                {
                    declared = Some(name);
                    if std::mem::take(&mut is_public) && scopes.is_empty() {
                        public_class = Some(name);
                    }
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => drop(scopes.pop()),
                ["void", "main", "(", ..] => {
                    mains.extend(scopes.iter().copied().collect::<Option<Vec<_>>>().map(|path| path.join("$")))
                }
                _ => {}
            }
        }

        let is_name = |token: &&str| token.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first));
        let preferred = |wanted: Option<&str>| mains.iter().find(|class| Some(class.as_str()) == wanted);
        let main_class = preferred(public_class).or(preferred(Some("Main"))).or(mains.first());
        Self {
            file: format!("{}.java", public_class.filter(is_name).unwrap_or("Main")),
            // A `main` outside any class belongs to the class that newer compilers name after the file.
            main_class: main_class.map(|class| package + if class.is_empty() { "Main" } else { class }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::JavaNames;

    const MAIN: &str = "public static void main(String[] a) {}";

    #[test]
    fn the_file_and_the_main_class_are_found() {
        let sources = [
            (format!("package a.b; public class 빵 {{ {MAIN} }}"), "빵.java", "a.b.빵"),
            (format!("class P {{ public int x; }} class S {{ {MAIN} }}"), "Main.java", "S"),
            (format!("public final class A {{ static class B {{ {MAIN} }} }}"), "A.java", "A$B"),
            (format!("class T {{ {MAIN} }} public class U {{ Object k = T.class; {MAIN} }}"), "U.java", "U"),
            (
                format!("// public class X {{\n/* }} */ class Y {{ char c = '{{'; String s = \"\\\"}}\"; {MAIN} }}"),
                "Main.java",
                "Y",
            ),
        ];
        for (source, file, class) in sources {
            assert_eq!(
                JavaNames::of(&source),
                JavaNames { file: file.into(), main_class: Some(class.into()) },
                "{source}"
            );
        }
        assert_eq!(JavaNames::of("class Solution { int solution() { return 0; } }").main_class, None);
        for no_name in ["@", "\0", "-", "\"a/b\""] {
            assert_eq!(JavaNames::of(&format!("public class {no_name} {{}}")).file, "Main.java");
        }
    }
}
