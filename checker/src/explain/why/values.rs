//! The values that variables take, in the user's program and in the reference, on the same inputs.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use stress_runner::trial::{EditedSource, Sighting, Trial};
use stress_runner::{Recipe, RunMode};
use stress_syntax::edits::EditableSource;

use super::repair::Repair;
use crate::input::Case;
use crate::program::helper::feeding_within;
use crate::{Divergence, Error, LineValues};

const TRIAL_TIME: Duration = Duration::from_millis(300);
/// Two variables play one part if at least this share of their values are the same.
const LEAST_LIKENESS: f64 = 0.5;
/// Fewer passing runs than this could agree by chance.
const FEWEST_AGREEING: usize = 3;
const MOST_VALUES_SHOWN: usize = 8;

/// What each run saw. The first is of the failing input, and the others are of inputs that pass.
#[derive(Clone, Default)]
pub(super) struct Sightings(Vec<Vec<Sighting>>);

impl Repair<'_> {
    /// Empty if the watched text does not compile.
    pub(super) fn watch(&self, recipe: &Recipe, source: &EditableSource, cases: &[&Case]) -> Result<Sightings, Error> {
        let edited = EditedSource { text: source.watched(), takes_trials: true, is_unoptimized: true, standard: None };
        let recipe = Recipe { edited: Some(edited.into()), cold: false, ..recipe.clone() };
        let Some(program) = self.session.build_if_possible(&recipe, &|| self.is_over())? else {
            return Ok(Sightings::default());
        };
        let run = |case: &&Case| {
            let input = case.text();
            let mut request = feeding_within(6 * TRIAL_TIME, &input, RunMode::Quick);
            request.trial = Some(Trial { time: TRIAL_TIME, takes_notes: true, ..Trial::default() });
            Ok(program.run(&request, &|| self.is_over())?.notes.values)
        };
        cases.iter().map(run).collect::<Result<_, Error>>().map(Sightings)
    }
}

/// The sightings at which a variable has changed.
fn history<'a>(run: &'a [Sighting], name: &str) -> Vec<&'a Sighting> {
    let mut history: Vec<_> = run.iter().filter(|it| it.name == name).collect();
    history.dedup_by(|later, earlier| later.value == earlier.value);
    history
}

impl Sightings {
    /// For each variable, its values in each run.
    fn values(&self) -> BTreeMap<&str, BTreeSet<(usize, &str)>> {
        let mut values: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (place, run) in self.0.iter().enumerate() {
            run.iter().for_each(|it| values.entry(&*it.name).or_default().extend([(place, &*it.value)]));
        }
        values
    }

    /// For each of the reference's variables, the one here that holds the most of the same values.
    pub(super) fn counterparts(&self, reference: &Self) -> BTreeMap<String, String> {
        let (own, mut pairs) = (self.values(), Vec::new());
        for (theirs, values) in reference.values() {
            for (name, own) in &own {
                let likeness = own.intersection(&values).count() as f64 / own.union(&values).count() as f64;
                let bonus = if name.eq_ignore_ascii_case(theirs) { 0.2 } else { 0.0 };
                pairs.push((likeness + bonus, theirs, *name));
            }
        }
        pairs.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (mut counterparts, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for (_, theirs, name) in pairs.into_iter().filter(|(likeness, ..)| *likeness >= LEAST_LIKENESS) {
            if !counterparts.contains_key(theirs) && taken.insert(name) {
                counterparts.insert(theirs.to_owned(), name.to_owned());
            }
        }
        counterparts
    }

    /// The first wrong value of a variable that goes step for step with its counterpart wherever the program passes.
    pub(super) fn divergence(&self, reference: &Self, counterparts: &BTreeMap<String, String>) -> Option<Divergence> {
        let ((failing, passing), (theirs, their_passing)) = self.0.split_first().zip(reference.0.split_first())?;
        let values = |run, name| history(run, name).into_iter().map(|it| it.value.as_str()).collect::<Vec<_>>();
        let differing = counterparts.iter().filter_map(|(their_name, name)| {
            let runs: Vec<_> = passing
                .iter()
                .zip(their_passing)
                .map(|(own, theirs)| (values(own, name), values(theirs, their_name)))
                .collect();
            let different: BTreeSet<_> = runs.iter().map(|(own, _)| own).collect();
            let keeps_step = different.len() >= FEWEST_AGREEING && runs.iter().all(|(own, theirs)| own == theirs);
            let mut steps = history(failing, name).into_iter().zip(history(theirs, their_name));
            steps.find(|(own, theirs)| own.value != theirs.value).filter(|_| keeps_step)
        });
        let (own, theirs) = differing.min_by_key(|(own, _)| failing.iter().position(|it| std::ptr::eq(it, *own)))?;
        Some(Divergence {
            line: own.line,
            name: own.name.clone(),
            value: own.value.clone(),
            expected: theirs.value.clone(),
        })
    }

    /// The last few values of each variable on a line, in the failing run.
    pub(super) fn on_line(&self, line: usize) -> Vec<LineValues> {
        let run: Vec<_> = self.0.iter().take(1).flatten().filter(|it| it.line == line).cloned().collect();
        let mut seen = BTreeSet::new();
        let of_name = |name: &str| {
            let history = history(&run, name);
            let skipped = history.len().saturating_sub(MOST_VALUES_SHOWN);
            LineValues {
                line,
                name: name.to_owned(),
                skipped,
                values: history[skipped..].iter().map(|it| it.value.clone()).collect(),
            }
        };
        run.iter().filter(|it| seen.insert(&it.name)).map(|it| of_name(&it.name)).collect()
    }
}
