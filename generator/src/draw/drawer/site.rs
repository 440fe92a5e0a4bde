//! The choices that a plan makes for one site, and how far the site has got.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::draw::graph::EdgeDrawer;
use crate::draw::killers::WeightedEdge;
use crate::draw::pattern::{Pattern, Position, SiteRole};
use crate::draw::sequence::Sequence;
use crate::draw::{DrawKind, Knowledge, Plan, SiteId, SiteKnowledge, SiteRecord, SiteRule, Theme};

static NOTHING_KNOWN: LazyLock<SiteKnowledge> = LazyLock::new(SiteKnowledge::default);
/// A site keeps this many of its words, for other sites to recall.
const MOST_REMEMBERED: usize = 1 << 17;
const MOST_COMMANDS: usize = 12;

pub(super) struct SiteState<'a> {
    pub(super) id: SiteId,
    pub(super) known: &'a SiteKnowledge,
    pub(super) is_a_size: bool,
    /// Its numbers, or the characters of its words.
    pub(super) items: Sequence<'a>,
    pub(super) at: Position,
    /// The grammar says where its lists start.
    pub(super) is_announced: bool,
    /// Which alternative each word takes.
    pub(super) alternatives: Pattern,
    /// If it names the kind of a query, it always names the kind with this number.
    pub(super) only_kind: Option<usize>,
    /// Likewise for a site that reads a query as a whole line: the lines that it repeats start with this.
    pub(super) only_command: &'a [u8],
    /// Its words are cut out of an earlier, longer one, as a pattern is out of its text.
    pub(super) takes_slices: bool,
    pub(super) graph: Option<EdgeDrawer>,
    /// What a killer puts in the current list.
    pub(super) killer_items: Vec<i64>,
    pub(super) killer_edges: Vec<WeightedEdge>,
    /// For counts and lengths, and for whatever else is not an item.
    pub(super) random: ChaCha8Rng,
    /// From 0 to 1, and the same for all of its draws: decides how its counts or lengths are chosen.
    pub(super) size_roll: f64,
    /// It only repeats the values of the known inputs.
    pub(super) echoes: bool,
    pub(super) script: Option<&'a SiteRecord>,
    pub(super) scripted_words: Box<dyn Iterator<Item = &'a [u8]> + 'a>,
    pub(super) draws: u64,
    pub(super) draws_in_list: u64,
    pub(super) latest: i64,
    pub(super) drawn_at: u64,
    /// The number of items that it stands for, and when that was decided.
    pub(super) count: u64,
    pub(super) counted_at: u64,
    /// For a loop with no count: the rounds that are left.
    pub(super) rounds: Option<u64>,
    pub(super) needs_distinct_words: bool,
    pub(super) words: Vec<Vec<u8>>,
    pub(super) words_in_list: HashSet<Vec<u8>>,
}

impl<'a> SiteState<'a> {
    pub(super) fn new(id: SiteId, kind: DrawKind, plan: &'a Plan, knowledge: &'a Knowledge) -> Self {
        let known = knowledge.sites.get(&id).unwrap_or(&NOTHING_KNOWN);
        let (mut random, (_, theme)) = (plan.stream(id, 0), plan.theme_at(id));
        let mut luck = plan.stream(id, 1);
        // A terminator or a length that always matches is seldom a mere habit.
        let is_kept = |rule: &&SiteRule| {
            luck.random_bool(plan.rule_chance())
                || matches!(rule, SiteRule::Terminator { .. })
                || (plan.caution > 0 && matches!(rule, SiteRule::LengthOf(_)))
        };
        let rules: Vec<_> = known.stated.iter().chain(known.observed.iter().filter(is_kept)).collect();

        let degree: u32 = known.counts.iter().filter(|count| count.is_direct).map(|count| count.degree).sum();
        let role = match degree {
            _ if known.follows_a_pair => SiteRole::Weight,
            _ if known.starts_a_route => SiteRole::Start,
            0 if known.factor <= 1 && kind != DrawKind::Word => SiteRole::Single,
            0 | 1 => SiteRole::List,
            _ => SiteRole::Grid,
        };
        let pattern = Pattern::choose(theme, role, plan.is_small, &mut random);
        let only_kind = match theme {
            Theme::OneKind(kind) if role != SiteRole::Grid => Some(kind.into()),
            Theme::Mixed if role != SiteRole::Grid && luck.random_bool(0.15) => Some(luck.random::<u8>().into()),
            _ => None,
        };
        let script = plan.script.as_ref().and_then(|tape| tape.site(id));
        let has_seen = !known.values.is_empty() || !known.words.is_empty();
        let (at, draws, draws_in_list, latest, drawn_at, count, counted_at, rounds, words, words_in_list) =
            Default::default();
        Self {
            id,
            known,
            is_a_size: knowledge.is_a_size(id),
            alternatives: Pattern::choose(theme, SiteRole::List, plan.is_small, &mut random),
            graph: known
                .partner
                .and_then(|_| EdgeDrawer::choose(theme, &rules, known.is_weighted, plan.is_small, &mut random)),
            killer_items: Vec::new(),
            killer_edges: Vec::new(),
            size_roll: random.random(),
            echoes: has_seen && known.stated.is_empty() && luck.random_bool(plan.echo_chance()),
            needs_distinct_words: kind == DrawKind::Word && rules.contains(&&SiteRule::DISTINCT),
            items: Sequence::new(
                pattern,
                rules.into_iter().filter(|rule| kind != DrawKind::Word || **rule != SiteRule::DISTINCT).collect(),
                plan.stream(id, 2),
            ),
            only_kind,
            only_command: only_kind.and_then(|kind| nth_command(&known.words, kind)).unwrap_or_default(),
            takes_slices: matches!(theme, Theme::TwoBlocks | Theme::Low)
                || (luck.random_bool(0.3) && !matches!(theme, Theme::Killer(_))),
            random,
            script,
            scripted_words: Box::new(script.into_iter().flat_map(SiteRecord::words)),
            at,
            is_announced: false,
            draws,
            draws_in_list,
            latest,
            drawn_at,
            count,
            counted_at,
            rounds,
            words,
            words_in_list,
        }
    }

    pub(super) fn start_list(&mut self, length: u64, width: u64) {
        self.at = Position { index: 0, length, width, previous_draw: 0 };
        (self.draws_in_list, self.words_in_list) = (0, HashSet::new());
    }

    /// The first of its rules from which `pick` takes something.
    pub(super) fn rule<T>(&self, pick: impl Fn(&'a SiteRule) -> Option<T>) -> Option<T> {
        self.items.rules.iter().find_map(|rule| pick(rule))
    }

    /// The number and the word that end the input.
    pub(super) fn terminator(&self) -> Option<(i64, &'a [u8])> {
        self.rule(
            |rule| if let SiteRule::Terminator { number, word } = rule { Some((*number, &word[..])) } else { None },
        )
    }

    pub(super) fn remember(&mut self, word: Vec<u8>) {
        if self.needs_distinct_words {
            self.words_in_list.insert(word.clone());
        }
        if self.words.len() < MOST_REMEMBERED {
            self.words.push(word);
        }
    }
}

/// One of the words that these lines start with, if there are few enough of those to be commands.
fn nth_command(lines: &[Vec<u8>], number: usize) -> Option<&[u8]> {
    let commands: BTreeSet<_> = lines.iter().filter_map(|line| line.split(|&byte| byte == b' ').next()).collect();
    commands.iter().nth(number.checked_rem(commands.len())?).copied().filter(|_| commands.len() <= MOST_COMMANDS)
}
