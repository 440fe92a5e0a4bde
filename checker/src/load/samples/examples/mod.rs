//! A function's examples, as people copy them: Programmers' table, or LeetCode's `Input:` and `Output:` lines.

mod labelled;

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use stress_generator::json::{Value, parse_value};
use stress_locale::tr;
use stress_syntax::outline::{CallForm, Function, ValueType};

use super::tables::{ExampleTable, Row, pattern, tables};
use crate::validate::signature::{Signature, misfit};

const RESULT_HEADINGS: [&str; 8] = ["result", "results", "return", "returns", "answer", "output", "expected", "출력"];
/// A column with one of these only numbers the examples.
const LABEL_HEADINGS: [&str; 7] = ["no", "no.", "#", "case", "example", "예제", "번호"];

static GROUPED_DIGITS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^-?\d{1,3}(,\d{3})+$"));

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Example {
    pub(crate) arguments: Vec<Value>,
    pub(crate) answer: Option<Value>,
    pub(crate) form: AnswerForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AnswerForm {
    Whole,
    /// The function returns a count, and the answer is that many items of a list that it changes in place.
    Prefix,
    PrefixInAnyOrder,
}

/// The examples in a text, which may be a whole statement with other tables in it.
pub(super) fn examples(text: &str, signature: &Signature) -> Result<Vec<Example>, String> {
    let text = &stress_statement::plain_text(text).map_err(|error| error.to_string())?.replace('\u{A0}', " ");
    let tables = tables(text, |row| columns(row).is_some());
    let (mut found, mut miscount) = (Vec::new(), None);
    for table in tables.iter().map(|table| upright(table)) {
        let Some((first, result)) = columns(&table[0]) else { continue };
        match signature.miscount(result - first) {
            None => {
                found.extend(rows(&in_parameter_order(&table, first..result, signature), first, result, signature)?)
            }
            Some(cause) => miscount = Some(tr!("the table `{}`: {cause}", table[0].join(" | "))),
        }
    }
    if found.is_empty() {
        found = labelled::examples(text)?;
        found.iter_mut().for_each(|example| spell_the_class(example, signature.first()));
    }
    if found.is_empty() {
        found = tables.iter().find_map(|table| fitting(table, signature)).unwrap_or_default();
    }
    miscount.filter(|_| found.is_empty()).map_or(Ok(found), Err)
}

/// Some of LeetCode's examples spell the first call in other capitals than the class has.
fn spell_the_class(example: &mut Example, class: &Function) {
    if let (CallForm::Design, Some(Value::List(names))) = (class.form, example.arguments.first_mut())
        && let Some(Value::Text(name)) = names.first_mut()
        && name.eq_ignore_ascii_case(&class.name)
    {
        name.clone_from(&class.name);
    }
}

/// The first argument's column and the result's, if this row is the heading of a table of examples.
fn columns(row: &Row) -> Option<(usize, usize)> {
    let is_among = |headings: &[&str], cell: &String| headings.contains(&&*cell.to_lowercase());
    let result = row.iter().rposition(|cell| is_among(&RESULT_HEADINGS, cell))?;
    let first = usize::from(result > 1 && is_among(&LABEL_HEADINGS, &row[0]));
    let is_a_name = |cell: &String| cell.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let is_short = row.len() <= result + 2;
    (first < result && is_short && row[first..result].iter().all(is_a_name)).then_some((first, result))
}

/// Some statements give each example a table of its own, with a row for each argument.
fn upright(table: &[Row]) -> ExampleTable {
    let is_on_its_side =
        table.iter().all(|row| row.len() == 2) && RESULT_HEADINGS.contains(&table[table.len() - 1][0].as_str());
    let column = |place: usize| table.iter().skip(1).map(|row| row[place].clone()).collect();
    if is_on_its_side && table.len() > 2 { vec![column(0), column(1)] } else { table.to_vec() }
}

/// The rows under the heading. The columns are moved only if they are the parameters, by name, in another order.
fn in_parameter_order(table: &[Row], columns: Range<usize>, signature: &Signature) -> ExampleTable {
    let column_of = |name: &String| columns.clone().find(|&column| table[0][column] == *name);
    let order: Option<Vec<_>> = signature.names().iter().map(column_of).collect();
    let mut rows = table[1..].to_vec();
    if let Some(order) = order {
        for row in rows.iter_mut().filter(|row| row.len() > columns.end) {
            let cells: Vec<_> = order.iter().map(|&column| row[column].clone()).collect();
            row.splice(columns.clone(), cells);
        }
    }
    rows
}

fn rows(rows: &[Row], first: usize, result: usize, signature: &Signature) -> Result<Vec<Example>, String> {
    let kind = |place: usize| {
        // A bare word shows that its whole column holds strings without their quotes.
        let has_words =
            rows.iter().filter_map(|row| row.get(place)).any(|cell| cell_value(cell, &ValueType::Real).is_err());
        let is_bare = rows.iter().filter_map(|row| row.get(place)).all(|cell| !cell.starts_with(['[', '"']));
        match if place == result { signature.result().clone() } else { signature.argument(place - first) } {
            ValueType::Any if has_words && is_bare => ValueType::Text,
            kind => kind,
        }
    };
    let kinds: Vec<_> = (first..=result).map(kind).collect();
    let example = |row: &Row| {
        let cells = row.get(first..=result).ok_or_else(|| tr!("it has {} cells, not {}", row.len(), result + 1))?;
        let mut arguments: Vec<_> =
            cells.iter().zip(&kinds).map(|(cell, kind)| cell_value(cell, kind)).collect::<Result<_, _>>()?;
        Ok(Example { answer: arguments.pop(), arguments, form: AnswerForm::Whole })
    };
    let numbered = |(place, row)| example(row).map_err(|cause: String| tr!("example {}: {cause}", place + 1));
    rows.iter().enumerate().map(numbered).collect()
}

/// A table with unusual headings or none, if every row fits the function.
fn fitting(table: &[Row], signature: &Signature) -> Option<Vec<Example>> {
    let has_heading = table[0].iter().all(|cell| parse_value(cell).is_err());
    let body = &table[usize::from(has_heading)..];
    let are_values = body.iter().all(|row| row.len() == table[0].len() && row.iter().all(|it| parse_value(it).is_ok()));
    let examples = are_values.then(|| rows(body, 0, table[0].len() - 1, signature).ok())??;
    let fits = |example: &Example| {
        let has_its_result = example.answer.as_ref().is_some_and(|it| misfit(it, signature.result()).is_none());
        has_its_result && signature.misfit(&example.arguments).is_none()
    };
    (!examples.is_empty() && examples.iter().all(fits)).then_some(examples)
}

fn cell_value(cell: &str, kind: &ValueType) -> Result<Value, String> {
    match (parse_value(cell), kind) {
        (Ok(text @ Value::Text(_)), _) => Ok(text),
        (_, ValueType::Text | ValueType::Character) if !cell.starts_with('"') => Ok(Value::Text(cell.to_owned())),
        (Err(_), _) if GROUPED_DIGITS.is_match(cell) => parse_value(&cell.replace(',', "")),
        (value, _) => value,
    }
}

#[cfg(test)]
mod tests;
