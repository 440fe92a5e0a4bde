//! The third step: facts and a format become a spec. A fact is kept only if the spec still draws inputs with it, and
//! still accepts every sample.

mod bounds;
mod comparisons;
mod graphs;
mod indices;
mod intervals;
mod number_kinds;
mod open_ends;
mod properties;
mod rules;
mod shapes;
mod size;
mod spelling;
mod unnamed;
mod values;
mod writer;

use std::collections::BTreeSet;

use bounds::AllBounds;
use rules::{Claim, Rules};
use stress_locale::tr;
use writer::DraftWriter;

use crate::layout::InputFormat;
use crate::sentences::facts::{Expression, GraphProperty, Property, Relation, StatedFact};
use crate::sentences::{EdgeKind, Sentence, Weight};

/// Further facts are left unread.
const MOST_CLAIMS: usize = 200;
/// Once some fact is found to be at fault, at most this many specs are tried to find out which.
const MOST_TRIALS: usize = 48;

pub(crate) struct Drafted {
    pub(crate) text: String,
    /// The sentences that are not in it whole.
    pub(crate) unread: BTreeSet<usize>,
    /// What was taken from the samples.
    pub(crate) unbounded: Vec<String>,
    pub(crate) notes: Vec<String>,
}

/// `holds` says whether a spec's text can be used, and accepts the samples.
pub(crate) fn draft(format: &InputFormat, sentences: &[Sentence], holds: &dyn Fn(&str) -> bool) -> Option<Drafted> {
    let (all, claims, mut failed) = bind(format, sentences);
    let write = |rules: &Rules| write(rules, sentences, holds);
    let (mut drafted, kept) = match write(&all) {
        Some(drafted) => (drafted, claims),
        None => {
            let (mut rules, mut kept) = (Rules::new(format, sentences), Vec::new());
            let mut drafted = write(&rules)?;
            let mut pending: Vec<&[Claim]> = vec![&claims];
            for trial in 0.. {
                let Some(some) = pending.pop() else { break };
                let mut with_them = rules.clone();
                let is_worth_a_trial =
                    (1..MOST_TRIALS).contains(&trial) && some.iter().all(|claim| with_them.add(claim));
                match is_worth_a_trial.then(|| write(&with_them)).flatten() {
                    Some(better) => {
                        (rules, drafted) = (with_them, better);
                        kept.extend_from_slice(some);
                    }
                    None if some.len() > 1 => pending.extend([&some[some.len() / 2..], &some[..some.len() / 2]]),
                    None => failed.extend_from_slice(some),
                }
            }
            (drafted, kept)
        }
    };
    let counts = |claim: &&Claim| match sentences[claim.sentence].weight {
        Weight::Constraint => true,
        Weight::Introduction => is_a_rule(&claim.fact) && !kept.iter().any(|other| is_alike(&other.fact, &claim.fact)),
        Weight::Hint => false,
    };
    drafted.unread.extend(failed.iter().filter(counts).map(|claim| claim.sentence));
    drafted.unread.extend((0..sentences.len()).filter(|&place| !sentences[place].is_understood));
    Some(drafted)
}

/// The rules, the claims that are in them, and those that could not be bound.
fn bind<'a>(format: &'a InputFormat, sentences: &[Sentence]) -> (Rules<'a>, Vec<Claim>, Vec<Claim>) {
    let has_constraints = sentences.iter().any(|it| it.section == crate::page::PageSection::Constraints);
    let claims = sentences.iter().enumerate().flat_map(|(sentence, it)| {
        it.facts.iter().map(move |fact| Claim { sentence, fact: fact.clone(), query_kind: it.query_kind() })
    });
    // Where a page lists its constraints, a bound in its story is part of the task.
    let is_of_the_task = |claim: &Claim| {
        sentences[claim.sentence].weight != Weight::Constraint
            && matches!(&claim.fact, StatedFact::Compare(left, Relation::Less | Relation::AtMost, right) if has_constraints || (left.has_a_name() && right.has_a_name() && !sentences[claim.sentence].facts.iter().any(has_a_number)))
    };
    let mut claims: Vec<_> = claims.filter(|claim| !is_of_the_task(claim)).collect();
    // Bounds come first, since a rule such as `distinct` needs room, and what has no name comes by elimination.
    claims.sort_by_key(|it| {
        let is_unnamed = unnamed::is_unnamed(&it.fact);
        (is_unnamed, is_a_rule(&it.fact) && !is_unnamed, sentences[it.sentence].weight != Weight::Constraint)
    });
    let mut failed = claims.split_off(claims.len().min(MOST_CLAIMS));
    // A spec's `connected` takes no notice of directions.
    if sentences.iter().any(|it| it.edges == Some(EdgeKind::Directed)) {
        failed.extend(claims.extract_if(.., |claim| claim.fact == StatedFact::Graph(GraphProperty::Connected)));
    }
    let (mut rules, mut bound) = (Rules::new(format, sentences), Vec::new());
    for same_sentence in claims.chunk_by(|one, other| one.sentence == other.sentence) {
        let is_unnamed = same_sentence.iter().any(|claim| unnamed::is_unnamed(&claim.fact));
        let before = is_unnamed.then(|| (rules.clone(), AllBounds::stated(&rules)));
        for claim in same_sentence {
            let facts = match &before {
                Some((rules, bounds)) if unnamed::is_unnamed(&claim.fact) => {
                    let is_a_constraint = sentences[claim.sentence].weight == Weight::Constraint;
                    if is_a_constraint || format.is_a_function && is_a_rule(&claim.fact) {
                        unnamed::named(&claim.fact, claim.sentence, rules, bounds)
                    } else {
                        Vec::new()
                    }
                }
                _ => vec![claim.fact.clone()],
            };
            let is_in_passing =
                matches!(claim.fact, StatedFact::Has(_, Property::AtLeast(_) | Property::Text | Property::Columns(_)));
            failed.extend((facts.is_empty() && !is_in_passing).then(|| claim.clone()));
            for claim in facts.into_iter().map(|fact| Claim { fact, ..*claim }) {
                if rules.add(&claim) { bound.push(claim) } else { failed.push(claim) }
            }
        }
    }
    (rules, bound, failed)
}

fn has_a_number(fact: &StatedFact) -> bool {
    matches!(fact, StatedFact::Compare(_, _, right) if !right.has_a_name() && *right != Expression::Unnamed { is_generic: true })
}

/// A rule that would be missed, and no size or name.
fn is_a_rule(fact: &StatedFact) -> bool {
    use Property::{Balanced, Contains, Distinct, Ordered, Permutation, Remainder};
    matches!(
        fact,
        StatedFact::Graph(_)
            | StatedFact::Compare(_, Relation::Unequal, _)
            | StatedFact::Has(
                _,
                Distinct
                    | Ordered(_)
                    | Permutation(_)
                    | Remainder(..)
                    | Property::Prime
                    | Property::PowerOfTwo
                    | Balanced
                    | Contains { .. }
            )
    )
}

/// The story often says in words what the constraints say again.
fn is_alike(kept: &StatedFact, failed: &StatedFact) -> bool {
    use Property::{Distinct, Ordered, Permutation};
    match (kept, failed) {
        (
            StatedFact::Has(_, Distinct | Permutation(_) | Ordered("increasing")),
            StatedFact::Has(_, Distinct | Permutation(_)),
        ) => true,
        // "Arrays of distinct integers a and b" is said of each.
        (StatedFact::Has(one, Distinct | Ordered("increasing")), StatedFact::Compare(other, Relation::Unequal, _)) => {
            one.parts().iter().any(|part| part.own_name().is_some() && part.own_name() == other.own_name())
        }
        (StatedFact::Has(_, one), StatedFact::Has(_, other)) => {
            std::mem::discriminant(one) == std::mem::discriminant(other)
        }
        (StatedFact::Compare(one, Relation::Unequal, _), StatedFact::Has(_, Distinct)) => one.has_a_name(),
        _ => kept == failed,
    }
}

fn write(rules: &Rules, sentences: &[Sentence], holds: &dyn Fn(&str) -> bool) -> Option<Drafted> {
    let ((mut rules, settled), keys) = (shapes::as_in_the_examples(rules), shapes::keys(rules));
    keys.iter().for_each(|&id| rules.variables[id].list_rules.extend([("distinct", Vec::new())]));
    let rules = &rules;
    let attempt = |rules: &Rules, bounds: &AllBounds, mut notes: Vec<String>| {
        let DraftWriter { text, mut unbounded, names, .. } = DraftWriter::write(rules, bounds, sentences);
        unbounded.extend(settled.iter().map(|&id| tr!("`{}` is not given, so it is as in the examples", names[id])));
        notes.extend(keys.iter().map(|&id| tr!("no name comes twice in `{}`, as in the examples", names[id])));
        holds(&text).then_some(Drafted { text, unread: BTreeSet::new(), unbounded, notes })
    };
    let bounds = AllBounds::new(rules);
    // The generator would find this out only by drawing large inputs in vain.
    if bounds.has_a_contradiction() {
        return None;
    }
    attempt(rules, &bounds, Vec::new()).or_else(|| {
        let limited = size::limited(rules, &bounds)?;
        let note = tr!(
            "the statement allows inputs too large to test, so each list is held to {} items in all",
            size::MOST_ITEMS
        );
        attempt(&limited, &AllBounds::new(&limited), vec![note])
    })
}
