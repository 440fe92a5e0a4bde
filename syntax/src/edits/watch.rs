//! Writes a text that notes the values of the variables that each statement uses. The runner defines what it calls.

use super::names::{DeclaredVariable, Names};
use super::types::Element;
use crate::Language;
use crate::node::{Node, NodeKind};
use crate::splice::{Splice, spliced};

pub(super) fn write(root: Node) -> String {
    let names = Names::of(root);
    let mut splices = if root.language == Language::Java { super::switch::first_values(root) } else { Vec::new() };
    // What follows a macro such as `FOR(i, n)` is its body, and nothing may come between them.
    for block in
        root.descendants().filter(|node| node.kind() == NodeKind::Block && !(node.is_typed() && node.has_error()))
    {
        for statement in block.parts() {
            let is_plain = matches!(statement.kind(), NodeKind::Simple | NodeKind::Declaration);
            let Some(indent) = statement.indent().or((!root.is_python()).then_some("")) else { continue };
            if !is_plain && !matches!(statement.kind(), NodeKind::If | NodeKind::Loop) {
                continue;
            }
            let (start, end) = (statement.range().start, statement.range().end);
            let [before, after] = [start, end].map(|at| notes(statement, &names, at));
            let joint = if root.is_python() { format!("\n{indent}") } else { "\n".to_owned() };
            splices.extend(before.map(|notes| Splice::new(start..start, format!("{notes}{joint}"))));
            let after = after.filter(|_| is_plain && !statement.is_jump());
            splices.extend(after.map(|notes| Splice::new(end..end, format!("{joint}{notes}"))));
        }
    }
    splices.sort_by_key(|splice| splice.start);
    spliced(root.source, 0..root.source.len(), &splices)
}

/// The code that notes those of a statement's variables that exist at a place.
fn notes(statement: Node, names: &Names, at: usize) -> Option<String> {
    let (mut used, mut waiting) = (Vec::new(), vec![statement]);
    while let Some(node) = waiting.pop() {
        let variable = names.declaration_of(node).filter(|it| node.is_variable() || it.name == node);
        let variable = variable.or_else(|| names.declared_at(node));
        let exists = |it: &&DeclaredVariable| {
            node.is_python() || (it.scope.start <= at && at <= it.scope.end && it.name.range().end <= at)
        };
        let is_shown = |it: &&DeclaredVariable| {
            !matches!(node.language, Language::C | Language::Cpp)
                || (it.kind.dimensions == 0 && !matches!(it.kind.element, Element::Unknown | Element::Named(_)))
        };
        used.extend(variable.filter(exists).filter(is_shown).map(|it| it.name.text()).filter(|it| !used.contains(it)));
        let inner = node.parts().into_iter().filter(|it| !matches!(it.kind(), NodeKind::Block | NodeKind::Lambda));
        waiting.extend(inner.rev());
    }
    let line = statement.line();
    let each = |form: fn(usize, &str) -> String| used.iter().map(|name| form(line, name)).collect();
    Some(match statement.language {
        _ if used.is_empty() => return None,
        Language::Python => format!("__import__(\"stress_trial\").watch({line}, \"{}\")", used.join(" ")),
        Language::Java => each(|line, name| format!("StressTrial.watch({line}, \"{name}\", {name});")),
        Language::JavaScript => each(|line, name| format!(";stressWatch({line}, \"{name}\", () => {name});")),
        _ => each(|line, name| format!("stress_watch({line}, \"{name}\", {name});")),
    })
}
