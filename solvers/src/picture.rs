//! Lays out the plain text of `explain`.

use stress_locale::tr;
use unicode_width::UnicodeWidthStr;

use crate::grid::{Cell, Direction, Grid};
use crate::problem::{Bug, BuiltInProblem, Divergence};

const WIDTH: usize = 76;
const GAP_BETWEEN_BOARDS: usize = 4;
/// The most losing cells that are named for one tie.
const LOSERS_NAMED: usize = 3;

/// The reference's run, as one text and as steps to go through.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub text: String,
    pub frames: Vec<Frame>,
}

/// The board after one step.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Frame {
    pub board: Vec<Vec<String>>,
    /// The row and the column of each cell that the step is about.
    pub marked: Vec<[usize; 2]>,
    pub caption: String,
}

/// An explanation, as it is being written.
#[derive(Default)]
pub(crate) struct Picture {
    text: String,
    frames: Vec<Frame>,
    /// The step to mark, and the note to put under it.
    mark: Option<(usize, String)>,
    /// The last sentence, which gives the answer of the mistaken program.
    conclusion: Option<String>,
}

impl Picture {
    pub(crate) fn new<P: BuiltInProblem>(
        input: &P::Input,
        bugs: &[&Bug<P>],
        divergence: fn(&P::Input, &[P::Switch]) -> Option<Divergence>,
    ) -> Self {
        if bugs.is_empty() {
            return Self::default();
        }
        let (name, switches) =
            (bugs.iter().map(|bug| bug.name).collect::<Vec<_>>().join(tr(" plus ")), Bug::switches_of(bugs));
        let mark = divergence(input, &switches).map(|at| (at.step, tr!("{name} goes another way: it {}.", at.instead)));
        let outcome = match P::solve_with(input, &switches) {
            None => tr("gives no answer").to_owned(),
            Some(answer) if answer == P::reference(input) => {
                tr("still gives the right answer on this input").to_owned()
            }
            Some(answer) => tr!("answers {}", answer.to_string().trim().replace('\n', " / ")),
        };
        Self { mark, conclusion: Some(tr!("With {name} a program {outcome}.")), ..Self::default() }
    }

    pub(crate) fn is_marked(&self, step: usize) -> bool {
        self.mark.as_ref().is_some_and(|mark| mark.0 == step)
    }

    pub(crate) fn blank_line(&mut self) {
        self.text.push('\n');
    }

    /// Writes fixed `columns`, then `words`, which wrap under their own start.
    pub(crate) fn row(&mut self, columns: &str, words: &str) {
        let mut line = columns.to_owned();
        for word in words.split_whitespace() {
            if line.len() > columns.len() && line.width() + word.width() > WIDTH {
                self.line(&line);
                line = " ".repeat(columns.width());
            }
            line.extend([word, " "]);
        }
        self.line(&line);
    }

    /// Writes a row of the table of steps, marked if the mistake first differs there.
    pub(crate) fn step(&mut self, step: usize, columns: &str, words: &str) {
        match self.mark.take_if(|mark| mark.0 == step) {
            Some((_, note)) => {
                self.row(&format!(">> {columns}"), words);
                self.row(">> ", &note);
            }
            None => self.row(&format!("   {columns}"), words),
        }
    }

    pub(crate) fn frame(&mut self, labels: &Grid<String>, marked: &[Cell], caption: String) {
        self.frame_of(labels.rows().map(<[_]>::to_vec).collect(), marked, caption);
    }

    pub(crate) fn frame_of(&mut self, board: Vec<Vec<String>>, marked: &[Cell], caption: String) {
        self.frames.push(Frame { board, marked: marked.iter().map(|cell| [cell.row, cell.column]).collect(), caption });
    }

    /// Draws two titled boards of labels, side by side if they fit.
    pub(crate) fn boards(&mut self, boards: [(&str, Grid<String>); 2]) {
        let [left, right] = boards.map(|(title, labels)| draw(title, &labels));
        let widest = |lines: &[String]| lines.iter().map(|line| line.width()).max().unwrap_or(0);
        let indent = widest(&left) + GAP_BETWEEN_BOARDS;
        if indent + widest(&right) <= WIDTH {
            for (left, right) in left.iter().zip(&right) {
                self.line(&[left, " ".repeat(indent - left.width()).as_str(), right].concat());
            }
        } else {
            left.iter().for_each(|line| self.line(line));
            self.blank_line();
            right.iter().for_each(|line| self.line(line));
        }
        self.blank_line();
    }

    /// Ends with the right answer and the mistaken one.
    pub(crate) fn finish(mut self, answer: &str) -> Explanation {
        self.blank_line();
        self.row("", &tr!("Answer: {answer}."));
        if let Some(conclusion) = self.conclusion.take() {
            self.row("", &conclusion);
        }
        Explanation { text: self.text, frames: self.frames }
    }

    fn line(&mut self, line: &str) {
        self.text.extend([line.trim_end(), "\n"]);
    }
}

fn draw(title: &str, labels: &Grid<String>) -> Vec<String> {
    let longest = labels.values().iter().map(String::len).max();
    let width = 1 + longest.unwrap_or(0).max(2);
    let header: String = (1..=labels.side()).map(|column| format!("{column:>width$}")).collect();
    let rule = "-".repeat(header.len());
    let mut lines = vec![title.to_owned(), format!("    {header}"), format!("   +{rule}")];
    for (row, number) in labels.rows().zip(1..) {
        let cells: String = row.iter().map(|label| format!("{label:>width$}")).collect();
        lines.push(format!("{number:>2} |{cells}"));
    }
    lines
}

/// A route's moves, run-length encoded, as in `U2 L D3`.
pub(crate) fn moves(route: &[Cell]) -> String {
    let directions: Vec<Direction> = route.windows(2).map(|pair| Direction::between(pair[0], pair[1])).collect();
    let fold = |run: &[Direction]| {
        let initial = run[0].initial().to_string();
        match run.len() {
            1 => initial,
            length => format!("{initial}{length}"),
        }
    };
    let runs: Vec<String> = directions.chunk_by(PartialEq::eq).map(fold).collect();
    runs.join(" ")
}

/// Why the first of some equally near cells wins, as a clause to append; nothing without a tie.
pub(crate) fn tie_reason(nearest: &[Cell]) -> String {
    let [winner, losers @ ..] = nearest else { return String::new() };
    let Some(runner_up) = losers.first() else { return String::new() };
    let mut names: Vec<String> = losers.iter().take(LOSERS_NAMED).map(Cell::to_string).collect();
    if losers.len() > LOSERS_NAMED {
        names.push(tr!("and {} more", losers.len() - LOSERS_NAMED));
    }
    let rule = if runner_up.row > winner.row {
        tr("top row wins")
    } else if losers.iter().all(|loser| loser.row == winner.row) {
        tr("left column wins")
    } else {
        tr("top, then left wins")
    };
    tr!("; ties with {}: {rule}", names.join(" "))
}
