use avian3d::prelude::*;
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{backend::Backend, settings::MazePhysics};
use crate::geometry::Block;

#[derive(Default)]
pub(crate) struct Avian;

#[derive(SystemParam)]
pub(crate) struct Queries<'w, 's> {
    mover: MoveAndSlide<'w, 's>,
    #[cfg(feature = "player")]
    layers: Query<'w, 's, &'static CollisionLayers>,
    #[cfg(feature = "player")]
    bodies: Query<'w, 's, Entity, With<super::Body>>,
    #[cfg(feature = "player")]
    children: Query<'w, 's, &'static Children>,
}

impl Backend for Avian {
    const PLUGIN: &str = "Avian's `PhysicsPlugins::default()`";

    type Collider = Collider;
    type Disabled = ColliderDisabled;
    type Sensor = Sensor;
    type Velocity = (LinearVelocity, AngularVelocity);
    type Queries = Queries<'static, 'static>;

    fn is_added(world: &World) -> bool {
        world.contains_resource::<Time<Physics>>()
    }

    fn add_systems(_app: &mut App) {
        #[cfg(feature = "player")]
        {
            // Avian steps in either.
            let keep_turns = || moving::keep_small_turns.before(PhysicsSystems::Prepare);
            _app.add_systems(FixedPostUpdate, keep_turns())
                .add_systems(PostUpdate, keep_turns());
        }
    }

    fn cuboid(size: Vec3) -> Collider {
        Collider::cuboid(size.x, size.y, size.z)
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
        Collider::convex_hull(points)
    }

    /// Avian's colliders stop nothing without a body on themselves or an ancestor.
    fn prepare_chunk(world: &mut World, chunk: Entity) {
        if let Ok(mut chunk) = world.get_entity_mut(chunk) {
            chunk.insert_if_new(RigidBody::Static);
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

    fn finds(queries: &Queries, collider: Entity, point: Vec3, radius: f32) -> bool {
        let (ball, everything) = (Collider::sphere(radius), SpatialQueryFilter::default());
        let world = &queries.mover.spatial_query;
        world
            .shape_intersections(&ball, point, Quat::IDENTITY, &everything)
            .contains(&collider)
    }
}

#[cfg(feature = "player")]
mod moving {
    use std::time::Duration;

    use super::*;
    use crate::physics::backend::{Body, Mover};

    fn filter(queries: &Queries, body: Body) -> SpatialQueryFilter {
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
    pub(super) fn keep_small_turns(mut bodies: Query<(&Transform, &mut Rotation), With<Body>>) {
        for (transform, mut rotation) in &mut bodies {
            if rotation.0.angle_between(transform.rotation) < 0.2_f32.to_radians() {
                // Seen as changed, it would go before a larger turn that is still to come.
                rotation.bypass_change_detection().0 = transform.rotation;
            }
        }
    }

    fn capsule(body: Body) -> Collider {
        Collider::capsule(body.radius, 2.0 * body.half_trunk())
    }

    impl Mover for Avian {
        fn insert_collider(mut entity: EntityWorldMut, body: Body, _: Entity) {
            entity.insert((RigidBody::Kinematic, capsule(body)));
        }

        fn slide(queries: &Queries, body: Body, from: Vec3, motion: Vec3) -> Vec3 {
            let skin_width = body.skin() / queries.mover.length_unit.0;
            let config = MoveAndSlideConfig {
                skin_width,
                // Only what the sweep hits. Otherwise the edge of the next box of a flat wall,
                // which is near but not in the way, counts as a slanted plane and brakes the body.
                max_planes: 1,
                plane_similarity_dot_threshold: f32::INFINITY,
                ..default()
            };
            let (second, accept) = (Duration::from_secs(1), |_: MoveAndSlideHitData| {
                MoveAndSlideHitResponse::Accept
            });
            let filter = filter(queries, body);
            queries
                .mover
                .move_and_slide(
                    &capsule(body),
                    from,
                    Quat::IDENTITY,
                    motion,
                    second,
                    &config,
                    &filter,
                    accept,
                )
                .position
        }

        fn drop_ball(
            queries: &Queries,
            body: Body,
            from: Vec3,
            radius: f32,
            most: f32,
        ) -> Option<(f32, Vec3)> {
            let hit = queries.mover.spatial_query.cast_shape_predicate(
                &Collider::sphere(radius),
                from,
                Quat::IDENTITY,
                Dir3::NEG_Y,
                &ShapeCastConfig::from_max_distance(most),
                &filter(queries, body),
                &|entity| queries.mover.colliders.contains(entity),
            )?;
            Some((hit.distance, hit.normal1))
        }

        fn drop_point(queries: &Queries, body: Body, from: Vec3, most: f32) -> Option<(f32, Vec3)> {
            let solid = |entity| queries.mover.colliders.contains(entity);
            let filter = filter(queries, body);
            let hit = queries.mover.spatial_query.cast_ray_predicate(
                from,
                Dir3::NEG_Y,
                most,
                true,
                &filter,
                &solid,
            )?;
            Some((hit.distance, hit.normal))
        }
    }
}
