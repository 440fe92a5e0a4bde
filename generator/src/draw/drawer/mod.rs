//! Answers a grammar from a plan, and writes down the input that results.

mod counts;
mod killing;
mod numbers;
mod site;
mod words;

use killing::Killing;
use site::SiteState;

use super::{
    DrawKind, Extent, Knowledge, LARGEST_INPUT, Plan, Site, SiteId, SiteRule, Stop, Tape, Walk, Walker, WordForm,
};
use crate::text::number::printed;

/// A grammar may have a loop that nothing is known of. A walk stops at this many times the planned items.
const OVERRUN: u64 = 12;

pub(crate) struct Drawer<'a> {
    plan: &'a Plan,
    knowledge: &'a Knowledge,
    sites: Vec<SiteState<'a>>,
    /// How many draws have been made, and the value of the last.
    clock: u64,
    previous_draw: i64,
    items_left: u64,
    /// The far end of the edge whose near end has just been drawn.
    pending_end: Option<(SiteId, i64)>,
    /// The input is in its last round, in which each site draws its terminator.
    is_ending: bool,
    has_broken_a_rule: bool,
    killing: Killing,
    has_met_its_killer: bool,
    text: Vec<u8>,
    tape: Tape,
}

impl<'a> Drawer<'a> {
    pub(crate) fn new(plan: &'a Plan, knowledge: &'a Knowledge, keeps_draws: bool) -> Self {
        let items_left = plan.items.max(knowledge.least_items).saturating_mul(OVERRUN);
        let (sites, clock, previous_draw, pending_end, is_ending, has_broken_a_rule, text) = Default::default();
        let tape = Tape::new(keeps_draws);
        Self {
            plan,
            knowledge,
            sites,
            clock,
            previous_draw,
            items_left,
            pending_end,
            is_ending,
            has_broken_a_rule,
            killing: Killing::default(),
            has_met_its_killer: false,
            text,
            tape,
        }
    }

    /// For a grammar that knows where a site's list starts, its length and width, and which items it must hold.
    pub(crate) fn announce_list(&mut self, site: SiteId, kind: DrawKind, size: [u64; 2], rules: Vec<SiteRule>) {
        let place = self.enter(site, kind);
        let state = &mut self.sites[place];
        state.start_list(size[0], size[1]);
        (state.is_announced, state.items.announced) = (true, rules);
    }

    pub(crate) fn has_met_its_killer(&self) -> bool {
        self.has_met_its_killer
    }

    /// Draws a word without printing or noting it.
    pub(crate) fn next_word(&mut self, site: Site, form: &WordForm, extent: Extent) -> Result<Vec<u8>, Stop> {
        let place = self.enter(site.id, DrawKind::Word);
        let word = self.choose_word(place, form, extent)?;
        self.sites[place].remember(word.clone());
        self.leave(place, word.len() as i64, word.len() as u64).map(|()| word)
    }

    fn state(&self, site: SiteId) -> Option<&SiteState<'a>> {
        self.sites.iter().find(|state| state.id == site)
    }

    /// The value that a site drew last.
    fn latest(&self, site: SiteId) -> Option<i64> {
        self.state(site).filter(|state| state.draws > 0).map(|state| state.latest)
    }

    /// Finds a site's state, and starts a new list there if one of its counts has been drawn since.
    fn enter(&mut self, site: SiteId, kind: DrawKind) -> usize {
        let place = self.sites.iter().position(|state| state.id == site).unwrap_or_else(|| {
            self.sites.push(SiteState::new(site, kind, self.plan, self.knowledge));
            self.sites.len() - 1
        });
        let SiteState { known, drawn_at, draws, is_announced, .. } = self.sites[place];
        let is_newer = |count: &super::Counter| self.state(count.site).is_some_and(|count| count.counted_at > drawn_at);
        if !is_announced && (draws == 0 || known.counts.iter().any(is_newer)) {
            let direct = known.counts.iter().filter(|count| count.is_direct);
            let sides = direct
                .filter_map(|count| self.state(count.site).map(|state| (state.counted_at, state.count, count.degree)));
            let powers = sides.clone().map(|(_, side, degree)| side.saturating_pow(degree));
            let length = powers.fold(known.factor.max(1), u64::saturating_mul);
            let width = sides.max().map_or(length.isqrt(), |(_, side, _)| side);
            self.sites[place].start_list(length, width);
        }
        self.sites[place].at.previous_draw = self.previous_draw;
        place
    }

    fn leave(&mut self, place: usize, value: i64, items: u64) -> Result<(), Stop> {
        self.clock += 1;
        let state = &mut self.sites[place];
        (state.latest, state.drawn_at, self.previous_draw) = (value, self.clock, value);
        (state.draws, state.draws_in_list) = (state.draws + 1, state.draws_in_list + 1);
        if state.rounds.is_none() {
            (state.count, state.counted_at) = (value.max(0).unsigned_abs(), self.clock);
        }
        self.items_left = self.items_left.checked_sub(items.max(1)).ok_or(Stop)?;
        if self.text.len() > LARGEST_INPUT { Err(Stop) } else { Ok(()) }
    }
}

impl Walker for Drawer<'_> {
    fn integer(&mut self, site: Site, low: i64, high: i64) -> Result<i64, Stop> {
        let value = self.number(site, DrawKind::Integer, (low, high))?;
        self.text.extend(itoa::Buffer::new().format(value).as_bytes());
        Ok(value)
    }

    fn real(&mut self, site: Site, low: f64, high: f64, decimals: u32) -> Result<f64, Stop> {
        let scale = 10i64.checked_pow(decimals).ok_or(Stop)?;
        // Without the allowance, a bound such as 0.07 would lose its last unit to binary rounding.
        let bounds = ((low * scale as f64 - 1e-6).ceil() as i64, (high * scale as f64 + 1e-6).floor() as i64);
        let units = self.number(site, DrawKind::Real, bounds)?;
        self.text.extend(printed(units.into(), decimals).bytes());
        Ok(units as f64 / scale as f64)
    }

    fn word(&mut self, site: Site, form: &WordForm, extent: Extent) -> Result<&[u8], Stop> {
        let (start, word) = (self.text.len(), self.next_word(site, form, extent)?);
        self.text.extend(&word);
        self.text.extend((extent == Extent::Line).then_some(b'\n'));
        self.tape.note(site, DrawKind::Word, form.lengths(), word.len() as i64, &word);
        if self.text.len() > LARGEST_INPUT { Err(Stop) } else { Ok(&self.text[start..start + word.len()]) }
    }

    fn literal(&mut self, byte: u8) -> Result<(), Stop> {
        self.text.push(byte);
        if self.text.len() > LARGEST_INPUT { Err(Stop) } else { Ok(()) }
    }

    fn has_more(&mut self, site: Site) -> Result<bool, Stop> {
        let place = self.enter(site.id, DrawKind::Rounds);
        let is_new = self.sites[place].rounds.is_none();
        let has_more = !self.is_last_round(place);
        if is_new {
            self.tape.note(site, DrawKind::Rounds, (0, i64::MAX), self.sites[place].count as i64, &[]);
        }
        self.leave(place, self.previous_draw, 1)?;
        Ok(has_more)
    }

    fn broken_rule(&mut self) -> Result<(), Stop> {
        self.has_broken_a_rule = true;
        if self.plan.ignores_rules { Ok(()) } else { Err(Stop) }
    }

    fn finish(&mut self, is_valid: bool) -> Walk {
        // A measurement is whole even if it broke a rule, and its text is of no use.
        let text = if is_valid && !self.has_broken_a_rule { std::mem::take(&mut self.text) } else { Vec::new() };
        self.tape.has_killer = self.has_met_its_killer;
        Walk { is_valid, text, tape: std::mem::take(&mut self.tape) }
    }
}
