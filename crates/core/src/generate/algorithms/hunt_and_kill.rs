//! Hunt and kill: walk until stuck, then scan for the first cell that can still grow.

use super::{MazeDraft, MazeError, SideWeights, Stream, unvisited::Unvisited};

pub(super) fn carve(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
) -> Result<(), MazeError> {
    let mut unvisited = Unvisited::new(draft);
    // No cell before this one can grow. Starting in the first cell lets the hunt be one scan.
    let mut hunted = draft.nth_cell(0);
    unvisited.enter(draft, hunted);
    while let Some(found) = unvisited.next_on_edge(hunted) {
        hunted = found;
        let (mut cell, mut heading) = (found, 0);
        while let sides @ 1.. = unvisited.around(cell) {
            draft.cancel.check()?;
            let side = weights.choose_ahead(stream.next(), sides, heading);
            (cell, heading) = (draft.open(cell, side), side.bit());
            hunted = hunted.min(cell);
            if let Some(far) = unvisited.enter(draft, cell) {
                (cell, heading, hunted) = (far, 0, hunted.min(far));
            }
        }
    }
    Ok(())
}
