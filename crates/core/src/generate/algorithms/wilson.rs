//! Wilson's algorithm: walk at random until the tree is hit, and add the walk without its loops.

use super::{Draft, RandomWalk, Result, Stream};

/// Keeps the end of a flight outside the tree, even if it has no other neighbour. Only squares
/// have flights, and this bit is none of their sides.
const BY_FLIGHT: u8 = 0x40;

pub(super) fn carve<D: Draft>(draft: &mut D, mut stream: Stream) -> Result {
    // A cell in the tree is never walked from again, so it is marked by having no neighbours.
    let mut neighbors = draft.neighbors();
    for end in draft.flight_pairs().flatten() {
        neighbors[end] |= BY_FLIGHT;
    }
    let root = draft.random_cell(&mut stream);
    neighbors[root] = 0;
    neighbors[draft.other_end(root).unwrap_or(root)] = 0;
    let mut walk = RandomWalk::new(stream);
    // Keeping only the last way out of each cell is what erases the loops. Of a flight's two ends,
    // the one that was not left last has `Up`.
    let mut last_exit = vec![D::UP; neighbors.len()];
    for start in 0..neighbors.len() {
        let mut cell = start;
        while neighbors[cell] != 0 {
            draft.cancel().check()?;
            let far = draft.other_end(cell);
            let (from, side) = draft.walk(&mut walk, cell, |cell| neighbors[cell]);
            if let Some(far) = far {
                (last_exit[cell], last_exit[far]) = (D::UP, D::UP);
            }
            last_exit[from] = side;
            cell = draft.step(from, side);
        }
        cell = start;
        while std::mem::take(&mut neighbors[cell]) != 0 {
            if let Some(far) = draft.other_end(cell) {
                neighbors[far] = 0;
                if last_exit[cell] == D::UP {
                    cell = far;
                }
            }
            cell = draft.open(cell, last_exit[cell]);
        }
    }
    Ok(())
}
