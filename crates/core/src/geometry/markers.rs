//! Marker components on the plugin's entities, which a game can query and decorate.

use bevy_math::{Quat, Vec3};

#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::grid::{Cell, Direction};

/// A piece of wall, or of a landing's rail. Its transform is at the centre of its bounding box.
///
/// [`WallEntities`](super::WallEntities) sets how much wall one entity holds. In a tiled maze,
/// `min` and `max` are both the cell that it belongs to, and `side` is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Wall {
    /// The north-west corner of the cells that the wall runs along.
    pub min: Cell,
    /// The south-east corner of those cells.
    pub max: Cell,
    /// The side of those cells that it closes. `None` for a post, a rail or a whole chunk's walls.
    pub side: Option<Direction>,
    /// The size of its bounding box, in metres.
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
    /// The north-west corner of the cells on the slab.
    pub min: Cell,
    /// The south-east corner of those cells.
    pub max: Cell,
}

/// The slab over a chunk of the top floor. In a maze without a roof it covers only the solid cells,
/// which include those above a tall room.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::markers")]
pub struct Roof {
    /// The north-west corner of the cells under the slab.
    pub min: Cell,
    /// The south-east corner of those cells.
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
    /// Where a climber's feet end: the centre of the hatch, level with the upper floor.
    pub top: Vec3,
    /// The direction that a climber faces. The rungs are on that edge of the hatch.
    pub facing: Direction,
    /// An extra rotation of `facing` about Y, in radians. It is 0 except in a tiled maze.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub turn: f32,
}

impl Ladder {
    /// The direction that a climber faces, in the maze entity's space. In 2D, use the ladder
    /// transform's +Y instead.
    pub fn ahead(&self) -> Vec3 {
        Quat::from_rotation_y(self.turn) * self.facing.to_vec3()
    }
}

/// The entrance. Its transform is on the floor at the centre of the cell, facing an open side.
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
