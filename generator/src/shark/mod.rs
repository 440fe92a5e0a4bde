//! Boards for `shark`.

mod draft;
mod restarts;
mod shapes;
mod simplify;
mod terrain;

use stress_solvers::{Board, Shark};

use crate::{Generate, Shape};

impl Generate for Shark {
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;

    fn simplify(board: &Board) -> impl Iterator<Item = Board> + Send + '_ {
        simplify::neighbours(board)
    }

    fn afresh(than: &Board) -> impl Iterator<Item = Board> + Send + '_ {
        restarts::boards(than)
    }
}
