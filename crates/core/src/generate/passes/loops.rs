//! Loops: knock out a share of the inner walls that the tree left standing.

use super::{Draft, FORWARD, LEVEL, Result, Share, SquareDraft, Stream, TiledDraft, VERTICAL};
use crate::{
    grid::UP,
    solve::{Link, each_side},
};

pub(crate) fn add(draft: &mut SquareDraft, mut stream: Stream, share: Share) -> Result {
    let mut closed = draft.neighbors();
    for (closed, open) in closed.iter_mut().zip(draft.passages()) {
        *closed &= FORWARD & !open;
    }
    let hatches = Share(draft.weights.vertical.of(share.0 as usize) as u32);
    for (kind, share) in [(LEVEL, share), (VERTICAL, hatches)] {
        let count = |sides: &u8| (sides & kind).count_ones() as usize;
        let mut left: usize = closed.iter().map(count).sum();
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

/// Unlike [`add`], it shuffles the walls and opens the first ones.
pub(crate) fn add_tiled(draft: &mut TiledDraft, mut stream: Stream, share: Share) -> Result {
    let (mut walls, mut hatches): (Vec<_>, Vec<_>) =
        draft.walls().partition(|wall| wall.unpack().1 < UP);
    stream.shuffle(&mut walls);
    stream.shuffle(&mut hatches);
    walls.truncate(share.of(walls.len()));
    hatches.truncate(draft.vertical.of(share.of(hatches.len())));
    for (cell, side) in walls.into_iter().chain(hatches).map(Link::unpack) {
        draft.open(cell, side);
    }
    draft.cancel().check()
}
