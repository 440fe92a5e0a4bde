//! C and C++ under a [`Probe`]. Python's part is in `python.rs`, and Java's in `java/probed.rs`.

use stress_syntax::c::{filled, widened};
use stress_syntax::{Language, SyntaxTree};

use super::job::{BuildJob, Words, plus, variables};
use super::{Commands, commands_for, native};
use crate::Error;
use crate::api::probe::{Poison, Probe};
use crate::platform::IS_WINDOWS;

const HOST: (&str, &str) = ("probe.c", include_str!("../../hosts/probe/probe.c"));

/// These come after the sanitizers' usual flags, so that the same precompiled header serves.
const CHECK_FLAGS: [&str; 3] = ["-fsanitize=float-cast-overflow", "-fsanitize-recover=all", "-g1"];
/// For MinGW: the checks that `checks.c` reports, in place of those that trap.
const MINGW_FLAGS: [&str; 3] = [
    "-fno-sanitize=undefined",
    "-fno-sanitize-undefined-trap-on-error",
    "-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero,bounds,return",
];
const MINGW_REPORTS: (&str, &str) = ("checks.c", include_str!("../../hosts/probe/checks.c"));
/// GCC links with the sanitizer's library all the same, so it is given an empty one.
const EMPTY_LIBRARY: [(&str, &str); 2] = [("libubsan.a", "!<arch>\n"), ("libsanitizer.spec", "*link_libubsan: -lm\n")];
const FRAME_FORMAT: &str = "stack_trace_format=' %s:%l'";
const ASAN_OPTIONS: &str = "halt_on_error=0:handle_abort=1:detect_leaks=0:alloc_dealloc_mismatch=0:print_legend=0:\
                            new_delete_type_mismatch=0:malloc_context_size=0:max_malloc_fill_size=1000000000";

pub(super) fn build_native(job: &BuildJob, probe: &Probe) -> Result<Commands, Error> {
    let job = &BuildJob { source: &job.source.with_text(job.tree().text().to_owned()), ..*job };
    match probe {
        Probe::Checks(poison) => build_checked(job, poison),
        Probe::Sampler => {
            let mut commands = build_checked(job, &Poison::default())?;
            commands.env.extend(variables([("STRESS_SAMPLER", "1")]));
            Ok(commands)
        }
        Probe::WideIntegers(only) => {
            let mut recipe = job.recipe.clone();
            for parameter in
                recipe.function.iter_mut().filter(|_| only.is_none()).flat_map(|function| &mut function.parameters)
            {
                parameter.spelling = widened(&SyntaxTree::parse(Language::C, &parameter.spelling), None);
            }
            let source = job.source.with_text(widened(&job.tree(), only.as_deref()));
            // Light optimization builds sooner, and can use the same precompiled header.
            commands_for(&BuildJob { recipe: &recipe, source: &source, last_flags: &["-Og".into()], ..*job })
        }
        Probe::DeepStack | Probe::Saturation | Probe::HashSeed(_) => commands_for(job),
    }
}

fn mingw_checks(job: &BuildJob) -> Result<Words, Error> {
    let library = job.folder_with(&EMPTY_LIBRARY)?.join("");
    Ok(plus(&vec!["-B".into(), library.into(), native::object(job, &[MINGW_REPORTS])?], MINGW_FLAGS))
}

fn build_checked(job: &BuildJob, poison: &Poison) -> Result<Commands, Error> {
    let mut flags = if IS_WINDOWS { mingw_checks(job)? } else { plus(&Words::new(), CHECK_FLAGS) };
    flags.push(native::object(job, &[HOST])?);
    let job = BuildJob { last_flags: &flags, ..*job };
    let filled = job.source.with_text(filled(&job.tree()));
    let mut commands = match commands_for(&BuildJob { source: &filled, ..job }) {
        // A macro may have misled the grammar. The sanitizers can do without the variables.
        Err(Error::Compile { .. }) => commands_for(&job),
        built => built,
    }?;
    let heap_byte = if poison.heap { poison.byte } else { 0 };
    commands.env = variables([
        ("ASAN_OPTIONS", &*format!("{ASAN_OPTIONS}:malloc_fill_byte={heap_byte}:{FRAME_FORMAT}")),
        ("UBSAN_OPTIONS", &format!("print_stacktrace=1:{FRAME_FORMAT}")),
        ("STRESS_JUNK", &format!("{} {} {}", poison.variables.start, poison.variables.end, poison.byte)),
    ]);
    Ok(commands)
}
