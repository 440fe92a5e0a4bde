//! Python: a syntax check, then the interpreter itself or the host in `hosts/python/stress_host.py`.

use std::ffi::OsStr;
use std::path::Path;
use std::{env, fs};

use super::job::{BuildJob, Words, plus, variables};
use super::{Commands, harness};
use crate::api::probe::Probe;
use crate::platform::IS_WINDOWS;
use crate::{Error, Purpose, Recipe, trial};

const HOST: [(&str, &str); 15] = [
    ("stress_host.py", include_str!("../../hosts/python/stress_host.py")),
    ("stress_program.py", include_str!("../../hosts/python/stress_program.py")),
    ("stress_protocol.py", include_str!("../../hosts/python/stress_protocol.py")),
    ("stress_server.py", include_str!("../../hosts/python/stress_server.py")),
    ("stress_reach.py", include_str!("../../hosts/python/stress_reach.py")),
    ("stress_reset.py", include_str!("../../hosts/python/stress_reset.py")),
    ("stress_random.py", include_str!("../../hosts/python/stress_random.py")),
    ("stress_probe.py", include_str!("../../hosts/probe/stress_probe.py")),
    ("stress_packages.py", include_str!("../../hosts/python/stress_packages.py")),
    ("stress_windows.py", include_str!("../../hosts/python/stress_windows.py")),
    ("stress_windows_server.py", include_str!("../../hosts/python/stress_windows_server.py")),
    harness::PYTHON,
    harness::PYTHON_NODES,
    ("stress_leetcode.py", include_str!("../../hosts/function/python/stress_leetcode.py")),
    trial::PYTHON,
];
const FLUSHER: (&str, &str) = ("stress_flush.py", include_str!("../../hosts/flush/stress_flush.py"));
/// The last line of a check that found no package in use. A package may be removed later.
const LASTING: &str = "\nlasting\n";

pub(super) fn build(job: &BuildJob) -> Result<Commands, Error> {
    let folder = job.folder_with(&HOST)?;
    let purpose = match job.recipe.purpose {
        Purpose::Generator | Purpose::SingleInput => "generator",
        Purpose::Recorder => "recorder",
        _ => "solver",
    };
    let mut interpreter = job.run_command(Path::new(""))?;
    interpreter.retain(|word| word != job.name);
    let hosted =
        |interpreter: &_, mode, name| plus(&plus(interpreter, [folder.join(HOST[0].0)]), [mode, purpose, name]);

    let script = without_coding_line(&job.source.text);
    let site = if job.recipe.function.as_ref().is_some_and(|it| it.is_from_leetcode) { "LeetCode" } else { "" };
    let check = plus(&hosted(&interpreter, "check", job.name), [job.source.folder.as_os_str(), site.as_ref()]);
    if job.recipe.confined && !folder.join("__pycache__").exists() {
        // The first check also compiles the host into the cache, where a confined one cannot write.
        let recipe = Recipe { confined: false, ..job.recipe.clone() };
        BuildJob { recipe: &recipe, ..*job }.make(&check, &[(job.name, "")])?;
    }
    let checked = checked(job, &check, &script)?;
    let mut lines = checked.lines().rev();
    let [_, library, other_name, executable] = std::array::from_fn(|_| lines.next().unwrap_or_default());
    let (name, executable) = (if other_name.is_empty() { job.name } else { other_name }, Path::new(executable));
    if executable.is_absolute() && executable.is_file() {
        interpreter[0] = executable.into();
    }

    // A judge's Python buffers its output, whatever the user's environment says.
    let mut env = variables([("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1"), ("PYTHONUNBUFFERED", "")]);
    // A judge gives numpy one core, and its idle threads would count as the program's time.
    env.extend(variables([("OPENBLAS_NUM_THREADS", "1")]));
    // The source's folder comes last, so that a neighbour called heapq.py cannot stand in for the library.
    let folders = env::split_paths(library).chain([job.source.folder.clone()]);
    let import_path = env::join_paths(folders.filter(|folder| folder.is_absolute()));
    env.extend(import_path.map(|folders| ("PYTHONPATH".into(), folders)));
    let function = job.recipe.function.as_deref().map(harness::description);
    env.extend(variables(function.as_deref().map(|description| ("STRESS_FUNCTION", description))));
    env.extend(variables(job.recipe.takes_trials().then_some(("STRESS_TRIAL", "1"))));
    let (probe, hash_seed) = match job.recipe.probe {
        Some(Probe::HashSeed(seed)) => (None, Some(seed)),
        Some(Probe::Sampler) => (Some("sampler"), None),
        Some(_) => (Some("deep_stack"), None),
        None => (None, None),
    };
    // Left to chance, the order of a set could not be repeated. The user's table may ask for just that.
    let sets_hash_seed = !job.language.env.contains_key("PYTHONHASHSEED");
    env.extend(sets_hash_seed.then(|| ("PYTHONHASHSEED".into(), hash_seed.unwrap_or(0).to_string().into())));
    let has_loose_parts = imports_a_neighbour(job);
    let may_hash = has_loose_parts || !job.tree().hashing_lines().is_empty();
    let is_solver = job.recipe.purpose == Purpose::Solver;
    env.extend(variables(probe.map(|name| ("STRESS_PROBE", name))));
    // On Windows only the host can give it a judge's stack.
    let needs_host =
        IS_WINDOWS || purpose != "solver" || function.is_some() || probe.is_some() || job.recipe.takes_trials();
    let flusher = job.recipe.talks.then(|| job.folder_with(&[FLUSHER])).transpose()?;
    Ok(Commands {
        flushing: flusher.map(|folder| plus(&interpreter, [folder.join(FLUSHER.0), name.into()])),
        cold: if needs_host { hosted(&interpreter, "once", name) } else { plus(&interpreter, [name]) },
        warm: Some(hosted(&interpreter, "serve", name)),
        env,
        has_loose_parts,
        forks_afresh: function.is_some() && probe.is_none() && !IS_WINDOWS,
        takes_batches: function.is_some() && probe.is_none() && !job.recipe.takes_trials(),
        varies_hash_seed: sets_hash_seed && hash_seed.is_none() && is_solver && may_hash,
        script: Some((name.into(), script.into_bytes())),
        ..Commands::default()
    })
}

/// What the check prints. It is kept if it cannot change, which saves a start of Python for each unchanged file.
fn checked(job: &BuildJob, check: &Words, script: &str) -> Result<String, Error> {
    let sources = [(job.name, script)];
    let settings: Vec<_> = env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PYTHON")).collect();
    let key = job.key(check, &sources).with(format!("{settings:?}"));
    let kept = job.toolbox.cache.file(key)?;
    // Behind a version manager's shim there may be another Python next time.
    let stays_so = |said: &str| said.lines().nth_back(3).map(OsStr::new) == Some(&check[0]) && said.ends_with(LASTING);
    if let Some(said) = fs::read_to_string(&kept).ok().filter(|said| stays_so(said)) {
        return Ok(said);
    }
    let said = job.make(check, &sources)?.stdout.replace('\r', "");
    if stays_so(&said) {
        job.write(&kept, &said)?;
    }
    Ok(said)
}

fn imports_a_neighbour(job: &BuildJob) -> bool {
    let (source, tree) = (job.source, job.tree());
    let mut paths = tree.imported_names().into_iter().map(|name| source.folder.join(name));
    source.text.contains("sys.path") || paths.any(|path| path.is_dir() || path.with_extension("py").exists())
}

/// The copy is in UTF-8 whatever the original declared.
fn without_coding_line(text: &str) -> String {
    let declares_coding = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = text.split_inclusive('\n').enumerate();
    lines.map(|(number, line)| if number < 2 && declares_coding(line) { "\n" } else { line }).collect()
}
