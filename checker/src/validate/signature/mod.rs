//! What the functions of a problem take. An input that does not fit is invalid, so no harness ever sees one.

#[cfg(test)]
mod tests;
mod values;

use std::path::{Path, PathBuf};

use stress_generator::json::{Value, parse_arguments, print_arguments};
use stress_locale::tr;
use stress_runner::decode_text;
use stress_syntax::outline::{CallForm, Function, Parameter, ValueType};
pub(crate) use values::misfit;

use crate::api::excerpt::excerpt;
use crate::input::Case;

const VALUE_SHOWN: usize = 40;

#[derive(Clone, Default)]
pub(crate) struct Signature {
    /// With their files. There is at least one, and the solution's comes first.
    pub(crate) functions: Vec<(PathBuf, Function)>,
    /// The examples' answers, which show how results are to be compared.
    pub(crate) answers: Vec<Value>,
    /// The answer is the start of a list that is changed in place, and its order is free.
    pub(crate) has_unordered_prefix: bool,
}

/// Reads a function's input, and spells it in the one way that the harnesses know.
pub(crate) fn parse(bytes: &[u8]) -> Result<Case, String> {
    let advice = |cause| tr!("{cause}. The input of a function has one JSON value on a line for each argument");
    Ok(Case::of_text(print_arguments(&parse_arguments(&decode_text(bytes)).map_err(advice)?).as_bytes()))
}

impl Signature {
    pub(crate) fn function_in(&self, file: &Path) -> Option<Box<Function>> {
        self.functions.iter().find(|(path, _)| path == file).map(|(_, function)| function.clone().into())
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Function> + Clone {
        self.functions.iter().map(|(_, function)| function)
    }

    /// The solution's, if that is a function.
    pub(crate) fn first(&self) -> &Function {
        &self.functions[0].1
    }

    /// Whether the site calls one process for all its tests, so that what one call leaves behind meets the next.
    pub(crate) fn shares_a_process(&self) -> bool {
        self.first().is_from_leetcode
    }

    /// The names of an input's lines.
    pub(crate) fn names(&self) -> Vec<String> {
        self.first().inputs().into_iter().map(|line| line.name).collect()
    }

    /// The type of an input's line, from the first function that gives one.
    pub(crate) fn argument(&self, place: usize) -> ValueType {
        let mut types =
            self.functions().filter_map(|function| Some(function.inputs().into_iter().nth(place)?.value_type));
        types.find(|value_type| *value_type != ValueType::Any).unwrap_or_default()
    }

    pub(crate) fn result(&self) -> &ValueType {
        self.functions().map(Function::result).find(|it| **it != ValueType::Any).unwrap_or(&ValueType::Any)
    }

    /// Why an input cannot have this many lines, if it cannot.
    pub(crate) fn miscount(&self, count: usize) -> Option<String> {
        self.functions.iter().find_map(|(path, function)| miscount(&function.name, &function.inputs(), count, path))
    }

    pub(crate) fn misfit(&self, arguments: &[Value]) -> Option<String> {
        let objection = |(path, function): &(PathBuf, Function)| {
            wrong_type(&function.inputs(), arguments, path).or_else(|| match function.form {
                CallForm::Design => wrong_call(function, arguments[0].items(), arguments[1].items(), path),
                CallForm::Intersection => values::wrong_intersection(arguments),
                _ => None,
            })
        };
        self.miscount(arguments.len()).or_else(|| self.functions.iter().find_map(objection))
    }

    pub(crate) fn objection(&self, input: &[u8]) -> Option<String> {
        parse_arguments(&String::from_utf8_lossy(input)).map_or_else(Some, |arguments| self.misfit(&arguments))
    }
}

fn miscount(name: &str, parameters: &[Parameter], count: usize, path: &Path) -> Option<String> {
    let required = parameters.iter().filter(|parameter| !parameter.has_default).count();
    let names = || parameters.iter().map(|parameter| &*parameter.name).collect::<Vec<_>>().join(", ");
    let given = || tr!("{count} argument{}", if count == 1 { "" } else { "s" });
    let fits = (required..=parameters.len()).contains(&count);
    (!fits).then(|| tr!("it has {}, but {} defines {name}({})", given(), path.display(), names()))
}

fn wrong_type(parameters: &[Parameter], arguments: &[Value], path: &Path) -> Option<String> {
    parameters.iter().zip(arguments).find_map(|(Parameter { name, value_type, .. }, argument)| {
        let (value, wanted) = match value_type {
            ValueType::NodeValue | ValueType::CyclePosition => {
                (!values::points_into(&arguments[0], argument, value_type)).then_some((argument, value_type))?
            }
            _ => misfit(argument, value_type)?,
        };
        let range = if let ValueType::Integer(range) = wanted { value.integer().map(|_| range) } else { None };
        let range = range.map(|it| tr!(" from {} to {}", it.start(), it.end())).unwrap_or_default();
        let shown = excerpt(value.to_string().as_bytes(), VALUE_SHOWN).into_owned();
        Some(tr!("{shown} is no {wanted}{range}, which `{name}` needs in {}", path.display()))
    })
}

/// Why a design class cannot take these calls, if it cannot.
fn wrong_call(class: &Function, names: &[Value], arguments: &[Value], path: &Path) -> Option<String> {
    if names.len() != arguments.len() {
        return Some(tr!("it has {} calls, and {} lists of arguments", names.len(), arguments.len()));
    } else if names.first().and_then(Value::text) != Some(&class.name) {
        return Some(tr!("its first call must be \"{}\", the class in {}", class.name, path.display()));
    }
    names.iter().zip(arguments).enumerate().find_map(|(place, (name, given))| {
        let named = class.methods.iter().find(|method| Some(&*method.name) == name.text());
        let cause = match if place == 0 { Some(class) } else { named } {
            None => tr!("{} has no public method {name} whose types are supported", path.display()),
            Some(Function { name, parameters, .. }) => miscount(name, parameters, given.items().len(), path)
                .or_else(|| wrong_type(parameters, given.items(), path))?,
        };
        Some(tr!("call {}: {cause}", place + 1))
    })
}
