//! The part of a maze that one search looks at, read only as far as the search gets.

use super::{Link, Strides, lattice::unpack};
use crate::grid::{Cell, Direction, Maze, MazeSize};

/// A box of cells.
#[derive(Clone, Copy, Debug)]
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

/// Where the open sides come from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// A whole maze, a block of cells at a time.
    Planes(&'a Maze),
    /// One cell at a time. No side may lead out of the window.
    Cells(&'a dyn Fn(Cell) -> u8),
}

// A mark's top two bits. A cell that has not been read yet is 0.
pub(super) const STATE: u8 = 0xc0;
/// Not reached yet. The low bits are its open sides.
pub(super) const FRESH: u8 = 0x40;
/// Reached. The low bits are the side that leads back, or [`ROOT`].
pub(super) const SEEN: u8 = 0x80;
/// A goal that has not been reached.
const GOAL: u8 = 0xc0;

/// In place of the side that leads back, where a search begins.
const ROOT: u8 = 6;

/// How many cells of a whole maze are unpacked at once.
const BLOCK: usize = 1024;

/// What a search finds in a cell that is not plainly [`FRESH`].
pub(super) enum Found {
    Fresh(u8),
    Seen,
    Goal,
}

/// The state of one search: a byte a cell.
pub(super) struct Area<'a> {
    pub(super) window: Window,
    pub(super) strides: Strides,
    /// Zeroed memory costs nothing until it is touched, so a short search is cheap in a big maze.
    pub(super) marks: Vec<u8>,
    source: Source<'a>,
}

impl<'a> Area<'a> {
    pub(super) fn new(window: Window, source: Source<'a>) -> Self {
        Self {
            window,
            strides: Strides::new(window.size),
            marks: vec![0; window.size.cell_count()],
            source,
        }
    }

    pub(super) fn add_goal(&mut self, index: usize) {
        self.read(index);
        self.marks[index] |= GOAL;
    }

    /// The slow way into a cell. Reaching a goal marks it.
    #[inline]
    pub(super) fn inspect(&mut self, link: Link) -> Found {
        let index = link.index();
        if self.marks[index] == 0 {
            self.read(index);
        }
        match self.marks[index] & STATE {
            FRESH => Found::Fresh(self.marks[index]),
            SEEN => Found::Seen,
            _ => {
                self.marks[index] = seen(link);
                Found::Goal
            }
        }
    }

    #[inline(never)]
    fn read(&mut self, index: usize) {
        if self.marks[index] != 0 {
            return;
        }
        match self.source {
            Source::Planes(maze) => {
                let first = index / BLOCK * BLOCK;
                let end = self.marks.len().min(first + BLOCK);
                unpack(maze, first, &mut self.marks[first..end], FRESH);
            }
            Source::Cells(sides) => self.marks[index] = FRESH | sides(self.window.cell(index)),
        }
    }

    /// For each side, what turns the link to a cell into the link to that neighbour.
    pub(super) fn hops(&self) -> [u32; 8] {
        let mut hops = [0; 8];
        for side in Direction::ALL {
            hops[side as usize] = Link::new(self.strides.step(0, side), side.opposite()).0;
        }
        hops
    }

    /// The cells from where the search began to `end`, which it reached.
    pub(super) fn trail(&self, end: usize) -> Vec<Cell> {
        let (mut index, mut cell) = (end, self.window.cell(end));
        let mut cells = vec![cell];
        let offsets = Direction::ALL.map(Direction::offset);
        while let Some(side) = way_back(self.marks[index]) {
            let [col, row, floor] = offsets[side as usize];
            index = self.strides.step(index, side);
            cell = Cell::new(cell.col + col, cell.row + row, cell.floor + floor);
            cells.push(cell);
        }
        cells.reverse();
        cells
    }
}

/// The link that begins a search. Every other link holds the side that leads back.
pub(super) fn root(index: usize) -> Link {
    Link((index as u32) << 3 | u32::from(ROOT))
}

/// The mark of a cell that was reached by `link`.
#[inline]
pub(super) fn seen(link: Link) -> u8 {
    SEEN | link.0 as u8 & 7
}

/// The open sides in a fresh mark, less the one that `link` came in by.
#[inline]
pub(super) fn onward(mark: u8, link: Link) -> u8 {
    mark & !STATE & !(1 << (link.0 & 7))
}

/// The link to the neighbour beyond the lowest of `sides`. Garbage if there is none.
#[inline]
pub(super) fn hop(link: Link, sides: u8, hops: &[u32; 8]) -> Link {
    Link((link.0 & !7).wrapping_add(hops[(sides | 0x80).trailing_zeros() as usize]))
}

/// The side by which a cell was reached, unless it was not, or the search began there.
#[inline]
pub(super) fn way_back(mark: u8) -> Option<Direction> {
    Direction::ALL.get(usize::from(mark ^ SEEN)).copied()
}
