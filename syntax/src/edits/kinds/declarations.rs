//! A wider type, a larger array, a missing first value, a copy in place of a reference.

use super::constants::value_of;
use super::{Editor, is_array_size};
use crate::Language;
use crate::edits::edit::{Remedy, Splice};
use crate::node::{Node, NodeKind};

/// An array of fewer items than this has a fixed shape, such as four directions, and does not grow with the input.
const SHORTEST_GROWING: i128 = 10;

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if declares(node) && (node.language != Language::Java || node.text().contains("float")) {
        editor.add(node, widened(node), 4.0, Remedy::WiderType);
    }
    if let Some(size) = growing_size(node) {
        for (larger, likelihood) in [(size * 10, 5.0), (size * 2, 5.5), (size + 1, 6.0), (size * 100, 2.0)] {
            editor.add(node, vec![resized(node, larger)], likelihood, Remedy::LargerArray);
        }
    } else if is_length(node) {
        let longer = value_of(node.text()).map_or_else(|| format!("{} + 1", node.text()), |it| (it + 1).to_string());
        let remedy = if node.language == Language::Java { Remedy::General } else { Remedy::LargerArray };
        editor.add(node, vec![Splice::new(node.range(), longer)], 4.0, remedy);
    }
    if node.is(&["declaration"]) {
        first_values(editor, node);
    }
    if node.is(&["reference_declarator"]) && node.parent().is_some_and(|it| !it.is(&["function_definition"])) {
        editor.replace(node, node.text().trim_start_matches('&'), 1.0);
    }
    if let Some(name) =
        node.field("declarator").filter(|it| node.is(&["parameter_declaration"]) && it.kind() == NodeKind::Name)
        && node.field("type").is_some_and(|it| it.text().contains(['<']) || it.text().ends_with("string"))
    {
        editor.replace(name, format!("&{}", name.text()), 1.0);
    }
}

/// Widens every type at once, and lengthens all the arrays of one size, since one variable is seldom enough.
pub(super) fn propose_everywhere(editor: &mut Editor, nodes: &[Node]) {
    let declarations = nodes.iter().filter(|node| declares(**node));
    let mut wider: Vec<_> = declarations.clone().flat_map(|node| widened(*node)).collect();
    if let Some(first) = declarations.clone().next().filter(|first| first.language != Language::Java) {
        let formats = nodes.iter().filter(|node| node.kind() == NodeKind::Quoted);
        wider.extend(formats.map(|format| Splice::new(format.range(), format.text().replace("%d", "%lld"))));
        // Where no cause points at one declaration, this is the quickest way to learn whether the types are at fault.
        editor.add(*first, wider, 4.5, Remedy::WiderType);
    }

    let sizes: Vec<_> = nodes.iter().filter_map(|node| Some((*node, growing_size(*node)?))).collect();
    for &(first, size) in &sizes {
        let equal: Vec<_> = sizes.iter().filter(|(_, other)| *other == size).collect();
        if equal.len() > 1 && equal[0].0 == first {
            for (larger, likelihood) in [(size + 1, 4.0), (size * 2, 3.5), (size * 10, 3.0)] {
                let splices = equal.iter().map(|(node, _)| resized(*node, larger)).collect();
                editor.add(first, splices, likelihood, Remedy::LargerArray);
            }
        }
    }
}

fn declares(node: Node) -> bool {
    let is_of_main = || node.ancestors().nth(2).is_some_and(Node::is_main);
    node.is_typed()
        && match node.kind() {
            NodeKind::Declaration => true,
            NodeKind::Function => !node.is_main(),
            _ => node.is(&["parameter_declaration", "formal_parameter"]) && !is_of_main(),
        }
}

/// Widens a declaration's type, and the same type where its first value spells that again.
pub(super) fn widened(declaration: Node) -> Vec<Splice> {
    let is_java = declaration.language == Language::Java;
    let values = declaration.fields("declarator").into_iter().filter_map(|declarator| declarator.field("value"));
    let spellings = declaration.field("type").into_iter().chain(values.filter(|it| it.kind() != NodeKind::Lambda));
    let wider = |word: Node| {
        let is_part = word.parent().is_some_and(|it| it.is(&["sized_type_specifier"]));
        let text = match word.text() {
            _ if !word.parts().is_empty() || is_part => return None,
            "int" | "short" => {
                if is_java {
                    "long"
                } else {
                    "long long"
                }
            }
            "Integer" if word.is(&["type_identifier"]) => "Long",
            "float" => "double",
            _ => return None,
        };
        Some(Splice::new(word.range(), text))
    };
    spellings.flat_map(Node::descendants).filter_map(wider).collect()
}

/// Whether a node is a whole length, as in `a[n]`, `new int[n]` or `vector<int> a(n)`.
fn is_length(node: Node) -> bool {
    // The grammar takes `vector<int> a(n)` for a function with a parameter of type `n`.
    let is_argument = node.is(&["parameter_declaration"])
        && node.parts().len() == 1
        && node
            .ancestors()
            .nth(2)
            .is_some_and(|it| it.kind() == NodeKind::Declaration && it.parent_kind() == NodeKind::Block);
    is_argument || node.is_field("size") || node.parent().is_some_and(|parent| parent.is(&["dimensions_expr"]))
}

/// The value of a number that sets the length of an array, be it there or through a constant.
fn growing_size(node: Node) -> Option<i128> {
    let size = value_of(node.text()).filter(|size| *size >= SHORTEST_GROWING)?;
    let named = node.parent().filter(|_| node.is_field("value")).and_then(|it| it.parts().first().copied());
    let sizes_an_array = |name: Node| {
        let root = node.ancestors().last().unwrap_or(node);
        root.descendants()
            .any(|it| it.kind() == NodeKind::Name && it != name && it.text() == name.text() && is_array_size(it))
    };
    let is_literal = node.kind() == NodeKind::Number || node.is(&["preproc_arg"]);
    (is_literal && (is_array_size(node) || named.is_some_and(sizes_an_array))).then_some(size)
}

fn resized(size: Node, larger: i128) -> Splice {
    Splice::new(size.trimmed_range(), larger.to_string())
}

fn first_values(editor: &mut Editor, declaration: Node) {
    let is_local = declaration.parent_kind() == NodeKind::Block;
    let is_plain =
        declaration.field("type").is_some_and(|it| !it.text().contains('<') && !it.text().ends_with("string"));
    for name in declaration.fields("declarator").into_iter().filter(|_| is_plain) {
        // A variable that is read in needs none.
        let is_read = [">> ", ">>", "&"].iter().any(|before| name.source.contains(&format!("{before}{}", name.text())));
        let values: &[_] = match (name.kind(), is_local) {
            (NodeKind::Name, _) if is_read => &[],
            (NodeKind::Name, true) => &["0"],
            (NodeKind::Name, false) => &["-1", "1"],
            (_, true) if name.is(&["array_declarator"]) => &["{0}"],
            _ => &[],
        };
        for value in values {
            editor.replace(name, format!("{} = {value}", name.text()), if is_local { 5.0 } else { 2.0 });
        }
    }
}
