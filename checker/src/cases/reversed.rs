//! A testlib validator as a grammar. `stress` sends a job to a process that hosts the validator, and that
//! process answers the validator's questions and prints the walk.

use std::io::{self, Read, Write};
use std::process;
use std::time::Duration;

use stress_generator::draw::{Extent, Site, Stop, Walk, WalkJob, Walker, WordForm};
use stress_locale::tr;
use stress_runner::reversed::{Question, Responder, Response, Validate};
use stress_runner::{Cancel, Ending, OUTPUT_CAP, Program, Purpose, Recipe, RunMode};

use super::drawn::Grammar;
use crate::program::helper::feeding_within;
use crate::session::{Lazy, Session};
use crate::{Error, Maker};

/// Sets the walk apart from whatever the validator itself prints.
const WALK_MARK: &[u8] = b"\0walk\0";

pub(crate) struct ReversedValidator {
    recipe: Recipe,
    /// The seed to keep its runs under, if they are kept.
    kept_under: Option<u64>,
    program: Lazy<Program>,
}

impl ReversedValidator {
    /// `None` unless it is a testlib validator.
    pub(crate) fn new(session: &Session, validator: &Recipe, kept_under: Option<u64>) -> Result<Option<Self>, Error> {
        let mut recipe = validator.clone();
        recipe.purpose = Purpose::Reversed;
        Ok(session.toolbox()?.can_reverse(&recipe).then(|| Self { recipe, kept_under, program: Lazy::default() }))
    }
}

impl Grammar for ReversedValidator {
    fn maker(&self) -> Maker {
        Maker::Validator
    }

    fn name(&self) -> String {
        tr!("the validator {}", self.recipe.path.display())
    }

    fn walk(&self, session: &Session, job: &WalkJob, time_limit: Duration, cancel: Cancel) -> Result<Walk, Error> {
        let program = self.program.get(cancel, || match session.build_one(&self.recipe, cancel) {
            Err(Error::Program(_)) => {
                Err(Error::Helper(tr("it uses a part of testlib that cannot be reversed").to_owned()))
            }
            built => built.inspect(|program| self.kept_under.into_iter().for_each(|seed| program.keep_runs(seed))),
        })?;
        let job = postcard::to_stdvec(job).expect("a job can be serialized");
        // What it draws goes through the real validator, so no run needs a second look in a new process.
        let run = program.run(&feeding_within(time_limit, &job, RunMode::Quick), cancel)?;
        if matches!(run.ending, Ending::TimeLimit(_)) {
            return Err(Error::Helper(tr("it takes too long").to_owned()));
        }
        let printed = run.stdout.read(OUTPUT_CAP).map_err(Error::read(&self.recipe.path))?;
        // A validator that crashes on what was drawn has refused it.
        let start = printed.windows(WALK_MARK.len()).position(|bytes| bytes == WALK_MARK).filter(|_| run.succeeded());
        Ok(start.and_then(|start| postcard::from_bytes(&printed[start + WALK_MARK.len()..]).ok()).unwrap_or_default())
    }
}

/// Does one job, in the process that hosts the validator.
pub(crate) fn serve(validate: Validate) -> ! {
    let mut bytes = Vec::new();
    let job = io::stdin().read_to_end(&mut bytes).ok().and_then(|_| postcard::from_bytes::<WalkJob>(&bytes).ok());
    drop(bytes);
    let Some(job) = job else { process::exit(2) };
    let mut host = Host { walker: job.walker(), forms: Vec::new(), word: Vec::new() };
    let is_valid = validate(&mut host);
    host.finish(is_valid)
}

struct Host<'a> {
    walker: Box<dyn Walker + 'a>,
    /// For each line of the validator, its latest word pattern as text and parsed, so that it is parsed once.
    forms: Vec<(u32, Vec<u8>, WordForm)>,
    word: Vec<u8>,
}

impl Host<'_> {
    fn finish(&mut self, is_valid: bool) -> ! {
        let mut stdout = io::BufWriter::new(io::stdout().lock());
        let is_sent = stdout.write_all(WALK_MARK).is_ok()
            && postcard::to_io(&self.walker.finish(is_valid), &mut stdout).is_ok()
            && stdout.flush().is_ok();
        process::exit(i32::from(!is_sent))
    }

    fn word(&mut self, line: u32, name: &str, pattern: &[u8], extent: Extent) -> Result<Response<'static>, Stop> {
        let place = match self.forms.iter().position(|(at, known, _)| *at == line && known == pattern) {
            Some(place) => place,
            None => {
                self.forms.retain(|(at, ..)| *at != line);
                self.forms.push((line, pattern.to_vec(), WordForm::parse(pattern).ok_or(Stop)?));
                self.forms.len() - 1
            }
        };
        self.walker.word(Site::new(line, name), &self.forms[place].2, extent)?.clone_into(&mut self.word);
        Ok(Response::Word(&[]))
    }
}

impl Responder for Host<'_> {
    fn respond(&mut self, question: Question) -> Response<'_> {
        let (walker, done) = (&mut self.walker, |()| Response::Integer(0));
        let reply = match question {
            Question::Integer { line, name, low, high } => {
                walker.integer(Site::new(line, name), low, high).map(Response::Integer)
            }
            Question::Real { line, name, low, high, decimals } => {
                walker.real(Site::new(line, name), low, high, decimals).map(Response::Real)
            }
            Question::Token { line, name, pattern } => self.word(line, name, pattern, Extent::Token),
            Question::Line { line, name, pattern } => self.word(line, name, pattern, Extent::Line),
            Question::Character { line, pattern } => self.word(line, "", pattern, Extent::Character),
            Question::Literal(byte) => walker.literal(byte).map(done),
            Question::HasMore { line } => {
                walker.has_more(Site::new(line, "rounds")).map(|more| Response::Integer(more.into()))
            }
            Question::BrokenRule => walker.broken_rule().map(done),
        };
        match reply {
            Ok(Response::Word(_)) => Response::Word(&self.word),
            Ok(reply) => reply,
            Err(Stop) => self.finish(false),
        }
    }
}
