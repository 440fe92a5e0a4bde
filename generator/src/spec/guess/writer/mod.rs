//! Writes a layout as a spec, with the rules that held in every sample.

mod fields;

use std::collections::HashSet;

use super::column::{Cell, Column, Known, markers};
use super::layout::{Count, Line, Match, Part, Place, Rounds, Token, kinds_of_query};
use super::{numbers, words};

const COUNTS: &str = "n m k q";
const SINGLES: &str = "x y z w p r c d e f";
const LISTS: &str = "a b c d e f";
const TEXTS: &str = "s t word name";

pub(super) struct Writer<'a> {
    matches: &'a [Match<'a>],
    counts: Vec<Place>,
    /// The counts of tests that have counts of their own.
    tests: Vec<Place>,
    is_all_singles: bool,
    /// Without this, only the layout and the bounds are written.
    keeps_rules: bool,
    known: Vec<Known>,
    names: HashSet<String>,
    /// The fields of words so far, with their values.
    dictionaries: Vec<(String, HashSet<&'a str>)>,
}

/// One line of a spec, with the rules that follow its repeat and those that need a `require`.
#[derive(Default)]
struct Written {
    fields: Vec<String>,
    rules: Vec<String>,
    requires: Vec<String>,
    /// These are about all of its rounds.
    later: Vec<String>,
}

impl<'a> Writer<'a> {
    pub(super) fn write(layout: &[Part], matches: &'a [Match<'a>], keeps_rules: bool) -> Vec<String> {
        let tests = layout.iter().flat_map(|part| match part {
            Part::Repeat(Rounds::Counted(count), body) if body.len() > 1 => count.places.clone(),
            _ => Vec::new(),
        });
        let is_all_singles = matches.iter().flat_map(|line| line.tokens).all(Token::is_a_number)
            && layout.iter().all(|part| matches!(part, Part::Line(_, Line::Fields(_))));
        let (counts, (known, names, dictionaries)) =
            (layout.iter().flat_map(Part::counts).collect(), Default::default());
        Self { matches, counts, tests: tests.collect(), is_all_singles, keeps_rules, known, names, dictionaries }
            .block(layout)
    }

    fn block(&mut self, parts: &[Part]) -> Vec<String> {
        let (outer, mut lines) = (self.known.len(), Vec::new());
        for part in parts {
            match part {
                Part::Line(number, line) => {
                    let written = self.line(*number, line, None);
                    lines.push(written.fields.join(", "));
                    lines.extend(require(&[written.requires, written.later].concat()));
                }
                Part::Repeat(rounds, body) => {
                    lines.extend(self.repeat(rounds, body));
                    lines.extend(if let Rounds::Until(last) = rounds { Some(words::quoted(last)) } else { None });
                }
            }
        }
        self.known.truncate(outer);
        lines
    }

    fn repeat(&mut self, rounds: &Rounds, body: &[Part]) -> Vec<String> {
        let lines = self.lines(body[0].lines()[0].0);
        let (count, places) = match rounds {
            Rounds::Counted(count) => (self.count(count), &count.places[..]),
            _ => (
                format!(
                    "1..{}",
                    lines.chunk_by(|one, other| one.run == other.run).map(<[_]>::len).max().unwrap_or(1).max(2)
                ),
                &[][..],
            ),
        };
        let [Part::Line(number, line)] = body else {
            let inner = self.block(body).into_iter().map(|line| format!("  {line}"));
            return [format!("repeat {count} {{")].into_iter().chain(inner).chain(["}".to_owned()]).collect();
        };
        if let Some(grid) = self.grid(&lines, line, &count).filter(|_| matches!(rounds, Rounds::Counted(_))) {
            return grid.fields.into_iter().chain(require(&grid.later)).collect();
        }
        let outer = self.known.len();
        let Written { fields, rules, requires, later } = self.line(*number, line, Some(places));
        self.known.truncate(outer);
        let body = [fields.join(", ")].into_iter().chain(require(&requires)).collect::<Vec<_>>().join("; ");
        let repeat = if *line == Line::Query {
            format!("repeat {count} {{\n  {body}\n}}")
        } else {
            format!("repeat {count} {{ {body} }} {}", rules.join(" "))
        };
        repeat.trim_end().lines().map(str::to_owned).chain(require(&later)).collect()
    }

    /// Rows of numbers or of characters, all of one length.
    fn grid(&mut self, lines: &[&'a Match<'a>], line: &Line, rows: &str) -> Option<Written> {
        let column = Column::from(lines, 0, true);
        let (width, values, items): (_, _, Vec<Vec<String>>) = match line {
            Line::List(0, Some(count)) => {
                let items =
                    column.lists().map(|list| list.iter().map(|cell| self.item(&cell.token)).collect()).collect();
                (self.count(count), self.item_values(&column, true), items)
            }
            Line::Fields(1) if column.texts().all(str::is_ascii) && column.texts().any(|row| row.len() > 1) => {
                let width = words::length_from(&column, &self.known, Some(rows))?;
                (column.integers().is_none() || column.texts().any(|row| row.len() > 2)).then_some(())?;
                let letters = |list: &[Cell]| {
                    list.iter()
                        .flat_map(|cell| cell.token.text.chars())
                        .map(|sign| words::quoted(&sign.to_string()))
                        .collect()
                };
                (width, words::characters(column.texts()), column.lists().map(letters).collect())
            }
            _ => return None,
        };
        let name = self.name("g h");
        let items: Vec<Vec<&str>> = items.iter().map(|list| list.iter().map(String::as_str).collect()).collect();
        let later = markers(&items)
            .into_iter()
            .filter(|_| self.keeps_rules)
            .map(|(item, count)| format!("count({name}, {item}) == {count}"));
        Some(Written {
            fields: vec![format!("{name}[{rows}][{width}]: {values}")],
            later: later.collect(),
            ..Written::default()
        })
    }

    fn item(&self, token: &Token) -> String {
        if token.is_a_number() { token.text.to_owned() } else { words::quoted(token.text) }
    }

    /// `rounds` are the counts of its repeat, if it is that repeat's only line.
    fn line(&mut self, number: usize, line: &Line, rounds: Option<&[Place]>) -> Written {
        let lines = self.lines(number);
        match line {
            Line::Fields(0) => Written { fields: vec![words::quoted("")], ..Written::default() },
            Line::Fields(fields) => self.fields(&lines, 0..*fields, rounds),
            Line::List(fields, count) => {
                let mut written = self.fields(&lines, 0..*fields, rounds);
                let column = Column::from(&lines, *fields, false);
                let length = count.as_ref().map_or(format!("1..{}", column.longest_list()), |count| self.count(count));
                let rules = column.is_distinct().then_some("distinct").into_iter().chain(numbers::order(&column));
                let rules: String = rules.filter(|_| self.keeps_rules).map(|rule| format!(" {rule}")).collect();
                let (values, name) = (self.item_values(&column, false), self.name(LISTS));
                written.fields.push(format!("{name}[{length}]: {values}{rules}"));
                written
            }
            Line::Query => {
                let branch = |kind: Vec<&'a Match<'a>>| {
                    let outer = self.known.len();
                    let written = self.fields(&kind, 1..kind[0].tokens.len(), rounds);
                    self.known.truncate(outer);
                    let line = [self.item(&kind[0].tokens[0])]
                        .into_iter()
                        .chain(written.fields)
                        .collect::<Vec<_>>()
                        .join(", ");
                    format!(
                        "{{ {} }}",
                        [line].into_iter().chain(require(&written.requires)).collect::<Vec<_>>().join("; ")
                    )
                };
                let branches: Vec<_> = kinds_of_query(&lines).into_iter().map(branch).collect();
                Written { fields: vec![format!("either {}", branches.join("\n  or "))], ..Written::default() }
            }
            Line::Text => {
                let texts = || lines.iter().map(|line| line.text);
                let field =
                    format!("{}[{}]: {}", self.name(TEXTS), words::lengths(texts()), words::characters(texts()));
                Written { fields: vec![field], ..Written::default() }
            }
        }
    }

    fn lines(&self, number: usize) -> Vec<&'a Match<'a>> {
        self.matches.iter().filter(|line| line.line == number).collect()
    }

    fn count(&self, count: &Count) -> String {
        let name =
            |place: &Place| self.known.iter().rfind(|known| known.place == *place).map_or("?", |known| &known.name);
        match (&count.places[..], count.plus) {
            ([], plus) => plus.to_string(),
            ([one, other], _) if one == other => format!("2*{}", name(one)),
            (places, 0) => places.iter().map(name).collect::<Vec<_>>().join("+"),
            ([place, ..], plus) => format!("{}{plus:+}", name(place)),
        }
    }

    /// The first of these names that is free, or one with a number.
    fn name(&mut self, names: &str) -> String {
        let first = names.split(' ').next().unwrap_or_default();
        let mut all = names.split(' ').map(str::to_owned).chain((2..).map(|number| format!("{first}{number}")));
        all.find(|name| self.names.insert(name.clone())).expect("the numbers have no end")
    }
}

fn require(rules: &[String]) -> Option<String> {
    (!rules.is_empty()).then(|| format!("require {}", rules.join(", ")))
}
