//! Cloning and updating a library with the user's own `git`.

use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use stress_runner::{Cancel, decode_text};

use super::cannot;
use crate::Error;

/// Inside a Git hook these are set, and would point every command at the user's own repository.
const REPOSITORY_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// Whether this is a URL, `user@host:path` or a bare repository, rather than a folder of problems.
pub(crate) fn is_cloneable(source: &Path) -> bool {
    let is_bare = source.join("HEAD").is_file() && source.join("objects").is_dir();
    is_bare || (!source.exists() && source.to_string_lossy().contains(':'))
}

/// The folder appears only once the clone is whole.
pub(crate) fn clone(url: &str, folder: &Path, cancel: Cancel) -> Result<(), Error> {
    let parent = folder.parent().expect("a clone is inside the data folder");
    let draft = fs::create_dir_all(parent).and_then(|()| tempfile::Builder::new().prefix(".clone-").tempdir_in(parent));
    let draft = draft.map_err(cannot("write to", parent))?;
    let cloned = draft.path().join("clone");
    let mut git = Command::new("git");
    git.args(["clone", "--quiet", "--depth=1", "--", url]).arg(&cloned);
    run(git, &format!("clone {url}"), cancel)?;
    fs::rename(cloned, folder).map_err(cannot("write", folder))
}

/// Git keeps the user's own edits, or says which are in the way.
pub(crate) fn pull(folder: &Path, cancel: Cancel) -> Result<(), Error> {
    let mut git = Command::new("git");
    // Naming `.git` keeps Git from finding a repository further up, should this one be damaged.
    git.arg("-C").arg(folder).args(["--git-dir=.git", "pull", "--quiet", "--no-rebase", "--ff-only"]);
    run(git, &format!("update {}", folder.display()), cancel)
}

fn run(mut git: Command, action: &str, cancel: Cancel) -> Result<(), Error> {
    for variable in REPOSITORY_VARIABLES {
        git.env_remove(variable);
    }
    let cause = match complaint(git, cancel) {
        _ if cancel() => return Err(Error::Cancelled),
        Ok(None) => return Ok(()),
        Ok(Some(said)) => format!("git says:\n{}", said.trim()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => "git is not installed, or not on PATH".to_owned(),
        Err(cause) => cause.to_string(),
    };
    Err(Error::Usage(format!("cannot {action}: {cause}")))
}

/// What a command said on standard error, if it failed.
fn complaint(mut command: Command, cancel: Cancel) -> io::Result<Option<String>> {
    let mut stderr = tempfile::tempfile()?;
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(stderr.try_clone()?).spawn()?;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if cancel() => child.kill()?,
            None => {}
        }
        thread::sleep(Duration::from_millis(10));
    };
    let mut said = Vec::new();
    stderr.rewind()?;
    stderr.read_to_end(&mut said)?;
    Ok((!status.success()).then(|| decode_text(&said).into_owned()))
}
