//! C and C++: their includes, and the rewritten copies that builds and probes need. A copy keeps its line numbers.

mod functions;
mod includes;
mod longs;
mod recursive_lambdas;
mod split;
#[cfg(test)]
mod tests;
mod unset;
mod widen;

pub use functions::{FunctionNames, quoted_includes};
pub use includes::{TESTLIB, WHOLE_LIBRARY, leading_includes, optional_includes};
pub use longs::with_64_bit_longs;
pub use recursive_lambdas::with_lambdas_passed_to_themselves;
pub use split::SplitHeader;
pub use unset::{UnsetVariable, filled, unset_variables};
pub use widen::{int_lines, widened};

use crate::SyntaxTree;
use crate::splice::{Splice, spliced};

/// The source with `splices`, and with `prelude` after its leading directives, which a precompiled header may stand
/// in for.
fn rewritten(tree: &SyntaxTree, prelude: &str, mut splices: Vec<Splice>) -> String {
    if !prelude.is_empty() {
        let start = tree.tokens().iter().find(|token| !token.is_in_directive).map_or(0, |token| token.start);
        splices.push(Splice::new(start..start, format!("{prelude} ")));
    }
    splices.sort();
    spliced(tree.text(), 0..tree.text().len(), &splices)
}
