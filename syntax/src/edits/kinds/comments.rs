//! A statement that was commented out and is needed after all.

use super::statements::text_before;
use super::{Editor, touches_the_outside};
use crate::SyntaxTree;
use crate::edits::edit::{Remedy, Splice};
use crate::node::{Node, NodeKind};

pub(super) fn propose(editor: &mut Editor, node: Node) {
    for comment in node.comments().into_iter().filter(|it| it.indent().is_some()) {
        let Some(code) = comment.text().strip_prefix(if node.is_python() { "#" } else { "//" }).map(str::trim) else {
            continue;
        };
        let tree = SyntaxTree::parse(node.language, code);
        let acts = |it: Node| {
            matches!(it.kind(), NodeKind::Call | NodeKind::Assignment | NodeKind::Step) || super::is_stream(it)
        };
        let root = tree.root();
        if root.has_error() || !root.descendants().any(acts) || root.descendants().any(touches_the_outside) {
            continue;
        }
        let next =
            node.parts().into_iter().chain(node.tokens().pop()).find(|it| it.range().start > comment.range().start);
        if let Some(edit) = editor.add(comment, vec![Splice::new(comment.range(), code)], 1.0, Remedy::General) {
            edit.acts_elsewhere = true;
            // A switch has no slot in a comment.
            edit.stand_in.extend(next.filter(|_| !node.is_python()).and_then(|next| text_before(next, code)));
        }
    }
}
