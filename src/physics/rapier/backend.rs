//! Rapier as a backend, in the dimension of the module that this is in.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    NO_TURN, cuboid,
    engine::{
        parry::{self, shape::Ball},
        plugin::RapierTransformPropagateSet,
        prelude::*,
    },
    lower,
};
use crate::{
    compat::hit_entity,
    geometry::TriMesh,
    physics::{backend::Backend, settings::MazePhysics},
};

#[derive(Default)]
pub(crate) struct Rapier;

#[derive(SystemParam)]
pub(crate) struct Queries<'w, 's> {
    contexts: Query<'w, 's, RapierContext<'static>>,
    links: Query<'w, 's, &'static RapierContextEntityLink>,
}

impl Queries<'_, '_> {
    /// Asks the physics world that `entity` belongs to, once it belongs to one.
    pub(super) fn ask<T>(
        &self,
        entity: Entity,
        filter: QueryFilter,
        question: impl FnOnce(RapierQueryPipeline) -> T,
    ) -> Option<T> {
        let context = self.contexts.get(self.links.get(entity).ok()?.0).ok()?;
        Some(RapierQueryPipeline::new_scoped(
            &context.simulation.broad_phase,
            context.colliders,
            context.rigidbody_set,
            &filter,
            &parry::query::DefaultQueryDispatcher,
            question,
        ))
    }
}

/// The physics world of an entity, or of its nearest ancestor that has one.
pub(super) fn inherited_link(world: &World, entity: Entity) -> Option<RapierContextEntityLink> {
    let parent = |&entity: &Entity| world.get(entity).map(ChildOf::parent);
    std::iter::successors(Some(entity), parent).find_map(|entity| world.get(entity).copied())
}

/// Rapier propagates transforms before Bevy has marked the trees that changed. So it misses the move
/// of a body that has children or a parent, and then writes the old position back over it.
fn mark_moved_bodies(
    moved: Query<Entity, (With<RigidBody>, Changed<Transform>)>,
    parents: Query<&ChildOf>,
    mut trees: Query<&mut TransformTreeChanged>,
) {
    for body in &moved {
        for entity in parents.iter_ancestors(body).chain([body]) {
            if let Ok(mut tree) = trees.get_mut(entity) {
                tree.set_changed();
            }
        }
    }
}

impl Backend for Rapier {
    const PLUGIN: &str = "`RapierPhysicsPlugin::<NoUserData>::default()`";
    const IS_2D: bool = super::IS_2D;

    type Collider = Collider;
    type Disabled = ColliderDisabled;
    type Unlinked = ();
    type Sensor = Sensor;
    type Velocity = Velocity;
    type Queries = Queries<'static, 'static>;

    fn is_added(world: &World) -> bool {
        world.contains_resource::<RapierContextInitialization>()
    }

    fn add_systems(app: &mut App) {
        app.add_plugins(super::hooks::plugin).add_systems(
            PostUpdate,
            mark_moved_bodies
                .in_set(PhysicsSet::SyncBackend)
                .before(RapierTransformPropagateSet),
        );
    }

    fn start(world: &mut World) {
        super::hooks::install(world);
    }

    /// Rapier hands a link down only to the children that there are when it is inserted.
    fn link_pieces(world: &mut World, chunk: Entity, pieces: &[Entity]) {
        if let Some(link) = inherited_link(world, chunk) {
            // It fails only for entities that an observer has despawned.
            let _ = world.try_insert_batch(pieces.iter().map(|&piece| (piece, link)));
        }
    }

    fn cuboid(size: Vec3) -> Collider {
        cuboid(size / 2.0)
    }

    fn compound(parts: impl Iterator<Item = (Vec3, Collider)>) -> Collider {
        Collider::compound(parts.map(|(at, part)| (lower(at), NO_TURN, part)).collect())
    }

    #[allow(clippy::map_identity, reason = "it is none in 2D")]
    fn convex_hull(points: Vec<Vec3>) -> Option<Collider> {
        Collider::convex_hull(&Vec::from_iter(points.into_iter().map(lower)))
    }

    fn trimesh(mesh: &TriMesh) -> Option<Collider> {
        let vertices = mesh.vertices.iter().map(|&it| lower(it)).collect();
        Collider::trimesh_with_flags(
            vertices,
            mesh.triangles.clone(),
            TriMeshFlags::FIX_INTERNAL_EDGES,
        )
        .ok()
    }

    fn apply_settings(mut collider: EntityWorldMut, settings: &MazePhysics) {
        if let Some((memberships, filters)) = settings.groups {
            let [memberships, filters] = [memberships, filters].map(Group::from_bits_retain);
            collider.insert(CollisionGroups::new(memberships, filters));
        }
        if let Some(friction) = settings.friction {
            collider.insert(Friction::coefficient(friction));
        }
    }

    fn finds(queries: &Queries, collider: Entity, point: Vec3, radius: f32) -> bool {
        let found = queries.ask(collider, QueryFilter::new(), |world| {
            world
                .intersect_shape(lower(point), NO_TURN, &Ball::new(radius))
                .any(|found| hit_entity(found) == collider)
        });
        found == Some(true)
    }
}
