//! A failure on an input that was made against a library, after ordinary inputs of that size have passed.

use stress_generator::draw::{Killer, Partition};
use stress_locale::tr;

use crate::{Cause, CauseKind, Verdict};

/// A failure that has shrunk below this many bytes did not need its killer.
const SMALLEST_KILLER: usize = 128;

pub(crate) fn cause(killer: Killer, verdict: Verdict, input: &[u8]) -> Option<Cause> {
    let (kind, made_against, remedy) = match killer {
        Killer::UnorderedMap => (
            CauseKind::HashCollisions,
            tr(
                "This input was made against libstdc++'s unordered_map and unordered_set: its keys all fall in one bucket.",
            ),
            tr("Use map or set, sort the keys, or give the table a hash function with a random seed."),
        ),
        Killer::PythonDict | Killer::PythonSet => (
            CauseKind::HashCollisions,
            tr("This input was made against CPython's dict and set: its keys collide."),
            tr("Use str(x) as the key, or x ^ r for one random number r, or sort the keys."),
        ),
        Killer::ThueMorseText | Killer::ThueMorseWords => (
            CauseKind::HashCollisions,
            tr("This input was made against string hashes modulo 2^64: its Thue–Morse words collide for any base."),
            tr("Take the hash modulo a large prime, such as 2^61 - 1, with a random base."),
        ),
        Killer::Quicksort(Partition::DualPivot) => (
            CauseKind::SortKiller,
            tr("This input was made against the dual-pivot quicksort of Arrays.sort before Java 14."),
            tr("Shuffle the array first, or sort a list with Collections.sort."),
        ),
        Killer::Quicksort(_) => (
            CauseKind::SortKiller,
            tr("This input was made against a quicksort whose pivot is the middle item or a median of three."),
            tr("Choose the pivot at random, or use the library's sort."),
        ),
        Killer::SpfaChain | Killer::SpfaGrid => (
            CauseKind::SpfaKiller,
            tr(
                "This graph was made against SPFA, and any search that goes over a vertex's edges each time that it improves.",
            ),
            tr("Use Dijkstra's algorithm with a heap, and skip an entry that is out of date."),
        ),
    };
    let fits = match verdict {
        Verdict::WrongAnswer => killer.is_a_word(),
        Verdict::TimeLimit => !killer.is_a_word(),
        // Each bad pivot makes the recursion one deeper.
        _ => kind == CauseKind::SortKiller,
    };
    let message = tr!("{made_against} Not every judge would send it. {remedy}");
    (fits && input.len() >= SMALLEST_KILLER).then(|| Cause::new(kind, None, message))
}
