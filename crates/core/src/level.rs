//! A level as plain data, and the settings that generate one.

mod config;
mod frame;
mod grid;
mod run;
mod settings;

use std::{borrow::Cow, fmt, path::PathBuf};

use serde::Serialize;

pub use self::{config::LevelConfig, grid::Grid, run::RunConfig, settings::LevelSettings};
pub(crate) use self::{frame::MapFrame, grid::endless_conflict};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    dungeon::{Dungeon, SpawnPoint, SpawnRules},
    geometry::MazeLayout,
    grid::{Bits, Cancel, Cell, Maze, MazeError, MazeSize, Passages},
    solve::{MazeStats, Route},
    tiling::TiledMaze,
};

/// A maze with everything that belongs to it: a dungeon, a layout and spawn rules.
///
/// The [`format`](crate::format) module reads and writes levels.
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
    /// The walls, the entrance and the exits.
    pub grid: Grid,
    /// The rooms, doors and keys of a dungeon.
    pub dungeon: Option<Dungeon>,
    /// The dimensions in metres, if the level has its own.
    pub layout: Option<MazeLayout>,
    /// The rules that place spawn points.
    pub spawns: SpawnRules,
    /// The name of its theme, if it has one of its own.
    pub theme: Option<String>,
    /// How a drawing or a picture became cells.
    pub reading: Option<Reading>,
    /// Problems found while reading, such as an unwinnable dungeon. Each starts with `warning:`.
    pub warnings: Vec<String>,
    /// The files that [`open`](Self::open) read: the main file, and any that it refers to.
    pub files: Vec<PathBuf>,
    /// The position and scale of the ROS map that the level was read from.
    pub(crate) frame: Option<MapFrame>,
    /// The cells of a Moving AI map that are water.
    pub(crate) water: Bits,
    /// What it was generated from, seed included. A `.maze.ron` file stores this.
    pub(crate) config: Option<LevelConfig>,
}

/// How a drawing or a picture became cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reading {
    /// Tiles with odd coordinates are cells, and the tiles between them are thin walls.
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

/// Converts a [`Maze`], a tiled maze, an endless maze or a [`Grid`].
impl<G: Into<Grid>> From<G> for Level {
    fn from(grid: G) -> Self {
        Self {
            grid: grid.into(),
            dungeon: None,
            layout: None,
            spawns: SpawnRules::default(),
            theme: None,
            reading: None,
            warnings: Vec::new(),
            files: Vec::new(),
            frame: None,
            water: Bits::default(),
            config: None,
        }
    }
}

impl From<(Maze, Dungeon)> for Level {
    fn from((maze, dungeon): (Maze, Dungeon)) -> Self {
        let (dungeon, level) = (Some(dungeon), maze.into());
        Self { dungeon, ..level }
    }
}

impl LevelConfig {
    /// Generates the level. Without a seed, each call gives a different one.
    pub fn generate(&self) -> Result<Level, MazeError> {
        self.generate_unless(&MazeLayout::default(), &Cancel::default())
    }

    /// Like [`generate`](Self::generate), but furnishes for a layout, and fails soon after
    /// `cancel` is set.
    #[doc(hidden)]
    pub fn generate_unless(
        &self,
        layout: &MazeLayout,
        cancel: &Cancel,
    ) -> Result<Level, MazeError> {
        let mut level: Level = match self {
            Self::Maze(config) => config.generate_unless(cancel)?.into(),
            Self::Dungeon(config) => config.generate_for(layout, cancel)?.into(),
            Self::Tiling(config) => config.generate_unless(cancel)?.into(),
        };
        if let Some(dungeon) = level
            .dungeon
            .as_ref()
            .filter(|it| it.model_scenes().next().is_some())
        {
            let MazeLayout {
                cell_size,
                floor_height,
                ..
            } = dungeon.furniture().layout;
            level.layout = Some(MazeLayout {
                cell_size,
                floor_height,
                ..*layout
            })
            .filter(|it| it != layout);
        }
        level.config = level.seed().map(|seed| self.clone().with_seed(seed));
        Ok(level)
    }
}

impl Level {
    /// The maze, if it is finite and has square cells.
    #[inline]
    pub fn maze(&self) -> Option<&Maze> {
        self.grid.maze()
    }

    /// The maze, if it has hexagons, triangles or rings.
    #[inline]
    pub fn tiled(&self) -> Option<&TiledMaze> {
        self.grid.tiled()
    }

    /// The seed that the level was generated from, if it is known.
    pub fn seed(&self) -> Option<u64> {
        self.grid.seed()
    }

    /// The size in cells. An endless maze has none.
    pub fn size(&self) -> Option<MazeSize> {
        self.grid.size()
    }

    /// The dimensions that exports use: the level's layout, or else the scale of the ROS map that
    /// it was read from, or else the defaults.
    pub fn measures(&self) -> MazeLayout {
        (self.layout.or(self.frame.map(MapFrame::layout))).unwrap_or_default()
    }

    /// The entrance and the exits.
    pub fn ends(&self) -> (Cell, &[Cell]) {
        (self.grid.entrance(), self.grid.exits())
    }

    /// Counts dead ends, loops and more. An endless maze has no statistics.
    pub fn stats(&self) -> Option<MazeStats> {
        match &self.grid {
            Grid::Maze(maze) => Some(maze.stats()),
            Grid::Endless(_) => None,
            Grid::Tiled(maze) => Some(maze.stats()),
        }
    }

    /// The shortest route from the entrance to an exit. In a dungeon it collects the keys it needs.
    pub fn solution(&self) -> Option<Route> {
        let start = self.grid.entrance();
        match (&self.grid, &self.dungeon) {
            (Grid::Maze(maze), Some(dungeon)) => dungeon.route_to_win(maze, start, |_| false),
            (Grid::Maze(maze), None) => maze.route_to_exit(start),
            (Grid::Endless(_), _) => None,
            (Grid::Tiled(maze), _) => maze.route_to_exit(start),
        }
    }

    /// Places the spawn points that the level's rules ask for.
    pub fn spawn_points(&self) -> Result<Vec<SpawnPoint>, MazeError> {
        self.fitted()?.spawn_points_or(&self.spawns)
    }

    /// The level with its props [fitted](Dungeon::fitted) to its [dimensions](Self::measures).
    pub fn fitted(&self) -> Result<Cow<'_, Self>, MazeError> {
        let both = self.dungeon.as_ref().zip(self.maze());
        let dungeon = both
            .map(|(it, maze)| it.fitted(maze, &self.measures()))
            .transpose()?;
        Ok(match dungeon.is_none() || dungeon == self.dungeon {
            true => Cow::Borrowed(self),
            false => Cow::Owned(Self {
                dungeon,
                ..self.clone()
            }),
        })
    }

    /// Like [`spawn_points`](Self::spawn_points), but uses `fallback` if the level has no rules.
    #[doc(hidden)]
    pub fn spawn_points_or(&self, fallback: &SpawnRules) -> Result<Vec<SpawnPoint>, MazeError> {
        let rules = Some(&self.spawns)
            .filter(|it| !it.is_empty())
            .unwrap_or(fallback);
        match &self.grid {
            Grid::Maze(maze) => rules.place(maze, self.dungeon.as_ref()),
            Grid::Tiled(maze) => rules.place_tiled(maze),
            Grid::Endless(_) if rules.is_empty() => Ok(Vec::new()),
            Grid::Endless(_) => {
                let reason = "spawn things as chunks come, from an observer of `Chunk`";
                Err(endless_conflict("SpawnRules", reason))
            }
        }
    }

    /// A hash of its walls, ends, doors, keys and levers, and of a game's `state`.
    #[doc(hidden)]
    pub fn checksum(&self, state: &impl Serialize) -> u64 {
        let parts = (self.dungeon.as_ref())
            .map(|it| (it.doors(), it.keys(), it.levers(), it.props().len()));
        let mut hasher = Fnv(0xcbf2_9ce4_8422_2325);
        // Equal mazes may store their walls differently, so their cells are read one by one.
        if let Some(maze) = self.maze() {
            maze.size().cells().for_each(|it| {
                hasher.add(maze.open_sides(it).bits() | u8::from(maze.is_solid(it)) << 6)
            });
        }
        let grid = self.maze().is_none().then_some(&self.grid);
        // Nothing in these fails to serialise.
        _ = serde_json::to_writer(&mut hasher, &(grid, self.seed(), self.ends(), parts, state));
        hasher.0
    }

    /// Lets clones of the walls use the same memory, until one of them is edited.
    #[doc(hidden)]
    pub fn share(&mut self) {
        match &mut self.grid {
            Grid::Maze(maze) => maze.planes.share(),
            Grid::Tiled(maze) => maze.open.share(),
            Grid::Endless(_) => {}
        }
    }

    /// Checks that the dungeon, if there is one, fits the maze.
    pub fn check_dungeon(&self) -> Result<(), MazeError> {
        match (&self.dungeon, &self.grid) {
            (None, _) => Ok(()),
            (Some(dungeon), Grid::Maze(maze)) => dungeon.check(maze),
            (_, Grid::Endless(_)) => Err(endless_conflict("Dungeon", "a dungeon is finite")),
            (_, Grid::Tiled(_)) => {
                let reason = "a dungeon has square cells";
                Err(MazeError::conflict("Dungeon", "a tiled maze", reason))
            }
        }
    }

    /// The maze, for code that only handles finite mazes of square cells.
    pub(crate) fn square_maze(&self) -> Result<&Maze, MazeError> {
        self.maze().ok_or_else(not_square)
    }

    pub(crate) fn square_maze_mut(&mut self) -> Result<&mut Maze, MazeError> {
        match &mut self.grid {
            Grid::Maze(maze) => Ok(maze),
            _ => Err(not_square()),
        }
    }

    /// Nothing is known beyond a map's pixels, so a level with a cell per pixel has no outer gaps.
    pub(crate) fn set_frame(&mut self, frame: MapFrame) {
        if let Grid::Maze(maze) = &mut self.grid
            && frame.wall_thickness == 0.0
        {
            for (cell, side) in Vec::from_iter(maze.gaps()) {
                maze.set_side(cell, side, false);
            }
        }
        self.frame = Some(frame);
    }

    /// Records a problem with the level, or a part of its file that was skipped.
    pub(crate) fn warn(&mut self, fault: impl fmt::Display) {
        self.warnings.push(format!("warning: {fault}"));
    }
}

/// The FNV-1a hash of what is written.
struct Fnv(u64);

impl Fnv {
    fn add(&mut self, byte: u8) {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
}

impl std::io::Write for Fnv {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        bytes.iter().for_each(|&it| self.add(it));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

fn not_square() -> MazeError {
    MazeError::file("this needs a finite maze of square cells")
}
