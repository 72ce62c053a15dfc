//! Spawn points, and their poses within a cell.

use bevy_math::Vec3;
use serde::{Deserialize, Serialize};

use super::parts::RoomId;
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    grid::{Cell, Direction},
    layout::{CLEARANCE, MazeLayout},
};

/// A place for the game to spawn something, such as an enemy. Also a component on its entity.
///
/// [`MazeLayout::spawn_transform`](crate::geometry::MazeLayout::spawn_transform) gives that
/// entity's transform.
#[derive(Clone, Debug, Eq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub struct SpawnPoint {
    /// What to spawn here: the tag of a spawn rule or of a template's spot.
    pub tag: String,
    /// The cell that contains the point.
    pub cell: Cell,
    /// The room that it is in, if any.
    pub room: Option<RoomId>,
    /// Its position and facing in the cell. Without a pose it is in the middle, facing north. A
    /// template's spot faces the top of the drawing, so it rotates with the room.
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub pose: Option<SpawnPose>,
    /// For a template's spot, its room's quarter turns. It is not stored, but taken from the dungeon.
    #[cfg_attr(feature = "bevy", reflect(ignore))]
    pub(crate) turns: u8,
}

impl PartialEq for SpawnPoint {
    fn eq(&self, other: &Self) -> bool {
        (&self.tag, self.cell, self.room, self.pose)
            == (&other.tag, other.cell, other.room, other.pose)
    }
}

crate::impl_versioned! {
    SpawnPoint {
        tag: String,
        cell: Cell, room: Option<RoomId>;
        since 2: #[serde(default)] pose: Option<SpawnPose> = None
    } => Self { tag, cell, room, pose, turns: 0 }
}

impl SpawnPoint {
    /// A point with no pose.
    pub(crate) fn new(tag: impl Into<String>, cell: Cell, room: Option<RoomId>) -> Self {
        Self {
            tag: tag.into(),
            cell,
            room,
            pose: None,
            turns: 0,
        }
    }
}

/// Where in its cell a [`SpawnPoint`] stands, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub enum SpawnPose {
    /// At the middle of the wall on this side, facing away from it.
    Wall(Direction),
    /// Where the walls on these two sides meet, facing out between them.
    Corner(Direction, Direction),
    /// At the centre of a room, which may lie between cells.
    Center {
        /// Whether it is on the cell's east edge instead of halfway across.
        east: bool,
        /// Whether it is on the cell's south edge instead of halfway across.
        south: bool,
        /// The direction that it faces.
        facing: Direction,
    },
    /// At a marker of its room's model, by that marker's index.
    /// [`Heightfield::spawn_transform`](crate::dungeon::Heightfield::spawn_transform) gives its place.
    Marker(u16),
}

impl SpawnPose {
    /// Its offset from the middle of its cell, and the direction that it faces.
    pub(crate) fn place(self, layout: &MazeLayout) -> (Vec3, Vec3) {
        let against = |walls: Vec3| (walls * layout.corridor() / 2.0, -walls);
        match self {
            Self::Wall(side) => against(side.to_vec3()),
            Self::Marker(_) => (Vec3::ZERO, Vec3::NEG_Z),
            Self::Corner(a, b) => against(a.to_vec3() + b.to_vec3()),
            Self::Center {
                east,
                south,
                facing,
            } => {
                let halves = Vec3::new(east.into(), 0.0, south.into());
                (halves * layout.cell_size / 2.0, facing.to_vec3())
            }
        }
    }

    /// Where the middle of a body stands, from the middle of its cell.
    #[doc(hidden)]
    pub fn standing_offset(self, layout: &MazeLayout) -> Vec3 {
        let (offset, ahead) = self.place(layout);
        let from_wall = (layout.body_radius + 1.5 * CLEARANCE).min(layout.corridor() / 2.0);
        match self {
            Self::Center { .. } | Self::Marker(_) => offset,
            _ => offset + ahead * from_wall,
        }
    }

    /// Whether its sides are horizontal directions, and a corner's two are at a right angle.
    pub(super) fn is_valid(self) -> bool {
        match self {
            Self::Wall(side) | Self::Center { facing: side, .. } => !side.is_vertical(),
            Self::Marker(_) => true,
            Self::Corner(a, b) => {
                !a.is_vertical() && !b.is_vertical() && a != b && a != b.opposite()
            }
        }
    }
}
