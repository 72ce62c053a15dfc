//! Which plot each cell belongs to.

use crate::{
    dungeon::Footprint,
    grid::{Bits, Cell, MazeSize},
};

pub(super) const FREE: u32 = u32::MAX;
/// Masked, or kept for a passage, a stairwell or the top of a tall hall.
pub(super) const RESERVED: u32 = FREE - 1;

pub(super) struct PlotGrid {
    size: MazeSize,
    /// Its north-west cell, once a finished layout has been moved.
    pub(super) origin: Cell,
    owners: Vec<u32>,
}

impl Default for PlotGrid {
    fn default() -> Self {
        Self::new(MazeSize::new(0, 0, 0), &Bits::default())
    }
}

impl PlotGrid {
    pub(super) fn new(size: MazeSize, masked: &Bits) -> Self {
        let mut owners = vec![FREE; size.cell_count()];
        masked.ones().for_each(|index| owners[index] = RESERVED);
        Self {
            size,
            origin: Cell::default(),
            owners,
        }
    }

    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.owner(cell) == FREE
    }

    pub(super) fn plot_at(&self, cell: Cell) -> Option<usize> {
        Some(self.owner(cell) as usize).filter(|&owner| owner < RESERVED as usize)
    }

    pub(super) fn has_room_for(&self, footprint: &Footprint) -> bool {
        self.size.contains(footprint.min)
            && self.size.contains(footprint.max())
            && (self.rows(footprint)).all(|row| self.owners[row].iter().all(|&at| at == FREE))
    }

    /// Gives a rectangle to a plot by its index, or makes it [`FREE`] or [`RESERVED`].
    pub(super) fn fill(&mut self, footprint: &Footprint, owner: u32) {
        for row in self.rows(footprint) {
            self.owners[row].fill(owner);
        }
    }

    fn owner(&self, cell: Cell) -> u32 {
        let cell = Cell::new(
            cell.col - self.origin.col,
            cell.row - self.origin.row,
            cell.floor,
        );
        match self.size.contains(cell) {
            true => self.owners[self.size.index(cell)],
            false => RESERVED,
        }
    }

    fn rows(&self, footprint: &Footprint) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (first, stride) = (self.size.index(footprint.min), self.size.cols as usize);
        let cols = footprint.cols as usize;
        (0..footprint.rows as usize)
            .map(move |row| first + row * stride..first + row * stride + cols)
    }
}
