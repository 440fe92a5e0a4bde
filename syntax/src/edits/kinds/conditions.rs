//! A condition that lacks a part, has one too many, or is missing altogether.

use std::collections::BTreeSet;

use super::{Editor, with_names};
use crate::Language;
use crate::edits::edit::{Remedy, Splice, spliced};
use crate::edits::spelling::{self, Word};
use crate::node::{Node, NodeKind, is_logical, joins_tests};

/// A new test compares the variables that the statement uses with this many others.
const MOST_COMPARED: usize = 5;
/// A test that is less likely than this is only added to another, and gets no `if` of its own.
pub(super) const USUAL_TEST: f64 = 0.1;

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if node.is_whole_test() {
        extend(editor, node);
        drop_test(editor, node);
        if node.kind() == NodeKind::Binary && joins_tests(node.operator()) {
            editor.replace(node, spelling::negated(node.language, node.text()), 1.0);
        }
    }
    if let (NodeKind::Binary, &[first, second, third]) = (node.kind(), &node.parts()[..]) {
        for half in [first.range().start..second.range().end, second.range().start..third.range().end] {
            editor.replace(node, &node.source[half], 1.5);
        }
    }
    if node.kind() == NodeKind::Simple && node.parent_kind() == NodeKind::Block {
        make_conditional(editor, node);
    }
}

/// Whether a test's result is fixed by its form, as that of `1 == 0`, `n < n` or `if 1:` is.
pub(in crate::edits) fn is_constant_test(node: Node) -> bool {
    let is_literal = |it: &Node| matches!(it.kind(), NodeKind::Number | NodeKind::Quoted | NodeKind::Boolean);
    let parts = node.parts();
    match (node.kind(), node.operator()) {
        (NodeKind::Binary | NodeKind::Unary, sign) if joins_tests(sign) || ["not", "!"].contains(&sign) => {
            parts.iter().any(is_literal)
        }
        (NodeKind::Binary, sign) if is_logical(sign) => {
            parts.windows(2).any(|sides| sides.iter().all(is_literal) || sides[0].text() == sides[1].text())
        }
        _ => is_literal(&node) && node.is_whole_test(),
    }
}

fn extend(editor: &mut Editor, test: Node) {
    let [and, or] = [Word::And, Word::Or].map(|word| word.in_language(test.language));
    let is_loose = |text: &str| text.contains(&format!(" {or} ")) || text.contains("||");
    let tight = |text: &str| if is_loose(text) { format!("({text})") } else { text.to_owned() };
    let statement = test.ancestors().find(|above| above.is_statement()).unwrap_or(test);
    for (other, likelihood) in [plain_tests(editor, statement, test), variants(editor, test)].concat() {
        // It goes first, since it may be what keeps the rest from crashing.
        editor.replace(test, format!("{} {and} {}", tight(&other), tight(test.text())), likelihood);
        editor.replace(test, format!("{other} {or} {}", test.text()), likelihood * 0.7);
    }
}

/// Comparisons of the variables that a statement uses, and the reference's own tests.
pub(super) fn plain_tests(editor: &Editor, statement: Node, at: Node) -> Vec<(String, f64)> {
    let (visible, used) = (editor.names.in_scope(at), editor.variables_in(statement));
    let (mut numbers, collections): (Vec<_>, Vec<_>) = visible.into_iter().partition(|it| it.kind.may_be_a_number());
    numbers.sort_by_key(|it| !used.contains(&it.name.text()));
    let numbers: Vec<_> = numbers.iter().map(|it| it.name.text()).take(2 * MOST_COMPARED).collect();

    let mut tests = editor.borrowed(at, |it| &it.tests);
    for (place, one) in numbers.iter().enumerate() {
        let share = if used.contains(one) { 1.0 } else { 0.4 };
        let limits = [("> 0", 0.3), (">= 0", 0.15), ("== 0", 0.2), ("!= 0", 0.1), ("> 1", 0.15), ("== 1", 0.15)];
        let limits = limits.into_iter().chain([("< 0", 0.15), ("<= 0", 0.06), ("!= 1", 0.06), ("!= 2", 0.04)]);
        tests.extend(limits.map(|(limit, likelihood)| (format!("{one} {limit}"), share * likelihood)));
        for other in numbers.iter().skip(place + 1).take(MOST_COMPARED).filter(|_| used.contains(one)) {
            tests.extend(["<", "<=", ">", ">=", "==", "!="].map(|sign| (format!("{one} {sign} {other}"), 0.06)));
        }
    }
    for name in collections.iter().filter(|it| used.contains(&it.name.text())) {
        let (length, name) = (spelling::length(at.language, name), name.name.text());
        tests.extend([
            (format!("{length} > 0"), 0.4),
            (format!("{length} > 1"), 0.09),
            (format!("{length} > 2"), 0.05),
        ]);
        let sizes = editor.hints.ingredients.numbers.iter().filter(|it| (2..=20).contains(*it));
        tests.extend(sizes.map(|size| (format!("{length} == {size}"), 0.06)));
        let indexings = statement.descendants().filter_map(Node::indexing).filter(|(it, _)| it.text() == name);
        for index in indexings.map(|(_, index)| index.text()).filter(|it| !it.contains(':')).collect::<BTreeSet<_>>() {
            tests.extend([(format!("{index} < {length}"), 0.4), (format!("{index} >= 0"), 0.3)]);
        }
    }
    // Whether a division leaves anything over.
    let whole = statement.ancestors().find(|above| above.kind() == NodeKind::Block).unwrap_or(statement);
    let divisions =
        whole.descendants().filter(|it| it.kind() == NodeKind::Binary && ["/", "//"].contains(&it.operator()));
    for (left, right) in divisions.filter_map(|it| it.field("left").zip(it.field("right"))).take(3) {
        tests.extend(["==", "!="].map(|sign| (format!("{} % {} {sign} 0", left.text(), right.text()), 0.09)));
    }
    tests
}

/// Each comparison in a test once more, with one thing changed: the case that its author forgot.
fn variants(editor: &Editor, test: Node) -> Vec<(String, f64)> {
    let is_comparison =
        |it: &Node| it.kind() == NodeKind::Binary && is_logical(it.operator()) && !joins_tests(it.operator());
    let mut variants = Vec::new();
    for comparison in test.descendants().filter(is_comparison).take(4) {
        let names = editor.variables_in(comparison);
        for (place, &name) in names.iter().enumerate().take(4) {
            let swapped =
                names[place + 1..].iter().map(|&other| with_names(comparison, &[(name, other), (other, name)]));
            variants.extend(swapped.map(|text| (text, 0.5)));
            let others = editor.likeliest_for(comparison, name).into_iter().take(3);
            variants.extend(others.map(|other| (with_names(comparison, &[(name, other)]), 0.3)));
        }
        let Some(&constant) = comparison.parts().last() else { continue };
        let start = &comparison.source[comparison.range().start..constant.range().start];
        let numbers = editor.hints.ingredients.numbers.iter().map(i128::to_string);
        let others: Vec<_> = match constant.kind() {
            NodeKind::Number => ["0".to_owned(), "1".to_owned()].into_iter().chain(numbers).collect(),
            NodeKind::Quoted => editor.borrowed_strings(constant),
            // Two things that are equal may have to be one thing in particular.
            _ if comparison.operator() == "==" => {
                let strings = editor.strings.iter().filter(|_| !comparison.is_typed()).take(4);
                ["0", "1"].iter().chain(strings).map(|it| (*it).to_owned()).collect()
            }
            _ => Vec::new(),
        };
        variants.extend(others.into_iter().take(12).map(|other| (format!("{start}{other}"), 0.3)));
    }
    // What holds from the left, as in `a <= b && b <= c`, may hold from the right too.
    let signs = test.descendants().filter(is_comparison).flat_map(Node::tokens);
    let turned = signs.filter(|it| it.text().starts_with(['<', '>'])).map(|it| {
        Splice::new(it.range().start..it.range().start + 1, if it.text().starts_with('<') { ">" } else { "<" })
    });
    let mut turned: Vec<_> = turned.collect();
    turned.sort();
    variants.extend((turned.len() > 1).then(|| (spliced(test.source, test.range(), &turned), 1.0)));
    variants
}

/// Takes a test out as if it were always true, or always false. A switch tries just that constant.
fn drop_test(editor: &mut Editor, test: Node) {
    let Some(owner) = test.ancestors().find(|above| above.kind() != NodeKind::Parenthesized) else { return };
    let branches = match (owner.kind(), &owner.parts()[..]) {
        (NodeKind::Conditional, &[first, second, last]) => {
            [if test.is_python() { first } else { second }, last].map(|kept| Some(kept.text().to_owned()))
        }
        (NodeKind::If, _) if owner.parent_kind() == NodeKind::Block => {
            let other = owner.field("alternative");
            let otherwise = other.map(|it| if it.is(&["else_clause"]) { it.parts().pop() } else { Some(it) });
            let nothing = super::statements::removal(owner).text;
            let otherwise = otherwise.map_or(Some(nothing), |branch| unwrapped(branch?, owner));
            [owner.field("consequence").and_then(|branch| unwrapped(branch, owner)), otherwise]
        }
        _ => return,
    };
    for (text, constant) in branches.into_iter().zip([Word::True, Word::False]) {
        let splices = text.map(|text| Splice::new(owner.range(), text)).into_iter().collect();
        if let Some(edit) = editor.add(test, splices, 1.0, Remedy::General) {
            edit.drops_a_test = true;
            edit.stand_in = vec![Splice::new(test.range(), constant.in_language(test.language))];
        }
    }
}

/// A branch's statements, indented to stand in the place of its `if`.
fn unwrapped(branch: Node, owner: Node) -> Option<String> {
    if branch.is(&["elif_clause"]) {
        let rest = &owner.source[branch.range().start..owner.range().end];
        return rest.strip_prefix("el").map(str::to_owned);
    }
    let statements = if branch.kind() == NodeKind::Block { branch.parts() } else { vec![branch] };
    let (first, last) = statements.first().zip(statements.last())?;
    let text = &branch.source[first.range().start..last.range().end];
    Some(match first.indent().zip(owner.indent()) {
        Some((inner, outer)) => text.replace(&format!("\n{inner}"), &format!("\n{outer}")),
        None => text.to_owned(),
    })
}

fn make_conditional(editor: &mut Editor, statement: Node) {
    let Some(indent) = statement.indent().filter(|_| !super::statements::is_needed_return(statement)) else { return };
    let is_nested = statement.ancestors().any(|above| matches!(above.kind(), NodeKind::Loop | NodeKind::If));
    // In Python, that would mostly leave a variable unset.
    let declares = statement.language == Language::Python && !is_nested;
    for (test, likelihood) in if declares { Vec::new() } else { plain_tests(editor, statement, statement) } {
        if likelihood >= USUAL_TEST {
            let text = spelling::conditional(statement.language, &test, &[statement.text().to_owned()], indent);
            editor.replace(statement, text, likelihood * 0.25);
        }
    }
}
