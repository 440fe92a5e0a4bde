//! Other people's accepted solutions as a problem's references, with the statement that lies beside them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use stress_locale::tr;
use stress_runner::{Purpose, Recipe, decode_text};
use stress_syntax::{Language, SyntaxTree};

use super::programs::Programs;
use super::stated::FUNCTION_LIMITS;
use super::{Conventions, Package, SolverRecipe, helper};
use crate::load::library::{SolutionFolder, SolutionSite, accepted_files};
use crate::{Error, Setup};

/// Each costs a build, and more would seldom change a vote.
const MOST_REFERENCES: usize = 6;
/// The languages that are tried first. The others come after them.
const PREFERRED: [&str; 3] = ["cpp", "java", "python"];

struct Borrowed {
    author: String,
    recipe: Recipe,
}

/// A problem of which the libraries have only solutions. There is at least one folder of them.
pub(super) fn package(folders: &[SolutionFolder]) -> Package {
    let usual = Package::default();
    Package {
        limits: if has_functions(folders) { FUNCTION_LIMITS } else { usual.limits },
        conventions: Conventions { references_keep_limits: true, ..Conventions::default() },
        lacks_reference: Some(tr(
            "each solution to it in your libraries is a copy of yours, did not pass, or is in a language that cannot \
             be run here. Add another library that has it, or give a --reference",
        )),
        ..usual
    }
}

/// Gives a package the references and the statement that it lacks.
pub(super) fn lend(package: &mut Package, folders: &[SolutionFolder], setup: &Setup) -> Result<(), Error> {
    package.statement = statement(folders).filter(|_| !package.has_a_source());
    let programs = Programs::new(setup, Vec::new())?;
    if package.references.iter().filter_map(SolverRecipe::program).any(|own| programs.can_run(own)) {
        return Ok(());
    }
    // A copy would share the solution's mistakes, and two copies would have two votes.
    let mut texts: HashSet<_> = setup.solution.iter().filter_map(|own| bare_code(own, &programs)).collect();
    let mut found = Vec::new();
    for in_one in folders.chunk_by(|one, other| one.library == other.library) {
        let files = accepted_files(in_one).map_err(|cause| package.skip(&in_one[0].path, &cause.to_string()));
        let recipes = files.iter().flatten().flat_map(|file| programs.recipe(file, Purpose::Solver, None));
        let new = recipes.filter(|recipe| bare_code(&recipe.path, &programs).is_some_and(|text| texts.insert(text)));
        found.extend(new.map(|recipe| Borrowed { author: in_one[0].library.author(), recipe }));
    }
    if has_functions(folders) {
        keep_the_callable(&mut found, setup);
    }

    // The more they differ, the less likely they are to share a mistake.
    found.sort_by_key(|it| {
        PREFERRED.iter().position(|name| it.recipe.language.as_deref() == Some(name)).unwrap_or(PREFERRED.len())
    });
    let found = in_turns(in_turns(found, |it| (it.author.clone(), it.recipe.language.clone())), |it| it.author.clone());
    if !found.is_empty() {
        (package.references, package.lacks_reference) = (Vec::new(), None);
    }
    for Borrowed { author, recipe } in found.into_iter().take(MOST_REFERENCES) {
        package.authors.insert(recipe.path.clone(), author);
        package.references.push(recipe.into());
    }
    Ok(())
}

fn has_functions(folders: &[SolutionFolder]) -> bool {
    folders.iter().any(|folder| matches!(folder.site, SolutionSite::Programmers | SolutionSite::LeetCode))
}

/// English is read best. Of several copies, a short one may lack the statement.
fn statement(folders: &[SolutionFolder]) -> Option<PathBuf> {
    let with_statements = folders.iter().filter(|it| !matches!(it.site, SolutionSite::Swea | SolutionSite::Codetree));
    let pages = with_statements
        .flat_map(SolutionFolder::files)
        .filter(|it| it.ends_with("README.md") || it.ends_with("README_EN.md"));
    pages.max_by_key(|page| (page.ends_with("README_EN.md"), page.metadata().map_or(0, |it| it.len())))
}

/// A source without its spacing and comments.
fn bare_code(file: &Path, programs: &Programs) -> Option<String> {
    let text = decode_text(&fs::read(file).ok()?).into_owned();
    let grammar = match programs.language_of(file) {
        Some("c" | "cpp") => Language::Cpp,
        Some("java") => Language::Java,
        Some("python") => Language::Python,
        _ => return Some(text.split_whitespace().collect()),
    };
    Some(SyntaxTree::parse(grammar, &text).words().join(" "))
}

/// Keeps those whose function can be found, and takes as many arguments as most do: a site may have changed the
/// problem. A few problems on these sites read their input, and then all are kept.
fn keep_the_callable(found: &mut Vec<Borrowed>, setup: &Setup) {
    let own = setup.solution.as_ref().map(|path| helper(setup, path, Purpose::Solver));
    let mut recipes = own.iter().chain(found.iter().map(|it| &it.recipe));
    let Some(first) = recipes.find_map(|it| it.find_function(setup.function.as_deref(), true).ok()?) else { return };
    let arity = |recipe: &Recipe| {
        let function = recipe
            .find_function(setup.function.as_deref(), true)
            .or_else(|_| recipe.find_function(Some(&first.name), false));
        function.ok().flatten().map(|function| function.parameters.len())
    };
    let arities: Vec<_> = found.iter().map(|it| arity(&it.recipe)).collect();
    let votes = |count: &usize| {
        (arities.iter().filter(|other| **other == Some(*count)).count(), *count == first.parameters.len())
    };
    if let Some(usual) = arities.iter().flatten().copied().max_by_key(votes) {
        let mut arities = arities.iter();
        found.retain(|_| arities.next() == Some(&Some(usual)));
    }
}

/// The first of each kind, then the second of each, and so on.
fn in_turns<Kind: Hash + Eq>(found: Vec<Borrowed>, kind: impl Fn(&Borrowed) -> Kind) -> Vec<Borrowed> {
    let mut counts = HashMap::new();
    let mut turns: Vec<_> = found
        .into_iter()
        .map(|it| (*counts.entry(kind(&it)).and_modify(|count| *count += 1).or_insert(0), it))
        .collect();
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().map(|(_, it)| it).collect()
}

#[cfg(test)]
mod tests;
