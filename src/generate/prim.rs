//! Prim's algorithm, with a frontier of cells: join any cell beside the tree to it.

use super::{
    board::{Board, LEVEL, VERTICAL},
    pool::Pool,
    random::Stream,
    steering::Steering,
    unvisited::Unvisited,
};
use crate::solve::{Link, each_side};

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    let neighbors = board.neighbors();
    let mut unvisited = Unvisited::new(board);
    let into_tree = |unvisited: &Unvisited, cell: usize| neighbors[cell] & !unvisited.around(cell);
    let mut frontier = Pool::default();
    let mut cell = board.random_cell(&mut stream);
    loop {
        for side in each_side(unvisited.around(cell)) {
            // A cell waits once for a level way into the tree, and once for a vertical one.
            let alike = if side.is_vertical() { VERTICAL } else { LEVEL };
            let next = board.strides.step(cell, side);
            if into_tree(&unvisited, next) & alike == 0 {
                frontier.add(Link::new(next, side));
            }
        }
        unvisited.visit(cell);
        while !unvisited.contains(cell) {
            match frontier.draw(&mut stream, steering) {
                Some(link) => cell = link.index(),
                None => return,
            }
        }
        board.open(
            cell,
            steering.choose(stream.next(), into_tree(&unvisited, cell)),
        );
    }
}
