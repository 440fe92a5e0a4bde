//! Java: `javac` under the name that it wants, then a JVM for each run or the host in `hosts/java/StressHost.java`.

mod arithmetic;
mod hosted_classes;
mod neighbours;
mod probed;
mod resident;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, io};

use stress_locale::tr;
use stress_syntax::Language;
use stress_syntax::java::{JavaExit, JavaNames};

use super::job::{BuildJob, plus};
use super::source::SourceFile;
use super::{Commands, harness, two_parts};
use crate::{Error, Purpose};

/// Every Java host starts the program through this class.
const JAVA_MAIN: (&str, &str) = ("StressMain.java", include_str!("../../../hosts/java/StressMain.java"));
const HOST: [(&str, &str); 4] = [
    ("StressHost.java", include_str!("../../../hosts/java/StressHost.java")),
    ("StressLoader.java", include_str!("../../../hosts/java/StressLoader.java")),
    JAVA_MAIN,
    ("StressKeptClasses.java", include_str!("../../../hosts/java/StressKeptClasses.java")),
];
const FLUSHER: [(&str, &str); 2] = [("Flusher.java", include_str!("../../../hosts/flush/Flusher.java")), JAVA_MAIN];
/// The folder that holds the copies of the program's other files.
const NEIGHBOURS: &str = "source-path";
/// The folder of the driver's copy, since the source's own copy may have the same name.
const DRIVER: &str = "driver";
/// In a cache entry whose source did not compile alone.
const USES_NEIGHBOURS: &str = "uses-neighbours";
/// Without these, `javac` stops after a hundred errors, or after the first of its phases that has found one.
const EVERY_ERROR: [&str; 3] = ["-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW"];
/// Trials are too short to gain from the slower of the JVM's two compilers.
const FOR_TRIALS: [&str; 1] = ["-XX:TieredStopAtLevel=1"];

pub(super) fn build(job: &BuildJob) -> Result<Commands, Error> {
    let names = JavaNames::of(&job.tree());
    let neighbours = neighbours::find(job.source, &names.package);
    let is_part = job.recipe.function.is_none() && job.recipe.purpose == Purpose::Solver;
    let driver = is_part.then(|| two_parts::driver_for(job.source, Language::Java)).flatten();
    let classes = compile(job, &names.file, driver.as_ref(), &neighbours)?;
    let java_file = Some(names.file.clone()).filter(|copy| *copy != job.source.file_name());
    let probe = probed::prepare(job, &classes, &names.file)?;
    let (start, libraries) =
        entry_point(job, driver.as_ref().map_or(names, |it| JavaNames::of(&it.tree(Language::Java))))?;
    let main_class = start[0].clone();
    let start = [probe.arguments, start].concat();
    let class_path = |own: &PathBuf| {
        env::join_paths(probe.class_path.iter().chain(&libraries).chain([own]))
            .map_err(|cause| job.toolbox.cache.trouble(io::Error::other(cause)))
    };
    let java = plus(&job.run_command(&classes)?, FOR_TRIALS.iter().filter(|_| job.recipe.takes_trials()));
    let java = plus(&java, job.recipe.checks_assertions.then_some("-ea").into_iter().chain(["-cp"]));
    let used_neighbours = neighbours.values().filter(|_| classes.join(USES_NEIGHBOURS).exists());
    let exits = used_neighbours.chain(&driver).map(|file| JavaExit::of(&file.tree(Language::Java)));
    let exit = exits.fold(JavaExit::of(&job.tree()), Ord::max);
    let may_be_warm = !job.recipe.cold && exit != JavaExit::NeedsOwnJvm;
    let warm = if may_be_warm && let Some(hosted) = hosted_classes::prepare(job, &classes, &main_class)? {
        let host = job.compile_cached(job.compiler()?, &HOST)?;
        let on_exit = if exit == JavaExit::Unwinds { "unwind" } else { "stop" };
        Some(plus(&plus(&java, [class_path(&host)?, "StressHost".into(), on_exit.into(), hosted.into()]), &start))
    } else {
        None
    };
    let flushing = if job.recipe.talks {
        let flusher = class_path(&job.compile_cached(job.compiler()?, &FLUSHER)?)?;
        Some(plus(&plus(&java, [flusher, "Flusher".into(), classes.clone().into()]), &start))
    } else {
        None
    };
    Ok(Commands {
        cold: plus(&plus(&java, [class_path(&classes)?]), &start),
        warm,
        flushing,
        java_file,
        ..Commands::default()
    })
}

/// The class to start with its arguments, and the folder of the harness if that is the class.
fn entry_point(job: &BuildJob, names: JavaNames) -> Result<(Vec<String>, Option<PathBuf>), Error> {
    match (&job.recipe.function, names.main_class) {
        (Some(function), _) => {
            let start = harness::java_arguments(function, &names.package);
            Ok((start, Some(job.compile_cached(job.compiler()?, &harness::JAVA)?)))
        }
        (None, Some(main_class)) => Ok((vec![main_class], None)),
        (None, None) => {
            let message = tr("no class has a `public static void main(String[] args)`").to_owned();
            Err(Error::Compile { path: job.source.path.clone(), message })
        }
    }
}

/// The source is tried alone first, as on a judge, so that another exercise's `Queue.java` cannot hide the library's.
fn compile(
    job: &BuildJob,
    file: &str,
    driver: Option<&SourceFile>,
    neighbours: &BTreeMap<String, SourceFile>,
) -> Result<PathBuf, Error> {
    let every_error: &[&str] = if job.recipe.takes_trials() { &EVERY_ERROR } else { &[] };
    let driver_copy = driver.map(|driver| format!("{DRIVER}/{}", driver.file_name()));
    let alone = plus(&plus(&job.compiler()?, every_error), [file].into_iter().chain(driver_copy.as_deref()));
    let copies: Vec<_> = neighbours.iter().map(|(name, file)| (format!("{NEIGHBOURS}/{name}"), &file.text)).collect();
    let mut sources = vec![(file, job.source.text.as_str())];
    sources.extend(driver_copy.as_deref().zip(driver.map(|driver| &*driver.text)));
    let own_files = sources.len();
    sources.extend(copies.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    job.cached(job.key(&alone, &sources), |entry| match resident::make(job, &alone, &sources[..own_files]) {
        Err(Error::Compile { .. }) if !neighbours.is_empty() => {
            job.keep(&resident::make(job, &plus(&alone, ["-sourcepath", NEIGHBOURS]), &sources)?, entry)?;
            job.write(&entry.join(USES_NEIGHBOURS), "")
        }
        made => job.keep(&made?, entry),
    })
}
