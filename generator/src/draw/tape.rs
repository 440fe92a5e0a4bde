//! The record of one walk through a grammar.

use serde::{Deserialize, Serialize};
use stress_locale::{tr, untranslated};

use super::{Site, SiteId};
use crate::text::{integer, tokens};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tape {
    /// In the order of their first draws.
    pub sites: Vec<SiteRecord>,
    /// The place in `sites` of each draw in turn, if the draws were kept.
    pub order: Vec<u16>,
    keeps_draws: bool,
    /// Whether the bounds had room for the killer that the plan asked for.
    pub has_killer: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DrawKind {
    #[default]
    Integer,
    /// Its values are in units of its last decimal.
    Real,
    /// Its values are the words' lengths.
    Word,
    /// A loop that runs to the end of the input. Its value is the number of rounds.
    Rounds,
    /// Its values are places in a list of words or branches.
    Choice,
}

/// What one site drew.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SiteRecord {
    pub id: SiteId,
    pub name: String,
    pub kind: DrawKind,
    /// The widest bounds that it gave.
    pub low: i64,
    pub high: i64,
    /// The extremes that it drew.
    pub least: i64,
    pub greatest: i64,
    pub draws: u64,
    /// How many numbers or characters it drew, and how often one was above or below the one before.
    pub items: u64,
    pub rises: u64,
    pub falls: u64,
    last_item: i64,
    /// If the draws were kept: each value, and the words end to end.
    pub values: Vec<i64>,
    #[serde(with = "serde_bytes")]
    characters: Vec<u8>,
}

impl Tape {
    pub(crate) fn new(keeps_draws: bool) -> Self {
        Self { keeps_draws, ..Self::default() }
    }

    /// The best that can be said of a text with no grammar: a few numbers on its first line, and then the rest.
    pub fn of_unknown_format(text: &[u8], keeps_draws: bool) -> Self {
        const HEADER: [&str; 3] =
            [untranslated("the first number"), untranslated("the second"), untranslated("the third")];
        let (mut tape, bounds) = (Self::new(keeps_draws), (i64::MIN, i64::MAX));
        let header = tokens(text.split(|&byte| byte == b'\n').next().unwrap_or_default()).count();
        for (place, token) in tokens(text).enumerate() {
            let name = HEADER.get(place).filter(|_| place < header && header <= HEADER.len());
            match integer(token) {
                Some(number) => tape.note(
                    Site::new(0, name.map_or(tr("the numbers"), |it| tr(it))),
                    DrawKind::Integer,
                    bounds,
                    number,
                    &[],
                ),
                None => tape.note(Site::new(0, "text"), DrawKind::Word, bounds, token.len() as i64, token),
            }
        }
        tape
    }

    pub fn site(&self, id: SiteId) -> Option<&SiteRecord> {
        self.sites.iter().find(|site| site.id == id)
    }

    pub(crate) fn note(&mut self, site: Site, kind: DrawKind, (low, high): (i64, i64), value: i64, word: &[u8]) {
        let place = self.sites.iter().position(|known| known.id == site.id).unwrap_or_else(|| {
            let (id, name, least, greatest) = (site.id, site.name.to_owned(), value, value);
            self.sites.push(SiteRecord { id, name, kind, low, high, least, greatest, ..SiteRecord::default() });
            self.sites.len() - 1
        });
        let record = &mut self.sites[place];
        (record.low, record.high) = (record.low.min(low), record.high.max(high));
        (record.least, record.greatest) = (record.least.min(value), record.greatest.max(value));
        record.draws += 1;
        match kind {
            DrawKind::Word => word.iter().for_each(|&character| record.note_item(character.into())),
            _ => record.note_item(value),
        }
        if self.keeps_draws {
            record.values.push(value);
            record.characters.extend(word);
            self.order.push(place as u16);
        }
    }

    /// A line on what a large input is like, such as `n = 200000, a all equal`.
    pub fn describe(&self) -> String {
        const MOST_PARTS: usize = 6;
        let parts: Vec<_> = self.sites.iter().filter_map(SiteRecord::describe).take(MOST_PARTS).collect();
        parts.join(", ")
    }
}

impl SiteRecord {
    fn note_item(&mut self, item: i64) {
        self.rises += u64::from(self.items > 0 && item > self.last_item);
        self.falls += u64::from(self.items > 0 && item < self.last_item);
        (self.items, self.last_item) = (self.items + 1, item);
    }

    /// The words that it drew, if the draws were kept.
    pub fn words(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let lengths = self.values.iter().filter(|_| self.kind == DrawKind::Word);
        lengths.scan(&self.characters[..], |rest, &length| rest.split_off(..length as usize))
    }

    /// Its name, without the number of the item that it was first asked for.
    pub fn label(&self) -> &str {
        let numbered = self.name.trim_end_matches(|end: char| end.is_ascii_digit() || "_[] ".contains(end));
        let name = if self.draws > 1 && !numbered.is_empty() { numbered } else { &self.name };
        if name.is_empty() { tr("a value") } else { name }
    }

    fn describe(&self) -> Option<String> {
        let (name, changes) = (self.label(), self.rises + self.falls);
        let look = match (self.rises, self.falls) {
            (0, 0) => tr("all equal"),
            _ if changes == 1 => tr("in two blocks"),
            (_, 0) => tr("rising"),
            (0, _) => tr("falling"),
            _ if changes < self.items / 10 => tr("mostly equal"),
            _ => "",
        };
        match (self.kind, self.draws) {
            (DrawKind::Integer, 1) => Some(format!("{name} = {}", self.least)),
            (DrawKind::Rounds, _) => Some(tr!("{} rounds", self.greatest)),
            (DrawKind::Word, 1) if self.items == 1 => None,
            (DrawKind::Word, 1) => Some(tr!("{name} of {} characters {look}", self.items).trim_end().to_owned()),
            _ if self.draws == 1 || look.is_empty() => None,
            _ => Some(format!("{name} {look}")),
        }
    }
}
