//! Traces a compiler's errors to the switched edits that caused them.
//!
//! GCC reports some errors only once, however many edits would cause them. Each further build would then shed just one
//! more, so those edits are found by what they have in common.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;
use stress_syntax::edits::{Edit, Switched};
use stress_syntax::words_in;

/// A line and its error, or a line whose use of a template led to one.
static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?m)^[^/\n][^:\n]*:(\d+):(?:\d+:)? +(error.*|required from here|note: in (?:instantiation|expansion) of)",
    )
    .expect("the pattern is valid")
});
static UNDECLARED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"error: .(\w+). (?:was not declared|undeclared)").expect("the pattern is valid"));

/// The places in `edits` of those that cannot compile.
pub(super) fn blamed(said: &str, switched: &Switched, edits: &[&Edit], source: &str) -> BTreeSet<usize> {
    let complaints = COMPLAINT.captures_iter(said);
    let complaints: Vec<_> =
        complaints.filter_map(|it| Some((switched.edit_on(it[1].parse().ok()?)?, it.get(2)?.as_str()))).collect();
    let with = |text| complaints.iter().filter(move |(_, complaint)| complaint.contains(text)).map(|(place, _)| *place);

    // An edit that leaves an `auto` variable without a type makes every later use of that variable an error.
    let lines: Vec<_> = source.lines().collect();
    let sets_auto = |edit: &&Edit| lines.get(edit.line - 1).is_some_and(|line| words_in(line).any(|it| it == "auto"));
    let sure_until = with("").map(|place| edits[place]).filter(sets_auto).map(|edit| edit.line).min();
    let mut blamed: BTreeSet<_> =
        with("").filter(|&place| sure_until.is_none_or(|line| edits[place].line <= line)).collect();
    blamed.extend(with("has no member named"));
    let bad_calls: BTreeSet<_> = with("required from here").map(|place| edits[place].words()).collect();
    // Such as `abs`, where the source includes no header for it.
    let undeclared = UNDECLARED.captures_iter(said).filter_map(|error| Some(error.get(1)?.as_str()));
    let missing = &undeclared.collect::<BTreeSet<_>>() - &words_in(source).collect();
    let is_alike = |words: BTreeSet<_>| !words.is_disjoint(&missing) || (words.len() > 1 && bad_calls.contains(&words));
    blamed.extend((0..edits.len()).filter(|&place| is_alike(edits[place].words())));
    blamed
}

#[cfg(test)]
mod tests {
    use stress_syntax::Language;
    use stress_syntax::edits::{EditableSource, Hints};

    use super::*;

    /// What the blamed edits write, when the compiler has these complaints about the first lines with these texts.
    fn blamed_for(complaints: &[(&str, &str)]) -> Vec<String> {
        let text = "int main() {\n  vector<P> v;\n  auto n = 1;\n  n = v[n].x - n;\n  n += v[0].x - n;\n}\n";
        let source = EditableSource::parse(Language::Cpp, text.to_owned()).unwrap();
        let edits = source.edits(&Hints::default(), &|| false);
        let edits: Vec<_> = edits.iter().filter(|edit| source.can_switch(edit)).collect();
        let switched = source.switched(&edits);
        let line_of = |code| switched.text.lines().position(|line| line.contains(code)).unwrap() + 1;
        let said: String = complaints.iter().map(|(code, it)| format!("a.cpp:{}:5: {it}\n", line_of(code))).collect();
        let words = |place: usize| Vec::from_iter(edits[place].words()).join(" ");
        blamed(&said, &switched, &edits, text).into_iter().map(words).collect()
    }

    #[test]
    fn a_template_that_fails_for_one_edit_fails_for_its_copies() {
        let blamed = blamed_for(&[("sort(", "  required from here")]);
        assert!(blamed.len() >= 2 && blamed.iter().all(|words| words == "begin end sort v"), "{blamed:?}");
        assert_eq!(blamed_for(&[("sort(", "error: no matching function")]).len(), 1);
    }

    #[test]
    fn a_name_that_no_header_declares_rules_out_every_edit_that_uses_it() {
        let blamed = blamed_for(&[("abs(", "error: ‘abs’ was not declared in this scope")]);
        assert!(blamed.len() >= 2 && blamed.iter().all(|words| words.contains("abs")), "{blamed:?}");
        assert_eq!(blamed_for(&[("abs(", "error: ‘n’ was not declared in this scope")]).len(), 1);
    }

    #[test]
    fn an_edit_is_not_blamed_for_a_variable_that_another_has_broken() {
        let innocent = ("abs(", "error: no matching function for call to ‘abs’");
        assert_eq!(blamed_for(&[("? (2)", "error: operands to ‘?:’ have different types"), innocent]), ["2"]);
    }
}
