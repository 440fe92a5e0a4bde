//! Small edits to a Python, Java, JavaScript, C or C++ source. It only reads and writes text, and runs no program.
//!
//! [`EditableSource::edits`] lists the edits, and [`EditableSource::switched`] writes many of them into one text behind a switch.

mod edit;
mod ingredients;
mod kinds;
mod names;
mod slots;
mod spelling;
mod switch;
#[cfg(test)]
mod tests;
mod types;
mod watch;

use std::collections::{BTreeMap, BTreeSet};

pub use edit::{Edit, Remedy};
pub use ingredients::Ingredients;
use names::{DeclaredVariable, Names};
use slots::Slots;
pub use switch::Switched;

use crate::node::{Node, NodeKind};
use crate::{Language, SyntaxTree};

/// In bytes. A contest program is far smaller.
const LARGEST: usize = 256 << 10;
/// A tree may be this deep, which keeps the walks over it quick and within the stack.
const DEEPEST: usize = 400;

/// What is known of the right program.
#[derive(Default)]
pub struct Hints<'a> {
    /// What a misspelt string may have been meant to be.
    pub expected_words: Vec<&'a str>,
    /// The answer to the failing input, if that is one short line.
    pub answer: Option<&'a str>,
    pub ingredients: Ingredients,
    /// Those that the failing run never got to. A function that it never entered gets no edits.
    pub unreached_lines: BTreeSet<usize>,
}

/// A parsed source. Lines count from 1. Any part that the grammar cannot read gets no edits.
pub struct EditableSource {
    tree: SyntaxTree,
    slots: Slots,
}

impl EditableSource {
    /// Fails, with the reason, if the text is too large or too deeply nested.
    pub fn parse(language: Language, text: String) -> Result<Self, String> {
        if text.len() > LARGEST {
            return Err(format!("it is larger than {} KB", LARGEST >> 10));
        }
        let tree = SyntaxTree::parse(language, &text);
        let root = tree.root();
        if root.is_deeper_than(DEEPEST) {
            return Err(format!("it is nested more than {DEEPEST} deep"));
        }
        let slots = Slots::of(root);
        Ok(Self { tree, slots })
    }

    pub fn language(&self) -> Language {
        self.tree.language()
    }

    /// Its text, with `\n` for the end of a line.
    pub fn text(&self) -> &str {
        self.tree.text()
    }

    /// Every edit, in the order of the text.
    /// A long source takes a while, so the list ends early once `stop` is true.
    pub fn edits(&self, hints: &Hints, stop: &dyn Fn() -> bool) -> Vec<Edit> {
        kinds::edits(self.root(), hints, stop)
    }

    /// Its parts, for mending a source in the `target` language that calls its variables by their `counterparts`.
    pub fn ingredients(&self, target: Language, counterparts: &BTreeMap<String, String>) -> Ingredients {
        Ingredients::of(self.root(), target, counterparts)
    }

    pub fn variables(&self) -> BTreeSet<&str> {
        self.root().descendants().filter(|node| node.is_variable()).map(Node::text).collect()
    }

    /// A text in which each statement notes the values of its variables, before it runs and after.
    pub fn watched(&self) -> String {
        watch::write(self.root())
    }

    /// Whether an edit leaves a test in place that is always true or always false. It parses the edited text, which is slow.
    pub fn settles_a_test(&self, edit: &Edit) -> bool {
        let count = |root: Node| root.descendants().filter(|node| kinds::is_constant_test(*node)).count();
        count(SyntaxTree::parse(self.language(), &edit.apply(self.text())).root()) > count(self.root())
    }

    /// Whether an edit can go behind a switch. Any other needs a build of its own.
    pub fn can_switch(&self, edit: &Edit) -> bool {
        edit.switched_splices().iter().all(|splice| self.slots.holding(splice).is_some())
    }

    /// A text, in any language but Python, in which the switch's value `n` turns on `edits[n - 1]`, and each statement notes
    /// that it was reached. It runs fastest if the edits are in the order of the text.
    pub fn switched(&self, edits: &[&Edit]) -> Switched {
        switch::write(self.root(), &self.slots, edits)
    }

    /// For each line, by its number, the line whose being reached shows that it ran. `None` where nothing shows it.
    pub fn probes(&self) -> Vec<Option<usize>> {
        let mut probes = vec![None; self.text().lines().count() + 2];
        // An inner statement comes later, and so overrules the one around it.
        for node in self.root().descendants().filter(|node| node.is_statement()) {
            let is_probed = self.language() == Language::Python || self.slots.probes(node.line());
            probes[node.line()..=node.last_line()].fill(is_probed.then_some(node.line()));
        }
        // Whether an `elif` is skipped is decided where its chain starts.
        for branch in self.root().descendants().filter(|node| node.kind() == NodeKind::If) {
            let chain = branch.ancestors().take_while(|it| it.kind() == NodeKind::If || it.is(&["else_clause"])).last();
            probes[branch.line()] = probes[chain.unwrap_or(branch).line()];
        }
        probes
    }

    /// The lines that declare a line's variables, as far as a remedy could apply to them.
    pub fn declarations_for(&self, line: usize, remedy: Remedy) -> BTreeSet<usize> {
        let names = Names::of(self.root());
        let used = self.root().descendants().filter(|node| node.kind() == NodeKind::Name && node.line() == line);
        let variables = used.filter_map(|name| names.declaration_of(name));
        let suits = |variable: &&DeclaredVariable| match remedy {
            Remedy::LargerArray => variable.kind.dimensions > 0,
            // A loop's counter stays within the input's size.
            _ => variable.name.ancestors().nth(2).is_none_or(|above| above.kind() != NodeKind::Loop),
        };
        let mut lines = BTreeSet::new();
        for variable in variables.filter(suits) {
            // An array's size may be a constant that is declared elsewhere.
            let declarator = variable.name.ancestors().take_while(|above| above.is(&["array_declarator"])).last();
            let sizes = declarator.into_iter().flat_map(Node::descendants).filter_map(|it| names.declaration_of(it));
            lines.extend(sizes.chain([variable]).map(|it| it.name.line()));
        }
        lines
    }

    fn root(&self) -> Node<'_> {
        self.tree.root()
    }
}
