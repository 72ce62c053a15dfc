//! Aldous and Broder's algorithm: walk at random, and open the way into each cell that is new.

use super::{Draft, RandomWalk, Result, Stream};
use crate::grid::Bits;

/// One visited cell in this many gets no mark, so that the walk stops there to poll for a cancel.
const POLL_EVERY: usize = 128;

pub(super) fn carve<D: Draft>(draft: &mut D, mut stream: Stream) -> Result {
    let (mut cells, mut visited) = (draft.neighbors(), Bits::default());
    // Where a set of sides has spare bits, they mark a visited cell that the walk passes quickly.
    let mark = !D::SIDES;
    let mut cell = draft.random_cell(&mut stream);
    let mut walk = RandomWalk::new(stream);
    for left in (1..=draft.sides_to_open()).rev() {
        let polls = left.is_multiple_of(POLL_EVERY);
        for cell in [cell, draft.other_end(cell).unwrap_or(cell)] {
            visited.set(cell, cells.len(), true);
            cells[cell] |= if polls { 0 } else { mark };
        }
        loop {
            let (from, side) = draft.walk(&mut walk, cell, |cell| cells[cell]);
            cell = draft.step(from, side);
            if cells[cell] & mark == 0 {
                std::hint::cold_path();
                draft.cancel().check()?;
                if !visited.get(cell) {
                    draft.open(from, side);
                    break;
                }
            }
        }
    }
    Ok(())
}
