//! What a search covered, what it left unjudged, and whose word its verdict rests on.

use anstyle::Style;
use stress_checker::{Basis, BoundsTried, Maker, Report};
use stress_locale::{grouped, tr};

use super::{Page, capitalized, counted};
use crate::console::NOTABLE;

impl Page {
    pub(super) fn coverage(&mut self, report: &Report) {
        let tried = &report.tried;
        let Basis { validator, spec, guess, statement, .. } = &report.rests_on;
        self.guess(&report.rests_on);
        if [validator, spec, guess, statement].iter().any(|part| part.is_some()) || !tried.knows_the_rules {
            let source = |(maker, cases): (&Maker, &u64)| tr!("{} from {}", grouped(*cases), source_name(*maker));
            let sources = tried.made_by.iter().map(source).collect::<Vec<_>>().join(", ");
            let sources = if tried.made_by.len() > 1 { tr!("Cases: {sources}. ") } else { String::new() };
            self.say(Style::new(), &tr!("{sources}The largest input had {}.", counted(tried.largest_bytes, "{} byte")));
        }
        let missed: Vec<_> = tried.ranges.iter().flat_map(missed_bounds).collect();
        if guess.is_some() {
            self.say(NOTABLE, tr("Only inputs about as small as the samples were tried. Give the page with --statement to reach its bounds."));
        } else if !missed.is_empty() {
            self.say(NOTABLE, &tr!("Never reached: {}.", missed.join("; ")));
        } else if !tried.ranges.is_empty() {
            self.say(Style::new(), tr("Every stated bound was reached."));
        }
        if !tried.knows_the_rules {
            self.say(
                NOTABLE,
                tr("Larger inputs were not tried. With a --statement, a --spec or a --validator, stress makes them itself."),
            );
        }
        for unjudged in &tried.unjudged_because {
            let verb = if unjudged.cases == 1 { "was" } else { "were" };
            let fate = if unjudged.checked_for_crashes {
                tr("checked for crashes and limits only")
            } else {
                tr("left unjudged")
            };
            self.say(
                NOTABLE,
                &tr!("{} {verb} {fate}, because {}.", counted(unjudged.cases, "{} case"), unjudged.reason),
            );
        }
        if guess.is_some() && tried.unjudged > 0 {
            self.say(NOTABLE, tr("That speaks against the guess: the statement may forbid those inputs."));
        }
        for note in &report.rests_on.notes {
            self.say(NOTABLE, &format!("{}.", capitalized(note)));
        }
        self.unread(tr("These lines of the statement were not used:"), &report.unread);
        if !report.unread.is_empty() {
            self.gap();
        }
    }

    pub(super) fn basis(&mut self, basis: &Basis) {
        let parts = [
            (tr("the answer is from"), &basis.answer),
            (tr("the interactor is"), &basis.interactor),
            (tr("the checker is"), &basis.checker),
            (tr("the validator is"), &basis.validator),
            (tr("the constraints are from"), &basis.spec),
            (tr("the constraints are from"), &basis.statement),
        ];
        let parts: Vec<_> =
            parts.iter().filter_map(|(role, name)| Some(format!("{role} {}", name.as_ref()?))).collect();
        if !parts.is_empty() {
            self.say(Style::new(), &capitalized(&(parts.join("; ") + ".")));
        }
    }
}

fn source_name(maker: Maker) -> String {
    if maker == Maker::Mutation { maker.to_string() } else { tr!("the {maker}") }
}

fn missed_bounds(range: &BoundsTried) -> impl Iterator<Item = String> {
    let ends = [(range.low, range.least_tried, tr("least")), (range.high, range.greatest_tried, tr("most"))];
    let missed = ends.into_iter().filter(|(bound, tried, _)| bound != tried);
    missed.map(|(bound, tried, end)| tr!("{} = {bound} (the {end} was {tried})", range.name))
}
