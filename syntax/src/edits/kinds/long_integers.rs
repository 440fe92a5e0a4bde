//! `long` for `int` in Java, which refuses the change unless all that takes the value changes too.

use std::collections::BTreeSet;

use super::Editor;
use super::declarations::widened;
use crate::edits::edit::{Remedy, Splice};
use crate::node::{Node, NodeKind, is_logical};

const DECLARATIONS: [&str; 5] = [
    "local_variable_declaration",
    "field_declaration",
    "formal_parameter",
    "enhanced_for_statement",
    "method_declaration",
];
const LONG_FORMS: [(&str, &str); 8] = [
    ("nextInt", "nextLong"),
    ("readInt", "readLong"),
    ("ni", "nl"),
    ("parseInt", "parseLong"),
    ("mapToInt", "mapToLong"),
    ("Integer", "Long"),
    ("int", "long"),
    ("nextIntArray", "nextLongArray"),
];
/// Their result has the type of what they are given, or of what they are called on.
const PASSING_ON: [&str; 12] =
    ["min", "max", "abs", "get", "getOrDefault", "poll", "peek", "pop", "first", "last", "floorMod", "remove"];
const STORING: [&str; 6] = ["add", "offer", "push", "put", "addLast", "addFirst"];
/// Each needs a build of its own, and no search makes more.
const MOST_WIDENED: usize = 40;

/// Variables and methods go by their names alone. In a contest program, one name has one meaning.
type Wide<'a> = BTreeSet<&'a str>;
/// A value that is stored, with the name of what takes it.
type Flow<'a> = (&'a str, Node<'a>);

pub(super) fn propose_everywhere(editor: &mut Editor, nodes: &[Node]) {
    let is_narrow = |it: &&Node| it.is(&DECLARATIONS) && !widened(**it).is_empty();
    let narrow: Vec<_> = nodes.iter().filter(is_narrow).copied().collect();
    let places: Vec<_> = nodes.iter().filter(|it| must_be_int(**it)).copied().collect();
    let indices: Wide = places.iter().flat_map(|it| it.descendants()).map(Node::text).collect();
    let functions: Vec<_> = nodes.iter().filter(|it| it.kind() == NodeKind::Function).copied().collect();
    let flows: Vec<_> = nodes.iter().flat_map(|node| flows(*node, &functions)).collect();
    let holds_a_value = |it: &&Node| {
        it.kind() != NodeKind::Function
            && it.parent_kind() != NodeKind::Loop
            && !declared(**it).iter().all(|name| indices.contains(name))
    };
    let values: Vec<_> = narrow.iter().filter(holds_a_value).copied().collect();
    let in_main = values.iter().filter(|it| it.ancestors().filter(|above| above.is(&["class_body"])).count() == 1);
    let all = (values.first().copied(), in_main.flat_map(|it| declared(*it)).collect(), 4.5);
    let hints = editor.hints;
    let each = narrow
        .iter()
        .filter(|it| !it.ancestors().chain([**it]).any(|above| super::is_never_entered(above, hints)))
        .map(|it| (Some(*it), declared(*it).into_iter().collect(), if values.contains(it) { 4.0 } else { 1.5 }));
    for (about, seeds, likelihood) in each.take(MOST_WIDENED).chain([all]) {
        let wide = spread(&flows, &narrow, seeds);
        if let Some(about) = about {
            editor.add(about, splices(&flows, &places, &narrow, &wide), likelihood, Remedy::WiderType);
        }
    }
}

fn declared<'a>(declaration: Node<'a>) -> Vec<&'a str> {
    let declarators = declaration.fields("declarator").into_iter().filter_map(|it| it.field("name"));
    declarators.chain(declaration.field("name")).map(Node::text).collect()
}

fn must_be_int(node: Node) -> bool {
    node.is_field("index")
        || node.parent().is_some_and(|it| it.is(&["dimensions_expr"]))
        || node.receiver().is_some_and(|call| call.calls(&["charAt", "substring", "repeat"]))
}

/// The variable that an item or a field belongs to.
fn holder(node: Node<'_>) -> &str {
    node.field("array").or(node.field("field")).map_or(node.text(), holder)
}

fn is_wide(node: Node, wide: &Wide) -> bool {
    match node.kind() {
        NodeKind::Name | NodeKind::Index | NodeKind::Member => wide.contains(holder(node)),
        NodeKind::Call if node.calls(&PASSING_ON) => node.parts().into_iter().any(|part| is_wide(part, wide)),
        NodeKind::Call => node.callee().is_some_and(|it| wide.contains(it.text())),
        NodeKind::Binary if is_logical(node.operator()) => false,
        NodeKind::Binary | NodeKind::Unary | NodeKind::Parenthesized | NodeKind::Conditional | NodeKind::Arguments => {
            node.parts().into_iter().any(|part| is_wide(part, wide))
        }
        _ => false,
    }
}

fn flows<'a>(node: Node<'a>, functions: &[Node<'a>]) -> Vec<Flow<'a>> {
    let arguments = || node.field("arguments").map(Node::parts).unwrap_or_default();
    let stored = |target: Option<Node<'a>>, value| target.map(holder).zip(value).into_iter().collect();
    match node.kind() {
        NodeKind::Assignment => stored(node.field("left"), node.field("right")),
        NodeKind::Call if node.calls(&STORING) => stored(node.field("object"), arguments().pop()),
        NodeKind::Call => {
            let callee = node.callee().map(Node::text);
            let is_called = |it: &&Node| it.field("name").map(Node::text) == callee;
            let parameters = functions.iter().find(is_called).and_then(|it| it.field("parameters")).map(Node::parts);
            parameters.into_iter().flatten().flat_map(declared).zip(arguments()).collect()
        }
        _ if node.is(&["return_statement"]) => stored(
            node.ancestors().find(|it| it.kind() == NodeKind::Function).and_then(|it| it.field("name")),
            node.parts().pop(),
        ),
        _ => stored(node.field("name"), node.field("value")),
    }
}

fn spread<'a>(flows: &[Flow<'a>], narrow: &[Node<'a>], mut wide: Wide<'a>) -> Wide<'a> {
    let declarations: Vec<_> = narrow.iter().map(|it| declared(*it)).collect();
    loop {
        let takers: Wide = flows.iter().filter(|(_, value)| is_wide(*value, &wide)).map(|(name, _)| *name).collect();
        let touched =
            declarations.iter().filter(|names| names.iter().any(|it| takers.contains(it) || wide.contains(it)));
        let wider: Wide = touched.flatten().copied().collect();
        if wider.len() <= wide.len() {
            return wide;
        }
        wide = wider;
    }
}

fn splices(flows: &[Flow], indices: &[Node], narrow: &[Node], wide: &Wide) -> Vec<Splice> {
    let changed = narrow.iter().filter(|it| declared(**it).iter().any(|name| wide.contains(name)));
    let mut splices: BTreeSet<_> = changed.flat_map(|it| widened(*it)).collect();
    let stored = flows.iter().copied().filter(|(name, _)| wide.contains(name));
    let is_in_an_index = |word: &Node, value: Node| word.ancestors().take_while(|it| *it != value).any(must_be_int);
    for (_, value) in stored {
        for word in value.descendants().filter(|it| it.parts().is_empty() && !is_in_an_index(it, value)) {
            let long = LONG_FORMS.iter().find(|(narrow, _)| *narrow == word.text());
            splices.extend(long.map(|(_, long)| Splice::new(word.range(), *long)));
        }
    }
    for index in indices.iter().filter(|it| is_wide(**it, wide)) {
        let (start, end) = (index.range().start, index.range().end);
        let [open, close] = if index.kind() == NodeKind::Binary { ["(int) (", ")"] } else { ["(int) ", ""] };
        splices.extend([Splice::new(start..start, open), Splice::new(end..end, close)]);
    }
    splices.into_iter().collect()
}
