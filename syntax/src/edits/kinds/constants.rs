//! Another number, or the other truth value.

use super::{Editor, as_operand, is_array_size, is_template_argument};
use crate::node::{Node, NodeKind};

/// A number from here up is a size, a modulus or a stand-in for infinity.
const LARGE: i128 = 1000;
/// With more numbers than this in the source, they are not tried in each other's place.
const MOST_NUMBERS: usize = 24;

pub(super) fn propose(editor: &mut Editor, node: Node) {
    match (node.kind(), node.text()) {
        (NodeKind::Boolean, text) => {
            let opposites = [("true", "false"), ("false", "true"), ("True", "False"), ("False", "True")];
            opposites.iter().filter(|(own, _)| *own == text).for_each(|(_, other)| editor.replace(node, *other, 6.0));
        }
        // Such as `get<0>`, where few numbers compile.
        (NodeKind::Number, "0" | "1" | "2") if is_template_argument(node) => {
            ["0", "1", "2"].into_iter().for_each(|other| editor.replace(node, other, 4.0));
        }
        (NodeKind::Number, _) if !is_array_size(node) => number(editor, node),
        (NodeKind::Member, "Integer.MAX_VALUE" | "Integer.MIN_VALUE") => {
            editor.replace(node, node.text().replace("Integer", "Long"), 4.0);
        }
        (NodeKind::Binary, _)
            if node.descendants().all(|it| matches!(it.kind(), NodeKind::Number | NodeKind::Binary)) =>
        {
            let hints = editor.hints;
            let large = hints.ingredients.numbers.iter().filter(|it| (LARGE..i64::MAX.into()).contains(*it));
            large.for_each(|other| editor.replace(node, other.to_string(), 2.0));
            // No number is large enough to stand for infinity beside all of Python's.
            if node.is_python() && node.parent_kind() == NodeKind::Assignment {
                editor.replace(node, "float(\"inf\")", 2.0);
            }
        }
        _ if node.is(&["preproc_arg"]) => number(editor, node),
        _ => {}
    }
}

/// The value of a whole number, as in `12`, `1_000`, `5LL` or `1e9`.
pub(in crate::edits) fn value_of(literal: &str) -> Option<i128> {
    let digits = literal.trim().trim_end_matches(['l', 'L', 'u', 'U']).replace(['_', '\''], "");
    let value = match digits.split_once(['e', 'E']) {
        Some((digits, power)) => digits.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(power.parse().ok()?)?)?,
        None => digits.parse().ok()?,
    };
    (value.unsigned_abs() <= u64::MAX.into()).then_some(value)
}

fn number(editor: &mut Editor, literal: Node) {
    let Some(value) = value_of(literal.text()) else { return };
    // Only C++'s grammar takes the sign as part of the number.
    let negation = literal.parent().filter(|parent| parent.kind() == NodeKind::Unary && parent.operator() == "-");
    let (node, value) = negation.map_or((literal, value), |negation| (negation, -value));
    let is_term = node.parent().is_some_and(|it| it.kind() == NodeKind::Binary && ["+", "-"].contains(&it.operator()));
    let is_first_value = node.parent_kind() == NodeKind::Assignment || node.is_field("value");
    let is_large = value.abs() >= LARGE;

    let near = if is_large { 3.0 } else { 6.0 };
    let mut others = vec![(value + 1, near), (value - 1, near), (value + 2, 1.0), (value - 2, 1.0)];
    others.extend([(0, 2.0), (1, 2.0), (-1, 1.5), (-value, 3.0), (value * 2, 1.0)]);
    if value.abs() >= 10 {
        others.extend([(value * 10, 3.0), (value / 10, 2.0), (value / 2, 0.7)]);
    }
    if is_first_value && (value == 0 || value == -1) && !node.is_python() {
        others.extend([(-(10_i128.pow(18)), 0.7), (10_i128.pow(18), 0.5)]);
    }
    if is_first_value && !is_large && node.is_python() {
        // A billion passes most searches, and then loses to a long sum.
        ["10**18", "-10**18"].into_iter().for_each(|endless| editor.replace(node, endless, 1.0));
    } else if is_first_value || is_large {
        others.extend([(1_000_000_000, 1.0), (-1_000_000_000, 1.0)]);
    }
    if is_large {
        others.extend([
            (value * 1000, 1.0),
            (i32::MAX.into(), 1.0),
            (1_000_000_007, 0.7),
            (value.signum() * 10_i128.pow(18), 2.0),
        ]);
    }
    if editor.numbers.len() <= MOST_NUMBERS {
        others.extend(editor.numbers.iter().filter_map(|other| value_of(other)).map(|other| (other, 0.5)));
    }
    // A large number of the reference's is a bound or a modulus from the statement.
    let borrowed = editor.hints.ingredients.numbers.iter();
    others.extend(borrowed.map(|&other| (other, if is_large && other >= LARGE { 5.0 } else { 0.6 })));

    let bytes = node.trimmed_range();
    for (other, likelihood) in others {
        // Dropping the term, or turning its sign, says the same more plainly.
        if other == value || (is_term && other <= 0 && node.is_field("right")) || i64::try_from(other).is_err() {
            continue;
        }
        let is_long = node.is_typed() && (i32::try_from(other).is_err() || literal.text().ends_with(['l', 'L']));
        let text = format!("{other}{}", if is_long { "L" } else { "" });
        editor.replace_bytes(node, bytes.clone(), if other < 0 { as_operand(&text, node) } else { text }, likelihood);
    }
}
