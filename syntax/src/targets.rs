//! What a source uses that an input can be made against.

use crate::node::{Node, NodeKind};
use crate::{Language, SyntaxTree};

const SORTING_WORDS: [&str; 4] = ["pivot", "quick", "partition", "median"];

/// Each errs towards yes, since a killer that is tried in vain costs only one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KillerTargets {
    pub unordered_map: bool,
    pub python_dict: bool,
    pub python_set: bool,
    pub own_quicksort: bool,
    pub arrays_sort: bool,
    /// Python's integers never wrap round, so it needs a mask or a modulus for that.
    pub wrapping_hash: bool,
}

impl KillerTargets {
    /// For a program whose source cannot be read.
    pub const UNKNOWN: Self = Self {
        unordered_map: false,
        python_dict: false,
        python_set: false,
        own_quicksort: true,
        arrays_sort: false,
        wrapping_hash: true,
    };

    pub fn of(tree: &SyntaxTree) -> Self {
        let (words, language) = (tree.words(), tree.language());
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        let has_node = |kinds: &[&str]| tree.root().descendants().any(|node| node.is(kinds));
        let is_python = language == Language::Python;
        let names_a_sort = |word: &&str| SORTING_WORDS.iter().any(|part| word.to_lowercase().contains(part));
        Self {
            unordered_map: words.iter().any(|word| word.starts_with("unordered_")),
            python_dict: is_python
                && (has(&["dict", "defaultdict", "Counter"]) || has_node(&["dictionary", "dictionary_comprehension"])),
            python_set: is_python && (has(&["set", "frozenset"]) || has_node(&["set_comprehension"])),
            own_quicksort: words.iter().any(names_a_sort) || tree.root().descendants().any(calls_itself_twice),
            arrays_sort: words.windows(3).any(|three| three == ["Arrays", ".", "sort"]),
            wrapping_hash: !is_python || words.iter().any(|word| *word == "64" || word.len() >= 18),
        }
    }
}

fn calls_itself_twice(function: Node) -> bool {
    let head = function.field("declarator").unwrap_or(function);
    let name = head.field("name").or(head.field("declarator")).filter(|_| function.kind() == NodeKind::Function);
    name.is_some_and(|name| function.descendants().filter(|call| call.calls(&[name.text()])).count() >= 2)
}
