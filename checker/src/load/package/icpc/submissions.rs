//! An ICPC package's submissions, and what their folders and `submissions.yaml` expect of them.

use std::collections::BTreeMap;

use fast_glob::glob_match;
use serde::Deserialize;
use serde::de::IgnoredAny;
use stress_locale::tr;
use stress_runner::Purpose;

use super::IcpcFolder;
use super::program::BuildHints;
use crate::Error;
use crate::load::expectation::{Expected, Verdicts};
use crate::load::package::Package;
use crate::load::package::files::{entries, fault_in};

const RULES: &str = "submissions.yaml";
/// The keys that have no bearing on a verdict.
const REMARKS: [&str; 3] = ["authors", "model_solution", "use_for_time_limit"];

/// What holds for the submissions that a pattern matches.
#[derive(Default, Deserialize)]
#[serde(default)]
struct SubmissionRule {
    language: Option<String>,
    entrypoint: Option<String>,
    permitted: Option<Verdicts>,
    required: Option<Verdicts>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

impl IcpcFolder<'_> {
    pub(super) fn add_submissions(&self, package: &mut Package) -> Result<(), Error> {
        let submissions = self.path.join("submissions");
        let file = submissions.join(RULES);
        let written: BTreeMap<String, Option<SubmissionRule>> = self.settings.read_yaml(&file)?;
        let rules = written.iter().filter_map(|(pattern, rule)| Some((pattern, rule.as_ref()?)));
        for (pattern, rule) in rules.clone() {
            fast_glob::validate(pattern).map_err(|_| fault_in(&file, tr!("`{pattern}` is not a valid pattern")))?;
            for key in rule.others.keys().filter(|key| !REMARKS.contains(&key.as_str())) {
                package.skip_in_check(&file, &tr!("the rule `{key}` of `{pattern}` is not supported"));
            }
        }

        for folder in entries(&submissions)? {
            let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
            for path in entries(&folder)? {
                let name = format!("{folder_name}/{}", path.file_name().unwrap_or_default().display());
                let (mut expected, mut hints) =
                    (usual_in(&folder_name, self.settings.is_legacy()), BuildHints::default());
                // A rule under the folder's own name replaces the usual one. Any other adds to it.
                if let Some(Some(own)) = written.get(&*folder_name) {
                    expected.permitted = own.permitted.unwrap_or(expected.permitted);
                    expected.required.retain(|_| own.required.is_none());
                }
                let is_named = |pattern: &str| glob_match(pattern, &name) || glob_match(pattern, &*folder_name);
                for (pattern, rule) in rules.clone().filter(|(pattern, _)| is_named(pattern.trim_end_matches('/'))) {
                    expected.permitted = expected.permitted.shared_with(rule.permitted.unwrap_or(Verdicts::ANY));
                    if expected.permitted == Verdicts::default() {
                        return Err(fault_in(&file, tr!("with `{pattern}`, no verdict is permitted for {name}")));
                    }
                    expected.required.extend(rule.required);
                    hints.language = rule.language.clone().or(hints.language);
                    hints.entrypoint = rule.entrypoint.clone().or(hints.entrypoint);
                }
                package.add_submission(self.program(&path, Purpose::Solver, &hints)?, expected);
            }
        }
        // The first reference answers every new input. C and C++ are quick, and the sanitizers can question them.
        package.references.sort_by_key(|reference| {
            !matches!(reference.program().and_then(|recipe| recipe.language.as_deref()), Some("c" | "cpp"))
        });
        Ok(())
    }
}

fn usual_in(folder: &str, is_legacy: bool) -> Expected {
    match folder {
        "accepted" => Expected::only(Verdicts::ACCEPTED),
        "rejected" => Expected::sometimes(Verdicts::REJECTED),
        "wrong_answer" => Expected::fails_only_by(Verdicts::WRONG),
        "time_limit_exceeded" if is_legacy => Expected {
            permitted: Verdicts::ACCEPTED | Verdicts::WRONG | Verdicts::SLOW,
            required: vec![Verdicts::SLOW],
        },
        "time_limit_exceeded" => Expected::fails_only_by(Verdicts::SLOW),
        "run_time_error" if is_legacy => Expected::sometimes(Verdicts::CRASH),
        "run_time_error" => Expected::fails_only_by(Verdicts::CRASH),
        "brute_force" => Expected::fails_only_by(Verdicts::SLOW | Verdicts::CRASH),
        _ => Expected::only(Verdicts::ANY),
    }
}
