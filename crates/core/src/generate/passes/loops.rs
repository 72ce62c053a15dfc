//! Loops: knock out a share of the inner walls that the tree left standing.

use super::{FORWARD, LEVEL, MazeDraft, MazeError, Share, SideWeights, Stream, VERTICAL};
use crate::solve::{each_side, inner_sides};

pub(crate) fn add(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
    share: Share,
) -> Result<(), MazeError> {
    let mut closed = draft.neighbors();
    for (closed, open) in closed.iter_mut().zip(inner_sides(&draft.maze)) {
        *closed &= FORWARD & !open;
    }
    let hatches = Share(weights.vertical.of(share.0 as usize) as u32);
    for (kind, share) in [(LEVEL, share), (VERTICAL, hatches)] {
        let mut left: usize = closed
            .iter()
            .map(|sides| (sides & kind).count_ones() as usize)
            .sum();
        let mut wanted = share.of(left);
        for (cell, sides) in closed.iter().enumerate() {
            draft.cancel.check()?;
            for side in each_side(sides & kind) {
                // This takes exactly the number wanted, each such set as likely as any other.
                if stream.below(left) < wanted {
                    draft.open(cell, side);
                    wanted -= 1;
                }
                left -= 1;
            }
        }
    }
    Ok(())
}
