//! The values of a walk as JSON, one for each item at the top of the spec.

use serde_json::Value;

use super::model::{FieldId, Item, Model, Statement, Values, lines};

/// By default it keeps nothing.
#[derive(Default)]
pub(super) struct Record(Option<Vec<Value>>);

impl Record {
    pub(super) fn keeping() -> Self {
        Self(Some(Vec::new()))
    }

    pub(super) fn into_values(self) -> Vec<Value> {
        self.0.unwrap_or_default()
    }

    pub(super) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, Vec::len)
    }

    /// A word that spells a number, a truth or `null` is that value.
    pub(super) fn word(&mut self, word: &str) {
        if let Some(values) = &mut self.0 {
            let plain =
                word.parse::<Value>().ok().filter(|value| value.is_number() || value.is_boolean() || value.is_null());
            values.push(plain.unwrap_or_else(|| word.into()));
        }
    }

    pub(super) fn value(&mut self, model: &Model, field: FieldId, token: &[u8]) {
        let Some(values) = &mut self.0 else { return };
        let word = String::from_utf8_lossy(token);
        match &model.fields[field].values {
            &Values::Recalled(total) => self.value(model, model.totals[total].field, token),
            Values::Numbers { .. } | Values::Words(_) => self.word(&word),
            _ => values.push(word.into()),
        }
    }

    /// Makes one list of the values from `start` on.
    pub(super) fn wrap_if(&mut self, is_a_list: bool, start: usize) {
        if let Some(values) = self.0.as_mut().filter(|_| is_a_list) {
            let items = values.split_off(start);
            values.push(items.into());
        }
    }

    /// A round with one field is that field's value. Any other is one flat list.
    pub(super) fn end_row(&mut self, start: usize, body: &[Statement]) {
        let Some(values) = self.0.as_mut().filter(|_| sole_field(body).is_none()) else { return };
        let row: Vec<_> = values.split_off(start).iter().flat_map(leaves).cloned().collect();
        values.push(row.into());
    }
}

pub(super) fn sole_field(body: &[Statement]) -> Option<FieldId> {
    let mut lines = lines(body);
    if let (Some(&[Item::Field(field)]), None) = (lines.next(), lines.next()) { Some(field) } else { None }
}

/// The values inside any lists.
pub(super) fn leaves(value: &Value) -> Vec<&Value> {
    value.as_array().map_or_else(|| vec![value], |items| items.iter().flat_map(leaves).collect())
}
