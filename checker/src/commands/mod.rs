//! The commands, each a method of [`Session`](crate::Session). They only put the parts in order.

mod check_package;
mod conclude;
mod generate;
mod given;
mod init;
mod library;
mod list;
mod replay;
mod run;
mod search;
mod test;
