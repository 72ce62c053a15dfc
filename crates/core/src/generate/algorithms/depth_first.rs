//! Randomised depth-first search: step to an unvisited neighbour, and back up when there is none.

mod flat;
mod periodic;

use super::{Draft, Result, SquareDraft, Stream, TiledDraft, unvisited::Unvisited};
use crate::grid::MazeSize;

pub(super) fn carve<D: Draft>(draft: &mut D, mut stream: Stream) -> Result {
    let start = draft.random_cell(&mut stream);
    let mut unvisited = Unvisited::new(draft);
    let mut forks = Forks::default();
    forks.push_if(true, start);
    if let Some(far) = unvisited.enter(draft, start) {
        forks.push_if(true, far);
    }
    while let Some(mut cell) = forks.pop() {
        let mut heading = 0;
        while let sides @ 1.. = unvisited.around(cell) {
            draft.cancel().check()?;
            let side = draft.choose(&mut stream, sides, heading);
            forks.push_if(sides != D::bit(side), cell);
            (cell, heading) = (draft.open(cell, side), D::bit(side));
            if let Some(far) = unvisited.enter(draft, cell) {
                forks.push_if(true, cell);
                (cell, heading) = (far, 0);
            }
        }
    }
    Ok(())
}

/// The same maze as [`carve`], by the fast path where that applies.
pub(super) fn carve_squares(draft: &mut SquareDraft, stream: Stream) -> Result {
    // The fast path polls for a cancel only in dead ends, which a single corridor lacks.
    let MazeSize { cols, rows, floors } = draft.size();
    let is_plain = draft.weights.straightness.0 == 0 && draft.log.is_none();
    match is_plain && floors == 1 && cols.min(rows) > 1 {
        true => flat::carve(draft, stream),
        false => carve(draft, stream),
    }
}

/// The same maze as [`carve`], by the fast path where that applies.
pub(super) fn carve_tiled(draft: &mut TiledDraft, stream: Stream) -> Result {
    let MazeSize { cols, rows, floors } = draft.size();
    match draft.topology.is_periodic() && floors == 1 && cols.min(rows) > 1 {
        true => periodic::carve(draft, stream),
        false => carve(draft, stream),
    }
}

/// The cells to back up to: only those that had another way on.
#[derive(Default)]
struct Forks {
    cells: Vec<u32>,
    depth: usize,
}

impl Forks {
    /// Always writes and only sometimes keeps, since whether a cell forks can't be predicted.
    #[inline(always)]
    fn push_if(&mut self, is_fork: bool, cell: usize) {
        if self.depth >= self.cells.len() {
            self.cells = longer(std::mem::take(&mut self.cells));
        }
        self.cells[self.depth] = cell as u32;
        self.depth += usize::from(is_fork);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        self.depth = self.depth.checked_sub(1)?;
        Some(self.cells[self.depth] as usize)
    }
}

// A little at a time, so that memory which is never needed is never touched.
#[cold]
fn longer(mut cells: Vec<u32>) -> Vec<u32> {
    cells.resize(cells.len() + 256, 0);
    cells
}
