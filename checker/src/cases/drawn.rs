//! Cases drawn from a grammar, such as a validator that runs backwards, at every size and value that it allows.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use stress_generator::Size;
use stress_generator::draw::{self, Killer, Knowledge, Plan, Tape, Walk, WalkJob};
use stress_locale::tr;
use stress_runner::Cancel;

use super::admission::Admission;
use super::climb::HillClimb;
use super::examples::Examples;
use super::{CaseContext, CaseSource, CaseTurn, Feedback, Generated, Provenance};
use crate::input::Case;
use crate::session::{Lazy, Session, lock};
use crate::{Error, Maker, Warning};

const LEARNING_TIME: Duration = Duration::from_secs(10);
/// A plan that leads to an invalid input is tried again this many times, each closer to the known inputs.
const RETRIES: u8 = 14;
/// A large input may break a rule such as a bound on a sum. It is then drawn with its counts capped at the
/// sizes that statements usually give.
const CAPS: [i64; 5] = [200_000, 100_000, 10_000, 1_000, 100];

/// Something that asks for an input's values one by one.
pub(crate) trait Grammar: Send + Sync {
    fn maker(&self) -> Maker;

    fn name(&self) -> String;

    /// An [`Error::Helper`] completes "it cannot be run backwards, because …".
    fn walk(&self, session: &Session, job: &WalkJob, time_limit: Duration, cancel: Cancel) -> Result<Walk, Error>;

    /// Finds the counts and the rules that each place in the grammar must keep to for an input to be valid.
    fn learn(&self, session: &Session, examples: &[Case], cancel: Cancel) -> Result<Knowledge, Error> {
        let (examples, mut started): (Vec<_>, _) = (examples.iter().map(Case::text).collect(), None);
        draw::learn(&examples, |job| {
            let walk = match self.walk(session, job, Admission::time_limit(Size::Small), cancel) {
                // It has worked before, so only this input is to blame.
                Err(Error::Helper(_)) if started.is_some() => Walk::default(),
                walk => walk?,
            };
            // The first walk may have had to build it.
            if started.get_or_insert_with(Instant::now).elapsed() > LEARNING_TIME {
                return Err(Error::Helper(tr("it takes too long").to_owned()));
            }
            if cancel() { Err(Error::Cancelled) } else { Ok(walk) }
        })
    }
}

pub(crate) struct Drawn {
    grammar: Box<dyn Grammar>,
    examples: Arc<Examples>,
    admission: Arc<Admission>,
    seed: u64,
    knowledge: Lazy<Option<Arc<Knowledge>>>,
    climb: Mutex<HillClimb<Arc<Plan>>>,
}

impl Drawn {
    pub(crate) fn new(
        grammar: Box<dyn Grammar>,
        examples: Arc<Examples>,
        admission: Arc<Admission>,
        seed: u64,
    ) -> Self {
        Self { grammar, examples, admission, seed, knowledge: Lazy::default(), climb: Mutex::default() }
    }

    /// `None`, after one warning, if the grammar cannot be walked at all.
    pub(crate) fn knowledge(&self, context: CaseContext, cancel: Cancel) -> Result<Option<&Arc<Knowledge>>, Error> {
        let learn = || {
            let give_up = |cause: &str| {
                let cause = tr!("{} cannot be run backwards, because {cause}", self.grammar.name());
                context.session.warn(Warning::SourceGaveUp { cause });
            };
            match self.grammar.learn(context.session, self.examples.get(context, cancel)?, cancel) {
                Ok(knowledge) => {
                    if !knowledge.can_draw {
                        give_up(tr("its rules are too tight to meet by chance"));
                    }
                    Ok(Some(Arc::new(knowledge)))
                }
                Err(Error::Helper(cause)) => {
                    give_up(&cause);
                    Ok(None)
                }
                Err(error) => Err(error),
            }
        };
        self.knowledge.get(cancel, learn).map(Option::as_ref)
    }

    /// What a plan draws, if the grammar accepts it. No validator has seen it yet.
    pub(crate) fn draw(
        &self,
        plan: &Plan,
        size: Size,
        context: CaseContext,
        cancel: Cancel,
    ) -> Result<Option<Walk>, Error> {
        let Some(knowledge) = self.knowledge(context, cancel)? else { return Ok(None) };
        self.walk(
            &WalkJob::Draw { plan: plan.clone(), knowledge: Arc::clone(knowledge), keeps_draws: false },
            size,
            context,
            cancel,
        )
    }

    /// What each site of the grammar reads in a valid input.
    pub(crate) fn scan(
        &self,
        case: &Case,
        keeps_draws: bool,
        context: CaseContext,
        cancel: Cancel,
    ) -> Result<Option<Tape>, Error> {
        if self.knowledge(context, cancel)?.is_none() {
            return Ok(None);
        }
        let job = WalkJob::Scan { text: case.text().into_owned(), keeps_draws };
        Ok(self.walk(&job, Size::Large, context, cancel)?.map(|walk| walk.tape))
    }

    fn walk(&self, job: &WalkJob, size: Size, context: CaseContext, cancel: Cancel) -> Result<Option<Walk>, Error> {
        if self.admission.has_given_up(size) {
            return Ok(None);
        }
        match self.grammar.walk(context.session, job, Admission::time_limit(size), cancel) {
            Err(Error::Helper(_)) => {
                self.admission.note_timeout(size, context);
                Ok(None)
            }
            walk => Ok(Some(walk?).filter(|walk| walk.is_valid)),
        }
    }

    /// The largest input that is made against a library, if the bounds have room for one.
    pub(crate) fn killing(
        &self,
        killer: Killer,
        context: CaseContext,
        cancel: Cancel,
    ) -> Result<Option<Generated>, Error> {
        let Some(knowledge) = self.knowledge(context, cancel)?.filter(|known| known.can_draw) else { return Ok(None) };
        if killer.is_a_graph() && !knowledge.sites.values().any(|site| site.follows_a_pair) {
            return Ok(None);
        }
        let drawn = self.follow(&Plan::killing(self.seed, killer), Size::Large, context, cancel)?;
        self.admit(drawn.filter(|(_, walk)| walk.tape.has_killer), Size::Large, context, cancel)
    }

    fn admit(
        &self,
        drawn: Option<(Plan, Walk)>,
        size: Size,
        context: CaseContext,
        cancel: Cancel,
    ) -> Result<Option<Generated>, Error> {
        let Some((plan, Walk { text, tape, .. })) = drawn else { return Ok(None) };
        Ok(self.admission.admit(&text, size, context, cancel)?.map(|case| Generated {
            provenance: Provenance::Drawn(Arc::new(plan), Arc::new(tape)),
            ..Generated::new(case, self.maker(), self.maker().to_string())
        }))
    }

    /// A plan that earlier cases suggest, on the turns that are kept for those.
    fn steered_plan(&self, CaseTurn { size, number, rank }: CaseTurn, knowledge: &Knowledge) -> Option<Plan> {
        let (climb, sites): (_, Vec<_>) = (lock(&self.climb), knowledge.sites.keys().copied().collect());
        let vary = |plan: &Arc<Plan>| plan.varied(&sites, self.seed ^ number);
        match (size, if size == Size::Large { rank } else { number } % 4) {
            (Size::Small, 3) => climb.novel(number / 4).map(vary),
            (Size::Medium, 1 | 3) => climb.costly(size, number / 2).map(vary),
            (Size::Large, 1 | 3) => climb.ready_to_scale(rank / 2).map(|plan| Plan::clone(plan).at_its_worst()),
            (Size::Large, 2) => climb.costly(size, number / 4).map(vary),
            _ => None,
        }
    }

    /// The first of a plan's retries that leads to an input.
    fn follow(
        &self,
        plan: &Plan,
        size: Size,
        context: CaseContext,
        cancel: Cancel,
    ) -> Result<Option<(Plan, Walk)>, Error> {
        let mut large_failures = 0;
        for failures in 0..RETRIES {
            let mut plan = plan.retry(failures);
            if large_failures > 0 {
                plan.caution = plan.caution.max(Plan::KEEPS_ALL_RULES);
            }
            // Most plans that break a rule do so on a small input too, where that costs nothing.
            if size != Size::Small
                && self.draw(&plan.clone().scaled(Size::Small), Size::Small, context, cancel)?.is_none()
            {
                continue;
            }
            // Other patterns are tried first. Once two have failed at full size, lower counts are tried too.
            let caps = CAPS.into_iter().filter(|&cap| cap < plan.cap && large_failures >= 2);
            for plan in [plan.cap].into_iter().chain(caps).map(|cap| Plan { cap, ..plan.clone() }) {
                if let Some(walk) = self.draw(&plan, size, context, cancel)? {
                    return Ok(Some((plan, walk)));
                }
            }
            large_failures += usize::from(size != Size::Small);
            if large_failures > 3 {
                break;
            }
        }
        Ok(None)
    }
}

impl CaseSource for Drawn {
    fn maker(&self) -> Maker {
        self.grammar.maker()
    }

    fn weight(&self, size: Size) -> usize {
        if size == Size::Small { 2 } else { 7 }
    }

    fn make(&self, turn: CaseTurn, context: CaseContext, cancel: Cancel) -> Result<Option<Generated>, Error> {
        let Some(knowledge) = self.knowledge(context, cancel)?.filter(|known| known.can_draw) else { return Ok(None) };
        let steered = self.steered_plan(turn, knowledge);
        let is_steered = steered.is_some();
        let plan = steered.unwrap_or_else(|| Plan::new(self.seed, turn.size, turn.number));
        let drawn = self.follow(&plan, turn.size, context, cancel)?;
        Ok(self.admit(drawn, turn.size, context, cancel)?.map(|made| Generated { is_steered, ..made }))
    }

    fn learn(&self, round: &[Feedback]) {
        let plan = |case: &Feedback| {
            if let Provenance::Drawn(plan, _) = &case.provenance { Some(Arc::clone(plan)) } else { None }
        };
        lock(&self.climb).learn(round, plan);
    }
}
