//! Braid: give a share of the dead ends a second way out.

use super::{MazeDraft, MazeError, Share, SideWeights, Stream};
use crate::solve::inner_sides;

pub(crate) fn add(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
    share: Share,
) -> Result<(), MazeError> {
    let neighbors = draft.neighbors();
    let mut open = inner_sides(&draft.maze);
    let can_open = |open: &[u8], cell: usize| {
        open[cell].is_power_of_two() && neighbors[cell] & !open[cell] != 0
    };
    let mut dead_ends: Vec<u32> = (draft.cancel.interrupt(0..open.len() as u32))
        .filter(|&cell| can_open(&open, cell as usize))
        .collect();
    let swaps = draft.cancel.interrupt(stream.swaps(dead_ends.len()));
    swaps.for_each(|(a, b)| dead_ends.swap(a, b));
    let mut wanted = share.of(dead_ends.len());
    for cell in dead_ends.into_iter().map(|cell| cell as usize) {
        draft.cancel.check()?;
        if wanted > 0 && can_open(&open, cell) {
            let side = weights.choose(stream.next(), neighbors[cell] & !open[cell]);
            let next = draft.open(cell, side);
            // Breaking into another dead end opens two.
            wanted = wanted.saturating_sub(1 + usize::from(can_open(&open, next)));
            open[cell] |= side.bit();
            open[next] |= side.opposite().bit();
        }
    }
    draft.cancel.check()
}
