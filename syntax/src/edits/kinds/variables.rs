//! Another name in scope, in place of a name or a number.

use std::collections::{BTreeMap, BTreeSet};

use super::{Editor, is_array_size, is_template_argument};
use crate::Language;
use crate::edits::names::{DeclaredVariable, Names};
use crate::edits::types::Type;
use crate::node::{Node, NodeKind};

/// The likelihood that a name is the wrong one. The names that could replace it share this.
const WRONG_NAME: f64 = 16.0;
const MOST_FOR_ONE_NAME: f64 = 4.0;
/// With no declared types, a name of another sort may still be the right one, since the sorts are only guessed.
const LEAST_UNTYPED_FIT: f64 = 0.15;
/// Python's own names that programs pass as values.
const BUILT_IN: [&str; 10] = ["int", "float", "str", "list", "tuple", "set", "dict", "len", "input", "__name__"];

pub(super) fn propose(editor: &mut Editor, node: Node) {
    match node.kind() {
        _ if is_array_size(node) && node.language != Language::Java && node.kind() != NodeKind::Name => {}
        _ if is_template_argument(node) => {}
        NodeKind::Name => name(editor, node),
        NodeKind::Number => {
            let others = editor.names.in_scope(node).into_iter().filter(|it| it.kind.may_be_a_number());
            let others = others.map(|it| (it.name.text(), 1.0)).collect();
            share(editor, node, others, WRONG_NAME / 8.0);
        }
        NodeKind::Member => {
            let Some(&field) = node.parts().last() else { return };
            let mut others: Vec<_> = editor.names.fields_beside(field.text()).map(|it| (it.name.text(), 1.0)).collect();
            let beside = editor.fields.get(node.parts()[0].text()).filter(|_| !node.is_field("function"));
            others.extend(beside.into_iter().flatten().map(|other| (*other, 1.0)));
            others.retain(|(other, _)| *other != field.text());
            share(editor, field, others, WRONG_NAME / 2.0);
        }
        // An item of a collection, where the collection or a plain variable was meant.
        NodeKind::Index => {
            let Some((indexed, index)) = node.indexing().filter(|_| !node.is_written()) else { return };
            let meant =
                [Some(index).filter(|it| it.kind() == NodeKind::Name), Some(indexed).filter(|it| !it.is_typed())];
            meant.into_iter().flatten().for_each(|other| editor.replace(node, other.text(), 0.5));
        }
        _ => {}
    }
}

fn name(editor: &mut Editor, node: Node) {
    let Some(own) = editor.names.declaration_of(node).filter(|_| node.is_variable()) else {
        if editor.unbound.contains(node.text()) && node.is_variable() {
            let others = editor.names.in_scope(node).into_iter().map(|other| (other.name.text(), 1.0)).collect();
            share(editor, node, others, WRONG_NAME);
        }
        return;
    };

    let weight = |other: &DeclaredVariable| {
        let fit = other.kind.fit(&own.kind).max(if node.is_typed() { 0.0 } else { LEAST_UNTYPED_FIT });
        // Java converts nothing to or from a truth value.
        let fit = if node.language == Language::Java && fit < 0.5 { 0.0 } else { fit };
        let is_declared_later = node.is_python() && other.name.line() > node.line();
        fit * kinship(own, other) * if is_declared_later { 0.4 } else { 1.0 }
    };
    let others = editor.names.in_scope(node).into_iter().filter(|other| other.name.text() != node.text());
    let others = others.map(|other| (other.name.text(), weight(other))).filter(|(_, weight)| *weight > 0.0).collect();
    let is_number = own.kind == Type::NUMBER || own.kind == Type::UNKNOWN;
    share(editor, node, others, WRONG_NAME);
    // Where a name is read and never set, it may have been set under another name.
    if node.is_written() {
        editor.unbound.clone().into_iter().for_each(|other| editor.replace(node, other, MOST_FOR_ONE_NAME));
    }
    if is_number && !node.is_written() && !is_array_size(node) {
        ["0", "1"].into_iter().for_each(|constant| editor.replace(node, constant, 0.6));
        // An index, where the item at it was meant.
        let lists = editor.names.in_scope(node).into_iter().filter(|it| it.kind.dimensions == 1).take(3);
        let items: Vec<_> = lists.map(|list| format!("{}[{}]", list.name.text(), node.text())).collect();
        items.into_iter().for_each(|item| editor.replace(node, item, 0.15));
    }
}

/// The names that a Python source reads where nothing has set them. Only Python lets such a source run.
pub(super) fn unbound<'a>(nodes: &[Node<'a>], names: &Names) -> BTreeSet<&'a str> {
    let used = nodes.iter().filter(|node| node.is_python() && node.is_variable());
    let root = nodes.first().copied();
    let imports =
        root.into_iter().flat_map(Node::descendants).filter(|it| it.is(&["import_statement", "import_from_statement"]));
    let imported: BTreeSet<_> = imports.flat_map(Node::descendants).map(Node::text).collect();
    let is_known =
        |name: &str| BUILT_IN.contains(&name) || imported.contains(name) || names.functions.contains_key(name);
    used.filter(|name| names.declaration_of(**name).is_none())
        .map(|name| name.text())
        .filter(|name| !is_known(name))
        .collect()
}

/// Where no fields are declared, they are known from their uses: for each object, those that are read or set.
pub(super) fn fields_in_use<'a>(nodes: &[Node<'a>]) -> BTreeMap<&'a str, BTreeSet<&'a str>> {
    let mut fields: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for node in nodes.iter().filter(|it| !it.is_typed() && it.kind() == NodeKind::Member && !it.is_field("function")) {
        if let [object, field] = node.parts()[..] {
            fields.entry(object.text()).or_default().insert(field.text());
        }
    }
    fields
}

/// Names are mixed up more when they are declared together, or differ in one letter, as `nx` and `ny` do.
pub(super) fn kinship(one: &DeclaredVariable, other: &DeclaredVariable) -> f64 {
    let [one_name, other_name] = [one, other].map(|it| it.name.text());
    let differences = one_name.chars().zip(other_name.chars()).filter(|(left, right)| left != right).count();
    let looks_alike = differences + one_name.len().abs_diff(other_name.len()) == 1;
    let is_near = one.name.line().abs_diff(other.name.line()) <= 1;
    1.0 + f64::from(u8::from(looks_alike)) + f64::from(u8::from(is_near))
}

fn share(editor: &mut Editor, node: Node, others: Vec<(&str, f64)>, likelihood: f64) {
    let total: f64 = others.iter().map(|(_, weight)| weight).sum();
    for (other, weight) in others {
        editor.replace(node, other, (likelihood * weight / total.max(4.0)).min(MOST_FOR_ONE_NAME));
    }
}
