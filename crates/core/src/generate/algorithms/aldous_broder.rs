//! Aldous and Broder's algorithm: walk at random, and open the way into each cell that is new.

use super::{MazeDraft, MazeError, SideWeights, Stream, random_walk::RandomWalk};

const VISITED: u8 = 0x40;
/// One visited cell in [`POLL_EVERY`] has this mark instead. The walk stops there as in a new cell,
/// to poll for a cancel, since a poll at each step would slow it.
const POLL: u8 = 0x80;
const POLL_EVERY: usize = 128;

pub(super) fn carve(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
) -> Result<(), MazeError> {
    let mut neighbors = draft.neighbors();
    let mut cell = draft.random_cell(&mut stream);
    let mut walk = RandomWalk::new(stream, weights, draft);
    let mut left = draft.sides_to_open();
    neighbors[cell] |= VISITED;
    if let Some(far) = draft.flight_ends.beyond(cell) {
        neighbors[far] |= VISITED;
    }
    while left > 0 {
        let (from, side) = loop {
            let ([from, _], side) = match draft.flight_ends.beyond(cell) {
                None => ([cell; 2], walk.step(neighbors[cell])),
                Some(far) => walk.step_off([cell, far], &neighbors),
            };
            cell = draft.strides.step(from, side);
            if neighbors[cell] & VISITED == 0 {
                break (from, side);
            }
        };
        draft.cancel.check()?;
        if neighbors[cell] & POLL == 0 {
            draft.open(from, side);
            left -= 1;
            neighbors[cell] |= if left.is_multiple_of(POLL_EVERY) {
                POLL
            } else {
                VISITED
            };
            if let Some(far) = draft.flight_ends.beyond(cell) {
                neighbors[far] |= VISITED;
            }
        }
    }
    Ok(())
}
