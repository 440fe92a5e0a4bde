//! A process with a scratch folder of its own, and the files that each run needs there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::draws::{self, RECORD_FILE, SCRIPT_FILE};
use crate::limits::Quota;
use crate::platform::{Launch, OpenWatch, Process};
use crate::source::HardCoded;
use crate::{Cancel, Notice, Output, Request, Run};

/// A checker's three arguments.
pub(crate) const CHECKER_FILES: [&str; 3] = ["input", "output", "answer"];
/// Nested, so that a hard-coded `../input.txt` stays inside the scratch folder.
const WORKING_FOLDER: &str = "stress/run/here";

/// What a program expects to find in its working folder.
#[derive(Clone, Default)]
pub(crate) struct Furniture {
    /// Files that never change, such as a script's own source.
    pub(crate) files: Vec<(PathBuf, Vec<u8>)>,
    pub(crate) hard_coded: HardCoded,
}

pub(crate) struct Worker {
    // Declared before the scratch folder, so that it has stopped when that is removed.
    process: Process,
    folder: PathBuf,
    is_fresh: bool,
    _scratch: TempDir,
}

impl Worker {
    pub(crate) fn start(launch: &Launch, furniture: &Furniture, cancel: Cancel) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("stress-").tempdir()?;
        let root = scratch.path().canonicalize()?;
        let folder = root.join(WORKING_FOLDER);
        fs::create_dir_all(&folder)?;
        let mut launch = launch.clone();
        launch.env.push(("TMPDIR".into(), root.clone().into()));
        for (name, content) in &furniture.files {
            put(&folder.join(name), content)?;
        }
        let process = Process::start(&launch, &root, &folder, cancel)?;
        Ok(Self { process, folder, is_fresh: true, _scratch: scratch })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.process.is_spent()
    }

    pub(crate) fn run(
        &mut self,
        request: &Request,
        hard_coded: &HardCoded,
        quota: Quota,
        cancel: Cancel,
        notify: &dyn Fn(Notice),
    ) -> io::Result<Run> {
        self.lay_out(request, hard_coded)?;
        let watched = if std::mem::take(&mut self.is_fresh) { &hard_coded.inputs[..] } else { &[] };
        let watches: Vec<_> = watched.iter().map(|name| (name, OpenWatch::new(&self.folder.join(name)))).collect();

        let exit = self.process.run(request.stdin, request.seed, quota, cancel)?;

        // `./dev/stdin` is another name for standard input, on a judge that runs programs in the root folder.
        for (name, _) in watches.iter().filter(|(name, watch)| watch.was_opened() && !name.ends_with("dev/stdin")) {
            notify(Notice::HardCodedFile { name: (*name).clone(), stream: "input" });
        }
        let mut stdout = exit.stdout;
        if let Some((name, file)) = self.redirected_output(&stdout, hard_coded)? {
            notify(Notice::HardCodedFile { name: name.to_owned(), stream: "output" });
            stdout = Output::capture(&file, file.metadata()?.len())?;
        }
        let record = request.script.and_then(|_| fs::read(self.folder.join(RECORD_FILE)).ok());
        Ok(Run {
            ending: exit.ending,
            stdout,
            stderr: self.readable(&exit.stderr),
            draws: record.map(|bytes| draws::decode_record(&bytes)).unwrap_or_default(),
            rival: None,
            time: exit.time,
            memory: exit.memory,
            cost: crate::run::Cost::default(),
        })
    }

    fn lay_out(&self, request: &Request, hard_coded: &HardCoded) -> io::Result<()> {
        for name in &hard_coded.inputs {
            put(&self.folder.join(name), request.stdin)?;
        }
        for name in &hard_coded.outputs {
            put(&self.folder.join(name), &[])?;
        }
        for (name, content) in CHECKER_FILES.iter().zip(request.files.into_iter().flatten()) {
            put(&self.folder.join(name), content)?;
        }
        if let Some(script) = request.script {
            put(&self.folder.join(SCRIPT_FILE), &script.encode())?;
            let _ = fs::remove_file(self.folder.join(RECORD_FILE));
        }
        Ok(())
    }

    /// The file that a silent program wrote in place of standard output.
    fn redirected_output<'a>(&self, stdout: &Output, hard_coded: &'a HardCoded) -> io::Result<Option<(&'a str, File)>> {
        if hard_coded.outputs.is_empty() || !stdout.read(1)?.is_empty() {
            return Ok(None);
        }
        let mut files = hard_coded
            .outputs
            .iter()
            .filter_map(|name| Some((name.as_str(), File::open(self.folder.join(name)).ok()?)));
        Ok(files.find(|(_, file)| file.metadata().is_ok_and(|file| file.len() > 0)))
    }

    /// Standard error, free of the scratch folder's random name and of ASan's memory map.
    fn readable(&self, stderr: &[u8]) -> String {
        if stderr.is_empty() {
            return String::new();
        }
        let text = String::from_utf8_lossy(stderr).replace(&format!("{}/", self.folder.display()), "");
        text.split("Shadow bytes around the buggy address").next().unwrap_or_default().to_owned()
    }
}

/// Writes a new file. Truncating an old one would make ext4 flush it to disk.
fn put(path: &Path, content: &[u8]) -> io::Result<()> {
    if fs::remove_file(path).is_err() {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
    }
    File::create(path)?.write_all(content)
}
