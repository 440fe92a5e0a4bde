//! Shrinking by edits to the text, which keep counts in step with what they count. The structure is a
//! guess, so this runs only with a validator.

mod document;
mod lists;
mod values;

use document::{Document, Edit};

use super::Minimizer;
use crate::Method;
use crate::problem::{Custom, Text};

const AFRESH: u64 = 800;
/// Random changes help only where few values have to come out right.
const MOST_TOKENS_AFRESH: usize = 200;

type Pass = for<'a> fn(&'a Document<'a>) -> Box<dyn Iterator<Item = Edit> + Send + 'a>;

const CUTS: [Pass; 3] = [
    |document| Box::new(lists::delete_items(document)),
    |document| Box::new(lists::contract_edges(document)),
    |document| Box::new(lists::delete_blocks(document)),
];
const LOWERINGS: [Pass; 5] = [
    |document| Box::new(values::close_gaps(document)),
    |document| Box::new(values::flatten(document)),
    |document| Box::new(values::lower_together(document)),
    |document| Box::new(values::lower_each(document)),
    |document| Box::new(values::lower_characters(document)),
];

pub(super) fn minimize(minimizer: &mut Minimizer<Custom>) {
    let mut round = 0;
    // Values are lowered only once nothing can be cut, since most of them will not survive.
    while CUTS.iter().any(|pass| sweep(minimizer, *pass))
        || LOWERINGS.iter().filter(|pass| sweep(minimizer, **pass)).count() > 0
        || afresh(minimizer, round)
    {
        round += 1;
    }
}

fn sweep(minimizer: &mut Minimizer<Custom>, pass: Pass) -> bool {
    minimizer.sweep(|minimizer, place| {
        let best = Some(minimizer.best.input.clone()).filter(|_| !minimizer.is_out_of_time())?;
        let document = Document::new(&best.bytes);
        let realize = |edit, _: stress_runner::Cancel| Some((Text::new(&document.apply(edit)), ()));
        minimizer.attempt(Method::Text, pass(&document).skip(place), realize).map(|(position, ())| position)
    })
}

/// A shorter list with other values, for when no item can go unless the rest change as well.
fn afresh(minimizer: &mut Minimizer<Custom>, round: u64) -> bool {
    let best = minimizer.best.input.clone();
    if best.tokens > MOST_TOKENS_AFRESH {
        return false;
    }
    let document = Document::new(&best.bytes);
    let cuts: Vec<_> = lists::delete_items(&document).chain(lists::contract_edges(&document)).collect();
    let seeds = (round * AFRESH..).take(if cuts.is_empty() { 0 } else { AFRESH as usize });
    let realize = |seed: u64, _: stress_runner::Cancel| {
        let shorter = document.apply(cuts[seed as usize % cuts.len()].clone());
        let shorter = Document::new(&shorter);
        Some((Text::new(&shorter.apply(values::scramble(&shorter, seed))), ()))
    };
    minimizer.attempt(Method::Text, seeds, realize).is_some()
}
