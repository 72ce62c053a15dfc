//! Braid: give a share of the dead ends a second way out.

use super::{
    board::Board,
    random::{Share, Stream},
    steering::Steering,
};
use crate::solve::inner_sides;

pub(super) fn add(board: &mut Board, mut stream: Stream, steering: Steering, share: Share) {
    let neighbors = board.neighbors();
    let mut open = inner_sides(&board.maze);
    let can_open =
        |open: &[u8], cell: usize| open[cell].is_power_of_two() && neighbors[cell] != open[cell];
    let mut dead_ends: Vec<u32> = (0..open.len() as u32)
        .filter(|&cell| can_open(&open, cell as usize))
        .collect();
    stream.shuffle(&mut dead_ends);
    let mut wanted = share.of(dead_ends.len());
    for cell in dead_ends.into_iter().map(|cell| cell as usize) {
        if wanted > 0 && can_open(&open, cell) {
            let side = steering.choose(stream.next(), neighbors[cell] & !open[cell]);
            let next = board.open(cell, side);
            // Breaking into another dead end opens two.
            wanted = wanted.saturating_sub(1 + usize::from(can_open(&open, next)));
            open[cell] |= side.bit();
            open[next] |= side.opposite().bit();
        }
    }
}
