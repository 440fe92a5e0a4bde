//! An input as named numbers and words.

use stress_generator::draw::{DrawKind, Tape};
use stress_generator::json::{Value, parse_value};

#[derive(Default)]
pub(crate) struct Fields(pub(super) Vec<Field>);

#[derive(Default)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) numbers: Vec<i128>,
    pub(super) words: Vec<Vec<u8>>,
}

impl Fields {
    /// The tape must have kept its draws.
    pub(crate) fn of_tape(tape: &Tape) -> Self {
        let sites = tape.sites.iter().filter(|site| matches!(site.kind, DrawKind::Integer | DrawKind::Word));
        let field = |site: &stress_generator::draw::SiteRecord| Field {
            name: site.name.clone(),
            numbers: site.values.iter().filter(|_| site.kind == DrawKind::Integer).map(|&it| it.into()).collect(),
            words: site.words().map(<[u8]>::to_vec).collect(),
        };
        Self(sites.map(field).collect())
    }

    /// A function's input, which has one JSON value on a line for each parameter.
    pub(crate) fn of_arguments(parameters: &[String], input: &str) -> Self {
        let mut fields = Vec::new();
        for (name, value) in parameters.iter().zip(input.lines().map_while(|line| parse_value(line).ok())) {
            if let Value::List(items) = &value {
                fields.push(Field {
                    name: format!("len({name})"),
                    numbers: vec![items.len() as i128],
                    words: Vec::new(),
                });
            }
            let leaves = value.leaves();
            fields.push(Field {
                name: name.clone(),
                numbers: leaves.iter().filter_map(|it| it.integer()).collect(),
                words: leaves.iter().filter_map(|it| it.text()).map(|it| it.as_bytes().to_vec()).collect(),
            });
        }
        Self(fields)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Field> {
        self.0.iter().find(|field| field.name == name)
    }
}
