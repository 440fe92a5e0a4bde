//! A file of records that only grows, up to a size. One process at a time may have it open.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::cache::{CacheKey, KEY_BYTES};

type Digest = [u8; KEY_BYTES];

/// Before each record come its key, its checksum and its length.
pub(super) const HEADER_BYTES: usize = 2 * KEY_BYTES + 4;

pub(super) struct Log {
    /// The records that were there when it was opened: the checksum, start and length of each.
    earlier: HashMap<Digest, (Digest, u64, u32)>,
    path: PathBuf,
    /// With the bytes that may still be added.
    writer: Mutex<(BufWriter<File>, u64)>,
}

impl Log {
    pub(super) fn open(path: &Path, cap: u64) -> io::Result<Self> {
        // Windows lets no other handle read a locked file.
        let file = File::options().read(true).append(true).create(true).open(path)?;
        file.try_lock()?;
        let (size, mut reader) = (file.metadata()?.len(), BufReader::new(&file));
        let (mut earlier, mut end) = (HashMap::new(), 0);
        let (mut key, mut checksum, mut length) = (Digest::default(), Digest::default(), [0; 4]);
        while [&mut key[..], &mut checksum, &mut length].into_iter().all(|part| reader.read_exact(part).is_ok()) {
            let (start, length) = (end + HEADER_BYTES as u64, u32::from_le_bytes(length));
            if start + u64::from(length) > size {
                break;
            }
            earlier.insert(key, (checksum, start, length));
            end = start + u64::from(length);
            reader.seek_relative(length.into())?;
        }
        // A search that was killed may have left half a record.
        cut(path, end)?;
        let writer = Mutex::new((BufWriter::new(file), cap.saturating_sub(end)));
        Ok(Self { earlier, path: path.to_owned(), writer })
    }

    /// `None` for a damaged record too.
    pub(super) fn get(&self, key: Digest) -> Option<Vec<u8>> {
        let &(checksum, start, length) = self.earlier.get(&key)?;
        let mut record = vec![0; length as usize];
        let writer = lock(&self.writer);
        let mut reader = writer.0.get_ref();
        reader.seek(SeekFrom::Start(start)).and_then(|_| reader.read_exact(&mut record)).ok()?;
        drop(writer);
        (checksum_of(key, &record) == checksum).then_some(record)
    }

    /// A record that does not fit is left out.
    pub(super) fn add(&self, key: Digest, record: &[u8]) {
        let parts = [&key[..], &checksum_of(key, record), &(record.len() as u32).to_le_bytes(), record];
        let (writer, room) = &mut *lock(&self.writer);
        if let Some(left) = room.checked_sub((HEADER_BYTES + record.len()) as u64) {
            *room = parts.iter().try_for_each(|part| writer.write_all(part)).map_or(0, |()| left);
        }
    }

    /// Empties it, and adds no more.
    pub(super) fn clear(&self) {
        let (writer, room) = &mut *lock(&self.writer);
        *room = 0;
        let _ = writer.flush().and_then(|()| cut(&self.path, 0));
    }
}

/// Removes the logs that were used longest ago, until the rest fit in `cap`. One that is open counts as `full`.
pub(super) fn prune(folder: &Path, cap: u64, full: u64) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut logs: Vec<_> = entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
    logs.sort_by_key(|(metadata, _)| std::cmp::Reverse(metadata.modified().ok()));
    let mut total = 0;
    for (metadata, path) in logs {
        let is_open = File::open(&path).is_ok_and(|file| file.try_lock_shared().is_err());
        // Even a tiny log counts for something, which bounds their number too.
        total += if is_open { full } else { metadata.len().max(full / 32) };
        if total > cap && !is_open {
            let _ = fs::remove_file(path);
        }
    }
}

/// Windows lets no handle that appends shorten its file.
fn cut(path: &Path, length: u64) -> io::Result<()> {
    let file = File::options().write(true).open(path)?;
    file.set_len(length)?;
    file.set_modified(SystemTime::now())
}

fn checksum_of(key: Digest, record: &[u8]) -> Digest {
    CacheKey::default().with(key).with(record).into_bytes()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
