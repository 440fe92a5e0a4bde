//! The temporary folder that a program runs in, which is cleaned between runs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::platform::real_path;

/// Nested, so that a hard-coded `../../input.txt` stays inside the scratch folder.
const WORKING_FOLDER: [&str; 2] = ["run", "here"];
/// In bytes, as file systems have it.
const LONGEST_NAME: usize = 255;

/// Files that every run finds in its working folder, such as a script's own source.
pub(crate) type FixedFiles = Vec<(PathBuf, Vec<u8>)>;

pub(crate) struct Scratch {
    pub(crate) root: PathBuf,
    pub(crate) working_folder: PathBuf,
    fixed: Vec<PathBuf>,
    _owner: TempDir,
}

impl Scratch {
    pub(crate) fn new(fixed: &FixedFiles) -> io::Result<Self> {
        let owner = tempfile::Builder::new().prefix("stress-").tempdir()?;
        let root = real_path(owner.path())?;
        let working_folder = root.join(PathBuf::from_iter(WORKING_FOLDER));
        fs::create_dir_all(&working_folder)?;
        let paths = fixed.iter().map(|(name, _)| working_folder.join(name)).collect();
        let scratch = Self { root, working_folder, fixed: paths, _owner: owner };
        fixed.iter().try_for_each(|(name, content)| scratch.write(name, content))?;
        Ok(scratch)
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, content: &[u8]) -> io::Result<()> {
        let (name, path) = (name.as_ref(), self.working_folder.join(&name));
        if let Some(folder) = name.parent().filter(|folder| folder.file_name().is_some()) {
            fs::create_dir_all(self.working_folder.join(folder))?;
        }
        File::create(path)?.write_all(content)
    }

    /// How the working folder reaches `name`, if that is an absolute name inside the scratch folder.
    pub(crate) fn relative_name(&self, name: &str) -> String {
        let mut folders = self.working_folder.ancestors().take(WORKING_FOLDER.len() + 1).enumerate();
        let inside = folders.find_map(|(up, folder)| Some((up, Path::new(name).strip_prefix(folder).ok()?)));
        inside.map_or_else(|| name.to_owned(), |(up, rest)| format!("{}{}", "../".repeat(up), rest.display()))
    }

    /// Every file and folder that was not there at the start. Fails if something that was there is gone.
    pub(crate) fn additions(&self) -> io::Result<Vec<PathBuf>> {
        let (mut additions, mut kept) = (Vec::new(), 0);
        for folder in self.working_folder.ancestors().take(WORKING_FOLDER.len() + 1) {
            for entry in fs::read_dir(folder)? {
                match entry?.path() {
                    path if self.fixed.contains(&path) => kept += 1,
                    path if self.working_folder.starts_with(&path) => {}
                    path => additions.push(path),
                }
            }
        }
        if kept < self.fixed.len() { Err(io::ErrorKind::NotFound.into()) } else { Ok(additions) }
    }
}

/// Removes files and whole folders. It follows no link.
pub(crate) fn remove(paths: &[PathBuf]) -> io::Result<()> {
    paths.iter().try_for_each(|path| fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)))
}

/// `name` without its `./`, if from the working folder it names a file that can be made inside the scratch folder.
pub(crate) fn name_inside(name: &str) -> Option<PathBuf> {
    let path: PathBuf = Path::new(name).components().filter(|step| *step != Component::CurDir).collect();
    let parents = path.components().take_while(|step| *step == Component::ParentDir).count();
    let mut rest = path.components().skip(parents).peekable();
    let first = rest.peek()?.as_os_str();
    let is_inside = parents <= WORKING_FOLDER.len()
        && (parents == 0 || WORKING_FOLDER.iter().all(|folder| first != *folder))
        && rest.all(|step| matches!(step, Component::Normal(step) if step.len() <= LONGEST_NAME));
    (is_inside && !name.ends_with(['/', '.']) && !name.contains('\0')).then_some(path)
}
