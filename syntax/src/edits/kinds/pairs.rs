//! Two mistakes on one line, and one name that is wrong all along it.

use std::collections::BTreeMap;

use super::{Editor, renaming};
use crate::edits::edit::{Edit, Remedy};
use crate::node::{Node, NodeKind};

/// This many of a line's likeliest edits are tried two at a time.
const MOST_PAIRED: usize = 12;
const MOST_NAMES: usize = 6;

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if !(node.is_whole_test() || (node.kind() == NodeKind::Simple && node.line() == node.last_line())) {
        return;
    }
    let names = editor.variables_in(node);
    let names = &names[..names.len().min(MOST_NAMES)];
    let mut changes = Vec::new();
    for (place, &one) in names.iter().enumerate() {
        let for_one = editor.likeliest_for(node, one);
        changes.extend(for_one.iter().take(4).map(|&other| (vec![(one, other)], 0.7)));
        for &other in &names[place + 1..] {
            changes.push((vec![(one, other), (other, one)], 0.7));
            for &for_other in editor.likeliest_for(node, other).iter().take(3) {
                changes.extend(for_one.iter().take(3).map(|&it| (vec![(one, it), (other, for_other)], 0.05)));
            }
        }
    }
    let changes: Vec<_> = changes.into_iter().map(|(names, likelihood)| (renaming(node, &names), likelihood)).collect();
    for (splices, likelihood) in changes.into_iter().filter(|(splices, _)| splices.len() > 1) {
        editor.add(node, splices, likelihood, Remedy::General).into_iter().for_each(|it| it.acts_elsewhere = false);
    }
}

pub(super) fn joined(edits: &[Edit]) -> Vec<Edit> {
    let mut lines: BTreeMap<_, Vec<&Edit>> = BTreeMap::new();
    for edit in
        edits.iter().filter(|it| it.remedy == Remedy::General && it.splices.len() == 1 && it.stand_in.is_empty())
    {
        lines.entry(edit.line).or_default().push(edit);
    }
    let mut pairs = Vec::new();
    for mut edits in lines.into_values() {
        edits.sort_by(|one, other| other.likelihood.total_cmp(&one.likelihood));
        edits.truncate(MOST_PAIRED);
        for first in &edits {
            for second in edits.iter().filter(|it| first.splices[0].end < it.splices[0].start) {
                // The same slip is often made twice, as in `a < x < b`.
                let share = if first.splices[0].text == second.splices[0].text { 0.03 } else { 0.003 };
                let (splices, likelihood) =
                    ([&first.splices[..], &second.splices].concat(), share * first.likelihood * second.likelihood);
                pairs.push(Edit { splices, likelihood, ..Edit::clone(first) });
            }
        }
    }
    pairs
}
