//! The build cache: one folder for each key, shared between runs, checked before each use.

pub(crate) mod dependencies;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io, thread};

use sha2::{Digest, Sha256};
use tracing::debug;
use walkdir::WalkDir;

use crate::api::limits::MB;
use crate::cache::dependencies::{Dependencies, is_installed, places};
use crate::{Cancel, Error, platform};

const LOCK: &str = ".lock";
/// Holds a digest of the entry. It is written last, so an unfinished entry has none.
const SEAL: &str = ".seal";
/// The paths that the last build of a source depended on.
const DEPENDENCY_LIST: &str = "dependencies";
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// Its age is that of the last pruning, which looks at every entry and so is done only this often.
const PRUNED: &str = "pruned";
const BETWEEN_PRUNINGS: Duration = Duration::from_secs(24 * 60 * 60);
/// A larger file, such as a precompiled header, takes too long to read on every run.
const LARGEST_HASHED: u64 = 32 * MB;
pub(crate) const KEY_BYTES: usize = 16;

/// Everything that a build depends on.
#[derive(Clone, Default)]
pub(crate) struct CacheKey(Sha256);

impl CacheKey {
    pub(crate) fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update(part.as_ref().len().to_le_bytes());
        self.0.update(part);
        self
    }

    /// Adds a file's size and time of change, which is quicker than reading it.
    pub(crate) fn with_stamp_of(self, path: &Path) -> Self {
        let stamp = fs::metadata(path).map(|file| (file.len(), file.modified().ok())).ok();
        self.with(format!("{stamp:?}"))
    }

    /// Adds the present state of each path in `list` that exists.
    fn with_state_of(self, list: &str, local_folders: &[PathBuf]) -> Self {
        let mut key = self.with(list);
        for name in list.lines() {
            for (place, path) in places(Path::new(name), local_folders) {
                let Ok(found) = fs::metadata(&path) else { continue };
                key = key.with(name).with(place.to_le_bytes());
                if found.is_file() {
                    let is_stamped = is_installed(&path) || found.len() > LARGEST_HASHED;
                    key = if is_stamped {
                        key.with_stamp_of(&path)
                    } else {
                        key.with(fs::read(path).unwrap_or_default())
                    };
                }
            }
        }
        key
    }

    pub(crate) fn into_bytes(self) -> [u8; KEY_BYTES] {
        let digest = self.0.finalize();
        std::array::from_fn(|place| digest[place])
    }

    pub(crate) fn into_name(self) -> String {
        hex::encode(self.into_bytes())
    }
}

pub(crate) struct Cache {
    root: PathBuf,
}

impl Cache {
    pub(crate) fn locate() -> Self {
        let named = env::var_os("STRESS_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
        let root = named.unwrap_or_else(|| dirs::cache_dir().unwrap_or_else(env::temp_dir).join("stress"));
        let root = std::path::absolute(&root).unwrap_or(root);
        // Compilers are given paths in it, and on Windows only a folder that exists has a name that they all take.
        let plain = platform::IS_WINDOWS.then(|| fs::create_dir_all(&root).and_then(|()| platform::real_path(&root)));
        Self { root: plain.and_then(Result::ok).unwrap_or(root) }
    }

    /// The folder for `key`, which `fill` writes if it is absent or damaged.
    pub(crate) fn entry<E: From<Error>>(
        &self,
        key: CacheKey,
        cancel: Cancel,
        fill: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<PathBuf, E> {
        let folder = self.root.join(key.into_name());
        let _lock = self.lock(&folder, cancel)?;
        if is_sealed(&folder) {
            debug!(entry = %folder.display(), "cached");
            return Ok(folder);
        }
        let reason = if folder.join(SEAL).exists() { "the entry is damaged" } else { "there is no such entry" };
        debug!(entry = %folder.display(), "not cached: {reason}");
        self.prune();
        clear(&folder).map_err(|cause| self.trouble(cause))?;
        fill(&folder)?;
        digest(&folder).and_then(|found| fs::write(folder.join(SEAL), found)).map_err(|cause| self.trouble(cause))?;
        Ok(folder)
    }

    /// As [`Self::entry`], for a build that reads files which are only known once it has run.
    ///
    /// The folder for `key` holds the list of those files. The build has a folder of its own for each state
    /// of them, so an edit never replaces a program that another run is using.
    pub(crate) fn entry_with_dependencies<T>(
        &self,
        key: CacheKey,
        local_folders: &[PathBuf],
        cancel: Cancel,
        build: impl FnOnce() -> Result<(T, Dependencies), Error>,
        keep: impl FnOnce(T, &Path) -> Result<(), Error>,
    ) -> Result<PathBuf, Error> {
        let index = self.root.join(key.clone().with(DEPENDENCY_LIST).into_name());
        let _lock = self.lock(&index, cancel)?;
        if let Ok(list) = fs::read_to_string(index.join(DEPENDENCY_LIST)) {
            let folder = self.root.join(key.clone().with_state_of(&list, local_folders).into_name());
            if folder.is_dir() && self.lock(&folder, cancel).map(|_lock| is_sealed(&folder))? {
                debug!(entry = %folder.display(), "cached");
                return Ok(folder);
            }
            debug!(entry = %folder.display(), "not cached: a file that the build read has changed, or the entry is damaged");
        }
        let start = SystemTime::now();
        let (built, dependencies) = build()?;
        let list = dependencies.list();
        let mut key = key.with_state_of(&list, local_folders);
        if !dependencies.are_unchanged_since(start) {
            // No later run computes this key, so the build is used only once.
            key = key.with(format!("{start:?}"));
        }
        fs::write(index.join(DEPENDENCY_LIST), list).map_err(|cause| self.trouble(cause))?;
        self.entry(key, cancel, |folder| keep(built, folder))
    }

    /// As [`cached_file`].
    pub(crate) fn file(&self, key: CacheKey) -> Result<PathBuf, Error> {
        let folder = self.root.join(key.into_name());
        self.lock(&folder, &|| false).map(|_lock| folder.join("file"))
    }

    /// The entries that a word of a command refers to, as a class path does to several.
    pub(crate) fn entries_named_in(&self, word: &str) -> Vec<PathBuf> {
        let root = self.root.to_string_lossy();
        let names = word.split(&*root).skip(1).filter_map(|rest| rest.get(1..=2 * KEY_BYTES));
        names.filter(|name| hex::decode(name).is_ok()).map(|name| self.root.join(name)).collect()
    }

    pub(crate) fn runs_folder(&self) -> PathBuf {
        self.root.join("runs")
    }

    pub(crate) fn trouble(&self, cause: io::Error) -> Error {
        Error::Cache { path: self.root.clone(), cause }
    }

    /// Waits for other runs that are building the same entry. The lock file's age is the entry's last use.
    fn lock(&self, folder: &Path, cancel: Cancel) -> Result<File, Error> {
        if folder.is_file() {
            fs::remove_file(folder).map_err(|cause| self.trouble(cause))?;
        }
        let created = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(LOCK)));
        let lock = created.map_err(|cause| self.trouble(cause))?;
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::Error(cause)) => return Err(self.trouble(cause)),
                Err(TryLockError::WouldBlock) if cancel() => return Err(Error::Cancelled),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            }
        }
    }

    /// Removes entries that nothing has used for a month. A failure only leaves them for next time.
    fn prune(&self) {
        let pruned = self.root.join(PRUNED);
        let age = fs::metadata(&pruned).and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age < BETWEEN_PRUNINGS) || fs::write(pruned, "\n").is_err() {
            return;
        }
        for entry in fs::read_dir(&self.root).into_iter().flatten().flatten() {
            let is_ours = hex::decode(entry.file_name().as_encoded_bytes()).is_ok_and(|key| key.len() == KEY_BYTES);
            let last_use = fs::metadata(entry.path().join(LOCK)).and_then(|lock| lock.modified());
            if is_ours && last_use.is_ok_and(|time| time + KEPT_UNUSED < SystemTime::now()) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

/// A folder in the build cache, which `fill` writes unless it is there for this key already.
pub fn cached_folder<E: From<Error>>(
    key: &[u8],
    cancel: Cancel,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<PathBuf, E> {
    // What a failure leaves may be large, so it is not kept until the next try.
    let fill = |folder: &Path| fill(folder).inspect_err(|_| drop(clear(folder)));
    Cache::locate().entry(CacheKey::default().with("folder").with(key), cancel, fill)
}

/// A file in the build cache that its user may rewrite. It need not exist yet, and its content is not checked.
pub fn cached_file(key: &[u8]) -> Result<PathBuf, Error> {
    Cache::locate().file(CacheKey::default().with("file").with(key))
}

fn is_sealed(folder: &Path) -> bool {
    fs::read_to_string(folder.join(SEAL)).is_ok_and(|sealed| digest(folder).is_ok_and(|found| found == sealed))
}

fn clear(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            fs::remove_dir_all(entry.path())?;
        } else if entry.file_name() != LOCK {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn digest(folder: &Path) -> io::Result<String> {
    let mut key = CacheKey::default();
    // Python adds its bytecode after the seal is made, and checks that against the sources itself.
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|it| it.file_name() != "__pycache__")
    {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type().is_dir() || entry.file_name() == LOCK || entry.file_name() == SEAL {
            continue;
        }
        key = key.with(path.as_os_str().as_encoded_bytes()).with([u8::from(platform::is_executable(path))]);
        key =
            if entry.metadata()?.len() > LARGEST_HASHED { key.with_stamp_of(path) } else { key.with(fs::read(path)?) };
    }
    Ok(key.into_name())
}
