//! What a whole search comes to when it has found nothing: a pass, or "could not test".

use stress_locale::tr;

use crate::Reason;

/// A pass rests on at least this many different inputs, where that many exist.
const ENOUGH_INPUTS: usize = 100;
/// Of the cases that `--iters` asks for, one in this many must be a new input with a verdict.
const ASKED_PER_NEEDED: u64 = 4;

/// How much a search has judged. The counts are of different inputs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Thoroughness {
    pub(crate) judged: usize,
    /// Legal inputs that never got a verdict.
    pub(crate) unjudged: usize,
    pub(crate) commonest_reason: Option<Reason>,
    /// The number of generated cases that the user asked for.
    pub(crate) asked: Option<u64>,
    /// There is no other input to try: the sources only repeat themselves, or the tests are the judge's own.
    pub(crate) has_seen_all: bool,
    pub(crate) has_sources: bool,
    pub(crate) is_guessed: bool,
    pub(crate) ran_out_of_time: bool,
}

/// Why a search that found nothing is no pass. Each completes "because …".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Shortfall {
    #[error("{0}{advice}", advice = .0.advice())]
    Unjudged(Reason),
    #[error("{}", tr("nothing makes more inputs. Give the problem's page with --statement, a --spec or a --generator"))]
    NoSource,
    #[error("{}", tr("the time was up. Allow more with --duration or --iters"))]
    NoTime,
    #[error("{}", tr("--iters is 0, and there is no sample or saved case"))]
    NoneAsked,
    #[error(
        "{}",
        tr("the guess from the samples allows few others. Give the problem's page with --statement, or a --spec")
    )]
    NarrowGuess,
    #[error(
        "{}",
        tr(
            "the same inputs kept coming. A generator must use its seed, the first argument; srand(time(0)) and a fixed \
         seed do not"
        )
    )]
    Repeats,
}

pub(crate) fn shortfall(search: &Thoroughness) -> Option<Shortfall> {
    let asked = search.asked.map_or(ENOUGH_INPUTS, |asked| (asked / ASKED_PER_NEEDED).try_into().unwrap_or(usize::MAX));
    let is_complete = search.has_seen_all && search.unjudged == 0;
    if search.judged >= if is_complete { 1 } else { asked.clamp(1, ENOUGH_INPUTS) } {
        return None;
    }
    Some(match search.commonest_reason.clone() {
        Some(reason) if search.has_sources || search.judged == 0 => Shortfall::Unjudged(reason),
        _ if search.asked == Some(0) => Shortfall::NoneAsked,
        _ if !search.has_sources => Shortfall::NoSource,
        _ if search.ran_out_of_time || search.judged == 0 => Shortfall::NoTime,
        _ if search.is_guessed => Shortfall::NarrowGuess,
        _ => Shortfall::Repeats,
    })
}
