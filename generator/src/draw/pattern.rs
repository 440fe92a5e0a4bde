//! The patterns that a list of values can follow. Uniform noise passes most slow programs: they need all
//! values equal, or sorted, or in two blocks.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Theme;

/// The part of a site's range that a pattern keeps to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Band {
    Whole,
    /// This many values, as near to 0 as the bounds allow.
    Tiny(i64),
    Bottom(i64),
    Top(i64),
    /// Values with up to this share of the range's bits.
    Bits(f64),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Contour {
    Uniform,
    /// Every number of bits is equally likely.
    LogUniform,
    /// One value, at this share of the window.
    Constant(f64),
    /// This many values, spread over the window.
    Few(u32),
    /// From one end of the window to the other, evenly or by steps of one.
    Slope {
        rises: bool,
        by_ones: bool,
    },
    /// Up and then down, or down and then up.
    Peak {
        rises: bool,
    },
    /// One end of the window for this share of the list, and then the other.
    TwoBlocks {
        rises: bool,
        share: f64,
    },
    /// The window's first few values, over and over.
    Cycle(u64),
    /// One end of the window, with random values at this rate.
    Sparse {
        is_low: bool,
        rate: f64,
    },
    /// Borders, powers of two and of ten, and their neighbours.
    Special,
    /// Near the value that was drawn last, at whatever site.
    Step(i64),
    /// In a grid: walls with a gap at alternate ends, which make the longest path.
    Snake {
        is_low: bool,
    },
    /// In a grid: one end of the window, with other values in the first corner and in the last.
    Corners {
        is_low: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub(super) window: Band,
    pub(super) shape: Contour,
}

/// Where in its list a value goes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    pub(super) index: u64,
    /// The expected length of the list, and of a row if it is a grid.
    pub(super) length: u64,
    pub(super) width: u64,
    pub(super) previous_draw: i64,
}

/// What a site's values are for, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SiteRole {
    Single,
    /// A single value that says where a route starts.
    Start,
    List,
    Grid,
    Weight,
}

impl Pattern {
    pub(super) fn choose(theme: Theme, role: SiteRole, is_small: bool, random: &mut ChaCha8Rng) -> Self {
        let whole = |shape| Self { window: Band::Whole, shape };
        let is_a_start = role == SiteRole::Start;
        let role = if is_a_start { SiteRole::Single } else { role };
        match theme {
            // These themes lay out a path, and the longest route runs from its first vertex to its last.
            Theme::High | Theme::Rising if is_a_start && !is_small => whole(Contour::Constant(0.0)),
            Theme::Low => whole(Contour::Constant(0.0)),
            Theme::High => whole(Contour::Constant(1.0)),
            Theme::Rising | Theme::TwoBlocks if role == SiteRole::Single => whole(Contour::Constant(1.0)),
            // Such as the start of a search, which must be the first vertex for a funnel to be entered.
            Theme::Falling if role == SiteRole::Single => whole(Contour::Constant(0.0)),
            Theme::Rising | Theme::Falling => whole(Contour::Slope { rises: theme == Theme::Rising, by_ones: false }),
            Theme::TwoBlocks => Self { window: Band::Tiny(2), shape: Contour::TwoBlocks { rises: true, share: 0.5 } },
            Theme::Corners { is_low } if role == SiteRole::Grid => whole(Contour::Corners { is_low }),
            Theme::Snake { is_low } if role == SiteRole::Grid => whole(Contour::Snake { is_low }),
            Theme::Corners { is_low } | Theme::Snake { is_low } if role == SiteRole::Single => {
                whole(if is_low { Contour::Constant(0.5) } else { Contour::Uniform })
            }
            Theme::Killer(killer) if role == SiteRole::Single => {
                whole(Contour::Constant(if killer.is_a_graph() { 0.0 } else { 1.0 }))
            }
            Theme::Corners { .. } | Theme::Snake { .. } => Self::list(role, is_small, random),
            // Once a killer's own edges are used up, no other may be a short cut.
            Theme::Killer(_) if role == SiteRole::Weight => whole(Contour::Constant(1.0)),
            Theme::Widest | Theme::Light if role == SiteRole::Single => {
                whole(Contour::Constant(if is_a_start { 0.0 } else { 1.0 }))
            }
            // What follows a range may be a rank in it, as in "the k-th of i..j".
            Theme::Widest if role == SiteRole::Weight => whole(Contour::Constant(0.5)),
            Theme::Light if role == SiteRole::Weight => Self { window: Band::Bits(0.5), shape: Contour::Uniform },
            Theme::Uniform | Theme::OneKind(_) | Theme::Widest | Theme::Light | Theme::Killer(_) => {
                whole(Contour::Uniform)
            }
            Theme::Tiny if random.random_bool(0.85) => Self { window: tiny(random), shape: Contour::Uniform },
            Theme::Tiny | Theme::Mixed if role == SiteRole::Single => Self::single(is_small, random),
            Theme::Tiny | Theme::Mixed => Self::list(role, is_small, random),
        }
    }

    fn single(is_small: bool, random: &mut ChaCha8Rng) -> Self {
        let options = [
            (Band::Whole, Contour::Constant(1.0), if is_small { 2 } else { 8 }),
            (Band::Whole, Contour::Constant(0.0), 4),
            (Band::Top(8), Contour::Uniform, 2),
            (tiny(random), Contour::Uniform, if is_small { 5 } else { 2 }),
            (Band::Whole, Contour::Uniform, 2),
            (Band::Whole, Contour::LogUniform, 3),
            (Band::Whole, Contour::Special, 2),
            (Band::Whole, Contour::Step(2), 1),
        ];
        let &(window, shape, _) = options.choose_weighted(random, |option| option.2).expect("the weights are valid");
        Self { window, shape }
    }

    fn list(role: SiteRole, is_small: bool, random: &mut ChaCha8Rng) -> Self {
        let (rises, by_ones, share) = (random.random(), random.random(), random.random());
        let rate = *[0.3, 0.1, 0.01, 0.0001].choose(random).filter(|_| !is_small).unwrap_or(&0.25);
        let if_role = |wanted, weight| if role == wanted { weight } else { 0 };
        let shapes = [
            (Contour::Uniform, if is_small { 16 } else { 6 }),
            (Contour::LogUniform, 1),
            (Contour::Constant(0.0), 2),
            (Contour::Constant(1.0), 3),
            (Contour::Constant(share), 1),
            (Contour::Few(random.random_range(2..=4)), 2),
            (Contour::Slope { rises, by_ones }, 4),
            (Contour::Slope { rises: false, by_ones }, if_role(SiteRole::Weight, 10)),
            (Contour::Peak { rises }, 1),
            (Contour::TwoBlocks { rises, share: if by_ones { 0.5 } else { share } }, 2),
            (Contour::Cycle(random.random_range(2..=3)), 1),
            (Contour::Sparse { is_low: rises, rate }, 2 + if_role(SiteRole::Grid, 8)),
            (Contour::Special, 2),
            (Contour::Step(random.random_range(1..=3)), 1),
            (Contour::Snake { is_low: rises }, if_role(SiteRole::Grid, 3)),
            (Contour::Corners { is_low: rises }, if_role(SiteRole::Grid, 3)),
        ];
        let windows = [
            (Band::Whole, if is_small { 4 } else { 9 }),
            (tiny(random), 3),
            (Band::Bottom(random.random_range(2..=8)), 1),
            (Band::Top(random.random_range(2..=8)), 1),
            (Band::Bits(random.random()), 2),
        ];
        let &(shape, _) = shapes.choose_weighted(random, |option| option.1).expect("the weights are valid");
        let &(window, _) = windows.choose_weighted(random, |option| option.1).expect("the weights are valid");
        Self { window, shape }
    }

    /// A value between the bounds. The window is made wide enough for `room` different values.
    pub(super) fn value(&self, bounds: (i64, i64), at: Position, room: u64, random: &mut ChaCha8Rng) -> i64 {
        let (low, high) = self.window.within(bounds, room);
        let span = high.abs_diff(low);
        let share = |share: f64| {
            if share >= 1.0 {
                high
            } else {
                low.saturating_add_unsigned(((span as f64 + 1.0) * share) as u64).min(high)
            }
        };
        let end = |is_low: bool| if is_low { low } else { high };
        let progress = at.index as f64 / at.length.saturating_sub(1).max(1) as f64;
        match self.shape {
            Contour::Uniform => random.random_range(low..=high),
            Contour::LogUniform => {
                let (low, high) = Band::Bits(random.random()).within((low, high), 1);
                random.random_range(low..=high)
            }
            Contour::Constant(at) => share(at),
            Contour::Few(count) => share(f64::from(random.random_range(0..count)) / f64::from(count - 1)),
            Contour::Slope { rises: true, by_ones: true } if span >= at.length => {
                low.saturating_add_unsigned(at.index).min(high)
            }
            Contour::Slope { rises: false, by_ones: true } if span >= at.length => {
                high.saturating_sub_unsigned(at.index).max(low)
            }
            Contour::Slope { rises, .. } => share(if rises { progress } else { 1.0 - progress }),
            Contour::Peak { rises } => share((f64::from(u8::from(rises)) - (2.0 * progress - 1.0).abs()).abs()),
            Contour::TwoBlocks { rises, share } => end(rises == ((at.index as f64) < share * at.length as f64)),
            Contour::Cycle(period) => low.saturating_add_unsigned(at.index % period).min(high),
            Contour::Sparse { rate, .. } if random.random_bool(rate) => random.random_range(low..=high),
            Contour::Sparse { is_low, .. } => end(is_low),
            Contour::Special => special((low, high), random),
            Contour::Step(reach) => {
                at.previous_draw.saturating_add(random.random_range(-reach..=reach)).clamp(bounds.0, bounds.1)
            }
            Contour::Snake { is_low } => {
                let (row, column) = (at.index / at.width.max(1), at.index % at.width.max(1));
                let gap = if row % 4 == 1 { at.width.saturating_sub(1) } else { 0 };
                end(is_low == (row % 2 == 0 || column == gap))
            }
            Contour::Corners { is_low } => {
                let (row, column) = (at.index / at.width.max(1), at.index % at.width.max(1));
                let farthest = (at.length / at.width.max(1) + at.width).saturating_sub(2);
                let inward = if is_low { 1 } else { -1 };
                match (row + column, farthest.saturating_sub(row + column)) {
                    (0, _) => end(is_low).saturating_add(inward).clamp(low, high),
                    (_, 0) => end(!is_low),
                    _ => end(is_low),
                }
            }
        }
    }
}

fn tiny(random: &mut ChaCha8Rng) -> Band {
    Band::Tiny(*[2, 3, 3, 4, 6, 10, 30].choose(random).expect("there are widths"))
}

impl Band {
    fn within(self, (low, high): (i64, i64), room: u64) -> (i64, i64) {
        let steps = |width: i64| width.unsigned_abs().max(room).saturating_sub(1).min(high.abs_diff(low));
        let from = |start: i64, steps: u64| {
            let start = start.clamp(low, high.saturating_sub_unsigned(steps));
            (start, start.saturating_add_unsigned(steps))
        };
        match self {
            Self::Whole => (low, high),
            Self::Tiny(width) => from(0i64.saturating_sub_unsigned(steps(width).div_ceil(2)), steps(width)),
            Self::Bottom(width) => from(low, steps(width)),
            Self::Top(width) => from(high, steps(width)),
            Self::Bits(share) => {
                Self::Tiny((high.abs_diff(low) as f64).powf(share) as i64).within((low, high), room.max(2))
            }
        }
    }
}

fn special((low, high): (i64, i64), random: &mut ChaCha8Rng) -> i64 {
    let reach = low.unsigned_abs().max(high.unsigned_abs()).clamp(1, i64::MAX as u64);
    let centre = match random.random_range(0..6) {
        0 => low,
        1 => high,
        2 => 0,
        3 => 10i64.pow(random.random_range(0..=reach.ilog10())),
        4 => random.random_range(0..=reach.isqrt() as i64).pow(2),
        _ => 1 << random.random_range(0..=reach.ilog2()),
    };
    let sign = if low < 0 && random.random() { -1 } else { 1 };
    centre.saturating_mul(sign).saturating_add([0, 0, -1, 1][random.random_range(0..4)]).clamp(low, high)
}
