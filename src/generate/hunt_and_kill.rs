//! Hunt and kill: walk until stuck, then scan for the first cell that can still grow.

use super::{board::Board, random::Stream, steering::Steering, unvisited::Unvisited};

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    let mut unvisited = Unvisited::new(board);
    // No cell before this one can grow. Starting in the first cell lets the hunt be one sweep.
    let mut hunted = board.nth_cell(0);
    unvisited.visit(hunted);
    while let Some(found) = unvisited.next_on_edge(hunted) {
        hunted = found;
        let (mut cell, mut heading) = (found, 0);
        while let sides @ 1.. = unvisited.around(cell) {
            let side = steering.steer(stream.next(), sides, heading);
            (cell, heading) = (board.open(cell, side), side.bit());
            unvisited.visit(cell);
            hunted = hunted.min(cell);
        }
    }
}
