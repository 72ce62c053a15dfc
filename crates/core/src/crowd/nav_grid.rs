//! Which sides a body may cross.

use crate::{
    dungeon::Interior,
    geometry::MazeLayout,
    grid::{Cell, Direction},
    level::Grid,
    sight::Sight,
};

/// A level, as one kind of body can move through it.
#[derive(Clone, Copy)]
pub struct NavGrid<'a> {
    pub grid: &'a Grid,
    pub layout: &'a MazeLayout,
    pub sight: &'a Sight<'a>,
    pub interior: Interior<'a>,
    /// Whether it may leave a cell by a side that is open in the grid.
    pub door_rule: &'a dyn Fn(Cell, Direction) -> bool,
    /// Whether it may use ladders.
    pub climbs: bool,
    /// Whether the level is 2D, where hatches are not holes and stepping on a ladder changes floor.
    pub is_flat: bool,
}

impl NavGrid<'_> {
    /// Whether the body may cross a side. Either cell may be a landing.
    pub(super) fn can_cross(&self, cell: Cell, side: Direction) -> bool {
        self.is_open(cell, side) && self.allows(cell, side)
    }

    /// Whether it may cross a side that is open.
    pub(super) fn allows(&self, cell: Cell, side: Direction) -> bool {
        let may_pass = match side.is_vertical() {
            true => self.climbs || self.grid.passages().stairs_at(cell).is_some(),
            false => (self.door_rule)(cell, side),
        };
        may_pass && self.interior.allows(cell, side)
    }

    /// The cell itself, or for a landing the cell that its gap is in.
    pub(super) fn inside(&self, cell: Cell) -> Option<Cell> {
        if self.grid.passages().contains(cell) {
            return Some(cell);
        }
        let mut sides = Direction::HORIZONTAL.into_iter();
        Some(cell.neighbor(sides.find(|&side| self.is_open(cell, side))?))
    }

    pub(super) fn is_open(&self, cell: Cell, side: Direction) -> bool {
        let maze = self.grid.passages();
        match maze.contains(cell) {
            true => maze.is_open(cell, side),
            false => maze.is_open(cell.neighbor(side), side.opposite()),
        }
    }

    /// Whether a wall ends at the corner between two sides of a cell, or a door that stops the body.
    pub(super) fn has_post(&self, cell: Cell, x: Direction, z: Direction) -> bool {
        let is_free = |(cell, side): (Cell, Direction)| {
            self.can_cross(cell, side) && self.allows(cell.neighbor(side), side.opposite())
        };
        let (past_x, past_z) = (cell.neighbor(x), cell.neighbor(z));
        let sides = [(cell, x), (cell, z), (past_x, z), (past_z, x)];
        !sides.into_iter().all(is_free)
    }
}
