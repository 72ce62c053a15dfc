//! How to generate a level's maze.

use crate::{
    dungeon::DungeonConfig,
    generate::MazeConfig,
    grid::{MazeError, MazeSize},
    tiling::TilingConfig,
};

/// How to generate a level: the config of a maze, a dungeon or a tiling. Each converts into it.
#[derive(Clone, Debug, PartialEq, derive_more::From)]
pub enum LevelConfig {
    /// A maze of square cells.
    Maze(MazeConfig),
    /// Rooms, corridors, doors and keys.
    Dungeon(DungeonConfig),
    /// A maze of hexagons, triangles or rings.
    Tiling(TilingConfig),
}

impl LevelConfig {
    /// Checks every setting without generating anything, and returns the level's size.
    pub fn check(&self) -> Result<MazeSize, MazeError> {
        match self {
            Self::Maze(config) => config.check().map(|()| config.size()),
            Self::Dungeon(config) => config.check().map(|()| config.size()),
            Self::Tiling(config) => config.check(),
        }
    }

    /// Like [`check`](Self::check), but returns the level's [footprint](super::Grid::footprint).
    #[doc(hidden)]
    pub fn footprint(&self) -> Result<MazeSize, MazeError> {
        match self {
            Self::Tiling(config) => config.ground(),
            _ => self.check(),
        }
    }

    /// The size that the level will have, if that size is valid.
    pub fn size(&self) -> Result<MazeSize, MazeError> {
        match self {
            Self::Maze(config) => config.size().check().map(|()| config.size()),
            Self::Dungeon(config) => config.size().check().map(|()| config.size()),
            Self::Tiling(config) => config.check(),
        }
    }

    /// The seed, if one is set.
    pub fn seed(&self) -> Option<u64> {
        match self {
            Self::Maze(config) => config.seed(),
            Self::Dungeon(config) => config.seed(),
            Self::Tiling(config) => config.seed(),
        }
    }

    /// Sets the seed. Generation is deterministic: the same config and seed give the same level.
    pub fn with_seed(self, seed: u64) -> Self {
        match self {
            Self::Maze(config) => config.with_seed(seed).into(),
            Self::Dungeon(config) => config.with_seed(seed).into(),
            Self::Tiling(config) => config.with_seed(seed).into(),
        }
    }
}
