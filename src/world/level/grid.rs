use bevy::prelude::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    dungeon::Dungeon,
    endless::EndlessMaze,
    geometry::{Ladder, MazeLayout, TiledPlan},
    grid::{Cell, Direction, Maze, MazeError, Passages, is_walkable},
    tiling::TiledMaze,
};

/// A level's walls: square with edges or without, or tiled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grid {
    Maze(Maze),
    Endless(EndlessMaze),
    Tiled(TiledMaze),
}

/// A variant of [`Grid`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GridKind {
    Maze,
    Endless,
    Tiled,
}

impl Grid {
    /// Its squares. Those of a tiled maze are only the ground that it stands on.
    pub(crate) fn passages(&self) -> &(dyn Passages + Sync) {
        match self {
            Self::Maze(maze) => maze,
            Self::Endless(endless) => endless,
            Self::Tiled(maze) => maze.ground(),
        }
    }

    #[inline]
    pub(crate) fn maze(&self) -> Option<&Maze> {
        match self {
            Self::Maze(maze) => Some(maze),
            _ => None,
        }
    }

    pub(crate) fn endless(&self) -> Option<&EndlessMaze> {
        match self {
            Self::Endless(endless) => Some(endless),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn tiled(&self) -> Option<&TiledMaze> {
        match self {
            Self::Tiled(maze) => Some(maze),
            _ => None,
        }
    }

    pub(crate) fn entrance(&self) -> Cell {
        match self {
            Self::Maze(maze) => maze.entrance(),
            Self::Endless(_) => Cell::default(),
            Self::Tiled(maze) => maze.entrance(),
        }
    }

    pub(crate) fn exits(&self) -> &[Cell] {
        match self {
            Self::Maze(maze) => maze.exits(),
            Self::Endless(_) => &[],
            Self::Tiled(maze) => maze.exits(),
        }
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        match self {
            Self::Maze(maze) => maze.seed(),
            Self::Endless(endless) => Some(endless.seed()),
            Self::Tiled(maze) => maze.seed(),
        }
    }

    /// Whether it has a cell. A solid square counts.
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (self.tiled()).map_or_else(
            || self.passages().contains(cell),
            |maze| maze.contains(cell),
        )
    }

    pub(crate) fn is_walkable(&self, cell: Cell) -> bool {
        (self.tiled()).map_or_else(
            || is_walkable(self.passages(), cell),
            |maze| maze.contains(cell),
        )
    }

    /// Checks that the body gets everywhere.
    pub(crate) fn check(&self, layout: &MazeLayout) -> Result<(), MazeError> {
        match self.tiled() {
            Some(maze) => layout.tiled(maze).map(drop),
            None => layout.check(self.passages()),
        }
    }

    /// With a layout that has passed that check, if it is tiled.
    #[inline]
    pub(crate) fn plan(&self, &layout: &MazeLayout) -> Option<TiledPlan<'_>> {
        self.tiled().map(|maze| TiledPlan { maze, layout })
    }

    /// The cell that a body at a point of its own space is in, whether or not it has that.
    pub(crate) fn locate(&self, layout: &MazeLayout, point: Vec3) -> Cell {
        (self.plan(layout)).map_or_else(
            || layout.locate(self.passages(), point),
            |plan| plan.locate(point),
        )
    }

    /// Where feet rest in the middle of a cell.
    pub(crate) fn standing_point(&self, layout: &MazeLayout, cell: Cell) -> Vec3 {
        (self.plan(layout)).map_or_else(
            || layout.standing_point(self.passages(), cell),
            |plan| plan.cell_center(cell),
        )
    }

    /// The ladder at the `Up` or `Down` side of a cell, if it has one.
    pub(crate) fn ladder_at(
        &self,
        layout: &MazeLayout,
        cell: Cell,
        side: Direction,
    ) -> Option<Ladder> {
        let lower = cell.min(cell.neighbor(side));
        match self.plan(layout) {
            Some(plan) => plan.maze.leads_up(lower).then(|| plan.ladder(lower)),
            None => layout.ladder_at(self.passages(), cell, side),
        }
    }

    /// Points in its own space that a body can follow along a route.
    pub(crate) fn waypoints(
        &self,
        layout: &MazeLayout,
        dungeon: Option<&Dungeon>,
        route: &[Cell],
    ) -> Vec<Vec3> {
        (self.plan(layout)).map_or_else(
            || layout.waypoints(self.passages(), dungeon, route),
            |plan| plan.waypoints(route),
        )
    }
}
