//! Decides whether a problem's solvers are functions, as on Programmers and LeetCode.

use std::sync::Arc;

use stress_generator::json::print_arguments;
use stress_locale::tr;
use stress_runner::{Purpose, Recipe};
use stress_syntax::outline::{CallForm, Function, ResultForm, ValueType};

use super::{Package, SolverRecipe, call_forms, helper};
use crate::load::fixed::FixedCase;
use crate::load::samples::{AnswerForm, Example, samples_beside};
use crate::validate::signature::{self, Signature};
use crate::{Error, Setup};

pub(super) fn recognize(package: &mut Package, setup: &Setup) -> Result<(), Error> {
    let mut solution = setup.solution.as_ref().map(|path| helper(setup, path, Purpose::Solver));
    solution.iter_mut().for_each(|recipe| recipe.language.clone_from(&setup.judging.language));
    let reference = package.references.first().and_then(SolverRecipe::program);
    let wanted = setup.function.as_deref();
    // A named problem has its own kind of input, whatever is run on it.
    let is_open = match (package.reserved_name, &package.folder, reference) {
        (Some(_), ..) => false,
        _ if package.interactor.is_some() => false,
        (None, Some(_), Some(reference)) => matches!(reference.find_function(wanted, true), Ok(Some(_))),
        _ => true,
    };
    let references = package.references.iter().filter_map(SolverRecipe::program);
    let rejected = package.expectations.submissions.iter().map(|submission| &submission.recipe);
    let solvers: Vec<_> = solution.iter().chain(references).chain(rejected).filter(|_| is_open).collect();
    let signature = signature_of(&solvers, wanted)?;
    if let Some(wanted) = wanted.filter(|wanted| signature.functions().all(|function| function.name != *wanted)) {
        return Err(Error::Usage(tr!(
            "--function {wanted}: neither the solution nor the reference defines a function of that name with \
             parameters, in Python, Java, C++, JavaScript, C, Kotlin or Go, for a problem of your own"
        )));
    }
    if signature.functions.is_empty() {
        return Ok(());
    }
    if let Some((path, _)) = signature.functions.iter().find(|(path, function)| {
        function.result_form == ResultForm::Unsized && reference.is_some_and(|reference| reference.path == *path)
    }) {
        let path = path.display();
        return Err(Error::Usage(tr!("{path} cannot be the reference: the array that it returns has no length")));
    }
    package.format.parse = signature::parse;
    adopt(package, signature);
    Ok(())
}

/// Lets the examples say how the functions are called and judged. Those beside the solution serve if there are no
/// others, so that a search with a spec calls them as `stress test` does.
pub(super) fn learn_from_examples(package: &mut Package, setup: &Setup) -> Result<(), Error> {
    let Some(known) = package.signature.clone() else { return Ok(()) };
    if known.functions().any(|function| function.form != CallForm::Plain) || !known.answers.is_empty() {
        // What other examples have taught must not stay.
        recognize(package, setup)?;
    }
    let mut signature = Signature::clone(package.signature.as_ref().unwrap_or(&known));
    let example = |case: &FixedCase| {
        let from_a_file = || Some(Example { arguments: case.arguments()?, answer: None, form: AnswerForm::Whole });
        case.example().cloned().or_else(from_a_file)
    };
    let mut examples: Vec<_> = package.fixed.iter().filter_map(example).collect();
    if let Some(solution) = setup.solution.as_ref().filter(|_| examples.is_empty()) {
        // Nobody has asked for these, so one that cannot be read is no trouble.
        let beside = samples_beside(solution, Some(&signature)).unwrap_or_default();
        examples = beside.into_iter().filter_map(|sample| example(&FixedCase::given(sample))).collect();
    }
    signature.functions.iter_mut().for_each(|(_, function)| call_forms::adapt(function, &examples));
    // Examples that do not fit are another problem's, or are reported when they are tried.
    if examples.iter().any(|example| signature.miscount(example.arguments.len()).is_none()) {
        signature.has_unordered_prefix = examples.iter().any(|example| example.form == AnswerForm::PrefixInAnyOrder);
        signature.answers = examples.into_iter().filter_map(|example| example.answer).collect();
        adopt(package, signature);
    }
    Ok(())
}

fn adopt(package: &mut Package, signature: Signature) {
    let references = package.references.iter_mut().filter_map(SolverRecipe::program_mut);
    let rejected = package.expectations.submissions.iter_mut().map(|submission| &mut submission.recipe);
    references.chain(rejected).for_each(|recipe| recipe.function = signature.function_in(&recipe.path));
    package.signature = Some(Arc::new(signature));
}

impl Package {
    /// The names of a function's parameters. A program has none.
    pub(crate) fn parameters(&self) -> Vec<String> {
        self.signature.as_ref().map(|signature| signature.names()).unwrap_or_default()
    }

    /// The inputs of a function's examples, if no signature gives the type of their answers.
    pub(crate) fn untyped_examples(&self) -> Vec<Vec<u8>> {
        let is_untyped = self.signature.as_ref().is_some_and(|signature| {
            *signature.result() == ValueType::Any && signature.first().result_form == ResultForm::Whole
        });
        let examples = self.fixed.iter().filter(|case| is_untyped && case.example().is_some());
        examples.filter_map(|example| Some(print_arguments(&example.arguments()?).into_bytes())).collect()
    }
}

fn signature_of(solvers: &[&Recipe], wanted: Option<&str>) -> Result<Signature, Error> {
    let first_look: Vec<_> = solvers.iter().map(|recipe| recipe.find_function(wanted, true)).collect();
    let certain: Vec<Function> = first_look.iter().flatten().flatten().cloned().collect();
    let has_a_program = first_look.iter().any(|found| matches!(found, Ok(None)));
    let mut functions = Vec::new();
    for (recipe, found) in solvers.iter().zip(first_look) {
        // The name of one file's function settles a doubt in another.
        let found = found
            .or_else(|error| certain.first().map_or(Err(error), |it| recipe.find_function(Some(&it.name), false)))?;
        // Beside a program, a file that prints by itself is one too.
        if let Some(mut function) = found.filter(|function| !(has_a_program && function.has_own_code)) {
            certain.iter().for_each(|other| function.adopt_nodes_of(other));
            functions.push((recipe.path.clone(), function));
        }
    }
    Ok(Signature { functions, ..Signature::default() })
}
