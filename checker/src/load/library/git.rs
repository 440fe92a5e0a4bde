//! Cloning, updating and reading a library with the user's own `git`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{fs, thread};

use stress_locale::tr;
use stress_runner::{Cancel, decode_text};
use tempfile::NamedTempFile;

use super::cannot;
use crate::Error;

/// Inside a Git hook these are set, and would point every command at the user's own repository.
const REPOSITORY_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// Who waits for a command that may take long.
#[derive(Clone, Copy)]
pub(crate) struct GitWatcher<'a> {
    pub(crate) cancel: Cancel<'a>,
    /// Gets Git's latest word on how far it is.
    pub(crate) progress: &'a dyn Fn(&str),
}

const UNWATCHED: GitWatcher = GitWatcher { cancel: &|| false, progress: &|_| {} };

pub(super) struct Commit {
    pub(super) subject: String,
    pub(super) is_first: bool,
    /// The plain files that it wrote, each with the name of its blob.
    pub(super) files: Vec<(PathBuf, String)>,
}

/// Whether this is a URL, `user@host:path` or a bare repository, rather than a folder of problems.
pub(crate) fn is_cloneable(source: &Path) -> bool {
    let is_bare = source.join("HEAD").is_file() && source.join("objects").is_dir();
    is_bare || (!source.exists() && source.to_string_lossy().contains(':'))
}

/// The folder appears only once the clone is whole. It has only the latest commit, unless it `needs_history`.
pub(super) fn clone(
    url: &str,
    folder: &Path,
    needs_history: impl Fn(&Path) -> bool,
    watcher: GitWatcher,
) -> Result<(), Error> {
    let parent = folder.parent().expect("a clone is inside the data folder");
    let draft = fs::create_dir_all(parent).and_then(|()| tempfile::Builder::new().prefix(".clone-").tempdir_in(parent));
    let draft = draft.map_err(cannot(tr("write to"), parent))?;
    let (cloned, action) = (draft.path().join("clone"), tr!("clone {url}"));
    run(Command::new("git").args(["clone", "--progress", "--depth=1", "--", url]).arg(&cloned), &action, watcher)?;
    if needs_history(&cloned) && is_shallow(&cloned)? {
        run(in_clone(&cloned).args(["fetch", "--progress", "--unshallow"]), &action, watcher)?;
    }
    fs::rename(cloned, folder).map_err(cannot(tr("write"), folder))
}

/// Git keeps the user's own edits, or says which are in the way.
pub(super) fn pull(folder: &Path, watcher: GitWatcher) -> Result<(), Error> {
    let arguments = ["pull", "--progress", "--no-stat", "--no-rebase", "--ff-only"];
    run(in_clone(folder).args(arguments), &tr!("update {}", folder.display()), watcher).map(drop)
}

/// Whether a clone has files or commits that its origin lacks.
pub(crate) fn has_own_work(folder: &Path, cancel: Cancel) -> Result<bool, Error> {
    let (action, watcher) = (tr!("look for edits in {}", folder.display()), GitWatcher { cancel, ..UNWATCHED });
    let ask = |question: &[&str]| run(in_clone(folder).args(question), &action, watcher);
    Ok(!ask(&["status", "--porcelain"])?.is_empty()
        || !ask(&["rev-list", "--all", "--not", "--remotes", "--tags"])?.is_empty())
}

/// The commits that changed these folders, the latest first. Files are named from `root`.
pub(super) fn history<'a>(root: &Path, folders: impl Iterator<Item = &'a Path>) -> Result<Vec<Commit>, Error> {
    let mut git = in_folder(root);
    git.args(["--literal-pathspecs", "log", "--format=%x01%P%x02%s", "--raw", "-z", "--root", "--no-abbrev"]);
    git.args(["--no-renames", "--no-show-signature", "--relative", "--"]).args(folders);
    let log = read(&mut git, root)?;
    let commit = |entry: &str| {
        let mut fields = entry.split('\0');
        let (parents, subject) = fields.next()?.split_once('\u{2}')?;
        let mut files = Vec::new();
        while let (Some(change), Some(file)) = (fields.next(), fields.next()) {
            if let [_, "100644" | "100755", _, blob, _] = change.split_whitespace().collect::<Vec<_>>()[..] {
                files.push((file.into(), blob.to_owned()));
            }
        }
        Some(Commit { subject: subject.to_owned(), is_first: parents.is_empty(), files })
    };
    Ok(String::from_utf8_lossy(&log).split('\u{1}').filter_map(commit).collect())
}

pub(super) fn blob(root: &Path, name: &str) -> Result<Vec<u8>, Error> {
    read(in_folder(root).args(["cat-file", "blob", name]), root)
}

pub(super) fn is_shallow(root: &Path) -> Result<bool, Error> {
    Ok(read(in_folder(root).args(["rev-parse", "--is-shallow-repository"]), root)?.starts_with(b"true"))
}

fn read(git: &mut Command, root: &Path) -> Result<Vec<u8>, Error> {
    run(git, &tr!("read the history of {}", root.display()), UNWATCHED)
}

fn in_folder(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.arg("-C").arg(folder);
    git
}

fn in_clone(folder: &Path) -> Command {
    let mut git = in_folder(folder);
    // Naming `.git` keeps Git from finding a repository further up, should this one be damaged.
    git.arg("--git-dir=.git");
    git
}

/// What the command printed.
fn run(git: &mut Command, action: &str, watcher: GitWatcher) -> Result<Vec<u8>, Error> {
    for variable in REPOSITORY_VARIABLES {
        git.env_remove(variable);
    }
    let cause = match output_of(git, watcher) {
        _ if (watcher.cancel)() => return Err(Error::Cancelled),
        Ok(output) if output.status.success() => return Ok(output.stdout),
        Ok(output) => {
            let said = decode_text(&output.stderr);
            // Lines of progress overwrite themselves, and the first only names our temporary folder.
            let lines: Vec<_> = said.lines().filter(|line| !line.contains('\r') && !line.contains(".clone-")).collect();
            tr!("git says:\n{}", lines.join("\n"))
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => tr("git is not installed, or not on PATH").to_owned(),
        Err(cause) => cause.to_string(),
    };
    Err(Error::Usage(tr!("cannot {action}: {cause}")))
}

/// As [`Command::output`], but it can be watched and cancelled.
fn output_of(command: &mut Command, watcher: GitWatcher) -> io::Result<Output> {
    let (stdout, stderr) = (NamedTempFile::new()?, NamedTempFile::new()?);
    let mut child = command.stdin(Stdio::null()).stdout(stdout.reopen()?).stderr(stderr.reopen()?).spawn()?;
    loop {
        let status = child.try_wait()?;
        let said = fs::read(&stderr)?;
        let text = String::from_utf8_lossy(&said);
        text.rsplit(['\r', '\n'])
            .skip(1)
            .find(|line| line.contains('%'))
            .map(str::trim)
            .into_iter()
            .for_each(watcher.progress);
        match status {
            Some(status) => return Ok(Output { status, stdout: fs::read(&stdout)?, stderr: said }),
            None if (watcher.cancel)() => child.kill()?,
            None => {}
        }
        thread::sleep(Duration::from_millis(10));
    }
}
