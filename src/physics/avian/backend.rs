//! Avian as a backend, in the dimension of the module that this is in.

use bevy::prelude::*;

use super::{NO_TURN, cuboid, engine::prelude::*, lower};
use crate::{
    compat::hull_points,
    geometry::TriMesh,
    physics::{backend::Backend, settings::MazePhysics},
};

#[derive(Default)]
pub(crate) struct Avian;

impl Backend for Avian {
    const PLUGIN: &str = "Avian's `PhysicsPlugins::default()`";
    const IS_2D: bool = super::IS_2D;

    type Collider = Collider;
    type Disabled = ColliderDisabled;
    type Unlinked = ColliderDisabled;
    type Sensor = Sensor;
    type Velocity = (LinearVelocity, AngularVelocity);
    type Queries = SpatialQuery<'static, 'static>;

    fn is_added(world: &World) -> bool {
        world.contains_resource::<Time<Physics>>()
    }

    fn add_systems(app: &mut App) {
        app.add_plugins(super::contacts::plugin);
    }

    fn cuboid(size: Vec3) -> Collider {
        cuboid(size)
    }

    fn compound(parts: impl Iterator<Item = (Vec3, Collider)>) -> Collider {
        Collider::compound(parts.map(|(at, part)| (lower(at), NO_TURN, part)).collect())
    }

    #[allow(clippy::map_identity, reason = "it is none in 2D")]
    fn convex_hull(points: Vec<Vec3>) -> Option<Collider> {
        let points = Vec::from_iter(points.into_iter().map(lower));
        Collider::convex_hull(hull_points!(points))
    }

    fn trimesh(mesh: &TriMesh) -> Option<Collider> {
        let vertices = mesh.vertices.iter().map(|&it| lower(it)).collect();
        Collider::try_trimesh_with_config(
            vertices,
            mesh.triangles.clone(),
            TrimeshFlags::FIX_INTERNAL_EDGES,
        )
        .ok()
    }

    /// Avian's colliders stop nothing without a body on themselves or an ancestor.
    fn prepare_chunk(world: &mut World, chunk: Entity) {
        if let Ok(mut chunk) = world.get_entity_mut(chunk) {
            chunk.insert_if_new(RigidBody::Static);
        }
    }

    /// Avian files an enabled collider anew each time that it finds its body, and each time searches
    /// all that came in this step. Switched on afterwards, it is filed once and nothing is searched.
    fn link_pieces(world: &mut World, _: Entity, pieces: &[Entity]) {
        for &piece in pieces {
            if let Ok(mut piece) = world.get_entity_mut(piece) {
                piece.remove::<ColliderDisabled>();
            }
        }
    }

    fn apply_settings(mut collider: EntityWorldMut, settings: &MazePhysics) {
        if let Some((memberships, filters)) = settings.groups {
            collider.insert(CollisionLayers::from_bits(memberships, filters));
        }
        if let Some(friction) = settings.friction {
            collider.insert(Friction::new(friction));
        }
    }

    fn finds(world: &SpatialQuery, collider: Entity, point: Vec3, radius: f32) -> bool {
        let (ball, everything) = (super::ball(radius), SpatialQueryFilter::default());
        world
            .shape_intersections(&ball, lower(point), NO_TURN, &everything)
            .contains(&collider)
    }
}
