//! Gives the chunks of the shown floor their ground and their props.

use bevy::{
    prelude::*,
    sprite_render::TilemapChunk,
    tasks::{ComputeTaskPool, ParallelSlice, TaskPool},
};

use super::{
    art::{Art, SharedArt},
    fog::{Fog, Light},
    ground::Ground,
    props,
    stale::StaleChunks,
};
use crate::{
    compat::mesh_bounds,
    geometry::ChunkId,
    world::{ChunkMap, InstalledLevel},
};

/// The Z of the ground and of the terrain on it, in the maze's own space.
const GROUND_Z: [f32; 2] = [-1.0, -0.95];

/// The children that a chunk was given.
#[derive(Component, Default)]
pub(super) struct Drawing {
    grounds: [Option<Entity>; 2],
    props: Vec<Entity>,
}

type Drawn<'a> = (&'a Mesh2d, Option<&'a TilemapChunk>);

pub(super) fn draw_stale(
    mut commands: Commands,
    mazes: Query<(
        &InstalledLevel,
        &ChunkMap,
        &Art,
        Option<&Fog>,
        &mut StaleChunks,
    )>,
    (drawings, grounds): (Query<&Drawing>, Query<Drawn>),
    mut meshes: ResMut<Assets<Mesh>>,
    shared: Res<SharedArt>,
) {
    for (level, chunks, art, fog, mut stale) in mazes {
        let is_tiled = art.tiles.is_some();
        let Some(plane) = level.plane.filter(|it| it.tile_walls == is_tiled) else {
            continue;
        };
        let (ids, light) = (stale.take_floor(level.shown_floor), Light::new(level, fog));
        let prepare = |&id: &ChunkId| {
            let (chunk, pieces) = (chunks.decorated(id)?, chunks.pieces(id).map(|it| it.0));
            let props = props::place(light, plane, id, pieces);
            Some((
                chunk,
                [
                    Ground::new(light, plane, art, id),
                    Ground::terrain(light, plane, &art.look, id),
                ],
                props,
            ))
        };
        let prepare_all = |_, ids: &[ChunkId]| Vec::from_iter(ids.iter().filter_map(prepare));
        let pool = ComputeTaskPool::get_or_init(TaskPool::default);
        let prepared = match ids.len() {
            ..=4 => vec![prepare_all(0, &ids)],
            _ => ids.par_chunk_map(pool, 4, prepare_all),
        };
        for (chunk, layers, props) in prepared.into_iter().flatten() {
            let (old, mut laid) = (drawings.get(chunk).ok(), [None; 2]);
            for (layer, ground) in layers.into_iter().enumerate() {
                let old_entity = old.and_then(|it| it.grounds[layer]);
                let old_ground = old_entity.and_then(|it| Some((it, grounds.get(it).ok()?)));
                laid[layer] = ground.map(|it| {
                    lay(
                        &mut commands,
                        (it, GROUND_Z[layer]),
                        old_ground,
                        &mut meshes,
                        &shared,
                    )
                });
                if let Some(replaced) = old_entity.filter(|&it| Some(it) != laid[layer]) {
                    commands.entity(replaced).try_despawn();
                }
                if let Some(new) =
                    laid[layer].filter(|&it| old_ground.is_none_or(|old| old.0 != it))
                {
                    commands.entity(new).insert(ChildOf(chunk));
                }
            }
            for &gone in old.iter().flat_map(|it| &it.props) {
                commands.entity(gone).try_despawn();
            }
            let spawn = |placed: &props::Placed| {
                let sprite = shared.props.sprite(&art.look, placed)?;
                let place = at_z(placed.pose, placed.z);
                Some(commands.spawn((sprite, place, ChildOf(chunk))).id())
            };
            let props = props.iter().filter_map(spawn).collect();
            commands.entity(chunk).insert(Drawing {
                grounds: laid,
                props,
            });
        }
    }
}

fn at_z(pose: Transform, z: f32) -> Transform {
    pose.with_translation(pose.translation.with_z(z))
}

/// Changes the old ground where that can be done: a new one's material is a frame late, and would flicker.
fn lay(
    commands: &mut Commands,
    (ground, z): (Ground, f32),
    old: Option<(Entity, Drawn)>,
    meshes: &mut Assets<Mesh>,
    shared: &SharedArt,
) -> Entity {
    let is_same =
        |a: &TilemapChunk, b: &TilemapChunk| a.chunk_size == b.chunk_size && a.tileset == b.tileset;
    let place = |pose| at_z(pose, z);
    match (ground, old) {
        (Ground::Mesh(mesh), Some((entity, (handle, None)))) => {
            let bounds = mesh_bounds(&mesh).unwrap_or_default();
            (meshes.insert(handle, mesh)).expect("the entity keeps its mesh alive");
            commands.entity(entity).insert(bounds).id()
        }
        (Ground::Mesh(mesh), _) => {
            let material = MeshMaterial2d(shared.material.clone());
            let ground = (Mesh2d(meshes.add(mesh)), material, place(default()));
            commands.spawn(ground).id()
        }
        (Ground::Tiles(map, tiles, pose), Some((entity, (_, Some(old))))) if is_same(old, &map) => {
            commands.entity(entity).insert((tiles, place(pose))).id()
        }
        (Ground::Tiles(map, tiles, pose), _) => commands.spawn((map, tiles, place(pose))).id(),
    }
}
