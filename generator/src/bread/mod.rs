//! Layouts for `bread`.

mod draft;
mod fresh;
mod hunt;
mod quarry;
mod shapes;
mod simplify;
mod sketch;
mod what_if;

use stress_solvers::{Bread, Layout};

use crate::{Generate, Shape};

impl Generate for Bread {
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;

    fn simplify(layout: &Layout) -> impl Iterator<Item = Layout> + Send + '_ {
        simplify::neighbours(layout)
    }

    fn afresh(than: &Layout) -> impl Iterator<Item = Layout> + Send + '_ {
        fresh::layouts(than)
    }
}
