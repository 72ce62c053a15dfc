//! Walks the player on Rapier, in 3D.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{
    parry::shape::{Ball, Capsule},
    prelude::*,
    rapier::{control::KinematicCharacterController as Controller, math::Pose},
};

use super::backend::{Queries, Rapier, inherited_link};
use crate::{
    compat::predicate,
    physics::mover::{Body, Mover},
};

#[derive(SystemParam)]
pub(crate) struct Surroundings<'w, 's> {
    world: Queries<'w, 's>,
    groups: Query<'w, 's, &'static CollisionGroups>,
    bodies: Query<'w, 's, (), With<Body>>,
    parents: Query<'w, 's, &'static ChildOf>,
}

/// The poses of the bodies before Rapier's step.
#[derive(Resource, Default, Deref, DerefMut)]
struct Poses(Vec<(Entity, Transform)>);

fn save_poses(bodies: Query<(Entity, &Transform), With<Body>>, mut poses: ResMut<Poses>) {
    poses.extend(bodies.iter().map(|(entity, pose)| (entity, *pose)));
}

/// In a frame with no step, Rapier writes back the pose that the last step gave.
fn restore_poses(mut bodies: Query<&mut Transform, With<Body>>, mut poses: ResMut<Poses>) {
    for (entity, pose) in poses.drain(..) {
        if let Ok(mut transform) = bodies.get_mut(entity) {
            transform.set_if_neq(pose);
        }
    }
}

fn skips_steps(mode: Option<Res<TimestepMode>>) -> bool {
    matches!(mode.as_deref(), Some(TimestepMode::Interpolated { .. }))
}

/// Asks about all that can stop a body.
fn ask<T>(
    queries: &Surroundings,
    body: Body,
    question: impl FnOnce(RapierQueryPipeline) -> T,
) -> Option<T> {
    // By ancestry, since Rapier does not attach a collider that was there before the body.
    let is_obstacle = predicate!(|entity| {
        let mut family = queries.parents.iter_ancestors(entity).chain([entity]);
        !family.any(|entity| queries.bodies.contains(entity))
    });
    let mut filter = QueryFilter::new().exclude_sensors().predicate(&is_obstacle);
    filter.groups = queries.groups.get(body.entity).ok().copied();
    queries.world.ask(body.entity, filter, question)
}

impl Mover for Rapier {
    type Surroundings = Surroundings<'static, 'static>;

    fn keep_moves(app: &mut App) {
        app.init_resource::<Poses>().add_systems(
            PostUpdate,
            (
                save_poses
                    .after(PhysicsSet::SyncBackend)
                    .before(PhysicsSet::Writeback),
                restore_poses.after(PhysicsSet::Writeback),
            )
                .chain()
                .before(TransformSystems::Propagate)
                .run_if(skips_steps),
        );
    }

    fn insert_collider(mut entity: EntityWorldMut, body: Body, maze: Entity) {
        if let Some(link) = inherited_link(entity.world(), maze) {
            entity.insert_if_new(link);
        }
        // By default a kinematic body sets off no fixed sensor.
        let types = ActiveCollisionTypes::default() | ActiveCollisionTypes::KINEMATIC_STATIC;
        let capsule = Collider::capsule_y(body.half_segment(), body.radius);
        entity
            .insert_if_new(types)
            .insert((RigidBody::KinematicPositionBased, capsule));
    }

    fn slide(queries: &Surroundings, body: Body, from: Vec3, motion: Vec3) -> Vec3 {
        // Pressing the controller onto the ground makes it stall, so the caller finds the ground.
        let controller = Controller {
            offset: CharacterLength::Absolute(body.skin()),
            snap_to_ground: None,
            ..default()
        };
        let shape = Capsule::new_y(body.half_segment(), body.radius);
        let pose = Pose::from_translation(from);
        let moved = ask(queries, body, |world| {
            // The time step only scales how moving platforms carry it.
            controller
                .move_shape(0.0, &world.query_pipeline, &shape, &pose, motion, |_| {})
                .translation
        });
        from + moved.unwrap_or_default()
    }

    fn cast_down(
        queries: &Surroundings,
        body: Body,
        from: Vec3,
        radius: Option<f32>,
        most: f32,
    ) -> Option<(f32, Vec3)> {
        ask(queries, body, |world| {
            let Some(ball) = radius.map(Ball::new) else {
                let (_, hit) = world.cast_ray_and_get_normal(from, Vec3::NEG_Y, most, true)?;
                return Some((hit.time_of_impact, hit.normal));
            };
            let options = ShapeCastOptions::with_max_time_of_impact(most);
            let (_, hit) = world.cast_shape(from, Quat::IDENTITY, Vec3::NEG_Y, &ball, options)?;
            Some((hit.time_of_impact, hit.details?.normal1))
        })?
    }
}
