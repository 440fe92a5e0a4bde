//! An operand that is one more or one less, swapped with another, or left out.

use super::{Editor, as_operand, is_array_size, is_stream};
use crate::edits::edit::{Remedy, Splice};
use crate::edits::types::Type;
use crate::node::{Node, NodeKind, is_logical, joins_tests};

const COMMUTATIVE: [&str; 7] = ["==", "!=", "*", "&", "|", "^", "+"];
/// Among more items than this, only neighbours are swapped.
const FEW_ITEMS: usize = 4;

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if is_array_size(node) {
        return;
    }
    if let Some(likelihood) = off_by_one(editor, node) {
        for step in ["+", "-"] {
            editor.replace(node, as_operand(&format!("{} {step} 1", node.text()), node), likelihood);
        }
    }
    match (node.kind(), &node.parts()[..]) {
        (NodeKind::Binary, &[left, right]) if is_stream(node) => {
            if let Some(earlier) = left.field("right").filter(|_| is_stream(left)) {
                editor.swap(earlier, right, 2.5);
            }
        }
        (NodeKind::Binary, &[left, right]) => binary(editor, node, left, right),
        (NodeKind::Conditional, &[first, second, last]) => {
            editor.swap(if node.is_python() { first } else { second }, last, 3.0)
        }
        (NodeKind::Arguments | NodeKind::Items, items) => swap_items(editor, node, items),
        (NodeKind::Index, _) => {
            let outer = node.indexing();
            if let Some(((_, first), (_, second))) = outer.and_then(|(indexed, _)| indexed.indexing()).zip(outer) {
                editor.swap(first, second, 4.0);
            }
        }
        (NodeKind::Assignment, &[left, right]) if node.operator() == "=" => {
            if matches!(right.kind(), NodeKind::Name | NodeKind::Index | NodeKind::Member) {
                editor.swap(left, right, 1.0);
            }
            if let Some((_, index)) = left.indexing().filter(|_| right.kind() == NodeKind::Name) {
                editor.swap(index, right, 1.0);
            }
        }
        (NodeKind::Parenthesized, &[inner])
            if inner.kind() == NodeKind::Binary && node.parent_kind() == NodeKind::Binary =>
        {
            editor.replace(node, inner.text(), 0.7);
        }
        (_, &[bound]) if node.is(&["slice"]) && node.tokens().len() == 1 => {
            let [before, after] = if node.text().starts_with(':') { ["", ":"] } else { [":", ""] };
            editor.replace(node, format!("{before}{}{after}", bound.text()), 2.0);
        }
        _ => {}
    }
}

/// How likely it is that a node needs `+ 1` or `- 1`.
fn off_by_one(editor: &Editor, node: Node) -> Option<f64> {
    let is_sum = |it: Node| it.kind() == NodeKind::Binary && ["+", "-"].contains(&it.operator());
    let is_value = match node.kind() {
        NodeKind::Name | NodeKind::Index | NodeKind::Member | NodeKind::Call => {
            !node.is_written() && !node.is_field("function")
        }
        // Changing its constant does the same.
        NodeKind::Binary if is_sum(node) => node.parts().last().is_some_and(|last| last.kind() != NodeKind::Number),
        NodeKind::Binary => ["*", "/", "//", "%", "**"].contains(&node.operator()),
        NodeKind::Parenthesized => {
            node.parts().first().is_some_and(|inner| inner.kind() == NodeKind::Binary && !is_sum(*inner))
        }
        _ => false,
    };
    let parent = node.parent().filter(|_| is_value && editor.names.type_of(node).may_be_a_number())?;
    let index = parent.indexing().map(|(_, index)| index);
    Some(match parent.kind() {
        _ if index == Some(node) || parent.is(&["subscript_argument_list", "slice"]) => 4.0,
        NodeKind::Arguments if node.receiver()?.calls(&["range"]) => 7.0,
        NodeKind::Binary if is_stream(parent) => Some(2.5)
            .filter(|_| parent.operator() == "<<" && node.is_field("right") && !node.text().ends_with("endl"))?,
        // The whole sum gets it.
        NodeKind::Binary if is_sum(parent) => return None,
        NodeKind::Binary if joins_tests(parent.operator()) => return None,
        // One side of a comparison is enough, and the side with a constant has it already.
        NodeKind::Binary if is_logical(parent.operator()) => {
            Some(2.0).filter(|_| parent.parts().first() != Some(&node))?
        }
        NodeKind::Binary => 2.0,
        NodeKind::Parenthesized if node.kind() != NodeKind::Binary && parent.parent_kind() == NodeKind::Binary => 2.0,
        NodeKind::Arguments | NodeKind::Items | NodeKind::Assignment | NodeKind::Conditional => 2.5,
        _ if parent.is(&["return_statement"]) || (node.is_field("value") && parent.kind() == NodeKind::Other) => 2.5,
        _ => return None,
    })
}

fn binary(editor: &mut Editor, node: Node, left: Node, right: Node) {
    let operator = node.operator();
    if is_logical(operator) && !joins_tests(operator) {
        return;
    }
    // Strings and lists are joined with `+`.
    let is_joined = operator == "+" && editor.names.type_of(left) != Type::NUMBER;
    // The two sides of `row + " " + column`.
    if let &[first, gap] = &left.parts()[..]
        && [operator, left.operator()] == ["+"; 2]
        && gap.kind() == NodeKind::Quoted
    {
        editor.swap(first.field("right").filter(|_| first.operator() == "+").unwrap_or(first), right, 3.0);
    }
    if left.kind() != NodeKind::Binary && (is_joined || !COMMUTATIVE.contains(&operator)) || joins_tests(operator) {
        editor.swap(left, right, if is_joined || joins_tests(operator) { 1.0 } else { 3.0 });
    }
    let is_off_by_one = right.text() == "1" && ["+", "-"].contains(&operator);
    let alone = [
        (left, if is_off_by_one { 8.0 } else { 2.0 }),
        (right, if right.kind() == NodeKind::Number { 0.2 } else { 1.5 }),
    ];
    for (kept, likelihood) in alone {
        let edit = editor.add(node, vec![Splice::new(node.range(), kept.text())], likelihood, Remedy::General);
        edit.into_iter().for_each(|it| it.drops_a_test = joins_tests(operator));
    }

    // The author may have meant the looser operator to come first.
    for (inner, own, other) in [(left, "right", right), (right, "left", left)] {
        let Some(nearer) =
            inner.field(own).filter(|_| inner.kind() == NodeKind::Binary && inner.operator() != operator)
        else {
            continue;
        };
        if is_logical(inner.operator()) && !["&&", "and"].contains(&inner.operator()) {
            continue;
        }
        let [first, last] = if inner == left { [nearer, other] } else { [other, nearer] };
        let brackets = [(first, format!("({}", first.text())), (last, format!("{})", last.text()))];
        editor.add(node, brackets.map(|(it, text)| Splice::new(it.range(), text)).into(), 1.0, Remedy::General);
    }
}

fn swap_items(editor: &mut Editor, list: Node, items: &[Node]) {
    if list.parent().is_some_and(|call| call.calls(&["min", "max", "swap"])) {
        return;
    }
    let reach = if items.len() > FEW_ITEMS { 1 } else { FEW_ITEMS };
    for (place, &item) in items.iter().enumerate() {
        for (distance, &other) in items[place + 1..].iter().take(reach).enumerate() {
            if editor.names.type_of(item).fit(&editor.names.type_of(other)) > 0.0 || !list.is_typed() {
                editor.swap(item, other, if distance == 0 { 3.0 } else { 1.0 });
            }
        }
    }
}
