//! Resolves what sums up many values: `sum`, `min`, `max` and `count`.

use stress_locale::tr;

use super::Resolver;
use crate::spec::error::{Span, SpecError, belongs_outside, refuse};
use crate::spec::interval::Operator;
use crate::spec::model::{Expr, FieldId, Fold, Nesting, Total, TotalId};

impl Resolver<'_> {
    pub(super) fn fold(&mut self, fold: Fold, term: Expr, span: &Span) -> Result<Expr, SpecError> {
        let mentioned: Vec<_> = (0..self.model.fields.len()).filter(|&field| term.mentions(field)).collect();
        let is_many = |&field: &FieldId| {
            self.model.fields[field].is_a_list() || !self.scopes.starts_with(&self.model.fields[field].scopes)
        };
        let last = mentioned.iter().copied().rfind(is_many).or(mentioned.last().copied());
        let is_at_hand = |&field: &FieldId, last: FieldId| {
            let [own, other] = [field, last].map(|field| &self.model.fields[field]);
            field == last || (field < last && !own.is_a_list() && other.scopes.starts_with(&own.scopes))
        };
        let Some(last) = last.filter(|&last| mentioned.iter().all(|field| is_at_hand(field, last))) else {
            let help = tr("use one list, or the fields of one `repeat`, as in `sum(n*m)`");
            return refuse(span, tr("these values cannot be taken together"), help);
        };
        self.total(fold, last, term, span).map(Expr::Total)
    }

    /// A total over every value that a field has taken in the current block.
    pub(super) fn total(&mut self, fold: Fold, id: FieldId, term: Expr, span: &Span) -> Result<TotalId, SpecError> {
        self.check_size(span)?;
        let field = &self.model.fields[id];
        let shared = field.scopes.iter().zip(&self.scopes).take_while(|(own, current)| own == current).count();
        let is_of_letters = field.is_text() && matches!(fold, Fold::Count(_));
        let repeat = match field.scopes.get(shared) {
            Some(&Nesting::Repeat(repeat)) => Some(repeat),
            None if field.is_a_list() || is_of_letters => None,
            _ => return belongs_outside(span, &field.name),
        };
        let mut terms =
            if is_of_letters { field.size().join(Operator::Multiply, Expr::Field(id)) } else { field.size() };
        for scope in &field.scopes[shared..] {
            terms = terms.join(
                Operator::Multiply,
                match *scope {
                    Nesting::Repeat(repeat) => self.model.repeats[repeat].rounds.clone(),
                    Nesting::Branch(choice, place) => Expr::Field(choice).join(Operator::Equal, place as i128),
                },
            );
        }
        let total = Total { fold, field: id, term, terms, repeat };
        if let Fold::Count(key) = &total.fold
            && !key.is_known_before(self.model.reach(&total).start)
        {
            let help = tr("use a number, or a field that comes earlier");
            return refuse(span, tr("this is not known before the list"), help);
        }
        let is_same = |known: &Total| {
            (&known.fold, known.field, &known.term, known.repeat) == (&total.fold, id, &total.term, repeat)
        };
        Ok(self.model.totals.iter().position(is_same).unwrap_or_else(|| {
            self.model.totals.push(total);
            self.model.totals.len() - 1
        }))
    }
}
