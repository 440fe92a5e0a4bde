//! `javac` in a JVM that stays alive. Each source after the first compiles several times as fast.

use std::ffi::OsString;
use std::path::Path;

use super::{HOST, hosted_classes};
use crate::Error;
use crate::build::job::{BuildJob, OUT, ToolOutput, Words, plus};
use crate::platform::real_path;

const COMPILER: (&str, &str) = ("StressCompiler.java", include_str!("../../../hosts/java/StressCompiler.java"));
/// The compiler's own classes, already parsed. A JVM before version 13 makes none, and then looks for none.
const ARCHIVE: &str = "javac.jsa";
const FORGIVING: &str = "-XX:+IgnoreUnrecognizedVMOptions";

/// Does what `command` would do.
pub(super) fn make(job: &BuildJob, command: &Words, sources: &[(&str, &str)]) -> Result<ToolOutput, Error> {
    let (for_the_jvm, arguments): (Vec<_>, Vec<_>) =
        command[1..].iter().map(|word| word.to_string_lossy()).partition(|word| word.starts_with("-J"));
    // Left to itself, it would find the host's classes in place of those in its folder.
    let arguments = format!("-cp\n.\n{}\n", arguments.join("\n"));
    let host = host(job, for_the_jvm.iter().map(|option| option[2..].into()).collect());
    match host.and_then(|host| job.make_in_resident(&host, &arguments, sources)) {
        Some(made) => made,
        None => job.make(command, sources),
    }
}

/// `None` if the language's compiler is not a JDK's own, or the host cannot be built.
fn host(job: &BuildJob, options: Vec<OsString>) -> Option<Words> {
    let compiler = job.compiler().ok().filter(|_| job.language.warm != Some(false))?;
    let javac = Path::new(&compiler[0]);
    javac.file_stem().filter(|name| *name == "javac")?;
    let java = which::which(real_path(javac).ok()?.with_file_name("java")).ok()?;

    let archiving = [format!("-J{FORGIVING}"), format!("-J-XX:ArchiveClassesAtExit={OUT}/{ARCHIVE}")];
    let classes = job.compile_cached(plus(&compiler, archiving), &[COMPILER]).ok()?;
    let hosted = hosted_classes::prepare(job, &classes, "StressCompiler").ok()??;
    let host = job.compile_cached(compiler.clone(), &HOST).ok()?;
    let mut archive = OsString::from("-XX:SharedArchiveFile=");
    archive.push(classes.join(ARCHIVE));
    let archive = classes.join(ARCHIVE).exists().then_some([archive, "-Xlog:disable".into()]);
    let jvm = plus(&plus(&vec![java.into()], options), archive.into_iter().flatten());
    Some(plus(&jvm, ["-cp".into(), host, "StressHost".into(), "unwind".into(), hosted, "StressCompiler".into()]))
}
