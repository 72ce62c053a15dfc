//! Prim's algorithm, with a frontier of cells: join any cell beside the tree to it.

use super::{
    LEVEL, MazeDraft, MazeError, SideWeights, Stream, VERTICAL, random_pool::RandomPool,
    unvisited::Unvisited,
};
use crate::solve::{Link, each_side};

pub(super) fn carve(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
) -> Result<(), MazeError> {
    let neighbors = draft.neighbors();
    let mut unvisited = Unvisited::new(draft);
    let into_tree = |unvisited: &Unvisited, cell: usize| neighbors[cell] & !unvisited.around(cell);
    let mut frontier = RandomPool::default();
    let mut cell = draft.random_cell(&mut stream);
    loop {
        for side in each_side(unvisited.around(cell)) {
            // A cell waits once for a level way into the tree, and once for a vertical one.
            let alike = if side.is_vertical() { VERTICAL } else { LEVEL };
            let next = draft.strides.step(cell, side);
            if into_tree(&unvisited, next) & alike == 0 {
                frontier.add(Link::new(next, side));
            }
        }
        unvisited.visit(cell);
        if let Some(far) = (draft.flight_ends.beyond(cell)).filter(|&far| unvisited.contains(far)) {
            cell = far;
            continue;
        }
        while !unvisited.contains(cell) {
            draft.cancel.check()?;
            match frontier.draw(&mut stream, weights) {
                Some(link) => cell = link.index(),
                None => return Ok(()),
            }
        }
        draft.open(
            cell,
            weights.choose(stream.next(), into_tree(&unvisited, cell)),
        );
    }
}
