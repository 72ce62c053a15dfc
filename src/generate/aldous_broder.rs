//! Aldous and Broder's algorithm: walk at random, and open the way into each cell that is new.

use super::{
    board::Board,
    random::Stream,
    steering::{Steering, Wander},
};

const VISITED: u8 = 0x40;

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    let mut neighbors = board.neighbors();
    let mut cell = board.random_cell(&mut stream);
    let mut wander = Wander::new(stream, steering, board.size());
    for _ in 1..board.open_cells() {
        neighbors[cell] |= VISITED;
        let (from, side) = loop {
            let (from, side) = (cell, wander.step(neighbors[cell]));
            cell = board.strides.step(from, side);
            if neighbors[cell] & VISITED == 0 {
                break (from, side);
            }
        };
        board.open(from, side);
    }
}
