//! A recipe for one input: how large it is, and which pattern each site follows.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{Killer, SiteId, Tape};
use crate::Size;

/// The most items that one site draws.
const SMALL_ITEMS: u64 = 400;
const MEDIUM_ITEMS: u64 = 12_000;
const LARGE_ITEMS: u64 = 2_100_000;
/// A few inputs in a search may be larger, so that counts of up to ten million are reached too.
const HUGE_ITEMS: u64 = 10_000_000;
/// The largest counts of small inputs. Most mistakes show on a handful of items.
const SMALL_CAPS: [i64; 12] = [2, 3, 3, 4, 4, 5, 6, 7, 9, 12, 20, 64];

/// The first plans of each size, which try the borders.
const SMALL_OPENING: [(Counts, Theme); 8] = [
    (Counts::Least, Theme::Low),
    (Counts::Least, Theme::High),
    (Counts::Most, Theme::Tiny),
    (Counts::Most, Theme::High),
    (Counts::Least, Theme::Tiny),
    (Counts::Most, Theme::Low),
    (Counts::Most, Theme::Rising),
    (Counts::Most, Theme::Falling),
];
const LARGE_OPENING: [(Counts, Theme); 8] = [
    (Counts::Inner, Theme::Uniform),
    (Counts::Inner, Theme::High),
    (Counts::Inner, Theme::Rising),
    (Counts::First, Theme::Tiny),
    (Counts::Inner, Theme::Falling),
    (Counts::Inner, Theme::TwoBlocks),
    (Counts::Inner, Theme::Low),
    (Counts::Most, Theme::Uniform),
];
/// After the opening, this many plans of middle size each try one kind of query alone.
const KINDS_OF_QUERY: u64 = 6;
/// Then come the queries and the weights that make the most work.
const COSTLY: [Theme; 2] = [Theme::Widest, Theme::Light];
/// Then come the grids on which a search goes furthest. The climb scales up those that prove costly.
const GRIDS: [Theme; 4] = [
    Theme::Corners { is_low: true },
    Theme::Snake { is_low: true },
    Theme::Corners { is_low: false },
    Theme::Snake { is_low: false },
];

/// Each site takes its pattern from a random stream of its own. So a plan keeps its patterns when it is
/// scaled, and one site can be changed alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub seed: u64,
    pub is_small: bool,
    /// No count goes above this, unless its lower bound does.
    pub cap: i64,
    /// The most items that one site should draw.
    pub items: u64,
    pub counts: Counts,
    pub theme: Theme,
    /// From 0 to [`Plan::MOST_CAUTION`]: how closely it keeps to the known inputs.
    pub caution: u8,
    /// Sites that leave the theme, each with a seed of its own.
    pub reseeded: BTreeMap<SiteId, u64>,
    /// Upper limits on single sites.
    pub limits: BTreeMap<SiteId, i64>,
    /// Draws to give again, as far as they go and the bounds allow.
    pub script: Option<Arc<Tape>>,
    /// Makes it a measurement of the grammar: these sites are held at these values.
    pub pinned: Option<BTreeMap<SiteId, i64>>,
    /// The walk goes on past a broken rule.
    pub ignores_rules: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Counts {
    #[default]
    Mixed,
    Least,
    /// Each count is as high as it may be, the first one first.
    Most,
    /// The first count is as high as it may be, and the others as low.
    First,
    /// One test, as large as it may be.
    Inner,
    /// Several tests, each as large as it may be.
    FullTests,
}

/// What the values of all sites have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    Mixed,
    Tiny,
    Low,
    High,
    Uniform,
    Rising,
    Falling,
    TwoBlocks,
    /// Every query is of the kind with this number, and the other values are uniform.
    /// In a text of letters and a few signs, each sign is taken for a kind of query.
    OneKind(u8),
    /// Every query spans nearly the whole range. A tree is a path between those ends, in no order that suits a cache.
    Widest,
    /// Weights are far below their bound, so that many edges fit into one budget. The other values are uniform.
    Light,
    /// A grid has what is special in two far corners, on a ground of its lowest value or its highest.
    Corners {
        is_low: bool,
    },
    /// A grid is one winding corridor of its lowest value or its highest.
    Snake {
        is_low: bool,
    },
    Killer(Killer),
}

impl Plan {
    pub const KEEPS_ALL_RULES: u8 = 3;
    pub const MOST_CAUTION: u8 = 5;

    /// The plan for a size's turn with this number.
    pub fn new(seed: u64, size: Size, number: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(number.wrapping_mul(3) + size as u64);
        let is_small = size == Size::Small;
        let themes: &[Theme] = match size {
            Size::Small => {
                &[Theme::Tiny, Theme::Tiny, Theme::Tiny, Theme::Mixed, Theme::Mixed, Theme::Mixed, Theme::Uniform]
            }
            _ => &[Theme::Mixed, Theme::Mixed, Theme::Mixed, Theme::Mixed, Theme::Mixed, Theme::Uniform],
        };
        let usual = (Counts::Mixed, *themes.choose(&mut random).expect("there are themes"));
        let opening = if is_small { &SMALL_OPENING[..] } else { &LARGE_OPENING };
        let later = (0..KINDS_OF_QUERY).map(|kind| Theme::OneKind(kind as u8)).chain(COSTLY).chain(GRIDS);
        let later = later.filter(|_| size == Size::Medium).map(|theme| (Counts::Inner, theme));
        let (counts, theme) = opening.iter().copied().chain(later).nth(number as usize).unwrap_or(usual);
        let cap = if counts == Counts::Mixed { SMALL_CAPS[random.random_range(0..SMALL_CAPS.len())] } else { 3 };
        let plan =
            Self { seed: random.next_u64(), is_small, cap, items: SMALL_ITEMS, counts, theme, ..Self::default() };
        match size {
            Size::Small => plan,
            Size::Large if counts == Counts::First => Self { items: HUGE_ITEMS, ..plan.scaled(size) },
            Size::Large if theme == Theme::Rising => Self { items: HUGE_ITEMS / 2, ..plan.scaled(size) },
            _ => plan.scaled(size),
        }
    }

    /// The plan for the largest input that is made against a library.
    pub fn killing(seed: u64, killer: Killer) -> Self {
        Self { theme: Theme::Killer(killer), caution: Self::KEEPS_ALL_RULES, ..Self::new(seed, Size::Large, 0) }
    }

    /// The plan that gives a scanned input again.
    pub fn replaying(tape: Tape) -> Self {
        let plan = Self::new(0, Size::Large, 0);
        Self { script: Some(tape.into()), items: u64::MAX, caution: Self::MOST_CAUTION, ..plan }
    }

    /// The same patterns at another size.
    pub fn scaled(self, size: Size) -> Self {
        match size {
            // A count may have to be odd, or a power of two.
            Size::Small => Self { cap: [40, 32, 41][(self.seed % 3) as usize], items: MEDIUM_ITEMS, ..self },
            Size::Medium => Self { cap: MEDIUM_ITEMS as i64, items: MEDIUM_ITEMS, ..self },
            Size::Large => Self { cap: i64::MAX, items: LARGE_ITEMS, ..self },
        }
    }

    /// For a plan that has proved costly at middle size: the same patterns, on as much input as may be.
    pub fn at_its_worst(self) -> Self {
        let counts = if self.counts == Counts::Inner { Counts::FullTests } else { self.counts };
        Self { counts, items: HUGE_ITEMS / 2, ..self.scaled(Size::Large) }
    }

    /// The plan to try after this one has led to an invalid input this many times. Each keeps closer to
    /// the known inputs.
    pub fn retry(&self, failures: u8) -> Self {
        const CAUTIONS: [u8; 12] = [0, 1, 2, 1, 3, 2, 3, 3, 4, 3, 4, 5];
        let caution = CAUTIONS.get(usize::from(failures)).copied().unwrap_or(Self::MOST_CAUTION).max(self.caution);
        // A theme such as "all low" may itself be what is not allowed.
        let is_mostly_uniform = matches!(self.theme, Theme::OneKind(_) | Theme::Widest | Theme::Light);
        let may_be_at_fault = failures > if is_mostly_uniform { CAUTIONS.len() as u8 } else { 4 };
        let theme = if may_be_at_fault { Theme::Mixed } else { self.theme };
        let seed = self.seed.wrapping_add(if self.reseeded.is_empty() || failures > 4 { failures.into() } else { 0 });
        Self { seed, caution, theme, ..self.clone() }
    }

    /// This plan with other patterns at one or two of these sites.
    pub fn varied(&self, sites: &[SiteId], seed: u64) -> Self {
        let (mut plan, mut random) = (self.clone(), ChaCha8Rng::seed_from_u64(seed));
        let changes = random.random_range(1..=2);
        for &site in sites.sample(&mut random, changes) {
            plan.reseeded.insert(site, random.next_u64());
        }
        plan
    }

    /// The random stream of one part of a site.
    pub(super) fn stream(&self, site: SiteId, part: u64) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.reseeded.get(&site).copied().unwrap_or(self.seed));
        random.set_stream(site.wrapping_add(part));
        random
    }

    pub(super) fn theme_at(&self, site: SiteId) -> (Counts, Theme) {
        if self.reseeded.contains_key(&site) { (Counts::Mixed, Theme::Mixed) } else { (self.counts, self.theme) }
    }

    /// The chance that a rule which was only observed is kept.
    pub(super) fn rule_chance(&self) -> f64 {
        [0.0, 0.5, 0.85].get(usize::from(self.caution)).copied().unwrap_or(1.0)
    }

    /// The chance that a site only repeats the values of the known inputs.
    pub(super) fn echo_chance(&self) -> f64 {
        [0.0, 0.0, 0.05, 0.1, 0.5].get(usize::from(self.caution)).copied().unwrap_or(1.0)
    }
}
