//! Randomised depth-first search: step to an unvisited neighbour, and back up when there is none.

mod flat;

use super::{board::Board, random::Stream, steering::Steering, unvisited::Unvisited};

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    let start = board.random_cell(&mut stream);
    if board.size().floors == 1 && steering.straightness.0 == 0 && board.log.is_none() {
        return flat::carve(board, stream, start);
    }
    let mut unvisited = Unvisited::new(board);
    unvisited.visit(start);
    // Only cells that had another way on are worth coming back to.
    let mut forks = vec![start as u32];
    while let Some(fork) = forks.pop() {
        let (mut cell, mut heading) = (fork as usize, 0);
        while let sides @ 1.. = unvisited.around(cell) {
            let side = steering.steer(stream.next(), sides, heading);
            if sides != side.bit() {
                forks.push(cell as u32);
            }
            (cell, heading) = (board.open(cell, side), side.bit());
            unvisited.visit(cell);
        }
    }
}
