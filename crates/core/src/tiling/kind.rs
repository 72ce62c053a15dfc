//! Which cells are neighbours. No float is used here, since seeds depend on it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{Cell, Direction, MazeError};

/// The side that leads up. Those before it are level, and a cell may lack some of them.
pub(super) const UP: u8 = 6;
pub(super) const DOWN: u8 = 7;

/// The shape of a maze's cells, where they are not square. It reads and prints in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::tiling")]
pub enum Tiling {
    /// Hexagons with a corner to the north. Odd rows lie half a cell further east.
    #[default]
    Hex,
    /// Triangles. One points north if its column and row add up to an even number, and else south.
    Triangle,
    /// Rings round one cell. Ring 1 has six cells, and the count doubles at rings 2, 4, 8 and so on.
    Ring,
}

impl Tiling {
    /// Every tiling.
    pub const fn all() -> &'static [Self] {
        &[Self::Hex, Self::Triangle, Self::Ring]
    }

    /// The cell beyond a side, on a plane that goes on for ever.
    ///
    /// A hexagon's sides run clockwise from the east. A triangle's are east, west, and its level
    /// one. In a ring they are clockwise, anticlockwise, inwards, and one or two outwards.
    #[inline]
    pub(crate) fn neighbor(self, cell: Cell, side: u8) -> Option<Cell> {
        let Cell { col, row, floor } = cell;
        let (col, row) = match (self, side) {
            (_, UP) => return Some(cell.neighbor(Direction::Up)),
            (_, DOWN) => return Some(cell.neighbor(Direction::Down)),
            (Self::Hex, _) => {
                let (cols, rows) =
                    [(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)][side as usize];
                (col + cols + (row & rows & 1), row + rows)
            }
            (Self::Triangle, 0) => (col + 1, row),
            (Self::Triangle, 1) => (col - 1, row),
            (Self::Triangle, 2) => (col, row + 1 - 2 * ((col + row) & 1)),
            (Self::Ring, _) if row == 0 => (side.into(), 1),
            (Self::Ring, 0) => ((col + 1) % ring_cells(row), row),
            (Self::Ring, 1) => ((col - 1).rem_euclid(ring_cells(row)), row),
            (Self::Ring, 2) => (col / splits(row - 1), row - 1),
            (Self::Ring, _) if i32::from(side) - 3 < splits(row) => {
                (col * splits(row) + i32::from(side) - 3, row + 1)
            }
            _ => return None,
        };
        Some(Cell::new(col, row, floor))
    }

    /// The side by which the cell beyond `side` leads back.
    #[inline]
    pub(super) fn back(self, cell: Cell, side: u8) -> u8 {
        match (self, side) {
            (_, UP | DOWN) => side ^ 1,
            (Self::Hex, _) => (side + 3) % 6,
            (Self::Ring, _) if cell.row == 0 || side > 2 => 2,
            (_, 0 | 1) => side ^ 1,
            (Self::Triangle, _) => 2,
            (Self::Ring, _) if cell.row == 1 => cell.col as u8,
            (Self::Ring, _) => 3 + (cell.col % splits(cell.row - 1)) as u8,
        }
    }

    /// The side of one cell that another lies beyond.
    pub(super) fn side_towards(self, from: Cell, to: Cell) -> Option<u8> {
        (0..=DOWN).find(|&side| self.neighbor(from, side) == Some(to))
    }
}

/// How many cells a ring has. Each is from one to two times as long as the ring is wide.
#[inline]
pub(super) fn ring_cells(ring: i32) -> i32 {
    ring.checked_ilog2().map_or(1, |doublings| 6 << doublings)
}

/// How many cells of the next ring lie against each of this one's.
#[inline]
pub(super) fn splits(ring: i32) -> i32 {
    ring_cells(ring + 1) / ring_cells(ring)
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hex => "hex",
            Self::Triangle => "triangle",
            Self::Ring => "ring",
        })
    }
}

impl FromStr for Tiling {
    type Err = MazeError;

    fn from_str(name: &str) -> Result<Self, MazeError> {
        let found = Self::all()
            .iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(name));
        let refuse = || MazeError::setting("tiling", format!("{name:?}"), "hex, triangle or ring");
        found.copied().ok_or_else(refuse)
    }
}
