//! The commands, each a method of [`Session`](crate::Session). They only put the parts in order.

mod check_package;
mod conclude;
mod expected_verdicts;
mod generate;
mod given;
mod init;
mod library;
mod list;
mod open;
mod read;
mod references;
mod replay;
mod run;
mod search;
mod test;
mod why;
