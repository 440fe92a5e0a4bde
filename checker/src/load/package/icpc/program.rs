//! A program of an ICPC package: one file, a folder of sources, or a folder with `build` and `run` scripts.

use std::fs;
use std::path::{Path, PathBuf};

use stress_locale::tr;
use stress_runner::{OUTPUT_CAP, Purpose, Recipe, cached_folder, decode_text};
use stress_syntax::{Language, SyntaxTree};

use super::IcpcFolder;
use crate::Error;
use crate::input::files::read_file;
use crate::load::package::files::files_of;
use crate::load::package::programs::PackageProgram;

/// What `submissions.yaml` says about how to build a submission.
#[derive(Default)]
pub(super) struct BuildHints {
    pub(super) language: Option<String>,
    pub(super) entrypoint: Option<String>,
}

struct ProgramFile {
    path: PathBuf,
    content: Vec<u8>,
}

impl IcpcFolder<'_> {
    pub(super) fn program(&self, path: &Path, purpose: Purpose, hints: &BuildHints) -> Result<PackageProgram, Error> {
        let (built, files) = self.with_constants(path)?;
        Ok(PackageProgram { path: path.to_owned(), recipe: self.recipe(built, &files, purpose, hints) })
    }

    fn recipe(
        &self,
        path: PathBuf,
        files: &[ProgramFile],
        purpose: Purpose,
        hints: &BuildHints,
    ) -> Result<Recipe, String> {
        let has_scripts = ["build", "run"].iter().any(|script| path.join(script).is_file());
        if has_scripts && purpose != Purpose::Solver {
            return self.programs.recipe(&path, purpose, Some("executable"));
        }
        let (sources, languages): (Vec<_>, Vec<_>) =
            files.iter().filter_map(|it| Some((it, self.language_of(it)?))).unzip();
        let Some(&language) = languages.first() else {
            return self.programs.recipe(
                files.first().map_or(&path, |it| &it.path),
                purpose,
                hints.language.as_deref(),
            );
        };
        if let Some(other) = languages.iter().find(|other| **other != language) {
            return Err(tr!("it mixes {language} and {other}"));
        }
        let main = match (&sources[..], language) {
            ([only], _) => only,
            (_, "c" | "cpp" | "java" | "python" | "rust") => {
                entry_point(&sources, language, hints).ok_or(tr("it is not clear which of its files to start"))?
            }
            _ => return Err(tr!("a program of several files is not supported in {language}")),
        };
        let mut recipe = self.programs.recipe(&main.path, purpose, hints.language.as_deref().or(Some(language)))?;
        if purpose == Purpose::InputValidator && path.is_dir() {
            // It runs among the files of its folder. Its main source is put there as it is built.
            let others = files.iter().filter(|file| file.path != main.path);
            recipe.working_files = others
                .filter_map(|it| Some((it.path.strip_prefix(&path).ok()?.to_owned(), it.content.clone())))
                .collect();
        }
        if ["c", "cpp"].contains(&language) && path.is_dir() {
            recipe.includes.push(path);
            recipe.linked.extend(sources.iter().map(|file| file.path.clone()).filter(|other| *other != main.path));
        }
        Ok(recipe)
    }

    fn language_of(&self, file: &ProgramFile) -> Option<&str> {
        let first_line = decode_text(file.content.split(|&byte| byte == b'\n').next()?);
        match file.path.extension()?.to_str()? {
            "py" if first_line.starts_with("#!") && first_line.contains("python2") => Some("python2"),
            "py2" => Some("python2"),
            "py3" => Some("python"),
            "C" => Some("cpp"),
            "sh" | "bash" => Some("bash"),
            _ => self.programs.language_of(&file.path),
        }
    }

    /// The program itself, or if it names any of the package's constants, a cached copy with their values.
    fn with_constants(&self, path: &Path) -> Result<(PathBuf, Vec<ProgramFile>), Error> {
        let (mut files, mut has_any, mut key) = (Vec::new(), false, Vec::new());
        let name_of = |file: &Path| file.strip_prefix(path.parent().unwrap_or(path)).unwrap_or(file).to_owned();
        for path in files_of(path)? {
            let content = read_file(&path, OUTPUT_CAP)?;
            let filled = self.settings.with_constants(&decode_text(&content));
            has_any |= filled.is_some();
            let content = filled.map_or(content, String::into_bytes);
            key.extend(format!("{:?} {}\n", name_of(&path), content.len()).bytes().chain(content.iter().copied()));
            files.push(ProgramFile { path, content });
        }
        if !has_any {
            return Ok((path.to_owned(), files));
        }
        let copy = cached_folder(&key, &|| false, |entry| {
            let write = |file: &ProgramFile| {
                let path = entry.join(name_of(&file.path));
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, &file.content))
            };
            files.iter().try_for_each(write).map_err(Error::write(entry))
        })?;
        files.iter_mut().for_each(|file| file.path = copy.join(name_of(&file.path)));
        Ok((copy.join(name_of(path)), files))
    }
}

/// The file that the package names, or the one with a usual name, or the only one that defines `main`.
fn entry_point<'a>(sources: &[&'a ProgramFile], language: &str, hints: &BuildHints) -> Option<&'a ProgramFile> {
    let named = |name: &str| {
        let is_it =
            |file: &&ProgramFile| file.path.ends_with(name) || file.path.file_stem().is_some_and(|stem| stem == name);
        sources.iter().copied().find(is_it)
    };
    if let Some(entrypoint) = &hints.entrypoint {
        return named(entrypoint);
    }
    let grammar = if language == "java" { Language::Java } else { Language::Cpp };
    let defines_main = |file: &&ProgramFile| SyntaxTree::parse(grammar, &decode_text(&file.content)).defines_main();
    let mut with_main = sources.iter().copied().filter(defines_main);
    let only = with_main.next().filter(|_| with_main.next().is_none());
    ["__main__", "Main", "main"].into_iter().find_map(named).or(only)
}
