//! The cells and walls of a level, whatever their shape.

use bevy_math::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    endless::EndlessMaze,
    geometry::{Ladder, MazeLayout, footprint},
    grid::{Cell, Direction, Maze, MazeError, MazeSize, Passages, is_walkable},
    tiling::TiledMaze,
};

/// A level's cells and walls, with its entrance and exits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, derive_more::From)]
#[serde(rename_all = "lowercase")]
pub enum Grid {
    /// A finite maze of square cells.
    Maze(Maze),
    /// An infinite maze of square cells.
    Endless(EndlessMaze),
    /// A maze of hexagons, triangles or rings.
    Tiled(TiledMaze),
}

impl Grid {
    /// Its cells and walls.
    #[doc(hidden)]
    #[inline]
    pub fn passages(&self) -> &(dyn Passages + Sync) {
        match self {
            Self::Maze(maze) => maze,
            Self::Endless(endless) => endless,
            Self::Tiled(maze) => maze,
        }
    }

    /// The maze, if it is finite and has square cells.
    #[inline]
    pub fn maze(&self) -> Option<&Maze> {
        match self {
            Self::Maze(maze) => Some(maze),
            _ => None,
        }
    }

    /// The maze, if it is endless.
    #[inline]
    pub fn endless(&self) -> Option<&EndlessMaze> {
        match self {
            Self::Endless(endless) => Some(endless),
            _ => None,
        }
    }

    /// The maze, if it has hexagons, triangles or rings.
    #[inline]
    pub fn tiled(&self) -> Option<&TiledMaze> {
        match self {
            Self::Tiled(maze) => Some(maze),
            _ => None,
        }
    }

    /// The starting cell. In an endless maze it is the origin.
    pub fn entrance(&self) -> Cell {
        match self {
            Self::Maze(maze) => maze.entrance(),
            Self::Endless(_) => Cell::default(),
            Self::Tiled(maze) => maze.entrance(),
        }
    }

    /// The exit cells. An endless maze has none.
    pub fn exits(&self) -> &[Cell] {
        match self {
            Self::Maze(maze) => maze.exits(),
            Self::Endless(_) => &[],
            Self::Tiled(maze) => maze.exits(),
        }
    }

    /// The seed that the maze was generated from, if it is known.
    pub fn seed(&self) -> Option<u64> {
        match self {
            Self::Maze(maze) => maze.seed(),
            Self::Endless(endless) => Some(endless.seed()),
            Self::Tiled(maze) => maze.seed(),
        }
    }

    /// The size in cells. An endless maze has none.
    pub fn size(&self) -> Option<MazeSize> {
        match self {
            Self::Maze(maze) => Some(maze.size()),
            Self::Endless(_) => None,
            Self::Tiled(maze) => Some(maze.size()),
        }
    }

    /// The size in squares of `cell_size` that cover the maze, whatever the shape of its cells.
    /// Chunks are counted in these. An endless maze has none.
    #[inline]
    pub fn footprint(&self) -> Option<MazeSize> {
        match self {
            Self::Tiled(maze) => footprint(maze),
            _ => self.size(),
        }
    }

    /// Moves the entrance to a walkable cell. Fails in an endless maze.
    pub fn set_entrance(&mut self, cell: Cell) -> Result<(), MazeError> {
        match self {
            Self::Maze(maze) => maze.set_entrance(cell),
            Self::Endless(_) => Err(endless_conflict("an entrance", "it starts at the origin")),
            Self::Tiled(maze) => maze.set_entrance(cell),
        }
    }

    /// Replaces the exits with one or more walkable cells. Fails in an endless maze.
    pub fn set_exits(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), MazeError> {
        match self {
            Self::Maze(maze) => maze.set_exits(cells),
            Self::Endless(_) => Err(endless_conflict("exits", "it has none")),
            Self::Tiled(maze) => maze.set_exits(cells),
        }
    }

    /// Whether a cell exists. A solid square cell counts.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Tiled(maze) => maze.contains(cell),
            _ => self.passages().contains(cell),
        }
    }

    /// Whether a cell exists and is not solid.
    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        is_walkable(self.passages(), cell)
    }

    /// Checks that the body gets everywhere.
    #[doc(hidden)]
    pub fn check(&self, layout: &MazeLayout) -> Result<(), MazeError> {
        match self.tiled() {
            Some(maze) => layout.tiled(maze).map(drop),
            None => layout.check(self.passages()),
        }
    }

    /// The cell of a body at a point in the maze's own space, whether or not the maze has it.
    #[doc(hidden)]
    #[inline]
    pub fn locate(&self, layout: &MazeLayout, point: Vec3) -> Cell {
        layout.locate(self.passages(), point)
    }

    /// Where feet rest in the middle of a cell.
    #[doc(hidden)]
    #[inline]
    pub fn standing_point(&self, layout: &MazeLayout, cell: Cell) -> Vec3 {
        layout.standing_point(self.passages(), cell)
    }

    /// The ladder at the `Up` or `Down` side of a cell, if it has one.
    #[doc(hidden)]
    #[inline]
    pub fn ladder_at(&self, layout: &MazeLayout, cell: Cell, side: Direction) -> Option<Ladder> {
        layout.ladder_at(self.passages(), cell, side)
    }
}

/// The error for something that only a finite maze can have.
pub(crate) fn endless_conflict(what: &str, reason: &str) -> MazeError {
    MazeError::conflict(what, "an endless maze", reason)
}
