//! Sidewinder: carve east in runs, and open one cell of each run to the north, or downward.

use super::{Draft, Result, SquareDraft, Stream, strip::Strip};
use crate::grid::Direction::{Down, East, North};

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream) -> Result {
    let (mut run, weights) = (0, draft.weights);
    for strip in Strip::all(draft.size()) {
        draft.cancel.check()?;
        let mut ends = strip.row_end
            | if strip.has_north {
                stream.next() & strip.cells
            } else {
                strip.where_above_ground(|_| weights.climbs(stream.next(), 1, 1))
            };
        let east = strip.cells & !ends;
        let (mut north, mut down) = (0, 0);
        while ends != 0 {
            let next_run = strip.first + ends.trailing_zeros() as usize + 1;
            let chosen = run + stream.below(next_run - run);
            (run, ends) = (next_run, ends & (ends - 1));
            let level = usize::from(strip.has_north);
            let descends = strip.has_down && weights.climbs(stream.next(), level, 1);
            let (side, opened) = if descends {
                (Down, &mut down)
            } else if strip.has_north {
                (North, &mut north)
            } else {
                continue;
            };
            // A run may have begun in an earlier strip.
            match chosen.checked_sub(strip.first) {
                Some(bit) => *opened |= 1 << bit,
                None => _ = draft.open(chosen, side),
            }
        }
        draft.open_strip(strip.first, [(North, north), (Down, down), (East, east)]);
    }
    Ok(())
}
