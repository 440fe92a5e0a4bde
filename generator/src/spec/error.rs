//! What is wrong with a spec, and where.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use stress_locale::tr;

/// A stretch of the spec's text, in bytes.
pub(super) type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecError {
    pub span: Span,
    pub message: String,
    /// The likely fix.
    pub help: String,
    /// It is a rule on all the rounds of a repeat, but stands inside that repeat.
    pub(super) belongs_outside: bool,
}

impl SpecError {
    pub(super) fn new(span: &Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into(), help: help.into(), belongs_outside: false }
    }

    /// The message, the line with a caret under the place, and the fix. `origin` names the spec.
    pub fn render(&self, origin: &str, source: &str) -> String {
        let snippet = Snippet::source(source).path(origin).annotation(AnnotationKind::Primary.span(self.span.clone()));
        let title = Level::ERROR.no_name().primary_title(&self.message);
        Renderer::plain().render(&[title.element(snippet).element(Level::HELP.message(&self.help))])
    }
}

pub(super) fn refuse<T>(span: &Span, message: impl Into<String>, help: impl Into<String>) -> Result<T, SpecError> {
    Err(SpecError::new(span, message, help))
}

pub(super) fn belongs_outside<T>(span: &Span, name: &str) -> Result<T, SpecError> {
    let help = tr("to take in all the rounds of a `repeat`, put this after its `}`");
    Err(SpecError { belongs_outside: true, ..SpecError::new(span, tr!("`{name}` is no list here"), help) })
}

/// "did you mean …?", if one of the known words is nearly this one.
pub(super) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let distance = |known: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &known.to_lowercase());
    let near = known.into_iter().filter(|known| *known != word && distance(known) <= word.chars().count() / 3);
    near.min_by_key(|known| distance(known)).map(|known| tr!("did you mean `{known}`?"))
}

/// Why a walk through a spec stopped: this part of the spec was not met.
#[derive(Debug)]
pub(super) struct Refusal {
    pub(super) rule: Span,
    pub(super) cause: String,
}

pub(super) type Walked<T> = Result<T, Refusal>;

impl Refusal {
    pub(super) fn new(rule: &Span, cause: impl Into<String>) -> Self {
        Self { rule: rule.clone(), cause: cause.into() }
    }
}
