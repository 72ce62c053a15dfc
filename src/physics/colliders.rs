//! From pieces to colliders, on any backend.

use std::marker::PhantomData;

use bevy::{ecs::system::StaticSystemParam, prelude::*};

use super::{Backend, MazePhysics, floors::DisabledOffFloor};
use crate::{
    compat::{OnAdd, OnRemove},
    geometry::{Piece, Shape},
    world::{ChunkMap, ColliderBuilder, DoorOpen, InstalledLevel, PreparedColliders},
};

struct Colliders<B> {
    settings: Option<MazePhysics>,
    backend: PhantomData<B>,
}

pub(super) fn builder<B: Backend>(world: &World, maze: Entity) -> Box<dyn ColliderBuilder> {
    let usable = |settings: &MazePhysics| MazePhysics {
        friction: settings.friction.filter(|_| settings.check().is_ok()),
        ..*settings
    };
    Box::new(Colliders::<B> {
        settings: world.get(maze).map(usable),
        backend: PhantomData,
    })
}

impl<B: Backend> ColliderBuilder for Colliders<B> {
    fn prepare(&self, pieces: &[Piece]) -> PreparedColliders {
        let colliders: Vec<_> = pieces
            .iter()
            .map(|piece| Some((collider::<B>(&piece.shape)?, B::Unlinked::default())))
            .collect();
        let settings = self.settings;
        Box::new(move |world, chunk, bundles| {
            B::prepare_chunk(world, chunk);
            // The first collider goes alone, for Avian to mark the chunk as a parent of colliders.
            // In a batch it would do so for each, and each time visit them all.
            let first = colliders.iter().position(Option::is_some);
            let alone = first.map_or(0, |at| at + 1);
            // The rest go in batches: with a collider, or without.
            let runs = colliders[alone..].chunk_by(|a, b| a.is_some() == b.is_some());
            let runs = Vec::from_iter(runs.map(|run| (run.len(), run[0].is_some())));
            let spawn = |piece| match piece {
                (bundle, Some(collider)) => world.spawn((bundle, collider)).id(),
                (bundle, None) => world.spawn(bundle).id(),
            };
            let mut pieces = bundles.zip(colliders);
            let mut entities = Vec::from_iter(pieces.by_ref().take(alone).map(spawn));
            for (count, is_solid) in runs {
                let batch = pieces.by_ref().take(count);
                if is_solid {
                    let batch = batch.map(|(bundle, it)| (bundle, it.expect("it was counted")));
                    entities.extend(world.spawn_batch(batch));
                } else {
                    entities.extend(world.spawn_batch(batch.map(|(bundle, _)| bundle)));
                }
            }
            B::link_pieces(world, chunk, &entities);
            for (&entity, settings) in entities.iter().zip(settings.iter().cycle()) {
                if let Ok(entity) = world.get_entity_mut(entity)
                    && entity.contains::<B::Collider>()
                {
                    B::apply_settings(entity, settings);
                }
            }
            entities
        })
    }
}

fn collider<B: Backend>(shape: &Shape) -> Option<B::Collider> {
    match shape {
        Shape::None => None,
        Shape::Cuboid(size) => Some(B::cuboid(*size)),
        Shape::Blocks(blocks) => {
            let parts = blocks.iter().map(|it| (it.center, B::cuboid(it.size)));
            Some(B::compound(parts))
        }
        Shape::Mesh(mesh) => B::trimesh(mesh),
        Shape::Ramp(_) => B::convex_hull(shape.convex_parts().concat()),
        _ => {
            let hulls = shape.convex_parts().into_iter().filter_map(B::convex_hull);
            let mut parts = hulls.map(|hull| (Vec3::ZERO, hull)).peekable();
            parts.peek().is_some().then(|| B::compound(parts))
        }
    }
}

/// Tells the world which chunks now stop a body.
pub(super) fn confirm_solid<B: Backend>(
    queries: StaticSystemParam<B::Queries>,
    mut mazes: Query<(&InstalledLevel, &mut ChunkMap)>,
    floors: Query<&GlobalTransform, (With<B::Collider>, Without<B::Disabled>)>,
) {
    for (level, mut chunks) in (mazes.iter_mut()).filter(|it| it.0.plane.is_some() == B::IS_2D) {
        chunks.unconfirmed.retain(|_, &mut (floor, point)| {
            // A game that took the floor's collider away has put in its own.
            floors.get(floor).is_ok_and(|transform| {
                let radius = level.layout.slab_thickness
                    * level.units()
                    * transform.scale().abs().max_element();
                let point = *transform * point;
                !(point.is_finite() && radius > 0.0 && B::finds(&queries, floor, point, radius))
            })
        });
    }
}

pub(super) fn open_door<B: Backend>(door: OnAdd<DoorOpen>, mut commands: Commands) {
    commands
        .entity(door.entity)
        .try_insert_if_new(B::Disabled::default());
}

pub(super) fn shut_door<B: Backend>(
    door: OnRemove<DoorOpen>,
    off_floor: Query<(), With<DisabledOffFloor>>,
    mut commands: Commands,
) {
    if !off_floor.contains(door.entity) {
        commands.entity(door.entity).try_remove::<B::Disabled>();
    }
}
