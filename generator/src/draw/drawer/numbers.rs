//! Chooses the value of one number.

use rand::RngExt;

use super::Drawer;
use super::counts::MEASURED_ABOVE;
use crate::draw::pattern::Position;
use crate::draw::sequence::Domain;
use crate::draw::{DrawKind, Site, SiteRule, Stop};

/// A site with no more values than this, such as the kind of a query, is never a count.
const FEW_VALUES: u64 = 5;

impl Drawer<'_> {
    pub(super) fn number(&mut self, site: Site, kind: DrawKind, bounds: (i64, i64)) -> Result<i64, Stop> {
        self.mended_number(site, kind, bounds, |value| value)
            .inspect(|&value| self.tape.note(site, kind, bounds, value, &[]))
    }

    /// Draws a number without printing or noting it.
    /// `mend` moves a value that the grammar forbids to one that it allows.
    pub(crate) fn mended_number(
        &mut self,
        site: Site,
        kind: DrawKind,
        bounds: (i64, i64),
        mend: impl FnOnce(i64) -> i64,
    ) -> Result<i64, Stop> {
        if bounds.0 > bounds.1 {
            return Err(Stop);
        }
        let place = self.enter(site.id, kind);
        let value = mend(self.choose_number(place, bounds));
        self.sites[place].at.index += 1;
        self.leave(place, value, 1)?;
        if self.sites[place].terminator().is_some() && self.sites[place].is_a_size {
            // It counts the items of its round as well as the rounds.
            (self.sites[place].count, self.sites[place].counted_at) = (value.max(0).unsigned_abs(), self.clock);
        }
        Ok(value)
    }

    fn choose_number(&mut self, place: usize, (low, high): (i64, i64)) -> i64 {
        let (id, terminator) = (self.sites[place].id, self.sites[place].terminator().map(|(number, _)| number));
        if let Some(number) = terminator.filter(|_| self.has_reached_the_end(place)) {
            return number.clamp(low, high);
        }
        let low = if terminator == Some(low) && low < high && self.leads_the_round(place) { low + 1 } else { low };
        let limit = self.plan.limits.get(&id).filter(|_| terminator.is_none());
        let high = limit.map_or(high, |&limit| limit.clamp(low, high));

        let state = &self.sites[place];
        if let Some(pinned) = &self.plan.pinned {
            return match pinned.get(&id) {
                Some(&value) => value,
                None if high.abs_diff(low) < FEW_VALUES && state.draws == 0 => high,
                None if high.abs_diff(low) < FEW_VALUES => low + (state.draws % (high.abs_diff(low) + 1)) as i64,
                None => low.max(0).saturating_add(MEASURED_ABOVE).min(high),
            };
        }
        if let Some(&value) = state.script.and_then(|script| script.values.get(state.draws as usize)) {
            return if high < value && !state.is_a_size {
                low + (value.abs_diff(low) % (high.abs_diff(low) + 1)) as i64
            } else {
                value.clamp(low, high)
            };
        }

        let (mut bounds, mut unlike) = ((low, high), None);
        for rule in &state.items.rules {
            match (rule, rule.other_site().and_then(|other| self.latest(other))) {
                (SiteRule::AtLeast(_), Some(other)) => bounds.0 = other.clamp(bounds.0, bounds.1),
                (SiteRule::AtMost(_), Some(other)) => bounds.1 = other.clamp(bounds.0, bounds.1),
                (SiteRule::Unlike(_), Some(other)) => unlike = Some(other),
                _ => {}
            }
        }
        let seen = &state.known.values;
        let echo = state.echoes.then(|| seen[(self.plan.seed % 997 + state.draws) as usize % seen.len()]);
        // A bound for other values need not be a size: in `a[i] <= k`, k may be huge in a small input.
        let is_only_a_bound =
            self.knowledge.counted_by(id).next().is_none() && (state.size_roll * 10_000.0).fract() < 0.15;
        if state.is_a_size && (!is_only_a_bound || self.killer().is_some()) {
            let count = self.choose_count(place, self.room_for_killer(place, bounds));
            return echo.filter(|_| self.plan.is_small).map_or(count, |echo| echo.clamp(low, high));
        }

        let kinds = high.abs_diff(low).saturating_add(1);
        let kind = state.only_kind.filter(|_| kinds <= FEW_VALUES && state.at.length > kinds);
        let kind = kind.map(|kind| low + (kind as u64 % kinds) as i64);
        let proposal =
            self.end_of_edge(place, (low, high)).or_else(|| self.killer_item(place, bounds)).or(kind).or(echo);
        let state = &mut self.sites[place];
        if state.items.has(&SiteRule::Parents) {
            bounds = earlier_vertices((low, high), state.at);
        }
        let listed = state.rule(|rule| if let SiteRule::Among(listed) = rule { Some(listed) } else { None });
        let listed = listed.map(|listed| {
            &listed[listed.partition_point(|&item| item < bounds.0)..listed.partition_point(|&item| item <= bounds.1)]
        });
        let domain =
            listed.filter(|listed| !listed.is_empty()).map_or(Domain::Range(bounds.0, bounds.1), Domain::Listed);
        state.items.next(domain, state.at, proposal, unlike)
    }

    /// This site's end of an edge, if its pairs follow the pattern of a graph.
    fn end_of_edge(&mut self, place: usize, (low, high): (i64, i64)) -> Option<i64> {
        let id = self.sites[place].id;
        if let Some((_, end)) = self.pending_end.take_if(|(site, _)| *site == id) {
            return Some(end);
        }
        let partner = self.sites[place].known.partner?;
        let far_end = self.knowledge.sites.get(&partner)?;
        let must_ascend = far_end.stated.contains(&SiteRule::AtLeast(id))
            || (far_end.observed.contains(&SiteRule::AtLeast(id))
                && self.sites[place].random.random_bool(self.plan.rule_chance().max(0.5)));
        // In `u: 1..n-1, v: u+1..n` the last vertex is beyond the first site's bound.
        let beyond = self.sites[place].known.partner_reaches_further;
        let vertices = high.abs_diff(low).saturating_add(1 + u64::from(beyond));
        let (killing, state) = (self.killer_edge(place, vertices), &mut self.sites[place]);
        let (from, to) = match (killing, state.graph.as_mut()) {
            (Some(edge), graph) => graph.map_or(edge, |graph| graph.noting(edge)),
            (None, graph) => graph?.edge(vertices, state.at, &mut state.items.random),
        };
        let (from, to) = if must_ascend || beyond { (from.min(to), from.max(to)) } else { (from, to) };
        self.pending_end = Some((partner, low.saturating_add_unsigned(to)));
        Some(low.saturating_add_unsigned(from))
    }

    /// The first site with a terminator decides when the input ends.
    fn leads_the_round(&self, place: usize) -> bool {
        self.sites.iter().position(|state| state.terminator().is_some()) == Some(place)
    }

    pub(super) fn has_reached_the_end(&mut self, place: usize) -> bool {
        if self.leads_the_round(place) {
            self.is_ending = self.is_last_round(place);
        }
        self.is_ending
    }
}

/// The parents that keep a list of parents a tree. The list ends with the highest vertex. Its first item is
/// the root's mark, or the root.
fn earlier_vertices((low, high): (i64, i64), at: Position) -> (i64, i64) {
    let first = high.saturating_sub_unsigned(at.length.saturating_sub(1)).max(low);
    if at.index == 0 { (low, low) } else { (first, first.saturating_add_unsigned(at.index - 1).min(high)) }
}
