use avian3d::prelude::*;
use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Backend, MazePhysics};
use crate::geometry::Block;

#[derive(Default)]
pub(crate) struct Avian;

#[derive(SystemParam)]
pub(crate) struct Queries<'w, 's> {
    mover: MoveAndSlide<'w, 's>,
    #[cfg(feature = "player")]
    layers: Query<'w, 's, &'static CollisionLayers>,
}

impl Backend for Avian {
    const PLUGIN: &str = "Avian's `PhysicsPlugins::default()`";

    type Collider = Collider;
    type Disabled = ColliderDisabled;
    type Queries = Queries<'static, 'static>;

    fn is_added(world: &World) -> bool {
        world.contains_resource::<Time<Physics>>()
    }

    fn cuboid(size: Vec3) -> Collider {
        Collider::cuboid(size.x, size.y, size.z)
    }

    fn compound(blocks: &[Block]) -> Collider {
        let part = |block: &Block| (block.center, Quat::IDENTITY, Self::cuboid(block.size));
        Collider::compound(blocks.iter().map(part).collect())
    }

    fn convex_hull(points: Vec<Vec3>) -> Option<Collider> {
        Collider::convex_hull(points)
    }

    /// Avian's colliders stop nothing without a body on themselves or an ancestor.
    fn prepare_parent(mut chunk: EntityWorldMut) {
        chunk.insert_if_new(RigidBody::Static);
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
    use crate::physics::{Body, Mover};

    fn filter(queries: &Queries, body: Body) -> SpatialQueryFilter {
        let mask = queries
            .layers
            .get(body.entity)
            .map_or(LayerMask::ALL, |layers| layers.filters);
        SpatialQueryFilter::from_mask(mask).with_excluded_entities([body.entity])
    }

    fn capsule(body: Body) -> Collider {
        Collider::capsule(body.radius, 2.0 * body.half_trunk())
    }

    impl Mover for Avian {
        fn components(body: Body) -> impl Bundle {
            (RigidBody::Kinematic, capsule(body))
        }

        fn slide(queries: &Queries, body: Body, from: Vec3, motion: Vec3) -> Vec3 {
            let skin_width = body.skin() / queries.mover.length_unit.0;
            let config = MoveAndSlideConfig {
                skin_width,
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
