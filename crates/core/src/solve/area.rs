//! The part of a maze that one search covers, read only as far as the search gets.

use std::hint::select_unpredictable;

use super::{
    Link, Strides,
    indices::unpack,
    queue::NeighborTable,
    reach::{FRESH, GOAL, Reach, SEEN, STATE, Window},
};
use crate::grid::{Cancel, Cell, Direction, Maze};

/// How many cells of a whole maze are unpacked at once.
pub(super) const BLOCK: usize = 1024;

/// Where the open sides come from.
pub(super) enum Source<'a> {
    /// A whole square maze, a block of cells at a time.
    Planes(&'a Maze),
    /// One cell at a time, numbered as by its topology. No side may lead out of the window.
    Cells(Box<dyn Fn(Cell) -> u8 + 'a>),
}

/// The state of one search: a byte for each cell.
pub(super) struct Area<'a> {
    pub(super) reach: Reach,
    pub(super) source: Source<'a>,
    /// Ends a flood early, as if no cell were left.
    pub(super) cancel: Option<&'a Cancel>,
    pub(super) strides: Strides,
    table: NeighborTable,
}

impl<'a> Area<'a> {
    pub(super) fn new(reach: Reach, source: Source<'a>) -> Self {
        let strides = Strides::new(reach.window.size);
        Self {
            reach,
            source,
            cancel: None,
            strides,
            table: NeighborTable::new(strides),
        }
    }

    pub(super) fn add_goal(&mut self, cell: Cell) -> Option<()> {
        let index = self.reach.insert(cell)?;
        let Reach { window, marks, .. } = &mut self.reach;
        // Unpacking its block later would overwrite the mark.
        if marks[index] == 0 && matches!(self.source, Source::Planes(_)) {
            self.source.read(window, marks, index);
        }
        marks[index] = GOAL;
        Some(())
    }

    /// What the inner loop of a search through squares needs.
    #[inline]
    pub(super) fn parts(&mut self) -> (Marks<'_>, &NeighborTable) {
        let marks = Marks {
            marks: &mut self.reach.marks,
            window: &self.reach.window,
            source: &self.source,
        };
        (marks, &self.table)
    }

    /// The cells from where the search began to `end`, which it reached.
    pub(super) fn path_to(&self, end: usize) -> Vec<Cell> {
        let reach = &self.reach;
        if !reach.topology.is_square() {
            let back = std::iter::successors(Some(reach.cell(end)), |&cell| reach.previous(cell));
            let mut cells: Vec<Cell> = back.collect();
            cells.reverse();
            return cells;
        }
        let (mut index, mut back) = (end, Vec::with_capacity(1024));
        let strides = Direction::ALL.map(|side| self.strides.step(0, side));
        while let side @ 0..6 = usize::from(reach.marks[index] ^ SEEN) {
            back.push(side as u8);
            index = index.wrapping_add(strides[side]);
        }
        let offsets = Direction::ALL.map(Direction::offset);
        let mut cell = reach.cell(index);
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

impl Marks<'_> {
    /// Marks a square with the side that leads back, unless it was reached before.
    ///
    /// Returns the sides that lead on and whether the square is new, or `None` at a goal.
    #[inline(always)]
    pub(super) fn enter(&mut self, link: Link) -> Option<(u8, bool)> {
        let (index, back) = link.unpack();
        let mut mark = self.marks[index];
        if mark < SEEN {
            if mark == GOAL {
                self.marks[index] = SEEN | back;
                return None;
            }
            mark = self.source.read(self.window, self.marks, index);
        }
        let is_new = mark >= FRESH;
        self.marks[index] = select_unpredictable(is_new, SEEN | back, mark);
        let onward = select_unpredictable(is_new, mark & !STATE & !(1 << back), 0);
        Some((onward, is_new))
    }
}

impl Source<'_> {
    /// Gives an unread square its mark, and perhaps those around it.
    #[cold]
    fn read(&self, window: &Window, marks: &mut [u8], index: usize) -> u8 {
        match self {
            Self::Planes(maze) => {
                let first = index / BLOCK * BLOCK;
                let end = marks.len().min(first + BLOCK);
                unpack(maze, first, &mut marks[first..end], FRESH);
            }
            Self::Cells(sides) => {
                // The bits for up and down move to where `Direction` has them.
                let sides = sides(window.cell(index));
                marks[index] = FRESH | sides & 0x0f | sides >> 2 & 0x30;
            }
        }
        marks[index]
    }
}
