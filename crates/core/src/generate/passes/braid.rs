//! Braid: give a share of the dead ends a second way out.

use super::{Draft, Result, Share, Stream};

pub(crate) fn add<D: Draft>(draft: &mut D, mut stream: Stream, share: Share) -> Result {
    let neighbors = draft.neighbors();
    let mut open = draft.passages();
    let is_dead_end = |open: &[u8], cell: usize| {
        open[cell].is_power_of_two()
            && (D::COUNTS_BLOCKED_DEAD_ENDS || neighbors[cell] & !open[cell] != 0)
    };
    let mut dead_ends: Vec<u32> = (draft.cancel().interrupt(0..open.len() as u32))
        .filter(|&cell| is_dead_end(&open, cell as usize))
        .collect();
    let swaps = draft.cancel().interrupt(stream.swaps(dead_ends.len()));
    swaps.for_each(|(a, b)| dead_ends.swap(a, b));
    let mut wanted = share.of(dead_ends.len());
    for cell in dead_ends.into_iter().map(|cell| cell as usize) {
        draft.cancel().check()?;
        let walls = neighbors[cell] & !open[cell];
        if wanted > 0 && walls != 0 && is_dead_end(&open, cell) {
            let side = draft.choose(&mut stream, walls, 0);
            let next = draft.open(cell, side);
            // Breaking into another dead end opens two.
            wanted = wanted.saturating_sub(1 + usize::from(is_dead_end(&open, next)));
            open[cell] |= D::bit(side);
            open[next] |= D::bit(draft.back(cell, side));
        }
    }
    draft.cancel().check()
}
