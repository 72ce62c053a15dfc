//! Which floor of a 2D maze is visible, and which floor a body is on.

use bevy::prelude::*;

/// The floor of a [`Maze2d`](crate::geometry::Maze2d) that is visible and has active colliders. It
/// is on the maze entity.
///
/// Every [`Explorer`](crate::world::Explorer) without [`OnFloor`] is on this floor. A player
/// changes it by passing the middle of a flight of stairs or stepping onto a ladder; if there is no
/// player, any explorer does. A new level sets it to the entrance's floor and a restore to the
/// saved floor. You may set it too.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::floors"]
pub struct ShownFloor(pub i32);

/// Puts an entity in a 2D maze, such as a monster, on its own floor. Stairs change that floor.
///
/// While another floor is shown, the entity has [`OffFloor`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, LastPosition)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::floors"]
pub struct OnFloor {
    /// The entity's floor.
    pub floor: i32,
    /// Whether ladders change the floor too. False by default, as for a
    /// [`Chaser`](crate::world::Chaser).
    pub climbs_ladders: bool,
}

impl OnFloor {
    /// Starts on this floor.
    pub const fn new(floor: i32) -> Self {
        Self {
            floor,
            climbs_ladders: false,
        }
    }

    /// Sets [`climbs_ladders`](Self::climbs_ladders).
    pub const fn with_ladders(self, climbs_ladders: bool) -> Self {
        Self {
            climbs_ladders,
            ..self
        }
    }
}

/// Marks each chunk, and each entity with [`OnFloor`], that is not on the [`ShownFloor`].
///
/// The plugin hides the entity, and disables its 2D colliders and those of its descendants.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::floors"]
pub struct OffFloor;

/// A body's position in the last frame. Only moving onto stairs or a ladder changes its floor:
/// being spawned there, or having a level built under it, does not.
#[derive(Component, Default)]
pub(crate) struct LastPosition(pub(super) Vec3);
