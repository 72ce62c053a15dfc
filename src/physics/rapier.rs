use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{parry::shape::Ball, prelude::*};

use super::{Backend, MazePhysics};
use crate::geometry::Block;

#[derive(Default)]
pub(crate) struct Rapier;

#[derive(SystemParam)]
pub(crate) struct Queries<'w, 's> {
    contexts: Query<'w, 's, RapierContext<'static>>,
    links: Query<'w, 's, &'static RapierContextEntityLink>,
    #[cfg(feature = "player")]
    groups: Query<'w, 's, &'static CollisionGroups>,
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

impl Backend for Rapier {
    const PLUGIN: &str = "`RapierPhysicsPlugin::<NoUserData>::default()`";

    type Collider = Collider;
    type Disabled = ColliderDisabled;
    type Queries = Queries<'static, 'static>;

    fn is_added(world: &World) -> bool {
        world.contains_resource::<RapierContextInitialization>()
    }

    fn cuboid(size: Vec3) -> Collider {
        Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
    }

    fn compound(blocks: &[Block]) -> Collider {
        let part = |block: &Block| (block.center, Quat::IDENTITY, Self::cuboid(block.size));
        Collider::compound(blocks.iter().map(part).collect())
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
    use crate::physics::{Body, Mover};

    fn filter<'a>(queries: &Queries, body: Body) -> QueryFilter<'a> {
        let groups = queries.groups.get(body.entity).ok().copied();
        QueryFilter {
            groups,
            ..default()
        }
        .exclude_sensors()
        .exclude_rigid_body(body.entity)
    }

    impl Mover for Rapier {
        fn components(body: Body) -> impl Bundle {
            (
                RigidBody::KinematicPositionBased,
                Collider::capsule_y(body.half_trunk(), body.radius),
                // By default a kinematic body sets off no fixed sensor.
                ActiveCollisionTypes::default() | ActiveCollisionTypes::KINEMATIC_STATIC,
            )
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
            let moved = queries.ask(body.entity, filter(queries, body), |world| {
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
            let (_, hit) = queries.ask(body.entity, filter(queries, body), |world| {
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
            let (_, hit) = queries.ask(body.entity, filter(queries, body), |world| {
                world.cast_ray_and_get_normal(from, Vec3::NEG_Y, most, true)
            })??;
            Some((hit.time_of_impact, hit.normal))
        }
    }
}
