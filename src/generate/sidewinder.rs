//! Sidewinder: carve east in runs, and open one cell of each run to the north, or downward.

use super::{board::Board, random::Stream, steering::Steering};
use crate::grid::Direction;

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    let size = board.size();
    let cols = size.cols as usize;
    for line in 0..size.rows * size.floors {
        let north = if line % size.rows > 0 {
            Direction::North.bit()
        } else {
            0
        };
        let down = if line >= size.rows {
            Direction::Down.bit()
        } else {
            0
        };
        let first = line as usize * cols;
        let mut run = first;
        for cell in first..first + cols {
            let random = stream.next();
            let ends = if north != 0 {
                random >> 63 == 1
            } else {
                down != 0 && steering.climbs(random, 1, 1)
            };
            if !ends && cell + 1 < first + cols {
                board.open(cell, Direction::East);
            } else if north | down != 0 {
                let chosen = run + stream.below(cell + 1 - run);
                board.open(chosen, steering.choose(random, north | down));
                run = cell + 1;
            }
        }
    }
}
