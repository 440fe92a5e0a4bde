//! Draws the shark's run.

use stress_locale::{counted, tr};

use super::reference::{self, Meal};
use super::{Board, Shark};
use crate::Bug;
use crate::grid::{Cell, Grid};
use crate::picture::{Explanation, Picture, moves, tie_reason};

/// The last meal whose number fits a cell of the picture.
const LAST_NUMBERED: usize = 99;

pub(super) fn explain(board: &Board, bugs: &[&Bug<Shark>]) -> Explanation {
    let meals = reference::meals(board);
    let mut picture = Picture::new(board, bugs, super::bugs::divergence);
    picture.boards([(tr("Board"), fish_labels(board)), (tr("Route"), route_labels(board, &meals))]);
    picture.row(tr("Board: "), tr("S the shark, of size 2; 1-6 a fish of that size."));
    let later = if meals.len() > LAST_NUMBERED { tr(" (last two digits)") } else { "" };
    picture.row(tr("Route: "), &tr!("1, 2, ... the meals in order{later}; * crossed; # uneaten."));
    picture.row(tr("Table: "), tr("cells are (row,column); + the shark grew; U2 L is up, up, left."));
    picture.blank_line();
    if !meals.is_empty() {
        picture.row(tr("   meal  at       fish  clock  size  "), tr("moves"));
    }
    let (mut size, mut water, mut shark) = (2, fish_labels(board), board.shark());
    picture.frame(&water, &[shark], tr("The shark starts here, with size 2.").to_owned());
    for (step, meal) in meals.iter().enumerate() {
        let cell = meal.nearest[0];
        let growth = if meal.size > size { "+" } else { " " };
        size = meal.size;
        let (number, fish, clock) = (step + 1, board.fish()[cell], meal.clock);
        (water[shark], water[cell], shark) = (".".to_owned(), "S".to_owned(), cell);
        let meal_words = tr!("At second {clock} it eats the fish of size {fish} at {cell}, and has size {size}");
        picture.frame(&water, &meal.search.route_to(cell), meal_words + &tie_reason(&meal.nearest));
        picture.step(
            step,
            &format!("{number:>4}  {cell:<7}  {fish:>4}  {clock:>5}  {size:>3}{growth}  "),
            &(moves(&meal.search.route_to(cell)) + &tie_reason(&meal.nearest)),
        );
    }
    picture.frame(&water, &[], ending(board, &meals, size));
    picture.step(meals.len(), "", &ending(board, &meals, size));
    picture.finish(&counted(meals.last().map_or(0, |meal| meal.clock), "{} second"))
}

fn fish_labels(board: &Board) -> Grid<String> {
    Grid::from_fn(board.fish().side(), |cell| match board.fish()[cell] {
        _ if cell == board.shark() => "S".to_owned(),
        0 => ".".to_owned(),
        size => size.to_string(),
    })
}

fn route_labels(board: &Board, meals: &[Meal]) -> Grid<String> {
    let mut labels =
        Grid::from_fn(board.fish().side(), |cell| if board.fish()[cell] > 0 { "#" } else { "." }.to_owned());
    labels[board.shark()] = "S".to_owned();
    for (meal, number) in meals.iter().zip(1..) {
        for cell in meal.search.route_to(meal.nearest[0]) {
            if [".", "#"].contains(&labels[cell].as_str()) {
                labels[cell] = "*".to_owned();
            }
        }
        labels[meal.nearest[0]] = match number {
            ..=LAST_NUMBERED => number.to_string(),
            _ => format!("{:02}", number % 100),
        };
    }
    labels
}

/// Why the shark, now of this size, stops.
fn ending(board: &Board, meals: &[Meal], size: u8) -> String {
    let mut fish = board.fish().clone();
    for meal in meals {
        fish[meal.nearest[0]] = 0;
    }
    let left = || Cell::all(fish.side()).filter(|&cell| fish[cell] > 0);
    match (left().next(), left().find(|&cell| fish[cell] < size)) {
        (None, _) => tr("No fish is left.").to_owned(),
        (_, None) => tr!("No fish smaller than {size} is left."),
        (_, Some(cell)) => tr!("Larger fish bar the way to every meal left, such as {cell}."),
    }
}
