//! Props: a dungeon's furniture and clutter.

use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::{
    parts::{KeyId, PropId, RoomId},
    terrain::Terrain,
};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    dungeon::{
        furnishing::{Furnish, kind::FLAT},
        model::placed::UsedModel,
    },
    grid::{Cell, Direction},
    layout::MazeLayout,
};

/// A piece of furniture or clutter, such as a table or a banner. Also a component on its entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::parts")]
pub struct Prop {
    /// Its index among the dungeon's props.
    pub id: PropId,
    /// What it is: the name of a [`PropKind`](crate::dungeon::PropKind).
    pub kind: String,
    /// The room that it is in, or `None` in a corridor.
    pub room: Option<RoomId>,
    /// The centre of its underside, in metres and in the maze's space.
    pub at: Vec3,
    /// Its rotation about +Y in degrees, counterclockwise as seen from above. At 0 it faces north.
    pub turn: f32,
    /// Its width, height and depth before it is turned, in metres.
    pub size: Vec3,
    /// Whether it has a collider, and routes go round it.
    pub solid: bool,
    /// Whether line of sight passes through it although it is solid.
    pub see_through: bool,
    /// The earlier prop that it stands on.
    pub on: Option<PropId>,
    /// The key that lies on it.
    pub key: Option<KeyId>,
}

impl Prop {
    /// Its transform in the maze's space. Its front is −Z.
    pub fn transform(&self) -> Transform {
        let turn = Quat::from_rotation_y(self.turn.to_radians());
        Transform::from_translation(self.at).with_rotation(turn)
    }

    /// The cell that it is in. On a sunken floor it lies under that cell.
    #[doc(hidden)]
    pub fn cell(&self, layout: &MazeLayout) -> Cell {
        layout.cell_at(self.at.max(Vec3::ZERO))
    }

    /// The side of a cell that it hangs on, if it stands on neither the floor nor another prop.
    /// The floor under it is `rise` above the storey's.
    pub(crate) fn wall(&self, layout: &MazeLayout, rise: f32) -> Option<(Cell, Direction)> {
        let cell = self.cell(layout);
        let is_raised = self.on.is_none() && self.at.y - layout.cell_center(cell).y - rise > FLAT;
        let back = (2 - (self.turn / 90.0).round() as i64 % 4).rem_euclid(4);
        is_raised.then_some((cell, Direction::HORIZONTAL[back as usize]))
    }

    /// Whether it lies flat on the floor, as a rug does.
    pub fn is_flat(&self) -> bool {
        !self.solid && self.size.y <= FLAT
    }
}

/// A dungeon's props, terrain and models, and what it takes to make them again for other dimensions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Furniture {
    pub(crate) props: Vec<Prop>,
    /// The dimensions that the props are placed and proved for.
    pub(crate) layout: MazeLayout,
    /// There is none if the props were placed by hand.
    pub(crate) furnish: Furnish,
    /// The rooms that are caverns, in order.
    pub(crate) caves: Vec<RoomId>,
    /// The ground that the props stand on, unless that is flat.
    pub(crate) terrain: Option<Terrain>,
    #[serde(default)]
    pub(crate) models: Vec<UsedModel>,
}

impl MazeLayout {
    /// With only the dimensions that matter to props, so that others leave a dungeon equal.
    pub(crate) fn for_props(self) -> Self {
        let Self {
            roof,
            ground_rails,
            wall_entities,
            ..
        } = Self::default();
        Self {
            roof,
            ground_rails,
            wall_entities,
            ..self
        }
    }
}

impl Furniture {
    pub(crate) fn is_empty(&self) -> bool {
        self.props.is_empty()
            && self.furnish.0.is_none()
            && self.terrain.is_none()
            && self.models.is_empty()
    }
}
