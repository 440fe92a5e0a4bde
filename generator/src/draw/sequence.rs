//! A list of items that follows a pattern as far as its rules allow.

use std::collections::{HashMap, HashSet};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::SiteRule;
use super::pattern::{Contour, Pattern, Position};
use crate::rules::ListRule::{Ascending, Descending};

/// The items that a sequence chooses among.
#[derive(Clone, Copy)]
pub(super) enum Domain<'a> {
    Range(i64, i64),
    Listed(&'a [i64]),
}

pub(super) struct Sequence<'a> {
    pattern: Pattern,
    pub(super) rules: Vec<&'a SiteRule>,
    /// Rules on where items occur, for the current list only.
    pub(super) announced: Vec<SiteRule>,
    pub(super) random: ChaCha8Rng,
    /// Items whose places in this list are already decided, and items that may come nowhere else.
    placed: HashMap<u64, i64>,
    reserved: Vec<i64>,
    /// The list so far, if a rule needs it.
    items: Vec<i64>,
    used: HashSet<i64>,
    /// Where the search for an unused item goes on.
    cursor: Option<i64>,
    last: Option<i64>,
}

impl<'a> Sequence<'a> {
    pub(super) fn new(mut pattern: Pattern, rules: Vec<&'a SiteRule>, random: ChaCha8Rng) -> Self {
        let order = rules.iter().find_map(|rule| match rule {
            SiteRule::List(Ascending) => Some(true),
            SiteRule::List(Descending) => Some(false),
            _ => None,
        });
        pattern.shape = match (order, pattern.shape) {
            (Some(rises), Contour::TwoBlocks { share, .. }) => Contour::TwoBlocks { rises, share },
            (Some(rises), Contour::Slope { by_ones, .. }) => Contour::Slope { rises, by_ones },
            (_, shape) => shape,
        };
        let (placed, reserved, items, used, cursor, last) = Default::default();
        Self { pattern, rules, announced: Vec::new(), random, placed, reserved, items, used, cursor, last }
    }

    pub(super) fn has(&self, rule: &SiteRule) -> bool {
        self.rules.contains(&rule)
    }

    /// The next item. `proposal` takes the place of the pattern's, and `unlike` is an item to avoid.
    pub(super) fn next(&mut self, domain: Domain, at: Position, proposal: Option<i64>, unlike: Option<i64>) -> i64 {
        if at.index == 0 {
            self.start_list(at);
        }
        let (row, column) = (at.index / at.width.max(1), at.index % at.width.max(1));
        let is_symmetric = self.has(&SiteRule::Symmetric);
        let mirrored = self.items.get((column * at.width + row) as usize).filter(|_| is_symmetric && column < row);
        let diagonal = self.rules.iter().find_map(|rule| match rule {
            SiteRule::Diagonal(item) if row == column => Some(item),
            _ => None,
        });
        let item = match (self.placed.get(&at.index).or(mirrored).or(diagonal), domain) {
            (Some(&item), Domain::Range(low, high)) if (low..=high).contains(&item) => item,
            (Some(&item), Domain::Listed(_)) => item,
            (_, Domain::Range(low, high)) => self.free_item((low, high), at, proposal, unlike, |item| item),
            (None, Domain::Listed(listed)) => {
                let proposal =
                    proposal.and_then(|item| listed.iter().position(|&known| known == item)).map(|place| place as i64);
                self.free_item((0, listed.len() as i64 - 1), at, proposal, unlike, |place| listed[place as usize])
            }
        };
        if is_symmetric {
            self.items.push(item);
        }
        item
    }

    fn start_list(&mut self, at: Position) {
        (self.placed, self.used, self.reserved, self.items, self.cursor, self.last) = Default::default();
        let end = at.length.max(1) - 1;
        let rules = self.rules.iter().copied().chain(&self.announced);
        for rule in rules.clone() {
            match *rule {
                SiteRule::StartsWith(item) => self.placed.insert(0, item),
                SiteRule::EndsWith(item) => self.placed.insert(end, item),
                _ => None,
            };
        }
        let mut corners = [0, end].into_iter().cycle();
        for rule in rules {
            let SiteRule::Occurs { item, least, most } = *rule else { continue };
            if matches!(self.pattern.shape, Contour::Corners { .. }) && at.width > 0 && most < u64::MAX {
                let free = from_a_corner(corners.next().unwrap_or(0), at).filter(|it| !self.placed.contains_key(it));
                let free: Vec<_> = free.take(most.min(at.length / 3).max(least) as usize).collect();
                self.placed.extend(free.into_iter().map(|place| (place, item)));
                self.reserved.push(item);
                continue;
            }
            // With no upper limit, the pattern decides how many more there are.
            let is_limited = most < u64::MAX;
            let wanted =
                if is_limited { self.random.random_range(least..=most.min(at.length).max(least)) } else { least };
            let mut count = self.placed.values().filter(|&&placed| placed == item).count() as u64;
            // The ends of a grid are its far corners, between which the way is longest.
            let mut place = [0, end, self.random.random_range(0..=end)][self.random.random_range(0..6usize).min(2)];
            while count < wanted && (self.placed.len() as u64) <= end {
                count += u64::from(!self.placed.contains_key(&place));
                self.placed.entry(place).or_insert(item);
                place = self.random.random_range(0..=end);
            }
            self.reserved.extend(is_limited.then_some(item));
        }
    }

    /// Chooses a place between the bounds, and gives the item that `item_at` finds there.
    fn free_item(
        &mut self,
        (mut low, mut high): (i64, i64),
        at: Position,
        proposal: Option<i64>,
        unlike: Option<i64>,
        item_at: impl Fn(i64) -> i64,
    ) -> i64 {
        let is_distinct = self.has(&SiteRule::DISTINCT) || self.has(&SiteRule::DistinctCharacters);
        let room = if is_distinct { at.length } else { 1 + self.reserved.len() as u64 };
        let mut place = proposal.unwrap_or_else(|| self.pattern.value((low, high), at, room, &mut self.random));

        let (ascends, descends) = (self.has(&SiteRule::List(Ascending)), self.has(&SiteRule::List(Descending)));
        if ascends || descends {
            let left = at.length.saturating_sub(at.index + 1);
            let (gap, to_spare) = if is_distinct { (1, left) } else { (0, 0) };
            if ascends {
                low = self.last.map_or(low, |last| last.saturating_add(gap).clamp(low, high));
                high = high.saturating_sub_unsigned(to_spare).max(low);
            } else {
                high = self.last.map_or(high, |last| last.saturating_sub(gap).clamp(low, high));
                low = low.saturating_add_unsigned(to_spare).min(high);
            }
            // Random values in order would stick at the far end, so each takes only its share of what is left.
            if proposal.is_none()
                && !matches!(
                    self.pattern.shape,
                    Contour::Constant(_) | Contour::Slope { .. } | Contour::TwoBlocks { .. }
                )
            {
                let (from, drawn) = (if ascends { low } else { high }, place.clamp(low, high));
                let step = (i128::from(drawn) - i128::from(from)) * 4 / (i128::from(left) + 4);
                place = (i128::from(from) + step) as i64;
            }
        }

        place = place.clamp(low, high);
        let is_taken = |used: &HashSet<i64>, place| {
            let item = item_at(place);
            Some(item) == unlike || self.reserved.contains(&item) || used.contains(&item)
        };
        if is_distinct && is_taken(&self.used, place) {
            // One cursor serves the whole list, so that filling a range takes linear time.
            place = self.cursor.filter(|cursor| (low..=high).contains(cursor)).unwrap_or(place);
        }
        let tries = high.abs_diff(low).min((self.used.len() + self.reserved.len()) as u64 + 1);
        for _ in 0..tries {
            if !is_taken(&self.used, place) {
                break;
            }
            place = if place == high { low } else { place + 1 };
            self.cursor = Some(place);
        }
        if is_distinct && self.used.len() as u64 <= high.abs_diff(low) {
            self.used.insert(item_at(place));
        }
        self.last = Some(place);
        item_at(place)
    }
}

/// The places of a grid by their distance from its first place or its last.
fn from_a_corner(corner: u64, Position { length, width, .. }: Position) -> impl Iterator<Item = u64> {
    let diagonal = move |distance: u64| (0..=distance.min(width - 1)).map(move |it| (distance - it) * width + it);
    (0..length / width + width)
        .flat_map(diagonal)
        .filter(move |place| *place < length)
        .map(move |it| corner.abs_diff(it))
}
