//! A spec: a description of an input that reads like the "Input" part of a statement. It is a grammar, so it
//! both checks inputs and, with a plan, draws them.

mod arguments;
mod cells;
mod census;
mod checks;
mod drawing;
mod error;
mod explain;
mod expr;
mod field;
mod field_rules;
mod interval;
mod knowledge;
mod lists;
mod lookahead;
mod model;
mod notation;
mod parse;
mod require;
mod stored;

mod reading;
mod record;
mod resolve;
mod size;
mod source;
mod state;
mod syntax;
mod walk;
mod widen;

use arguments::Arguments;
use drawing::Drawing;
pub use error::SpecError;
use error::{Refusal, Walked, refuse};
use interval::End;
use lookahead::Lookahead;
use model::Model;
pub(crate) use notation::Notation;
pub use parse::LARGEST_SPEC;
use reading::{GivenCounts, Reading};
use record::JsonRecord;
use state::WalkState;
use stress_locale::tr;

use walk::SpecWalk;
pub(crate) use widen::Widening;

use crate::Size;
use crate::draw::{Knowledge, LARGEST_INPUT, Plan, Tape, Walk, WalkJob};
use crate::text::tokens;

/// A spec is given up if this many plans, or as many as draw this many items, lead to no input.
const MOST_TRIALS: u64 = 200;
const TRIAL_ITEMS: u64 = 2_000_000;

pub struct Spec {
    source: String,
    model: Model,
    lookaheads: Vec<Lookahead>,
    knowledge: Knowledge,
    arguments: Option<Arguments>,
    /// These inputs are not drawn.
    avoided: Vec<Vec<u8>>,
}

impl Spec {
    /// A spec for a program that reads standard input. Some input is known to meet it.
    pub fn new(source: &str) -> Result<Self, SpecError> {
        Self::build(source, None)
    }

    /// A spec for a function. The fields named as its parameters are the arguments, and an input is one JSON
    /// value on a line for each.
    pub fn for_function(source: &str, parameters: &[&str]) -> Result<Self, SpecError> {
        Self::build(source, Some(parameters))
    }

    fn build(source: &str, parameters: Option<&[&str]>) -> Result<Self, SpecError> {
        let model = resolve::resolve(source, &parse::parse(source)?, parameters.is_some())?;
        let arguments = parameters.map(|parameters| Arguments::new(&model, parameters)).transpose()?;
        let forecast = WalkState::forecast(&model);
        if let Some(never) = model.conditions.iter().find(|condition| !forecast.exact(&condition.test).may_be_true()) {
            return refuse(&never.span, never.trouble, tr("check it against the bounds that it depends on"));
        }
        let lookaheads: Vec<_> = (0..model.fields.len()).map(|field| Lookahead::new(&model, field)).collect();
        let [least, greatest] = [End::Low, End::High].map(|end| size::size(&model, &lookaheads, end));
        if let Some(size) = [&greatest, &least].into_iter().find(|size| size.bytes > LARGEST_INPUT as f64) {
            let (megabytes, most) = (size.bytes / f64::from(1 << 20), LARGEST_INPUT >> 20);
            let message = tr!("this allows an input of {megabytes:.0} MB, and the most is {most} MB");
            let help = tr("lower a count, or add the statement's limit on the total, such as `require sum(n) <= 2e5`");
            return refuse(&size.heaviest.1, message, help);
        }
        let knowledge = knowledge::knowledge(&model, least.items as u64);
        let spec = Self { source: source.to_owned(), model, lookaheads, knowledge, arguments, avoided: Vec::new() };
        spec.try_out().map(|()| spec)
    }

    /// Another text, for the same program or function.
    fn rebuilt(&self, source: &str) -> Result<Self, SpecError> {
        let names = self.arguments.as_ref().map(|it| it.names.iter().map(String::as_str).collect::<Vec<_>>());
        Self::build(source, names.as_deref())
    }

    /// Whether most plans lead to an input.
    pub(crate) fn draws_easily(&self) -> bool {
        const PLANS: u64 = 16;
        let draws = |&number: &u64| self.draw(&Plan::new(0, Size::Small, number), &self.knowledge, false).is_ok();
        (0..PLANS).filter(draws).count() as u64 > PLANS / 2
    }

    /// The same spec, which no longer draws these inputs unless it can find no other.
    pub fn avoiding(mut self, inputs: Vec<Vec<u8>>) -> Self {
        self.avoided = inputs;
        let draws = |number| self.draw(&Plan::new(0, Size::Small, number), &self.knowledge, false).is_ok();
        if !(0..MOST_TRIALS).any(draws) {
            self.avoided.clear();
        }
        self
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    pub fn walk(&self, job: &WalkJob) -> Walk {
        let walk = match job {
            WalkJob::Draw { plan, knowledge, keeps_draws } => self.draw(plan, knowledge, *keeps_draws).ok(),
            WalkJob::Scan { text, keeps_draws } => {
                self.read(text, Some(Tape::new(*keeps_draws))).ok().flatten().map(|tape| (Vec::new(), tape))
            }
        };
        walk.map(|(text, tape)| Walk { is_valid: true, text, tape }).unwrap_or_default()
    }

    /// Why an input does not meet the spec, if it does not.
    pub fn objection(&self, input: &[u8]) -> Option<String> {
        let Refusal { rule, cause } = self.read(input, None).err()?;
        let line = 1 + self.source[..rule.start].matches('\n').count();
        Some(if rule.is_empty() {
            cause
        } else {
            tr!("{cause} (`{}`, on line {line} of the spec)", &self.source[rule])
        })
    }

    fn draw(&self, plan: &Plan, knowledge: &Knowledge, keeps_draws: bool) -> Walked<(Vec<u8>, Tape)> {
        let drawing = Drawing::new(&self.model, &self.lookaheads, plan, knowledge, keeps_draws);
        let mut walker = SpecWalk::new(&self.model, drawing, self.record());
        walker.walk()?;
        let Drawing { text, mut tape, drawer, .. } = walker.answers;
        tape.has_killer = drawer.has_met_its_killer();
        let text = self.arguments.as_ref().map_or(text, |arguments| arguments.print(&walker.record.into_values()));
        // A replay must be free to give the input that it had.
        if plan.script.is_none() && self.avoided.iter().any(|input| tokens(input).eq(tokens(&text))) {
            return Err(Refusal::new(&(0..0), tr("this input is known")));
        }
        Ok((text, tape))
    }

    fn record(&self) -> JsonRecord {
        if self.arguments.is_some() { JsonRecord::keeping() } else { JsonRecord::default() }
    }

    fn read(&self, input: &[u8], tape: Option<Tape>) -> Walked<Option<Tape>> {
        let Some(arguments) = &self.arguments else { return Ok(self.read_lines(input, GivenCounts::new(), tape)?.0) };
        let given = arguments.parse(input).map_err(|cause| Refusal::new(&(0..0), cause))?;
        let read = |end| {
            let unpacked = arguments.unpack(&self.model, &given, end);
            self.read_lines(&unpacked.text, unpacked.counts, tape.clone())
        };
        let (tape, record) = read(End::High).or_else(|refusal| read(End::Low).map_err(|_| refusal))?;
        match arguments.misread(&self.model, &given, &record.into_values()) {
            Some(item) => Err(Refusal::new(self.model.span_of(item), tr("an argument has another shape or type"))),
            None => Ok(tape),
        }
    }

    fn read_lines(&self, text: &[u8], counts: GivenCounts, tape: Option<Tape>) -> Walked<(Option<Tape>, JsonRecord)> {
        let mut walker = SpecWalk::new(&self.model, Reading::new(&self.model, text), self.record());
        (walker.answers.given, walker.answers.tape) = (counts, tape);
        let (line, refusal) = match (walker.walk(), walker.answers.line_left_over()) {
            (Ok(()), None) => return Ok((walker.answers.tape, walker.record)),
            (Ok(()), Some(line)) => (line, Refusal::new(&(0..0), tr("there is more than the spec describes"))),
            (Err(refusal), _) => (walker.answers.line, refusal),
        };
        Err(if self.arguments.is_some() {
            refusal
        } else {
            Refusal { cause: tr!("at line {line}, {}", refusal.cause), ..refusal }
        })
    }

    /// Draws until one input is found that also reads back. Otherwise it names the rule that failed most often.
    fn try_out(&self) -> Result<(), SpecError> {
        let mut mistakes = Vec::new();
        for number in 0..(TRIAL_ITEMS / self.knowledge.least_items.max(1)).clamp(2, MOST_TRIALS) {
            // The first plan is the smallest input, which has too little in it to be misread.
            mistakes.push(match self.draw(&Plan::new(0, Size::Small, number + 2), &self.knowledge, false) {
                Ok((input, _)) => {
                    let Err(Refusal { rule, cause }) = self.read(&input, None) else { return Ok(()) };
                    let help =
                        tr("give each list a count or a last line such as `0, 0`, and start each branch differently");
                    SpecError::new(&rule, tr!("an input drawn from this cannot be read back: {cause}"), help)
                }
                Err(Refusal { rule, .. }) => {
                    let help =
                        tr("check it against the other rules, or describe the input so that this holds by itself");
                    SpecError::new(&rule, tr("no input that keeps this rule could be made"), help)
                }
            });
        }
        let frequency = |mistake: &&SpecError| mistakes.iter().filter(|other| other.span == mistake.span).count();
        Err(mistakes.iter().max_by_key(frequency).expect("there were trials").clone())
    }
}
