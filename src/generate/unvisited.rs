//! Which neighbours of each cell are still outside the tree.

use super::board::{Board, LEVEL, VERTICAL};
use crate::{grid::Direction, solve::Strides};

const VISITED: u8 = 0x40;

/// A byte a cell. A visit tells the neighbours, so that choosing a way on takes one load.
pub(super) struct Unvisited {
    cells: Vec<u8>,
    strides: Strides,
    flat: bool,
}

impl Unvisited {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            cells: board.neighbors(),
            strides: board.strides,
            flat: board.size().floors == 1,
        }
    }

    /// The sides of a cell that lead to an unvisited one.
    #[inline]
    pub(super) fn around(&self, index: usize) -> u8 {
        self.cells[index] & (LEVEL | VERTICAL)
    }

    #[inline]
    pub(super) fn contains(&self, index: usize) -> bool {
        self.cells[index] & VISITED == 0
    }

    #[inline]
    pub(super) fn visit(&mut self, index: usize) {
        self.cells[index] |= VISITED;
        // A step off the edge lands on the opposite edge, whose bit for that side is clear anyway.
        let mut tell = |side: Direction| {
            if let Some(next) = self.cells.get_mut(self.strides.step(index, side)) {
                *next &= !side.opposite().bit();
            }
        };
        tell(Direction::North);
        tell(Direction::East);
        tell(Direction::South);
        tell(Direction::West);
        if !self.flat {
            tell(Direction::Up);
            tell(Direction::Down);
        }
    }

    /// The first visited cell, from `first` on, that has an unvisited neighbour.
    pub(super) fn next_on_edge(&self, first: usize) -> Option<usize> {
        let skipped = self.cells[first..]
            .iter()
            .position(|&cell| cell > VISITED)?;
        Some(first + skipped)
    }
}
