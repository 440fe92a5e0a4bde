//! The usual program, with one known mistake at a time.

use super::input::SHARK_MARK;
use super::{Board, Shark, reference};
use crate::grid::{Cell, Grid};
use crate::page::count;
use crate::problem::{Bug, Divergence, Time};
use crate::search::Search;

const TIE_RULE: &str = "Among the nearest fish the shark takes the topmost, then the leftmost.";

pub(super) const BUGS: &[Bug<Shark>] = &[
    Bug {
        name: "first-fish-found",
        mistake: "takes the first meal that a BFS meets in the order up, left, right, down",
        rule: TIE_RULE,
        solve: |board| Mistake::FirstFishFound.solve(board),
        divergence: |board| Mistake::FirstFishFound.divergence(board),
    },
    Bug {
        name: "leftmost-before-topmost",
        mistake: "breaks ties between fish by column first",
        rule: TIE_RULE,
        solve: |board| Mistake::LeftmostBeforeTopmost.solve(board),
        divergence: |board| Mistake::LeftmostBeforeTopmost.divergence(board),
    },
    Bug {
        name: "manhattan-distance",
        mistake: "measures row plus column distance, as if nothing blocked the way",
        rule: "The shark has to swim round any fish larger than itself.",
        solve: |board| Mistake::ManhattanDistance.solve(board),
        divergence: |board| Mistake::ManhattanDistance.divergence(board),
    },
    Bug {
        name: "equal-size-blocks",
        mistake: "cannot cross a fish of the shark's own size",
        rule: "The shark can cross a fish of its own size, though not eat it.",
        solve: |board| Mistake::EqualSizeBlocks.solve(board),
        divergence: |board| Mistake::EqualSizeBlocks.divergence(board),
    },
    Bug {
        name: "meals-not-reset",
        mistake: "keeps the meal count after growing, so every later meal grows the shark",
        rule: "The count of meals restarts each time the shark grows.",
        solve: |board| Mistake::MealsNotReset.solve(board),
        divergence: |board| Mistake::MealsNotReset.divergence(board),
    },
    Bug {
        name: "start-cell-not-cleared",
        mistake: "leaves the 9 on the board, where it acts as a fish of size 9",
        rule: "The shark's starting cell is an empty cell.",
        solve: |board| Mistake::StartCellNotCleared.solve(board),
        divergence: |board| Mistake::StartCellNotCleared.divergence(board),
    },
    Bug {
        name: "shark-eats-itself",
        mistake: "marks the shark's cell with a 9 and, from size 10, eats that for ever",
        rule: "The shark can grow past 9, and the 9 that marks it is never a fish.",
        solve: |board| Mistake::SharkEatsItself.solve(board),
        divergence: |board| Mistake::SharkEatsItself.divergence(board),
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    FirstFishFound,
    LeftmostBeforeTopmost,
    ManhattanDistance,
    EqualSizeBlocks,
    MealsNotReset,
    StartCellNotCleared,
    SharkEatsItself,
}

#[derive(PartialEq)]
struct Meal {
    cell: Cell,
    distance: u32,
    size_after: u32,
}

impl Meal {
    /// A meal in the shark's own cell changes nothing, so it would come again and again.
    fn repeats_for_ever(&self) -> bool {
        self.distance == 0
    }
}

impl Mistake {
    fn solve(self, board: &Board) -> Option<Time> {
        let meals = self.meals(board);
        let clock = meals.iter().map(|meal| meal.distance).sum();
        (!meals.iter().any(Meal::repeats_for_ever)).then_some(Time(clock))
    }

    fn meals(self, board: &Board) -> Vec<Meal> {
        let mut fish = match self {
            Self::StartCellNotCleared | Self::SharkEatsItself => board.digits(),
            _ => board.fish().clone(),
        };
        let mut shark = board.shark();
        let (mut size, mut eaten) = (2, 0);
        let mut meals = Vec::new();
        while !meals.last().is_some_and(Meal::repeats_for_ever)
            && let Some((distance, cell)) = self.choose(&fish, shark, size)
        {
            fish[cell] = 0;
            if self == Self::SharkEatsItself {
                fish[shark] = 0;
                fish[cell] = SHARK_MARK;
            }
            shark = cell;
            eaten += 1;
            if eaten == size {
                size += 1;
                if self != Self::MealsNotReset {
                    eaten = 0;
                }
            }
            meals.push(Meal { cell, distance, size_after: size });
        }
        meals
    }

    /// The distance to the next meal, and its cell.
    fn choose(self, fish: &Grid<u8>, shark: Cell, size: u32) -> Option<(u32, Cell)> {
        let search = Search::new(fish.side(), shark, |cell| match self {
            Self::ManhattanDistance => true,
            Self::EqualSizeBlocks => u32::from(fish[cell]) < size,
            _ => u32::from(fish[cell]) <= size,
        });
        let is_edible = |&cell: &Cell| (1..size).contains(&fish[cell].into());
        let (distance, nearest) = search.nearest(search.order.iter().copied().filter(is_edible))?;
        let mut nearest = nearest.into_iter();
        let cell = match self {
            Self::FirstFishFound => nearest.next(),
            Self::LeftmostBeforeTopmost => nearest.min_by_key(|cell| (cell.column, cell.row)),
            _ => nearest.min(),
        }?;
        Some((distance, cell))
    }

    fn divergence(self, board: &Board) -> Option<Divergence> {
        let right: Vec<Meal> = reference::meals(board)
            .iter()
            .map(|meal| Meal { cell: meal.nearest[0], distance: meal.distance, size_after: meal.size.into() })
            .collect();
        let wrong = self.meals(board);
        let step = (0..=right.len()).find(|&step| right.get(step) != wrong.get(step))?;
        let instead = match (wrong.get(step), right.get(step)) {
            (None, _) => "finds no meal and stops".to_owned(),
            (Some(meal), _) if meal.repeats_for_ever() => {
                format!("eats its own mark at {} for ever", meal.cell)
            }
            (Some(meal), Some(due)) if meal.size_after != due.size_after => {
                format!("grows to size {}", meal.size_after)
            }
            (Some(meal), _) => {
                format!("eats at {} after {}", meal.cell, count(meal.distance, "step"))
            }
        };
        Some(Divergence { step, instead })
    }
}
