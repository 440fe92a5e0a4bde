//! Saying what is wrong: the causes of any program's failure, and the known bugs of a built-in problem.

pub(crate) mod causes;
pub(crate) mod figures;
pub(crate) mod known_bugs;
pub(crate) mod next_rule;
mod rule;
pub(crate) mod why;
