//! Resolves one field: its lengths, and the values that it may take.

use stress_locale::tr;

use super::Resolver;
use super::terms::{Scaled, aligned, folded};
use crate::draw::{Piece, UNBOUNDED, WordForm};
use crate::spec::error::{Span, SpecError, refuse};
use crate::spec::explain::LONG_NUMBER;
use crate::spec::field_rules::FieldRules;
use crate::spec::interval::Operator;
use crate::spec::model::{Expr, Field, FieldId, Fold, Values};
use crate::spec::notation::Notation;
use crate::spec::syntax::{self, Term, TermForm, TermRange, unescaped};
use crate::text::number::printed;

/// A range that stands among words is spelled out, up to this many numbers.
const MOST_SPELLED: i128 = 1000;

/// What a field may hold, and its bounds.
type Bounded = (Values, (Expr, Expr));

impl Resolver<'_> {
    pub(super) fn field(&mut self, field: &syntax::FieldSyntax) -> Result<FieldId, SpecError> {
        let syntax::FieldSyntax { span, name, lengths, .. } = field;
        if lengths.len() > 2 {
            return refuse(span, tr("a field has at most two lengths"), tr("put a grid inside a `repeat`"));
        }
        if self.model.fields.iter().any(|known| known.name == *name && known.scopes == self.scopes) {
            return refuse(span, tr!("`{name}` is already a field"), tr("give this one another name"));
        }
        let set = match &field.values {
            syntax::ValuesSyntax::Alternatives(alternatives) => match &alternatives[..] {
                [TermRange { low: Term { form: TermForm::Quoted(set), span }, high: None }] => {
                    Some(characters(set, span)?)
                }
                _ => None,
            },
            _ => None,
        };
        let rows = lengths.first().filter(|_| lengths.len() == 2);
        let rows = rows.map(|rows| self.length(rows, tr!("the number of lines of {name}"))).transpose()?;
        let mut columns = None;
        let (values, (low, high)) = match (set, lengths.last()) {
            (Some(set), Some(length)) => {
                let form = WordForm { alternatives: vec![vec![Piece::new(set, 0, UNBOUNDED)]] };
                (Values::Text { form, has_set: true }, self.length_bounds(length)?)
            }
            (Some(set), None) => {
                words(Piece::new(set, 1, 1).characters.into_iter().map(|it| char::from(it).into()).collect())
            }
            (None, length) => {
                columns = length.map(|length| self.length(length, tr!("the length of {name}"))).transpose()?;
                self.values(&field.values, span)?
            }
        };
        let (span, name, scopes, rules) = (span.clone(), name.clone(), self.scopes.clone(), FieldRules::default());
        let notation = match (&values, &field.values) {
            (Values::Numbers { decimals: 0, .. }, syntax::ValuesSyntax::Alternatives(ranges)) => {
                self.notation(ranges.iter().flat_map(TermRange::ends))
            }
            (Values::Numbers { decimals: 0, .. }, syntax::ValuesSyntax::Between(range, _)) => {
                self.notation(range.ends())
            }
            _ => Notation::Plain,
        };
        let id = self.add(Field { span, name, scopes, rows, columns, values, low, high, rules, notation })?;
        field.rules.iter().try_for_each(|rule| self.list_rule(id, rule))?;
        Ok(id)
    }

    fn values(&mut self, values: &syntax::ValuesSyntax, span: &Span) -> Result<Bounded, SpecError> {
        match values {
            syntax::ValuesSyntax::Pattern(pattern) => {
                let help = tr("write it as in `/[1-9][0-9]{0,99}/`, in ASCII and with a greatest length");
                let form = WordForm::parse(pattern.as_bytes())
                    .filter(|form| pattern.is_ascii() && form.lengths().1 < UNBOUNDED);
                let form = form.ok_or_else(|| SpecError::new(span, tr("this pattern cannot be used"), help))?;
                let (least, most) = form.lengths();
                let values = Values::Text { form, has_set: false };
                Ok((values, (Expr::Number(least.into()), Expr::Number(most.into()))))
            }
            syntax::ValuesSyntax::Between(range, is_strict) => {
                let (values, (low, high)) = self.numbers(std::slice::from_ref(range))?;
                let moved = |end, step: i128| if step == 0 { end } else { folded(Operator::Add, end, step.into()) };
                Ok((values, (moved(low, is_strict[0].into()), moved(high, -i128::from(is_strict[1])))))
            }
            syntax::ValuesSyntax::Recalled(source) => {
                let source = self.named(source)?;
                let kept = self.total(Fold::Kept, source, 0.into(), span)?;
                Ok((Values::Recalled(kept), (0.into(), Expr::Total(kept).join(Operator::Subtract, 1))))
            }
            syntax::ValuesSyntax::Alternatives(alternatives) => {
                let is_a_word = |range: &TermRange| match &range.low.form {
                    TermForm::Name(name) => range.high.is_none() && self.find(name).is_none(),
                    form => matches!(form, TermForm::Quoted(_)),
                };
                if alternatives.len() > 1 && alternatives.iter().any(is_a_word) {
                    self.spelled(alternatives).map(words)
                } else {
                    self.numbers(alternatives)
                }
            }
        }
    }

    /// Bounds lend their notation to a field: `t: 00:00..23:59` is written as a time.
    fn notation<'t>(&self, bounds: impl IntoIterator<Item = &'t Term>) -> Notation {
        let own = |part: &Term| match part.form {
            TermForm::Number { notation, .. } => Some(notation),
            _ => None,
        };
        let times = |part: &Term| {
            Some(self.model.fields[self.find(part.name()?)?].notation).filter(|it| matches!(it, Notation::Clock(_)))
        };
        let mut parts = bounds.into_iter().flat_map(Term::parts);
        parts.find_map(|part| own(part).or_else(|| times(part)).filter(|&it| it != Notation::Plain)).unwrap_or_default()
    }

    pub(super) fn spelled_number(&self, term: &Term, (units, decimals): (i128, u32)) -> String {
        if decimals > 0 { printed(units, decimals) } else { self.notation([term]).printed(units) }
    }

    fn spelled(&mut self, alternatives: &[TermRange]) -> Result<Vec<String>, SpecError> {
        let mut words = Vec::new();
        for range in alternatives {
            match (&range.low.form, &range.high) {
                (TermForm::Name(word), None) => words.push(word.clone()),
                (TermForm::Quoted(word), None) if !word.is_empty() && !word.contains(char::is_whitespace) => {
                    words.push(unescaped(word))
                }
                (TermForm::Quoted(_), None) => {
                    let help = tr("use `either { \"go left\" } or { \"stop\" }`");
                    return refuse(&range.span(), tr("this is not one word"), help);
                }
                (_, high) => match (self.constant(&range.low)?, self.constant(high.as_ref().unwrap_or(&range.low))?) {
                    (Some((low, decimals)), Some((high, same))) if decimals == same && high - low < MOST_SPELLED => {
                        words.extend((low..=high).map(|units| self.spelled_number(&range.low, (units, decimals))));
                    }
                    _ => {
                        let help = tr("use `either { x: 1..n } or { \"none\" }`");
                        return refuse(&range.span(), tr("only a few fixed numbers can stand among words"), help);
                    }
                },
            }
        }
        let mut seen = std::collections::HashSet::new();
        words.retain(|word| seen.insert(word.clone()));
        Ok(words)
    }

    fn numbers(&mut self, alternatives: &[TermRange]) -> Result<Bounded, SpecError> {
        for TermRange { low, .. } in alternatives.iter().filter(|range| range.high.is_none()) {
            let TermForm::Binary(Operator::Subtract, from, to) = &low.form else { continue };
            if matches!(from.form, TermForm::Number { .. })
                && !from.span.is_empty()
                && self.constant(low)?.is_some_and(|(value, _)| value < 0)
            {
                let help = tr!("write `{}..{}`", &self.source[from.span.clone()], &self.source[to.span.clone()]);
                return refuse(&low.span, tr("this is a subtraction, and no range"), help);
            }
        }
        let terms = || alternatives.iter().flat_map(TermRange::ends);
        let ends = terms().map(|term| self.term(term)).collect::<Result<Vec<Scaled>, _>>()?;
        let decimals = ends.iter().map(|end| end.1).max().unwrap_or(0);
        let ends: Vec<_> = ends.into_iter().map(|end| aligned(end, decimals)).collect();
        for (end, term) in ends.iter().zip(terms()).filter(|(end, _)| end.is_constant()) {
            if !matches!(end, Expr::Number(units) if i64::try_from(*units).is_ok()) {
                return refuse(&term.span, tr("this does not fit in 64 bits"), tr(LONG_NUMBER));
            }
        }
        let mut ranges: Vec<_> = ends.chunks(2).map(|ends| (ends[0].clone(), ends[1].clone())).collect();
        if ranges.len() > MOST_SPELLED as usize {
            return refuse(&alternatives[0].span(), tr("there are too many alternatives"), tr("use a range"));
        }
        let hull = |(low, high): (Expr, Expr), (next_low, next_high)| {
            (low.join(Operator::Min, next_low), high.join(Operator::Max, next_high))
        };
        let bounds = ranges.iter().cloned().reduce(hull).expect("there is an alternative");
        if ranges.len() == 1 {
            ranges.clear();
        }
        Ok((Values::Numbers { ranges, decimals }, bounds))
    }
}

fn words(words: Vec<String>) -> Bounded {
    let last = words.len() as i128 - 1;
    (Values::Words(words), (0.into(), last.into()))
}

/// The characters that a set such as `"a-z+-"` lists. A dash makes a range only between two letters or digits.
pub(super) fn characters(set: &str, span: &Span) -> Result<Vec<u8>, SpecError> {
    let (mut listed, mut rest) = (Vec::new(), set.as_bytes());
    while !rest.is_empty() {
        let (first, last, length) = match *rest {
            [b'\\', sign, ..] => (sign, sign, 2),
            [first, b'-', last, ..] if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() => {
                (first, last, 3)
            }
            _ => (rest[0], rest[0], 1),
        };
        if first > last {
            return refuse(
                span,
                tr("a range of characters runs backwards"),
                tr("put the earlier one first, as in \"a-z\""),
            );
        }
        listed.extend(first..=last);
        rest = &rest[length..];
    }
    if listed.is_empty() || !listed.iter().all(|sign| (b' '..=b'~').contains(sign)) {
        let help = tr("list them as in \"a-z0-9\". Other words can be alternatives: `가|나`");
        return refuse(span, tr("a set holds one or more printable ASCII characters"), help);
    }
    Ok(listed)
}
