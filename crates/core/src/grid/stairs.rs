use serde::{Deserialize, Serialize};

use super::{Cell, Direction};
#[cfg(feature = "bevy")]
use crate::derives::*;

/// A straight flight from one floor to the next. Also the marker on its entity.
///
/// In the graph, the way runs along the cells that the flight fills, `Up` from the last of them,
/// and on to the [`landing`](Self::landing). The cells above the flight are its headroom: they are
/// open along it and nowhere else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::grid::stairs")]
pub struct Stairs {
    /// The cell that holds the lowest step.
    pub foot: Cell,
    /// The direction in which the stairs rise.
    pub facing: Direction,
    /// How many cells it fills.
    pub length: u32,
}

impl Stairs {
    /// The longest flight, in cells.
    pub const MAX_LENGTH: u32 = 8;

    /// A flight for [`Maze::add_stairs`](super::Maze::add_stairs).
    pub const fn new(foot: Cell, facing: Direction, length: u32) -> Self {
        Self {
            foot,
            facing,
            length,
        }
    }

    /// The cell in front of the lowest step.
    pub const fn approach(self) -> Cell {
        self.foot.moved(self.facing, -1)
    }

    /// The cell beyond the highest step, one floor up.
    pub const fn landing(self) -> Cell {
        self.foot
            .moved(self.facing, self.length as i32)
            .neighbor(Direction::Up)
    }

    /// The last cell that it fills, whose `Up` side is open.
    #[doc(hidden)]
    pub const fn head(self) -> Cell {
        self.foot.moved(self.facing, self.length as i32 - 1)
    }

    /// The cells that it fills, each followed by the one above.
    #[doc(hidden)]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length as i32)
            .map(move |step| self.foot.moved(self.facing, step))
            .flat_map(|cell| [cell, cell.neighbor(Direction::Up)])
    }

    /// Whether `cell` is filled by the flight or lies above it.
    #[doc(hidden)]
    pub fn covers(self, cell: Cell) -> bool {
        let (a, b) = (self.foot, self.head());
        (a.col.min(b.col)..=a.col.max(b.col)).contains(&cell.col)
            && (a.row.min(b.row)..=a.row.max(b.row)).contains(&cell.row)
            && (a.floor..=a.floor + 1).contains(&cell.floor)
    }

    /// Whether the flight needs this side of one of its cells open.
    pub(crate) fn opens(self, cell: Cell, side: Direction) -> bool {
        let next = cell.neighbor(side);
        if side.is_vertical() {
            self.covers(next) && (cell == self.head() || next == self.head())
        } else {
            self.covers(next) || next == self.approach() || next == self.landing()
        }
    }
}
