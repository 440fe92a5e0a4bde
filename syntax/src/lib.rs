//! All reading of source, with tree-sitter. It runs no program.

pub mod c;
pub mod edits;
mod file_names;
mod imports;
pub mod java;
mod node;
pub mod outline;
mod output;
mod recognize;
mod splice;
mod targets;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

pub use file_names::{FileName, FileNames};
pub use output::{BufferedWriter, Flushing};
pub use recognize::recognize_language;
pub use targets::KillerTargets;
pub use tokens::words_in;
pub use tree::{Language, SyntaxTree};
