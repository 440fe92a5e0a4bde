//! Specs that are guessed from samples.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use stress_generator::spec::Spec;
use stress_generator::spec::guess::guess;

#[test]
fn each_usual_layout_is_recognized() {
    let layouts = [
        ("4\n7 -2 7 0\n", "n: 2..8\na[n]: -2..7\n"),
        ("3 4\nS..#\n.#..\n##..\n", "g[n][x]: \"#.S\"\nrequire count(g, \"S\") == 1"),
        ("5\nabcab\n", "s[n]: \"abc\""),
        ("5\n2 1\n1 3\n4 3\n3 5\n", "repeat n-1 { u: 1..n, v: 1..n } tree(u, v)"),
        ("5\npush 17\npop\npush 9\npop\npop\n", "either { \"pop\" }\n  or { \"push\", x: 2..17 }"),
        ("2\n3\n9 8 9\n4\n7 1 7 9\n", "t: 1..2\nrepeat t {\n  n: 2..8\n  a[n]: 1..9\n}"),
        ("17 12\n17 40\n25 11\n0 0\n", "\n\"0 0\"\n"),
        ("3\n2 7 9\n1 8\n3 9 9 7\n", "a[m]: "),
    ];
    for (sample, part) in layouts {
        let guessed = guess(&[sample]).unwrap_or_default();
        assert!(guessed.contains(part), "{sample}\n{guessed}");
    }
    assert!(guess(&["17 12\n17 40\n25 11\n", "31 15\n"]).unwrap().starts_with("repeat 1..3 { x: "));
    assert_eq!(guess(&["\n"]), None);
}

proptest! {
    #![proptest_config(Config { cases: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_guess_accepts_its_sample(sample in "(([0-3]|-1|0\\.5|[ab\"é]{1,2})( [0-3a]){0,2}\n){1,6}") {
        if let Some(text) = guess(&[&sample]) {
            prop_assert_eq!(Spec::new(&text).unwrap().objection(sample.as_bytes()), None);
        }
    }
}
