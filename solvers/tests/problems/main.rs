//! The built-in problems, through their public interface.

mod agreement;
mod answers;
mod bad_inputs;
mod inputs;
mod known_bugs;
mod parsing;
mod pictures;
mod simulation;
