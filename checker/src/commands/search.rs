//! The search that `run` makes, for a subject or for a package that checks itself.

use stress_generator::draw::Killer;
use stress_locale::tr;
use stress_runner::RunMode;
use stress_syntax::{KillerTargets, SyntaxTree};

use super::conclude::Conclusion;
use crate::input::Case;
use crate::load::fixed::FixedCase;
use crate::load::package::{Package, SolverRecipe};
use crate::search::{Lineup, Searched, Searcher, killers_for};
use crate::shrink::Shrinker;
use crate::verdict::{Author, Candidate, Examiner, SlowRuns, shortfall};
use crate::{Error, LastFailure, Origin, Reason, Report, Search, Session, Setup, Shrinking, Status, Warning};

impl Session {
    pub(super) fn search_with(
        &self,
        lineup: Lineup,
        package: &Package,
        setup: &Setup,
        search: &Search,
        shrinking: &Shrinking,
    ) -> Result<Report, Error> {
        let (problem, seed) = (lineup.examiner.problem, search.sampling.seed);
        let conclusion = Conclusion::new(lineup.examiner, setup, package, seed, shrinking, search.duration)?;
        let folder = &conclusion.folder;
        let mut fixed = Vec::new();
        if !search.generated_only {
            let warn =
                |error: Error| self.warn(Warning::Skipped { path: folder.path.clone(), cause: error.to_string() });
            let saved = folder.inputs().map_err(warn).unwrap_or_default();
            fixed.extend(package.fixed.iter().cloned().chain(saved.into_iter().map(FixedCase::saved)));
        }
        search.last_failure.iter().for_each(|last| put_first(&mut fixed, last));
        if problem.sources.is_empty() && fixed.is_empty() {
            return Err(package.refusal(tr(
                "there is no generator and no fixed input to try. Give the problem's page with --statement, describe \
                 the input with --spec, or give a --generator",
            )));
        }
        // Someone who names a problem wants its answers checked. One who gives only inputs asks about crashes.
        let wants_answers = package.folder.is_some() || package.page.is_some() || setup.problem.is_some();
        let crashes_only = !wants_answers && problem.oracle.reference.is_none() && !problem.oracle.can_judge(None);
        if crashes_only && !problem.sources.is_empty() {
            self.warn(Warning::CrashesOnly);
        }

        let conclude = |suspect| conclusion.conclude(suspect);
        let searcher = Searcher::new(lineup, &conclude).for_report(crashes_only, self.killers(package, setup, search));
        let Searched { mut report, mut thoroughness, reference_crash } = searcher.search(search, fixed)?;
        (report.problem, report.seed, report.rests_on) = (folder.name.clone(), seed, problem.basis());
        report.unread = problem.unread();
        if let Some(file) = report.counterexample.as_ref().and_then(|found| found.answer_file.as_ref()) {
            report.rests_on.answer = Some(file.display().to_string());
        }

        if report.status == Status::Passed && !problem.oracle.witnesses.has_lost_its_first() {
            problem.oracle.audit()?;
            // A judge's own tests are all that it runs, and a package's check is of the tests that it has.
            let has_all_tests = package.conventions.has_official_tests || lineup.observer.is_some();
            if has_all_tests && thoroughness.judged > 0 {
                thoroughness.asked = Some(0);
            }
            report.trouble = match (reference_crash, shortfall(&thoroughness), thoroughness.judged) {
                (Some(case), ..) => Some(describe_crash(lineup.examiner, case, shrinking)?),
                (_, Some(cause), 0) => Some(tr!("could not test: no case could be judged, because {cause}")),
                (_, Some(cause), 1) => Some(tr!("could not test: only one input was judged, because {cause}")),
                (_, Some(cause), judged) => {
                    Some(tr!("could not test: only {judged} different inputs were judged, because {cause}"))
                }
                (None, None, _) => None,
            };
            report.status = if report.trouble.is_some() { Status::Error } else { Status::Passed };
        }
        conclusion.add_causes(lineup.subjects, &mut report);
        Ok(report)
    }

    /// The killers that could hurt the user's own program.
    fn killers(&self, package: &Package, setup: &Setup, search: &Search) -> Vec<Killer> {
        let is_wanted = search.sampling.from.is_empty() && !package.conventions.has_official_tests;
        match package.subject(setup, &setup.judging) {
            Ok(SolverRecipe::Program(recipe)) if is_wanted && !package.is_of_a_function_site() => {
                let source = self.toolbox().ok().and_then(|toolbox| toolbox.editable_source(&recipe).ok()?);
                let targets = source.map(|(language, text)| KillerTargets::of(&SyntaxTree::parse(language, &text)));
                killers_for(targets.unwrap_or(KillerTargets::UNKNOWN))
            }
            _ => Vec::new(),
        }
    }
}

/// Minimizes a legal input on which the user's reference crashes, as if the reference were the solution.
fn describe_crash(examiner: Examiner, case: Case, options: &Shrinking) -> Result<String, Error> {
    let reference = examiner.problem.oracle.reference.as_ref().expect("it has crashed");
    let (subject, interrupted) = (&reference.solver, || examiner.session.is_interrupted());
    let (candidate, missing) =
        (Candidate::made_by(Author::Stress, case), Reason::ReferenceCrashes(reference.name.clone()));
    let examined = examiner.examine(subject, &candidate, Err(missing), RunMode::Normal, &interrupted)?;
    let shrinker =
        Shrinker { examiner, subject, options, slow_runs: &SlowRuns::default(), time_left: None, may_guess: false };
    let smallest = shrinker.shrink(examined, &candidate.provenance)?.map(|(confirmed, _)| confirmed.failing);
    let detail =
        smallest.as_ref().and_then(|it| it.failure.detail.clone()).unwrap_or_else(|| tr("now and then").to_owned());
    let error = Error::Helper(tr!(
        "could not test: the reference {} crashes on a legal input ({detail}). Mend it. If the input is not legal after \
         all, rule it out with --require, or with an assert in the reference",
        reference.name
    ));
    Ok(error
        .on_case(tr("this, the smallest that was found"), &smallest.map_or(candidate.case, |it| it.case).text())
        .to_string())
}

fn put_first(fixed: &mut Vec<FixedCase>, last: &LastFailure) {
    match last {
        LastFailure::File(file) => fixed.iter_mut().for_each(|case| case.is_urgent = case.path() == Some(file)),
        LastFailure::Text(input) => {
            let mut case = FixedCase::text(Origin::Saved, input);
            case.is_urgent = true;
            fixed.push(case);
        }
    }
}
