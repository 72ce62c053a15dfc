//! What the plugin's entities are, for games to decorate.

use bevy_math::{Quat, Vec3};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{Cell, Direction};

/// A piece of wall, or of a landing's rail. Its transform is at the middle of its box.
///
/// How much one entity holds is set by [`WallEntities`](super::WallEntities). In a tiled maze both
/// its cells are the one that it belongs to, and it has no side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Wall {
    /// The north-west of the cells that it runs along.
    pub min: Cell,
    /// The south-east of them.
    pub max: Cell,
    /// The side of those cells that it closes. `None` for a post, a rail or a whole chunk's walls.
    pub side: Option<Direction>,
    /// The box around it, in metres.
    pub size: Vec3,
}

impl Wall {
    /// Walls that close no single side of the cells from `min` to `max`.
    pub(super) fn over([min, max]: [Cell; 2], size: Vec3) -> Self {
        Self {
            min,
            max,
            side: None,
            size,
        }
    }
}

/// The slab under a chunk's cells, which is also the ceiling of those below.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Floor {
    /// The north-west of the cells that stand on it.
    pub min: Cell,
    /// The south-east of them.
    pub max: Cell,
}

/// The slab over a chunk of the top floor. Under open sky it covers only the solid cells,
/// which include those over a tall room.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Roof {
    /// The north-west of the cells under it.
    pub min: Cell,
    /// The south-east of them.
    pub max: Cell,
}

/// A ladder through a hatch. It has no collider. Its transform is at `foot`, facing the rungs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Ladder {
    /// The cell that it stands in.
    pub cell: Cell,
    /// Where a climber's feet start, under the middle of the hatch, in the maze entity's space.
    pub foot: Vec3,
    /// Where they end: the middle of the hatch, at the upper walking level.
    pub top: Vec3,
    /// The way that a climber faces. The rungs are on that edge of the hatch.
    pub facing: Direction,
    /// How far it is turned from that about Y, in radians. Only in a tiled maze is it not 0.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub turn: f32,
}

impl Ladder {
    /// The way that a climber faces, in the maze entity's space. In 2D, take its transform's +Y.
    pub fn ahead(&self) -> Vec3 {
        Quat::from_rotation_y(self.turn) * self.facing.to_vec3()
    }
}

/// The start. Its transform is on the floor in the middle of the cell, facing a way in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Entrance {
    /// The cell.
    pub cell: Cell,
}

/// An exit. Its transform is on the floor in the middle of the cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Exit {
    /// The cell.
    pub cell: Cell,
}
