//! The part of a maze that one search looks at, read only as far as the search gets.

use std::hint::select_unpredictable;

use super::{Link, Strides, indices::unpack, queue::NeighborTable};
use crate::grid::{Cancel, Cell, Direction, Maze, MazeSize};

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
const STATE: u8 = 0xc0;
/// A goal that has not been reached.
const GOAL: u8 = 0x40;
/// Reached. The low bits are the side that leads back, or [`ROOT`].
const SEEN: u8 = 0x80;
/// Not reached yet. The low bits are its open sides.
const FRESH: u8 = 0xc0;

/// In place of the side that leads back, where a search begins.
const ROOT: u8 = 6;

/// How many cells of a whole maze are unpacked at once.
pub(super) const BLOCK: usize = 1024;

/// The state of one search: a byte a cell.
pub(super) struct Area<'a> {
    pub(super) window: Window,
    pub(super) strides: Strides,
    /// Zeroed memory costs nothing until it is touched, so a short search is cheap in a big maze.
    pub(super) marks: Vec<u8>,
    /// Ends a flood early, as if no cell were left.
    pub(super) cancel: Option<&'a Cancel>,
    source: Source<'a>,
    table: NeighborTable,
}

impl<'a> Area<'a> {
    pub(super) fn new(window: Window, source: Source<'a>) -> Self {
        let strides = Strides::new(window.size);
        Self {
            window,
            strides,
            marks: vec![0; window.size.cell_count()],
            cancel: None,
            source,
            table: NeighborTable::new(strides),
        }
    }

    pub(super) fn add_goal(&mut self, index: usize) {
        if self.marks[index] == 0 {
            self.source.read(&self.window, &mut self.marks, index);
        }
        self.marks[index] = GOAL;
    }

    /// What a search's inner loop needs.
    #[inline]
    pub(super) fn parts(&mut self) -> (Marks<'_>, &NeighborTable) {
        let marks = Marks {
            marks: &mut self.marks,
            window: &self.window,
            source: &self.source,
        };
        (marks, &self.table)
    }

    /// The cells from where the search began to `end`, which it reached.
    pub(super) fn path_to(&self, end: usize) -> Vec<Cell> {
        let (mut index, mut back) = (end, Vec::with_capacity(1024));
        let strides = Direction::ALL.map(|side| self.strides.step(0, side));
        while let side @ 0..6 = usize::from(self.marks[index] ^ SEEN) {
            back.push(side as u8);
            index = index.wrapping_add(strides[side]);
        }
        let offsets = Direction::ALL.map(Direction::offset);
        let mut cell = self.window.cell(index);
        let start = std::iter::once(cell);
        let steps = back.iter().rev().map(move |&side| {
            let [col, row, floor] = offsets[usize::from(side)];
            cell = Cell::new(cell.col - col, cell.row - row, cell.floor - floor);
            cell
        });
        start.chain(steps).collect()
    }
}

pub(super) struct Marks<'a> {
    marks: &'a mut [u8],
    window: &'a Window,
    source: &'a Source<'a>,
}

/// What a search finds on entering a cell.
pub(super) enum Found {
    /// The sides that lead on. There are none if the cell was reached before.
    Way {
        onward: u8,
        is_new: bool,
    },
    Goal,
}

impl Marks<'_> {
    /// Marks a cell with the side that leads back, unless it was reached before.
    #[inline(always)]
    pub(super) fn enter(&mut self, link: Link) -> Found {
        let (index, back) = (link.index(), link.0 as u8 & 7);
        let mut mark = self.marks[index];
        if mark < SEEN {
            if mark == GOAL {
                self.marks[index] = SEEN | back;
                return Found::Goal;
            }
            mark = self.source.read(self.window, self.marks, index);
        }
        let is_new = mark >= FRESH;
        self.marks[index] = select_unpredictable(is_new, SEEN | back, mark);
        let onward = select_unpredictable(is_new, mark & !STATE & !(1 << back), 0);
        Found::Way { onward, is_new }
    }
}

impl Source<'_> {
    /// Gives an unread cell its mark, and perhaps those around it.
    #[cold]
    fn read(&self, window: &Window, marks: &mut [u8], index: usize) -> u8 {
        match self {
            Self::Planes(maze) => {
                let first = index / BLOCK * BLOCK;
                let end = marks.len().min(first + BLOCK);
                unpack(maze, first, &mut marks[first..end], FRESH);
            }
            Self::Cells(sides) => marks[index] = FRESH | sides(window.cell(index)),
        }
        marks[index]
    }
}

/// The link that begins a search. Every other link holds the side that leads back.
pub(super) fn root(index: usize) -> Link {
    Link((index as u32) << 3 | u32::from(ROOT))
}

#[inline]
pub(super) fn is_reached(mark: u8) -> bool {
    mark & STATE == SEEN
}

/// The side by which a cell was reached, unless it was not, or the search began there.
#[inline]
pub(super) fn way_back(mark: u8) -> Option<Direction> {
    Direction::ALL.get(usize::from(mark ^ SEEN)).copied()
}
