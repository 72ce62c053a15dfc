//! The component that makes a game's own entity an obstacle.

use bevy::prelude::*;

/// Makes one of your entities an obstacle: routes, chasers, the autopilot and the navigation mesh go
/// round it, and it blocks line of sight. It adds no collider.
///
/// The box follows the entity's transform, scale included, in the maze that the entity descends
/// from or else lies in. It goes when the entity or this component does. Each move of more than 2 cm
/// makes routes be found again, so do not put it on something that never rests.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn add_crate(maze: MazeView, commands: &mut Commands, near: Vec3) {
///     let obstacle = Obstacle::new(Vec3::splat(0.8));
///     if let Some(transform) = maze.free_place(obstacle, near, Placement::Wall) {
///         commands.spawn((obstacle, transform));
///     }
/// }
/// ```
///
/// An invalid box, or one in a maze of hexagons, triangles or rings, triggers
/// [`EditFailed`](crate::world::EditFailed) and is ignored.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::obstacle"]
pub struct Obstacle {
    /// The full size of its box, in the entity's space. It may be up to 16 cells long. In 2D, Z is
    /// ignored.
    pub size: Vec3,
    /// The centre of the box, in the entity's space.
    pub center: Vec3,
    /// Whether line of sight passes through it.
    pub see_through: bool,
}

impl Obstacle {
    /// A box that is centred on the entity, as Bevy's `Cuboid` is.
    pub const fn new(size: Vec3) -> Self {
        Self {
            size,
            center: Vec3::ZERO,
            see_through: false,
        }
    }

    /// A box that stands on the entity's origin, as most models do.
    pub fn standing(size: Vec3) -> Self {
        let center = Vec3::Y * size.y / 2.0;
        Self {
            center,
            ..Self::new(size)
        }
    }

    /// Sets [`see_through`](Self::see_through).
    pub const fn with_see_through(self, see_through: bool) -> Self {
        Self {
            see_through,
            ..self
        }
    }
}
