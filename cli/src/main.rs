//! The `stress` binary: options in, reports out.

mod arguments;
#[cfg(test)]
mod catalogue_tests;
mod commands;
mod console;
mod escape;
mod interrupt;
mod json;
mod log;
mod preview;
mod progress;
mod render;
mod rerun;
mod watch;

use std::process::ExitCode;

use arguments::Invocation;
use stress_checker::Status;

fn main() -> ExitCode {
    stress_checker::supervise_if_asked();
    let words = arguments::adopt_locale(std::env::args_os().collect());
    log::start();
    let status = match Invocation::parse(words) {
        Ok(invocation) => commands::execute(&invocation),
        Err(refusal) => commands::refuse(&refusal),
    };
    ExitCode::from(match status {
        Status::Passed => 0,
        Status::Failed => 1,
        Status::Error => 2,
        Status::Differs => 3,
        Status::Interrupted => interrupt::EXIT_STATUS,
    })
}
