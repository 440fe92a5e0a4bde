//! The solutions that a judge usually accepts, with fixed arrays and one queue that is reused.
//!
//! Each returns the lines of its output.

use std::collections::VecDeque;

use stress_solvers::{Board, Cell, Layout, Pair};

const MAX_SIDE: usize = 20;
const LAST_POSITION: usize = 100_000;
/// Up, left, right, down.
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

type Table<T> = [[T; MAX_SIDE]; MAX_SIDE];

/// The cell one step away, if it is on the board.
fn step(cell: Cell, (down, right): (isize, isize), side: usize) -> Option<Cell> {
    let row = cell.row.wrapping_add_signed(down);
    let column = cell.column.wrapping_add_signed(right);
    (row < side && column < side).then_some(Cell::new(row, column))
}

/// For each meal, a queue BFS that stops at the first level that holds one.
pub(crate) fn shark(board: &Board) -> Vec<u32> {
    let mut sea = Sea { side: board.fish().side(), fish: Table::default(), queue: VecDeque::new() };
    for cell in Cell::all(sea.side) {
        sea.fish[cell.row][cell.column] = board.fish()[cell];
    }
    let (mut shark, mut size, mut eaten, mut clock) = (board.shark(), 2, 0, 0);
    while let Some((meal, distance)) = sea.nearest_meal(shark, size) {
        sea.fish[meal.row][meal.column] = 0;
        (shark, clock, eaten) = (meal, clock + distance, eaten + 1);
        if eaten == size {
            (size, eaten) = (size + 1, 0);
        }
    }
    vec![clock]
}

struct Sea {
    side: usize,
    fish: Table<u8>,
    queue: VecDeque<(Cell, u32)>,
}

impl Sea {
    fn nearest_meal(&mut self, shark: Cell, size: u8) -> Option<(Cell, u32)> {
        let mut visited: Table<bool> = Table::default();
        let mut best: Option<(Cell, u32)> = None;
        visited[shark.row][shark.column] = true;
        self.queue.clear();
        self.queue.push_back((shark, 0));
        while let Some((cell, distance)) = self.queue.pop_front()
            && best.is_none_or(|(_, least)| distance < least)
        {
            for way in STEPS {
                let Some(next) = step(cell, way, self.side) else {
                    continue;
                };
                let fish = self.fish[next.row][next.column];
                if visited[next.row][next.column] || fish > size {
                    continue;
                }
                visited[next.row][next.column] = true;
                self.queue.push_back((next, distance + 1));
                if 0 < fish && fish < size && best.is_none_or(|(meal, _)| next < meal) {
                    best = Some((next, distance + 1));
                }
            }
        }
        best
    }
}

/// A BFS with a count for each position, which stops at the target.
pub(crate) fn hide_and_seek(pair: &Pair) -> Vec<u32> {
    let (start, target) = (pair.start() as usize, pair.target() as usize);
    let mut seconds = vec![0; LAST_POSITION + 1];
    let mut ways = vec![0; LAST_POSITION + 1];
    let mut queue = VecDeque::from([start]);
    ways[start] = 1;
    while let Some(position) = queue.pop_front().filter(|&position| position != target) {
        for next in [position.wrapping_sub(1), position + 1, position * 2] {
            if next > LAST_POSITION {
                continue;
            }
            if ways[next] == 0 {
                seconds[next] = seconds[position] + 1;
                queue.push_back(next);
            }
            if seconds[next] == seconds[position] + 1 {
                ways[next] += ways[position];
            }
        }
    }
    vec![seconds[target], ways[target]]
}

/// A BFS from the store for each person in each minute.
pub(crate) fn bread(layout: &Layout) -> Vec<u32> {
    let stores = layout.stores();
    let mut town = Town { side: layout.side(), closed: Table::default(), queue: VecDeque::new() };
    let mut people: Vec<Cell> = Vec::new();
    let mut minute = 0;
    while people != stores {
        minute += 1;
        for (at, &store) in people.iter_mut().zip(stores) {
            if *at != store {
                *at = town.nearest(store, at.neighbours(layout.side()));
            }
        }
        for (at, _) in people.iter().zip(stores).filter(|(at, store)| at == store) {
            town.closed[at.row][at.column] = true;
        }
        if let Some(&store) = stores.get(people.len()) {
            let camp = town.nearest(store, layout.camps().iter().copied());
            town.closed[camp.row][camp.column] = true;
            people.push(camp);
        }
    }
    vec![minute]
}

struct Town {
    side: usize,
    closed: Table<bool>,
    queue: VecDeque<Cell>,
}

impl Town {
    /// The first of `cells` among those nearest to the store.
    fn nearest(&mut self, store: Cell, cells: impl Iterator<Item = Cell>) -> Cell {
        let mut distance: Table<u8> = [[u8::MAX; MAX_SIDE]; MAX_SIDE];
        distance[store.row][store.column] = 0;
        self.queue.push_back(store);
        while let Some(cell) = self.queue.pop_front() {
            for way in STEPS {
                if let Some(next) = step(cell, way, self.side)
                    && distance[next.row][next.column] == u8::MAX
                    && !self.closed[next.row][next.column]
                {
                    distance[next.row][next.column] = distance[cell.row][cell.column] + 1;
                    self.queue.push_back(next);
                }
            }
        }
        let nearest = cells.min_by_key(|cell| distance[cell.row][cell.column]);
        nearest.expect("nobody is cut off")
    }
}
