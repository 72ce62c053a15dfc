//! What algorithms and passes need from a maze while it is carved, whatever the shape of its cells.

use super::{RandomWalk, Stream};
use crate::grid::{Bits, Cancel, MazeError, MazeSize};

/// What a step of generation returns. Most steps fail only if they are cancelled.
pub(super) type Result<T = ()> = std::result::Result<T, MazeError>;

/// A maze under construction. Cells are indices in reading order, and a set of sides is a byte.
///
/// Each implementation draws random numbers in its own way, and its seeds depend on that.
pub(super) trait Draft {
    /// One side of a cell.
    type Side: Copy + PartialEq;
    /// The side that leads to the floor above.
    const UP: Self::Side;
    /// Every side, as a set.
    const SIDES: u8;
    /// Whether braiding also counts the dead ends that have no wall to open.
    const COUNTS_BLOCKED_DEAD_ENDS: bool;

    /// A side's bit in a set.
    fn bit(side: Self::Side) -> u8;

    fn size(&self) -> MazeSize;

    fn solid(&self) -> &Bits;

    /// Every loop over the cells polls this.
    fn cancel(&self) -> &Cancel;

    /// For each cell, the sides that may be opened.
    fn neighbors(&self) -> Vec<u8>;

    /// For each cell, the open sides that lead to another cell.
    fn passages(&self) -> Vec<u8>;

    /// The cell beyond a side.
    fn step(&self, cell: usize, side: Self::Side) -> usize;

    /// The side by which that cell leads back.
    fn back(&self, cell: usize, side: Self::Side) -> Self::Side;

    /// Opens a side, and returns the cell beyond it.
    fn open(&mut self, cell: usize, side: Self::Side) -> usize;

    /// In a set of sides for each cell, removes those that lead to `cell`.
    fn mark_visited(&self, sets: &mut [u8], cell: usize);

    /// A random side from a set that is not empty. `heading` is the bit of the last step, or 0.
    fn choose(&self, stream: &mut Stream, sides: u8, heading: u8) -> Self::Side;

    /// One step of a random walk through each cell's `sides`: the cell that it leaves, and the
    /// side. At a flight of stairs, the walk may leave from either end.
    #[inline]
    fn walk(
        &self,
        walk: &mut RandomWalk,
        cell: usize,
        sides: impl Fn(usize) -> u8,
    ) -> (usize, Self::Side) {
        (cell, self.choose(&mut walk.stream, sides(cell), 0))
    }

    /// The other end of the flight that ends in this cell.
    #[inline]
    fn other_end(&self, _cell: usize) -> Option<usize> {
        None
    }

    /// The approach and the landing of each flight of stairs, which an algorithm treats as one cell.
    fn flight_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        std::iter::empty()
    }

    /// How many cells are not solid.
    fn open_cells(&self) -> usize {
        self.size().cell_count() - self.solid().count()
    }

    /// How many sides an algorithm opens to make one tree.
    fn sides_to_open(&self) -> usize {
        self.open_cells() - 1 - self.flight_pairs().count()
    }

    /// The cell that has `nth` cells before it, not counting solid ones.
    fn nth_cell(&self, nth: usize) -> usize {
        let solid_before = (self.solid().ones().enumerate())
            .take_while(|&(skipped, solid)| solid <= nth + skipped);
        nth + solid_before.count()
    }

    /// A random cell that is not solid. Inlined, so that the caller's stream can stay in registers.
    #[inline(always)]
    fn random_cell(&self, stream: &mut Stream) -> usize {
        self.nth_cell(stream.below(self.open_cells()))
    }
}
