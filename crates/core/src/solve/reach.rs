//! The cells that a search has reached, and the way back from each.

use bevy_platform::collections::HashMap;

use crate::grid::{Cell, Direction, MazeSize, Topology};

// The top two bits of a cell's mark. The mark is 0 until the cell has been read.
pub(super) const STATE: u8 = 0xc0;
/// A goal that has not been reached.
pub(super) const GOAL: u8 = 0x40;
/// Reached. The low bits are the way back: a [`Direction`], [`ROOT`], or [`TILED`] plus a side.
pub(super) const SEEN: u8 = 0x80;
/// Not reached yet. The low bits are the open sides of the square.
pub(super) const FRESH: u8 = 0xc0;

/// A cell where the search began, which has no way back.
pub(super) const ROOT: u8 = 6;
/// Added to the side numbers of a tiling.
pub(super) const TILED: u8 = 8;

/// How many consecutive cells share a page.
const PAGE: usize = 32;

/// A box of cells.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The north-west cell of the ground floor.
    pub(super) origin: Cell,
    pub(super) size: MazeSize,
}

impl Window {
    pub(super) fn whole(size: MazeSize) -> Self {
        let origin = Cell::default();
        Self { origin, size }
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let col = cell.col.checked_sub(self.origin.col)?;
        let row = cell.row.checked_sub(self.origin.row)?;
        let local = Cell::new(col, row, cell.floor);
        self.size.contains(local).then(|| self.size.index(local))
    }

    #[inline]
    pub(super) fn cell(&self, index: usize) -> Cell {
        let Cell { col, row, floor } = self.size.cell(index);
        Cell::new(col + self.origin.col, row + self.origin.row, floor)
    }
}

/// The cells that a search or a flood fill has reached.
#[doc(hidden)]
#[derive(Clone)]
pub struct Reach {
    pub(super) window: Window,
    pub(super) topology: &'static dyn Topology,
    /// Zeroed memory costs nothing until it is touched, so a short search is cheap in a big maze.
    pub(super) marks: Vec<u8>,
    pages: Option<Pages>,
}

/// The parts of the window that have marks. Nearby cells of a tiling need not fit in a small box
/// of columns and rows, since a ring wraps around.
#[derive(Clone, Default)]
struct Pages {
    /// For each page of the window that has marks, where they begin.
    offsets: HashMap<usize, usize>,
    /// Those pages, in the order of their marks.
    order: Vec<usize>,
}

impl Reach {
    /// No cell is reached yet. If `is_paged`, memory is allocated only as cells are inserted.
    pub(super) fn new(window: Window, topology: &'static dyn Topology, is_paged: bool) -> Self {
        let cells = window.size.cell_count();
        Self {
            window,
            topology,
            marks: vec![0; if is_paged { 0 } else { cells }],
            pages: is_paged.then(Pages::default),
        }
    }

    /// Whether the cell was reached.
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.is_reached(index))
    }

    #[inline]
    pub(super) fn is_reached(&self, index: usize) -> bool {
        self.marks[index] & STATE == SEEN
    }

    /// The index of a cell's mark, if it has one.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let index = self.window.index(cell)?;
        match &self.pages {
            None => Some(index),
            Some(pages) => Some(pages.offsets.get(&(index / PAGE))? + index % PAGE),
        }
    }

    /// As [`index`](Self::index), but allocates the mark of any cell in the window.
    pub(super) fn insert(&mut self, cell: Cell) -> Option<usize> {
        let page = self.window.index(cell)? / PAGE;
        if let Some(pages) = &mut self.pages
            && pages.offsets.try_insert(page, self.marks.len()).is_ok()
        {
            pages.order.push(page);
            self.marks.extend([0; PAGE]);
        }
        self.index(cell)
    }

    /// The inverse of [`index`](Self::index).
    pub(super) fn cell(&self, index: usize) -> Cell {
        let unpaged = |pages: &Pages| pages.order[index / PAGE] * PAGE + index % PAGE;
        self.window.cell(self.pages.as_ref().map_or(index, unpaged))
    }

    /// The neighbour from which a cell was reached.
    #[inline]
    pub(super) fn previous(&self, cell: Cell) -> Option<Cell> {
        match self.marks[self.index(cell)?] ^ SEEN {
            side @ 0..ROOT => Some(cell.neighbor(Direction::ALL[usize::from(side)])),
            side @ TILED..16 => self.topology.neighbor(cell, side - TILED),
            _ => None,
        }
    }
}
