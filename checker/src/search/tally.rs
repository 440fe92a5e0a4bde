//! Counts what a search has tried, and turns each finished case into feedback for the sources.

use std::collections::HashSet;
use std::sync::Arc;

use stress_generator::Size;
use stress_generator::draw::{DrawKind, SiteId, SiteRecord, Tape, UNBOUNDED};
use stress_generator::text::{integer, tokens};
use stress_locale::tr;

use super::lineup::Cleared;
use super::variety::{Fate, Variety};
use crate::cases::Feedback;
use crate::input::{Case, fingerprint};
use crate::verdict::Candidate;
use crate::{BoundsTried, Maker, Reason, Report, Unjudged};

/// A case larger than this is not kept until the end of its round.
const LARGEST_KEPT: usize = 1 << 14;
const TOKENS_OF_A_KIND: usize = 3;

/// What is kept of a case that did not fail.
pub(super) struct TriedCase {
    maker: Option<Maker>,
    fingerprint: u64,
    /// 0 for a typed case, which is printed to learn its size only if it is the largest of its search.
    bytes: usize,
    tape: Option<Arc<Tape>>,
    answer_kind: Option<u64>,
    unjudged: Option<Unjudged>,
    feedback: Feedback,
}

impl TriedCase {
    pub(super) fn of(candidate: Candidate, size: Size, tape: Option<Arc<Tape>>, cleared: Cleared) -> Self {
        let (Candidate { case, maker, provenance, .. }, Cleared { answer, time, unjudged }) = (candidate, cleared);
        let bytes = if let Case::Text(text) = &case { text.bytes.len() } else { 0 };
        let fingerprint = case.fingerprint();
        let feedback = Feedback {
            size,
            case: (bytes <= LARGEST_KEPT).then_some(case),
            provenance,
            time,
            was_judged: unjudged.is_none(),
            is_novel: false,
        };
        Self { maker, fingerprint, bytes, tape, answer_kind: answer.as_deref().map(kind_of), unjudged, feedback }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) report: Report,
    pub(super) variety: Variety,
    /// The smallest legal input on which the user's reference crashed.
    pub(super) reference_crash: Option<Case>,
    greatest: Option<Case>,
    answer_kinds: HashSet<u64>,
    /// The site of each of the report's ranges.
    sites: Vec<SiteId>,
}

impl Tally {
    /// Counts a case. Unless it was left wholly unjudged, the sources can learn from it. With `crashes_only`, a run
    /// that ends well is all the verdict that was asked for.
    pub(super) fn add(&mut self, entry: TriedCase, crashes_only: bool) -> Option<Feedback> {
        let TriedCase { maker, fingerprint, bytes, tape, answer_kind, unjudged, feedback } = entry;
        let fate = match unjudged.as_ref().map(|unjudged| (&unjudged.reason, unjudged.checked_for_crashes)) {
            Some((Reason::Illegal(_), _)) => Fate::Illegal,
            Some((Reason::ReferenceCrashes(_), true)) => {
                self.reference_crash = self.reference_crash.take().into_iter().chain(feedback.case.clone()).min();
                Fate::Unjudged
            }
            Some((_, ended_well)) if !(ended_well && crashes_only) => Fate::Unjudged,
            _ => Fate::Judged,
        };
        self.variety.note(fingerprint, maker.is_some(), fate);
        let tried = &mut self.report.tried;
        if let Some(unjudged) = unjudged {
            let was_run = unjudged.checked_for_crashes;
            tried.unjudged += 1;
            match tried.unjudged_because.iter_mut().find(|known| known.reason == unjudged.reason) {
                Some(known) => known.cases += 1,
                None => tried.unjudged_because.push(unjudged),
            }
            was_run.then_some(())?;
        }
        match maker {
            Some(maker) => {
                self.report.cases += 1;
                *tried.made_by.entry(maker).or_default() += 1;
            }
            None => self.report.fixed_cases += 1,
        }
        tried.largest_bytes = tried.largest_bytes.max(bytes as u64);
        if bytes == 0 && feedback.case > self.greatest {
            self.greatest.clone_from(&feedback.case);
        }
        self.widen_ranges(tape.as_deref());
        let is_novel = answer_kind.is_some_and(|kind| self.answer_kinds.insert(kind));
        Some(Feedback { is_novel, ..feedback })
    }

    /// The cases so far, whether or not they were judged.
    pub(super) fn count(&self) -> u64 {
        self.report.cases + self.report.fixed_cases + self.report.tried.unjudged
    }

    pub(super) fn widen_ranges(&mut self, tape: Option<&Tape>) {
        tape.iter().flat_map(|tape| &tape.sites).for_each(|site| self.widen_range(site));
    }

    fn widen_range(&mut self, site: &SiteRecord) {
        let name = || match site.kind {
            DrawKind::Word => tr!("the length of {}", site.label()),
            _ => site.label().to_owned(),
        };
        let (ranges, &SiteRecord { low, high, least, greatest, .. }) = (&mut self.report.tried.ranges, site);
        match self.sites.iter().position(|&known| known == site.id).map(|place| &mut ranges[place]) {
            Some(range) => {
                (range.low, range.high) = (range.low.min(low), range.high.max(high));
                (range.least_tried, range.greatest_tried) =
                    (range.least_tried.min(least), range.greatest_tried.max(greatest));
                // A site that reads several items is named without the index: `a`, not `a[1]`.
                if site.draws > 1 && range.name.len() != name().len() {
                    range.name = name();
                }
            }
            None if site.kind == DrawKind::Integer || (site.kind == DrawKind::Word && high < UNBOUNDED) => {
                self.sites.push(site.id);
                ranges.push(BoundsTried { name: name(), low, high, least_tried: least, greatest_tried: greatest });
            }
            None => {}
        }
    }

    /// Whether measuring more cases could show a bound to have been reached.
    pub(super) fn has_open_bounds(&self) -> bool {
        let ranges = &self.report.tried.ranges;
        ranges.is_empty()
            || ranges.iter().any(|range| (range.least_tried, range.greatest_tried) != (range.low, range.high))
    }

    pub(super) fn finish(&mut self) -> Report {
        let greatest = self.greatest.take().map_or(0, |case| case.text().len() as u64);
        self.report.tried.largest_bytes = self.report.tried.largest_bytes.max(greatest);
        std::mem::take(&mut self.report)
    }
}

/// A rough class of answers: how long it is, and for its first tokens the word, or a number's sign and size.
fn kind_of(answer: &[u8]) -> u64 {
    const LONGEST_WORD: usize = 12;
    let class = |token: &[u8]| match integer(token) {
        Some(number) => (number.signum() * i64::from(u64::BITS - number.unsigned_abs().leading_zeros()), 0),
        None if token.len() <= LONGEST_WORD && token.iter().all(u8::is_ascii_uppercase) => (0, fingerprint(&token)),
        None => (0, token.len().ilog2().into()),
    };
    let mut words = tokens(answer);
    let first = words.next().map(class);
    let signs = words.take(TOKENS_OF_A_KIND).fold(0, |signs, token| 4 * signs + class(token).0.signum() + 2);
    fingerprint(&(first, signs, answer.len().checked_ilog2()))
}
