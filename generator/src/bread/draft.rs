//! A layout being built or edited, which may not be valid yet.

use stress_solvers::{Cell, Layout};

use crate::dice::Dice;
use crate::geometry::Remap;

pub(super) struct Draft {
    pub(super) side: usize,
    pub(super) camps: Vec<Cell>,
    pub(super) stores: Vec<Cell>,
}

impl Draft {
    pub(super) fn empty(side: usize) -> Self {
        Self { side, camps: Vec::new(), stores: Vec::new() }
    }

    pub(super) fn of(layout: &Layout) -> Self {
        Self { side: layout.side(), camps: layout.camps().to_vec(), stores: layout.stores().to_vec() }
    }

    /// Stores and camps at random. The board must have room for them.
    pub(super) fn scattered(dice: &mut Dice, side: usize, people: usize, camps: usize) -> Self {
        let mut stores = dice.cells(side);
        stores.truncate(people + camps);
        Self { side, camps: stores.split_off(people), stores }
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        !self.camps.contains(&cell) && !self.stores.contains(&cell)
    }

    /// A free cell round `centre`, or farther out if that is crowded. There must be one.
    pub(super) fn free_cell_near(&self, dice: &mut Dice, centre: Cell, spread: usize) -> Cell {
        let mut misses = 0;
        dice.until(|dice| {
            let cell = dice.cell_near(centre, spread + misses / 3, self.side);
            misses += 1;
            self.is_free(cell).then_some(cell)
        })
    }

    /// Exchanges what two cells hold.
    pub(super) fn swap(&mut self, a: Cell, b: Cell) {
        for cell in self.camps.iter_mut().chain(&mut self.stores) {
            if *cell == a {
                *cell = b;
            } else if *cell == b {
                *cell = a;
            }
        }
    }

    /// Moves one camp or store, a step or anywhere.
    pub(super) fn mutate(&mut self, dice: &mut Dice) {
        let cells = if dice.one_in(2) { &self.camps } else { &self.stores };
        let from = dice.pick(cells);
        let spread = dice.pick(&[1, self.side]);
        self.swap(from, dice.cell_near(from, spread, self.side));
    }

    /// The draft on another board, without what is cut away.
    pub(super) fn remap(&self, remap: Remap) -> Self {
        let carry = |cells: &[Cell]| cells.iter().filter_map(|&cell| remap.apply(cell, self.side)).collect();
        Self { side: remap.side(self.side), camps: carry(&self.camps), stores: carry(&self.stores) }
    }

    pub(super) fn layout(&self) -> Option<Layout> {
        Layout::new(self.side, &self.camps, &self.stores)
    }
}
