//! The places in a C, C++, Java or JavaScript source where a switch can choose between texts while the program runs.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::Language;
use crate::edits::edit::Splice;
use crate::node::{Node, NodeKind};

/// A name in one of these must be a constant, as one in an array's size or a `case` must.
const CONSTANT_PLACES: [&str; 4] =
    ["template_argument_list", "switch_label", "static_assert_declaration", "enumerator"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlotRole {
    /// A simple statement.
    Statement,
    /// The empty place before a statement, or at the end of a block.
    Gap,
    Condition,
    /// An expression whose value is used.
    Value,
    /// The first value of a Java variable whose type is spelled out.
    TypedValue,
    /// The first or last part of a `for`, whose value is not used.
    Effect,
}

pub(crate) struct EditSlot {
    pub(crate) role: SlotRole,
    pub(crate) range: Range<usize>,
    /// The line that it notes as reached.
    pub(crate) probe: Option<usize>,
}

/// In the order of the text. None lies inside another.
pub(crate) struct Slots {
    pub(crate) all: Vec<EditSlot>,
    probed_lines: BTreeSet<usize>,
}

impl Slots {
    pub(crate) fn of(root: Node) -> Self {
        let (mut all, constants) = (Vec::new(), constants(root));
        let mut waiting = if root.is_python() { Vec::new() } else { vec![root] };
        while let Some(node) = waiting.pop() {
            let is_constexpr = node.parts().iter().any(|part| part.text() == "constexpr");
            if node.is(&["ERROR"]) || is_constexpr {
                continue;
            }
            if node.kind() == NodeKind::Block {
                all.extend(gaps(node));
            }
            // A lambda's statements are slots of their own.
            let is_whole = || !node.has_error() && !node.descendants().any(|inner| inner.kind() == NodeKind::Block);
            match role(node, &constants).filter(|_| is_whole()) {
                Some(role) => {
                    let statement = [node].into_iter().chain(node.ancestors()).find(|it| it.is_statement());
                    let is_probed = matches!(role, SlotRole::Statement | SlotRole::Condition);
                    all.push(EditSlot {
                        role,
                        range: node.range(),
                        probe: statement.filter(|_| is_probed).map(Node::line),
                    });
                }
                None => waiting.extend(node.parts()),
            }
        }
        all.sort_by_key(|slot| (slot.range.start, slot.range.end));
        Self { probed_lines: all.iter().filter_map(|slot| slot.probe).collect(), all }
    }

    pub(crate) fn probes(&self, line: usize) -> bool {
        self.probed_lines.contains(&line)
    }

    /// The index of the slot that a splice lies in.
    pub(crate) fn holding(&self, splice: &Splice) -> Option<usize> {
        let after = self.all.partition_point(|slot| slot.range.start <= splice.start);
        // Text that is added where two slots meet is a statement, so it belongs to a gap if there is one.
        let holding = (after.saturating_sub(3)..after).filter(|&index| splice.end <= self.all[index].range.end);
        holding.min_by_key(|&index| self.all[index].role != SlotRole::Gap)
    }
}

fn gaps(block: Node) -> Vec<EditSlot> {
    let gap = |at, probe| EditSlot { role: SlotRole::Gap, range: at..at, probe };
    let (mut gaps, mut follows_error) = (Vec::new(), false);
    for statement in block.parts() {
        // What follows a macro such as `FOR(i, n)` is its body, and nothing may come between them.
        if !follows_error && !statement.is(&["explicit_constructor_invocation", "case_statement", "ERROR"]) {
            gaps.push(gap(statement.range().start, (statement.kind() != NodeKind::Simple).then(|| statement.line())));
        }
        follows_error = statement.has_error() && !statement.text().ends_with(['}', ';']);
    }
    let has_a_brace = block.parent().is_some() && block.text().ends_with('}');
    gaps.extend((!follows_error && has_a_brace).then(|| gap(block.range().end - 1, None)));
    gaps
}

fn role(node: Node, constants: &BTreeSet<&str>) -> Option<SlotRole> {
    let parent = node.parent()?;
    let is_condition = |it: Node| it.is_field("condition") && matches!(it.parent_kind(), NodeKind::If | NodeKind::Loop);
    match node.kind() {
        NodeKind::Simple => {
            let is_in_function = node.ancestors().any(|above| above.kind() == NodeKind::Block);
            (is_in_function && !parent.is(&["switch_rule"])).then_some(SlotRole::Statement)
        }
        // Java must see that `while (true)` never ends.
        NodeKind::Boolean if node.language == Language::Java && (is_condition(node) || is_condition(parent)) => None,
        NodeKind::Declaration | NodeKind::Items | NodeKind::Arguments | NodeKind::Lambda => None,
        NodeKind::Parenthesized if is_condition(node) => None,
        _ if node.is(&["init_statement", "empty_statement"]) => None,
        _ if is_condition(node) || (parent.kind() == NodeKind::Parenthesized && is_condition(parent)) => {
            Some(SlotRole::Condition)
        }
        _ if ["update", "increment", "init", "initializer"].iter().any(|part| node.is_field(part))
            && parent.kind() == NodeKind::Loop =>
        {
            (node.kind() != NodeKind::Call).then_some(SlotRole::Effect)
        }
        NodeKind::Quoted if matches!(node.language, Language::C | Language::Cpp) && node.text().ends_with('"') => None,
        _ if parent.kind() == NodeKind::Loop => {
            (node.is_field("value") || node.is_field("right")).then_some(SlotRole::Value)
        }
        _ if !is_initial_value(node, constants) => None,
        _ => {
            let spelled = node.ancestors().find_map(|above| above.field("type")).map(Node::text);
            Some(if node.language == Language::Java && spelled != Some("var") {
                SlotRole::TypedValue
            } else {
                SlotRole::Value
            })
        }
    }
}

/// Whether a node is a variable's first value, or a part of that, and may be worked out as the program runs.
fn is_initial_value(node: Node, constants: &BTreeSet<&str>) -> bool {
    let is_list = |above: &Node| matches!(above.kind(), NodeKind::Items | NodeKind::Arguments);
    let value = node.ancestors().take_while(is_list).last().unwrap_or(node);
    let Some(declarator) = value.parent().filter(|it| it.is(&["init_declarator", "variable_declarator"])) else {
        return false;
    };
    let is_static =
        || declarator.parent().is_some_and(|it| it.text().starts_with("static") || it.parent_kind() == NodeKind::Other);
    let must_be_constant = declarator.parts().first().is_some_and(|name| constants.contains(name.text()))
        || (node.language == Language::C && is_static());
    value.is_field("value") && !node.is(&["initializer_pair"]) && !must_be_constant
}

/// The constants whose values the compiler needs, and those that they are made from.
fn constants<'a>(root: Node<'a>) -> BTreeSet<&'a str> {
    let names_in =
        |node: Node<'a>| node.descendants().filter(|it| it.is(&["identifier", "type_identifier"])).map(Node::text);
    let place = |node: Node<'a>| match node {
        _ if node.is(&["case_statement"]) => node.field("value"),
        _ if node.is(&["array_declarator"]) => node.field("size"),
        _ => node.is(&CONSTANT_PLACES).then_some(node),
    };
    let mut needed: BTreeSet<_> = root.descendants().filter_map(place).flat_map(names_in).collect();
    let is_constant =
        |node: &Node| node.text().split_whitespace().take(4).any(|it| ["const", "constexpr", "final"].contains(&it));
    let declarations: Vec<_> =
        root.descendants().filter(|it| it.kind() == NodeKind::Declaration).filter(is_constant).collect();
    let mut constants = BTreeSet::new();
    for declarator in declarations.into_iter().flat_map(|it| it.fields("declarator")).rev() {
        if let Some(name) = names_in(declarator).next().filter(|name| needed.contains(name)) {
            constants.insert(name);
            needed.extend(names_in(declarator));
        }
    }
    constants
}
