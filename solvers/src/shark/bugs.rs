//! The usual program, with a switch for each known mistake.

use self::SharkMistake::*;

use stress_locale::{counted, tr, untranslated};

use super::input::SHARK_MARK;
use super::{Board, Shark, reference};
use crate::bfs::Bfs;
use crate::grid::{Cell, Grid};
use crate::problem::{Bug, Divergence, Time};

const TIE_RULE: &str = untranslated("Among the nearest fish the shark takes the topmost, then the leftmost.");

pub(super) const BUGS: &[Bug<Shark>] = &[
    Bug {
        name: "first-fish-found",
        mistake: untranslated("takes the first meal that a BFS meets in the order up, left, right, down"),
        rule: TIE_RULE,
        switches: &[FirstFishFound],
    },
    Bug {
        name: "leftmost-before-topmost",
        mistake: untranslated("breaks ties between fish by column first"),
        rule: TIE_RULE,
        switches: &[LeftmostBeforeTopmost],
    },
    Bug {
        name: "manhattan-distance",
        mistake: untranslated("measures row plus column distance, as if nothing blocked the way"),
        rule: untranslated("The shark has to swim round any fish larger than itself."),
        switches: &[ManhattanDistance],
    },
    Bug {
        name: "equal-size-blocks",
        mistake: untranslated("cannot cross a fish of the shark's own size"),
        rule: untranslated("The shark can cross a fish of its own size, though not eat it."),
        switches: &[EqualSizeBlocks],
    },
    Bug {
        name: "meals-not-reset",
        mistake: untranslated("keeps the meal count after growing, so every later meal grows the shark"),
        rule: untranslated("The count of meals restarts each time the shark grows."),
        switches: &[MealsNotReset],
    },
    Bug {
        name: "start-cell-not-cleared",
        mistake: untranslated("leaves the 9 on the board, where it acts as a fish of size 9"),
        rule: untranslated("The shark's starting cell is an empty cell."),
        switches: &[StartCellNotCleared],
    },
    Bug {
        name: "shark-eats-itself",
        mistake: untranslated("marks the shark's cell with a 9 and, from size 10, eats that for ever"),
        rule: untranslated("The shark can grow past 9, and the 9 that marks it is never a fish."),
        switches: &[SharkEatsItself],
    },
];

pub(super) const EXCLUSIVE: [(SharkMistake, SharkMistake); 3] = [
    (FirstFishFound, LeftmostBeforeTopmost),
    (ManhattanDistance, EqualSizeBlocks),
    (StartCellNotCleared, SharkEatsItself),
];

#[derive(Clone, Copy, PartialEq)]
pub enum SharkMistake {
    FirstFishFound,
    LeftmostBeforeTopmost,
    ManhattanDistance,
    EqualSizeBlocks,
    MealsNotReset,
    StartCellNotCleared,
    SharkEatsItself,
}

#[derive(PartialEq)]
struct Bite {
    cell: Cell,
    distance: u32,
    size_after: u32,
}

impl Bite {
    /// A meal in the shark's own cell changes nothing, so it would come again and again.
    fn repeats_for_ever(&self) -> bool {
        self.distance == 0
    }
}

pub(super) fn solve(board: &Board, mistakes: &[SharkMistake]) -> Option<Time> {
    let meals = meals(board, mistakes);
    let clock = meals.iter().map(|meal| meal.distance).sum();
    (!meals.iter().any(Bite::repeats_for_ever)).then_some(Time(clock))
}

fn meals(board: &Board, mistakes: &[SharkMistake]) -> Vec<Bite> {
    let has = |mistake| mistakes.contains(&mistake);
    let keeps_the_mark = has(StartCellNotCleared) || has(SharkEatsItself);
    let mut fish = if keeps_the_mark { board.digits() } else { board.fish().clone() };
    let mut shark = board.shark();
    let (mut size, mut eaten) = (2, 0);
    let mut meals = Vec::new();
    while !meals.last().is_some_and(Bite::repeats_for_ever)
        && let Some((distance, cell)) = choose(&fish, shark, size, mistakes)
    {
        fish[cell] = 0;
        if has(SharkEatsItself) {
            fish[shark] = 0;
            fish[cell] = SHARK_MARK;
        }
        shark = cell;
        eaten += 1;
        if eaten == size {
            size += 1;
            if !has(MealsNotReset) {
                eaten = 0;
            }
        }
        meals.push(Bite { cell, distance, size_after: size });
    }
    meals
}

/// The distance to the next meal, and its cell.
fn choose(fish: &Grid<u8>, shark: Cell, size: u32, mistakes: &[SharkMistake]) -> Option<(u32, Cell)> {
    let has = |mistake| mistakes.contains(&mistake);
    let largest_crossed = if has(ManhattanDistance) { u32::MAX } else { size - u32::from(has(EqualSizeBlocks)) };
    let search = Bfs::new(fish.side(), shark, |cell| u32::from(fish[cell]) <= largest_crossed);
    let is_edible = |&cell: &Cell| (1..size).contains(&fish[cell].into());
    let (distance, nearest) = search.nearest(search.order.iter().copied().filter(is_edible))?;
    let mut nearest = nearest.into_iter();
    let cell = if has(FirstFishFound) {
        nearest.next()
    } else if has(LeftmostBeforeTopmost) {
        nearest.min_by_key(|cell| (cell.column, cell.row))
    } else {
        nearest.min()
    }?;
    Some((distance, cell))
}

pub(super) fn divergence(board: &Board, mistakes: &[SharkMistake]) -> Option<Divergence> {
    let right: Vec<Bite> = reference::meals(board)
        .iter()
        .map(|meal| Bite { cell: meal.nearest[0], distance: meal.distance, size_after: meal.size.into() })
        .collect();
    let wrong = meals(board, mistakes);
    let step = (0..=right.len()).find(|&step| right.get(step) != wrong.get(step))?;
    let instead = match (wrong.get(step), right.get(step)) {
        (None, _) => tr("finds no meal and stops").to_owned(),
        (Some(meal), _) if meal.repeats_for_ever() => tr!("eats its own mark at {} for ever", meal.cell),
        (Some(meal), Some(due)) if meal.size_after != due.size_after => tr!("grows to size {}", meal.size_after),
        (Some(meal), _) => tr!("eats at {} after {}", meal.cell, counted(meal.distance, "{} step")),
    };
    Some(Divergence { step, instead })
}
