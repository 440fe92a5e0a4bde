//! Each known bug on an input that shows it, and on inputs where its mistake cannot come up.

use std::collections::BTreeSet;

use proptest::prelude::*;
use stress_solvers::{Bread, BuiltInProblem, HideAndSeek, Layout, Shark};

use crate::inputs::{board_of_small_fish, bug, check, input, layouts, lines, pairs};

/// A bug, an input, the right answer and the bug's own.
type Row<'a> = (&'a str, &'a str, &'a str, Option<&'a str>);

fn assert_outputs<P: BuiltInProblem>(table: &[Row]) {
    for &(name, text, right, wrong) in table {
        let input = input::<P>(text);
        assert_eq!(P::reference(&input).to_string(), lines(right), "{name}");
        assert_eq!(bug::<P>(name).solve(&input).map(|answer| answer.to_string()), wrong.map(lines), "{name}");
        let picture = P::explain(&input, &[bug::<P>(name)]).text;
        assert!(picture.contains(&format!(">> {name} goes another way")), "{picture}");
    }
    for bug in P::BUGS {
        assert!(table.iter().any(|row| row.0 == bug.name), "{} has no row", bug.name);
    }
}

#[test]
fn shark() {
    let forty_four_meals = format!("7 / 0 0 0 0 {}9", "1 ".repeat(44));
    assert_outputs::<Shark>(&[
        ("first-fish-found", "3 / 3 9 0 / 1 0 1 / 0 0 1", "5", Some("6")),
        ("leftmost-before-topmost", "3 / 0 0 0 / 0 0 1 / 1 1 9", "4", Some("5")),
        ("manhattan-distance", "2 / 1 3 / 3 9", "0", Some("2")),
        ("equal-size-blocks", "2 / 1 2 / 2 9", "2", Some("0")),
        ("meals-not-reset", "3 / 0 0 0 / 0 1 1 / 1 3 9", "4", Some("5")),
        ("start-cell-not-cleared", "2 / 1 3 / 9 1", "3", Some("1")),
        ("shark-eats-itself", &forty_four_meals, "45", None),
    ]);
}

#[test]
fn hide_and_seek() {
    assert_outputs::<HideAndSeek>(&[
        ("start-equals-destination", "0 0", "0 / 1", Some("1 / 1")),
        ("duplicate-level-node", "0 3", "3 / 2", Some("3 / 1")),
        ("duplicate-level-node", "1 4", "2 / 2", Some("2 / 1")),
        ("one-to-two-counted-once", "0 2", "2 / 2", Some("2 / 1")),
        ("never-overshoots", "0 7", "5 / 4", Some("5 / 2")),
        ("upper-border-excluded", "0 99999", "23 / 8", Some("24 / 8")),
        ("zero-excluded", "1 0", "1 / 1", None),
    ]);
}

#[test]
fn bread() {
    assert_outputs::<Bread>(&[
        ("first-camp-found", "3 3 / 0 0 0 / 1 0 0 / 1 0 1 / 1 1 / 1 2 / 1 3", "5", Some("7")),
        ("store-closes-mid-move", "3 2 / 0 0 0 / 0 0 0 / 1 0 1 / 1 2 / 1 1", "8", Some("6")),
        ("store-closes-after-camp-choice", "3 2 / 0 0 0 / 0 0 1 / 1 1 0 / 2 2 / 1 2", "5", Some("6")),
        ("stuck-on-closed-cell", "4 3 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 1 0 1 1 / 1 2 / 1 1 / 2 1", "9", None),
        ("step-order", "3 2 / 0 1 0 / 0 0 1 / 0 0 0 / 3 2 / 3 1", "5", None),
        ("path-fixed-at-start", "3 2 / 0 0 0 / 0 0 0 / 1 0 1 / 1 2 / 1 1", "8", Some("6")),
        ("manhattan-camp", "3 2 / 0 0 0 / 0 0 1 / 0 1 1 / 1 1 / 1 3", "5", Some("6")),
        ("camp-tie-by-column", "3 2 / 0 0 0 / 0 0 1 / 0 1 0 / 1 1 / 1 3", "5", Some("4")),
        ("unreachable-camp-nearest", "3 3 / 0 0 0 / 0 0 1 / 1 1 1 / 1 2 / 2 2 / 1 1", "5", None),
        ("crossing-closes-camp", "4 4 / 0 0 0 0 / 0 0 1 0 / 0 0 1 0 / 1 1 0 0 / 1 2 / 1 3 / 1 1 / 1 4", "10", None),
        (
            "step-traced-back",
            &format!("5 3 / {}1 0 / 0 0 0 0 0 / 0 0 1 1 0 / 1 3 / 2 3 / 1 4", "0 ".repeat(13)),
            "11",
            Some("9"),
        ),
    ]);
}

#[test]
fn each_order_of_directions_is_a_form_of_its_own() {
    let orders: BTreeSet<_> =
        Bread::bug_forms().iter().filter(|bug| bug.name == "step-order").map(|bug| bug.mistake).collect();
    assert_eq!(orders.len(), 23);
    assert!(orders.iter().all(|mistake| !mistake.ends_with("up, left, right, down")));
}

#[test]
fn the_shark_eats_itself_only_from_size_10() {
    let solve = |board: &_| bug::<Shark>("shark-eats-itself").solve(board);
    let one_meal_short = input::<Shark>(&format!("7 / 0 0 0 0 0 {}9", "1 ".repeat(43)));
    assert_eq!(solve(&one_meal_short), Some(Shark::reference(&one_meal_short)));
    assert_eq!(solve(&board_of_small_fish(7)), None);
}

#[test]
fn an_uncleared_start_is_a_meal_at_size_10() {
    let board = board_of_small_fish(7);
    let picture = Shark::explain(&board, &[bug::<Shark>("start-cell-not-cleared")]).text;
    assert!(picture.contains("goes another way: it eats at (1,1)"), "{picture}");
}

#[test]
fn the_usual_search_is_right_but_for_its_early_return() {
    check(100, pairs(), |pair| {
        let is_right = bug::<HideAndSeek>("start-equals-destination").solve(&pair) == Some(HideAndSeek::fast(&pair));
        prop_assert_eq!(is_right, pair.start() != pair.target());
        Ok(())
    });
}

#[test]
fn a_lone_walker_shows_no_bug_of_bread() {
    let alone = |layout: Layout| Layout::new(layout.side(), layout.camps(), &layout.stores()[..1]).unwrap();
    check(100, layouts().prop_map(alone), |layout| {
        for bug in Bread::BUGS {
            prop_assert_eq!(bug.solve(&layout), Some(Bread::reference(&layout)), "{}", bug.name);
        }
        Ok(())
    });
}
