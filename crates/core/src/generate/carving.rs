//! Step-by-step generation, for animating an algorithm.

use super::square_draft::Change;
use crate::grid::{Cell, Direction, Maze, Passages};

/// One wall opened or closed during generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CarvingStep {
    /// The cell that the algorithm is working on.
    pub cell: Cell,
    /// The side that changed.
    pub side: Direction,
    /// Whether the side was opened. Recursive division closes sides. So does sparseness, which also
    /// makes the cell solid.
    pub open: bool,
}

/// An iterator that replays the generation of a maze, one wall at a time. Create it with
/// [`MazeConfig::carving`](super::MazeConfig::carving).
///
/// After the last step, [`maze`](Self::maze) equals the result of `generate` for the same seed.
#[derive(Clone, Debug)]
pub struct Carving {
    pub(super) maze: Maze,
    pub(super) changes: std::vec::IntoIter<Change>,
}

impl Carving {
    /// The maze after the steps so far. Its seed, entrance, exit and stairs are set from the start.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }
}

impl Iterator for Carving {
    type Item = CarvingStep;

    fn next(&mut self) -> Option<CarvingStep> {
        let (index, side, open) = self.changes.next()?.unpack();
        let cell = self.maze.size().cell(index);
        self.maze.set_side(cell, side, open);
        if !open {
            // Sparseness takes a flight away by closing its top, and then fills what is cut off.
            if let Some(flight) = self.maze.stairs_at(cell) {
                let flights = self.maze.stairs_mut();
                flights.remove(flights.partition_point(|other| other.foot < flight.foot));
            }
            for cell in [cell, cell.neighbor(side)] {
                if self.maze.open_sides(cell).is_empty() && cell != self.maze.entrance() {
                    self.maze.mark_solid(cell, true);
                }
            }
        }
        Some(CarvingStep { cell, side, open })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.changes.size_hint()
    }
}

impl ExactSizeIterator for Carving {}
