//! Binary tree: every cell but the first opens to the north, to the west or downward.

use super::{Draft, Result, SquareDraft, Stream, strip::Strip};
use crate::grid::Direction::{Down, North, West};

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream) -> Result {
    for strip in Strip::all(draft.size()) {
        draft.cancel.check()?;
        let has_west = strip.cells & !u64::from(strip.starts_row);
        let has_north = if strip.has_north { strip.cells } else { 0 };
        let down = strip.where_above_ground(|bit| {
            let level = usize::from(has_west & bit != 0) + usize::from(strip.has_north);
            draft.weights.climbs(stream.next(), level, 1)
        });
        let west = has_west & (stream.next() | !has_north) & !down;
        let north = has_north & !west & !down;
        draft.open_strip(strip.first, [(West, west), (North, north), (Down, down)]);
    }
    Ok(())
}
