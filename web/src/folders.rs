//! Each problem is an ordinary folder, which the command line can use too. Its files are the truth, so an edit that
//! is made elsewhere shows on the page.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, iter};

use serde::{Deserialize, Serialize};
use stress_checker::{Error, Judging, Named, SPEC_FILE, Setup, decode_text, plain_text, recognize_language};
use stress_locale::tr;

use crate::draft::{Draft, Options, Source};

/// What only the page needs lies in here, where it is not taken for a sample.
const OWN_FOLDER: &str = ".page";
const SETTINGS: &str = ".page/settings.json";
pub(crate) const OUTCOME: &str = ".page/outcome.json";
pub(crate) const FAILING_INPUT: &str = ".page/failing.in";
const TEXT: &str = "problem.txt";
const HTML: &str = "problem.html";
const MOST_CASES_SHOWN: usize = 50;

pub(crate) struct Folders {
    root: PathBuf,
    saving: Mutex<()>,
}

#[derive(Clone)]
pub(crate) struct Folder {
    pub(crate) id: String,
    pub(crate) path: PathBuf,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    title: String,
    solution: SourceFile,
    reference: SourceFile,
    options: Options,
}

#[derive(Default, Serialize, Deserialize)]
struct SourceFile {
    /// `None` while its box is empty.
    name: Option<String>,
    language: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    id: String,
    title: String,
    cases: usize,
}

#[derive(Serialize)]
pub(crate) struct SavedCase {
    input: String,
    answer: Option<String>,
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Usage(tr!("cannot write {}: {cause}", path.display()))
}

impl Folders {
    pub(crate) fn open(root: Option<PathBuf>) -> Result<Self, Error> {
        let root = root.or_else(|| Some(dirs::data_dir()?.join("stress-problems")));
        let root = root.ok_or_else(|| Error::Usage(tr("name a folder for the problems with --folder").to_owned()))?;
        let root = fs::create_dir_all(&root).and_then(|()| std::path::absolute(&root)).map_err(cannot_write(&root))?;
        Ok(Self { root, saving: Mutex::default() })
    }

    pub(crate) fn get(&self, id: &str) -> Result<Folder, Error> {
        let folder = Folder { id: id.to_owned(), path: self.root.join(id) };
        let is_a_name = !id.is_empty() && id.chars().all(|it| it.is_alphanumeric() || "-_".contains(it));
        Some(folder)
            .filter(|it| is_a_name && it.path.join(SETTINGS).is_file())
            .ok_or_else(|| Error::Usage(tr!("there is no problem {id}")))
    }

    /// The one that was changed last comes first.
    pub(crate) fn list(&self) -> Vec<Summary> {
        let entries = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let mut folders: Vec<_> = entries.filter_map(|entry| self.get(entry.file_name().to_str()?).ok()).collect();
        folders.sort_by_cached_key(|it| std::cmp::Reverse(modified(&it.path.join(SETTINGS))));
        let summary = |it: Folder| Summary { title: it.settings().title, cases: it.case_files().len(), id: it.id };
        folders.into_iter().map(summary).collect()
    }

    /// `base` is the folder and the revision that the draft grew from. If another tab or an editor has changed that
    /// folder since, the draft gets a new one, so that neither is lost.
    pub(crate) fn save(&self, base: Option<(&str, &str)>, draft: &Draft, languages: &[Named]) -> Result<Folder, Error> {
        let _alone = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let unchanged =
            base.and_then(|(id, revision)| self.get(id).ok().filter(|it| it.draft().revision() == revision));
        let folder = unchanged.map_or_else(|| self.create(), Ok)?;
        folder.write_draft(draft, languages).map(|()| folder)
    }

    fn create(&self) -> Result<Folder, Error> {
        let attempt = |number| {
            let id = format!("problem-{number}");
            let path = self.root.join(&id);
            match fs::create_dir(&path).and_then(|()| fs::create_dir(path.join(OWN_FOLDER))) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => None,
                made => Some(made.map_err(cannot_write(&path)).map(|()| Folder { id, path: path.clone() })),
            }
        };
        (1_u64..).find_map(attempt).expect("some number is free")
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|it| it.modified()).ok()
}

impl Folder {
    pub(crate) fn read(&self, name: impl AsRef<Path>) -> Option<String> {
        fs::read(self.path.join(name)).ok().map(|bytes| decode_text(&bytes).replace("\r\n", "\n"))
    }

    /// Replaces a file in one step, so that a crash cannot leave half of it. With no text, removes it.
    pub(crate) fn write(&self, name: &str, text: Option<&str>) -> Result<(), Error> {
        let file = self.path.join(name);
        let replace = |text: &str| {
            let mut draft = tempfile::NamedTempFile::new_in(self.path.join(OWN_FOLDER))?;
            draft.write_all(text.as_bytes())?;
            draft.persist(&file).map(drop).map_err(io::Error::from)
        };
        match text {
            _ if self.read(name).as_deref() == text && name != SETTINGS => Ok(()),
            Some(text) => replace(text),
            None => fs::remove_file(&file),
        }
        .map_err(cannot_write(&file))
    }

    fn settings(&self) -> Settings {
        self.read(SETTINGS).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub(crate) fn draft(&self) -> Draft {
        let Settings { solution, reference, options, .. } = self.settings();
        let source = |file: SourceFile| Source {
            code: file.name.and_then(|it| self.read(it)).unwrap_or_default(),
            language: file.language,
        };
        let html = self.read(HTML);
        let statement = html.as_deref().and_then(|html| plain_text(html).ok()).or_else(|| self.read(TEXT));
        let (solution, reference) = (source(solution), source(reference));
        Draft {
            statement: statement.unwrap_or_default(),
            html,
            solution,
            reference,
            spec: self.read(SPEC_FILE),
            options,
        }
    }

    fn write_draft(&self, draft: &Draft, languages: &[Named]) -> Result<(), Error> {
        let filled = |text: &str| !text.trim().is_empty();
        let write_source = |stem: &str, Source { code, language }: &Source| {
            let wanted = language.as_deref().unwrap_or_else(|| recognize_language(code));
            // A language with no extension of its own, such as PyPy, is named to the checker.
            let extensions = languages.iter().find(|it| it.name == wanted).map(|it| it.about.as_str());
            let extension = extensions.and_then(|all| all.split(' ').find(|it| filled(it))).unwrap_or(".py");
            let name = filled(code).then(|| format!("{stem}{extension}"));
            name.iter().try_for_each(|name| self.write(name, Some(code)))?;
            Ok::<_, Error>(SourceFile { name, language: language.clone() })
        };
        let before = self.settings();
        let (solution, reference) =
            (write_source("solution", &draft.solution)?, write_source("reference", &draft.reference)?);
        self.write(HTML, draft.html.as_deref())?;
        self.write(TEXT, Some(&*draft.statement).filter(|text| filled(text) && draft.html.is_none()))?;
        self.write(SPEC_FILE, draft.spec.as_deref())?;
        let settings = Settings { title: draft.title(), solution, reference, options: draft.options.clone() };
        self.write(SETTINGS, Some(&serde_json::to_string_pretty(&settings).expect("it is plain data")))?;
        // The same code is now there under another language's extension.
        let renamed = [(before.solution, settings.solution), (before.reference, settings.reference)];
        renamed
            .iter()
            .filter_map(|(old, new)| old.name.as_ref().filter(|_| old.name != new.name))
            .try_for_each(|old| self.write(old, None))
    }

    pub(crate) fn setup(&self) -> Result<Setup, Error> {
        let Settings { solution, reference, options, .. } = self.settings();
        let existing = |name: &str| Some(self.path.join(name)).filter(|file| file.is_file());
        let number = |text: &str, range: std::ops::Range<f64>, refusal: &str| {
            let parsed =
                Some(text.trim()).filter(|it| !it.is_empty()).map(|it| it.parse().ok().filter(|it| range.contains(it)));
            parsed.map(|number| number.ok_or_else(|| Error::Usage(refusal.to_owned()))).transpose()
        };
        let judging = Judging {
            time_limit: number(&options.seconds, 0.001..86_400.0, tr("a time limit is from 1ms to 24h"))?
                .map(Duration::from_secs_f64),
            tolerance: number(
                &options.tolerance,
                0.0..1.0,
                tr("a tolerance is an error below 1, not a count of digits, such as 1e-6"),
            )?,
            unordered: options.unordered,
            language: solution.language.filter(|_| solution.name.is_some()),
            ..Judging::default()
        };
        Ok(Setup {
            problem: Some(options.problem.trim()).filter(|it| !it.is_empty()).map(PathBuf::from),
            solution: solution.name.as_deref().and_then(existing),
            reference: reference.name.as_deref().and_then(existing),
            statement: existing(HTML).or(existing(TEXT)),
            spec: existing(SPEC_FILE),
            required: options.rules,
            corpus: Some(self.path.join("corpus")),
            judging,
            ..Setup::default()
        })
    }

    /// What does the page's run from a terminal in this folder.
    pub(crate) fn command(&self) -> Option<String> {
        let Setup { problem, solution, reference, statement, spec, required, judging, .. } = self.setup().ok()?;
        let name = |file: Option<PathBuf>| Some(file?.file_name()?.to_string_lossy().into_owned());
        let options = [
            ("--problem", problem.map(|it| it.display().to_string())),
            ("--statement", name(statement)),
            ("--spec", name(spec)),
            ("--language", judging.language),
            ("--time-limit", judging.time_limit.map(|it| format!("{}ms", it.as_millis()))),
            ("--tolerance", judging.tolerance.map(|it| it.to_string())),
        ];
        let options = options.into_iter().chain(required.into_iter().map(|rule| ("--require", Some(rule))));
        let options = options.filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        let words: Vec<_> = iter::once(name(solution)?).chain(name(reference)).chain(options).collect();
        let words = words.iter().map(String::as_str).chain(judging.unordered.then_some("--unordered"));
        if cfg!(windows) {
            let quoted: Vec<_> = words.map(|word| stress_checker::powershell_word(word, char::is_control)).collect();
            return Some(format!("stress {}", quoted.join(" ")));
        }
        Some(format!("stress {}", shlex::try_join(words).ok()?))
    }

    fn case_files(&self) -> Vec<PathBuf> {
        let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        // A problem of the user's own lies one folder deeper than a built-in one.
        let files = entries(self.path.join("corpus")).flat_map(entries).flat_map(|it| entries(it.clone()).chain([it]));
        files.filter(|file| file.extension().is_some_and(|it| it == "in")).collect()
    }

    /// The start of each, the latest first.
    pub(crate) fn cases(&self) -> Vec<SavedCase> {
        let mut files = self.case_files();
        files.sort_by_cached_key(|file| std::cmp::Reverse(modified(file)));
        let start = |file: &Path| self.read(file).map(|text| crate::outcome::start_of(&text, 400).to_owned());
        let case = |file: &PathBuf| Some(SavedCase { input: start(file)?, answer: start(&file.with_extension("out")) });
        files.iter().take(MOST_CASES_SHOWN).filter_map(case).collect()
    }
}
