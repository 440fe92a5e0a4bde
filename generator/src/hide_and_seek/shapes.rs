//! Ways to build a pair. A shape chooses the larger position as its size, then a partner for it.

use stress_solvers::{HideAndSeek, Pair, Problem};

use crate::dice::Dice;
use crate::shape::{Shape, Sizes, any_size};

/// `small-pairs` starts again after every pair below this.
const SMALL: usize = 256;
const CORNER_SIZES: usize = 6;

pub(super) const SHAPES: &[Shape<HideAndSeek>] = &[
    Shape {
        name: "small-pairs",
        about: "every small pair in turn",
        weight: 8,
        size: |dice, sizes| {
            let positions = SMALL.min(sizes.end() + 1);
            dice.turn(positions * positions).isqrt()
        },
        build: small_pair,
    },
    Shape {
        name: "corners",
        about: "the far end and the middle of the line, each with every landmark in turn",
        weight: 3,
        size: |dice, sizes| corner_sizes(*sizes.end())[dice.turn(CORNER_SIZES)],
        build: corner,
    },
    Shape {
        name: "borders",
        about: "positions at or next to 0, the far end, and its halves",
        weight: 4,
        size: border,
        build: landmark,
    },
    Shape {
        name: "tiny-start",
        about: "N close to 0, and K of any magnitude",
        weight: 3,
        size: any_magnitude,
        build: |dice, size| forwards(dice.low(0..=size.min(14)), size),
    },
    Shape {
        name: "backwards",
        about: "N at or above K, by nothing, a little or the whole line",
        weight: 2,
        size: any_magnitude,
        build: backwards,
    },
    Shape {
        name: "powers",
        about: "powers of two and of ten, and their neighbours",
        weight: 4,
        size: power,
        build: landmark,
    },
    Shape {
        name: "ties",
        about: "N where walking on and stepping back to double take about as long",
        weight: 3,
        size: any_magnitude,
        build: |dice, size| forwards(watershed(dice, size), size),
    },
    Shape {
        name: "many-ways",
        about: "pairs searched for the most quickest routes",
        weight: 3,
        size: most_ambiguous_target,
        build: many_ways,
    },
    Shape {
        name: "uniform",
        about: "both positions at random",
        weight: 2,
        size: |dice, sizes| dice.within(sizes.clone()).max(dice.within(sizes)),
        build: uniform,
    },
];

fn forwards(start: usize, target: usize) -> Pair {
    super::pair(start, target).expect("no position exceeds the size")
}

fn any_magnitude(dice: &mut Dice, sizes: Sizes) -> usize {
    if dice.one_in(2) { dice.low(sizes) } else { any_size(dice, sizes) }
}

fn border(dice: &mut Dice, sizes: Sizes) -> usize {
    let last = *sizes.end();
    match dice.below(8) {
        0..=1 => last,
        2..=3 => last.saturating_sub(1),
        4..=5 => last - dice.low(0..=last.min(30)),
        _ => {
            let fraction = last >> dice.low(1..=3);
            dice.near(fraction, 2, last)
        }
    }
}

fn corner_sizes(last: usize) -> [usize; CORNER_SIZES] {
    let (below, half) = (|value: usize| value.saturating_sub(1), last / 2);
    [last, below(last), half, last.min(half + 1), below(half), below(below(last))]
}

/// Takes the next partner each time that the sizes have come round.
fn corner(dice: &mut Dice, size: usize) -> Pair {
    let (below, half) = (|value: usize| value.saturating_sub(1), size / 2);
    let partners = [0, size, 1, below(size), half, half + 1, 2, below(half), half + 2, size / 4];
    let round = dice.turn(CORNER_SIZES * partners.len() * 2) / CORNER_SIZES;
    let other = partners[round / 2].min(size);
    if round.is_multiple_of(2) { forwards(other, size) } else { forwards(size, other) }
}

/// Each power with its two neighbours in turn, the powers of two first.
fn power(dice: &mut Dice, sizes: Sizes) -> usize {
    let last = *sizes.end();
    let series = |first: usize, ratio: usize| {
        std::iter::successors(Some(first), move |power| Some(power * ratio))
            .take_while(move |&power| power <= last.max(first))
    };
    let powers: Vec<usize> = series(1, 10).chain(series(3, 2)).chain(series(1, 2)).collect();
    let turn = dice.turn(3 * powers.len());
    last.min(powers[powers.len() - 1 - turn / 3] + turn % 3 - 1)
}

/// A target whose bits leave the most choices open.
fn most_ambiguous_target(dice: &mut Dice, sizes: Sizes) -> usize {
    let last = *sizes.end();
    let (start, steps) = (dice.below(4).min(last), dice.low(8..=600));
    let first = any_magnitude(dice, sizes);
    let flip_bits = |dice: &mut Dice, &target: &usize| {
        let flipped = target ^ dice.within(1..=7) << dice.within(0..=target.max(1).ilog2() as usize);
        (flipped <= last).then_some(flipped)
    };
    dice.climb(first, steps, flip_bits, |&target| ways(start, target))
}

fn ways(start: usize, target: usize) -> u32 {
    HideAndSeek::fast(&forwards(start, target)).ways()
}

/// The pairs of one size have consecutive turns, starting at the size squared.
fn small_pair(dice: &mut Dice, size: usize) -> Pair {
    let pairs = 2 * size + 1;
    let index = dice.turn(pairs);
    if index <= size { forwards(index, size) } else { forwards(size, index - size - 1) }
}

fn uniform(dice: &mut Dice, size: usize) -> Pair {
    let other = dice.within(0..=size);
    if dice.one_in(2) { forwards(other, size) } else { forwards(size, other) }
}

/// Pairs the size with a position next to 0, to the size itself or to one of its halvings.
fn landmark(dice: &mut Dice, size: usize) -> Pair {
    let centre = match dice.below(8) {
        0..=1 => 0,
        2..=3 => size,
        4..=6 => size >> dice.low(1..=15),
        _ => dice.low(0..=size),
    };
    let spread = dice.below(3);
    let other = dice.near(centre, spread, size);
    if dice.one_in(4) { forwards(size, other) } else { forwards(other, size) }
}

fn backwards(dice: &mut Dice, size: usize) -> Pair {
    let gap = dice.low(0..=size);
    forwards(size, dice.pick(&[size, size - gap, size - gap, gap, gap, 0]))
}

/// A start about midway between two halvings of the target.
fn watershed(dice: &mut Dice, target: usize) -> usize {
    let halving = target >> dice.low(0..=target.max(1).ilog2() as usize);
    dice.near(halving * 3 / 4 + 1, 2, target)
}

fn many_ways(dice: &mut Dice, size: usize) -> Pair {
    let any_start =
        |dice: &mut Dice, _: &usize| Some(if dice.one_in(2) { dice.low(0..=size) } else { watershed(dice, size) });
    let (first, steps) = (dice.low(0..=size), dice.low(1..=60));
    forwards(dice.climb(first, steps, any_start, |&start| ways(start, size)), size)
}
