//! Which neighbours of each cell are still outside the tree.

use std::marker::PhantomData;

use super::{Draft, SquareDraft};

/// The bits that a [`Draft`] does not need for sides, if any, mark a visited cell.
const VISITED: u8 = !SquareDraft::SIDES;

/// A byte a cell. A visit is noted in the neighbours, so that choosing a side takes one load.
pub(super) struct Unvisited<D>(Vec<u8>, PhantomData<D>);

impl<D: Draft> Unvisited<D> {
    pub(super) fn new(draft: &D) -> Self {
        Self(draft.neighbors(), PhantomData)
    }

    /// The sides of a cell that lead to an unvisited one.
    #[inline]
    pub(super) fn around(&self, cell: usize) -> u8 {
        self.0[cell] & D::SIDES
    }

    #[inline]
    pub(super) fn visit(&mut self, draft: &D, cell: usize) {
        self.0[cell] |= !D::SIDES;
        draft.mark_visited(&mut self.0, cell);
    }

    /// Visits a cell. If a flight ends there, visits its other end too, and returns that.
    #[inline(always)]
    pub(super) fn enter(&mut self, draft: &D, cell: usize) -> Option<usize> {
        self.visit(draft, cell);
        draft.other_end(cell).inspect(|&far| self.visit(draft, far))
    }
}

impl Unvisited<SquareDraft> {
    #[inline]
    pub(super) fn contains(&self, cell: usize) -> bool {
        self.0[cell] & VISITED == 0
    }

    /// The first visited cell, from `first` on, that has an unvisited neighbour.
    pub(super) fn next_on_edge(&self, first: usize) -> Option<usize> {
        Some(first + self.0[first..].iter().position(|&cell| cell > VISITED)?)
    }
}
