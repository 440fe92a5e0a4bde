//! The text of `explain`.

use proptest::prelude::*;
use proptest::sample::Index;
use stress_solvers::{Bread, BuiltInProblem, HideAndSeek, Pair, Shark};

use crate::inputs::{board_of_small_fish, boards, bug, check, input, layouts, pairs};

const WIDTH: usize = 76;

fn assert_tidy(picture: &str) {
    for line in picture.lines() {
        let is_plain = line.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ');
        assert!(is_plain && line.len() <= WIDTH && !line.ends_with(' '), "{line:?} in\n{picture}");
    }
}

fn pictures_are_tidy_and_mark_every_failure<P: BuiltInProblem>(cases: u32, inputs: impl Strategy<Value = P::Input>) {
    check(cases, (inputs, any::<Index>()), |(input, choice)| {
        let bug = choice.get(P::BUGS);
        let (plain, marked) = (P::explain(&input, &[]).text, P::explain(&input, &[bug]).text);
        assert_tidy(&plain);
        assert_tidy(&marked);
        prop_assert!(!plain.contains("\n>>"));
        let fails = bug.solve(&input) != Some(P::reference(&input));
        let marks = marked.matches(&format!("\n>> {} goes another way", bug.name)).count();
        prop_assert!((usize::from(fails)..=1).contains(&marks), "{}", marked);
        Ok(())
    });
}

#[test]
fn any_board() {
    pictures_are_tidy_and_mark_every_failure::<Shark>(100, boards());
}

#[test]
fn any_pair() {
    // A far pair is slow to draw, and adds only wider numbers and longer walks.
    let near_pairs = (0..200_u32, 0..200_u32).prop_map(|(start, target)| Pair::new(start, target).unwrap());
    pictures_are_tidy_and_mark_every_failure::<HideAndSeek>(100, near_pairs);
    pictures_are_tidy_and_mark_every_failure::<HideAndSeek>(20, pairs());
}

#[test]
fn any_layout() {
    pictures_are_tidy_and_mark_every_failure::<Bread>(200, layouts());
}

#[test]
fn the_fullest_board_lists_every_meal() {
    let picture = Shark::explain(&board_of_small_fish(20), &[]).text;
    assert_tidy(&picture);
    assert!(picture.contains("\n    399  ("), "{picture}");
}

#[test]
fn long_walks_are_folded() {
    // The last two pairs have routes that walk off in opposite directions.
    for text in ["100000 0", "37498 99996", "231 19763"] {
        let picture = HideAndSeek::explain(&input::<HideAndSeek>(text), &[]).text;
        assert_tidy(&picture);
        assert!(picture.lines().count() < 60, "{picture}");
    }
}

#[test]
fn a_shark_sample_with_a_mistake() {
    let picture =
        Shark::explain(&input::<Shark>(Shark::INFO.samples[2]), &[bug::<Shark>("leftmost-before-topmost")]).text;
    assert_eq!(picture, include_str!("pictures/shark.txt"));
}

#[test]
fn a_pair_with_a_mistake() {
    let picture = HideAndSeek::explain(&input::<HideAndSeek>("0 7"), &[bug::<HideAndSeek>("never-overshoots")]).text;
    assert_eq!(picture, include_str!("pictures/hide-and-seek.txt"));
}

#[test]
fn a_layout_with_a_mistake() {
    let layout = input::<Bread>("3 2 / 0 0 0 / 0 0 0 / 1 0 1 / 1 2 / 1 1");
    let picture = Bread::explain(&layout, &[bug::<Bread>("path-fixed-at-start")]).text;
    assert_eq!(picture, include_str!("pictures/bread.txt"));
}
