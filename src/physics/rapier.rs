use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{parry::shape::Ball, plugin::RapierTransformPropagateSet, prelude::*};

use super::{backend::Backend, settings::MazePhysics};
use crate::geometry::Block;

#[derive(Default)]
pub(crate) struct Rapier;

#[derive(SystemParam)]
pub(crate) struct Queries<'w, 's> {
    contexts: Query<'w, 's, RapierContext<'static>>,
    links: Query<'w, 's, &'static RapierContextEntityLink>,
    #[cfg(feature = "player")]
    groups: Query<'w, 's, &'static CollisionGroups>,
    #[cfg(feature = "player")]
    bodies: Query<'w, 's, (), With<super::Body>>,
    #[cfg(feature = "player")]
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Queries<'_, '_> {
    /// Asks the physics world that `entity` belongs to, once it belongs to one.
    fn ask<T>(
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
            &bevy_rapier3d::parry::query::DefaultQueryDispatcher,
            question,
        ))
    }
}

/// The physics world of an entity, or of its nearest ancestor that has one.
fn inherited_link(world: &World, entity: Entity) -> Option<RapierContextEntityLink> {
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

    type Collider = Collider;
    type Disabled = ColliderDisabled;
    type Sensor = Sensor;
    type Velocity = Velocity;
    type Queries = Queries<'static, 'static>;

    fn is_added(world: &World) -> bool {
        world.contains_resource::<RapierContextInitialization>()
    }

    fn add_systems(app: &mut App) {
        app.add_systems(
            PostUpdate,
            mark_moved_bodies
                .in_set(PhysicsSet::SyncBackend)
                .before(RapierTransformPropagateSet),
        );
        #[cfg(feature = "player")]
        app.init_resource::<moving::Poses>().add_systems(
            PostUpdate,
            (
                moving::save_poses
                    .after(PhysicsSet::SyncBackend)
                    .before(PhysicsSet::Writeback),
                moving::restore_poses.after(PhysicsSet::Writeback),
            )
                .chain()
                .before(TransformSystems::Propagate)
                .run_if(moving::skips_steps),
        );
    }

    /// Rapier hands a link down only to the children that there are when it is inserted.
    fn link_pieces(world: &mut World, chunk: Entity, pieces: &[Entity]) {
        if let Some(link) = inherited_link(world, chunk) {
            // It fails only for entities that an observer has despawned.
            let _ = world.try_insert_batch(pieces.iter().map(|&piece| (piece, link)));
        }
    }

    fn cuboid(size: Vec3) -> Collider {
        Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
    }

    fn compound(blocks: &[Block]) -> Collider {
        let part = |block: &Block| (block.center, Quat::IDENTITY, Self::cuboid(block.size));
        Collider::compound(blocks.iter().map(part).collect())
    }

    fn join(parts: Vec<Collider>) -> Collider {
        let placed = parts
            .into_iter()
            .map(|part| (Vec3::ZERO, Quat::IDENTITY, part));
        Collider::compound(placed.collect())
    }

    fn convex_hull(points: Vec<Vec3>) -> Option<Collider> {
        Collider::convex_hull(&points)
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
                .intersect_shape(point, Quat::IDENTITY, &Ball::new(radius))
                .any(|found| found == collider)
        });
        found == Some(true)
    }
}

#[cfg(feature = "player")]
mod moving {
    use bevy_rapier3d::{
        parry::shape::Capsule,
        rapier::{control::KinematicCharacterController as Controller, math::Pose},
    };

    use super::*;
    use crate::physics::backend::{Body, Mover};

    /// The poses of the bodies before Rapier's step.
    #[derive(Resource, Default)]
    pub(super) struct Poses(Vec<(Entity, Transform)>);

    pub(super) fn save_poses(
        bodies: Query<(Entity, &Transform), With<Body>>,
        mut poses: ResMut<Poses>,
    ) {
        poses
            .0
            .extend(bodies.iter().map(|(entity, pose)| (entity, *pose)));
    }

    /// In a frame with no step, Rapier writes back the pose that the last step gave.
    pub(super) fn restore_poses(
        mut bodies: Query<&mut Transform, With<Body>>,
        mut poses: ResMut<Poses>,
    ) {
        for (entity, pose) in poses.0.drain(..) {
            if let Ok(mut transform) = bodies.get_mut(entity) {
                transform.set_if_neq(pose);
            }
        }
    }

    pub(super) fn skips_steps(mode: Option<Res<TimestepMode>>) -> bool {
        matches!(mode.as_deref(), Some(TimestepMode::Interpolated { .. }))
    }

    /// Asks about all that can stop a body.
    fn ask<T>(
        queries: &Queries,
        body: Body,
        question: impl FnOnce(RapierQueryPipeline) -> T,
    ) -> Option<T> {
        // By ancestry, since Rapier does not attach a collider that was there before the body.
        let is_obstacle = |entity| {
            let mut family = queries.parents.iter_ancestors(entity).chain([entity]);
            !family.any(|entity| queries.bodies.contains(entity))
        };
        let groups = queries.groups.get(body.entity).ok().copied();
        let filter = QueryFilter {
            groups,
            ..default()
        };
        queries.ask(
            body.entity,
            filter.exclude_sensors().predicate(&is_obstacle),
            question,
        )
    }

    impl Mover for Rapier {
        fn insert_collider(mut entity: EntityWorldMut, body: Body, maze: Entity) {
            if let Some(link) = inherited_link(entity.world(), maze) {
                entity.insert_if_new(link);
            }
            // By default a kinematic body sets off no fixed sensor.
            let types = ActiveCollisionTypes::default() | ActiveCollisionTypes::KINEMATIC_STATIC;
            let capsule = Collider::capsule_y(body.half_trunk(), body.radius);
            entity
                .insert_if_new(types)
                .insert((RigidBody::KinematicPositionBased, capsule));
        }

        fn slide(queries: &Queries, body: Body, from: Vec3, motion: Vec3) -> Vec3 {
            // Pressing the controller onto the ground makes it stall, so the caller finds the ground.
            let controller = Controller {
                offset: CharacterLength::Absolute(body.skin()),
                snap_to_ground: None,
                ..default()
            };
            let (shape, pose) = (
                Capsule::new_y(body.half_trunk(), body.radius),
                Pose::from_translation(from),
            );
            let moved = ask(queries, body, |world| {
                // The time step only scales how moving platforms carry it.
                controller
                    .move_shape(0.0, &world.query_pipeline, &shape, &pose, motion, |_| {})
                    .translation
            });
            from + moved.unwrap_or_default()
        }

        fn drop_ball(
            queries: &Queries,
            body: Body,
            from: Vec3,
            radius: f32,
            most: f32,
        ) -> Option<(f32, Vec3)> {
            let options = ShapeCastOptions::with_max_time_of_impact(most);
            let (_, hit) = ask(queries, body, |world| {
                world.cast_shape(
                    from,
                    Quat::IDENTITY,
                    Vec3::NEG_Y,
                    &Ball::new(radius),
                    options,
                )
            })??;
            Some((hit.time_of_impact, hit.details?.normal1))
        }

        fn drop_point(queries: &Queries, body: Body, from: Vec3, most: f32) -> Option<(f32, Vec3)> {
            let (_, hit) = ask(queries, body, |world| {
                world.cast_ray_and_get_normal(from, Vec3::NEG_Y, most, true)
            })??;
            Some((hit.time_of_impact, hit.normal))
        }
    }
}
