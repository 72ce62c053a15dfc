//! Walks the player on Avian, in 3D.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{NO_TURN, backend::Avian};
use crate::physics::mover::{Body, Mover};

#[derive(SystemParam)]
pub(crate) struct Surroundings<'w, 's> {
    mover: MoveAndSlide<'w, 's>,
    layers: Query<'w, 's, &'static CollisionLayers>,
    bodies: Query<'w, 's, Entity, With<Body>>,
    children: Query<'w, 's, &'static Children>,
}

fn filter(queries: &Surroundings, body: Body) -> SpatialQueryFilter {
    let mask = queries
        .layers
        .get(body.entity)
        .map_or(LayerMask::ALL, |layers| layers.filters);
    let family = |body| queries.children.iter_descendants(body).chain([body]);
    SpatialQueryFilter::from_mask(mask)
        .with_excluded_entities(queries.bodies.iter().flat_map(family))
}

/// Avian takes no notice of a `Transform` that has turned by less than 0.1°, and then writes its
/// own rotation back over it.
fn keep_small_turns(mut bodies: Query<(&Transform, &mut Rotation), With<Body>>) {
    for (transform, mut rotation) in &mut bodies {
        if rotation.0.angle_between(transform.rotation) < 0.2_f32.to_radians() {
            // Seen as changed, it would go before a larger turn that is still to come.
            rotation.bypass_change_detection().0 = transform.rotation;
        }
    }
}

fn capsule(body: Body) -> Collider {
    Collider::capsule(body.radius, 2.0 * body.half_segment())
}

impl Mover for Avian {
    type Surroundings = Surroundings<'static, 'static>;

    fn keep_moves(app: &mut App) {
        // Avian steps in either.
        let keep_turns = || keep_small_turns.before(PhysicsSystems::Prepare);
        app.add_systems(FixedPostUpdate, keep_turns())
            .add_systems(PostUpdate, keep_turns());
    }

    fn insert_collider(mut entity: EntityWorldMut, body: Body, _: Entity) {
        entity.insert((RigidBody::Kinematic, capsule(body)));
    }

    fn slide(queries: &Surroundings, body: Body, from: Vec3, motion: Vec3) -> Vec3 {
        let skin_width = body.skin() / queries.mover.length_unit.0;
        let config = MoveAndSlideConfig {
            skin_width,
            // Only what the sweep hits. Otherwise the edge of the next box of a flat wall,
            // which is near but not in the way, counts as a slanted plane and brakes the body.
            max_planes: 1,
            plane_similarity_dot_threshold: f32::INFINITY,
            ..default()
        };
        let accept = |_: MoveAndSlideHitData| MoveAndSlideHitResponse::Accept;
        let (shape, second, filter) =
            (capsule(body), Duration::from_secs(1), filter(queries, body));
        let moved = queries.mover.move_and_slide(
            &shape, from, NO_TURN, motion, second, &config, &filter, accept,
        );
        moved.position
    }

    fn cast_down(
        queries: &Surroundings,
        body: Body,
        from: Vec3,
        radius: Option<f32>,
        most: f32,
    ) -> Option<(f32, Vec3)> {
        let (world, filter) = (&queries.mover.spatial_query, filter(queries, body));
        let solid = |entity| queries.mover.colliders.contains(entity);
        let Some(radius) = radius else {
            let hit = world.cast_ray_predicate(from, Dir3::NEG_Y, most, true, &filter, &solid)?;
            return Some((hit.distance, hit.normal));
        };
        let ball = Collider::sphere(radius);
        let config = ShapeCastConfig::from_max_distance(most);
        let hit = world.cast_shape_predicate(
            &ball,
            from,
            NO_TURN,
            Dir3::NEG_Y,
            &config,
            &filter,
            &solid,
        )?;
        Some((hit.distance, hit.normal1))
    }
}
