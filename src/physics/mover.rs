//! The interface between the player and a 3D physics engine.

use bevy::{
    ecs::system::{SystemParam, SystemParamItem},
    prelude::*,
};

use super::backend::Backend;

/// An upright capsule that only its own code moves. Its `Transform` is the truth.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub(crate) entity: Entity,
    pub(crate) radius: f32,
    pub(crate) height: f32,
}

impl Body {
    /// The gap that it keeps from surfaces.
    pub(crate) fn skin(self) -> f32 {
        self.radius / 15.0
    }

    /// From its middle to the middle of either rounded end.
    pub(crate) fn half_segment(self) -> f32 {
        self.height / 2.0 - self.radius
    }
}

/// The spatial queries of the character controller. They use its collision groups, and ignore sensors and every [`Body`] with
/// its children: players pass through each other, or two would jam on any ladder.
pub(crate) trait Mover: Backend {
    /// The system parameter for those queries.
    type Surroundings: SystemParam + 'static;

    /// Adds what keeps the engine from undoing the body's moves.
    fn keep_moves(app: &mut App);

    /// Gives a body its collider, in the physics world of `maze`.
    fn insert_collider(entity: EntityWorldMut, body: Body, maze: Entity);

    /// Where the body's middle ends up, sliding along whatever is in the way of `motion`.
    fn slide(
        queries: &SystemParamItem<Self::Surroundings>,
        body: Body,
        from: Vec3,
        motion: Vec3,
    ) -> Vec3;

    /// The distance down to a surface, and its normal: for a ball of this radius, or else a ray.
    fn cast_down(
        queries: &SystemParamItem<Self::Surroundings>,
        body: Body,
        from: Vec3,
        radius: Option<f32>,
        most: f32,
    ) -> Option<(f32, Vec3)>;
}
