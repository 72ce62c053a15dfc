//! Wilson's algorithm: walk at random until the tree is hit, and add the walk without its loops.

use super::{
    board::Board,
    random::Stream,
    steering::{Steering, Wander},
};
use crate::grid::Direction;

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    // A cell in the tree is never walked from again, so it is marked by having no neighbours.
    let mut neighbors = board.neighbors();
    neighbors[board.random_cell(&mut stream)] = 0;
    let mut wander = Wander::new(stream, steering, board.size());
    // Keeping only the last way out of each cell is what erases the loops.
    let mut last_exit = vec![Direction::North; neighbors.len()];
    for start in 0..neighbors.len() {
        let mut cell = start;
        while let sides @ 1.. = neighbors[cell] {
            let side = wander.step(sides);
            last_exit[cell] = side;
            cell = board.strides.step(cell, side);
        }
        cell = start;
        while std::mem::take(&mut neighbors[cell]) != 0 {
            cell = board.open(cell, last_exit[cell]);
        }
    }
}
