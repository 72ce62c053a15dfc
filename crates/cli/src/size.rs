//! The `--size` flag.

use bevy_maze_core::{
    grid::{MazeError, MazeSize},
    tiling::TilingConfig,
};

#[derive(Clone, Copy)]
pub enum Size {
    Grid(MazeSize),
    /// The number of rings, or of cells along one side of a big hexagon or triangle.
    Side(u32),
}

impl Size {
    pub fn parse(text: &str) -> Result<Self, MazeError> {
        (text.trim().parse().map(Self::Side)).or_else(|_| text.parse().map(Self::Grid))
    }

    /// The size of a level with square cells.
    pub fn grid(self) -> Result<MazeSize, MazeError> {
        let allowed = "COLSxROWS or COLSxROWSxFLOORS, such as 11x11x3, unless there is a --tiling";
        match self {
            Self::Grid(size) => Ok(size),
            Self::Side(side) => Err(MazeError::setting("size", format!("\"{side}\""), allowed)),
        }
    }

    pub fn apply(self, config: TilingConfig) -> Result<TilingConfig, &'static str> {
        let size = match self {
            Self::Grid(size) => size,
            Self::Side(side) => return Ok(config.with_outline(side)),
        };
        let config = config.with_size(size);
        // Rings also accept the size that `stats` reports for them.
        let has_columns = size.cols != size.rows && config.check().ok() != Some(size);
        if config.tiling().topology().is_concentric() && has_columns {
            return Err(
                "rings have no columns: give their count, as in --size 8, and --floors for more floors",
            );
        }
        Ok(config)
    }
}
