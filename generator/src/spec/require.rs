//! Adds one more rule to a spec. The rule is written into the spec's text, so the result can be shown and saved.

use stress_locale::tr;

use super::Spec;
use super::error::{Span, SpecError, refuse, suggestion};
use super::parse::{parse, parse_rule};
use super::syntax::{BlockSyntax, ClauseSyntax, FieldSyntax, ItemSyntax, Term};

/// Where a name is described.
pub(super) struct Declaration<'a> {
    name: &'a str,
    pub(super) field: Option<&'a FieldSyntax>,
    /// Where the blocks round it end, from the outside in.
    ends: Vec<usize>,
}

/// A stretch of the spec, and what takes its place: a stretch of the rule between two texts.
struct Graft(Span, &'static str, Span, &'static str);

impl Spec {
    /// This spec with one more rule: anything that may follow `require`, or a field such as `n: 1..1e5`, whose
    /// values replace those that it had. An error's span is in `rule`.
    pub fn require(&self, rule: &str) -> Result<Self, SpecError> {
        let spec = match parse_rule(rule)? {
            ClauseSyntax::Require(tests) => {
                let first = self.with_test(rule, &tests[0]);
                tests[1..].iter().fold(first, |spec, test| spec?.with_test(rule, test))
            }
            ClauseSyntax::Line(items) => {
                let [ItemSyntax::Field(field)] = &items[..] else { unreachable!("a rule is tests or one field") };
                self.with_field(rule, field)
            }
        };
        spec.map(|spec| spec.avoiding(self.avoided.clone()))
    }

    /// A test goes at the end of the block of the last field that it names, or of the first block round that in
    /// which it means something.
    fn with_test(&self, rule: &str, test: &Term) -> Result<Self, SpecError> {
        let block = parse(&self.source)?;
        let declared = declarations(&block, &[self.source.len()]);
        let names: Vec<_> = test.parts().into_iter().filter_map(Term::name).collect();
        let last = declared.iter().rfind(|known| names.contains(&known.name)).map(|known| known.name);
        // The branches of an `either` may each have a field of that name.
        let mut homes: Vec<_> =
            declared.iter().filter(|known| Some(known.name) == last).map(|known| &known.ends[..]).collect();
        loop {
            let mut ends: Vec<_> = homes.iter().filter_map(|ends| ends.last().copied()).collect();
            ends.extend(ends.is_empty().then_some(self.source.len()));
            ends.sort_unstable();
            ends.dedup();
            let graft = |end: usize| match self.source[..end].trim_end_matches(' ') {
                before if before.ends_with('\n') => Graft(end..end, "require ", test.span.clone(), "\n"),
                _ if end == self.source.len() => Graft(end..end, "\nrequire ", test.span.clone(), "\n"),
                before => Graft(before.len()..end, "; require ", test.span.clone(), " "),
            };
            match self.grafted(rule, ends.into_iter().map(graft).collect()) {
                Err(error) if error.belongs_outside && homes.iter().any(|ends| ends.len() > 1) => {
                    homes.iter_mut().for_each(|ends| *ends = &ends[..(ends.len() - 1).max(1)]);
                }
                result => return result,
            }
        }
    }

    fn with_field(&self, rule: &str, new: &FieldSyntax) -> Result<Self, SpecError> {
        let block = parse(&self.source)?;
        let declared = declarations(&block, &[]);
        let end = new.rules.last().map_or(new.span.end, |last| last.span.end);
        let graft = |old: &FieldSyntax| match new.lengths[..] {
            [] => Graft(old.values_at..old.span.end, "", new.values_at..end, ""),
            _ => Graft(old.span.clone(), "", new.span.start..end, ""),
        };
        let grafts: Vec<_> =
            declared.iter().filter(|known| known.name == new.name).filter_map(|it| it.field).map(graft).collect();
        if grafts.is_empty() {
            let names: Vec<_> = declared.iter().filter(|known| known.field.is_some()).map(|known| known.name).collect();
            let help = suggestion(&new.name, names.clone()).unwrap_or(tr!("its fields are {}", names.join(", ")));
            return refuse(
                &(new.span.start..new.span.start + new.name.len()),
                tr!("the spec has no field `{}`", new.name),
                help,
            );
        }
        self.grafted(rule, grafts)
    }

    /// The grafts are in order.
    fn grafted(&self, rule: &str, grafts: Vec<Graft>) -> Result<Self, SpecError> {
        let (mut source, mut copied, mut copies) = (String::new(), 0, Vec::new());
        for Graft(old, before, new, after) in &grafts {
            source.extend([&self.source[copied..old.start], before]);
            copies.push(source.len()..source.len() + new.len());
            source.extend([&rule[new.clone()], after]);
            copied = old.end;
        }
        source += &self.source[copied..];
        self.rebuilt(&source).map_err(|error| {
            let own = grafts[0].2.clone();
            match copies.iter().find(|copy| copy.start <= error.span.start && error.span.end <= copy.end) {
                Some(copy) => SpecError {
                    span: error.span.start - copy.start + own.start..error.span.end - copy.start + own.start,
                    ..error
                },
                None if error.span.is_empty() => SpecError { span: own, ..error },
                None => SpecError {
                    message: tr!("`{}` then fails: {}", &source[error.span.clone()], error.message),
                    span: own,
                    ..error
                },
            }
        })
    }
}

pub(super) fn declarations<'a>(block: &'a BlockSyntax, ends: &[usize]) -> Vec<Declaration<'a>> {
    let declaration = |name, field| Declaration { name, field, ends: ends.to_vec() };
    let inside = |braces: &'a super::syntax::Braces| declarations(&braces.body, &[ends, &[braces.end]].concat());
    let lines =
        block.iter().filter_map(|clause| if let ClauseSyntax::Line(items) = clause { Some(items) } else { None });
    let of_item = |item: &'a ItemSyntax| match item {
        ItemSyntax::Literal(_) => Vec::new(),
        ItemSyntax::Field(field) => vec![declaration(&field.name, Some(field))],
        ItemSyntax::Chain(chain) => {
            chain.links.iter().flatten().filter_map(Term::name).map(|name| declaration(name, None)).collect()
        }
        ItemSyntax::Either(_, branches) => branches.iter().flat_map(inside).collect(),
        ItemSyntax::Repeat(repeat) => {
            inside(&repeat.body).into_iter().chain(repeat.name.iter().map(|name| declaration(name, None))).collect()
        }
    };
    lines.flatten().flat_map(of_item).collect()
}
