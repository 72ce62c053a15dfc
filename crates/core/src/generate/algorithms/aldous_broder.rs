//! Aldous and Broder's algorithm: walk at random, and open the way into each cell that is new.

use super::{Draft, MazeError, RandomWalk, Stream};

/// A mark above a cell's set of sides.
const VISITED: u16 = 0x100;
/// One visited cell in [`POLL_EVERY`] has this mark instead. The walk stops there as in a new cell,
/// to poll for a cancel, since a poll at each step would slow it.
const POLL: u16 = 0x200;
const POLL_EVERY: usize = 128;

pub(super) fn carve(draft: &mut impl Draft, mut stream: Stream) -> Result<(), MazeError> {
    let mut cells: Vec<u16> = draft.neighbors().into_iter().map(u16::from).collect();
    let mut cell = draft.random_cell(&mut stream);
    let mut walk = RandomWalk::new(stream);
    for left in (1..=draft.sides_to_open()).rev() {
        let polls = left.is_multiple_of(POLL_EVERY);
        cells[cell] |= if polls { POLL } else { VISITED };
        if let Some(far) = draft.other_end(cell) {
            cells[far] |= VISITED;
        }
        loop {
            let (from, side) = draft.walk(&mut walk, cell, |cell| cells[cell] as u8);
            cell = draft.step(from, side);
            if cells[cell] & VISITED == 0 {
                std::hint::cold_path();
                draft.cancel().check()?;
                if cells[cell] & POLL == 0 {
                    draft.open(from, side);
                    break;
                }
            }
        }
    }
    Ok(())
}
