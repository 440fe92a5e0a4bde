//! Takes a statement through its sentences and its format to a spec, and accounts for what is not in that.

use stress_generator::json::{Value, print_arguments};
use stress_generator::spec::Spec;
use stress_locale::tr;

use crate::layout::{Argument, InputFormat, aliases};
use crate::page::{LineStyle, PageSection, unmarked};
use crate::sentences::lexer::{Lexeme, lex};
use crate::sentences::numbers::{flat_powers, raise_flat_powers};
use crate::sentences::{self, Sentence, Weight};
use crate::spec::{Drafted, draft};
use crate::{PageError, Statement};

/// A longer page is read this far, and the rest is unread.
pub(crate) const MOST_SENTENCES: usize = 400;
/// A sentence is quoted up to this many characters.
const LONGEST_QUOTE: usize = 240;
/// The spec lists this many unread lines at most.
const MOST_LISTED: usize = 30;
/// How a quote spells TeX. The longer of two commands comes first.
const PLAIN_SIGNS: [(&str, &str); 15] = [
    ("\\left", ""),
    ("\\right", ""),
    ("\\displaystyle", ""),
    ("\\leqq", "≤"),
    ("\\leq", "≤"),
    ("\\le", "≤"),
    ("\\geq", "≥"),
    ("\\ge", "≥"),
    ("\\lt", "<"),
    ("\\neq", "≠"),
    ("\\times", "×"),
    ("\\ldots", "…"),
    ("\\cdots", "…"),
    ("\\dots", "…"),
    ("\\ ", " "),
];

/// What an input is made of.
#[derive(Clone, Copy)]
pub enum InputLayout<'a> {
    Function {
        parameters: &'a [Argument],
        examples: &'a [Vec<Value>],
    },
    /// `samples` are the page's and any others. `guess` is a spec to fall back on, if the page's format is not read.
    StandardInput {
        samples: &'a [&'a str],
        guess: Option<&'a str>,
    },
}

#[derive(Clone, Debug)]
pub struct StatementSpec {
    /// It draws inputs, and it accepts the samples.
    pub text: String,
    /// The lines that no rule stands for, and what the page gives no bound. If there is none, it was read whole.
    pub unread: Vec<String>,
    pub notes: Vec<String>,
}

struct LexedSentence {
    section: PageSection,
    quote: String,
    lexemes: Vec<Lexeme>,
}

impl Statement {
    pub fn spec(&self, layout: InputLayout) -> Result<StatementSpec, PageError> {
        let (names, inputs): (Vec<_>, Vec<_>) = match layout {
            InputLayout::Function { parameters, examples } => {
                (parameters.iter().map(|it| &*it.name).collect(), examples.iter().map(|it| printed(it)).collect())
            }
            InputLayout::StandardInput { samples, .. } => {
                (Vec::new(), samples.iter().map(|it| it.trim_end().to_owned() + "\n").collect())
            }
        };
        if inputs.is_empty() {
            return Err(PageError::NoSamples { found: self.found() });
        }
        let holds = |text: &str| {
            let spec = if matches!(layout, InputLayout::Function { .. }) {
                Spec::for_function(text, &names)
            } else {
                Spec::new(text)
            };
            spec.is_ok_and(|spec| inputs.iter().all(|input| spec.objection(input.as_bytes()).is_none()))
        };
        let (lexed, is_cut_short) = self.lexed_sentences();
        let on_the_page = aliases::parameters_on_the_page(&self.text, Some(names.len()));
        let read = |raises_all| {
            let mut sentences = self.sentences(&lexed, &[&names[..], &on_the_page[..]].concat(), raises_all);
            if let InputLayout::Function { examples, .. } = layout {
                aliases::rename(&mut sentences, &names, &on_the_page, &examples[0]);
            }
            let format = match layout {
                InputLayout::Function { parameters, examples } => {
                    InputFormat::of_a_function(parameters, examples, &sentences)
                }
                InputLayout::StandardInput { samples, .. } => {
                    InputFormat::of_standard_input(&self.sections, &sentences, samples)
                }
            };
            let drafted = format.and_then(|format| {
                let mut drafted = draft(&format, &sentences, &holds)?;
                drafted.unbounded.extend(format.doubt);
                Some(drafted)
            });
            (sentences, drafted)
        };

        let flat = self.flat_powers(&lexed);
        let mut raises_all = flat.iter().any(|it| it.is_evident || it.exponent != flat[0].exponent);
        let (mut sentences, mut drafted) = read(raises_all);
        // A sample that passes 105 shows that 10^5 is meant.
        if !flat.is_empty()
            && !raises_all
            && let (raised, Some(other)) = read(true)
            && drafted.as_ref().is_none_or(|it| it.unread.len() > other.unread.len())
        {
            (sentences, drafted, raises_all) = (raised, Some(other), true);
        }
        let is_a_constraint =
            |it: &Sentence| it.weight == Weight::Constraint && (!it.facts.is_empty() || !it.is_understood);
        if !sentences
            .iter()
            .any(|it| is_a_constraint(it) || (!it.facts.is_empty() && self.sections.has(PageSection::Input)))
        {
            return Err(PageError::NoConstraints { found: self.found() });
        }
        let mut drafted = match (drafted, layout) {
            (Some(drafted), _) => drafted,
            (None, InputLayout::StandardInput { guess: Some(guess), .. }) => Drafted {
                text: guess.to_owned(),
                unread: (0..sentences.len()).filter(|&place| is_a_constraint(&sentences[place])).collect(),
                unbounded: vec![
                    tr("the input's format was not understood, so all of it is guessed from the samples").to_owned(),
                ],
                notes: Vec::new(),
            },
            (None, _) => {
                let cause = tr("no spec that fits its samples could be made from them").to_owned();
                return Err(PageError::NoSpec { found: self.found(), cause });
            }
        };
        drafted.unbounded.extend(is_cut_short.then(|| tr!("all after its first {MOST_SENTENCES} sentences")));
        drafted.notes.extend(flat.first().map(|power| {
            let (flat, raised) = (format!("{}{}", power.base, power.exponent), format!("{}^{}", power.base, power.exponent));
            match raises_all {
                true => tr!("the paste has lost its exponents, so `{flat}` is read as {raised}, and the like"),
                false => tr!("`{flat}` may be {raised}, so inputs stay within both; write `{raised}` in the page if that is meant"),
            }
        }));
        Ok(finished(drafted, &sentences))
    }

    /// Also says whether there were too many.
    fn lexed_sentences(&self) -> (Vec<LexedSentence>, bool) {
        let is_prose = |(section, line): &&(PageSection, crate::page::PageLine)| match section {
            PageSection::Input => !InputFormat::is_printed(&line.text),
            PageSection::Constraints => true,
            _ => line.style != LineStyle::Row,
        };
        let lines = self.sections.lines.iter().filter(is_prose);
        let mut all =
            lines.flat_map(|(section, line)| sentences::split(&line.text).into_iter().map(|it| (*section, it)));
        let lexed = |(section, text)| LexedSentence { section, quote: quote(text), lexemes: lex(text) };
        (all.by_ref().take(MOST_SENTENCES).map(lexed).collect(), all.next().is_some())
    }

    fn flat_powers(&self, lexed: &[LexedSentence]) -> Vec<sentences::numbers::FlatPower> {
        let constraints = lexed.iter().filter(|it| {
            self.may_have_lost_exponents && matches!(it.section, PageSection::Constraints | PageSection::Input)
        });
        constraints.flat_map(|it| flat_powers(&it.lexemes)).collect()
    }

    fn sentences(&self, lexed: &[LexedSentence], parameters: &[&str], raises_all: bool) -> Vec<Sentence> {
        let read = |LexedSentence { section, quote, lexemes }: &LexedSentence| {
            let mut lexemes = lexemes.clone();
            if self.may_have_lost_exponents {
                raise_flat_powers(&mut lexemes, raises_all);
            }
            Sentence::read(*section, quote, &lexemes, parameters)
        };
        lexed.iter().map(read).collect()
    }

    fn found(&self) -> String {
        let has = |section| self.sections.has(section);
        let parts = [
            (has(PageSection::Story), tr("a description")),
            (has(PageSection::Constraints), tr("constraints")),
            (has(PageSection::Input), tr("an input format")),
            (has(PageSection::Output), tr("an output format")),
            (self.sections.has_examples, tr("examples")),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|part| part.0).map(|part| part.1).collect();
        match &parts[..] {
            [] => "headings".to_owned(),
            [only] => (*only).to_owned(),
            [before @ .., last] => tr!("{} and {last}", before.join(", ")),
        }
    }
}

fn finished(Drafted { mut text, unread, unbounded, notes }: Drafted, sentences: &[Sentence]) -> StatementSpec {
    let unread: Vec<_> = unread.into_iter().map(|place| sentences[place].text.clone()).chain(unbounded).collect();
    if !unread.is_empty() {
        text += tr("\n# Not read from the statement:\n");
        text.extend(unread.iter().take(MOST_LISTED).map(|line| format!("#   {line}\n")));
    }
    text.extend(notes.iter().map(|note| tr!("# Note: {note}\n")));
    StatementSpec { text, unread, notes }
}

/// A spec's trees have no nulls at their end.
fn printed(example: &[Value]) -> String {
    let trimmed = |argument: &Value| match argument {
        Value::List(items) => {
            Value::List(items[..items.iter().rposition(|it| *it != Value::Null).map_or(0, |last| last + 1)].to_vec())
        }
        other => other.clone(),
    };
    print_arguments(&example.iter().map(trimmed).collect::<Vec<_>>())
}

/// A sentence on one line, with no markup.
fn quote(sentence: &str) -> String {
    let text: String =
        unmarked(sentence).chars().take(LONGEST_QUOTE).map(|it| if it.is_control() { ' ' } else { it }).collect();
    let mut text = PLAIN_SIGNS.iter().fold(text, |text, (tex, plain)| text.replace(tex, plain));
    // `10^{5}` needs no braces.
    for (start, _) in text.clone().rmatch_indices('{').filter(|(start, _)| *start > 0) {
        let length = text[start + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        if text[..start].ends_with(['^', '_']) && text[start + 1 + length..].starts_with('}') {
            text.remove(start + 1 + length);
            text.remove(start);
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
