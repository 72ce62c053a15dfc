//! Kruskal's algorithm: take the walls in random order, and open each that parts two pieces.

use super::{
    FORWARD, MazeDraft, MazeError, SideWeights, Stream, disjoint_sets::DisjointSets,
    random_pool::RandomPool,
};
use crate::solve::{Link, each_side};

/// Drawing walls ahead of joining them lets their cache misses overlap.
const BATCH: usize = 256;

pub(super) fn carve(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
) -> Result<(), MazeError> {
    let mut walls = RandomPool::default();
    for (cell, sides) in draft.neighbors().into_iter().enumerate() {
        draft.cancel.check()?;
        each_side(sides & FORWARD).for_each(|side| walls.add(Link::new(cell, side)));
    }
    let mut pieces = DisjointSets::new(draft.size().cell_count());
    for [approach, landing] in draft.flight_pairs() {
        pieces.join(approach, landing);
    }
    let mut batch = Vec::with_capacity(BATCH);
    loop {
        draft.cancel.check()?;
        batch.extend(std::iter::from_fn(|| walls.draw(&mut stream, weights)).take(BATCH));
        if batch.is_empty() {
            return Ok(());
        }
        for wall in batch.drain(..) {
            let (cell, side) = (wall.index(), wall.side());
            if pieces.join(cell, draft.strides.step(cell, side)) {
                draft.open(cell, side);
            }
        }
    }
}
