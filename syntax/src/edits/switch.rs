//! Writes many edits into one text, so that one build serves them all. The runner defines the names that it uses.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::Language;
use crate::edits::edit::{Edit, Splice, spliced};
use crate::edits::slots::{EditSlot, SlotRole, Slots};
use crate::node::{Node, NodeKind};

/// A text with edits behind a switch. Each edit has lines of its own, so that a compiler's errors can be traced to it.
pub struct Switched {
    /// The whole source.
    pub text: String,
    /// The lines that hold a part of an edit, with that edit's index.
    parts: Vec<(RangeInclusive<usize>, usize)>,
}

impl Switched {
    /// The index of the edit that is on this line of the text.
    pub fn edit_on(&self, line: usize) -> Option<usize> {
        let (lines, edit) = self.parts.get(self.parts.partition_point(|(lines, _)| *lines.end() < line))?;
        lines.contains(&line).then_some(*edit)
    }
}

struct SwitchWriter<'a> {
    source: &'a str,
    language: Language,
    switched: Switched,
    line: usize,
}

pub(crate) fn write(root: Node, slots: &Slots, edits: &[&Edit]) -> Switched {
    let mut variants = vec![BTreeMap::<usize, Vec<&Splice>>::new(); slots.all.len()];
    for (index, edit) in edits.iter().enumerate() {
        for splice in edit.switched_splices() {
            let slot = slots.holding(splice).expect("the edit can be switched");
            variants[slot].entry(index).or_default().push(splice);
        }
    }

    let (source, language) = (root.source, root.language);
    let first_values = if language == Language::Java { first_values(root) } else { Vec::new() };
    let between = |start, end| {
        spliced(source, start..end, first_values.iter().filter(|splice| (start..end).contains(&splice.start)))
    };
    let mut writer =
        SwitchWriter { source, language, switched: Switched { text: String::new(), parts: Vec::new() }, line: 1 };
    let mut copied = 0;
    for (slot, variants) in slots.all.iter().zip(&variants) {
        writer.put(&between(copied, slot.range.start));
        writer.slot(slot, variants);
        copied = slot.range.end;
    }
    writer.put(&between(copied, source.len()));
    writer.switched
}

impl SwitchWriter<'_> {
    fn put(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.switched.text += text;
    }

    fn slot(&mut self, slot: &EditSlot, variants: &BTreeMap<usize, Vec<&Splice>>) {
        let reach = match self.language {
            Language::Java => "StressTrial.reach",
            Language::JavaScript => "stressReach",
            _ => "stress_reach",
        };
        let probe = |after| slot.probe.map(|line| format!("{reach}({line}){after}")).unwrap_or_default();
        let (before, after) = match slot.role {
            SlotRole::Statement => (format!("{{ {}", probe("; ")), " }"),
            SlotRole::Gap => (probe("; "), ""),
            SlotRole::Condition => (format!("{}(", probe(" && ")), ")"),
            SlotRole::Effect if self.language == Language::Java && !variants.is_empty() => {
                ("StressTrial.discard(".to_owned(), ")")
            }
            SlotRole::Effect | SlotRole::Value | SlotRole::TypedValue => (String::new(), ""),
        };
        self.put(&before);
        self.choice(slot, variants);
        self.put(after);
    }

    fn choice(&mut self, slot: &EditSlot, variants: &BTreeMap<usize, Vec<&Splice>>) {
        let original = &self.source[slot.range.clone()];
        let (Some(first), Some(last)) = (variants.keys().next(), variants.keys().next_back()) else {
            return self.put(original);
        };
        let switch = match self.language {
            Language::Java => "StressTrial.edit()",
            Language::JavaScript => "stressEdit()",
            _ => "stress_edit",
        };
        let is_statement = matches!(slot.role, SlotRole::Statement | SlotRole::Gap);
        // The branches of `?:` must agree in type, and one that does not must be an error on its own line.
        let cast = match slot.role {
            SlotRole::Condition => "!!",
            SlotRole::Effect if matches!(self.language, Language::C | Language::Cpp) => "(void)",
            _ => "",
        };
        let plain = |text: &str| if is_statement { format!("{{ {text} }}") } else { format!("{cast}({text})") };
        let branch = |test: String, text: &str| {
            if is_statement {
                format!("if ({test}) {} else ", plain(text))
            } else {
                format!("{test} ? {} : ", plain(text))
            }
        };

        // Most runs are of an edit elsewhere, and this first test spares them the rest.
        self.put(&branch(format!("{switch} <= {first} || {switch} > {}", last + 1), original));
        for (&index, splices) in variants {
            self.put("\n");
            let (start, text) = (self.line, spliced(self.source, slot.range.clone(), splices.iter().copied()));
            self.put(&branch(format!("{switch} == {}", index + 1), &text));
            self.switched.parts.push((start..=self.line, index));
        }
        // Java widens numeric branches to one type, and then blames the whole. Beside a generic one it checks each alone.
        let last = match slot.role {
            SlotRole::TypedValue => branch(format!("{switch} >= 0"), original) + "StressTrial.never()",
            _ => plain(original),
        };
        self.put(&format!("\n{last}"));
    }
}

/// Gives a value to each Java local that has none. Otherwise one edit that drops an assignment would make
/// every use of that variable an error.
pub(super) fn first_values(root: Node) -> Vec<Splice> {
    let closures =
        root.descendants().filter(|it| it.kind() == NodeKind::Lambda || it.is(&["object_creation_expression"]));
    let closures = closures.filter(|it| it.kind() == NodeKind::Lambda || it.text().ends_with('}'));
    // A closure may use only a variable that is assigned once.
    let captured: Vec<_> =
        closures.flat_map(Node::descendants).filter(|it| it.kind() == NodeKind::Name).map(Node::text).collect();
    let mut splices = Vec::new();
    for declaration in
        root.descendants().filter(|it| it.is(&["local_variable_declaration"]) && !it.text().starts_with("final"))
    {
        let value = match declaration.field("type") {
            Some(spelled) if spelled.is(&["integral_type", "floating_point_type"]) => " = 0",
            Some(spelled) if spelled.is(&["boolean_type"]) => " = false",
            _ => " = null",
        };
        let bare = declaration
            .fields("declarator")
            .into_iter()
            .filter(|it| it.parts().len() == 1 && !captured.contains(&it.text()));
        splices.extend(bare.map(|name| Splice::new(name.range().end..name.range().end, value)));
    }
    splices.sort();
    splices
}
