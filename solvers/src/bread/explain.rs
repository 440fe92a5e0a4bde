//! Draws everyone's walk.

use stress_locale::{counted, tr};

use super::reference::{self, PersonStep};
use super::{Bread, Layout};
use crate::Bug;
use crate::grid::{Cell, Direction, Grid};
use crate::picture::{Explanation, Picture, moves, tie_reason};

/// One person's part of the run.
#[derive(Clone, Default)]
struct Journey {
    /// From the camp to the store.
    route: Vec<Cell>,
    /// The minute of the latest step, and the open distance left after it.
    minute: u32,
    distance: u32,
}

pub(super) fn explain(layout: &Layout, bugs: &[&Bug<Bread>]) -> Explanation {
    let mut walks = vec![Journey::default(); layout.stores().len()];
    let (mut rows, mut town) = (Vec::new(), board_labels(layout));
    let mut picture = Picture::new(layout, bugs, super::bugs::divergence);
    for step in reference::steps(layout) {
        let walk = &mut walks[step.person];
        let (minute, person, words) = (step.minute, step.person + 1, describe(&step, walk.distance));
        if step.from.is_none() || step.distance == 0 {
            town[step.choices[0]] = "#".to_owned();
        }
        picture.frame(&town, &step.choices[..1], tr!("Minute {minute}, person {person}: {words}"));
        rows.push((minute, person, words));
        walk.route.push(step.choices[0]);
        (walk.minute, walk.distance) = (step.minute, step.distance);
    }
    let last = (0..walks.len()).max_by_key(|&person| walks[person].minute).unwrap_or(0);

    picture.boards([
        (tr("Board"), board_labels(layout)),
        (&tr!("Route of person {}", last + 1), route_labels(layout, &walks, last)),
    ]);
    picture.row(tr("Board: "), tr("C a camp; 1, 2, ... that person's store."));
    picture.row(tr("Route: "), tr("^ < > v the moves of the last to arrive; # closed by the end."));
    picture.row(tr("Table: "), tr("cells are (row,column); U2 L is up, up, left."));
    picture.blank_line();
    picture.row(tr("   person  camp     store    arrives  "), tr("moves"));
    for ((walk, store), person) in walks.iter().zip(layout.stores()).zip(1..) {
        let (camp, minute) = (walk.route[0], walk.minute);
        let columns = format!("   {person:>6}  {camp:<7}  {store:<7}  {minute:>7}  ");
        picture.row(&columns, &moves(&walk.route));
    }
    picture.blank_line();
    picture.row(tr("   minute  person  "), tr("step"));
    for (index, (minute, person, words)) in rows.iter().enumerate() {
        let is_new_minute = index == 0 || rows[index - 1].0 != *minute;
        let shows_minute = is_new_minute || picture.is_marked(index);
        let minute = if shows_minute { minute.to_string() } else { String::new() };
        picture.step(index, &format!("{minute:>6}  {person:>6}  "), words);
    }
    picture.finish(&tr!("minute {}", walks[last].minute))
}

fn describe(step: &PersonStep, distance_before: u32) -> String {
    let to = step.choices[0];
    let Some(from) = step.from else {
        let (distance, tie) = (counted(step.distance, "{} step"), tie_reason(&step.choices));
        return tr!("appears on camp {to}, which closes; {distance} to go{tie}");
    };
    let direction = |&to: &Cell| Direction::between(from, to).name();
    let mut words = tr!("{} to {to}", direction(&to));
    if step.distance == 0 {
        words += tr(", the store, which closes after all moves");
    }
    if step.distance >= distance_before {
        words += &tr!("; a detour, now {} to go", counted(step.distance, "{} step"));
    }
    let losers: Vec<&str> = step.choices[1..].iter().map(direction).collect();
    if !losers.is_empty() {
        words += &tr!("; ties with {}: {} is first", losers.join(", "), direction(&to));
    }
    words
}

fn board_labels(layout: &Layout) -> Grid<String> {
    let mut labels = Grid::filled(layout.side(), ".".to_owned());
    for &camp in layout.camps() {
        labels[camp] = "C".to_owned();
    }
    for (&store, person) in layout.stores().iter().zip(1..) {
        labels[store] = format!("{person}");
    }
    labels
}

fn route_labels(layout: &Layout, walks: &[Journey], shown: usize) -> Grid<String> {
    let mut labels = board_labels(layout);
    for (walk, &store) in walks.iter().zip(layout.stores()) {
        labels[walk.route[0]] = "#".to_owned();
        labels[store] = "#".to_owned();
    }
    for pair in walks[shown].route.windows(2) {
        labels[pair[0]] = Direction::between(pair[0], pair[1]).arrow().to_string();
    }
    labels[layout.stores()[shown]] = (shown + 1).to_string();
    labels
}
