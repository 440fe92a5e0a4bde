use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::{Killer, Partition, THUE_MORSE_BLOCK};
use crate::draw::{Plan, WalkJob};
use crate::spec::Spec;

#[test]
fn colliding_keys_keep_to_their_bounds_and_need_room() {
    let keys = Killer::UnorderedMap.list((1, 1_000_000_000), 200_000).unwrap();
    assert!(keys.iter().all(|key| (1..=1_000_000_000).contains(key) && key % 42043 == 1));
    assert!((20754..42043).contains(&keys.iter().collect::<HashSet<_>>().len()));
    for killer in [Killer::UnorderedMap, Killer::PythonDict, Killer::PythonSet, Killer::Quicksort(Partition::Hoare)] {
        assert!(killer.list((1, 100), 200_000).is_none() && killer.list((1, i64::MAX), 1000).is_none());
        assert_eq!(killer.list((i64::MIN, i64::MAX), 100_000).unwrap().len(), 100_000);
    }
}

#[test]
fn a_median_of_three_is_the_second_smallest_item_each_time() {
    let mut items = Killer::Quicksort(Partition::Lomuto).list((1, 1_000_000), 20_001).unwrap();
    let last = items.len() - 1;
    for first in (0..400).step_by(2) {
        let mut three = [first, (first + last) / 2, last];
        three.sort_by_key(|&place| items[place]);
        items.swap(three[1], last);
        let mut boundary = first;
        for place in first..last {
            if items[place] < items[last] {
                items.swap(place, boundary);
                boundary += 1;
            }
        }
        items.swap(boundary, last);
        assert_eq!(boundary, first + 1);
    }
}

#[test]
fn two_words_in_a_row_differ_and_have_one_hash_for_any_odd_base() {
    let word = |number| (0..THUE_MORSE_BLOCK + 5).map(move |place| Killer::ThueMorseWords.letter(number, place) as u64);
    assert!(word(0).ne(word(1)));
    for base in [3, 31, 131, 1_000_000_007] {
        let hash = |number| word(number).fold(0_u64, |hash, letter| hash.wrapping_mul(base).wrapping_add(letter));
        assert_eq!(hash(0), hash(1));
    }
}

#[test]
fn spfa_takes_the_same_vertices_again_and_again() {
    let spec = "n: 2..9000, m: n-1..12000; repeat m { u: 1..n, v: 1..n, w: 1..1e9 }; require connected(u, v)";
    for killer in [Killer::SpfaChain, Killer::SpfaGrid] {
        let text = drawn(spec, killer, 1);
        let numbers: Vec<usize> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
        let mut edges = vec![Vec::new(); numbers[0] + 1];
        for &[from, to, weight] in numbers[2..].as_chunks().0 {
            edges[from].push((to, weight));
            edges[to].push((from, weight));
        }
        let (mut distance, mut is_waiting) = (vec![usize::MAX; edges.len()], vec![false; edges.len()]);
        let (mut waiting, mut steps) = (VecDeque::from([1]), 0);
        distance[1] = 0;
        while let Some(from) = waiting.pop_front() {
            (is_waiting[from], steps) = (false, steps + edges[from].len());
            for &(to, weight) in &edges[from] {
                if distance[from] + weight < distance[to] {
                    distance[to] = distance[from] + weight;
                    waiting.extend((!std::mem::replace(&mut is_waiting[to], true)).then_some(to));
                }
            }
        }
        // Dijkstra's takes two steps for each edge.
        assert!(steps > 15 * numbers[1], "{killer:?} takes {steps} steps");
    }
}

fn drawn(spec: &str, killer: Killer, seed: u64) -> String {
    let spec = Spec::new(spec).unwrap();
    let (plan, knowledge) = (Plan::killing(seed, killer), Arc::new(spec.knowledge().clone()));
    String::from_utf8(spec.walk(&WalkJob::Draw { plan, knowledge, keeps_draws: false }).text).unwrap()
}

#[test]
fn no_seed_spoils_a_killer() {
    for seed in 0..40 {
        let words = drawn("t[1..4096]: \"a-z\"; p[1..4096]: \"a-z\"", Killer::ThueMorseText, seed);
        assert_eq!(words.lines().map(str::len).collect::<Vec<_>>(), [4096, 1024], "{seed}");
        let graph = drawn("n: 2..900, m: 1..9; repeat m { u: 1..n, v: 1..n, w: 1..1e9 }", Killer::SpfaChain, seed);
        assert!(graph.starts_with("600 9\n"), "{seed}: {graph}");
    }
}
