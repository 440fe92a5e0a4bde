//! Whether a value is of a type, and whether the list that stands for linked nodes describes any.

use std::collections::BTreeSet;

use stress_generator::json::Value;
use stress_locale::tr;
use stress_syntax::outline::ValueType;

/// The first part of a value that is not of its type, with that type.
pub(crate) fn misfit<'a>(value: &'a Value, wanted: &'a ValueType) -> Option<(&'a Value, &'a ValueType)> {
    let fits = match (value, wanted) {
        (Value::List(items), ValueType::List(item)) => return items.iter().find_map(|value| misfit(value, item)),
        (_, ValueType::Integer(range)) => value.integer().is_some_and(|number| range.contains(&number)),
        (Value::Text(text), ValueType::Character) => text.encode_utf16().count() == 1,
        (Value::List(items), ValueType::ListNode) => items.iter().all(is_a_node),
        (Value::List(items), ValueType::TreeNode | ValueType::NextNode) => {
            // Each node makes room for two children.
            let room_after = |room: usize, item: &Value| match item {
                Value::Null => Some(room.saturating_sub(1)),
                node => (room > 0 && is_a_node(node)).then_some(room + 1),
            };
            items.iter().try_fold(1, room_after).is_some()
        }
        (Value::List(items), ValueType::NaryNode) => is_an_nary_tree(items),
        (Value::List(rows), ValueType::GraphNode) => is_a_graph(rows),
        (Value::List(rows), ValueType::RandomNode) => rows.iter().all(|row| match row.items() {
            [value, target] => is_a_node(value) && (*target == Value::Null || place(target) < rows.len()),
            _ => false,
        }),
        (_, ValueType::Any) | (Value::Number(_), ValueType::Real) | (Value::Boolean(_), ValueType::Boolean) => true,
        _ => matches!((value, wanted), (Value::Text(_), ValueType::Text)),
    };
    (!fits).then_some((value, wanted))
}

fn is_a_node(value: &Value) -> bool {
    value.integer().is_some_and(|number| i32::try_from(number).is_ok())
}

/// Anything but a natural number is past every end.
fn place(value: &Value) -> usize {
    value.integer().and_then(|number| number.try_into().ok()).unwrap_or(usize::MAX)
}

/// The root stands alone, and each later group holds the children of a node that came before it.
fn is_an_nary_tree(items: &[Value]) -> bool {
    let mut nodes = 0;
    items.split(|item| *item == Value::Null).enumerate().all(|(group, children)| {
        let has_a_parent = if group == 0 { children.len() == items.len().min(1) } else { group <= nodes };
        nodes += children.len();
        children.iter().all(is_a_node) && (has_a_parent || group > 0 && children.is_empty())
    })
}

/// It is connected, and has no direction, loop or repeated edge.
fn is_a_graph(rows: &[Value]) -> bool {
    let neighbours = |node: usize| rows[node - 1].items().iter().map(place);
    let listed = || (1..=rows.len()).flat_map(|node| neighbours(node).map(move |other| (node, other)));
    let edges: BTreeSet<_> = listed().collect();
    let is_simple = edges.len() == listed().count() && listed().all(|(a, b)| a != b && edges.contains(&(b, a)));
    if !is_simple || rows.iter().any(|row| !matches!(row, Value::List(_))) {
        return false;
    }
    let mut waiting = Vec::from_iter((!rows.is_empty()).then_some(1));
    let mut reached = BTreeSet::from_iter(waiting.clone());
    while let Some(node) = waiting.pop() {
        waiting.extend(neighbours(node).filter(|other| reached.insert(*other)));
    }
    reached.len() == rows.len()
}

/// Whether a node's value or a cycle's position names one node of the first argument.
pub(super) fn points_into(first: &Value, value: &Value, wanted: &ValueType) -> bool {
    match wanted {
        ValueType::NodeValue => is_a_node(value) && first.items().iter().filter(|item| *item == value).count() == 1,
        _ => value.integer() == Some(-1) || place(value) < first.items().len(),
    }
}

pub(super) fn wrong_intersection(lines: &[Value]) -> Option<String> {
    let [shared, other] = [1, 2].map(|list| lines[list].items().get(place(&lines[list + 2])..));
    let start = shared.filter(|_| shared == other).map(|shared| shared.first().map_or(Some(0), Value::integer));
    let cause =
        tr("after skipA and skipB nodes, the lists must be the same, and start with intersectVal (0 if they end)");
    (start != Some(lines[0].integer())).then(|| cause.to_owned())
}
