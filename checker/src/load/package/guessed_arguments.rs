//! With only a function's examples to go on, guesses what its arguments may be.

use std::sync::Arc;

use stress_generator::guess::{ArgumentForm, Likeness, guess_arguments};
use stress_generator::json::structures::{CallGuess, MethodHead, NodeGuess, NodeShape, StructureGuess};
use stress_generator::json::{Value, parse_arguments, print_arguments};
use stress_locale::{tr, untranslated};
use stress_runner::{Cancel, Request};
use stress_syntax::outline::{CallForm, Function, ValueType};

use super::Package;
use crate::Error;
use crate::load::fixed::FixedCase;
use crate::validate::InputValidator;
use crate::validate::signature::Signature;
use crate::validate::spec::NamedSpec;

const NAME: &str = untranslated("a guess from the examples");

/// Gives the package a spec, or if none fits, a likeness under which the examples themselves are varied.
pub(super) fn guess(package: &mut Package) {
    let Some(signature) = package.signature.clone().filter(|_| package.needs_a_guess()) else { return };
    let mut examples: Vec<_> = package.fixed.iter().filter_map(FixedCase::arguments).collect();
    // The search reports an example that does not fit, and one may leave out an argument that has a default.
    let count = examples.iter().map(Vec::len).max();
    examples.retain(|example| signature.misfit(example).is_none() && Some(example.len()) == count);
    if examples.is_empty() {
        return;
    }
    if signature.first().form == CallForm::Design {
        package.structures =
            CallGuess::of(method_heads(&signature), &examples).map(StructureGuess::Calls).map(Arc::new);
    } else if let Some(shape) = node_shape(&signature) {
        package.structures = Some(Arc::new(StructureGuess::Nodes(NodeGuess::of(shape, &examples))));
    } else {
        package.spec = fitting_spec(&signature, &examples).map(Arc::new);
        package.likeness = package.spec.is_none().then(|| Arc::new(Likeness::of(&examples)));
    }
}

/// The class and the methods that every solver has. One that other methods call may be no part of the problem.
fn method_heads(signature: &Signature) -> Vec<MethodHead> {
    let class = signature.first();
    let is_shared =
        |method: &&Function| signature.functions().all(|it| it.methods.iter().any(|it| it.name == method.name));
    let head = |function: &Function| MethodHead {
        name: function.name.clone(),
        parameters: function.parameters.iter().map(|parameter| parameter.name.clone()).collect(),
        is_a_helper: function.is_a_helper || signature.functions.len() == 1,
    };
    [class].into_iter().chain(class.methods.iter().filter(is_shared)).map(head).collect()
}

fn node_shape(signature: &Signature) -> Option<NodeShape> {
    match (signature.first().form, signature.argument(0)) {
        (CallForm::Cycle, _) => Some(NodeShape::Cycle),
        (CallForm::InnerNode, _) => Some(NodeShape::InnerNode),
        (CallForm::Intersection, _) => Some(NodeShape::Intersection),
        (_, ValueType::NaryNode) => Some(NodeShape::NaryTree),
        (_, ValueType::GraphNode) => Some(NodeShape::Graph),
        (_, ValueType::RandomNode) => Some(NodeShape::RandomList),
        _ => None,
    }
}

fn fitting_spec(signature: &Signature, examples: &[Vec<Value>]) -> Option<NamedSpec> {
    let form = |place| match signature.argument(place) {
        ValueType::TreeNode | ValueType::NextNode => ArgumentForm::Tree,
        ValueType::NodeValue => ArgumentForm::NodeValue,
        _ => ArgumentForm::Plain,
    };
    let parameters: Vec<_> = signature.names().into_iter().zip((0..).map(form)).collect();
    let guessed = NamedSpec::parse(tr(NAME), &guess_arguments(&parameters, examples)?, Some(signature)).ok()?;
    let inputs: Vec<_> = examples.iter().map(|example| print_arguments(example)).collect();
    inputs.iter().all(|input| guessed.spec.objection(input.as_bytes()).is_none()).then(|| guessed.guessed_from(&inputs))
}

impl InputValidator for Likeness {
    fn name(&self) -> String {
        tr(NAME).to_owned()
    }

    fn objection(&self, request: Request, _: Cancel) -> Result<Option<String>, Error> {
        Ok(unlikeness(request, |arguments| self.holds_in(arguments)))
    }

    fn is_a_guess(&self) -> bool {
        true
    }
}

impl InputValidator for StructureGuess {
    fn name(&self) -> String {
        tr(NAME).to_owned()
    }

    fn objection(&self, request: Request, _: Cancel) -> Result<Option<String>, Error> {
        Ok(unlikeness(request, |arguments| self.holds_in(arguments)))
    }

    fn is_a_guess(&self) -> bool {
        true
    }
}

fn unlikeness(request: Request, holds_in: impl Fn(&[Value]) -> bool) -> Option<String> {
    let is_alike = parse_arguments(&String::from_utf8_lossy(request.stdin)).is_ok_and(|it| holds_in(&it));
    (!is_alike).then(|| tr("it is unlike the examples").to_owned())
}
