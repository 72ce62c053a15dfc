//! The maze while it is carved.

use std::hint::select_unpredictable;

use super::{flight_ends::FlightEnds, random::Stream};
use crate::{
    grid::{Bits, Cancel, Direction, Maze, MazeSize, Planes},
    solve::{Link, Strides, each_side},
};

/// The four sides that stay on one floor, as bits.
pub(super) const LEVEL: u8 = 0x0f;
/// Up and down, as bits.
pub(super) const VERTICAL: u8 = 0x30;
/// East, south and up: the sides whose bit a cell holds itself.
pub(super) const FORWARD: u8 = 0x16;

/// One side opened or closed, in four bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change(u32);

impl Change {
    pub(super) fn new(index: usize, side: Direction, open: bool) -> Self {
        Self(Link::new(index, side).0 << 1 | u32::from(open))
    }

    pub(super) fn link(self) -> Link {
        Link(self.0 >> 1)
    }

    pub(super) fn opens(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A maze addressed by index, with none of the checks that a user's edits get.
pub(super) struct MazeDraft {
    pub(super) maze: Maze,
    pub(super) strides: Strides,
    /// Whether a cell may be opened to the one above it.
    pub(super) has_ladders: bool,
    pub(super) flight_ends: FlightEnds,
    /// Every change in order, if the carving is recorded.
    pub(super) log: Option<Vec<Change>>,
    /// Every loop over the cells polls it.
    pub(super) cancel: Cancel,
}

impl MazeDraft {
    /// All walls. `size` must have passed its check.
    pub(super) fn new(size: MazeSize, solid: Bits, recorded: bool, cancel: &Cancel) -> Self {
        let words = size.cell_count().div_ceil(64);
        let plane = |cells: u32| Bits {
            words: vec![0; if cells > 1 { words } else { 0 }],
        };
        let planes = Planes {
            east: plane(size.cols),
            south: plane(size.rows),
            up: plane(size.floors),
            solid,
        };
        Self {
            maze: Maze::from_planes(size, planes),
            strides: Strides::new(size),
            has_ladders: size.floors > 1,
            flight_ends: FlightEnds::default(),
            log: recorded.then(Vec::new),
            cancel: cancel.clone(),
        }
    }

    #[inline]
    pub(super) fn size(&self) -> MazeSize {
        self.maze.size()
    }

    /// Opens the side between two cells, and gives the index of the second.
    #[inline]
    pub(super) fn open(&mut self, index: usize, side: Direction) -> usize {
        self.record(index, side, true);
        self.open_unrecorded(index, side)
    }

    #[inline]
    pub(super) fn open_unrecorded(&mut self, index: usize, side: Direction) -> usize {
        let next = self.strides.step(index, side);
        let bit = index.min(next);
        self.plane(side).words[bit / 64] |= 1 << (bit % 64);
        next
    }

    #[inline]
    pub(super) fn plane(&mut self, side: Direction) -> &mut Bits {
        let Planes {
            east, south, up, ..
        } = &mut self.maze.planes;
        // Not a `match`, since a random side is a branch that can't be predicted.
        let level = select_unpredictable(side as u8 & 1 == 1, east, south);
        select_unpredictable(side.is_vertical(), up, level)
    }

    /// Opens or closes any side, the outer wall's too.
    pub(super) fn set(&mut self, index: usize, side: Direction, open: bool) {
        self.record(index, side, open);
        self.maze.set_side(self.size().cell(index), side, open);
    }

    #[inline]
    pub(super) fn record(&mut self, index: usize, side: Direction, open: bool) {
        if let Some(log) = &mut self.log {
            log.push(Change::new(index, side, open));
        }
    }

    /// Takes away every inner wall.
    pub(super) fn clear(&mut self) {
        for (index, sides) in self.neighbors().into_iter().enumerate() {
            for side in each_side(sides & FORWARD) {
                self.open_unrecorded(index, side);
            }
        }
    }

    /// For each cell, the sides that may be opened. Solid cells and flights have and are none.
    pub(super) fn neighbors(&self) -> Vec<u8> {
        let size = self.size();
        let vertical = if self.has_ladders { VERTICAL } else { 0 };
        let mut sides = vec![LEVEL | vertical; size.cell_count()];
        let mut trim = |run: usize, edge: usize, first: Direction| {
            for run in sides.chunks_exact_mut(run) {
                let last = run.len() - edge;
                run[..edge]
                    .iter_mut()
                    .for_each(|sides| *sides &= !first.bit());
                run[last..]
                    .iter_mut()
                    .for_each(|sides| *sides &= !first.opposite().bit());
            }
        };
        let row = size.cols as usize;
        let floor = row * size.rows as usize;
        trim(row, 1, Direction::West);
        trim(floor, row, Direction::North);
        trim(size.cell_count(), floor, Direction::Down);
        let cut_off = |cell: usize| {
            for side in each_side(std::mem::take(&mut sides[cell])) {
                sides[self.strides.step(cell, side)] &= !side.opposite().bit();
            }
        };
        let solid = self.maze.planes.solid.ones();
        solid.chain(self.flight_cells()).for_each(cut_off);
        sides
    }

    /// The cells that flights fill, and their headroom.
    pub(super) fn flight_cells(&self) -> impl Iterator<Item = usize> {
        let cells = self.maze.stairs().iter().flat_map(|flight| flight.cells());
        cells.map(|cell| self.size().index(cell))
    }

    /// The approach and the landing of each flight.
    pub(super) fn flight_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        (self.maze.stairs().iter())
            .map(|flight| [flight.approach(), flight.landing()].map(|end| self.size().index(end)))
    }

    /// How many sides an algorithm opens to make one tree.
    pub(super) fn sides_to_open(&self) -> usize {
        self.open_cells() - 1 - self.maze.stairs().len()
    }

    /// How many cells are not solid.
    pub(super) fn open_cells(&self) -> usize {
        self.size().cell_count() - self.maze.planes.solid.count()
    }

    /// The index of the cell that has `nth` cells before it, not counting solid ones.
    pub(super) fn nth_cell(&self, nth: usize) -> usize {
        let mut index = nth;
        for solid in self.maze.planes.solid.ones() {
            if solid > index {
                break;
            }
            index += 1;
        }
        index
    }

    /// Any cell that is not solid.
    pub(super) fn random_cell(&self, stream: &mut Stream) -> usize {
        self.nth_cell(stream.below(self.open_cells()))
    }
}
