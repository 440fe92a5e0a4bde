//! Grammars that are written as validators are, with rules that they only check afterwards. Each must be
//! learnt from a few small inputs, and then drawn at full size.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Arc;

use stress_generator::Size;
use stress_generator::draw::{Extent, Plan, Site, Stop, Walk, WalkJob, Walker, WordForm, learn};

type Grammar = fn(&mut Reader) -> Result<(), Stop>;

struct Reader<'a>(Box<dyn Walker + 'a>);

impl Reader<'_> {
    fn number(&mut self, name: &str, low: i64, high: i64, end: u8) -> Result<i64, Stop> {
        let number = self.0.integer(Site::new(0, name), low, high)?;
        self.0.literal(end).map(|()| number)
    }

    fn line(&mut self, name: &str, pattern: &str) -> Result<Vec<u8>, Stop> {
        self.0.word(Site::new(0, name), &WordForm::parse(pattern.as_bytes()).unwrap(), Extent::Line).map(<[u8]>::to_vec)
    }

    fn ensure(&mut self, holds: bool) -> Result<(), Stop> {
        if holds { Ok(()) } else { self.0.broken_rule() }
    }
}

fn walk(grammar: Grammar, job: &WalkJob) -> Walk {
    let mut reader = Reader(job.walker());
    let is_valid = grammar(&mut reader).is_ok();
    reader.0.finish(is_valid)
}

/// The valid inputs from the first large plans. Each must also pass when it is read forwards.
fn large_inputs(grammar: Grammar, examples: &[&str]) -> Vec<Walk> {
    inputs(grammar, examples, (0..12).map(|number| Plan::new(1, Size::Large, number)))
}

fn inputs(grammar: Grammar, examples: &[&str], plans: impl Iterator<Item = Plan>) -> Vec<Walk> {
    let Ok(knowledge) = learn(examples, |job| Ok::<_, Infallible>(walk(grammar, job)));
    let knowledge = Arc::new(knowledge);
    let follow = |plan: Plan| {
        let job =
            |failures| WalkJob::Draw { plan: plan.retry(failures), knowledge: knowledge.clone(), keeps_draws: false };
        (0..14).map(|failures| walk(grammar, &job(failures))).find(|walk| walk.is_valid)
    };
    let drawn: Vec<_> = plans.filter_map(follow).collect();
    for input in &drawn {
        assert!(walk(grammar, &WalkJob::Scan { text: input.text.clone(), keeps_draws: false }).is_valid);
    }
    drawn
}

#[track_caller]
fn assert_reaches(grammar: Grammar, examples: &[&str], start: &str, times: usize) {
    let inputs = large_inputs(grammar, examples);
    let looks: Vec<_> = inputs.iter().map(|input| input.tape.describe()).collect();
    assert!(looks.iter().filter(|look| look.starts_with(start)).count() >= times, "{looks:#?}");
}

#[test]
fn a_plain_list_comes_in_every_usual_pattern() {
    let grammar: Grammar = |input| {
        (0..input.number("n", 1, 5000, b'\n')?).try_for_each(|_| input.number("a", i64::MIN, i64::MAX, b'\n').map(drop))
    };
    let looks: HashSet<_> = large_inputs(grammar, &[]).iter().map(|input| input.tape.describe()).collect();
    for look in ["all equal", "rising", "falling", "in two blocks"] {
        assert!(looks.contains(&format!("n = 5000, a {look}")), "{look}: {looks:?}");
    }
}

#[test]
fn a_strictly_rising_list() {
    let grammar: Grammar = |input| {
        let mut last = 0;
        for _ in 0..input.number("n", 1, 5000, b'\n')? {
            let next = input.number("a", 1, 6000, b'\n')?;
            input.ensure(std::mem::replace(&mut last, next) < next)?;
        }
        Ok(())
    };
    assert_reaches(grammar, &["3\n1\n5\n70\n"], "n = 5000", 8);
}

#[test]
fn a_tree() {
    let grammar: Grammar = |input| {
        let n = input.number("n", 2, 2000, b'\n')?;
        let mut component: Vec<_> = (0..=n).collect();
        for _ in 1..n {
            let ends =
                [input.number("u", 1, n, b' ')?, input.number("v", 1, n, b'\n')?].map(|end| component[end as usize]);
            input.ensure(ends[0] != ends[1])?;
            component.iter_mut().filter(|own| **own == ends[0]).for_each(|own| *own = ends[1]);
        }
        Ok(())
    };
    assert_reaches(grammar, &["5\n1 2\n3 1\n3 4\n5 3\n"], "n = 2000", 8);
}

#[test]
fn a_grid_with_exact_lengths_and_one_start() {
    let grammar: Grammar = |input| {
        let (height, width, mut starts) = (input.number("n", 1, 90, b' ')?, input.number("m", 1, 80, b'\n')?, 0);
        for _ in 0..height {
            let row = input.line("row", "[.#S]{1,80}")?;
            input.ensure(row.len() as i64 == width)?;
            starts += row.iter().filter(|&&cell| cell == b'S').count();
        }
        input.ensure(starts == 1)
    };
    assert_reaches(grammar, &["2 3\n.#.\nS..\n", "3 2\n..\n#S\n.#\n"], "n = 90, m = 80", 7);
}

#[test]
fn names_that_must_be_new_and_then_come_back() {
    let grammar: Grammar = |input| {
        let mut names = HashSet::new();
        for _ in 0..input.number("n", 1, 3000, b'\n')? {
            let is_new = names.insert(input.line("name", "[a-z]{1,8}")?);
            input.ensure(is_new)?;
        }
        for _ in 0..input.number("q", 1, 3000, b'\n')? {
            let is_known = names.contains(&input.line("query", "[a-z]{1,8}")?);
            input.ensure(is_known)?;
        }
        Ok(())
    };
    assert_reaches(grammar, &["3\nann\nbo\ncy\n3\nbo\nbo\nann\n"], "n = 3000", 7);
}

#[test]
fn tests_that_run_to_a_terminator() {
    let grammar: Grammar = |input| loop {
        match input.number("n", 0, 4000, b'\n')? {
            0 => return Ok(()),
            n => (0..n).try_for_each(|_| input.number("a", 1, 9, b'\n').map(drop))?,
        }
    };
    let inputs = large_inputs(grammar, &["2\n1\n5\n1\n7\n0\n", "1\n3\n0\n"]);
    assert!(inputs.iter().filter(|input| input.tape.sites[0].greatest == 4000).count() >= 6);
}

#[test]
fn a_tree_that_is_given_as_each_vertex_s_parent() {
    let grammar: Grammar = |input| {
        let (n, mut parents) = (input.number("n", 1, 900, b'\n')?, vec![0, 0]);
        for _ in 1..n {
            parents.push(input.number("parent", 1, n, b'\n')? as usize);
        }
        let reaches_the_root = |vertex| (0..n).fold(vertex, |vertex, _| parents[vertex]) == 0;
        input.ensure((1..parents.len()).all(reaches_the_root))
    };
    let inputs = large_inputs(grammar, &["6\n3\n1\n3\n2\n5\n"]);
    let path: String = (1..900).map(|parent| format!("{parent}\n")).collect();
    assert!(inputs.iter().any(|input| input.text == format!("900\n{path}").as_bytes()));
    assert!(
        inputs[0].tape.sites[0].greatest == 900 && inputs[0].tape.sites[1].falls > 300,
        "the first is a random tree"
    );
}

#[test]
fn each_kind_of_query_comes_alone() {
    let by_token: Grammar = |input| {
        for _ in 0..input.number("n", 1, 300, b'\n')? {
            input.line("kind", "add|check|remove")?;
            input.number("x", 1, 1000, b'\n')?;
        }
        Ok(())
    };
    let by_hand: Grammar = |input| {
        for _ in 0..input.number("n", 1, 300, b'\n')? {
            let line = input.line("query", "[^]+")?;
            input.ensure([&b"add 1"[..], b"add 2", b"check 1", b"check 2", b"remove 2"].contains(&&line[..]))?;
        }
        Ok(())
    };
    for (grammar, example) in [(by_token, "1\nadd\n5\n"), (by_hand, "5\nadd 1\ncheck 1\nadd 2\nremove 2\ncheck 2\n")] {
        let drawn = inputs(grammar, &[example], (0..14).map(|number| Plan::new(1, Size::Medium, number)));
        for kind in ["add", "check", "remove"] {
            let is_alone = |input: &Walk| String::from_utf8_lossy(&input.text).matches(kind).count() == 300;
            assert!(drawn.iter().any(is_alone), "{kind} of {example:?}");
        }
    }
}

#[test]
fn a_pattern_is_cut_from_where_two_blocks_of_its_text_meet() {
    let grammar: Grammar = |input| {
        input.line("text", "[a-z]{1,400}")?;
        let pattern = input.line("pattern", "[a-z]{1,20}")?;
        input.ensure(pattern.iter().collect::<HashSet<_>>().len() == pattern.len())
    };
    let worst = format!("{}{}\nab\n", "a".repeat(200), "b".repeat(200));
    assert!(large_inputs(grammar, &["banana\nan\n"]).iter().any(|input| input.text == worst.as_bytes()));
}

#[test]
fn a_costly_plan_is_scaled_up_to_several_tests_of_full_size() {
    let grammar: Grammar = |input| {
        for _ in 0..input.number("t", 1, 100_000, b'\n')? {
            (0..input.number("n", 1, 20_000, b'\n')?).try_for_each(|_| input.number("a", 1, 9, b'\n').map(drop))?;
        }
        Ok(())
    };
    let drawn = inputs(grammar, &[], [Plan::new(1, Size::Medium, 0).at_its_worst()].into_iter());
    let sites = &drawn[0].tape.sites;
    assert_eq!([sites[0].greatest, sites[1].least], [10, 20_000]);
}

#[test]
fn capitalized_names_that_are_asked_for_by_name_or_number() {
    let grammar: Grammar = |input| {
        let mut names = HashSet::new();
        for _ in 0..input.number("n", 1, 900, b'\n')? {
            let name = input.line("name", "[A-Za-z]{2,8}")?;
            let is_capitalized = name[0].is_ascii_uppercase() && name[1..].iter().all(u8::is_ascii_lowercase);
            input.ensure(is_capitalized && names.insert(name))?;
        }
        for _ in 0..input.number("q", 1, 900, b'\n')? {
            let query = input.line("query", "[^]+")?;
            input.ensure(query == b"1" || names.contains(&query))?;
        }
        Ok(())
    };
    assert_reaches(grammar, &["3\nAnn\nBo\nCyril\n3\nBo\n1\nAnn\n"], "n = 900", 5);
}

#[test]
fn every_query_asks_for_the_widest_range() {
    let grammar: Grammar = |input| {
        let n = input.number("n", 1, 700, b'\n')?;
        for _ in 0..input.number("q", 1, 50, b'\n')? {
            let ends = [input.number("l", 1, n, b' ')?, input.number("r", 1, n, b'\n')?];
            input.ensure(ends.is_sorted())?;
        }
        Ok(())
    };
    let widest = format!("700\n50\n{}", "1 700\n".repeat(50));
    assert!(large_inputs(grammar, &["4\n3\n1 2\n3 4\n1 2\n"]).iter().any(|input| input.text == widest.as_bytes()));
}

#[test]
fn a_route_runs_the_whole_length_of_a_path_of_heavy_edges() {
    let grammar: Grammar = |input| {
        let n = input.number("n", 1, 80, b'\n')?;
        for _ in 0..input.number("m", 1, 158, b'\n')? {
            [("u", n), ("v", n), ("w", 999)]
                .into_iter()
                .try_for_each(|(name, most)| input.number(name, 1, most, b'\n').map(drop))?;
        }
        input.number("from", 1, n, b'\n').and_then(|_| input.number("to", 1, n, b'\n')).map(drop)
    };
    let path: String = (1..80).map(|from| format!("{from}\n{}\n999\n", from + 1)).collect();
    let longest = format!("80\n158\n{path}{path}1\n80\n");
    let example = "3\n5\n1\n2\n5\n1\n2\n7\n3\n3\n1\n2\n1\n4\n1\n1\n9\n2\n1\n";
    assert!(large_inputs(grammar, &[example]).iter().any(|input| input.text == longest.as_bytes()));
}

fn medium_inputs(grammar: Grammar, examples: &[&str]) -> Vec<String> {
    let drawn = inputs(grammar, examples, (8..16).map(|number| Plan::new(1, Size::Medium, number)));
    drawn.into_iter().map(|input| String::from_utf8(input.text).unwrap()).collect()
}

#[test]
fn each_sign_of_an_editor_s_keys_is_typed_in_turn_with_a_letter() {
    let inputs = medium_inputs(|input| input.line("keys", "[a-z<>-]{1,200000}").map(drop), &["ab<<c>-\n"]);
    for sign in ["<", ">", "-"] {
        assert!(inputs.contains(&(format!("a{sign}").repeat(60_000) + "\n")), "{sign}");
    }
}

#[test]
fn wide_ranges_come_with_a_rank_that_lies_in_them() {
    let grammar: Grammar = |input| {
        let n = input.number("n", 1, 6400, b'\n')?;
        for _ in 0..input.number("q", 1, 50, b'\n')? {
            let [from, to] = [input.number("from", 1, n, b' ')?, input.number("to", 1, n, b' ')?];
            let rank = input.number("rank", 1, n, b'\n')?;
            input.ensure(rank <= to - from + 1)?;
        }
        Ok(())
    };
    let is_costly = |query: &str| match query.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<i64>>()[..] {
        [from, to, rank] => to - from > 6000 && rank > 3000,
        _ => false,
    };
    let inputs = medium_inputs(grammar, &["4\n3\n1 2 1\n2 4 3\n1 4 2\n"]);
    assert!(inputs.iter().any(|input| input.lines().filter(|line| is_costly(line)).count() == 50));
}

#[test]
fn light_edges_come_with_the_greatest_budget() {
    let grammar: Grammar = |input| {
        let (n, budget) = (input.number("n", 2, 30, b'\n')?, input.number("budget", 1, 10_000, b'\n')?);
        for _ in 0..input.number("m", 1, 200, b'\n')? {
            let _ends = [input.number("u", 1, n, b' ')?, input.number("v", 1, n, b' ')?];
            input.number("cost", 1, budget, b'\n')?;
        }
        Ok(())
    };
    let costs = |input: &str| -> HashSet<i64> {
        input.lines().skip(3).map(|edge| edge.rsplit(' ').next().unwrap().parse().unwrap()).collect()
    };
    let inputs = medium_inputs(grammar, &["3\n9\n2\n1 2 5\n2 3 7\n"]);
    let mut full = inputs.iter().filter(|input| input.starts_with("30\n10000\n200\n")).map(|input| costs(input));
    assert!(full.any(|costs| costs.len() > 50 && costs.iter().all(|cost| *cost <= 100)));
}

#[test]
fn many_short_rows_fill_the_room_that_a_square_would_not() {
    let grammar: Grammar = |input| {
        let (rows, width) = (input.number("rows", 1, 5000, b'\n')?, input.number("width", 1, 10, b'\n')?);
        (0..rows * width).try_for_each(|_| input.number("a", 0, 1, b'\n').map(drop))
    };
    let drawn = inputs(grammar, &[], [Plan::new(1, Size::Medium, 0)].into_iter());
    assert!(drawn[0].text.starts_with(b"1200\n10\n"), "{}", drawn[0].tape.describe());
}
