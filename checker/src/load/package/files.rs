//! Reading a package's folders and settings.

use std::fmt::Display;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use stress_locale::tr;
use stress_runner::{OUTPUT_CAP, decode_text};
use walkdir::WalkDir;

use crate::Error;
use crate::input::files::{as_plain_text, read_file};

const LARGEST_SETTINGS: u64 = 4 << 20;
const LONGEST_LIMIT: Duration = Duration::from_secs(24 * 60 * 60);

/// The refusal of a package, for this cause in one of its files.
pub(super) fn fault_in(file: &Path, cause: impl Display) -> Error {
    Error::Usage(format!("{}: {cause}", file.display()))
}

pub(super) fn read_settings(file: &Path) -> Result<String, Error> {
    Ok(decode_text(&as_plain_text(&read_file(file, LARGEST_SETTINGS)?)).into_owned())
}

pub(super) fn time_limit(seconds: f64) -> Result<Duration, String> {
    let limit = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero() && *time <= LONGEST_LIMIT);
    limit.ok_or(tr!("{seconds} s cannot be a time limit"))
}

/// The file that a package names. Either kind of slash parts the name.
pub(super) fn path_inside(folder: &Path, name: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(name.replace('\\', "/"));
    if path.components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir)) {
        Ok(folder.join(path))
    } else {
        Err(tr!("`{name}` leads outside the package"))
    }
}

/// What a folder holds, sorted and without hidden files. A missing folder holds nothing.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listed = fs::read_dir(folder).map_err(Error::read(folder))?.flatten();
    let mut paths: Vec<_> = listed.map(|entry| entry.path()).filter(|path| !is_hidden(path)).collect();
    paths.sort();
    Ok(paths)
}

/// As [`entries`], but the files at every depth. A link that leads nowhere is listed, so that it is reported.
pub(super) fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    if folder.is_dir() {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => files.push(entry.into_path()),
                Err(cause) => match cause.path().filter(|path| !path.exists()) {
                    Some(dangling) => files.push(dangling.to_owned()),
                    None => return Err(Error::read(folder)(cause.into())),
                },
            }
        }
    }
    Ok(files)
}

/// The files of a program, which is one file or a folder.
pub(super) fn files_of(program: &Path) -> Result<Vec<PathBuf>, Error> {
    if program.is_dir() { files_under(program) } else { Ok(vec![program.to_owned()]) }
}

/// All that a program's files hold.
pub(super) fn text_of(program: &Path) -> Result<Vec<u8>, Error> {
    let texts: Result<Vec<_>, _> = files_of(program)?.iter().map(|file| read_file(file, OUTPUT_CAP)).collect();
    Ok(texts?.concat())
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '-']) || name.ends_with('~') || name == "__pycache__"
}
