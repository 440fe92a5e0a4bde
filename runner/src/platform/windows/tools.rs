//! Finds compilers and runtimes, which Windows' installers often leave out of the path, and names files for them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::sys;

/// The tools of one kind of installer, and where it puts them. A folder starts with an environment variable, and a
/// `*` stands for the rest of a name.
const USUAL_FOLDERS: [(&[&str], &[&str]); 4] = [
    (
        &["gcc", "g++"],
        &[
            r"LOCALAPPDATA\Microsoft\WinGet\Packages\BrechtSanders.WinLibs*\mingw64\bin",
            r"SystemDrive\msys64\ucrt64\bin",
            r"SystemDrive\msys64\mingw64\bin",
            r"SystemDrive\mingw*\bin",
            r"ProgramFiles\CodeBlocks\MinGW\bin",
        ],
    ),
    (
        &["javac", "java"],
        &[
            r"JAVA_HOME\bin",
            r"ProgramFiles\Eclipse Adoptium\jdk*\bin",
            r"ProgramFiles\Microsoft\jdk*\bin",
            r"ProgramFiles\Java\jdk*\bin",
            r"USERPROFILE\.jdks\*\bin",
        ],
    ),
    (&["python"], &[r"LOCALAPPDATA\Programs\Python\Python3*", r"ProgramFiles\Python3*", r"USERPROFILE\anaconda3"]),
    (&["node"], &[r"ProgramFiles\nodejs"]),
];

pub(crate) fn find_tool(name: &OsStr) -> Option<PathBuf> {
    match name.to_str() {
        Some("python3") => ["python", "python3", "py"]
            .into_iter()
            .find_map(|name| which::which_all(name).ok()?.find(|found| !is_store_stub(found)))
            .or_else(|| in_usual_folder("python")),
        // An old JRE often comes first in the path, and cannot run what the JDK has compiled.
        Some("java") => find_tool("javac".as_ref())
            .map(|javac| javac.with_file_name("java.exe"))
            .filter(|java| java.is_file())
            .or_else(|| which::which(name).ok()),
        _ => which::which(name).ok().or_else(|| in_usual_folder(name.to_str()?)),
    }
}

/// The absolute path of an existing file or folder, in a form that any compiler takes. GCC and Java see only the
/// characters of the system's code page, so a path with others gets its short names.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = dunce::canonicalize(path)?;
    Ok(if real.as_os_str().is_ascii() { real } else { sys::short_path(&real).unwrap_or(real) })
}

/// Until Python is installed from the Store, the `python.exe` in that folder only advertises it.
fn is_store_stub(python: &Path) -> bool {
    let is_an_alias = python.parent().is_some_and(|folder| folder.ends_with("WindowsApps"));
    is_an_alias && !Command::new(python).arg("--version").output().is_ok_and(|ran| ran.status.success())
}

fn in_usual_folder(tool: &str) -> Option<PathBuf> {
    let (_, patterns) = USUAL_FOLDERS.iter().find(|(tools, _)| tools.contains(&tool))?;
    let folders = patterns.iter().flat_map(|pattern| folders_like(pattern));
    folders.map(|folder| folder.join(format!("{tool}.exe"))).find(|file| file.is_file())
}

/// The one that was installed last comes first.
fn folders_like(pattern: &str) -> Vec<PathBuf> {
    let mut steps = pattern.split('\\');
    let Some(mut root) = steps.next().and_then(env::var_os) else { return Vec::new() };
    root.push(r"\");
    steps.fold(vec![root.into()], |folders: Vec<PathBuf>, step| {
        let Some(start) = step.strip_suffix('*').map(str::to_lowercase) else {
            return folders.iter().map(|folder| folder.join(step)).collect();
        };
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let fitting = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with(&start));
        let mut found: Vec<_> = fitting.map(|entry| entry.path()).collect();
        found.sort_by_cached_key(|folder| std::cmp::Reverse(folder.metadata().and_then(|it| it.modified()).ok()));
        found
    })
}
