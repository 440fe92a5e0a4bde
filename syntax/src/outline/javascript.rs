//! The functions of a JavaScript source, with the types that their JSDoc comments give.

use std::collections::HashSet;

use super::{Definition, Outline, Parameter, ValueType, field_text, leaves, members, types};
use crate::node::Node;

const INPUT: [&str; 4] = ["stdin", "readFileSync", "readSync", "createInterface"];
const WRAPPERS: [&str; 4] = ["export_statement", "lexical_declaration", "variable_declaration", "expression_statement"];

pub(super) fn outline(root: Node<'_>) -> Outline<'_> {
    let statements = members(root, |node| node.is(&WRAPPERS));
    let mut definitions = definitions(&statements, None);
    // A function with methods on its prototype is their constructor.
    let classes: HashSet<_> = definitions.iter().filter_map(|method| method.owner).collect();
    for constructor in definitions.iter_mut().filter(|it| it.owner.is_none() && classes.contains(it.name)) {
        constructor.owner = Some(constructor.name);
    }
    for class in statements.iter().filter(|statement| statement.is(&["class_declaration"])) {
        let methods = class.field("body").map(Node::parts).unwrap_or_default();
        definitions.extend(self::definitions(&methods, Some(field_text(*class, "name"))));
    }
    let is_own_code = |call: &Node| {
        call.callee().and(call.field("function")).is_some_and(|it| it.text() == "console.log" || it.is(&["identifier"]))
    };
    let reads_input = leaves(root).flat_map(types::words).any(|word| INPUT.contains(&word));
    Outline { definitions, has_own_code: statements.iter().any(is_own_code), reads_input }
}

fn definitions<'a>(nodes: &[Node<'a>], class: Option<&'a str>) -> Vec<Definition<'a>> {
    let definition = |(place, node): (usize, &Node<'a>)| {
        let target = node.field("name").or(node.field("left"))?.text();
        let (owner, name) = match target.split_once(".prototype.") {
            Some((class, method)) => (Some(class), method),
            None if target == "constructor" => (class, class?),
            None => (class, Some(target).filter(|name| !name.contains(['.', '[']))?),
        };
        let function = node.field("value").or(node.field("right")).unwrap_or(*node);
        let lone = || function.field("parameter").map(|parameter| vec![parameter]);
        let parameters = function.field("parameters").map(Node::parts).or_else(lone)?;
        let before = &node.source[place.checked_sub(1).map_or(0, |last| nodes[last].range().end)..node.range().start];
        let comment = before.rfind("/**").map_or("", |start| &before[start..]);
        Some(Definition {
            is_private: name.starts_with(['_', '#']),
            parameters: parameters.into_iter().enumerate().map(|(place, it)| parameter(place, it, comment)).collect(),
            returns: documented(comment, "return", None),
            ..Definition::new(name, owner, function.field("body")?)
        })
    };
    nodes.iter().enumerate().filter_map(definition).collect()
}

fn parameter(place: usize, node: Node, comment: &str) -> Result<Parameter, String> {
    let pattern = node.field("left").unwrap_or(node);
    let name = if pattern.is(&["identifier"]) { pattern.text().to_owned() } else { format!("argument{}", place + 1) };
    Ok(Parameter { has_default: pattern != node, ..Parameter::new(&name, documented(comment, "param", Some(&name))?) })
}

/// The type in a comment's `@tag {type} name`.
fn documented(comment: &str, tag: &str, name: Option<&str>) -> Result<ValueType, String> {
    let mut tags = comment.split('@').filter_map(|text| text.strip_prefix(tag)?.split_once('{')?.1.split_once('}'));
    let found = tags.find(|(_, after)| name.is_none_or(|name| types::words(after).first() == Some(&name)));
    types::read(found.map_or("", |(spelling, _)| spelling), types::hinted)
}
