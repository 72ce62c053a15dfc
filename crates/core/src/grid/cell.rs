use std::{cmp::Ordering, fmt};

use derive_more::{From, Into};
use serde::{Deserialize, Serialize};

use super::Direction;
#[cfg(feature = "bevy")]
use crate::derives::*;

/// A place in a maze. Cells sort in reading order: by floor, then row, then column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, From, Into)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(from = "(i32, i32, i32)", into = "(i32, i32, i32)")]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::grid::cell")]
pub struct Cell {
    /// Counts east, along +X.
    pub col: i32,
    /// Counts south, along +Z.
    pub row: i32,
    /// Counts up, along +Y.
    pub floor: i32,
}

impl Cell {
    /// The cell at a column, row and floor.
    pub const fn new(col: i32, row: i32, floor: i32) -> Self {
        Self { col, row, floor }
    }

    /// The cell on the other side of `side`, whether or not a maze has it.
    #[inline]
    pub const fn neighbor(self, side: Direction) -> Self {
        self.moved(side, 1)
    }

    /// The side that leads to `other`, if that is a neighbour.
    pub fn side_towards(self, other: Self) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|&side| self.neighbor(side) == other)
    }

    #[inline]
    #[doc(hidden)]
    pub const fn moved(self, side: Direction, steps: i32) -> Self {
        let [col, row, floor] = side.offset();
        Self::new(
            self.col.wrapping_add(col * steps),
            self.row.wrapping_add(row * steps),
            self.floor.wrapping_add(floor * steps),
        )
    }
}

impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.floor, self.row, self.col).cmp(&(other.floor, other.row, other.col))
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.col, self.row, self.floor)
    }
}
