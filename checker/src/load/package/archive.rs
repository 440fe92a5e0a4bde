//! A package in a zip file. It is unpacked into the build cache, and then read like any folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use stress_locale::tr;
use stress_runner::cached_folder;
use zip::ZipArchive;

use super::files::{entries, path_inside};
use crate::Error;

const BOUNDS: Bounds = Bounds { bytes: 2 << 30, files: 50_000 };
/// In the cache entry, so that no file of the zip can take the name of one of the cache's own.
const UNPACKED: &str = "package";

#[derive(Clone, Copy)]
struct Bounds {
    bytes: u64,
    files: usize,
}

pub(super) fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip") || end == "kpp") && !path.is_dir()
}

/// The folder that holds the package's files.
pub(super) fn unpacked(path: &Path) -> Result<PathBuf, Error> {
    let file = File::open(path).map_err(Error::read(path))?;
    let digest = digest(&file).map_err(Error::read(path))?;
    let refusal = |cause: io::Error| Error::Usage(tr!("cannot unpack {}: {cause}", path.display()));
    let fill = |entry: &Path| unpack(BufReader::new(&file), &entry.join(UNPACKED), BOUNDS).map_err(refusal);
    let folder = cached_folder(&digest, &|| false, fill)?.join(UNPACKED);
    // People zip either a package's files or its folder. macOS adds a folder of its own.
    let mut top = entries(&folder)?;
    top.retain(|entry| !entry.ends_with("__MACOSX"));
    Ok(if top.len() == 1 && top[0].is_dir() { top.remove(0) } else { folder })
}

fn digest(file: &File) -> io::Result<Vec<u8>> {
    if !file.metadata()?.is_file() || file.metadata()?.len() > BOUNDS.bytes {
        return Err(io::Error::other(tr!("a zip must be a file of at most {} MB", BOUNDS.bytes >> 20)));
    }
    let (mut hasher, mut chunk, mut file) = (Sha256::new(), vec![0; 1 << 16], file);
    loop {
        match file.read(&mut chunk)? {
            0 => return Ok(hasher.finalize().to_vec()),
            count => hasher.update(&chunk[..count]),
        }
    }
}

/// Makes only plain files and folders, so that no later name can lead out through a link.
fn unpack(zip: impl Read + Seek, folder: &Path, bounds: Bounds) -> io::Result<()> {
    let mut zip = ZipArchive::new(zip)?;
    if zip.len() > bounds.files {
        return Err(io::Error::other(tr!("it holds more than {} files", bounds.files)));
    }
    let too_large = || io::Error::other(tr!("it unpacks to more than {} MB", bounds.bytes >> 20));
    if zip.decompressed_size().is_some_and(|stated| stated > bounds.bytes.into()) {
        return Err(too_large());
    }
    fs::create_dir(folder)?;
    let mut room = bounds.bytes;
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let name = entry.name()?.into_owned();
        let path = path_inside(folder, &name).map_err(io::Error::other)?;
        if entry.is_symlink() {
            return Err(io::Error::other(tr!("`{name}` is a symbolic link, and those are not unpacked")));
        } else if entry.is_dir() {
            continue;
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // The sizes that a zip states may be false.
        let written = io::copy(&mut entry.take(room + 1), &mut File::create(path)?)?;
        room = room.checked_sub(written).ok_or_else(too_large)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
