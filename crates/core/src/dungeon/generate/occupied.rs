//! The cells that things should not be put on.

use crate::grid::{Bits, Cell, MazeSize};

pub(super) struct Occupied {
    size: MazeSize,
    doorways: Bits,
    things: Bits,
}

impl Occupied {
    pub(super) fn new(size: MazeSize, doorways: impl Iterator<Item = Cell>) -> Self {
        let mut occupied = Self {
            size,
            doorways: Bits::default(),
            things: Bits::default(),
        };
        for cell in doorways {
            (occupied.doorways).set(size.index(cell), size.cell_count(), true);
        }
        occupied
    }

    pub(super) fn take(&mut self, cell: Cell) {
        (self.things).set(self.size.index(cell), self.size.cell_count(), true);
    }

    pub(super) fn has_thing(&self, cell: Cell) -> bool {
        self.things.get(self.size.index(cell))
    }

    /// Takes the first of a room's cells that is clear, or else the least occupied.
    pub(super) fn take_first(&mut self, cells: impl Iterator<Item = Cell>) -> Cell {
        let use_of = |&cell: &Cell| {
            (
                self.has_thing(cell),
                self.doorways.get(self.size.index(cell)),
            )
        };
        let cell = cells.min_by_key(use_of).unwrap_or_default();
        self.take(cell);
        cell
    }
}
