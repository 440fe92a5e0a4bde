//! A case that the program forgets: a round of a loop that should be skipped, or a last `else`.

use super::Editor;
use super::conditions::{USUAL_TEST, plain_tests};
use super::statements::{is_in_loop, text_after, text_before};
use crate::edits::edit::{Remedy, Splice, spliced};
use crate::edits::spelling::{self, Word};
use crate::node::{Node, NodeKind};

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if node.parent_kind() != NodeKind::Block || !node.is_statement() {
        return;
    }
    if node.ancestors().nth(1).is_some_and(|owner| owner.kind() == NodeKind::Loop) {
        skip_the_round(editor, node);
    }
    if let Some(branch) = node.field("consequence") {
        let language = node.language;
        let answer = editor.hints.answer.map(|it| spelling::printing(language, &spelling::literal(it)));
        let answer = answer.filter(|_| editor.prints).map(|it| spelling::statement(language, &it));
        for body in answer.into_iter().chain(with_other_outcomes(editor, branch)) {
            add_else(editor, node, &body, 1.0);
        }
        if is_in_loop(node) {
            add_else(editor, node, &spelling::statement(language, "break"), 0.7);
        }
    }
}

fn skip_the_round(editor: &mut Editor, statement: Node) {
    let Some(indent) = statement.indent() else { return };
    for (test, likelihood) in plain_tests(editor, statement, statement).into_iter().filter(|it| it.1 >= USUAL_TEST) {
        for (jump, share) in [("continue", 0.2), ("break", 0.15)] {
            let jump = [spelling::statement(statement.language, jump)];
            let splice = text_before(statement, &spelling::conditional(statement.language, &test, &jump, indent));
            editor.add(statement, splice.into_iter().collect(), likelihood * share, Remedy::General);
        }
    }
}

/// A branch's one statement, with each other string or the other truth value.
fn with_other_outcomes(editor: &Editor, branch: Node) -> Vec<String> {
    let statements = if branch.kind() == NodeKind::Block { branch.parts() } else { vec![branch] };
    let Some(&only) = statements.first().filter(|it| it.kind() == NodeKind::Simple) else { return Vec::new() };
    let Some(outcome) = only.descendants().find(|it| matches!(it.kind(), NodeKind::Quoted | NodeKind::Boolean)) else {
        return Vec::new();
    };
    let others = match outcome.kind() {
        NodeKind::Boolean => [Word::True, Word::False].map(|it| it.in_language(only.language).to_owned()).into(),
        _ => editor.strings.iter().map(|it| (*it).to_owned()).chain(editor.borrowed_strings(outcome)).take(8).collect(),
    };
    let with = |other| spliced(only.source, only.range(), &[Splice::new(outcome.range(), other)]);
    Vec::<String>::into_iter(others).map(with).collect()
}

/// The tests of an `if` and of those that follow it. `None` if they end in an `else`.
pub(super) fn open_chain(owner: Node<'_>) -> Option<Vec<&str>> {
    let (mut tests, mut waiting) = (Vec::new(), vec![owner]);
    while let Some(link) = waiting.pop() {
        let link = if link.is(&["else_clause"]) && !link.is_python() { link.parts().pop()? } else { link };
        tests.push(link.field("condition").filter(|_| link.kind() == NodeKind::If)?.text());
        waiting.extend(link.fields("alternative"));
    }
    Some(tests)
}

/// A switch cannot add an `else`, so it tries the opposite tests just before the `if`.
pub(super) fn add_else(editor: &mut Editor, owner: Node, body: &str, likelihood: f64) -> Option<()> {
    let (tests, indent, language) = (open_chain(owner)?, owner.indent()?, owner.language);
    let step = if indent.starts_with('\t') { "\t" } else { "    " };
    let splice = match owner.range().end {
        _ if owner.is_python() => text_after(owner, &format!("else:\n{indent}{step}{body}"))?,
        end => Splice::new(end..end, format!(" else {body}")),
    };
    let edit = editor.add(owner, vec![splice], likelihood, Remedy::General)?;
    let opposite = tests.iter().map(|test| spelling::negated(language, test)).collect::<Vec<_>>().join(" && ");
    let stand_in = text_before(owner, &spelling::conditional(language, &opposite, &[body.to_owned()], indent));
    edit.stand_in.extend(stand_in.filter(|_| !owner.is_python()));
    Some(())
}
