use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Cell, MazeError};
#[cfg(feature = "bevy")]
use crate::derives::*;

/// The size of a maze in cells. It parses and prints as `11x11` or `11x11x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::grid::size")]
pub struct MazeSize {
    /// West to east.
    pub cols: u32,
    /// North to south.
    pub rows: u32,
    /// From the ground up.
    pub floors: u32,
}

impl MazeSize {
    /// The maximum number of cells in a maze.
    pub const MAX_CELLS: usize = 1 << 28;

    /// A size in cells. It is checked when a maze is made of it.
    pub const fn new(cols: u32, rows: u32, floors: u32) -> Self {
        Self { cols, rows, floors }
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        (cell.col | cell.row | cell.floor) >= 0
            && (cell.col as u32) < self.cols
            && (cell.row as u32) < self.rows
            && (cell.floor as u32) < self.floors
    }

    /// The number of cells, solid ones too.
    #[inline]
    pub const fn cell_count(self) -> usize {
        (self.cols as usize)
            .saturating_mul(self.rows as usize)
            .saturating_mul(self.floors as usize)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let [cols, rows, floors] = [self.cols, self.rows, self.floors].map(|n| n as i32);
        (0..floors).flat_map(move |floor| {
            (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(col, row, floor)))
        })
    }

    pub(crate) fn check(self) -> Result<(), MazeError> {
        if self.cell_count() == 0 {
            Err(MazeError::setting(
                "size",
                self,
                "at least 1 in each dimension",
            ))
        } else if self.cell_count() > Self::MAX_CELLS {
            let allowed = format!("at most {} cells (2^28)", Self::MAX_CELLS);
            Err(MazeError::setting("size", self, allowed).past_limit())
        } else {
            Ok(())
        }
    }

    /// The place in reading order of a cell that lies inside.
    #[inline]
    pub(crate) const fn index(self, cell: Cell) -> usize {
        (cell.floor as usize * self.rows as usize + cell.row as usize) * self.cols as usize
            + cell.col as usize
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub(crate) const fn cell(self, index: usize) -> Cell {
        let (line, col) = (index as u32 / self.cols, index as u32 % self.cols);
        let (floor, row) = (line / self.rows, line % self.rows);
        Cell::new(col as i32, row as i32, floor as i32)
    }

    /// The south-east cell of the top floor.
    #[doc(hidden)]
    pub const fn last(self) -> Cell {
        self.cell(self.cell_count() - 1)
    }
}

impl fmt::Display for MazeSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.cols, self.rows)?;
        if self.floors != 1 {
            write!(f, "x{}", self.floors)?;
        }
        Ok(())
    }
}

impl FromStr for MazeSize {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let numbers: Result<Vec<u32>, _> = text
            .split(['x', 'X', '×'])
            .map(|number| number.trim().parse())
            .collect();
        let size = match numbers.as_deref() {
            Ok(&[cols, rows]) => Self::new(cols, rows, 1),
            Ok(&[cols, rows, floors]) => Self::new(cols, rows, floors),
            _ => {
                let allowed = "COLSxROWS or COLSxROWSxFLOORS, such as 11x11x3";
                return Err(MazeError::setting("size", format!("{text:?}"), allowed));
            }
        };
        size.check().map(|()| size)
    }
}
