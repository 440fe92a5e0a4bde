//! From what the user typed to a problem in the libraries.

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};

use stress_locale::tr;

use super::problems::{self, ProblemFolder};
use super::query::ProblemQuery;
use super::site::{SolutionSite, plain};
use super::solutions::{LibraryContents, SolutionFolder};
use super::{Library, LibraryList, titles};
use crate::{Error, FoundProblem};

const MOST_NAMES: usize = 5;

/// All that there is of one problem: a problem folder, folders of accepted solutions, or both.
#[derive(Default)]
pub(crate) struct Located {
    /// Its name, if it is in a library.
    pub(crate) name: Option<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) solutions: Vec<SolutionFolder>,
}

/// What `--problem` means. `built_in` lists the names that it is not.
pub(crate) fn locate(problem: &Path, built_in: &str) -> Result<Located, Error> {
    let is_a_name = problem.components().all(|part| matches!(part, Component::Normal(_)));
    let is_bare = is_a_name && problem.components().count() == 1;
    let as_path =
        Located { folder: Some(Path::new(if is_bare { "." } else { "" }).join(problem)), ..Located::default() };
    // People keep their solution to 1753 in a folder called 1753, and that must not hide the problem.
    if !is_a_name || problem.is_file() || problems::is_problem(problem) {
        return Ok(as_path);
    }
    let libraries = LibraryList::read()?.libraries;
    match find(problem, &libraries)? {
        Some(located) => Ok(located),
        None if !is_bare && problem.exists() && ProblemQuery::parse(&problem.to_string_lossy()).name().is_none() => {
            Ok(as_path)
        }
        None => Err(unknown(&problem.to_string_lossy(), built_in, &libraries)),
    }
}

pub(super) fn find(problem: &Path, libraries: &[Library]) -> Result<Option<Located>, Error> {
    let text = problem.to_string_lossy();
    let (query, contents) = (ProblemQuery::parse(&text), contents_of(libraries));
    let mut names: BTreeSet<_> = query.matches(&contents).into_iter().map(SolutionFolder::name).collect();
    let with_folders =
        || libraries.iter().zip(&contents).filter(|(_, it)| it.may_hold_problem_folders()).map(|(library, _)| library);
    let is_known = !names.is_empty();
    let named =
        |name: &Path| with_folders().flat_map(|library| problems::named(library, name, is_known)).collect::<Vec<_>>();

    let mut folders = if text.contains("://") { Vec::new() } else { named(problem) };
    if folders.is_empty() {
        let other_names: BTreeSet<_> = names.iter().cloned().chain(query.name()).filter(|name| *name != text).collect();
        folders.extend(other_names.iter().flat_map(|name| named(name.as_ref())));
    }
    if folders.is_empty() && !is_known && query.site.is_none() && text.parse::<u32>().is_err() {
        let is_titled_so =
            |it: &ProblemFolder| titles::title(&it.folder).is_some_and(|title| plain(&title) == plain(&text));
        folders.extend(with_folders().flat_map(problems::all_in).filter(is_titled_so));
    }

    names.extend(folders.iter().map(ProblemFolder::shared_name));
    if names.len() > 1 {
        let shown: Vec<_> = names.iter().take(MOST_NAMES).map(String::as_str).collect();
        let (count, shown, more) = (names.len(), shown.join(", "), if names.len() > MOST_NAMES { ", …" } else { "" });
        return Err(Error::Usage(tr!("{count} problems are called `{text}`; name one in full: {shown}{more}")));
    }
    if let Some(link) = folders.iter().find_map(ProblemFolder::outward_link) {
        return Err(Error::Usage(tr!("{} is a link that leads out of its library, so it is not used", link.display())));
    }
    Ok(names.pop_first().map(|name| {
        let folder = folders.into_iter().map(|it| it.folder).min_by_key(|folder| !problems::has_a_reference(folder));
        let lending = contents.iter().filter(|it| folder.is_some() || query.looks_in(it));
        let key = name.rsplit('/').next().and_then(|key| key.parse().ok());
        let is_for_it = |it: &&SolutionFolder| {
            (it.number.is_none() || it.number == key) && name.starts_with(it.site.name()) && it.name() == name
        };
        let solutions = lending.flat_map(|it| &it.solutions).filter(is_for_it).cloned().collect();
        Located { name: Some(name), folder, solutions }
    }))
}

/// The problems that have this text in their name or their title, whatever its case and spacing. Exact matches
/// come first.
pub(crate) fn search(text: &str, built_in: &str) -> Result<Vec<FoundProblem>, Error> {
    let (libraries, wanted) = (LibraryList::read()?.libraries, plain(text));
    let contents = contents_of(&libraries);
    let (mut all, mut listed) = (Vec::new(), HashSet::new());
    for contents in contents.iter().filter(|it| it.may_hold_problem_folders()) {
        for problem in problems::all_in(&contents.library) {
            listed.insert(problem.shared_name());
            let name = if libraries.len() > 1 { problem.full_name() } else { problem.name }.display().to_string();
            let (title, library) = (titles::title(&problem.folder), problem.library.name.clone());
            all.push(FoundProblem { name, title, library, folder: problem.folder });
        }
    }
    let mut solutions: Vec<_> = contents.iter().flat_map(|it| &it.solutions).collect();
    solutions.sort_by_key(|it| (it.site.name(), it.number, &it.title));
    all.extend(
        solutions
            .into_iter()
            .map(|it| FoundProblem {
                name: it.name(),
                title: Some(it.shown_title()),
                library: it.library.name.clone(),
                folder: it.path.clone(),
            })
            .filter(|it| !listed.contains(&it.name)),
    );

    let meant: HashSet<_> =
        ProblemQuery::parse(text).matches(&contents).into_iter().map(SolutionFolder::name).collect();
    let matching = |problem: FoundProblem| {
        let [name, title] = [&problem.name, problem.title.as_deref().unwrap_or_default()].map(plain);
        let is_exact = Path::new(&name).ends_with(&wanted) || title == wanted || meant.contains(&problem.name);
        (is_exact || name.contains(&wanted) || title.contains(&wanted)).then_some((is_exact, problem))
    };
    let mut found: Vec<_> = all.into_iter().filter_map(matching).collect();
    if found.is_empty() {
        return Err(unknown(text, built_in, &libraries));
    }
    found.dedup_by(|(_, one), (_, other)| one.name == other.name);
    found.sort_by_key(|(is_exact, _)| !is_exact);
    Ok(found.into_iter().map(|(_, problem)| problem).collect())
}

fn contents_of(libraries: &[Library]) -> Vec<LibraryContents> {
    libraries.iter().map(LibraryContents::of).collect()
}

fn unknown(name: &str, built_in: &str, libraries: &[Library]) -> Error {
    let names: Vec<_> = libraries.iter().map(|library| &*library.name).collect();
    let mut advice: Vec<_> = libraries.iter().filter_map(Library::damage).collect();
    if !names.is_empty() && advice.len() < names.len() {
        advice.push(tr!("It is not in {} either; `stress list WORD` searches the titles", names.join(" or ")));
    }
    let add = |what: &str| tr!("To use other people's solutions, run `stress library add URL` with {what}");
    advice.push(match ProblemQuery::parse(name).site {
        Some(SolutionSite::LeetCode) => add(tr("a collection such as https://github.com/doocs/leetcode")),
        Some(SolutionSite::Codetree) => add(tr("a repository that Codetree has synced")),
        Some(SolutionSite::Programmers | SolutionSite::Swea) => add(tr("a repository that BaekjoonHub has filled")),
        Some(SolutionSite::Boj) | None => {
            tr("For BOJ's problems by number, run `stress library add` once; for another site's, add the URL of a \
             repository of solutions")
            .to_owned()
        }
    });
    Error::Usage(tr!(
        "unknown problem `{name}`; the built-in ones are {built_in}. {}. Or give its --reference and --spec, or the \
         path of its folder, with ./ in front",
        advice.join(". ")
    ))
}
