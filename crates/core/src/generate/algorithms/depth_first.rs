//! Randomised depth-first search: step to an unvisited neighbour, and back up when there is none.

mod flat;
mod forks;

use self::forks::Forks;
use super::{MazeDraft, MazeError, SideWeights, Stream, unvisited::Unvisited};
use crate::grid::MazeSize;

pub(super) fn carve(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
) -> Result<(), MazeError> {
    let start = draft.random_cell(&mut stream);
    // The tuned search polls for a cancel only in dead ends, which a single corridor lacks.
    let MazeSize { cols, rows, floors } = draft.size();
    if floors == 1 && cols.min(rows) > 1 && weights.straightness.0 == 0 && draft.log.is_none() {
        return flat::carve(draft, stream, start);
    }
    let mut unvisited = Unvisited::new(draft);
    let mut forks = Forks::default();
    forks.push_if(true, start);
    if let Some(far) = unvisited.enter(draft, start) {
        forks.push_if(true, far);
    }
    while let Some(mut cell) = forks.pop() {
        let mut heading = 0;
        while let sides @ 1.. = unvisited.around(cell) {
            draft.cancel.check()?;
            let side = weights.choose_ahead(stream.next(), sides, heading);
            forks.push_if(sides != side.bit(), cell);
            (cell, heading) = (draft.open(cell, side), side.bit());
            if let Some(far) = unvisited.enter(draft, cell) {
                forks.push_if(true, cell);
                (cell, heading) = (far, 0);
            }
        }
    }
    Ok(())
}
