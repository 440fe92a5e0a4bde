//! A statement that is dropped, moved into or out of a block, or swapped with the next; a jump that is wrong or missing.

use std::ops::Range;

use super::Editor;
use crate::Language;
use crate::edits::edit::{Remedy, Splice};
use crate::edits::spelling;
use crate::node::{Node, NodeKind};

pub(super) fn propose(editor: &mut Editor, node: Node) {
    let is_movable = match node.kind() {
        NodeKind::Simple => !is_needed_return(node),
        NodeKind::If | NodeKind::Loop => !node.is(&["elif_clause"]) && node.parent_kind() == NodeKind::Block,
        NodeKind::Declaration => node.parent_kind() == NodeKind::Block,
        _ => false,
    };
    if is_movable && !node.has_error() {
        // An `if` is dropped with its test.
        if matches!(node.kind(), NodeKind::Simple | NodeKind::Loop) {
            let likelihood = if node.kind() == NodeKind::Simple { 3.0 } else { 0.5 };
            editor.add(node, vec![removal(node)], likelihood, Remedy::General);
        }
        move_about(editor, node);
    }
    keyword(editor, node);
    if node.kind() == NodeKind::Block
        && (node.is_field("consequence")
            || node.is_field("alternative")
            || node.parent().is_some_and(|it| it.is(&["else_clause"])))
    {
        end_with_a_jump(editor, node);
    }
}

/// Without it, a compiled function could end with no value.
pub(super) fn is_needed_return(statement: Node) -> bool {
    let owner = statement.ancestors().find(|above| above.kind() != NodeKind::Block);
    let is_optional = owner.is_some_and(|it| it.kind() == NodeKind::If && it.field("alternative").is_none());
    statement.is(&["return_statement"]) && statement.is_typed() && !statement.parts().is_empty() && !is_optional
}

/// Leaves an empty statement where the grammar needs one.
pub(super) fn removal(statement: Node) -> Splice {
    let block = statement.parent().filter(|parent| parent.kind() == NodeKind::Block);
    let stands_alone = || statement.indent().is_some() && !rest_of_line(statement).trim_start().starts_with(';');
    let text = match block {
        Some(block) if statement.is_python() && block.parts().len() > 1 && stands_alone() => "",
        _ if statement.is_python() => "pass",
        Some(_) => "",
        None => ";",
    };
    Splice::new(statement.range(), text)
}

fn rest_of_line<'a>(node: Node<'a>) -> &'a str {
    node.source[node.range().end..].split('\n').next().unwrap_or_default()
}

fn move_about(editor: &mut Editor, statement: Node) {
    let Some(block) = statement.parent().filter(|parent| parent.kind() == NodeKind::Block) else { return };
    let siblings = block.parts();
    let place = siblings.iter().position(|it| *it == statement).unwrap_or_default();
    let (previous, next) = (place.checked_sub(1).map(|it| siblings[it]), siblings.get(place + 1).copied());
    let scale = if statement.kind() == NodeKind::Simple { 1.0 } else { 0.5 };
    let mut put = |arrival: Option<Splice>, likelihood: f64| {
        let splices = arrival.map(|arrival| vec![removal(statement), arrival]).unwrap_or_default();
        editor
            .add(statement, splices, likelihood * scale, Remedy::General)
            .into_iter()
            .for_each(|it| it.acts_elsewhere = true);
    };

    let owner = block.ancestors().find(|above| above.parent_kind() == NodeKind::Block);
    if let Some(owner) = owner.filter(|owner| matches!(owner.kind(), NodeKind::If | NodeKind::Loop)) {
        if statement.kind() != NodeKind::Declaration {
            put(after(owner, statement), if next.is_none() { 3.0 } else { 0.7 });
            let outer = owner.ancestors().find(|above| above.kind() == NodeKind::Loop);
            put(outer.and_then(|outer| after(outer, statement)), 0.4);
        }
        if statement.kind() == NodeKind::Declaration || statement.kind() == NodeKind::Simple {
            put(before(owner, statement), if previous.is_none() { 2.0 } else { 0.7 });
        }
    }
    if let Some(last) = previous.and_then(body).and_then(|body| body.parts().pop()) {
        put(after(last, statement).filter(|_| statement.kind() != NodeKind::Declaration), 2.0);
    }
    // A variable is often set once before a loop that should set it in each round.
    let later_loop =
        siblings[place + 1..].iter().copied().find(|it| matches!(it.kind(), NodeKind::If | NodeKind::Loop));
    if let Some(first) = later_loop.and_then(body).and_then(|body| body.parts().first().copied()) {
        let is_plain = matches!(statement.kind(), NodeKind::Simple | NodeKind::Declaration);
        put(before(first, statement).filter(|_| is_plain), if later_loop == next { 2.0 } else { 1.0 });
    }
    if let Some(next) = next.filter(|next| next.kind() == NodeKind::Simple || statement.kind() == NodeKind::Simple) {
        if matches!(next.kind(), NodeKind::Simple | NodeKind::If | NodeKind::Loop)
            && statement.kind() == NodeKind::Simple
        {
            put(after(next, statement), 1.5);
        } else if statement.kind() != NodeKind::Declaration && !is_needed_return(next) {
            let splices = before(statement, next).map(|arrival| vec![arrival, removal(next)]).unwrap_or_default();
            editor.add(next, splices, 1.0, Remedy::General).into_iter().for_each(|it| it.acts_elsewhere = true);
        }
    }
}

fn body(owner: Node) -> Option<Node> {
    let body = owner.field("body").or(owner.field("consequence"));
    body.filter(|body| body.kind() == NodeKind::Block && matches!(owner.kind(), NodeKind::If | NodeKind::Loop))
}

/// A statement's text, with its later lines indented for another place.
fn indented(statement: Node, indent: &str) -> String {
    statement.text().replace(&format!("\n{}", statement.indent().unwrap_or_default()), &format!("\n{indent}"))
}

fn empty_at(place: usize) -> Range<usize> {
    place..place
}

fn before(neighbour: Node, statement: Node) -> Option<Splice> {
    text_before(neighbour, &indented(statement, neighbour.indent()?))
}

pub(super) fn text_before(neighbour: Node, text: &str) -> Option<Splice> {
    Some(Splice::new(empty_at(neighbour.range().start), format!("{text}\n{}", neighbour.indent()?)))
}

fn after(neighbour: Node, statement: Node) -> Option<Splice> {
    text_after(neighbour, &indented(statement, neighbour.indent()?))
}

pub(super) fn text_after(neighbour: Node, text: &str) -> Option<Splice> {
    let (indent, block) = (neighbour.indent()?, neighbour.parent()?);
    if neighbour.is_python() || (block.parent().is_none() && block.parts().last() == Some(&neighbour)) {
        let end = neighbour.range().end + rest_of_line(neighbour).len();
        return Some(Splice::new(empty_at(end), format!("\n{indent}{text}")));
    }
    // A switch can add a statement only before the next one, or before the closing brace.
    let next = block.parts().into_iter().find(|it| it.range().start >= neighbour.range().end);
    let next = next.or(block.tokens().pop())?;
    let own = next.indent()?;
    Some(Splice::new(
        empty_at(next.range().start),
        format!("{}{text}\n{own}", indent.strip_prefix(own).unwrap_or_default()),
    ))
}

fn keyword(editor: &mut Editor, node: Node) {
    let Some(&word) = node.tokens().first() else { return };
    let stands_alone = node.field("alternative").is_none() && node.parent_kind() == NodeKind::Block;
    match word.text() {
        "break" => {
            editor.replace(word, "continue", 4.0);
            editor.replace(word, spelling::ending(node), 1.5);
        }
        "continue" => editor.replace(word, "break", 4.0),
        "return" if node.parts().is_empty() && is_in_loop(node) => editor.replace(word, "continue", 2.0),
        "while" if stands_alone => editor.replace(word, "if", 0.5),
        "elif" => editor.replace(word, "if", 2.0),
        "else" if !node.is_python() && node.parts().first().is_some_and(|it| it.kind() == NodeKind::If) => {
            editor.replace_bytes(node, word.range().start..node.parts()[0].range().start, "", 2.0);
        }
        "if" if node.kind() == NodeKind::If => {
            if stands_alone {
                editor.replace(word, "while", 1.5);
            }
            let siblings = node.parent().map(Node::parts).unwrap_or_default();
            if siblings.windows(2).any(|two| two[1] == node && super::guards::open_chain(two[0]).is_some()) {
                editor.replace(word, if node.is_python() { "elif" } else { "else if" }, 1.5);
            }
            // Java's grammar has no node for an `else`.
            let other =
                node.field("alternative").filter(|it| it.kind() == NodeKind::If && node.language == Language::Java);
            if let Some((word, other)) = node.tokens().pop().zip(other) {
                editor.replace_bytes(other, word.range().start..other.range().start, "", 2.0);
            }
        }
        _ => {}
    }
}

pub(super) fn is_in_loop(node: Node) -> bool {
    let owner =
        node.ancestors().find(|above| matches!(above.kind(), NodeKind::Loop | NodeKind::Function | NodeKind::Lambda));
    owner.is_some_and(|owner| owner.kind() == NodeKind::Loop)
}

fn end_with_a_jump(editor: &mut Editor, block: Node) {
    let Some(last) = block.parts().pop().filter(|last| !last.is_jump()) else { return };
    let mut jumps = if is_in_loop(block) { vec!["break", "continue"] } else { Vec::new() };
    if let Some(function) = block.ancestors().find(|above| above.kind() == NodeKind::Function) {
        let returns_nothing = function.field("type").is_none_or(|returned| returned.text() == "void");
        jumps.extend(if returns_nothing { Some("return") } else { function.is_main().then_some("return 0") });
    } else if block.is_python() {
        jumps.push("exit()");
    }
    for jump in jumps {
        let splices = text_after(last, &format!("{jump}{}", if block.is_python() { "" } else { ";" }));
        editor.add(last, splices.into_iter().collect(), 1.0, Remedy::General);
    }
}
