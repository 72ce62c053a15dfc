//! The shape of a maze.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    generate::SquareDraft,
    grid::{Bits, Cancel, Cell, MazeError, MazeSize},
    solve::regions,
};

/// How many pieces an error names.
const PIECES_NAMED: usize = 64;

/// The shape of a maze: which cells are part of it, and which are solid. Its cells are always
/// connected.
///
/// A mask of one floor applies to every floor. It is displayed and serialized as a text drawing.
///
/// ```
/// use bevy_maze_core::generate::{Mask, MazeConfig};
///
/// let ring = Mask::from_text("....\n.##.\n....")?;
/// let maze = MazeConfig::new(4, 3).with_mask(ring).generate()?;
/// assert_eq!(maze.stats().open_cells, 10);
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Clone, PartialEq, Serialize, Deserialize)
)]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::generate::mask")]
pub struct Mask {
    size: MazeSize,
    solid: Arc<Bits>,
}

impl Mask {
    /// A mask of the cells for which `is_part` is true. It is called once per cell, row by row.
    pub fn from_fn(
        size: MazeSize,
        mut is_part: impl FnMut(Cell) -> bool,
    ) -> Result<Self, MazeError> {
        size.check()?;
        let solid = Bits::from_cells(size, size.cells().filter(|&cell| !is_part(cell)));
        let mut draft = SquareDraft::new(size, solid.clone(), false, &Cancel::default());
        draft.clear();
        check_one_piece(regions(&draft.maze))?;
        let solid = Arc::new(solid);
        Ok(Self { size, solid })
    }

    /// Reads a drawing with one character a cell: `.` is part of the maze and `#` is solid.
    ///
    /// Lines may be indented. Floors are listed from the ground up, separated by an empty line.
    pub fn from_text(text: &str) -> Result<Self, MazeError> {
        let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
        let floors: Vec<_> = lines
            .split(|(_, line)| line.trim().is_empty())
            .filter(|floor| !floor.is_empty())
            .collect();
        let Some(ground) = floors.first() else {
            let allowed = "a drawing made of `.` and `#`";
            return Err(MazeError::setting("the mask", "empty", allowed));
        };
        let (cols, rows) = (ground[0].1.trim().len(), ground.len());
        for floor in &floors {
            for &(number, line) in *floor {
                check_line(number, line, cols)?;
            }
            if floor.len() != rows {
                let found = floor.len();
                let reason = format!("this floor has {found} rows, but the first has {rows}");
                return Err(MazeError::syntax(floor[0].0, 1, reason));
            }
        }
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let size = MazeSize::new(count(cols), count(rows), count(floors.len()));
        let mut cells = text.bytes().filter(|byte| b".#".contains(byte));
        Self::from_fn(size, |_| cells.next() == Some(b'.'))
    }

    /// Its columns, rows and floors. A maze needs the same columns and rows.
    pub fn size(&self) -> MazeSize {
        self.size
    }

    pub(crate) fn check_fits(&self, size: MazeSize) -> Result<(), MazeError> {
        if self.size == size || self.size == MazeSize::new(size.cols, size.rows, 1) {
            return Ok(());
        }
        Err(MazeError::conflict(
            format!("size {size}"),
            format!("a mask of {}", self.size),
            "the columns and rows must match, and so must the floors if the mask has several",
        ))
    }

    /// Whether a cell of a maze that it fits is solid.
    pub(crate) fn is_solid(&self, index: usize) -> bool {
        self.solid.get(index % self.size.cell_count())
    }

    /// The solid cells of a maze that it fits.
    pub(crate) fn solid_cells(&self, size: MazeSize, cancel: &Cancel) -> Result<Bits, MazeError> {
        let mut solid = Bits::default();
        for first in (0..size.cell_count()).step_by(self.size.cell_count()) {
            for index in cancel.interrupt(self.solid.ones()) {
                solid.set(first + index, size.cell_count(), true);
            }
            cancel.check()?;
        }
        Ok(solid)
    }
}

fn check_line(number: usize, line: &str, cols: usize) -> Result<(), MazeError> {
    let indent = line.chars().take_while(|it| it.is_whitespace()).count();
    let (cells, count) = (line.trim(), line.trim().len());
    let stray = cells.char_indices().find(|it| !matches!(it.1, '.' | '#'));
    let reason = match stray {
        Some((_, found)) => format!("found {found:?}, but a mask uses `.` (cell) and `#` (solid)"),
        None if count == cols => return Ok(()),
        None => format!("this row has {count} cells, but the first has {cols}"),
    };
    let at = stray.map_or(count.min(cols), |(at, _)| at);
    Err(MazeError::syntax(number, indent + at + 1, reason))
}

fn check_one_piece(mut pieces: impl Iterator<Item = Cell>) -> Result<(), MazeError> {
    let named: Vec<String> = (pieces.by_ref().take(PIECES_NAMED))
        .map(|cell| cell.to_string())
        .collect();
    let (list, unnamed) = (named.join(", "), pieces.count());
    let found = match named.len() + unnamed {
        1 => return Ok(()),
        0 => "all solid".to_owned(),
        count if unnamed == 0 => format!("in {count} pieces, at {list}"),
        count => format!("in {count} pieces, at {list} and {unnamed} more"),
    };
    let allowed = "one piece, connected by the sides of its cells";
    Err(MazeError::setting("the mask", found, allowed))
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, cell) in self.size.cells().enumerate() {
            if cell.col == 0 && index > 0 {
                f.write_str(if cell.row == 0 { "\n\n" } else { "\n" })?;
            }
            f.write_str(if self.solid.get(index) { "#" } else { "." })?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Mask {
    type Error = MazeError;

    fn try_from(text: String) -> Result<Self, MazeError> {
        Self::from_text(&text)
    }
}

impl From<Mask> for String {
    fn from(mask: Mask) -> Self {
        mask.to_string()
    }
}
