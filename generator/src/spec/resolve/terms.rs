//! Resolves expressions. A real number is kept exactly, in units of its last decimal.

use stress_locale::tr;

use super::Resolver;
use crate::spec::error::{Span, SpecError, refuse, suggestion};
use crate::spec::interval::{Interval, Operator};
use crate::spec::model::{Expr, FieldId, Fold, Values};
use crate::spec::syntax::{Term, TermForm};

const FUNCTIONS: [&str; 6] = ["sum", "min", "max", "count", "len", "abs"];
const MOST_DECIMALS: u32 = 18;

/// An expression, and how many decimals it has.
pub(super) type Scaled = (Expr, u32);

pub(super) fn aligned((expr, own): Scaled, decimals: u32) -> Expr {
    if own == decimals { expr } else { folded(Operator::Multiply, expr, 10i128.pow(decimals - own).into()) }
}

pub(super) fn folded(operator: Operator, left: Expr, right: Expr) -> Expr {
    let (&Expr::Number(one), &Expr::Number(other)) = (&left, &right) else { return left.join(operator, right) };
    let result = Interval::point(one).apply(operator, Interval::point(other));
    result.value().map_or(left.join(operator, right), Expr::Number)
}

fn combined(operator: Operator, left: Scaled, right: Scaled, span: &Span) -> Result<Scaled, SpecError> {
    use Operator::{AtMost, Divide, Equal, Less, Multiply, Power, Remainder, Unequal};
    if matches!((operator, &right.0), (Divide | Remainder, Expr::Number(..=0)) | (Power, Expr::Number(..0))) {
        return refuse(
            span,
            tr("a divisor must be positive, and an exponent at least 0"),
            tr("write a fraction as `0.001`"),
        );
    }
    let shared = left.1.max(right.1);
    match operator {
        Multiply if left.1 + right.1 <= MOST_DECIMALS => Ok((folded(operator, left.0, right.0), left.1 + right.1)),
        Divide if right.1 == 0 => Ok((folded(operator, left.0, right.0), left.1)),
        Multiply | Divide | Power if shared > 0 => {
            refuse(span, tr("this needs whole numbers"), tr("write out its value"))
        }
        _ => {
            let decimals = if matches!(operator, Less | AtMost | Equal | Unequal) { 0 } else { shared };
            Ok((folded(operator, aligned(left, shared), aligned(right, shared)), decimals))
        }
    }
}

impl Resolver<'_> {
    pub(super) fn term(&mut self, term: &Term) -> Result<Scaled, SpecError> {
        self.term_over(term, false)
    }

    pub(super) fn whole_number(&mut self, term: &Term) -> Result<Expr, SpecError> {
        match self.term(term)? {
            (expr, 0) => Ok(expr),
            _ => refuse(&term.span, tr("this must be a whole number"), tr("leave out the decimals")),
        }
    }

    /// Its units and decimals, if it depends on no field.
    pub(super) fn constant(&mut self, term: &Term) -> Result<Option<(i128, u32)>, SpecError> {
        Ok(if let (Expr::Number(units), decimals) = self.term(term)? { Some((units, decimals)) } else { None })
    }

    /// The latest field with this name. One that is in scope comes before one in a finished block.
    pub(super) fn find(&self, name: &str) -> Option<FieldId> {
        let named = (0..self.model.fields.len()).filter(|&field| self.model.fields[field].name == name);
        named.max_by_key(|&field| self.scopes.starts_with(&self.model.fields[field].scopes))
    }

    pub(super) fn named(&self, term: &Term) -> Result<FieldId, SpecError> {
        let (TermForm::Name(name) | TermForm::Index(name, _)) = &term.form else {
            return refuse(&term.span, tr("this must be the name of a field"), tr("name one, as in `count(g, 9)`"));
        };
        self.find(name).ok_or_else(|| {
            let help = suggestion(name, self.model.fields.iter().map(|field| &*field.name));
            let help = help.unwrap_or(tr!("describe it before its use, as in `{name}: 1..100`"));
            SpecError::new(&term.span, tr!("there is no field `{name}` before this"), help)
        })
    }

    /// Inside a total, a name may stand for each value of a list or of a finished repeat.
    pub(super) fn term_over(&mut self, term: &Term, is_in_total: bool) -> Result<Scaled, SpecError> {
        let span = &term.span;
        match &term.form {
            &TermForm::Number { units, decimals, .. } => Ok((Interval::point(units).low.into(), decimals)),
            TermForm::Quoted(_) => refuse(
                span,
                tr("a number is needed here"),
                tr("a set of characters stands alone, as in `s[n]: \"a-z\"`"),
            ),
            TermForm::Set(_) => {
                refuse(span, tr("one number is needed here"), tr("a range stands in a field, or in `count(a, 1..5)`"))
            }
            TermForm::Among(item, list) => Ok((self.among(item, list, span)?, 0)),
            TermForm::Name(name) => {
                if let Some(index) = self.free.iter().position(|free| free == name) {
                    return Ok((Expr::Free(index), 0));
                }
                let id = self.single(term, is_in_total)?;
                match self.model.fields[id].values {
                    Values::Numbers { decimals, .. } => Ok((Expr::Field(id), decimals)),
                    _ => refuse(span, tr!("`{name}` is not a number"), tr!("a text's length is `len({name})`")),
                }
            }
            TermForm::Binary(operator, left, right) => {
                if let Some(comparison) = self.compare_words(*operator, [left, right], is_in_total)? {
                    return Ok((comparison, 0));
                }
                combined(*operator, self.term_over(left, is_in_total)?, self.term_over(right, is_in_total)?, span)
            }
            TermForm::Call(name, arguments) => match (&**name, &arguments[..]) {
                ("abs", [inner]) => {
                    combined(Operator::Distance, self.term_over(inner, is_in_total)?, (0.into(), 0), span)
                }
                ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                    let operator = if name == "min" { Operator::Min } else { Operator::Max };
                    let first = self.term_over(first, is_in_total)?;
                    rest.iter().try_fold(first, |left, right| {
                        combined(operator, left, self.term_over(right, is_in_total)?, span)
                    })
                }
                ("len", [inner]) => {
                    if let Some(repeat) = self.finished_repeat(inner) {
                        return Ok((self.known_length(&self.model.repeats[repeat].rounds), 0));
                    }
                    let field = &self.model.fields[self.named(inner)?];
                    match field.rows.as_ref().or(field.columns.as_ref()).filter(|_| !(is_in_total && field.is_text())) {
                        Some(length) if is_in_total || self.scopes.starts_with(&field.scopes) => {
                            Ok((self.known_length(length), 0))
                        }
                        _ if field.is_text() => Ok((Expr::Field(self.single(inner, is_in_total)?), 0)),
                        _ => refuse(span, tr("this has no one length"), tr("`len` takes a text or a list")),
                    }
                }
                ("sum" | "min" | "max" | "count", _) if is_in_total => Err(nested(span)),
                ("sum" | "min" | "max", [inner]) => {
                    let fold = match &**name {
                        "sum" => Fold::Sum,
                        "min" => Fold::Min,
                        _ => Fold::Max,
                    };
                    let (inner, decimals) = self.term_over(inner, true)?;
                    Ok((self.fold(fold, inner, span)?, decimals))
                }
                ("count", [list, item]) => {
                    let field = self.named(list)?;
                    let test = self.item_test(field, item)?;
                    Ok((Expr::Total(self.total(Fold::Count(test), field, Expr::Field(field), span)?), 0))
                }
                _ => {
                    let all =
                        tr("there are sum(a), min(a), max(a), min(x, y), max(x, y), count(a, x), len(s) and abs(x)");
                    let help = suggestion(name, FUNCTIONS).unwrap_or(all.to_owned());
                    refuse(span, tr!("there is no function `{name}` with these arguments"), help)
                }
            },
            TermForm::Index(..) if is_in_total => Err(nested(span)),
            TermForm::Index(..) => {
                let lookup = self.lookup(term)?;
                let decimals = self.model.fields[lookup.field].decimals();
                Ok((lookup.into(), decimals))
            }
        }
    }

    /// A hidden count that stands alone as a length is drawn there, so one that is only read must not.
    fn known_length(&self, length: &Expr) -> Expr {
        if self.model.hidden_count(length).is_some() { length.clone() + 0 } else { length.clone() }
    }

    /// A field that has just one value here.
    pub(super) fn single(&self, term: &Term, is_in_total: bool) -> Result<FieldId, SpecError> {
        let id = self.named(term)?;
        let field = &self.model.fields[id];
        if is_in_total || (!field.is_a_list() && self.scopes.starts_with(&field.scopes)) {
            return Ok(id);
        }
        let help = tr!("use sum({0}), min({0}) or max({0}), or move this into the block of `{0}`", field.name);
        refuse(&term.span, tr!("`{}` has no single value here", field.name), help)
    }
}

fn nested(span: &Span) -> SpecError {
    SpecError::new(
        span,
        tr("this cannot stand inside another total"),
        tr("`sum(a)` after a `repeat` already adds up all of its lists"),
    )
}
