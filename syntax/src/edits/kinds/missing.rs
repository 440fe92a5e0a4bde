//! A statement that is missing: a sort, an edge's other direction, a reset, a special case.

use super::statements::{text_after, text_before};
use super::{Editor, with_names};
use crate::Language;
use crate::edits::edit::{Remedy, Splice};
use crate::edits::names::DeclaredVariable;
use crate::edits::spelling;
use crate::edits::types::Element;
use crate::node::{Node, NodeKind};
use crate::tokens::words_in;

const READING_WORDS: [&str; 8] = ["input", "read", "next", "parse", "cin", "scanf", "stdin", "map("];
const MOST_VARIABLES: usize = 6;

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if node.parent_kind() == NodeKind::Block && node.is_statement() && node.kind() != NodeKind::Function {
        sort(editor, node);
        special_cases(editor, node);
        if node.kind() == NodeKind::Simple {
            other_direction(editor, node);
        }
    }
    if node.kind() == NodeKind::Block {
        updates(editor, node);
    }
    if node.is_python() && node.kind() == NodeKind::Function {
        never_called(editor, node);
    }
}

fn insert(editor: &mut Editor, about: Node, splice: Option<Splice>, likelihood: f64) {
    editor.add(about, splice.into_iter().collect(), likelihood, Remedy::General);
}

/// A `main` that is defined, and that nothing calls.
fn never_called(editor: &mut Editor, function: Node) -> Option<()> {
    let (module, name) = (function.parent().filter(|it| it.parent().is_none())?, function.field("name")?.text());
    let is_unused = words_in(function.source).filter(|word| *word == name).count() == 1;
    let last =
        module.parts().pop().filter(|_| is_unused && editor.names.functions.get(name).is_some_and(|it| it.1 == 0))?;
    editor.add(last, vec![text_after(last, &format!("{name}()"))?], 2.0, Remedy::General)?.acts_elsewhere = true;
    Some(())
}

fn sort(editor: &mut Editor, statement: Node) {
    let depth = statement.ancestors().filter(|above| above.kind() == NodeKind::Loop).count();
    let is_filled_by_now = |it: &&DeclaredVariable| {
        // C++ cannot sort a constant, nor an array of arrays.
        let declaration = it.name.ancestors().find(|above| above.kind() == NodeKind::Declaration);
        let is_fixed = declaration.is_some_and(|it| it.text().starts_with("const") && it.is_typed())
            || (it.kind.dimensions > 1 && it.name.ancestors().nth(1).is_some_and(|it| it.is(&["array_declarator"])));
        it.name.range().end < statement.range().start
            && (it.kind.dimensions > 0 || spelling::is_a_list(it))
            && !is_fixed
    };
    let used = editor.variables_in(statement);
    let lists = editor.names.in_scope(statement).into_iter().filter(is_filled_by_now);
    let lists = lists.filter(|it| depth < 2 && used.contains(&it.name.text()));
    let sorts: Vec<_> = lists.flat_map(|list| sorts(editor, list, statement)).collect();
    for (text, likelihood) in sorts {
        let text = spelling::statement(statement.language, &text);
        insert(editor, statement, text_before(statement, &text), likelihood / (1 + 3 * depth) as f64);
    }
}

fn sorts(editor: &Editor, list: &DeclaredVariable, at: Node) -> Vec<(String, f64)> {
    let name = list.name.text();
    let package =
        |class| if at.source.contains("java.util.*") || at.source.contains(class) { "" } else { "java.util." };
    match at.language {
        Language::Python => [("sort()", 1.5), ("sort(reverse=True)", 0.6), ("reverse()", 0.4)]
            .map(|(call, likelihood)| (format!("{name}.{call}"), likelihood))
            .into(),
        Language::JavaScript => vec![(format!("{name}.sort((a, b) => a - b)"), 1.5), (format!("{name}.sort()"), 0.5)],
        Language::Java if list.kind.dimensions == 1 => {
            vec![(format!("{}Arrays.sort({name})", package(".Arrays")), 1.5)]
        }
        Language::Java if list.kind.dimensions == 0 => {
            let class = package(".Collections");
            vec![
                (format!("{class}Collections.sort({name})"), 1.5),
                (format!("{class}Collections.reverse({name})"), 0.4),
            ]
        }
        Language::Cpp if list.name.parent().is_some_and(|it| it.is(&["array_declarator"])) => {
            let sizes = editor.names.in_scope(at).into_iter().filter(|it| it.name.text().eq_ignore_ascii_case("n"));
            let ranges = sizes
                .map(|it| it.name.text())
                .flat_map(|n| [format!(", {name} + {n}"), format!(" + 1, {name} + {n} + 1")]);
            ranges.map(|range| (format!("sort({name}{range})"), 1.0)).collect()
        }
        Language::Cpp => vec![(format!("sort({name}.begin(), {name}.end())"), 1.5)],
        _ => Vec::new(),
    }
}

/// `g[a].append(b)` is followed by `g[b].append(a)`.
fn other_direction(editor: &mut Editor, statement: Node) {
    let is_keyed = statement.descendants().any(|it| it.kind() == NodeKind::Index || it.calls(&["get"]));
    let is_scalar = |name: &&str| editor.variable(statement, name).is_some_and(|it| it.kind.may_be_a_number());
    let names: Vec<_> = editor.variables_in(statement).into_iter().filter(is_scalar).collect();
    for (place, &one) in names.iter().enumerate().filter(|_| is_keyed && names.len() <= 4) {
        for &other in &names[place + 1..] {
            let mirrored = with_names(statement, &[(one, other), (other, one)]);
            if !statement.source.contains(&mirrored) {
                insert(editor, statement, text_after(statement, &mirrored), 1.5);
            }
        }
    }
}

/// A variable that should be reset or counted in a branch or a loop, or one of the reference's own updates.
fn updates(editor: &mut Editor, block: Node) {
    let Some(owner) =
        block.parent().filter(|it| matches!(it.kind(), NodeKind::If | NodeKind::Loop) || it.is(&["else_clause"]))
    else {
        return;
    };
    let (statements, language) = (block.parts(), block.language);
    let Some((&first, &last)) = statements.first().zip(statements.last()) else { return };
    let outer = owner.ancestors().find(|above| above.kind() == NodeKind::Loop).unwrap_or(owner);
    let is_changed = |name: &str| outer.descendants().any(|it| it.text() == name && it.is_written());
    let changing = editor
        .names
        .in_scope(last)
        .into_iter()
        .filter(|it| it.name.line() < owner.line() && is_changed(it.name.text()));
    let mut updates = editor.borrowed(last, |it| &it.updates);
    updates.iter_mut().for_each(|(_, likelihood)| *likelihood *= 0.3);
    for variable in changing.take(MOST_VARIABLES) {
        let name = variable.name.text();
        let first_value = variable.name.parent().and_then(|it| it.field("value").or(it.field("right")));
        let first_value = first_value.map(Node::text).filter(|it| !reads_input(it));
        updates.extend(first_value.map(|value| (format!("{name} = {value}"), 0.5)));
        if variable.kind.may_be_a_number() {
            updates
                .extend([("= 0", 0.2), ("+= 1", 0.2), ("-= 1", 0.1)].map(|(rest, it)| (format!("{name} {rest}"), it)));
            updates.extend(editor.moduli.iter().map(|modulus| (format!("{name} %= {modulus}"), 0.5)));
        }
    }
    for (update, likelihood) in updates {
        let update = spelling::statement(language, &update);
        let end = if last.is_jump() { text_before(last, &update) } else { text_after(last, &update) };
        insert(editor, last, end, likelihood);
        if owner.kind() == NodeKind::Loop {
            insert(editor, first, text_before(first, &update), likelihood * 0.7);
        } else if owner.kind() == NodeKind::If && owner.parent_kind() == NodeKind::Block {
            super::guards::add_else(editor, owner, &update, likelihood);
        }
    }
}

pub(in crate::edits) fn reads_input(code: &str) -> bool {
    READING_WORDS.iter().any(|word| code.contains(word))
}

/// Gives the right answer at once for a least value, such as `n == 1`, as soon as that has been read.
fn special_cases(editor: &mut Editor, statement: Node) {
    let siblings = statement.parent().map(Node::parts).unwrap_or_default();
    let place = siblings.iter().position(|it| *it == statement).unwrap_or_default();
    let function = statement.ancestors().nth(1).filter(|it| matches!(it.kind(), NodeKind::Function | NodeKind::Lambda));
    let reads = |it: &Node| matches!(it.kind(), NodeKind::Simple | NodeKind::Declaration) && reads_input(it.text());
    let is_a_function = !editor.prints && function.is_some() && place == 0;
    let is_after_reading = place > 0 && reads(&siblings[place - 1]) && !reads(&statement);
    let Some((answer, indent)) =
        editor.hints.answer.zip(statement.indent()).filter(|_| is_a_function || is_after_reading)
    else {
        return;
    };
    let (language, mut tests) = (statement.language, Vec::new());
    let known = editor.names.in_scope(statement).into_iter().filter(|it| it.name.range().end < statement.range().start);
    let known: Vec<_> = known.filter(|it| it.kind.element != Element::Boolean).take(MOST_VARIABLES).collect();
    for (place, variable) in known.iter().enumerate() {
        let name = variable.name.text();
        if variable.kind.may_be_a_number() {
            tests.extend([0, 1, 2].map(|least| format!("{name} == {least}")));
            let others = known[place + 1..].iter().filter(|it| it.kind.may_be_a_number());
            tests.extend(others.map(|other| format!("{name} == {}", other.name.text())));
        }
        if variable.kind.element == Element::Unknown || variable.kind.dimensions > 0 || spelling::is_a_list(variable) {
            tests.extend([0, 1, 2].map(|least| format!("{} == {least}", spelling::length(language, variable))));
        }
    }
    tests.extend(editor.borrowed(statement, |it| &it.tests).into_iter().filter(|it| it.1 == 1.0).map(|it| it.0));
    let body = if is_a_function {
        vec![spelling::statement(language, &format!("return {}", spelling::returned(language, answer)))]
    } else {
        let is_one_of_many = statement.ancestors().any(|above| above.kind() == NodeKind::Loop);
        let end = if is_one_of_many { "continue" } else { spelling::ending(statement) };
        [spelling::printing(language, &spelling::literal(answer)), end.to_owned()]
            .map(|it| spelling::statement(language, &it))
            .into()
    };
    for test in tests {
        let splice = text_before(statement, &spelling::conditional(language, &test, &body, indent));
        editor.add(statement, splice.into_iter().collect(), 0.3, Remedy::SpecialCase);
    }
}
