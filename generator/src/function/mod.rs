//! The arguments of a function, which are JSON values.

mod parse;
mod smaller;
mod value;

pub use parse::{parse_arguments, parse_leading_value, parse_value};
pub use smaller::{cuts, lowerings};
pub use value::{Value, print_arguments};
