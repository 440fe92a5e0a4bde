//! A spec for a function. An input is one JSON value on a line for each argument. The spec's other fields only
//! help, and are worked out from the arguments' lengths.

use std::borrow::Cow;
use std::collections::HashMap;

use stress_locale::tr;

use super::error::{SpecError, refuse, suggestion};
use super::interval::{End, Interval};
use super::lookahead::outermost;
use super::model::{Expr, FieldId, LineItem, Model, Values, lines};
use super::record::sole_field;
use super::state::WalkState;
use crate::json::{Value, parse_arguments};

pub(super) struct Arguments {
    /// For each parameter, the place of its item among those at the top of the spec.
    places: Vec<usize>,
    pub(super) names: Vec<String>,
}

/// The arguments as the spec's own lines, with the counts that those do not show.
pub(super) struct Unpacked {
    pub(super) text: Vec<u8>,
    pub(super) counts: HashMap<FieldId, i64>,
}

fn items(model: &Model) -> impl Iterator<Item = &LineItem> {
    lines(&model.body).flatten()
}

impl Arguments {
    pub(super) fn new(model: &Model, parameters: &[&str]) -> Result<Self, SpecError> {
        let name = |item: &LineItem| match *item {
            LineItem::Field(field) => Some(&*model.fields[field].name),
            LineItem::Repeat(repeat) => model.repeats[repeat].name.as_deref(),
            _ => None,
        };
        let all = tr!("the function takes {}", parameters.join(", "));
        for item in items(model).filter(|item| name(item).is_none_or(|name| !parameters.contains(&name))) {
            let field = if let LineItem::Field(field) = *item { Some(&model.fields[field]) } else { None };
            if field
                .is_none_or(|field| field.is_a_list() || !matches!(field.values, Values::Numbers { decimals: 0, .. }))
            {
                let help = name(item).and_then(|name| suggestion(name, parameters.iter().copied()));
                let help = help.unwrap_or(tr!("{all}; name a `repeat` as in `edges: repeat m {{ … }}`"));
                return refuse(
                    model.span_of(item),
                    tr("this is no argument, and only a single number can be a helper"),
                    help,
                );
            }
        }
        let place = |parameter: &&str| {
            let missing =
                || SpecError::new(&(0..0), tr!("there is no field for the argument `{parameter}`"), all.clone());
            items(model).position(|item| name(item) == Some(parameter)).ok_or_else(missing)
        };
        let names = parameters.iter().map(|&name| name.to_owned()).collect();
        Ok(Self { names, places: parameters.iter().map(place).collect::<Result<_, _>>()? })
    }

    /// Prints the arguments among the values of a walk.
    pub(super) fn print(&self, values: &[Value]) -> Vec<u8> {
        self.places.iter().flat_map(|&place| format!("{}\n", values[place]).into_bytes()).collect()
    }

    pub(super) fn parse(&self, input: &[u8]) -> Result<Vec<Value>, String> {
        let values =
            parse_arguments(&String::from_utf8_lossy(input)).map_err(|cause| tr!("it is not JSON: {cause}"))?;
        let wanted = self.places.len();
        if values.len() == wanted {
            Ok(values)
        } else {
            Err(tr!("it has {} values for {wanted} arguments", values.len()))
        }
    }

    /// The first argument that has another shape or type than the spec read it as.
    pub(super) fn misread<'a>(&self, model: &'a Model, given: &[Value], read: &[Value]) -> Option<&'a LineItem> {
        let (_, &place) = given.iter().zip(&self.places).find(|&(given, &place)| !are_same(given, &read[place]))?;
        items(model).nth(place)
    }

    /// A helper that no length decides is put at this end of what it may be.
    pub(super) fn unpack(&self, model: &Model, arguments: &[Value], end: End) -> Unpacked {
        let split = |(value, &place)| split(value, items(model).nth(place).and_then(|item| separator(model, item)));
        let arguments: Vec<_> = arguments.iter().zip(&self.places).map(split).collect();
        let argument =
            |place| self.places.iter().position(|&known| known == place).map(|parameter| &*arguments[parameter]);
        let (mut lengths, mut known) = (Vec::new(), HashMap::new());
        for (item, value) in items(model).enumerate().filter_map(|(place, item)| Some((item, argument(place)?))) {
            match *item {
                LineItem::Field(field) => {
                    field_lengths(model, field, value, &mut lengths);
                    let number = Some(&model.fields[field]).filter(|field| !field.has_items());
                    known.extend(
                        number
                            .and_then(|number| number.parsed(spelled(value).as_bytes()))
                            .map(|number| (field, number)),
                    );
                }
                LineItem::Repeat(repeat) => {
                    lengths.push((&model.repeats[repeat].rounds, length(value)));
                    if let Some((field, row)) = sole_field(&model.repeats[repeat].body).zip(value.items().first()) {
                        field_lengths(model, field, row, &mut lengths);
                    }
                }
                _ => {}
            }
        }

        let mut text = String::new();
        for (place, item) in items(model).enumerate() {
            let is_by_rows = !matches!(*item, LineItem::Field(field) if model.fields[field].rows.is_none());
            match (argument(place), item) {
                (Some(Value::List(rows)), _) if is_by_rows => {
                    rows.iter().for_each(|row| text += &(spelled(row) + "\n"))
                }
                (Some(value), _) => text += &(spelled(value) + "\n"),
                (None, &LineItem::Field(helper)) => {
                    known.insert(helper, helper_value(model, helper, &known, &lengths, end));
                    text += &format!("{}\n", known[&helper]);
                }
                (None, _) => {}
            }
        }
        // A row's own length shows on its line.
        let is_outer = |count: &FieldId| {
            model.fields[*count].scopes.is_empty()
                && !model.fields.iter().any(|field| field.columns == Some(Expr::Field(*count)))
        };
        let counts =
            lengths.iter().filter_map(|&(expr, length)| Some((model.hidden_count(expr).filter(is_outer)?, length)));
        Unpacked { text: text.into_bytes(), counts: counts.collect() }
    }
}

fn separator(model: &Model, item: &LineItem) -> Option<char> {
    match *item {
        LineItem::Field(field) => model.fields[field].rules.separator,
        LineItem::Repeat(repeat) => model.repeats[repeat].separator,
        _ => None,
    }
}

/// Makes each string a list of the values that it holds.
fn split(value: &Value, separator: Option<char>) -> Cow<'_, Value> {
    let items = match (value, separator) {
        (Value::Text(text), Some(sign)) => {
            text.split_terminator(sign).map(|word| Value::Text(word.to_owned())).collect()
        }
        (Value::List(items), Some(_)) => items.iter().map(|item| split(item, separator).into_owned()).collect(),
        _ => return Cow::Borrowed(value),
    };
    Cow::Owned(Value::List(items))
}

/// Notes what each of a field's lengths comes to in this value.
fn field_lengths<'a>(model: &'a Model, field: FieldId, value: &Value, lengths: &mut Vec<(&'a Expr, i64)>) {
    let nested = std::iter::successors(Some(value), |outer| outer.items().first());
    let nulls = value.items().iter().filter(|item| **item == Value::Null && model.fields[field].rules.is_a_tree());
    let nulls = nulls.count() as i64;
    lengths.extend(model.fields[field].lengths().zip(nested.map(|value| length(value) - nulls)));
}

/// A value that gives the arguments their lengths and keeps the rules. If there is none, the reading says why.
fn helper_value(
    model: &Model,
    helper: FieldId,
    known: &HashMap<FieldId, i64>,
    lengths: &[(&Expr, i64)],
    end: End,
) -> i64 {
    let mut state = WalkState::forecast(model);
    let mut allows = |(low, high): (i64, i64), keeps_rules: bool| {
        for field in 0..model.fields.len() {
            let bounds = state.bounds(field, 0);
            state.values[field] = match known.get(&field) {
                _ if field == helper => Interval::new(low.into(), high.into()),
                Some(&value) => Interval::point(value),
                None => bounds,
            };
            if keeps_rules && (field == helper || known.contains_key(&field)) && !bounds.meets(state.values[field]) {
                return false;
            }
        }
        let mut rules = model.conditions.iter().filter(|condition| keeps_rules && condition.scopes.is_empty());
        let mut own = lengths.iter().filter(|(expr, _)| expr.mentions(helper));
        own.all(|&(expr, length)| state.exact(expr).meets(Interval::point(length)))
            && rules.all(|rule| state.exact(&rule.test).may_be_true())
    };
    let valid = outermost((i64::MIN, i64::MAX), end, |range| allows(range, true));
    valid.or_else(|| outermost((0, i64::MAX), End::Low, |range| allows(range, false))).unwrap_or(0)
}

fn length(value: &Value) -> i64 {
    value.text().map_or(value.items().len(), str::len) as i64
}

/// A value's tokens, on one line.
fn spelled(value: &Value) -> String {
    let token = |leaf: &Value| match leaf {
        Value::Text(word) => word.clone(),
        // JSON may write an exponent, and a spec reads none.
        Value::Number(real) if real.contains(['.', 'e', 'E']) => real.parse().unwrap_or(f64::NAN).to_string(),
        other => other.to_string(),
    };
    value.leaves().into_iter().map(token).collect::<Vec<_>>().join(" ")
}

/// A whole number may stand for a real one.
fn are_same(given: &Value, read: &Value) -> bool {
    match (given, read) {
        (Value::List(given), Value::List(read)) => {
            given.len() == read.len() && given.iter().zip(read).all(|(given, read)| are_same(given, read))
        }
        (Value::Number(_), Value::Number(_)) => true,
        _ => given == read,
    }
}
