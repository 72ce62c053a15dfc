//! Where cells lie in the picture, and paths across it.

use std::{
    io::{self, Write},
    ops::Range,
};

use crate::grid::{Cell, Maze};

/// The side of a cell, which is also the margin, in the picture's units.
pub(super) const CELL: i64 = 20;

/// XML readers reject a very long attribute, so long paths are split.
pub(super) const MAX_PATH_PARTS: usize = 10_000;

pub(super) struct Page<'a, W> {
    pub(super) out: &'a mut W,
    pub(super) maze: &'a Maze,
}

impl<W: Write> Page<'_, W> {
    /// The north-west corner of a cell. Floors stand side by side, the ground floor first.
    pub(super) fn corner(&self, cell: Cell) -> (i64, i64) {
        let left = i64::from(cell.floor) * (i64::from(self.maze.size().cols) + 1);
        let (col, row) = (i64::from(cell.col), i64::from(cell.row));
        ((left + col + 1) * CELL, (row + 1) * CELL)
    }

    pub(super) fn center(&self, cell: Cell) -> (i64, i64) {
        let (x, y) = self.corner(cell);
        (x + CELL / 2, y + CELL / 2)
    }

    /// Draws parts in one style, as one or more paths.
    pub(super) fn path<T>(
        &mut self,
        style: &str,
        parts: impl Iterator<Item = T>,
        mut draw: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut parts = parts.peekable();
        while parts.peek().is_some() {
            write!(self.out, r#"<path {style} d=""#)?;
            (parts.by_ref().take(MAX_PATH_PARTS)).try_for_each(|part| draw(self, part))?;
            writeln!(self.out, r#""/>"#)?;
        }
        Ok(())
    }

    /// Fills stretches of rows, each given by its first cell and its length.
    pub(super) fn area(
        &mut self,
        style: &str,
        rows: impl Iterator<Item = (Cell, usize)>,
    ) -> io::Result<()> {
        self.path(style, rows, |page, (first, cells)| {
            let ((x, y), length) = (page.corner(first), cells as i64 * CELL);
            write!(page.out, "M{x} {y}h{length}v{CELL}h-{length}z")
        })
    }
}

pub(super) fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Groups ascending numbers into ranges of consecutive ones.
pub(super) fn runs(numbers: impl Iterator<Item = i32>) -> impl Iterator<Item = Range<i32>> {
    let mut numbers = numbers.peekable();
    std::iter::from_fn(move || {
        let start = numbers.next()?;
        let mut end = start + 1;
        while numbers.next_if_eq(&end).is_some() {
            end += 1;
        }
        Some(start..end)
    })
}
