//! Wilson's algorithm: walk at random until the tree is hit, and add the walk without its loops.

use super::{MazeDraft, MazeError, SideWeights, Stream, random_walk::RandomWalk};
use crate::grid::Direction;

/// Keeps the end of a flight outside the tree, even if it has no other neighbour.
const BY_FLIGHT: u8 = 0x40;

pub(super) fn carve(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
) -> Result<(), MazeError> {
    // A cell in the tree is never walked from again, so it is marked by having no neighbours.
    let mut neighbors = draft.neighbors();
    for end in draft.flight_pairs().flatten() {
        neighbors[end] |= BY_FLIGHT;
    }
    let root = draft.random_cell(&mut stream);
    neighbors[root] = 0;
    neighbors[draft.flight_ends.beyond(root).unwrap_or(root)] = 0;
    let mut walk = RandomWalk::new(stream, weights, draft);
    // Keeping only the last way out of each cell is what erases the loops. Of a flight's two ends,
    // the one that was not left last has `Up`.
    let mut last_exit = vec![Direction::North; neighbors.len()];
    for start in 0..neighbors.len() {
        let mut cell = start;
        while let sides @ 1.. = neighbors[cell] {
            draft.cancel.check()?;
            let side = match draft.flight_ends.beyond(cell) {
                None => walk.step(sides),
                Some(far) => {
                    let ([from, other], side) = walk.step_off([cell, far], &neighbors);
                    (cell, last_exit[other]) = (from, Direction::Up);
                    side
                }
            };
            last_exit[cell] = side;
            cell = draft.strides.step(cell, side);
        }
        cell = start;
        while std::mem::take(&mut neighbors[cell]) != 0 {
            if let Some(far) = draft.flight_ends.beyond(cell) {
                neighbors[far] = 0;
                if last_exit[cell] == Direction::Up {
                    cell = far;
                }
            }
            cell = draft.open(cell, last_exit[cell]);
        }
    }
    Ok(())
}
