//! The two ways to make a layout, from cells and from text. Both run a solver to check that nobody is cut off.

use stress_locale::tr;

use super::layout::{Layout, MAX_SIDE, MIN_SIDE};
use super::{fast, reference};
use crate::InputError;
use crate::grid::{Cell, Grid};
use crate::numbers::Numbers;

impl Layout {
    /// The layout with these camps, and a store for each person in turn, if it is valid.
    pub fn new(side: usize, camps: &[Cell], stores: &[Cell]) -> Option<Self> {
        if !(MIN_SIDE..=MAX_SIDE).contains(&side) || !(1..=Self::most_people(side)).contains(&stores.len()) {
            return None;
        }
        let mut taken = Grid::filled(side, false);
        let mut take = |&cell: &Cell| cell.row.max(cell.column) < side && !std::mem::replace(&mut taken[cell], true);
        if !camps.iter().chain(stores).all(&mut take) {
            return None;
        }
        let mut layout = Self { side, camps: camps.to_vec(), stores: stores.to_vec() };
        fast::solve(&layout)?;
        layout.camps.sort_unstable();
        Some(layout)
    }
}

pub(super) fn parse(text: &str) -> Result<Layout, InputError> {
    let mut numbers = Numbers::new(text);
    let side = numbers.read("n", MIN_SIDE..=MAX_SIDE)?;
    let people = numbers.read("m", 1..=Layout::most_people(side))?;
    let camps = read_camps(&mut numbers, side, people)?;
    let mut layout = Layout { side, camps, stores: Vec::new() };
    let mut store_lines = Vec::new();
    for _ in 0..people {
        let store = read_store(&mut numbers, &layout)?;
        layout.stores.push(store);
        store_lines.push(numbers.line);
    }
    numbers.finish(tr("the last store"))?;
    match reference::run(&layout, drop) {
        Ok(_) => Ok(layout),
        Err(cut_off) => Err(InputError { line: store_lines[cut_off.person], cause: cut_off.to_string() }),
    }
}

fn read_camps(numbers: &mut Numbers, side: usize, people: usize) -> Result<Vec<Cell>, InputError> {
    let mut camps = Vec::new();
    for cell in Cell::all(side) {
        let what = format_args!("cell {cell}");
        if numbers.read_where(what, "0 (empty) or 1 (a camp)", |digit| digit <= 1)? == 1 {
            camps.push(cell);
        }
    }
    let (count, most) = (camps.len(), side * side - people);
    if !(people..=most).contains(&count) {
        return Err(
            numbers.error(tr!("the number of camps is {count}, but with m = {people} must be from {people} to {most}"))
        );
    }
    Ok(camps)
}

/// Reads the store that follows those already in the layout.
fn read_store(numbers: &mut Numbers, layout: &Layout) -> Result<Cell, InputError> {
    let person = layout.stores.len() + 1;
    let row = numbers.read(format_args!("the row of store {person}"), 1..=layout.side)?;
    let column = numbers.read(format_args!("the column of store {person}"), 1..=layout.side)?;
    let store = Cell::new(row - 1, column - 1);
    if layout.camps.contains(&store) {
        return Err(numbers.error(tr!("store {person} is on a camp, at {store}")));
    }
    if let Some(index) = layout.stores.iter().position(|&other| other == store) {
        let other = index + 1;
        return Err(numbers.error(tr!("stores {other} and {person} are both at {store}")));
    }
    Ok(store)
}

#[cfg(test)]
mod tests;
