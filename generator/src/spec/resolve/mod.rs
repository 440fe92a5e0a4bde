//! Gives a spec's names their meaning, and finds the mistakes that need no input to show.

mod cells;
mod chains;
mod demands;
mod each;
mod fields;
mod items;
mod lists;
mod pieces;
mod repeats;
mod requires;
mod terms;
mod totals;

use stress_locale::tr;

use super::error::{Span, SpecError, refuse};
use super::field_rules::FieldRules;
use super::interval::Operator;
use super::model::{
    Block, Clause, Condition, Expr, Field, FieldId, LineItem, Model, Nesting, Repeat, Values, first_line,
};
use super::notation::Notation;
use super::syntax::{self, TermForm};

/// Checking a spec takes time that grows as a power of this.
const MOST_PARTS: usize = 200;

pub(super) fn resolve(source: &str, block: &syntax::BlockSyntax, is_for_a_function: bool) -> Result<Model, SpecError> {
    let (model, scopes, free) = Default::default();
    let mut resolver = Resolver { source, is_for_a_function, model, scopes, is_inline: false, free };
    resolver.model.body = resolver.block(block, &(0..0))?;
    resolver.note_demands()?;
    Ok(resolver.model)
}

type Ends = (Expr, Expr);

struct Resolver<'a> {
    source: &'a str,
    is_for_a_function: bool,
    model: Model,
    scopes: Vec<Nesting>,
    /// The block shares its line with other items.
    is_inline: bool,
    /// The indexes of the rule that is being resolved, such as `i`.
    free: Vec<String>,
}

impl Resolver<'_> {
    fn block(&mut self, block: &syntax::BlockSyntax, owner: &Span) -> Result<Block, SpecError> {
        let mut resolved = Vec::new();
        for statement in block {
            match statement {
                // A function's arguments have no lines to share.
                syntax::ClauseSyntax::Line(items) if self.is_for_a_function && self.scopes.is_empty() => {
                    for item in items {
                        let (line, rules) = self.line(std::slice::from_ref(item))?;
                        resolved.extend(line.into_iter().map(|item| Clause::Line(vec![item])).chain(rules));
                    }
                }
                syntax::ClauseSyntax::Line(items) => {
                    let (line, rules) = self.line(items)?;
                    resolved.extend([Clause::Line(line)].into_iter().chain(rules));
                }
                syntax::ClauseSyntax::Require(rules) => {
                    for rule in rules {
                        resolved.extend(self.requirement(rule)?);
                    }
                }
            }
        }
        if first_line(&resolved).is_none() {
            return refuse(owner, tr("this describes no input"), tr("add a line such as `n: 1..100`"));
        }
        Ok(resolved)
    }

    /// Its items, and the rules that its chains of comparisons leave over.
    fn line(&mut self, items: &[syntax::ItemSyntax]) -> Result<(Vec<LineItem>, Vec<Clause>), SpecError> {
        let was_inline = self.is_inline;
        self.is_inline |= items.len() > 1;
        let (mut line, mut rules) = (Vec::new(), Vec::new());
        for item in items {
            match item {
                syntax::ItemSyntax::Literal(term) => {
                    line.push(LineItem::Literal(term.span.clone(), self.literal(term)?))
                }
                syntax::ItemSyntax::Field(field) => line.push(LineItem::Field(self.field(field)?)),
                syntax::ItemSyntax::Repeat(repeat) => line.push(self.repeat(repeat)?),
                syntax::ItemSyntax::Either(span, branches) => line.push(self.either(span, branches)?),
                syntax::ItemSyntax::Chain(chain) => rules.extend(self.chain(chain, &mut line)?),
            }
        }
        for (place, item) in line.iter().enumerate() {
            let &LineItem::Field(field) = item else { continue };
            let field = &self.model.fields[field];
            let is_last = place + 1 == line.len() && !was_inline && field.columns.is_none();
            if (field.rows.is_some() && self.is_inline) || (field.has_spaces() && !is_last) {
                let message = tr!("`{}` cannot share its line in this way", field.name);
                let help = tr("a grid takes whole lines, and a text with spaces takes the rest of its line");
                return refuse(&field.span, message, help);
            }
        }
        self.is_inline = was_inline;
        Ok((line, rules))
    }

    fn either(&mut self, span: &Span, branches: &[syntax::Braces]) -> Result<LineItem, SpecError> {
        let bounds = (0.into(), (branches.len() as i128 - 1).into());
        let choice = self.add_hidden(span, tr("the branch").to_owned(), Values::Branch, bounds)?;
        let branch = |(place, branch)| self.within(Nesting::Branch(choice, place), branch, span);
        Ok(LineItem::Either(choice, branches.iter().enumerate().map(branch).collect::<Result<_, _>>()?))
    }

    fn literal(&mut self, term: &syntax::Term) -> Result<String, SpecError> {
        if let TermForm::Quoted(text) = &term.form {
            return Ok(syntax::unescaped(text));
        }
        let help = tr("give it a name, as in `x: n+1`");
        let constant =
            self.constant(term)?.ok_or_else(|| SpecError::new(&term.span, tr("this is no plain number"), help))?;
        Ok(self.spelled_number(term, constant))
    }

    fn repeat(&mut self, repeat: &syntax::RepeatSyntax) -> Result<LineItem, SpecError> {
        let name = tr!("the number of {}", repeat.name.as_deref().unwrap_or("rounds"));
        let rounds = self.length(&repeat.rounds, name)?;
        let (id, first) = (self.model.repeats.len(), self.model.fields.len());
        let (span, name) = (repeat.span.clone(), repeat.name.clone());
        self.check_size(&span)?;
        let (body, keys, graphs, pieces, separator) = Default::default();
        self.model.repeats.push(Repeat {
            span,
            name,
            rounds,
            body,
            fields: first..first,
            keys,
            graphs,
            pieces,
            separator,
        });
        self.model.repeats[id].body = self.within(Nesting::Repeat(id), &repeat.body, &repeat.span)?;
        self.model.repeats[id].fields.end = self.model.fields.len();
        repeat.rules.iter().try_for_each(|rule| self.repeat_rule(id, rule))?;
        Ok(LineItem::Repeat(id))
    }

    fn within(&mut self, scope: Nesting, braces: &syntax::Braces, owner: &Span) -> Result<Block, SpecError> {
        self.scopes.push(scope);
        let block = self.block(&braces.body, owner);
        self.scopes.pop();
        block
    }

    /// Resolves something as if it stood in other blocks.
    fn in_scopes<T>(&mut self, scopes: Vec<Nesting>, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.scopes, scopes);
        let resolved = resolve(self);
        self.scopes = own;
        resolved
    }

    /// A number of values or rounds. A range becomes a hidden field with this name.
    fn length(&mut self, range: &syntax::TermRange, name: String) -> Result<Expr, SpecError> {
        let (low, high) = self.length_bounds(range)?;
        if range.high.is_none() {
            return Ok(low);
        }
        self.add_hidden(&range.span(), name, Values::Count, (low, high)).map(Expr::Field)
    }

    fn length_bounds(&mut self, range: &syntax::TermRange) -> Result<(Expr, Expr), SpecError> {
        let low = self.whole_number(&range.low)?;
        let high = range.high.as_ref().map_or(Ok(low.clone()), |high| self.whole_number(high))?;
        self.imply(&range.span(), Expr::from(0).join(Operator::AtMost, low.clone()), tr("this length is negative"));
        Ok((low, high))
    }

    fn add_hidden(
        &mut self,
        span: &Span,
        name: String,
        values: Values,
        (low, high): Ends,
    ) -> Result<FieldId, SpecError> {
        let (span, scopes, rules) = (span.clone(), self.scopes.clone(), FieldRules::default());
        self.add(Field {
            span,
            name,
            scopes,
            rows: None,
            columns: None,
            values,
            low,
            high,
            rules,
            notation: Notation::Plain,
        })
    }

    fn add(&mut self, field: Field) -> Result<FieldId, SpecError> {
        self.check_size(&field.span)?;
        if field.low != field.high {
            let has_a_value = field.low.clone().join(Operator::AtMost, field.high.clone());
            let is_unused = field.size().join(Operator::AtMost, 0);
            self.imply(&field.span, is_unused.join(Operator::Or, has_a_value), tr("there is no such value"));
        }
        self.model.fields.push(field);
        Ok(self.model.fields.len() - 1)
    }

    /// Notes something that must hold here, for the fields so far to aim at.
    fn imply(&mut self, span: &Span, test: Expr, trouble: &'static str) {
        self.imply_before(self.model.fields.len(), span, test, trouble);
    }

    /// The same, where only the fields before this one have a say.
    fn imply_before(&mut self, before: FieldId, span: &Span, test: Expr, trouble: &'static str) {
        let (span, scopes) = (span.clone(), self.scopes.clone());
        self.model.conditions.push(Condition { span, test, scopes, before, trouble });
    }

    fn check_size(&self, span: &Span) -> Result<(), SpecError> {
        let Model { fields, repeats, totals, conditions, .. } = &self.model;
        if fields.len().max(repeats.len()).max(totals.len()).max(conditions.len() / 4) < MOST_PARTS {
            return Ok(());
        }
        refuse(span, tr!("a spec may have {MOST_PARTS} fields or rules"), tr("use a list or a `repeat`"))
    }
}
