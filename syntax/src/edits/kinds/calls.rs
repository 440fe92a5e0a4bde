//! Another function or method, such as `min` for `max`; a call that is missing; a call too many.

use super::Editor;
use crate::Language;
use crate::node::{Node, NodeKind};

/// The libraries' names that are mistaken for each other.
const FAMILIES: [&[&str]; 60] = [
    &["min", "max"],
    &["fmin", "fmax"],
    &["min_element", "max_element"],
    &["any", "all"],
    &["floor", "ceil", "round"],
    &["lower_bound", "upper_bound"],
    &["bisect_left", "bisect_right"],
    &["first", "second"],
    &["front", "back"],
    &["push_back", "push_front"],
    &["pop_back", "pop_front"],
    &["pop", "popleft"],
    &["append", "appendleft", "extend"],
    &["upper", "lower"],
    &["toupper", "tolower"],
    &["toUpperCase", "toLowerCase"],
    &["strip", "rstrip", "lstrip"],
    &["find", "rfind"],
    &["indexOf", "lastIndexOf"],
    &["keys", "values"],
    &["sort", "stable_sort"],
    &["greater", "less"],
    &["permutations", "combinations"],
    &["next_permutation", "prev_permutation"],
    &["poll", "peek", "pollLast"],
    &["pollFirst", "pollLast"],
    &["peekFirst", "peekLast"],
    &["addFirst", "addLast"],
    &["print", "println"],
    &["next", "nextLine"],
    &["contains", "startsWith", "endsWith", "equals", "equalsIgnoreCase"],
    &["includes", "startsWith", "endsWith"],
    &["startswith", "endswith"],
    &["containsKey", "containsValue"],
    &["upper", "capitalize", "title", "swapcase"],
    &["isupper", "islower", "isalpha", "isdigit"],
    &["isUpperCase", "isLowerCase"],
    &["replace", "replaceFirst", "replaceAll"],
    &["remove", "discard"],
    &["getFirst", "getLast"],
    &["first", "last"],
    &["floor", "ceiling", "lower", "higher"],
    &["push", "unshift"],
    &["pop", "shift"],
    &["some", "every"],
    &["sqrt", "isqrt"],
    &["int", "float"],
    &["list", "set", "sorted"],
    &["sum", "len", "max"],
    &["count", "index"],
    &["HashMap", "TreeMap"],
    &["HashSet", "TreeSet"],
    &["ArrayDeque", "PriorityQueue"],
    &["LinkedList", "PriorityQueue"],
    &["UP", "CEILING", "HALF_UP"],
    &["DOWN", "FLOOR"],
    &["INT_MAX", "INT_MIN", "LLONG_MAX"],
    &["LLONG_MAX", "LLONG_MIN"],
    &["MAX_VALUE", "MIN_VALUE"],
    &["floorKey", "ceilingKey", "lowerKey", "higherKey"],
];

/// These return a changed copy, and leave the value that they are given as it was.
const COPYING: [&str; 16] = [
    "replace",
    "replaceAll",
    "toUpperCase",
    "toLowerCase",
    "trim",
    "substring",
    "concat",
    "upper",
    "lower",
    "strip",
    "rstrip",
    "zfill",
    "sorted",
    "multiply",
    "subtract",
    "mod",
];

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if node.is(&["identifier", "field_identifier", "type_identifier", "property_identifier"])
        && editor.names.declaration_of(node).is_none()
    {
        // The relatives of these belong to other languages.
        let is_alone = if node.is_typed() { ["push", "pop"].contains(&node.text()) } else { node.text() == "print" };
        let relatives = FAMILIES.into_iter().filter(|family| family.contains(&node.text()) && !is_alone);
        for family in relatives {
            family.iter().for_each(|other| editor.replace(node, *other, 6.0 / (family.len() - 1) as f64));
        }
    }
    match (node.kind(), &node.parts()[..]) {
        (NodeKind::Call, _) => call(editor, node),
        (NodeKind::Assignment, &[target, value]) if editor.names.type_of(target).may_be_a_number() => {
            assignment(editor, node, target, value)
        }
        (NodeKind::Simple, &[value]) if node.is(&["return_statement"]) => bound(editor, value),
        (NodeKind::Binary, _) if node.operator() == "-" && node.parts()[1].kind() != NodeKind::Number => {
            editor.replace(node, format!("{}abs({})", library(node), node.text()), 1.0);
            editor.replace(node, format!("{}max(0, {})", library(node), node.text()), 0.4);
        }
        _ => {}
    }
}

pub(super) fn library(node: Node) -> &'static str {
    if matches!(node.language, Language::Java | Language::JavaScript) { "Math." } else { "" }
}

fn call(editor: &mut Editor, node: Node) {
    let Some(callee) = node.callee() else { return };
    if let Some(own) = editor.names.functions.get(callee.text()) {
        let alike = editor.names.functions.iter().filter(|(name, other)| *other == own && **name != "main");
        let alike: Vec<_> = alike.map(|(name, _)| *name).collect();
        alike.into_iter().for_each(|other| editor.replace(callee, other, 1.5));
    }
    if !super::reads_input(callee.text()) && !super::printing::is_print(node) {
        let hints = editor.hints;
        hints.ingredients.methods.iter().for_each(|other| editor.replace(callee, other, 0.1));
    }
    if node.language == Language::JavaScript && node.calls(&["sort"]) && node.text().ends_with("()") {
        // Without an order, JavaScript sorts numbers as text.
        editor.replace(node, format!("{}(a, b) => a - b)", &node.text()[..node.text().len() - 1]), 8.0);
    }
    if node.language == Language::Java && node.calls(&["pow", "sqrt", "ceil", "floor"]) {
        editor.replace(node, format!("(long) {}", node.text()), 2.0);
    }
    if node.is_python() && node.calls(&["reverse"]) {
        editor.replace_bytes(node, callee.range().start..node.range().end, "sort(reverse=True)", 2.0);
    }
    if node.parent_kind() == NodeKind::Simple && !node.parent().is_some_and(|it| it.is(&["return_statement"])) {
        if node.calls(&COPYING)
            && let Some(variable) = node.descendants().find(|it| editor.names.declaration_of(*it).is_some())
        {
            editor.replace(node, format!("{} = {}", variable.text(), node.text()), 8.0);
        }
        return;
    }
    if let Some(object) =
        node.field("object").or(callee.parent().and_then(|it| it.field("object"))).filter(|it| it.text() != "Math")
    {
        editor.replace(node, object.text(), 0.5);
    }
    let arguments = node.field("arguments").filter(|list| list.kind() == NodeKind::Arguments).map(Node::parts);
    let kind = editor.names.type_of(node);
    for argument in arguments.into_iter().filter(|all| all.len() <= 2).flatten() {
        if !node.is_typed() || (editor.names.type_of(argument).fit(&kind) > 0.5 && argument.kind() != NodeKind::Number)
        {
            editor.replace(node, argument.text(), 1.0);
        }
    }
    if node.is_python() && node.calls(&["input", "readline"]) {
        editor.replace(node, format!("{}.rstrip()", node.text()), 2.0);
    }
}

fn assignment(editor: &mut Editor, node: Node, target: Node, value: Node) {
    if matches!(value.kind(), NodeKind::Items | NodeKind::Boolean | NodeKind::Quoted)
        || target.kind() == NodeKind::Items
    {
        return;
    }
    if node.operator() == "=" && node.language != Language::C && value.kind() != NodeKind::Number {
        for best in ["min", "max"] {
            editor.replace(value, format!("{}{best}({}, {})", library(node), target.text(), value.text()), 1.0);
        }
    }
    let is_in_a_branch = node.ancestors().any(|above| above.kind() == NodeKind::If);
    if node.operator() == "=" && value.text() == "0" && is_in_a_branch {
        ["+=", "-="].into_iter().for_each(|step| editor.replace(node, format!("{} {step} 1", target.text()), 0.4));
    }
    if matches!(value.kind(), NodeKind::Binary | NodeKind::Call) || node.operator() == "+=" {
        bound(editor, value);
    }
}

/// Keeps a value from going below zero, or above the modulus.
fn bound(editor: &mut Editor, value: Node) {
    if !editor.names.type_of(value).may_be_a_number() || value.kind() == NodeKind::Number {
        return;
    }
    if value.language != Language::C {
        editor.replace(value, format!("{}max(0, {})", library(value), value.text()), 0.5);
    }
    let operand =
        if value.kind() == NodeKind::Binary { format!("({})", value.text()) } else { value.text().to_owned() };
    for modulus in editor.moduli.clone() {
        editor.replace(value, format!("{operand} % {modulus}"), 1.0);
    }
}
