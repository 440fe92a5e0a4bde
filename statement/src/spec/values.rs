//! Writes one variable as a field of the spec: its lengths, its values and its rules.

use std::collections::BTreeSet;

use stress_locale::tr;

use super::intervals::HUGE;
use super::writer::DraftWriter;
use crate::layout::{Amount, Datatype, Measure, Nodes, Quantity, VariableId};
use crate::sentences::facts::{Arithmetic, Relation};

/// A number with no more digits than this has them all written out in a pattern.
const MOST_DIGITS: f64 = 1e6;

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The characters as a set lists them, with ranges, and with a backslash before those in `special`.
fn listed(characters: &BTreeSet<char>, special: &str) -> String {
    let characters: Vec<char> = characters.iter().copied().collect();
    let are_next = |one: &char, other: &char| {
        one.is_ascii_alphanumeric() && other.is_ascii_alphanumeric() && *one as u8 + 1 == *other as u8
    };
    let escaped =
        |character: &char| if special.contains(*character) { format!("\\{character}") } else { character.to_string() };
    let run = |run: &[char]| {
        if let [first, _, .., last] = run { format!("{first}-{last}") } else { run.iter().map(escaped).collect() }
    };
    characters.chunk_by(are_next).map(run).collect()
}

/// For a pattern.
fn class(characters: &BTreeSet<char>) -> String {
    format!("[{}]", listed(characters, "\\/[]^- {}()|*+?."))
}

impl DraftWriter<'_> {
    pub(super) fn field(&mut self, id: VariableId) -> String {
        let (variable, traits) = (&self.format.variables[id], &self.rules.variables[id]);
        let mut lengths: Vec<_> = variable.lengths.iter().map(|length| self.amount(length)).collect();
        lengths.extend(variable.is_ragged.then(|| self.range(Quantity { variable: id, side: Measure::Width })));
        let values = match variable.datatype {
            Datatype::Boolean => "true|false".to_owned(),
            Datatype::Real => self.real(id),
            Datatype::Integer if traits.decimals.is_some() => self.real(id),
            Datatype::Integer => self.integer(id),
            Datatype::Text => self.text(id, &mut lengths),
        };
        let mut rules: Vec<_> = traits.list_rules.iter().map(|(rule, _)| *rule).collect();
        if variable.nodes == Some(Nodes::Tree) && !rules.contains(&"search_tree") {
            rules.insert(0, "binary_tree");
        }
        if rules.iter().any(|rule| ["increasing", "decreasing", "search_tree"].contains(rule)) {
            rules.retain(|rule| !["distinct", "sorted", "descending"].contains(rule));
        }
        let lengths: String = lengths.iter().map(|length| format!("[{length}]")).collect();
        rules.iter().fold(format!("{}{lengths}: {values}", self.names[id]), |field, rule| field + " " + rule)
    }

    /// A quantity's ends. A constant is left out where another bound implies it.
    fn ends(&self, quantity: Quantity) -> [Amount; 2] {
        let (bounds, [low, high]) = (&self.bounds.of[&quantity], self.bounds.intervals.of(quantity));
        let range = |amount: &Amount| self.bounds.intervals.range(amount);
        let end = |others: Vec<&Amount>, constant: i128, is_implied: bool, arithmetic| {
            let constant = (!is_implied).then_some(Amount::Number(constant));
            others
                .into_iter()
                .cloned()
                .chain(constant)
                .reduce(|one, other| one.join(arithmetic, other))
                .expect("there is a bound")
        };
        let lows: Vec<_> = bounds.lows.iter().filter(|it| range(it)[1] > low || bounds.highs.contains(it)).collect();
        let highs: Vec<_> = bounds.highs.iter().filter(|it| range(it)[0] < high || bounds.lows.contains(it)).collect();
        let are_implied = (lows.iter().any(|it| range(it)[0] >= low), highs.iter().any(|it| range(it)[1] <= high));
        [end(lows, low, are_implied.0, Arithmetic::Max), end(highs, high, are_implied.1, Arithmetic::Min)]
    }

    fn range(&self, quantity: Quantity) -> String {
        self.span(self.ends(quantity))
    }

    fn span(&self, [low, high]: [Amount; 2]) -> String {
        if low == high { self.amount(&low) } else { format!("{}..{}", self.amount(&low), self.amount(&high)) }
    }

    fn integer(&mut self, id: VariableId) -> String {
        let quantity = Quantity { variable: id, side: Measure::Value };
        let (bounds, [least, most]) = (&self.bounds.of[&quantity], self.bounds.intervals.of(quantity));
        if most > i64::MAX.into()
            && bounds.lows.is_empty()
            && bounds.highs.is_empty()
            && (0..=10).contains(&least)
            && !self.format.is_a_function
        {
            let digits = self.most_digits(quantity, most);
            return format!(
                "/{}[1-9][0-9]{{{},{}}}/",
                if least == 0 { "0|" } else { "" },
                i32::from(least > 1),
                digits - 1
            );
        }
        let [mut low, high] = self.ends(quantity);
        let listed = self.rules.variables[id].words.iter().flatten().filter_map(|word| word.parse().ok());
        let listed: BTreeSet<i128> =
            listed.filter(|it| (least..=most).contains(it) && !bounds.excluded.contains(it)).collect();
        let of_a_kind = self.rules.variables[id]
            .numbers
            .map(|kind| kind.some_within([least, most], &self.format.variables[id].seen));
        let is_listed = of_a_kind.is_some() || self.rules.variables[id].words.is_some();
        let listed = of_a_kind.unwrap_or(listed);
        if is_listed {
            let name = &self.names[id];
            let lows = bounds.lows.iter().map(|it| format!("{} <= {name}", self.amount(it)));
            let rules: Vec<_> =
                lows.chain(bounds.highs.iter().map(|it| format!("{name} <= {}", self.amount(it)))).collect();
            self.extra_rules.extend(rules.into_iter().map(|rule| (id, rule)));
            return listed.iter().map(i128::to_string).collect::<Vec<_>>().join("|");
        }
        let mut ranges = Vec::new();
        for &excluded in bounds.excluded.range(least..=most.max(least)) {
            let below = high.clone().join(Arithmetic::Min, Amount::Number(excluded - 1));
            ranges.extend((excluded > least).then(|| self.span([low.clone(), below])));
            low = low.join(Arithmetic::Max, Amount::Number(excluded + 1));
        }
        ranges.extend((!bounds.excluded.contains(&most)).then(|| self.span([low, high])));
        ranges.join("|")
    }

    /// Every number with this many digits is within the bound.
    fn most_digits(&self, quantity: Quantity, most: i128) -> u64 {
        let inequalities = self.bounds.requirements.iter().flat_map(|it| &it.any_of);
        let powers = inequalities.filter(|it| it.left == Amount::Quantity(quantity)).filter_map(|it| {
            match &it.right.without_constant().0 {
                Amount::Binary(Arithmetic::Power, sides) => match **sides {
                    [Amount::Number(base @ 2..), Amount::Number(exponent)] => {
                        Some((base as f64).log10() * exponent as f64)
                    }
                    _ => None,
                },
                _ => None,
            }
        });
        let digits = powers.filter(|_| most > HUGE / 2).reduce(f64::min).unwrap_or(f64::from(most.ilog10()));
        digits.min(MOST_DIGITS) as u64
    }

    /// Only constants bound a real number. Any other inequality is a `require`.
    fn real(&mut self, id: VariableId) -> String {
        let seen = &self.format.variables[id].seen;
        let in_samples =
            seen.iter().map(|it| it.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32)).max();
        let decimals = self.rules.variables[id].decimals.or(in_samples).unwrap_or(1).min(9);
        let scale = 10f64.powi(decimals as i32);
        let units = |amount: &Amount| match *amount {
            Amount::Number(number) => Some(number as f64 * scale),
            Amount::Decimal { units, decimals } => Some(units as f64 * scale / 10f64.powi(decimals as i32)),
            _ => None,
        };
        let (mut low, mut high) = (None::<f64>, None::<f64>);
        for requirement in self.bounds.requirements.iter().filter(|it| it.any_of.len() == 1) {
            let it = &requirement.any_of[0];
            let step = if it.relation == Relation::Less { 1.0 } else { 0.0 };
            match (units(&it.left), units(&it.right)) {
                _ if !matches!(it.relation, Relation::Less | Relation::AtMost) => {}
                (Some(least), _) if it.right == Amount::value(id) => {
                    low = Some(low.unwrap_or(f64::MIN).max(least.ceil() + step))
                }
                (_, Some(most)) if it.left == Amount::value(id) => {
                    high = Some(high.unwrap_or(f64::MAX).min(most.floor() - step))
                }
                _ => {}
            }
        }
        if low.is_none() || high.is_none() {
            self.unbounded.push(tr!("no bounds are given for `{}`", self.names[id]));
        }
        let seen = || seen.iter().filter_map(|it| it.parse::<f64>().ok()).map(|it| it * scale);
        let (low, high) = (low.unwrap_or(seen().fold(scale, f64::min)), high.unwrap_or(seen().fold(scale, f64::max)));
        format!("{:.2$}..{:.2$}", low / scale, high / scale, decimals as usize)
    }

    fn text(&mut self, id: VariableId, lengths: &mut Vec<String>) -> String {
        let (variable, traits) = (&self.format.variables[id], &self.rules.variables[id]);
        let length = Quantity { variable: id, side: Measure::Length };
        if traits.is_a_clock_time {
            return "/([01][0-9]|2[0-3]):[0-5][0-9]/".to_owned();
        } else if let Some(words) = &traits.words {
            // As alternatives, `"1"` and `"true"` would be a number and a truth value.
            let is_a_value =
                |word: &String| word.parse::<f64>().is_ok() || ["true", "false", "null"].contains(&&**word);
            let spelled = |word: &String| word.chars().map(|it| class(&[it].into())).collect::<String>();
            return match self.format.is_a_function && words.iter().any(is_a_value) {
                true => format!("/{}/", words.iter().map(spelled).collect::<Vec<_>>().join("|")),
                false => words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join("|"),
            };
        }
        let mut characters = traits.characters.clone().unwrap_or_else(|| {
            self.unbounded.push(tr!("no characters are given for `{}`", self.names[id]));
            variable.seen.iter().flat_map(|word| word.chars()).collect()
        });
        if !self.format.is_a_function && !variable.has_spaces {
            characters.remove(&' ');
        }
        let [least, most] = self
            .bounds
            .intervals
            .range(&variable.text_length.as_ref().map_or(Amount::length(id), |it| self.bounds.defined(it)));
        let is_by_lines =
            lengths.is_empty() || (lengths.len() == 1 && (self.format.is_a_function || variable.text_length.is_some()));
        if traits.has_no_leading_zero && variable.lengths.is_empty() {
            self.extra_rules.push((id, format!("{0}[1] != \"0\" or len({0}) == 1", self.names[id])));
        } else if traits.has_no_leading_zero && variable.text_length.is_none() && least >= 1 {
            let first = characters.iter().copied().filter(|it| *it != '0').collect();
            let zero = if least == 1 && variable.seen.iter().any(|it| it == "0") { "0|" } else { "" };
            return format!("/{zero}{}{}{{{},{}}}/", class(&first), class(&characters), least - 1, most - 1);
        } else if traits.has_no_leading_zero {
            characters.remove(&'0');
        }
        if is_by_lines {
            lengths.push(variable.text_length.as_ref().map_or_else(|| self.range(length), |it| self.amount(it)));
            return format!("\"{}\"", listed(&characters, "\\\"-"));
        }
        let bounds = &self.bounds.of[&length];
        if !bounds.lows.is_empty() || !bounds.highs.is_empty() {
            self.unbounded.push(tr!("the length of `{}` depends on another value", self.names[id]));
        }
        format!(
            "/{}{}/",
            class(&characters),
            if (least, most) == (1, 1) { String::new() } else { format!("{{{least},{most}}}") }
        )
    }
}
