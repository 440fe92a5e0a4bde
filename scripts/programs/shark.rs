//! A correct solution to shark, as people usually write it.

use std::collections::VecDeque;
use std::io::{read_to_string, stdin};

/// The distance to the nearest meal, and its cell.
fn nearest_meal(board: &[usize], n: usize, start: usize, size: usize) -> Option<(usize, usize)> {
    let mut seen = vec![false; n * n];
    let (mut queue, mut found) = (VecDeque::from([(0, start)]), Vec::new());
    seen[start] = true;
    while let Some((distance, cell)) = queue.pop_front() {
        if (1..size).contains(&board[cell]) {
            found.push((distance, cell));
        }
        let (r, c) = (cell / n, cell % n);
        for (y, x) in [(r.wrapping_sub(1), c), (r, c.wrapping_sub(1)), (r, c + 1), (r + 1, c)] {
            if y < n && x < n && !seen[y * n + x] && board[y * n + x] <= size {
                seen[y * n + x] = true;
                queue.push_back((distance + 1, y * n + x));
            }
        }
    }
    found.into_iter().min()
}

fn main() {
    let input = read_to_string(stdin()).unwrap();
    let mut board: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = board.remove(0);
    let mut shark = board.iter().position(|&fish| fish == 9).unwrap();
    let (mut size, mut meals, mut seconds) = (2, 0, 0);
    board[shark] = 0;
    while let Some((distance, cell)) = nearest_meal(&board, n, shark, size) {
        (seconds, shark, meals) = (seconds + distance, cell, meals + 1);
        board[shark] = 0;
        if meals == size {
            (size, meals) = (size + 1, 0);
        }
    }
    println!("{seconds}");
}
