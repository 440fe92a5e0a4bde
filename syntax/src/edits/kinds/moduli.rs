//! A remainder that is not taken, or is taken too late.

use std::collections::BTreeSet;

use super::Editor;
use crate::node::{Node, NodeKind};

pub(super) fn propose(editor: &mut Editor, node: Node) {
    let &[left, right] = &node.parts()[..] else { return };
    let is_reduced = |it: Node| it.operator() == "%";
    for modulus in editor.moduli.clone() {
        match (node.kind(), node.operator().strip_suffix('='), node.operator()) {
            (NodeKind::Assignment, Some(sign @ ("+" | "-" | "*")), _) => {
                let is_loose = right.kind() == NodeKind::Binary && sign != "+";
                let value = if is_loose { format!("({})", right.text()) } else { right.text().to_owned() };
                // Only Python's remainder of a negative number is positive.
                let lift = if sign == "-" && !node.is_python() { format!(" + {modulus}") } else { String::new() };
                editor.replace(node, format!("{0} = ({0} {sign} {value}{lift}) % {modulus}", left.text()), 2.0);
            }
            // A product of numbers that were never reduced is too large for its type.
            (NodeKind::Binary, _, "*") if !node.is_python() && node.ancestors().take(3).any(is_reduced) => {
                let [one, other] = [left, right].map(Node::text);
                editor.replace(node, format!("{one} % {modulus} * {other}"), 1.0);
                editor.replace(node, format!("{one} % {modulus} * ({other} % {modulus})"), 1.0);
            }
            _ => {}
        }
    }
}

/// What the source takes remainders by, where that looks like a problem's modulus, and the reference's modulus.
pub(super) fn find(nodes: &[Node], borrowed: &[i128]) -> BTreeSet<String> {
    let divisors = nodes.iter().filter(|it| ["%", "%="].contains(&it.operator())).filter_map(|it| it.field("right"));
    let is_modulus = |it: &Node| it.text().len() >= if it.kind() == NodeKind::Number { 4 } else { 3 };
    let own = divisors.filter(|it| matches!(it.kind(), NodeKind::Number | NodeKind::Name)).filter(is_modulus);
    let named = nodes.iter().filter(|it| it.kind() == NodeKind::Name && it.text().eq_ignore_ascii_case("mod"));
    let moduli: BTreeSet<_> = own.chain(named.copied()).map(|it| it.text().to_owned()).collect();
    let usual = borrowed.iter().filter(|it| [10_007, 1_234_567, 998_244_353, 1_000_000_007].contains(*it));
    if moduli.is_empty() { usual.map(i128::to_string).collect() } else { moduli }
}
