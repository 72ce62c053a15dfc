//! Which neighbours of each cell are still outside the tree.

use super::{LEVEL, MazeDraft, VERTICAL};
use crate::{grid::Direction, solve::Strides};

const VISITED: u8 = 0x40;

/// A byte a cell. A visit is noted in the neighbours, so that choosing a way on takes one load.
pub(super) struct Unvisited {
    cells: Vec<u8>,
    strides: Strides,
    flat: bool,
}

impl Unvisited {
    pub(super) fn new(draft: &MazeDraft) -> Self {
        Self {
            cells: draft.neighbors(),
            strides: draft.strides,
            flat: !draft.has_ladders,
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
        let mut clear = |side: Direction| {
            if let Some(next) = self.cells.get_mut(self.strides.step(index, side)) {
                *next &= !side.opposite().bit();
            }
        };
        clear(Direction::North);
        clear(Direction::East);
        clear(Direction::South);
        clear(Direction::West);
        if !self.flat {
            clear(Direction::Up);
            clear(Direction::Down);
        }
    }

    /// Visits a cell. If a flight ends there, visits its other end too, and gives that.
    #[inline]
    pub(super) fn enter(&mut self, draft: &MazeDraft, index: usize) -> Option<usize> {
        self.visit(index);
        (draft.flight_ends.beyond(index)).inspect(|&far| self.visit(far))
    }

    /// The first visited cell, from `first` on, that has an unvisited neighbour.
    pub(super) fn next_on_edge(&self, first: usize) -> Option<usize> {
        let skipped = self.cells[first..]
            .iter()
            .position(|&cell| cell > VISITED)?;
        Some(first + skipped)
    }
}
