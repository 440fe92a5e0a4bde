//! JavaScript: a syntax check, then Node itself or the host in `hosts/javascript/`.

use std::path::Path;

use super::job::{BuildJob, Words};
use super::{Commands, LARGEST_STACK, build_plain, stack};
use crate::Error;
use crate::platform::{IS_LINUX, IS_WINDOWS};

const HOST: [(&str, &str); 2] = [
    ("stress_host.cjs", include_str!("../../hosts/javascript/stress_host.js")),
    ("stress_node.cjs", include_str!("../../hosts/javascript/stress_node.js")),
];
const AS_JUDGE: (&str, &str) = ("stress_as_judge.cjs", include_str!("../../hosts/javascript/stress_as_judge.js"));

/// `harness` is loaded before the source.
pub(super) fn build(job: &BuildJob, harness: Option<&Path>) -> Result<Commands, Error> {
    // A module that is named by its path can change while the source does not.
    let has_loose_parts = job.tree().imports_by_path();
    let mut commands = Commands { has_loose_parts, ..build_plain(job)? };
    if !IS_LINUX && Path::new(&commands.cold[0]).file_stem().is_some_and(|name| name == "node") {
        commands.cold = as_on_a_judge(job, commands.cold)?;
    }
    // The host reads standard input as a file, so it cannot talk through a pipe.
    if let Some(place) = commands.cold.iter().position(|word| word == job.name).filter(|_| !job.recipe.talks) {
        let host = [job.folder_with(&HOST)?.join(HOST[0].0).into(), harness.unwrap_or(Path::new("")).into()];
        commands.warm = Some([&commands.cold[..place], &host, &commands.cold[place..]].concat());
    }
    commands.cold.splice(1..1, harness.into_iter().flat_map(|harness| ["--require".into(), harness.into()]));
    Ok(commands)
}

/// Gives Node a judge's standard input, and a stack that holds all that its `--stack-size` allows.
fn as_on_a_judge(job: &BuildJob, mut command: Words) -> Result<Words, Error> {
    if IS_WINDOWS {
        // What the path holds may be a version manager's shim.
        let asked = job.make(&vec![command[0].clone(), "-p".into(), "process.execPath".into()], &[])?;
        command[0] = asked.stdout.trim_end().into();
    }
    command.splice(1..1, ["--require".into(), job.folder_with(&[AS_JUDGE])?.join(AS_JUDGE.0).into()]);
    stack::with_stack(job, command, LARGEST_STACK)
}
