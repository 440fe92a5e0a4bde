//! `library`: add, list, update and remove collections of problems.

use std::fs;
use std::path::Path;

use stress_locale::tr;
use stress_runner::Cancel;

use crate::load::library::{self, GitWatcher, Library, LibraryList, cannot, clone_folder, owner_and_repository};
use crate::{Error, Event, LibraryListing, Session};

const USUAL_LIBRARY: &str = "https://github.com/testcase-ac/testcase-ac";

impl Session {
    /// Remembers a folder, or clones a Git URL; testcase-ac's by default. Adding one again changes nothing.
    /// `allows_unconfined` is asked only if the system cannot confine the library's programs.
    pub fn add_library(
        &self,
        source: Option<&Path>,
        name: Option<&str>,
        allows_unconfined: impl FnOnce() -> bool,
    ) -> Result<LibraryListing, Error> {
        let source = source.unwrap_or(USUAL_LIBRARY.as_ref());
        let (mut new, mut list) = (described(source, name)?, LibraryList::read()?);
        let is_the_same = |known: &&Library| {
            known.folder.is_dir() && known.url == new.url && (new.url.is_some() || known.folder == new.folder)
        };
        if let Some(known) = list.libraries.iter().find(is_the_same) {
            return known.damage().map_or_else(|| Ok(known.listing()), |damage| Err(Error::Usage(damage)));
        }
        let is_taken =
            |name: &str| list.libraries.iter().any(|it| it.name.eq_ignore_ascii_case(name) && it.folder.is_dir());
        // Many people's repositories have the same name.
        if let Some(parts) =
            new.url.as_deref().and_then(owner_and_repository).filter(|_| name.is_none() && is_taken(&new.name))
        {
            new = described(source, Some(&parts.join("-")))?;
        }
        if is_taken(&new.name) {
            return Err(Error::Usage(tr!("another library is called {}; give this one a --name", new.name)));
        } else if new.url.is_some() && new.folder.exists() {
            let folder = new.folder.display();
            return Err(Error::Usage(tr!("{folder} is in the way. Add that folder itself, or give a --name")));
        }

        list.get_consent(stress_runner::can_confine(), allows_unconfined)?;
        self.fetch(&new)?;
        let listing = new.listing();
        if listing.problems == 0 {
            delete_clone(&new, &|| self.is_interrupted())?;
            let source = new.url.unwrap_or_else(|| new.folder.display().to_string());
            return Err(Error::Usage(tr!(
                "{source} holds no problem folders. A library has one folder for each problem, with its tests or with \
                 solutions as BaekjoonHub, LeetHub or Codetree save them; a single problem needs no library, only its \
                 path after --problem"
            )));
        }
        // A library whose folder is gone gives way to a new one of its name.
        list.libraries.retain(|known| known.name != new.name);
        list.libraries.push(new);
        list.write().map(|()| listing)
    }

    pub fn libraries(&self) -> Result<Vec<LibraryListing>, Error> {
        Ok(LibraryList::read()?.libraries.iter().map(Library::listing).collect())
    }

    /// Brings the named clone up to date, or all of them.
    pub fn update_libraries(&self, name: Option<&str>) -> Result<Vec<LibraryListing>, Error> {
        let mut libraries = LibraryList::read()?.libraries;
        if let Some(name) = name {
            libraries = vec![libraries.remove(place_of(name, &libraries)?)];
        }
        // One that fails does not hold back the others.
        let updates: Vec<_> = libraries.iter().map(|library| self.fetch(library)).collect();
        updates.into_iter().collect::<Result<(), _>>()?;
        Ok(libraries.iter().map(Library::listing).collect())
    }

    /// Forgets a library, and deletes its folder if `stress` cloned it.
    pub fn remove_library(&self, name: &str) -> Result<LibraryListing, Error> {
        let mut list = LibraryList::read()?;
        let removed = list.libraries.remove(place_of(name, &list.libraries)?);
        let listing = removed.listing();
        // Git cannot tell whether a damaged clone holds the user's work, so that stays.
        if listing.damage.is_none() {
            delete_clone(&removed, &|| self.is_interrupted())?;
        }
        list.write().map(|()| listing)
    }

    fn fetch(&self, library: &Library) -> Result<(), Error> {
        if library.url.is_some() {
            self.emit(Event::Fetching(&library.name));
        }
        let progress = |step: &str| self.emit(Event::Fetching(&format!("{}: {step}", library.name)));
        library.fetch(GitWatcher { cancel: &|| self.is_interrupted(), progress: &progress })
    }
}

/// The library that a folder or a URL would be.
fn described(source: &Path, name: Option<&str>) -> Result<Library, Error> {
    let is_cloned = library::is_cloneable(source);
    let source = match source.canonicalize() {
        Ok(folder) if folder.is_dir() => folder,
        _ if is_cloned => source.to_owned(),
        _ => return Err(Error::Usage(tr!("{} is neither a folder nor a Git URL", source.display()))),
    };
    let text = source.to_string_lossy();
    let text = text.trim_end_matches('/');
    let name = name.or(text.trim_end_matches(".git").trim_end_matches('/').rsplit(['/', ':']).next());
    let name = name.filter(|name| is_a_name(name)).map(str::to_owned);
    let name =
        name.ok_or_else(|| Error::Usage(tr("give the library a --name, with no / and no leading dot").to_owned()))?;
    Ok(if is_cloned {
        Library { folder: clone_folder(&name)?, url: Some(text.to_owned()), name }
    } else {
        Library { folder: source.clone(), url: None, name }
    })
}

/// A name becomes a folder inside the data folder, and must not lead out of it.
fn is_a_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(std::path::is_separator)
}

fn place_of(name: &str, libraries: &[Library]) -> Result<usize, Error> {
    let place = libraries.iter().position(|library| library.name == name);
    place.ok_or_else(|| Error::Usage(tr!("there is no library `{name}`; `stress library list` shows their names")))
}

/// The list can be edited by hand, so only a folder that lies where `stress` puts its clones is deleted.
fn delete_clone(Library { name, folder, url }: &Library, cancel: Cancel) -> Result<(), Error> {
    let is_ours = url.is_some() && is_a_name(name) && *folder == clone_folder(name)? && folder.exists();
    if is_ours && library::has_own_work(folder, cancel)? {
        let folder = folder.display();
        return Err(Error::Usage(tr!("{folder} holds changes of yours. Move or delete that folder, and try again")));
    }
    if is_ours { fs::remove_dir_all(folder).map_err(cannot(tr("delete"), folder)) } else { Ok(()) }
}
