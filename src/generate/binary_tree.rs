//! Binary tree: every cell but the first opens to the north, to the west or downward.

use super::{board::Board, random::Stream, steering::Steering};
use crate::grid::Direction;

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    let size = board.size();
    let cols = size.cols as usize;
    let toward = |side: Direction, has_room: bool| if has_room { side.bit() } else { 0 };
    for line in 0..size.rows * size.floors {
        let back = toward(Direction::North, line % size.rows > 0)
            | toward(Direction::Down, line >= size.rows);
        for col in 0..cols {
            let sides = back | toward(Direction::West, col > 0);
            if sides != 0 {
                board.open(
                    line as usize * cols + col,
                    steering.choose(stream.next(), sides),
                );
            }
        }
    }
}
