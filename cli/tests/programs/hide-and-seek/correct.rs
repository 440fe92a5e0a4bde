//! A correct solution.

use std::collections::VecDeque;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, k) = (numbers[0], numbers[1]);
    let end = 2 * n.max(k) + 3;
    let (mut seen, mut ways) = (vec![0; end], vec![0; end]);
    (seen[n], ways[n]) = (1, 1);
    let mut queue = VecDeque::from([n]);
    while let Some(at) = queue.pop_front() {
        for to in [at.wrapping_sub(1), at + 1, 2 * at].into_iter().filter(|&to| to < end) {
            if seen[to] == 0 {
                seen[to] = seen[at] + 1;
                queue.push_back(to);
            }
            if seen[to] == seen[at] + 1 {
                ways[to] += ways[at];
            }
        }
    }
    println!("{}\n{}", seen[k] - 1, ways[k]);
}
