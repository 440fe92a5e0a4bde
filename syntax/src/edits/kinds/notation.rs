//! The right idea, written in a way that means something else.

use super::Editor;
use crate::node::{Node, NodeKind};

/// With more strings than this in the source, they are not tried in a variable's place.
const MOST_STRINGS: usize = 6;

pub(super) fn propose(editor: &mut Editor, node: Node) {
    let is_compared =
        node.parent().is_some_and(|it| it.kind() == NodeKind::Binary && ["==", "!="].contains(&it.operator()));
    let unquoted = node.text().trim_matches(['"', '\'']);
    match (node.kind(), &node.parts()[..]) {
        // A digit that was read as text never equals a number.
        (NodeKind::Number, _) if is_compared && node.text().len() == 1 => {
            editor.replace(node, format!("'{}'", node.text()), 2.0);
        }
        (NodeKind::Quoted, _) if is_compared && unquoted.parse::<u8>().is_ok() => editor.replace(node, unquoted, 2.0),
        (NodeKind::Assignment, &[left, right]) if right.kind() == NodeKind::Binary => {
            // `x *= 2 + 1` is not `x = x * 2 + 1`.
            if let Some(operator @ ("*" | "-" | "/" | "//")) = node.operator().strip_suffix('=') {
                editor.replace(node, format!("{0} = {0} {operator} {1}", left.text(), right.text()), 1.5);
            }
        }
        _ if node.is_python() => in_python(editor, node),
        _ => {}
    }
}

fn in_python(editor: &mut Editor, node: Node) {
    match (node.kind(), &node.parts()[..]) {
        (NodeKind::Items, &[only]) if node.text().starts_with('[') => {
            let is_whole = matches!(only.kind(), NodeKind::Binary | NodeKind::Conditional);
            editor.replace(node, if is_whole { format!("({})", only.text()) } else { only.text().to_owned() }, 1.0);
        }
        (NodeKind::Quoted, _) if node.text().starts_with('f') && !node.text().contains('{') => {
            let names: Vec<_> = editor.names.in_scope(node).into_iter().map(|it| it.name.text()).collect();
            let (quote, inside) = (&node.text()[1..2], node.text()[1..].trim_matches(['"', '\'']));
            let filled = |word: &str| if names.contains(&word) { format!("{{{word}}}") } else { word.to_owned() };
            editor.replace(
                node,
                format!("f{quote}{}{quote}", Vec::from_iter(inside.split(' ').map(filled)).join(" ")),
                6.0,
            );
        }
        (NodeKind::Simple, &[call]) if call.calls(&["print"]) => {
            let is_in_a_function = node.ancestors().any(|above| above.kind() == NodeKind::Function);
            if let Some([value]) = call.field("arguments").map(Node::parts).as_deref().filter(|_| is_in_a_function) {
                editor.replace(node, format!("return {}", value.text()), 2.0);
            }
        }
        (NodeKind::Simple, &[value]) if node.is(&["return_statement"]) => {
            editor.replace(node, format!("return print({})", value.text()), 0.5);
        }
        (NodeKind::Name, _)
            if node.receiver().is_some_and(|it| it.calls(&["append", "print"]))
                && editor.strings.len() <= MOST_STRINGS =>
        {
            editor.strings.clone().into_iter().for_each(|string| editor.replace(node, string, 0.7));
        }
        _ => {}
    }
}
