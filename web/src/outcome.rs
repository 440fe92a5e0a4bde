//! What the page is told of a run: the checker's report, cut to a size that a browser shows at once.

use serde_json::{Value, json};
use stress_checker::{Counterexample, Error, Report, Warning};

use crate::folders::Folder;

/// In bytes. The whole input is fetched only to be copied or downloaded.
const SHOWN: usize = 8 << 10;

pub(crate) fn start_of(text: &str, bytes: usize) -> &str {
    &text[..(0..=bytes.min(text.len())).rfind(|end| text.is_char_boundary(*end)).unwrap_or(0)]
}

impl Folder {
    /// The user knows the files by their boxes, and not by their folder.
    pub(crate) fn without_path(&self, message: &str) -> String {
        message.replace(&self.path.join("").display().to_string(), "")
    }

    pub(crate) fn trouble(&self, error: &Error) -> Value {
        match error {
            Error::Cancelled => json!({ "status": "interrupted" }),
            error => json!({ "status": "error", "message": start_of(&self.without_path(&error.to_string()), SHOWN) }),
        }
    }

    pub(crate) fn outcome(&self, report: &Report, warnings: &[Warning]) -> Value {
        let worded = |text: &dyn ToString| self.without_path(&text.to_string());
        let unjudged =
            report.tried.unjudged_because.iter().map(|it| json!({ "cases": it.cases, "reason": worded(&it.reason) }));
        json!({
            "status": report.status,
            "seed": report.seed.to_string(),
            "cases": report.cases + report.fixed_cases,
            "seconds": report.seconds,
            "message": report.trouble.as_ref().map(|it| worded(it)),
            "warnings": warnings.iter().map(|it| worded(it)).chain(report.rests_on.notes.clone()).collect::<Vec<_>>(),
            "unjudged": unjudged.collect::<Vec<_>>(),
            "unread": report.unread,
            "is_guessed": report.rests_on.guess.is_some(),
            "references": report.rests_on.references.iter().map(|it| worded(it)).collect::<Vec<_>>(),
            "counterexample": report.counterexample.as_ref().map(|found| self.counterexample(found)),
        })
    }

    fn counterexample(&self, found: &Counterexample) -> Value {
        let cut = |text: &str| start_of(text, SHOWN).to_owned();
        let known_bugs =
            found.diagnosis.iter().map(|bug| json!({ "line": null, "message": bug.sentences(), "growth": null }));
        let causes =
            found.causes.iter().map(|it| json!({ "line": it.line, "message": it.message, "growth": it.growth }));
        json!({
            "verdict": found.verdict.to_string(),
            "input": cut(&found.input),
            "bytes": found.input.len(),
            "is_cut": found.input.len() > SHOWN,
            "description": found.description,
            "parameters": found.parameters,
            "earlier_calls": found.earlier_calls.iter().map(|it| cut(it)).collect::<Vec<_>>(),
            "expected": found.expected.as_deref().map(cut),
            "actual": cut(&found.actual),
            "difference": found.difference,
            "detail": found.detail.as_deref().map(cut),
            "stderr": self.without_path(&cut(&found.stderr)),
            "is_intermittent": found.intermittent.is_some(),
            "uncertainty": found.differs_because,
            "doubt": found.differs_because.map(|it| it.to_string()),
            "example_rule": found.example_rule,
            "is_saved": found.saved.is_some(),
            "can_be_explained": found.can_be_explained,
            "figures": found.figures,
            "frames": found.picture.as_ref().map(|it| &it.frames),
            "causes": known_bugs.chain(causes).collect::<Vec<_>>(),
        })
    }
}
