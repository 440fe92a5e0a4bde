//! Bit masks, with the whole frontier grown by shifts while any fish can still block the way.

mod open_water;

use super::Board;
use super::input::MAX_SIDE;
use crate::bit_board::BitBoard;

type Cells = BitBoard<7, { MAX_SIDE + 1 }>;

pub(super) fn solve(board: &Board) -> u32 {
    let sizes = Sizes::of(board);
    let mut shark = Cells::spot(board.shark());
    let mut open = sizes.cells(0).combine(sizes.cells(1), |a, b| a | b).within(Cells::square(board.fish().side()));
    let mut edible = sizes.cells(1);
    let mut clock = 0;
    for size in 2..=Board::LARGEST_FISH {
        let equals = sizes.cells(size);
        open = open.combine(equals, |a, b| a | b);
        for _ in 0..size {
            let mut distance = 0;
            let Some(meal) = Cells::flood(shark, open, edible, |_| distance += 1) else {
                return clock;
            };
            shark = meal;
            edible.toggle(meal);
            clock += distance;
        }
        edible = edible.combine(equals, |a, b| a | b);
    }
    clock + open_water::clear(&edible, Cells::cell(shark))
}

/// For each binary digit of a size, the cells in which it is 1.
struct Sizes([Cells; 3]);

impl Sizes {
    fn of(board: &Board) -> Self {
        let side = board.fish().side();
        // The sizes in reading order, with room to read whole words past the last.
        let mut bytes = [0; (MAX_SIDE + 1) * MAX_SIDE + 8];
        bytes[..side * side].copy_from_slice(board.fish().values());
        Self([0, 1, 2].map(|digit| {
            Cells::from_rows(|row| {
                let (words, _) = bytes[row * side..][..24].as_chunks::<8>();
                let gather = |index: usize| lowest_bits(u64::from_le_bytes(words[index]) >> digit) << (8 * index);
                (gather(0) | gather(1) | gather(2)) & ((1 << side) - 1)
            })
        }))
    }

    /// The cells with a fish of this size. Size 0 includes those off the board.
    fn cells(&self, size: u8) -> Cells {
        let matching = |digit: usize| {
            let flip = if size >> digit & 1 == 1 { 0 } else { u64::MAX };
            self.0[digit].combine(Cells::EMPTY, |bits, _| bits ^ flip)
        };
        matching(0).within(matching(1)).within(matching(2))
    }
}

/// The lowest bit of each of eight bytes, gathered into one byte by a multiplication.
fn lowest_bits(bytes: u64) -> u32 {
    ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
}
