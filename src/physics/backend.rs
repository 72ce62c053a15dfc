//! The seam between this crate and a physics engine.

use std::marker::PhantomData;

use bevy::{
    ecs::system::{SystemParam, SystemParamItem},
    prelude::*,
};

use super::settings::MazePhysics;
use crate::geometry::Block;

/// What it takes to give a maze colliders. Lengths are in metres, and sizes are whole.
pub(crate) trait Backend: Default + Send + Sync + 'static {
    /// What a user adds to get this engine.
    const PLUGIN: &str;

    type Collider: Component;
    /// Switches a collider off.
    type Disabled: Component + Default;
    /// Lets bodies through a collider.
    type Sensor: Component;
    /// How fast a body moves and spins. Its default is rest.
    type Velocity: Bundle + Default;
    /// What asks the engine about its world.
    type Queries: SystemParam + 'static;

    fn is_added(world: &World) -> bool;

    /// Adds what keeps the engine from undoing a game's moves. The app may not have the engine.
    fn add_systems(app: &mut App);

    fn cuboid(size: Vec3) -> Self::Collider;

    /// `blocks` is never empty.
    fn compound(blocks: &[Block]) -> Self::Collider;

    fn convex_hull(points: Vec<Vec3>) -> Option<Self::Collider>;

    /// One collider of convex ones, of which there is at least one.
    fn join(parts: Vec<Self::Collider>) -> Self::Collider;

    /// Readies a chunk's entity for children with colliders.
    fn prepare_chunk(_world: &mut World, _chunk: Entity) {}

    /// Puts new pieces in the physics world of their chunk, where there are several.
    fn link_pieces(_world: &mut World, _chunk: Entity, _pieces: &[Entity]) {}

    fn apply_settings(collider: EntityWorldMut, settings: &MazePhysics);

    /// Whether queries already find `collider` within `radius` of `point`.
    fn finds(
        queries: &SystemParamItem<Self::Queries>,
        collider: Entity,
        point: Vec3,
        radius: f32,
    ) -> bool;
}

/// An upright capsule that only its own code moves. Its `Transform` is the truth.
#[cfg(feature = "player")]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub(crate) entity: Entity,
    pub(crate) radius: f32,
    pub(crate) height: f32,
}

#[cfg(feature = "player")]
impl Body {
    /// The gap that it keeps from what it slides along.
    pub(crate) fn skin(self) -> f32 {
        self.radius / 15.0
    }

    /// From its middle to the middle of either rounded end.
    pub(crate) fn half_trunk(self) -> f32 {
        self.height / 2.0 - self.radius
    }
}

/// What it takes to walk a body. Queries heed its groups, and ignore sensors and every [`Body`] with
/// its children: players pass through each other, or two would jam on any ladder.
#[cfg(feature = "player")]
pub(crate) trait Mover: Backend {
    /// Gives a body its collider, in the physics world of `maze`.
    fn insert_collider(entity: EntityWorldMut, body: Body, maze: Entity);

    /// Where the body's middle ends up, sliding along whatever is in the way of `motion`.
    fn slide(
        queries: &SystemParamItem<Self::Queries>,
        body: Body,
        from: Vec3,
        motion: Vec3,
    ) -> Vec3;

    /// How far a ball drops before it meets a surface, and that surface's normal.
    fn drop_ball(
        queries: &SystemParamItem<Self::Queries>,
        body: Body,
        from: Vec3,
        radius: f32,
        most: f32,
    ) -> Option<(f32, Vec3)>;

    /// The same for a point.
    fn drop_point(
        queries: &SystemParamItem<Self::Queries>,
        body: Body,
        from: Vec3,
        most: f32,
    ) -> Option<(f32, Vec3)>;
}

/// Present for the one backend whose plugin the app added.
#[derive(Resource, Default)]
pub(crate) struct InUse<B: Backend>(PhantomData<B>);
