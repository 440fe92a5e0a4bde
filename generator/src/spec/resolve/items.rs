//! Resolves what speaks of a list's items: `g[r][c]`, `x in a`, and sets of items such as `1..5` or `".#"`.

use stress_locale::tr;

use super::Resolver;
use super::fields::characters;
use super::terms::aligned;
use crate::spec::error::{Span, SpecError, belongs_outside, refuse};
use crate::spec::expr::{Expr, Lookup};
use crate::spec::interval::Operator;
use crate::spec::model::{FieldId, Fold, Nesting, RepeatId, Values};
use crate::spec::syntax::{Term, TermForm, unescaped};

impl Resolver<'_> {
    /// `a[1]` or `g[r][c]`, counted from 1. For a named repeat, `edges[i][2]` is the second field of round i.
    pub(super) fn lookup(&mut self, term: &Term) -> Result<Lookup, SpecError> {
        let no_item = || {
            refuse(&term.span, tr("this names no one item"), tr("write `a[1]` for a list, and `g[1][1]` for a grid"))
        };
        let TermForm::Index(_, places) = &term.form else { return no_item() };
        let (field, places) = match (self.finished_repeat(term), &places[..]) {
            (Some(repeat), [_, column]) => {
                let column = self.constant(column)?.and_then(|(column, _)| usize::try_from(column - 1).ok());
                let Some(field) = column.and_then(|column| self.model.repeats[repeat].fields.clone().nth(column))
                else {
                    return refuse(&term.span, tr("a round has no such field"), tr("its fields count from 1"));
                };
                (field, &places[..1])
            }
            _ => (self.named(term)?, &places[..]),
        };
        let Some(sides) = self.model.sides(field).filter(|sides| sides.len() == places.len()) else { return no_item() };
        self.store(field, &term.span)?;
        let places = places.iter().map(|place| self.whole_number(place)).collect::<Result<Vec<_>, _>>()?;
        for (side, place) in
            sides.into_iter().zip(&places).filter(|(_, place)| !place.any(&mut |it| matches!(it, Expr::Free(_))))
        {
            let is_inside = Expr::from(1).at_most(place.clone()).join(Operator::And, place.clone().at_most(side));
            self.imply(&term.span, is_inside, tr("there is no such place, since places count from 1"));
        }
        Ok(Lookup { field, places, areas: None })
    }

    /// Has the walk keep a field's list, which must be whole and in reach here.
    fn store(&mut self, id: FieldId, span: &Span) -> Result<(), SpecError> {
        self.check_list_is_in_reach(id, span)?;
        self.model.fields[id].rules.is_stored = true;
        Ok(())
    }

    pub(super) fn check_list_is_in_reach(&self, id: FieldId, span: &Span) -> Result<(), SpecError> {
        let field = &self.model.fields[id];
        if !field.has_items() && self.scopes.starts_with(&field.scopes) {
            belongs_outside(span, &field.name)
        } else if !self.scopes.starts_with(self.model.list_scopes(id)) {
            refuse(span, tr!("`{}` has no single list here", field.name), tr("move this into its block"))
        } else {
            Ok(())
        }
    }

    /// The repeat that a term names, if it has ended.
    pub(super) fn finished_repeat(&self, term: &Term) -> Option<RepeatId> {
        let name = term.name().filter(|name| self.find(name).is_none())?;
        let repeat = self.model.repeats.iter().rposition(|repeat| repeat.name.as_deref() == Some(name))?;
        (!self.scopes.contains(&Nesting::Repeat(repeat))).then_some(repeat)
    }

    /// Whether a list holds an item. One that is known before the list is placed in it.
    pub(super) fn among(&mut self, item: &Term, list: &Term, span: &Span) -> Result<Expr, SpecError> {
        let field = self.named(list)?;
        self.check_list_is_in_reach(field, span)?;
        let item = self.item_of(field, item)?;
        if item.is_known_before(self.model.list_reach(field).start) {
            let test = Expr::Subject.join(Operator::Equal, item);
            return Ok(Expr::from(1).at_most(Expr::Total(self.total(
                Fold::Count(test),
                field,
                Expr::Field(field),
                span,
            )?)));
        }
        self.store(field, span).map(|()| Expr::Among(field, item.into()))
    }

    /// A comparison in which one side is a choice among words, or a character. `None` if it is of numbers.
    pub(super) fn compare_words(
        &mut self,
        operator: Operator,
        sides: [&Term; 2],
        is_in_total: bool,
    ) -> Result<Option<Expr>, SpecError> {
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let word_field = |term: &Term| {
            self.named(term).ok().filter(|&field| match self.model.fields[field].values {
                Values::Words(_) | Values::Recalled(_) => true,
                Values::Text { .. } => matches!(term.form, TermForm::Index(..)),
                _ => false,
            })
        };
        let fields = sides.map(word_field);
        let are_alike =
            |one: FieldId, other: FieldId| match (&self.model.fields[one].values, &self.model.fields[other].values) {
                (Values::Text { .. }, Values::Text { .. }) => true,
                (Values::Words(one), Values::Words(other)) => is_equality && one == other,
                (Values::Recalled(one), Values::Recalled(other)) => is_equality && one == other,
                _ => false,
            };
        let are_both_words = matches!(fields, [Some(one), Some(other)] if are_alike(one, other));
        let mut word = |term: &Term| match term.form {
            TermForm::Index(..) => self.term_over(term, is_in_total).map(|(item, _)| item),
            _ => self.single(term, is_in_total).map(Expr::Field),
        };
        Ok(Some(match fields {
            _ if are_both_words => word(sides[0])?.join(operator, word(sides[1])?),
            [Some(field), _] if is_equality => word(sides[0])?.join(operator, self.item_of(field, sides[1])?),
            [_, Some(field)] if is_equality => word(sides[1])?.join(operator, self.item_of(field, sides[0])?),
            _ => return Ok(None),
        }))
    }

    /// A test of [`Expr::Subject`] that lets these items of a field pass. They are known before its list.
    pub(super) fn item_test(&mut self, field: FieldId, items: &Term) -> Result<Expr, SpecError> {
        let mut tests = Vec::new();
        for range in items.ranges() {
            if let (TermForm::Quoted(set), None, true) =
                (&range.low.form, &range.high, self.model.fields[field].is_text())
            {
                let mut own = characters(set, &range.low.span)?;
                own.retain(|letter| self.model.fields[field].alphabet().any(|known| known == *letter));
                tests.extend(own.into_iter().map(|letter| Expr::Subject.join(Operator::Equal, i128::from(letter))));
            } else {
                let [low, high] = range.ends();
                tests.push(Expr::Subject.within(self.item_of(field, low)?, self.item_of(field, high)?));
            }
        }
        match tests.into_iter().reduce(Expr::or) {
            Some(test) if test.is_known_before(field) => Ok(test),
            Some(_) => refuse(
                &items.span,
                tr("this is not known before the list"),
                tr("use a number, or a field that comes earlier"),
            ),
            None => refuse(&items.span, tr("the field has no such item"), tr("name one of its values")),
        }
    }

    /// The number that stands for one of a field's items.
    pub(super) fn item_of(&mut self, field: FieldId, term: &Term) -> Result<Expr, SpecError> {
        let word = if let TermForm::Quoted(word) = &term.form {
            unescaped(word)
        } else {
            self.source[term.span.clone()].to_owned()
        };
        let item = match &self.model.fields[field].values {
            Values::Words(words) => {
                words.iter().position(|known| *known == word).map(|place| Expr::Number(place as i128))
            }
            Values::Text { .. } => match *word.as_bytes() {
                [sign] if self.model.fields[field].alphabet().any(|known| known == sign) => {
                    Some(Expr::Number(sign.into()))
                }
                _ => None,
            },
            &Values::Numbers { decimals, .. } => {
                Some(self.term(term)?).filter(|item| item.1 <= decimals).map(|item| aligned(item, decimals))
            }
            _ => None,
        };
        item.ok_or_else(|| SpecError::new(&term.span, tr("the field has no such item"), tr("name one of its values")))
    }
}
