//! Libraries: collections of problem folders, or of accepted solutions, that `stress` remembers, so that a problem
//! can be named by its number.

mod accepted;
mod git;
mod lookup;
mod problems;
mod query;
mod site;
mod solutions;
#[cfg(test)]
pub(super) mod tests;
mod titles;

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) use accepted::accepted_files;
pub(crate) use git::{GitWatcher, has_own_work, is_cloneable};
pub(crate) use lookup::{Located, locate, search};
use serde::{Deserialize, Serialize};
pub(crate) use site::SolutionSite;
use solutions::LibraryContents;
pub(crate) use solutions::SolutionFolder;
use stress_locale::tr;
use stress_runner::decode_text;

use crate::{Error, LibraryListing};

const LIST_FILE: &str = "libraries.toml";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Library {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    /// Where it was cloned from. Without one, the folder is the user's own and is never changed.
    pub(crate) url: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LibraryList {
    /// The user has agreed to run libraries' programs on a system that cannot confine them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) allow_unconfined: bool,
    #[serde(rename = "library")]
    pub(crate) libraries: Vec<Library>,
}

impl Library {
    pub(crate) fn listing(&self) -> LibraryListing {
        let (Self { name, folder, url }, contents) = (self.clone(), LibraryContents::of(self));
        let folders = if contents.may_hold_problem_folders() { problems::all_in(self) } else { Vec::new() };
        let solved: HashSet<_> = contents.solutions.iter().map(SolutionFolder::name).collect();
        let problems = solved.len() + folders.iter().filter(|it| !solved.contains(&it.shared_name())).count();
        LibraryListing { name, folder, url, problems, damage: self.damage() }
    }

    /// Whose solutions it holds, such as `doocs/leetcode`.
    pub(crate) fn author(&self) -> String {
        self.url.as_deref().and_then(owner_and_repository).map_or_else(|| self.name.clone(), |parts| parts.join("/"))
    }

    /// What is wrong with it and what to do, if it is gone or its clone is not whole.
    pub(crate) fn damage(&self) -> Option<String> {
        let (name, folder) = (&self.name, self.folder.display());
        // Git writes the index once it has checked out every file.
        let is_whole = || ["HEAD", "index", "objects"].iter().all(|part| self.folder.join(".git").join(part).exists());
        match (self.folder.is_dir(), &self.url) {
            (false, _) => Some(tr!("The library {name} is no longer at {folder}; add it again")),
            (true, Some(_)) if !is_whole() => Some(tr!(
                "The library {name} is damaged; delete {folder}, and `stress library update` will clone it again"
            )),
            (true, _) => None,
        }
    }

    /// Clones it, or brings its clone up to date. A folder of the user's own is left as it is.
    pub(crate) fn fetch(&self, watcher: GitWatcher) -> Result<(), Error> {
        // Only the history says which of Codetree's attempts passed.
        let needs_history = |clone: &Path| {
            let contents = LibraryContents::of(&Self { folder: clone.to_owned(), ..self.clone() });
            contents.solutions.iter().any(|folder| folder.site == SolutionSite::Codetree)
        };
        match &self.url {
            None => Ok(()),
            Some(url) if !self.folder.exists() => git::clone(url, &self.folder, needs_history, watcher),
            Some(_) => self.damage().map_or_else(|| git::pull(&self.folder, watcher), |it| Err(Error::Usage(it))),
        }
    }
}

/// The last two parts of a URL.
pub(crate) fn owner_and_repository(url: &str) -> Option<[&str; 2]> {
    let mut parts = url.trim_end_matches(".git").rsplit(['/', ':']).filter(|part| !part.is_empty());
    parts.next().zip(parts.next()).map(|(repository, owner)| [owner, repository])
}

impl LibraryList {
    pub(crate) fn read() -> Result<Self, Error> {
        let Ok(file) = list_file() else { return Ok(Self::default()) };
        let bytes = match fs::read(&file) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(Error::read(&file))?,
        };
        toml::from_str(&decode_text(&bytes)).map_err(|cause| Error::Usage(format!("{}: {cause}", file.display())))
    }

    /// Replaces the file in one step, so that a crash cannot leave half of it.
    pub(crate) fn write(&self) -> Result<(), Error> {
        let file = list_file()?;
        let write = || {
            let folder = file.parent().expect("the file is in a folder");
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(toml::to_string(self).map_err(io::Error::other)?.as_bytes())?;
            draft.persist(&file).map(drop).map_err(io::Error::from)
        };
        write().map_err(cannot(tr("write"), &file))
    }

    /// Where the system cannot confine a library's programs, the user is asked, once for all libraries.
    pub(crate) fn get_consent(&mut self, can_confine: bool, agrees: impl FnOnce() -> bool) -> Result<(), Error> {
        self.allow_unconfined = self.allow_unconfined || (!can_confine && agrees());
        if can_confine || self.allow_unconfined {
            return Ok(());
        }
        Err(Error::Usage(
            tr("this system cannot confine a library's programs, so they would run with all your rights. To add the \
             library anyway, give --allow-unconfined")
            .to_owned(),
        ))
    }
}

/// Where the library of this name is cloned to.
pub(crate) fn clone_folder(name: &str) -> Result<PathBuf, Error> {
    Ok(own_folder(dirs::data_dir())?.join(name))
}

pub(crate) fn cannot(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Usage(tr!("cannot {action} {}: {cause}", path.display()))
}

fn list_file() -> Result<PathBuf, Error> {
    Ok(own_folder(dirs::config_dir())?.join(LIST_FILE))
}

fn own_folder(base: Option<PathBuf>) -> Result<PathBuf, Error> {
    base.map(|base| base.join("stress")).ok_or_else(|| Error::Usage(tr("libraries need HOME to be set").to_owned()))
}
