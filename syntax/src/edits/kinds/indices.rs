//! Counting from the wrong end, in the wrong direction, or from 0 in place of 1.

use super::printing::is_print;
use super::values::grouped;
use super::{Editor, as_operand};
use crate::edits::edit::{Remedy, Splice};
use crate::edits::spelling;
use crate::edits::types::Type;
use crate::node::{Node, NodeKind};

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if let Some((list, index)) = node.indexing().filter(|(_, index)| !index.is(&["slice"])) {
        from_the_other_end(editor, list, index);
        round_the_circle(editor, index);
        if let Some((place, one)) = with_one(index).filter(|_| !node.is_written()) {
            editor.replace(node, as_operand(&format!("{}[{}] {one}", list.text(), place.text()), node), 0.7);
        }
    }
    // `n / k - 1` is not `(n - 1) / k`.
    if let Some((quotient, one)) = with_one(node) {
        let quotient = quotient.descendants().find(|it| it.kind() != NodeKind::Parenthesized).unwrap_or(quotient);
        if let (sign @ ("/" | "//" | "%"), &[left, right]) = (quotient.operator(), &quotient.parts()[..]) {
            editor.replace(node, format!("({} {one}) {sign} {}", left.text(), right.text()), 2.0);
        }
    }
    if node.is(&["for_statement"]) && !node.is_python() {
        backwards(editor, node);
    }
    if node.calls(&["range"]) {
        forwards(editor, node);
    }
    if node.kind() == NodeKind::Call && is_print(node) {
        counted_from_one(editor, node);
    }
}

/// The parts of `x + 1` or `x - 1`.
fn with_one(node: Node<'_>) -> Option<(Node<'_>, String)> {
    let (&[rest, one], sign @ ("+" | "-")) = (&node.parts()[..], node.operator()) else { return None };
    (node.kind() == NodeKind::Binary && one.text() == "1").then(|| (rest, format!("{sign} 1")))
}

fn from_the_other_end(editor: &mut Editor, list: Node, index: Node) {
    let Some(variable) = editor.names.declaration_of(list).filter(|_| index.kind() != NodeKind::Number) else { return };
    let length = spelling::length(list.language, variable);
    if index.kind() == NodeKind::Name {
        editor.replace(index, format!("{length} - 1 - {}", index.text()), 0.3);
    }
    if index.is_python() && index.kind() != NodeKind::Unary {
        editor.replace(index, format!("-{}", index.text()), 0.3);
    }
}

/// An index that lacks the `% n` which its neighbours have.
fn round_the_circle(editor: &mut Editor, index: Node) -> Option<()> {
    if index.operator() == "%" || index.kind() == NodeKind::Number {
        return None;
    }
    let scope = index.ancestors().filter(|above| above.kind() == NodeKind::Loop).last()?;
    let mut indices = scope.descendants().filter_map(Node::indexing).map(|(_, other)| other);
    let length = indices.find(|other| other.operator() == "%")?.field("right")?;
    editor.replace(index, format!("{} % {}", grouped(index), length.text()), 2.0);
    Some(())
}

/// `i = a; i < b; i++` becomes `i = b - 1; i >= a; i--`.
fn backwards(editor: &mut Editor, node: Node) -> Option<()> {
    let start = node.field("init").or(node.field("initializer"))?.descendants().find_map(|it| it.field("value"))?;
    let (test, step) = (node.field("condition")?, node.field("update").or(node.field("increment"))?);
    let &[counter, end] = &test.parts()[..] else { return None };
    let less = [("<", " - 1"), ("<=", "")].into_iter().find(|it| it.0 == test.operator() && step.operator() == "++")?.1;
    let splices = vec![
        Splice::new(start.range(), format!("{}{less}", end.text())),
        Splice::new(test.range(), format!("{} >= {}", counter.text(), start.text())),
        Splice::new(step.range(), format!("{}--", counter.text())),
    ];
    editor.add(node, splices, 1.0, Remedy::General).map(|edit| edit.acts_elsewhere = false)
}

/// `range(n - 1, -1, -1)` becomes `range(n)`.
fn forwards(editor: &mut Editor, call: Node) -> Option<()> {
    let list = call.field("arguments")?;
    let &[first, end, step] = &list.parts()[..] else { return None };
    let next = |node: Node| match (with_one(node), node.text().parse::<i64>()) {
        (Some((rest, one)), _) if one == "- 1" => rest.text().to_owned(),
        (_, Ok(number)) => number.saturating_add(1).to_string(),
        _ => format!("{} + 1", node.text()),
    };
    let ends = format!("({}, {})", next(end), next(first)).replace("(0, ", "(");
    (step.text() == "-1").then(|| editor.replace(list, ends, 2.0))
}

/// Every number of one line of output, such as a row and a column.
fn counted_from_one(editor: &mut Editor, call: Node) {
    let mut waiting = call.field("arguments").map(Node::parts).unwrap_or_default();
    let mut numbers = Vec::new();
    while let Some(part) = waiting.pop() {
        if part.operator() == "+" && part.descendants().any(|it| it.kind() == NodeKind::Quoted) {
            waiting.extend(part.parts());
        } else if [Type::NUMBER, Type::UNKNOWN].contains(&editor.names.type_of(part)) && !part.is(&["keyword_argument"])
        {
            numbers.push(part);
        }
    }
    let is_joined = numbers.iter().any(|it| it.parent_kind() == NodeKind::Binary);
    for sign in ["+", "-"].into_iter().filter(|_| is_joined || numbers.len() > 1) {
        let [open, close] = if is_joined { ["(", ")"] } else { ["", ""] };
        let shifted = |it: &Node| Splice::new(it.range(), format!("{open}{} {sign} 1{close}", it.text()));
        for some in numbers.chunks(1).filter(|_| is_joined).chain([&numbers[..]]) {
            let edit = editor.add(call, some.iter().map(shifted).collect(), 2.0, Remedy::General);
            edit.into_iter().for_each(|it| it.acts_elsewhere = false);
        }
    }
}
