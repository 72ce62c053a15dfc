//! Kruskal's algorithm: take the walls in random order, and open each that parts two pieces.

use super::{
    board::{Board, FORWARD},
    pool::Pool,
    random::Stream,
    sets::Sets,
    steering::Steering,
};
use crate::solve::{Link, each_side};

/// Drawing walls ahead of joining them lets their cache misses overlap.
const BATCH: usize = 256;

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    let mut walls = Pool::default();
    for (cell, sides) in board.neighbors().into_iter().enumerate() {
        each_side(sides & FORWARD).for_each(|side| walls.add(Link::new(cell, side)));
    }
    let mut pieces = Sets::new(board.size().cell_count());
    let mut batch = Vec::with_capacity(BATCH);
    loop {
        batch.extend(std::iter::from_fn(|| walls.draw(&mut stream, steering)).take(BATCH));
        if batch.is_empty() {
            return;
        }
        for wall in batch.drain(..) {
            let (cell, side) = (wall.index(), wall.side());
            if pieces.join(cell, board.strides.step(cell, side)) {
                board.open(cell, side);
            }
        }
    }
}
