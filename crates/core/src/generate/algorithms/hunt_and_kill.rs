//! Hunt and kill: walk until stuck, then scan for the first cell that can still grow.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Draft, Result, SquareDraft, Stream, TiledDraft, unvisited::Unvisited};
use crate::grid::UP;

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream) -> Result {
    let mut unvisited = Unvisited::new(draft);
    // No cell before this one can grow. Starting in the first cell lets the hunt be one scan.
    let mut hunted = draft.nth_cell(0);
    unvisited.enter(draft, hunted);
    while let Some(found) = unvisited.next_on_edge(hunted) {
        hunted = found;
        let (mut cell, mut heading) = (found, 0);
        while let sides @ 1.. = unvisited.around(cell) {
            draft.cancel.check()?;
            let side = draft.choose(&mut stream, sides, heading);
            (cell, heading) = (draft.open(cell, side), side.bit());
            hunted = hunted.min(cell);
            if let Some(far) = unvisited.enter(draft, cell) {
                (cell, heading, hunted) = (far, 0, hunted.min(far));
            }
        }
    }
    Ok(())
}

/// Unlike [`carve`], it starts in a random cell, and hunts for a cell beside the tree, not in it.
pub(super) fn carve_tiled(draft: &mut TiledDraft, mut stream: Stream) -> Result {
    // The cells beside the tree, in reading order. Those that only a ladder leads to come last.
    let mut beside = BinaryHeap::new();
    let mut walker = Some(draft.random_cell(&mut stream));
    while let Some(cell) = walker {
        draft.cancel().check()?;
        walker = draft.join(&mut stream, cell, false);
        let others = draft.beyond(cell).filter(|way| !draft.in_tree(way.1));
        beside.extend(others.map(|(side, next)| Reverse((side >= UP, next as u32))));
        if walker.is_none() {
            let mut hunted = std::iter::from_fn(|| Some(beside.pop()?.0.1 as usize));
            walker = hunted.find(|&cell| !draft.in_tree(cell));
            walker.inspect(|&found| _ = draft.join(&mut stream, found, true));
        }
    }
    Ok(())
}
