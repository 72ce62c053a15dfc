//! Randomised depth-first search: step to an unvisited neighbour, and back up when there is none.

mod flat;

use super::{board::Board, random::Stream, steering::Steering, unvisited::Unvisited};

pub(super) fn carve(board: &mut Board, mut stream: Stream, steering: Steering) {
    let start = board.random_cell(&mut stream);
    if board.size().floors == 1 && steering.straightness.0 == 0 && board.log.is_none() {
        return flat::carve(board, stream, start);
    }
    let mut unvisited = Unvisited::new(board);
    unvisited.visit(start);
    let mut forks = Forks::default();
    forks.push_if(true, start);
    while let Some(mut cell) = forks.pop() {
        let mut heading = 0;
        while let sides @ 1.. = unvisited.around(cell) {
            let side = steering.steer(stream.next(), sides, heading);
            forks.push_if(sides != side.bit(), cell);
            (cell, heading) = (board.open(cell, side), side.bit());
            unvisited.visit(cell);
        }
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
