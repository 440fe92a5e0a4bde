//! Adding a case to the corpus. A reader sees all of an entry or none of it, whenever the writer dies.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use stress_runner::OUTPUT_CAP;

use super::{CaseFolder, CorpusEntry, NewRecord, plain_stem, short_hash};

pub(crate) struct NewEntry<'a> {
    /// Names the files.
    pub(crate) stem: &'a str,
    pub(crate) input: &'a [u8],
    pub(crate) answer: Option<&'a [u8]>,
    pub(crate) record: NewRecord<'a>,
}

impl NewEntry<'_> {
    fn is_saved_as(&self, file: &Path) -> bool {
        CorpusEntry::read(file, OUTPUT_CAP).is_ok_and(|saved| {
            let is_judged_alike = saved.record.is_some_and(|record| {
                record.judged == self.record.judged && record.earlier_calls == self.record.earlier_calls
            });
            saved.input.bytes() == self.input && saved.answer.as_deref() == self.answer && is_judged_alike
        })
    }
}

impl CaseFolder {
    /// Saves a case unless it is there already, and returns its `.in` file.
    pub(crate) fn save(&self, entry: &NewEntry) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.path)?;
        // Where a folder cannot be locked, only two runs that save at the same instant are at risk.
        let _lock = File::open(&self.path).and_then(|folder| folder.lock().map(|()| folder));

        let (stem, hash) = (plain_stem(entry.stem), short_hash(entry.input));
        let mut file = self.path.join(format!("{stem}-{hash}.in"));
        for rank in 2.. {
            if file.symlink_metadata().is_err() {
                break;
            } else if entry.is_saved_as(&file) {
                return Ok(file);
            }
            file = self.path.join(format!("{stem}-{rank}-{hash}.in"));
        }

        let record = toml::to_string(&entry.record).map_err(io::Error::other)?;
        let parts = [("toml", Some(record.as_bytes())), ("out", entry.answer), ("in", Some(entry.input))];
        let saved =
            parts.iter().try_for_each(|(extension, content)| publish(&file.with_extension(extension), *content));
        if saved.is_err() {
            for extension in ["toml", "out"] {
                let _ = fs::remove_file(file.with_extension(extension));
            }
        }
        saved.map(|()| file)
    }
}

/// Writes a whole file or nothing. With no content, removes what a run that was killed may have left.
fn publish(file: &Path, content: Option<&[u8]>) -> io::Result<()> {
    let Some(content) = content else {
        return if file.exists() { fs::remove_file(file) } else { Ok(()) };
    };
    // Created as any other file is, since a temporary file's usual permissions are its owner's alone.
    let create = |path: &Path| File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(".saving").make_in(file.with_file_name(""), create)?;
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(file).map(drop).map_err(|error| error.error)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::{FORMAT, Judged, SavedSubject, SubjectKind};
    use crate::{Judging, Origin, Verdict};

    fn entry(judging: Judging) -> NewEntry<'static> {
        let record = NewRecord {
            format: FORMAT,
            verdict: Verdict::WrongAnswer,
            actual: "\x1b[2J\u{FFFD}'''\"\"\"\n",
            source: Origin::Given,
            seed: None,
            case: None,
            generator: None,
            standing: crate::validate::Standing::Given,
            earlier_calls: &[],
            intermittent: None,
            killer: None,
            original_input: "9 9\n",
            subject: SavedSubject { name: "main.cpp".to_owned(), kind: SubjectKind::Program },
            judged: Judged { judging, ..Judged::default() },
        };
        NewEntry { stem: "main", input: b"0 0\n", answer: Some(b"0\n1\n"), record }
    }

    #[test]
    fn a_finding_is_saved_once_for_each_way_of_judging_it() {
        let root = tempfile::tempdir().unwrap();
        let folder = CaseFolder::reserved(root.path(), "hide-and-seek");
        let strict =
            Judging { sanitize: true, time_limit: Some(std::time::Duration::from_micros(1500)), ..Judging::default() };
        let files = [Judging::default(), strict.clone(), Judging::default(), strict.clone()]
            .map(|judging| folder.save(&entry(judging)).unwrap());
        assert_eq!(files[..2], files[2..]);
        assert_eq!(folder.inputs().unwrap().len(), 2);
        assert_eq!(CorpusEntry::read(&files[1], 99).unwrap().record.unwrap().judged.judging, strict);
    }

    #[test]
    fn another_case_under_the_same_name_is_left_alone() {
        let root = tempfile::tempdir().unwrap();
        let folder = CaseFolder::reserved(root.path(), "hide-and-seek");
        let first = folder.save(&entry(Judging::default())).unwrap();
        fs::write(&first, "5 17\n").unwrap();
        assert_ne!(folder.save(&entry(Judging::default())).unwrap(), first);
        assert_eq!(fs::read(first).unwrap(), b"5 17\n");
    }
}
