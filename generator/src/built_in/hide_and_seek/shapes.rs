//! Ways to build a pair. A shape chooses the larger position as its size, then a partner for it.

use stress_locale::untranslated;
use stress_solvers::{BuiltInProblem, HideAndSeek, Pair};

use crate::built_in::random::Random;
use crate::built_in::shape::{Shape, Sizes, any_size};

/// `small-pairs` starts again after every pair below this.
const SMALL: usize = 256;
const CORNER_SIZES: usize = 6;

pub(super) const SHAPES: &[Shape<HideAndSeek>] = &[
    Shape::new("small-pairs", 8, small_size, small_pair).about(untranslated("every small pair in turn")),
    Shape::new("corners", 3, |rng, sizes| corner_sizes(*sizes.end())[rng.cycle(CORNER_SIZES)], corner)
        .about(untranslated("the far end and the middle of the line, each with every landmark in turn")),
    Shape::new("borders", 4, border, with_border_partner)
        .about(untranslated("positions at or next to 0, the far end, and its halves")),
    Shape::new("tiny-start", 3, any_magnitude, |rng, size| pair_of(rng.log_uniform(0..=size.min(14)), size))
        .about(untranslated("N close to 0, and K of any magnitude")),
    Shape::new("backwards", 2, any_magnitude, backwards)
        .about(untranslated("N at or above K, by nothing, a little or the whole line")),
    Shape::new("powers", 4, power, with_border_partner)
        .about(untranslated("powers of two and of ten, and their neighbours")),
    Shape::new("ties", 3, any_magnitude, |rng, size| pair_of(break_even_start(rng, size), size))
        .about(untranslated("N where walking on and stepping back to double take about as long")),
    Shape::new("many-ways", 3, target_with_many_ways, many_ways)
        .about(untranslated("pairs searched for the most quickest routes")),
    Shape::new("uniform", 2, larger_of_two, uniform).about(untranslated("both positions at random")),
];

fn pair_of(start: usize, target: usize) -> Pair {
    super::pair(start, target).expect("no position exceeds the size")
}

fn small_size(rng: &mut Random, sizes: Sizes) -> usize {
    rng.cycle(SMALL.min(sizes.end() + 1).pow(2)).isqrt()
}

fn larger_of_two(rng: &mut Random, sizes: Sizes) -> usize {
    rng.within(sizes.clone()).max(rng.within(sizes))
}

fn any_magnitude(rng: &mut Random, sizes: Sizes) -> usize {
    if rng.one_in(2) { rng.log_uniform(sizes) } else { any_size(rng, sizes) }
}

fn border(rng: &mut Random, sizes: Sizes) -> usize {
    let last = *sizes.end();
    match rng.below(8) {
        0..=1 => last,
        2..=3 => last.saturating_sub(1),
        4..=5 => last - rng.log_uniform(0..=last.min(30)),
        _ => {
            let fraction = last >> rng.log_uniform(1..=3);
            rng.near(fraction, 2, last)
        }
    }
}

fn corner_sizes(last: usize) -> [usize; CORNER_SIZES] {
    let (below, half) = (|value: usize| value.saturating_sub(1), last / 2);
    [last, below(last), half, last.min(half + 1), below(half), below(below(last))]
}

/// Pairs every corner size with one partner, in both directions, before it goes on to the next partner.
fn corner(rng: &mut Random, size: usize) -> Pair {
    let (below, half) = (|value: usize| value.saturating_sub(1), size / 2);
    let partners = [0, size, 1, below(size), half, half + 1, 2, below(half), half + 2, size / 4];
    let round = rng.cycle(CORNER_SIZES * partners.len() * 2) / CORNER_SIZES;
    let other = partners[round / 2].min(size);
    if round.is_multiple_of(2) { pair_of(other, size) } else { pair_of(size, other) }
}

/// Each power with its two neighbours in turn, the powers of two first.
fn power(rng: &mut Random, sizes: Sizes) -> usize {
    let last = *sizes.end();
    let series = |first: usize, ratio: usize| {
        std::iter::successors(Some(first), move |power| Some(power * ratio))
            .take_while(move |&power| power <= last.max(first))
    };
    let powers: Vec<usize> = series(1, 10).chain(series(3, 2)).chain(series(1, 2)).collect();
    let place = rng.cycle(3 * powers.len());
    last.min(powers[powers.len() - 1 - place / 3] + place % 3 - 1)
}

/// Hill-climbs to a target with many quickest routes from a start near 0.
fn target_with_many_ways(rng: &mut Random, sizes: Sizes) -> usize {
    let last = *sizes.end();
    let (start, steps) = (rng.below(4).min(last), rng.log_uniform(8..=600));
    let first = any_magnitude(rng, sizes);
    let flip_bits = |rng: &mut Random, &target: &usize| {
        let flipped = target ^ rng.within(1..=7) << rng.within(0..=target.max(1).ilog2() as usize);
        (flipped <= last).then_some(flipped)
    };
    rng.hill_climb(first, steps, flip_bits, |&target| ways(start, target))
}

fn ways(start: usize, target: usize) -> u32 {
    HideAndSeek::fast(&pair_of(start, target)).ways()
}

/// Goes through the `2 * size + 1` pairs of a size, which are on consecutive cases of the shape.
fn small_pair(rng: &mut Random, size: usize) -> Pair {
    let pairs = 2 * size + 1;
    let index = rng.cycle(pairs);
    if index <= size { pair_of(index, size) } else { pair_of(size, index - size - 1) }
}

fn uniform(rng: &mut Random, size: usize) -> Pair {
    let other = rng.within(0..=size);
    if rng.one_in(2) { pair_of(other, size) } else { pair_of(size, other) }
}

/// Pairs the size with a position next to 0, to the size itself or to one of its halvings.
fn with_border_partner(rng: &mut Random, size: usize) -> Pair {
    let centre = match rng.below(8) {
        0..=1 => 0,
        2..=3 => size,
        4..=6 => size >> rng.log_uniform(1..=15),
        _ => rng.log_uniform(0..=size),
    };
    let spread = rng.below(3);
    let other = rng.near(centre, spread, size);
    if rng.one_in(4) { pair_of(size, other) } else { pair_of(other, size) }
}

fn backwards(rng: &mut Random, size: usize) -> Pair {
    let gap = rng.log_uniform(0..=size);
    pair_of(size, rng.pick(&[size, size - gap, size - gap, gap, gap, 0]))
}

/// A start about midway between two halvings of the target, from which walking to either takes about as long.
fn break_even_start(rng: &mut Random, target: usize) -> usize {
    let halving = target >> rng.log_uniform(0..=target.max(1).ilog2() as usize);
    rng.near(halving * 3 / 4 + 1, 2, target)
}

fn many_ways(rng: &mut Random, size: usize) -> Pair {
    let any_start = |rng: &mut Random, _: &usize| {
        Some(if rng.one_in(2) { rng.log_uniform(0..=size) } else { break_even_start(rng, size) })
    };
    let (first, steps) = (rng.log_uniform(0..=size), rng.log_uniform(1..=60));
    pair_of(rng.hill_climb(first, steps, any_start, |&start| ways(start, size)), size)
}
