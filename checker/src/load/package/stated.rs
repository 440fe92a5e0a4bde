//! What a statement gives a package: its samples, its limits and how to compare. Its spec is read later, since the
//! reference may have a say in the layout.

use std::sync::Arc;
use std::time::Duration;

use stress_locale::tr;
use stress_runner::{Limit, Limits};
use stress_statement::{PageError, Site};

use super::{Package, functions};
use crate::load::fixed::FixedCase;
use crate::load::page::StatementPage;
use crate::load::samples::samples_beside;
use crate::{Error, Judging, Setup};

/// Programmers stops a test after 10 s in any language. LeetCode publishes no limits, so it gets as much.
pub(super) const FUNCTION_LIMITS: Limits =
    Limits { time: Limit::Exact(Duration::from_secs(10)), memory: Limit::Problem(1 << 30) };
const LARGEST_COMPARED: u64 = 64 << 10;

/// The options, with a statement that was given as the samples in its right place.
pub(super) fn sorted_out(setup: &Setup) -> Setup {
    let mut setup = setup.clone();
    if setup.statement.is_none() {
        setup.statement = setup.samples.take_if(|path| StatementPage::is_in(path));
    }
    setup
}

/// Takes the statement that the options name, or the library's, or the one beside the solution.
pub(super) fn take(package: &mut Package, setup: &Setup) -> Result<(), Error> {
    let signature = package.signature.clone();
    let samples_of = |page: &StatementPage| {
        Ok::<Vec<_>, Error>(page.samples(signature.as_deref())?.into_iter().map(FixedCase::given).collect())
    };
    let is_on_its_own =
        setup.problem.is_none() && setup.samples.is_none() && setup.spec.is_none() && setup.generator.is_none();
    let (page, samples) = match (&setup.statement, &package.statement, &setup.solution) {
        (Some(path), ..) => {
            let page = StatementPage::read(path, true)?;
            let samples = samples_of(&page)?;
            (page, samples)
        }
        // A library's README may be no more than a title.
        (None, Some(path), _) => {
            let Ok(page) = StatementPage::read(path, true) else { return Ok(()) };
            let samples = samples_of(&page).unwrap_or_default();
            (page, samples)
        }
        (None, None, Some(solution)) if is_on_its_own => {
            let Some(page) = StatementPage::beside(solution) else { return Ok(()) };
            let own =
                samples_beside(solution, signature.as_deref()).unwrap_or_default().into_iter().map(FixedCase::given);
            let Some(samples) = samples_of(&page).ok().and_then(|stated| of_one_problem(stated, own.collect())) else {
                return Ok(());
            };
            (page, samples)
        }
        _ => return Ok(()),
    };
    if page.statement.is_interactive && package.interactor.is_none() {
        return Err(Error::Usage(tr!("{} describes an interactive problem, which needs an --interactor", page.name())));
    }
    package.fixed.splice(..0, samples);
    if package.fixed.is_empty() && setup.statement.is_some() {
        package.take_samples_beside(setup)?;
        if package.fixed.is_empty() && setup.spec.is_none() && !package.has_a_source() {
            return Err(no_samples(&page, signature.is_some()));
        }
    }
    if package.folder.is_none() && package.reserved_name.is_none() {
        let usual = if signature.is_some() { FUNCTION_LIMITS } else { package.limits };
        package.limits.time = page.statement.time_limit.map_or(usual.time, Limit::Problem);
        package.limits.memory = page.statement.memory_limit.map_or(usual.memory, Limit::Problem);
    }
    package.page = Some(Arc::new(page));
    functions::learn_from_examples(package, setup)
}

/// The samples of a page and those beside it. `None` if they share none, since the page is then another problem's.
fn of_one_problem(mut stated: Vec<FixedCase>, own: Vec<FixedCase>) -> Option<Vec<FixedCase>> {
    let words = |case: &FixedCase| {
        let text = case.input_text(LARGEST_COMPARED).unwrap_or_default();
        stress_generator::text::tokens(&text).map(<[u8]>::to_vec).collect::<Vec<_>>()
    };
    let (known, before): (Vec<_>, _) = (own.iter().map(words).collect(), stated.len());
    stated.retain(|case| !known.contains(&words(case)));
    (before > 0 && (own.is_empty() || stated.len() < before)).then(|| [own, stated].concat())
}

fn no_samples(page: &StatementPage, has_a_function: bool) -> Error {
    let cause = match (page.statement.is_for_a_function, has_a_function) {
        (true, false) if page.statement.site.is_some() => {
            tr("it describes a function. Name a file that defines one, as the solution").to_owned()
        }
        (false, true) if !page.statement.samples.is_empty() => {
            tr("it describes a program that reads standard input, and the solution is a function").to_owned()
        }
        _ => match page.spec(None, &[], None) {
            Err(cause) => cause,
            Ok(_) => PageError::NoSamples { found: "constraints".to_owned() }.to_string(),
        },
    };
    Error::Usage(tr!("cannot use {}: {cause}", page.name()))
}

impl Package {
    /// How its statement says that outputs are compared.
    pub(crate) fn stated_judging(&self) -> Judging {
        let stated = self.page.as_ref().map(|page| &page.statement);
        let (tolerance, unordered) = (stated.and_then(|it| it.tolerance), stated.is_some_and(|it| it.any_order));
        Judging { tolerance, unordered, ..Judging::default() }
    }

    pub(crate) fn has_several_answers(&self) -> bool {
        // A folder that needs a checker has one.
        self.folder.is_none() && self.page.as_ref().is_some_and(|page| page.statement.several_answers)
    }

    /// Whether it is LeetCode's or Programmers', whose tests are never made against a library.
    pub(crate) fn is_of_a_function_site(&self) -> bool {
        self.signature.is_some() && (self.page.is_some() || !self.authors.is_empty())
    }

    /// Whether a Python solution is most likely submitted under PyPy, and may need it.
    pub(crate) fn offers_pypy(&self) -> bool {
        self.page
            .as_ref()
            .is_some_and(|page| matches!(page.statement.site, Some(Site::AtCoder | Site::Codeforces | Site::Swea)))
    }
}
