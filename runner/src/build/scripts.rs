//! A folder that is a program by its `build` and `run` scripts, as in ICPC packages.

use std::path::{Path, PathBuf};
use std::{fs, io};

use stress_locale::tr;
use walkdir::WalkDir;

use super::job::COMPILER_QUOTA;
use super::{Commands, Toolbox};
use crate::cache::CacheKey;
use crate::platform::Launch;
use crate::run::files::SuppliedFiles;
use crate::run::worker::Worker;
use crate::{Cancel, Error, Purpose, Recipe, Request};

const BUILD: &str = "build";
const RUN: &str = "run";

/// Runs `build` in a cached copy of the folder. The program is that copy's `run`.
pub(super) fn build(toolbox: &Toolbox, recipe: &Recipe, cancel: Cancel) -> Result<Commands, Error> {
    let folder = &recipe.path;
    let files = read_files(folder).map_err(Error::io(tr("read"), folder))?;
    let key = files.iter().fold(CacheKey::default().with(RUN), |key, (name, content)| {
        key.with(name.as_os_str().as_encoded_bytes()).with(content)
    });
    let failure = |message| Error::Compile { path: folder.to_owned(), message };
    let copy = toolbox.cache.entry(key, cancel, |copy| {
        let write = |(name, content): &(PathBuf, Vec<u8>)| write_executable(&copy.join(name), content);
        files.iter().try_for_each(write).map_err(|cause| toolbox.cache.trouble(cause))?;
        if copy.join(BUILD).is_file() {
            let argv = vec!["env".into(), "-C".into(), copy.into(), format!("./{BUILD}").into()];
            let mut confinement = toolbox.confinement(recipe, &argv, &[], Vec::new());
            confinement.iter_mut().for_each(|it| it.writable.push(copy.to_owned()));
            let run = Worker::start(&Launch { argv, confinement, ..Launch::default() }, &Vec::new(), cancel)
                .and_then(|mut it| it.run(&Request::default(), &SuppliedFiles::default(), COMPILER_QUOTA, cancel))
                .map_err(Error::of_run("build", folder))?;
            if !run.succeeded() {
                return Err(failure(format!("{BUILD}: {}\n{}", run.detail(), run.stderr.trim_end())));
            }
        }
        if copy.join(RUN).is_file() { Ok(()) } else { Err(failure(tr!("there is no `{RUN}` file"))) }
    })?;
    // Only an input validator runs among its own files.
    let in_copy = ["env".into(), "-C".into(), copy.clone().into()]
        .into_iter()
        .filter(|_| recipe.purpose == Purpose::InputValidator);
    Ok(Commands {
        cold: in_copy.chain([copy.join(RUN).into()]).collect(),
        has_loose_parts: true,
        ..Commands::default()
    })
}

fn read_files(folder: &Path) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            files.push((path.strip_prefix(folder).map_err(io::Error::other)?.to_owned(), fs::read(&path)?));
        }
    }
    Ok(files)
}

/// A package that came in a zip, or through Windows, no longer says which of its files are executable.
fn write_executable(file: &Path, content: &[u8]) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, content)?;
    #[cfg(unix)]
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}
