//! Writes the fields of one line.

use std::ops::Range;

use super::{COUNTS, SINGLES, TEXTS, Writer, Written};
use crate::spec::guess::column::{Column, Known, are_distinct};
use crate::spec::guess::layout::{Match, Place};
use crate::spec::guess::numbers::{self, Role};
use crate::spec::guess::{graphs, words};

impl<'a> Writer<'a> {
    /// The single values of a line.
    pub(super) fn fields(
        &mut self,
        lines: &[&'a Match<'a>],
        columns: Range<usize>,
        rounds: Option<&[Place]>,
    ) -> Written {
        let (outer, mut written, mut names) = (self.known.len(), Written::default(), Vec::new());
        let mut next = columns.start;
        while next < columns.end {
            let (column, place) = (Column::at(lines, next), Place { line: lines[0].line, column: next });
            let is_free = |column| column < columns.end && !self.counts.contains(&Place { column, ..place });
            let pair =
                rounds.filter(|_| self.keeps_rules && is_free(next) && is_free(next + 1) && !names.contains(&None));
            if let Some(edges) = pair
                .and_then(|rounds| graphs::edges(&column, &Column::at(lines, next + 1), &self.bounds(outer), rounds))
            {
                let (from, to, graphs::Edges { first, last, .. }) = (self.name("u l i"), self.name("v r j"), &edges);
                let start = if edges.ascend {
                    format!("{from}{}", if edges.have_no_loop { "+1" } else { "" })
                } else {
                    first.to_string()
                };
                written.fields.extend([format!("{from}: {first}..{last}"), format!("{to}: {start}..{last}")]);
                written.rules.extend(edges.rules.iter().map(|rule| format!("{rule}({from}, {to})")));
                let is_implied = edges.ascend || edges.rules.iter().any(|rule| *rule != "connected");
                written.requires.extend((edges.have_no_loop && !is_implied).then(|| format!("{from} != {to}")));
                names.push(None);
                next += 2;
                continue;
            }
            let (name, field, is_a_number) = self.single(&column, place, outer, rounds);
            written.fields.push(field);
            if rounds.is_some() && self.keeps_rules && !names.contains(&None) {
                let is_first = next == columns.start;
                written
                    .rules
                    .extend((column.is_distinct() && (is_first || !is_a_number)).then(|| format!("distinct({name})")));
                written.rules.extend(
                    numbers::order(&column).filter(|_| is_first && is_a_number).map(|order| format!("{order}({name})")),
                );
            }
            names.push(Some(name.clone()));
            self.known.push(Known { place, name, is_a_number });
            next += 1;
        }
        let start =
            |line: &&Match<'a>| (line.run, line.tokens[columns.start].text, line.tokens[columns.start + 1].text);
        if let ([Some(one), Some(other), ..], true) =
            (&names[..], rounds.is_some() && self.keeps_rules && written.rules.is_empty())
        {
            written.rules.extend(
                (lines.len() > 2 && are_distinct(lines.iter().map(start))).then(|| format!("distinct({one}, {other})")),
            );
        }
        written
    }

    /// Its name, the field as it is written, and whether it is a whole number.
    fn single(
        &mut self,
        column: &Column<'a>,
        place: Place,
        outer: usize,
        rounds: Option<&[Place]>,
    ) -> (String, String, bool) {
        let length = words::length_from(column, &self.known, None).filter(|_| column.texts().all(str::is_ascii));
        let is_digits = length.is_some() && column.texts().any(|text| text.len() > 3) && !self.counts.contains(&place);
        if let Some(values) = column.integers().filter(|_| !is_digits) {
            let (role, names) = match rounds {
                _ if self.tests.contains(&place) => (Role::Tests, "t"),
                _ if self.counts.contains(&place) => (Role::Count, COUNTS),
                Some(_) => (Role::Item, SINGLES),
                None if self.is_all_singles => (Role::Lone, "n m k x y z"),
                None => (Role::Single, if place.column == 0 && outer == 0 { COUNTS } else { SINGLES }),
            };
            let (earlier, beside) = (self.bounds(outer), &self.known[outer..]);
            let known = if self.keeps_rules { (&earlier[..], beside) } else { (&[][..], &[][..]) };
            let (values, name) =
                (numbers::integers(column, &values, role, known, rounds.unwrap_or_default()), self.name(names));
            return (name.clone(), format!("{name}: {values}"), true);
        }
        let real = numbers::reals(column);
        let name = self.name(if real.is_some() { SINGLES } else { TEXTS });
        let source = self
            .dictionaries
            .iter()
            .find(|(_, words)| rounds.is_some() && words.len() > 2 && column.texts().all(|word| words.contains(word)));
        let values = real.or_else(|| {
            source
                .map(|(source, _)| format!("in {source}"))
                .filter(|_| self.keeps_rules && column.texts().any(|word| word.len() > 1))
        });
        let length = length.filter(|_| column.texts().any(|word| word.len() > 1));
        let field = match values
            .or_else(|| words::listed(column).or_else(|| words::pattern(column)).filter(|_| length.is_none()))
        {
            Some(values) => format!("{name}: {values}"),
            None => format!(
                "{name}[{}]: {}",
                length.unwrap_or_else(|| words::lengths(column.texts())),
                words::characters(column.texts())
            ),
        };
        if rounds.is_some() && column.is_distinct() && place.column == 0 {
            self.dictionaries.push((name.clone(), column.texts().collect()));
        }
        (name, field, false)
    }

    /// The values of a list or a grid.
    pub(super) fn item_values(&self, column: &Column, is_a_grid: bool) -> String {
        let known = self.bounds(if self.keeps_rules && !is_a_grid { self.known.len() } else { 0 });
        let integers =
            column.integers().map(|values| numbers::integers(column, &values, Role::Item, (&known, &[]), &[]));
        integers
            .or_else(|| numbers::reals(column))
            .or_else(|| words::listed(column))
            .unwrap_or_else(|| words::any_of(column))
    }

    /// Those of the first known values that may bound another. The number of tests never does.
    fn bounds(&self, first: usize) -> Vec<Known> {
        self.known[..first].iter().filter(|known| !self.tests.contains(&known.place)).cloned().collect()
    }
}
