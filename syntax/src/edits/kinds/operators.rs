//! Another operator, or one fewer.

use super::{Editor, is_array_size, is_stream};
use crate::Language;
use crate::edits::edit::{Remedy, Splice};
use crate::edits::types::Element;
use crate::node::{Node, NodeKind, joins_tests};

/// Any operator of a family may be written for another, with this likelihood.
const FAMILIES: [(&[&str], f64); 27] = [
    (&["<", "<="], 10.0),
    (&[">", ">="], 10.0),
    (&["<", ">"], 5.0),
    (&["<=", ">="], 5.0),
    (&["==", "!="], 6.0),
    (&["<", "<=", ">", ">=", "==", "!="], 2.5),
    (&["===", "!=="], 6.0),
    (&["===", "==", "<=", ">="], 1.0),
    (&["&&", "||"], 6.0),
    (&["and", "or"], 6.0),
    (&["in", "not in"], 5.0),
    (&["is", "is not"], 5.0),
    (&["+", "-"], 6.0),
    (&["/", "//"], 5.0),
    (&["/", "//", "%"], 3.0),
    (&["+", "-", "*", "/", "//", "%"], 1.5),
    (&["*", "**"], 1.0),
    (&["&", "|", "^"], 3.0),
    (&["&", "%"], 0.7),
    (&["<<", ">>"], 3.0),
    (&["++", "--"], 4.0),
    (&["+=", "-="], 5.0),
    (&["=", "+="], 2.5),
    (&["+=", "-=", "*=", "/=", "//=", "%="], 1.5),
    (&["&=", "|=", "^="], 3.0),
    (&["<<=", ">>="], 3.0),
    (&["=", "-=", "*=", "|="], 0.5),
];

pub(super) fn propose(editor: &mut Editor, node: Node) {
    match node.kind() {
        NodeKind::Binary if is_stream(node) || is_array_size(node) => {}
        NodeKind::Binary | NodeKind::Step | NodeKind::Assignment => {
            node.tokens().into_iter().for_each(|operator| exchange(editor, node, operator));
            confuse(editor, node);
            move_both_ends(editor, node);
        }
        NodeKind::Unary => node.parts().into_iter().for_each(|operand| editor.replace(node, operand.text(), 5.0)),
        NodeKind::Name | NodeKind::Index | NodeKind::Call | NodeKind::Member
            if is_tested(node) || is_a_truth(editor, node) =>
        {
            editor.replace(node, format!("{}{}", if node.is_python() { "not " } else { "!" }, node.text()), 4.0);
        }
        _ => {}
    }
}

fn exchange(editor: &mut Editor, node: Node, operator: Node) {
    let is_assignment = node.kind() == NodeKind::Assignment;
    let typed = node.parts().into_iter().take(if is_assignment { 1 } else { 2 });
    let types: Vec<_> = typed.map(|part| editor.names.type_of(part)).collect();
    let is_arithmetic = |it: &str| !["==", "!=", "&&", "||", "and", "or", "=", "&", "|", "^", "|=", "&="].contains(&it);
    let has_numbers = types.iter().all(|it| it.may_be_a_number());
    for (family, likelihood) in FAMILIES.into_iter().filter(|(family, _)| family.contains(&operator.text())) {
        for &other in family {
            let exists = match other {
                "//" | "//=" | "**" => node.is_python(),
                "===" => node.language == Language::JavaScript,
                _ => true,
            };
            // Strings and pairs have an order too, though not in Java.
            let is_comparable = node.language != Language::Java && !is_assignment && other.starts_with(['<', '>']);
            if exists && (has_numbers || is_comparable || !is_arithmetic(other) || !node.is_typed()) {
                editor.replace(operator, other, if has_numbers { likelihood } else { likelihood / 2.0 });
            }
        }
    }
}

/// A range such as `a < x < b` tends to be wrong at both ends.
fn move_both_ends(editor: &mut Editor, node: Node) {
    let [low, high] = node.tokens()[..] else { return };
    if low.text() == high.text() && ["<", "<=", ">", ">="].contains(&low.text()) {
        let other = low.text().strip_suffix('=').map_or_else(|| format!("{}=", low.text()), str::to_owned);
        editor.add(node, [low, high].map(|end| Splice::new(end.range(), &other)).into(), 5.0, Remedy::General);
    }
}

/// Operators that look alike, and do something else.
fn confuse(editor: &mut Editor, node: Node) {
    let (parts, operator) = (node.parts(), node.operator());
    match (&parts[..], operator) {
        ([operand], "++" | "--") if !matches!(node.parent_kind(), NodeKind::Simple | NodeKind::Loop) => {
            let [before, after] = if node.text().starts_with(operator) { ["", operator] } else { [operator, ""] };
            editor.replace(node, format!("{before}{}{after}", operand.text()), 4.0);
        }
        (_, "=") if is_tested(node) => editor.replace(node.tokens()[0], "==", 8.0),
        (_, "==") if node.parent_kind() == NodeKind::Simple => editor.replace(node.tokens()[0], "=", 8.0),
        ([left, right], "==" | "!=") if node.language == Language::Java => {
            let kind = editor.names.type_of(*left);
            if matches!(kind.element, Element::Named(_) | Element::Unknown) && right.kind() != NodeKind::Number {
                let not = if operator == "!=" { "!" } else { "" };
                editor.replace(node, format!("{not}{}.equals({})", left.text(), right.text()), 4.0);
            }
        }
        ([left, _], "*" | "<<" | "+") if node.is_typed() && editor.names.type_of(*left).may_be_a_number() => {
            let widened = match (node.language, left.kind()) {
                (_, NodeKind::Binary) => return,
                (Language::Java, _) => format!("(long) {}", left.text()),
                _ => format!("(long long){}", left.text()),
            };
            let likelihood = if operator == "+" { 1.0 } else { 5.0 };
            editor.add(node, vec![Splice::new(left.range(), widened)], likelihood, Remedy::WiderType);
            widen_products(editor, node);
        }
        ([left, _], "/") if node.is_typed() && left.kind() != NodeKind::Binary => {
            editor.replace(*left, format!("(double) {}", left.text()), 1.0);
        }
        _ => {}
    }
}

/// Where one product of a line overflows, the others may too.
fn widen_products(editor: &mut Editor, product: Node) {
    let whole =
        product.ancestors().take_while(|above| matches!(above.kind(), NodeKind::Binary | NodeKind::Parenthesized));
    let products = whole.last().into_iter().flat_map(Node::descendants).filter(|it| it.operator() == "*");
    let starts = products.filter_map(|it| it.field("left")).filter(|it| it.operator() != "*");
    let cast = if product.language == Language::Java { "(long) " } else { "(long long)" };
    let splices: Vec<_> = starts.map(|it| Splice::new(it.range().start..it.range().start, cast)).collect();
    if splices.len() > 1 {
        editor.add(product, splices, 3.0, Remedy::WiderType);
    }
}

/// Whether it may be a truth value that is returned or assigned.
fn is_a_truth(editor: &Editor, node: Node) -> bool {
    let is_handed_on = node.parent().is_some_and(|it| it.is(&["return_statement"]))
        || node.is_field("value")
        || node.is_field("right");
    let is_a_question = node.callee().is_some_and(|it| {
        ["is", "contains", "equals", "has", "starts", "ends", "any", "all"]
            .iter()
            .any(|start| it.text().starts_with(start))
    });
    is_handed_on && (is_a_question || editor.names.type_of(node).element == Element::Boolean)
}

/// Whether its value is taken as true or false.
fn is_tested(node: Node) -> bool {
    node.is_field("condition")
        || node.is_whole_test()
        || node.parent().is_some_and(|parent| match parent.kind() {
            NodeKind::Parenthesized => is_tested(parent),
            NodeKind::Binary => joins_tests(parent.operator()),
            _ => parent.is(&["if_clause"]),
        })
}
