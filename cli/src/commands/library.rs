//! `library`: hands each of its commands to the checker, and words the result.

use std::io::{self, IsTerminal};

use stress_checker::{Error, LibraryListing, Session};
use stress_locale::tr;

use crate::arguments::LibraryAction;
use crate::console::{self, NOTABLE};
use crate::escape;
use crate::render::counted;

/// The libraries that the command concerned, and its report.
pub(crate) fn execute(
    session: &Session,
    action: Option<&LibraryAction>,
) -> Result<(Vec<LibraryListing>, String), Error> {
    let (libraries, line): (_, fn(&LibraryListing) -> String) = match action {
        Some(LibraryAction::Add { source, name, allow_unconfined }) => {
            let agrees = || allows_unconfined(*allow_unconfined);
            (vec![session.add_library(source.as_deref(), name.as_deref(), agrees)?], added)
        }
        Some(LibraryAction::List) | None => (session.libraries()?, listed),
        Some(LibraryAction::Update { name }) => (session.update_libraries(name.as_deref())?, updated),
        Some(LibraryAction::Remove { name }) => (vec![session.remove_library(name)?], removed),
    };
    let text = if libraries.is_empty() {
        tr("There is no library yet. `stress library add` fetches testcase-ac, with thousands of BOJ problems.\n")
            .to_owned()
    } else {
        libraries.iter().map(|library| line(library) + "\n").collect()
    };
    Ok((libraries, text))
}

fn allows_unconfined(by_option: bool) -> bool {
    if by_option || !io::stdin().is_terminal() {
        return by_option;
    }
    let question =
        tr("this system cannot confine a library's programs, so they will run with all your rights. Add the \
                    library anyway? [y/N]");
    console::tell(NOTABLE, tr("warning"), question);
    io::stdin()
        .lines()
        .next()
        .is_some_and(|answer| answer.is_ok_and(|answer| answer.trim_start().starts_with(['y', 'Y'])))
}

fn listed(library: &LibraryListing) -> String {
    let [name, folder] = [escape::name(&library.name), escape::name(&library.folder)];
    let origin = library.url.as_ref().map(|url| tr!(", from {}", escape::name(url))).unwrap_or_default();
    match &library.damage {
        None => tr!("{name}: {} in {folder}{origin}", counted(library.problems as u64, "{} problem")),
        Some(damage) if library.folder.is_dir() => format!("{}.", escape::name(damage)),
        Some(_) => tr!("{name}: missing from {folder}{origin}"),
    }
}

fn added(library: &LibraryListing) -> String {
    tr!("{}\nFind a problem with `stress list WORD`, and use it with `stress SOLUTION -p NAME`.", listed(library))
}

fn updated(library: &LibraryListing) -> String {
    let name = escape::name(&library.name);
    match library.url {
        Some(_) => tr!("{name} is up to date, with {}.", counted(library.problems as u64, "{} problem")),
        None => tr!("{name} is a folder of your own, so it was left as it is."),
    }
}

fn removed(library: &LibraryListing) -> String {
    let [name, folder] = [escape::name(&library.name), escape::name(&library.folder)];
    let fate = if library.folder.exists() { tr("is still there") } else { tr("is gone") };
    tr!("Removed {name}. Its folder {folder} {fate}.")
}
