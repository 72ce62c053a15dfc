//! The interface between this crate and a physics engine.

use std::marker::PhantomData;

use bevy::{
    ecs::{
        bundle::NoBundleEffect,
        system::{SystemParam, SystemParamItem},
    },
    prelude::*,
};

use super::settings::MazePhysics;
use crate::geometry::TriMesh;

/// Creates the colliders of a maze. Sizes are full extents, and a 2D engine ignores every Z.
pub(crate) trait Backend: Default + Send + Sync + 'static {
    /// What a user adds to get this engine.
    const PLUGIN: &str;
    const IS_2D: bool;

    type Collider: Component;
    /// Switches a collider off. Insert it only if it is new: a second one switches Avian's on again.
    type Disabled: Component + Default;
    /// What a piece's collider is spawned with, until [`Self::link_pieces`].
    type Unlinked: Bundle<Effect: NoBundleEffect> + Default;
    /// Lets bodies through a collider.
    type Sensor: Component;
    /// How fast a body moves and spins. Its default is rest.
    type Velocity: Bundle + Default;
    /// The system parameter for spatial queries.
    type Queries: SystemParam + 'static;

    fn is_added(world: &World) -> bool;

    /// Adds the systems that filter ghost collisions and keep the engine from undoing a game's
    /// moves. The app may not have the engine.
    fn add_systems(app: &mut App);

    /// Finishes the engine's set-up, once the app is known to have it and before its first step.
    fn start(_world: &mut World) {}

    fn cuboid(size: Vec3) -> Self::Collider;

    fn convex_hull(points: Vec<Vec3>) -> Option<Self::Collider>;

    /// With the edges between its triangles smoothed, so that nothing catches on them.
    fn trimesh(mesh: &TriMesh) -> Option<Self::Collider>;

    /// One collider of convex ones, each with its position. There is at least one.
    fn compound(parts: impl Iterator<Item = (Vec3, Self::Collider)>) -> Self::Collider;

    /// Readies a chunk's entity for children with colliders.
    fn prepare_chunk(_world: &mut World, _chunk: Entity) {}

    /// Puts new pieces in the physics world of their chunk.
    fn link_pieces(world: &mut World, chunk: Entity, pieces: &[Entity]);

    fn apply_settings(collider: EntityWorldMut, settings: &MazePhysics);

    /// Whether queries already find `collider` within `radius` of `point`.
    fn finds(
        queries: &SystemParamItem<Self::Queries>,
        collider: Entity,
        point: Vec3,
        radius: f32,
    ) -> bool;
}

/// Present for the backend whose plugin the app added: at most one in 3D, and one in 2D.
#[derive(Resource, Default)]
pub(crate) struct InUse<B: Backend>(PhantomData<B>);
