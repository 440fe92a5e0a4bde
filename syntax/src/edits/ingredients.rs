//! The parts of a right program that an edit may take: its constants, strings, calls, tests and formulas.

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::value_of;
use super::names::Names;
use super::spelling::Word;
use crate::Language;
use crate::node::{Node, NodeKind, is_logical};
use crate::splice::{Splice, spliced};

/// Stands in a formula for the one variable that has no counterpart.
pub(super) const HOLE: char = '\0';
const LONGEST_FORMULA: usize = 90;
/// A variable that has no counterpart is replaced by its definition, through this many steps.
const MOST_INLINED: usize = 2;
const MOST_OF_A_KIND: usize = 60;

#[derive(Default)]
pub struct Ingredients {
    pub(super) numbers: Vec<i128>,
    /// Without their quotes.
    pub(super) strings: Vec<String>,
    /// Only from a program in the same language.
    pub(super) methods: Vec<String>,
    pub(super) tests: Vec<Formula>,
    pub(super) values: Vec<Formula>,
    /// Assignments and calls that stand as statements.
    pub(super) updates: Vec<Formula>,
}

/// In the language and with the names of the program that is to be mended.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Formula {
    pub(super) text: String,
    pub(super) variables: Vec<String>,
}

impl Ingredients {
    /// `counterparts` gives, for a variable of the right program, the one that plays its part in the other.
    pub(super) fn of(root: Node, target: Language, counterparts: &BTreeMap<String, String>) -> Self {
        let (names, nodes) = (Names::of(root), root.descendants().collect::<Vec<_>>());
        let written = nodes.iter().filter(|it| it.is_variable() && it.is_written()).map(|it| it.text()).collect();
        let translator = Translator { names: &names, written, target, counterparts };
        let of_kind = |kind| nodes.iter().copied().filter(move |node| node.kind() == kind);
        let formulas = |is_wanted: fn(Node) -> bool| {
            let wanted = nodes.iter().filter(|node| is_wanted(**node) && node.text().len() <= LONGEST_FORMULA);
            let translate = |node: &Node| [0, MOST_INLINED].map(|depth| translator.formula(*node, depth));
            distinct(wanted.flat_map(translate).flatten().filter(|formula| !formula.variables.is_empty()))
        };
        let unquoted = |it: Node| Some(it.text().strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?.to_owned());
        let callees = of_kind(NodeKind::Call).filter_map(Node::callee).map(Node::text);
        Self {
            numbers: distinct(nodes.iter().filter_map(|node| constant(*node))),
            strings: distinct(
                of_kind(NodeKind::Quoted).filter_map(unquoted).filter(|it| !it.contains(['\n', '"', '\''])),
            ),
            methods: distinct(
                callees.filter(|it| root.language == target && !names.functions.contains_key(it)).map(str::to_owned),
            ),
            tests: formulas(|node| {
                node.is_whole_test() || (node.kind() == NodeKind::Binary && is_logical(node.operator()))
            }),
            values: formulas(|node| {
                let is_formula =
                    matches!(node.kind(), NodeKind::Binary | NodeKind::Call | NodeKind::Index | NodeKind::Conditional);
                is_formula
                    && !is_logical(node.operator())
                    && !node.is_written()
                    && node.parent_kind() != NodeKind::Simple
            }),
            updates: formulas(|node| node.parent().is_some_and(|it| it.is(&["expression_statement"]))),
        }
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<BTreeSet<_>>().into_iter().take(MOST_OF_A_KIND).collect()
}

/// The value of `5`, `10 ** 9 + 7` or `1 << 60`.
fn constant(node: Node) -> Option<i128> {
    match (node.kind(), &node.parts()[..]) {
        (NodeKind::Number, _) => value_of(node.text()),
        (NodeKind::Binary, &[left, right]) => {
            let (left, right) = constant(left).zip(constant(right))?;
            match node.operator() {
                "+" => left.checked_add(right),
                "*" => left.checked_mul(right),
                "**" => left.checked_pow(right.try_into().ok()?),
                "<<" => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}

struct Translator<'a> {
    names: &'a Names<'a>,
    /// Each variable, once for each assignment to it.
    written: Vec<&'a str>,
    target: Language,
    counterparts: &'a BTreeMap<String, String>,
}

impl Translator<'_> {
    fn formula(&self, node: Node, inlining: usize) -> Option<Formula> {
        let Self { names, target, counterparts, .. } = *self;
        let (mut splices, mut variables, mut unmatched) = (Vec::new(), Vec::new(), None);
        for part in node.descendants() {
            let is_own_call = part.callee().is_some_and(|it| names.functions.contains_key(it.text()));
            if is_own_call || part.kind() == NodeKind::Lambda || super::kinds::touches_the_outside(part) {
                return None;
            }
            if let Some(variable) = names.declaration_of(part).filter(|_| part.is_variable()) {
                let first_value = variable.name.parent().and_then(|it| it.field("value").or(it.field("right")));
                let text = match (counterparts.get(part.text()), first_value.and_then(constant).filter(|it| *it > 1000))
                {
                    (Some(name), _) => {
                        variables.push(name.clone());
                        name.clone()
                    }
                    (None, Some(modulus)) => modulus.to_string(),
                    (None, None) if inlining > 0 => {
                        let definition = self.definition(variable.name, first_value?, inlining - 1)?;
                        variables.extend(definition.variables);
                        definition.text
                    }
                    (None, None) if *unmatched.get_or_insert(part.text()) == part.text() => HOLE.to_string(),
                    (None, None) => return None,
                };
                splices.push(Splice::new(part.range(), text));
            } else if node.language != target {
                let tokens = part.tokens().into_iter().chain(Some(part).filter(|it| it.kind() == NodeKind::Boolean));
                splices.extend(tokens.filter_map(|it| Some(Splice::new(it.range(), other_spelling(it, target)?))));
            }
        }
        splices.sort();
        splices.dedup_by(|later, earlier| later.start < earlier.end);
        let mut text = spliced(node.source, node.range(), &splices);
        if node.language != target {
            let library = if matches!(target, Language::Java | Language::JavaScript) { "Math." } else { "" };
            for function in ["min(", "max(", "abs("] {
                let bare = text.replace(&format!("Math.{function}"), function);
                text = bare.replace(function, &format!("{library}{function}"));
            }
        }
        let is_usable = !text.contains('\n') && !super::kinds::reads_input(&text) && !text.contains("print");
        (is_usable && text.len() <= LONGEST_FORMULA).then_some(Formula { text, variables })
    }

    /// The value of a variable that is set only once.
    fn definition(&self, name: Node, value: Node, inlining: usize) -> Option<Formula> {
        let changes = self.written.iter().filter(|it| **it == name.text()).count();
        let is_defined = changes == usize::from(name.is_written())
            && name.parent_kind() != NodeKind::Loop
            && !name.parent()?.is(&["for_in_clause"]);
        let Formula { text, variables } =
            self.formula(value, inlining).filter(|it| is_defined && !it.text.contains(HOLE))?;
        let is_loose = matches!(value.kind(), NodeKind::Binary | NodeKind::Conditional);
        Some(Formula { text: if is_loose { format!("({text})") } else { text }, variables })
    }
}

fn other_spelling(token: Node, target: Language) -> Option<String> {
    match (token.text(), target) {
        ("/", Language::Python) if token.is_typed() => Some("//".to_owned()),
        ("//", _) => Some("/".to_owned()),
        (text, _) => {
            let word = Word::ALL.into_iter().find(|word| word.in_language(token.language).trim() == text)?;
            Some(format!(" {} ", word.in_language(target))).filter(|_| target == Language::Python || token.is_python())
        }
    }
}
