//! Whether a format can hold a level, known from its size alone.

use super::{Format, Level, LevelSettings, WriteOptions};
use crate::{
    grid::{Maze, MazeError, MazeSize},
    level::endless_conflict,
    tiling::{Tiling, TilingConfig},
};

/// The most cells in a model, and in the model of a tiling, whose cells have many more faces.
const MAX_MODEL_CELLS: [usize; 2] = [1 << 20, 1 << 18];

impl Format {
    pub(super) fn check_flat(self, size: MazeSize) -> Result<(), MazeError> {
        if size.floors == 1 {
            return Ok(());
        }
        let format = format!("the {self} format");
        let floors = format!("{} floors", size.floors);
        Err(MazeError::conflict(
            format,
            floors,
            "the format supports only one floor",
        ))
    }

    /// Refuses cells of a shape, or in a number, that the format has no room for.
    pub(super) fn check_cells(
        self,
        size: MazeSize,
        tiling: Option<Tiling>,
    ) -> Result<(), MazeError> {
        use Format::{Glb, Json, Maz, Mjcf, Png, Ron, Sdf, Svg, Text, Tmj};
        let most = MAX_MODEL_CELLS[usize::from(tiling.is_some())];
        match (self, tiling) {
            (Glb | Mjcf | Sdf, _) if size.cell_count() > most => {
                let allowed = format!("at most {most} cells, the limit for a model");
                Err(MazeError::setting("size", size, allowed).past_limit())
            }
            (Glb | Mjcf | Sdf | Svg | Png | Json | Ron, _) | (Text | Tmj, None) => Ok(()),
            (_, Some(tiling)) => Err(MazeError::conflict(
                format!("the {self} format"),
                format!("tiling {tiling}"),
                "the format supports only square cells: use svg, png, json, ron, glb, mjcf or sdf",
            )),
            (Maz, _) if size.floors == 1 && size.cols != size.rows => {
                let (format, maze) = ("the maz format", format!("a {size} maze"));
                Err(MazeError::conflict(format, maze, "it holds a square"))
            }
            _ => self.check_flat(size),
        }
    }
}

impl Level {
    /// The maze, for a format that holds one floor of square cells.
    pub(super) fn flat_maze(&self, format: Format) -> Result<&Maze, MazeError> {
        let maze = self.square_maze()?;
        format.check_flat(maze.size()).map(|()| maze)
    }

    /// The size, for writing the level to a file.
    pub(super) fn finite_size(&self) -> Result<MazeSize, MazeError> {
        let reason = "a file holds a finite maze";
        (self.size()).ok_or_else(|| endless_conflict("writing a file", reason))
    }
}

impl LevelSettings {
    /// Checks that a format can hold a level of this size and shape, without generating the level.
    pub fn check_format(&self, format: Format, options: &WriteOptions) -> Result<(), MazeError> {
        let (size, shape) = (self.config.size()?, self.tiling().map(TilingConfig::tiling));
        format.check_cells(size, shape)?;
        (format.codec()?.check_size)(self, size, options)
    }
}
