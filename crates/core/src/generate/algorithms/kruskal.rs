//! Kruskal's algorithm: take the walls in random order, and open each that parts two pieces.

use super::{DisjointSets, Draft, FORWARD, RandomPool, Result, SquareDraft, Stream, TiledDraft};
use crate::{
    grid::UP,
    solve::{Link, each_side},
};

/// Drawing walls ahead of joining them lets their cache misses overlap.
const BATCH: usize = 256;

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream) -> Result {
    let mut walls = RandomPool::default();
    for (cell, sides) in draft.neighbors().into_iter().enumerate() {
        draft.cancel.check()?;
        each_side(sides & FORWARD).for_each(|side| walls.add(Link::new(cell, side)));
    }
    let weights = draft.weights;
    let drawn = std::iter::from_fn(|| walls.draw(&mut stream, weights));
    join(draft, drawn.map(|wall| (wall.index(), wall.side())))
}

/// Unlike [`carve`], it rolls once for each ladder, and uses those that lose only as a last resort.
pub(super) fn carve_tiled(draft: &mut TiledDraft, mut stream: Stream) -> Result {
    // Seeds depend on this draw, which the other algorithms use for their first cell.
    stream.next();
    let mut walls: Vec<Link> = draft.walls().collect();
    stream.shuffle(&mut walls);
    let is_early = |wall: &Link| wall.unpack().1 < UP || stream.chance(draft.vertical);
    let (early, late): (Vec<_>, Vec<_>) = walls.into_iter().partition(is_early);
    join(draft, early.into_iter().chain(late).map(Link::unpack))
}

fn join<D: Draft>(draft: &mut D, mut walls: impl Iterator<Item = (usize, D::Side)>) -> Result {
    let mut pieces = DisjointSets::new(draft.size().cell_count());
    for [approach, landing] in draft.flight_pairs() {
        pieces.join(approach, landing);
    }
    let mut batch = Vec::with_capacity(BATCH);
    loop {
        draft.cancel().check()?;
        batch.extend(walls.by_ref().take(BATCH));
        if batch.is_empty() {
            return Ok(());
        }
        for (cell, side) in batch.drain(..) {
            if pieces.join(cell, draft.step(cell, side)) {
                draft.open(cell, side);
            }
        }
    }
}
