//! An empty folder to run `stress` in. When a test ends, it must hold no process and no temporary file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;

/// Every process that `stress` starts inherits it.
const MARK: &str = "STRESS_TEST_SANDBOX";
const PATIENCE: Duration = Duration::from_secs(120);

/// On pairs of 0 and 1, the answer is their distance and one way, so a test's program can be tiny.
pub(crate) const TINY: &str = "--problem hide-and-seek --max-size 1 --generated-only --iters 40 --seed 1";

/// As [`TINY`], with just enough cases to go past the first ones, which are run cold as well.
pub(crate) const FEW: &str = "--problem hide-and-seek --max-size 1 --generated-only --iters 6 --seed 1";

/// Returns from a test whose toolchain is missing.
macro_rules! needs {
    ($($tool:expr),+) => {
        if ![$($tool),+].into_iter().all($crate::sandbox::is_installed) {
            return;
        }
    };
}
pub(crate) use needs;

pub(crate) fn is_installed(tool: &str) -> bool {
    let found = env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(tool).is_file());
    assert!(found || env::var_os("CI").is_none(), "{tool} is not installed, and CI may skip nothing");
    if !found {
        // Written directly, since the harness hides what a passing test prints.
        let notice = format!("skipped {}: {tool} is not installed\n", thread::current().name().unwrap());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    found
}

/// A path in the repository.
pub(crate) fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// The text of a file under `tests/programs`.
pub(crate) fn program(path: &str) -> String {
    fs::read_to_string(project("cli/tests/programs").join(path)).unwrap()
}

/// `text` with a change that must apply.
pub(crate) fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from:?} is not in {text}");
    text.replace(from, to)
}

/// The arguments of the one command that a report ends with.
pub(crate) fn next_step(report: &str) -> &str {
    assert_eq!(report.matches(": stress ").count(), 1, "{report}");
    report.lines().last().unwrap().split_once(": stress ").unwrap().1
}

pub(crate) fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        pause(started);
    }
}

/// The longer a wait has lasted, the less often it looks, which leaves the cores to what it waits for.
pub(crate) fn pause(waiting_since: Instant) {
    thread::sleep((waiting_since.elapsed() / 10).clamp(Duration::from_millis(5), Duration::from_millis(250)));
}

pub(crate) fn signal(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
}

fn descendants(process: &Path) -> Vec<PathBuf> {
    let threads = fs::read_dir(process.join("task")).into_iter().flatten().flatten();
    let ids: String = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    let children = ids.split_whitespace().map(|id| Path::new("/proc").join(id));
    children.flat_map(|child| descendants(&child).into_iter().chain([child])).collect()
}

pub(crate) struct Sandbox {
    root: TempDir,
    variables: Vec<(&'static str, PathBuf)>,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        // Orphans then stay among this process's descendants, where `processes` looks for them.
        nix::sys::prctl::set_child_subreaper(true).unwrap();
        let root = tempfile::tempdir().unwrap();
        let [work, temporary] = ["work", "tmp"].map(|name| root.path().join(name));
        [&work, &temporary].into_iter().try_for_each(fs::create_dir).unwrap();
        let variables = vec![
            (MARK, root.path().to_owned()),
            ("TMPDIR", temporary),
            ("LANGUAGE", "en".into()),
            ("STRESS_NO_CAUSES", "1".into()),
            ("XDG_CONFIG_HOME", work.join("config")),
            ("XDG_DATA_HOME", work.join("data-home")),
            ("STRESS_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")),
        ];
        Self { root, variables }
    }

    /// Points an environment variable at a path in the sandbox.
    pub(crate) fn with_path_in(mut self, variable: &'static str, name: &str) -> Self {
        self.variables.push((variable, self.path(name)));
        self
    }

    /// Lets `stress` look for causes, which most tests have no time for.
    pub(crate) fn with_causes(mut self) -> Self {
        self.variables.push(("STRESS_NO_CAUSES", PathBuf::new()));
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies the content of one of the repository's folders.
    pub(crate) fn copy(&self, folder: &str, to: &str) -> &Self {
        for entry in fs::read_dir(project(folder)).unwrap().map(Result::unwrap) {
            let [from, to] = [folder, to].map(|parent| format!("{parent}/{}", entry.file_name().display()));
            if entry.path().is_dir() {
                self.copy(&from, &to)
            } else {
                self.write(&to, fs::read(entry.path()).unwrap())
            };
        }
        self
    }

    /// The names in a folder, sorted.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn tool(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env_remove("STRESS_LANGUAGES").envs(self.variables.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.tool(env!("CARGO_BIN_EXE_stress"));
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub(crate) fn start(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    pub(crate) fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.start(arguments);
        // It may refuse the input before the end.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        Ran::of(child)
    }

    /// What a program prints for the input `5 17`. `solution` may have options after it.
    #[track_caller]
    pub(crate) fn solves(&self, solution: &str) -> Ran {
        self.feed(&format!("solve --problem hide-and-seek --solution {solution}"), "5 17").exits(0)
    }

    /// The JSON of a command that must pass.
    pub(crate) fn passes(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).exits(0).json()
    }

    /// The counterexample of a command that must find one.
    pub(crate) fn finds(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).exits(1).json()["counterexample"].take()
    }

    /// The difference of a command that must show one and blame nobody.
    pub(crate) fn differs(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).exits(3).json()["counterexample"].take()
    }

    /// Checks that a command stops with trouble, and that its message has each of `words`.
    pub(crate) fn refuses(&self, arguments: &str, words: &[&str]) {
        let ran = self.run(&format!("{arguments} --json")).exits(2);
        let json = ran.json();
        assert!(json["status"] == "error" && json["counterexample"].is_null(), "{json}");
        assert_has(&json["message"], words);
        assert_has(&ran.stderr, words);
    }

    /// The command lines of the live processes that were started in here.
    pub(crate) fn processes(&self) -> Vec<String> {
        let mark = format!("{MARK}={}\0", self.root.path().display());
        let read = |process: &Path, file| {
            String::from_utf8_lossy(&fs::read(process.join(file)).unwrap_or_default()).into_owned()
        };
        let marked = descendants(Path::new("/proc/self")).into_iter().filter(|at| read(at, "environ").contains(&mark));
        marked.map(|process| read(&process, "cmdline")).collect()
    }

    pub(crate) fn leftovers(&self) -> Vec<String> {
        [self.processes(), self.list("../tmp")].concat()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if !thread::panicking() {
            assert_eq!(self.leftovers(), [""; 0], "stress left something behind");
        }
    }
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    pub(crate) fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{:.4000}\n{:.4000}", self.stdout, self.stderr);
        self
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &impl serde::Serialize, words: &[&str]) {
    let text = match serde_json::to_value(text).unwrap() {
        Value::String(text) => text,
        other => other.to_string(),
    };
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text:.4000}");
    }
}
