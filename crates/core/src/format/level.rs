//! What a file holds.

use std::{fmt, path::PathBuf};

use serde::Serialize;

use super::{Format, LevelSettings, MapFrame};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    dungeon::{Dungeon, SpawnPoint, SpawnRules},
    geometry::MazeLayout,
    grid::{Bits, Cell, Maze, MazeError, MazeSize},
    solve::{MazeStats, Route},
    tiling::TiledMaze,
};

/// What a file holds: a maze, and whatever its format keeps beside it.
///
/// ```
/// use bevy_maze_core::format::{Format, Level, ReadOptions, WriteOptions};
///
/// let level = Level::read(b"#####\n#S G#\n#####\n", &ReadOptions::default())?;
/// let mut file = Vec::new();
/// level.write(&mut file, Format::Micromouse, &WriteOptions::default())?;
/// assert_eq!(file, b"o---o---o\n| S   G |\no---o---o\n");
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "bevy", derive(Asset, TypePath))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::format::level")]
pub struct Level {
    /// The walls, the entrance and the exits. If the level is [`tiled`](Self::tiled), it is one cell.
    pub maze: Maze,
    /// A maze of hexagons, triangles or rings, in place of [`maze`](Self::maze).
    pub tiled: Option<TiledMaze>,
    /// The rooms, doors and keys of a dungeon.
    pub dungeon: Option<Dungeon>,
    /// The measures, if the file gives them.
    pub layout: Option<MazeLayout>,
    /// What to place in it.
    pub spawns: SpawnRules,
    /// How a drawing or a picture became cells.
    pub reading: Option<Reading>,
    /// What is amiss in the file, such as a dungeon that cannot be won. Each line starts with `warning:`.
    pub warnings: Vec<String>,
    /// The files that [`open`](Self::open) read: the one named, and those that it refers to.
    pub files: Vec<PathBuf>,
    /// Where it lies, if it came from a robot's map.
    pub(super) frame: Option<MapFrame>,
    /// The cells of a Moving AI map that are water.
    pub(super) water: Bits,
    /// What it was generated from, seed included. [`Format::Ron`] writes these.
    pub(super) settings: Option<LevelSettings>,
}

/// How a drawing or a picture became cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reading {
    /// It lies on the odd/even lattice: the odd tiles are cells, with thin walls between them.
    Lattice,
    /// Every tile is a cell, and the walls are solid cells.
    Tiles,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lattice => "cells with thin walls, on the odd/even lattice",
            Self::Tiles => "one cell per tile",
        })
    }
}

impl From<Maze> for Level {
    fn from(maze: Maze) -> Self {
        Self {
            maze,
            tiled: None,
            dungeon: None,
            layout: None,
            spawns: SpawnRules::default(),
            reading: None,
            warnings: Vec::new(),
            files: Vec::new(),
            frame: None,
            water: Bits::default(),
            settings: None,
        }
    }
}

impl From<(Maze, Dungeon)> for Level {
    fn from((maze, dungeon): (Maze, Dungeon)) -> Self {
        let (dungeon, level) = (Some(dungeon), maze.into());
        Self { dungeon, ..level }
    }
}

impl From<TiledMaze> for Level {
    fn from(maze: TiledMaze) -> Self {
        let cell = Maze::new(MazeSize::new(1, 1, 1)).expect("one cell is within the limits");
        let (tiled, level) = (Some(maze), cell.into());
        Self { tiled, ..level }
    }
}

impl Level {
    /// The seed that it was generated from, whatever its tiling.
    pub fn seed(&self) -> Option<u64> {
        self.tiled
            .as_ref()
            .map_or(self.maze.seed(), TiledMaze::seed)
    }

    /// Its size, whatever its tiling.
    pub fn size(&self) -> MazeSize {
        (self.tiled.as_ref()).map_or(self.maze.size(), TiledMaze::size)
    }

    /// The measures that exports use: its layout, or those of the robot's map that it came from, or the defaults.
    pub fn measures(&self) -> MazeLayout {
        (self.layout.or(self.frame.map(MapFrame::layout))).unwrap_or_default()
    }

    /// Its entrance and its exits, whatever its tiling.
    pub fn ends(&self) -> (Cell, &[Cell]) {
        match &self.tiled {
            Some(maze) => (maze.entrance(), maze.exits()),
            None => (self.maze.entrance(), self.maze.exits()),
        }
    }

    /// Its statistics, whatever its tiling.
    pub fn stats(&self) -> MazeStats {
        (self.tiled.as_ref()).map_or_else(|| self.maze.stats(), TiledMaze::stats)
    }

    /// A way from its entrance to an exit: the shortest, or in a dungeon by way of the keys.
    pub fn solution(&self) -> Option<Route> {
        let (start, _) = self.ends();
        match (&self.tiled, &self.dungeon) {
            (Some(maze), _) => maze.route_to_exit(start),
            (None, Some(dungeon)) => dungeon.route_to_win(&self.maze, start, |_| false),
            (None, None) => self.maze.route_to_exit(start),
        }
    }

    /// The points that its spawn rules place.
    pub fn spawn_points(&self) -> Result<Vec<SpawnPoint>, MazeError> {
        match &self.tiled {
            Some(maze) => self.spawns.place_tiled(maze),
            None => self.spawns.place(&self.maze, self.dungeon.as_ref()),
        }
    }

    /// Nothing is known beyond a map's pixels, so a level of those has no gaps.
    pub(super) fn set_frame(&mut self, frame: MapFrame) {
        let gaps = self.maze.gaps().filter(|_| frame.wall_thickness == 0.0);
        for (cell, side) in Vec::from_iter(gaps) {
            self.maze.set_side(cell, side, false);
        }
        self.frame = Some(frame);
    }

    /// Records a fault of the level, or a part of the file that it lacks. An ambiguous file is an error.
    pub(super) fn warn(&mut self, fault: impl fmt::Display) {
        self.warnings.push(format!("warning: {fault}"));
    }

    pub(super) fn check_flat(&self, format: Format) -> Result<(), MazeError> {
        format.check_flat(self.maze.size())
    }
}
