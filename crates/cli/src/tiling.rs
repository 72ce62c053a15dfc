//! The flags that make a maze of hexagons, triangles or rings.

use bevy_maze_core::{
    grid::{MazeError, MazeSize},
    tiling::TilingConfig,
};

use crate::failure::Failure;

/// What `--size` says.
#[derive(Clone, Copy)]
pub enum Size {
    Grid(MazeSize),
    /// The rings, or the cells along a side of a tiling's own outline.
    Side(u32),
}

pub fn size(text: &str) -> Result<Size, MazeError> {
    (text.trim().parse().map(Size::Side)).or_else(|_| text.parse().map(Size::Grid))
}

impl Size {
    /// For square cells.
    pub fn grid(self) -> Result<MazeSize, Failure> {
        match self {
            Self::Grid(size) => Ok(size),
            Self::Side(side) => Err(format!(
                "size is \"{side}\", but must be COLSxROWS or COLSxROWSxFLOORS, such as 11x11x3, unless there is a --tiling"
            )
            .into()),
        }
    }

    pub fn apply(self, config: TilingConfig) -> Result<TilingConfig, Failure> {
        match self {
            // The size that `stats` gives for rings is taken too.
            Self::Grid(size) if config.tiling().topology().is_concentric() && size.cols != size.rows && config.clone().with_size(size).check().ok() != Some(size) => {
                Err("rings have no columns: give their count, as in --size 8, and --floors for more floors".into())
            }
            Self::Grid(size) => Ok(config.with_size(size)),
            Self::Side(side) => Ok(config.with_outline(side)),
        }
    }
}
