//! Makes a program of a function, with the harnesses in `hosts/function/`. The function's file keeps its name and
//! its line numbers, so that errors point at the right place.
//!
//! Each harness takes several inputs in one run, with an empty line between them, and prints a line for each.

mod c;
mod cpp;
mod go;
mod java;
mod javascript;

pub(super) use java::{HARNESS as JAVA, arguments as java_arguments};
use stress_locale::tr;
use stress_syntax::outline::{CallForm, Function, ResultForm, ValueType, undefined_names};
use stress_syntax::{Language, SyntaxTree};

use super::Commands;
use super::job::BuildJob;
use crate::Error;

pub(super) const PYTHON: (&str, &str) =
    ("stress_function.py", include_str!("../../../hosts/function/python/stress_function.py"));
pub(super) const PYTHON_NODES: (&str, &str) =
    ("stress_nodes.py", include_str!("../../../hosts/function/python/stress_nodes.py"));
const DESCRIPTORS: (&str, &str) =
    ("stress_descriptors.h", include_str!("../../../hosts/function/stress_descriptors.h"));

pub(super) fn build(job: &BuildJob, function: &Function) -> Result<Commands, Error> {
    let language = job.language.function_syntax();
    let is_plain = matches!(function.form, CallForm::Plain | CallForm::Design)
        && !matches!(function.result_form, ResultForm::NodeValue | ResultForm::NodeIndex)
        && function.types().all(|it| *it != ValueType::NodeValue && !it.is_named_node());
    match language {
        Some(Language::C | Language::Go) if !is_plain => Err(Error::Function {
            path: job.source.path.clone(),
            cause: tr("in C and Go, the nodes may only be whole lists and trees").to_owned(),
        }),
        Some(Language::C) => c::build(job, function),
        Some(Language::Cpp) => cpp::build(job, function),
        Some(Language::Go) => go::build(job, function),
        Some(Language::Java) => java::build(job, function),
        Some(Language::Kotlin) => java::build_kotlin(job, function),
        Some(Language::JavaScript) => javascript::build(job, function),
        Some(Language::Python) | None => super::python::build(job),
    }
}

/// Rows of words, as JSON, for a harness that cannot learn the types from its language. The first row is the site,
/// the form of the call, the form of the result, and the class. The next is the function's name, its result's type
/// and the types of the input's lines. Each method has such a row too.
pub(super) fn description(function: &Function) -> String {
    let site = if function.is_from_leetcode { "LeetCode" } else { "Programmers" };
    let [form, result_form] = [format!("{:?}", function.form), format!("{:?}", function.result_form)];
    let mut rows = vec![vec![site.to_owned(), form, result_form, function.owner.clone().unwrap_or_default()]];
    for function in [function].into_iter().chain(&function.methods) {
        let lines = if function.form == CallForm::Design { function.parameters.clone() } else { function.inputs() };
        let types = [&function.returns].into_iter().chain(lines.iter().map(|line| &line.value_type));
        rows.push([function.name.clone()].into_iter().chain(types.map(type_name)).collect());
    }
    format!("{rows:?}")
}

fn type_name(value_type: &ValueType) -> String {
    match value_type {
        ValueType::List(item) => type_name(item) + "[]",
        ValueType::Integer(_) => "Integer".to_owned(),
        other => format!("{other:?}"),
    }
}

/// Those of these definitions that a source uses, and does not have.
fn missing(definitions: &[(&str, &str)], tree: &SyntaxTree) -> String {
    let undefined = undefined_names(tree);
    definitions.iter().filter(|(name, _)| undefined.contains(name)).map(|(_, text)| *text).collect()
}

/// The name under which a C or C++ source is included.
fn included_name(job: &BuildJob) -> String {
    job.name.replace(['"', '\\', '\n'], "_")
}
