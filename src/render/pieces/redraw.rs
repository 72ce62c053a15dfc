//! Makes the meshes round an edit again, where they depend on their neighbours.
//!
//! An edit replaces only the pieces that it changes. Trim, relief and a kit's joints change on others too.

use bevy::prelude::*;
use itertools::Itertools;

use super::attach::{Drawn, style_of};
use crate::{
    dungeon::DoorKind,
    geometry::{ChunkId, Piece, Role},
    grid::Cell,
    render::{MazeScenes, Part, art::theme_assets::ThemeAssets},
    world::{ChunkMap, InstalledLevel, MazeEdited},
};

/// The cells that were edited in this frame.
#[derive(Component, Default)]
pub(crate) struct Edited(Vec<Cell>);

pub(crate) fn note_edit(
    edited: On<MazeEdited>,
    mut commands: Commands,
    mazes: Query<(Has<ThemeAssets>, Option<&MazeScenes>)>,
) {
    let (is_themed, scenes) = mazes.get(edited.entity).unwrap_or_default();
    if is_themed || scenes.is_some_and(|it| it.has(Part::WallStraight) || it.has(Part::WallProp)) {
        let cell = edited.cell;
        let note = move |mut maze: EntityWorldMut| {
            maze.entry::<Edited>().or_default().get_mut().0.push(cell);
        };
        commands.entity(edited.entity).queue_silenced(note);
    }
}

pub(crate) fn redraw(world: &mut World, mazes: &mut QueryState<Entity, With<Edited>>) {
    for maze in mazes.iter(world).collect::<Vec<_>>() {
        let edited = (world.get_entity_mut(maze).ok()).and_then(|mut it| it.take::<Edited>());
        let level = (world.get::<InstalledLevel>(maze)).filter(|it| it.plane.is_none());
        let chunks = world.get::<ChunkMap>(maze);
        let (Some(Edited(cells)), Some(level), Some(chunks)) = (edited, level, chunks) else {
            continue;
        };
        let theme = world.get::<ThemeAssets>(maze);
        let reach = 2;
        let floors = level.dungeon.as_ref().map_or(1, |it| it.greatest_height()) as i32 + 1;
        let moved = |cell: &Cell, by, up| Cell::new(cell.col + by, cell.row + by, cell.floor + up);
        let around = |cell| [moved(cell, -reach, -floors), moved(cell, reach, floors)];
        let areas: Vec<[Cell; 2]> = cells.iter().map(around).collect();
        let spanning = |&[min, max]: &[Cell; 2]| ChunkId::spanning(min, max, level.bounds());
        let ids = Vec::from_iter(areas.iter().flat_map(spanning).sorted().dedup());
        let is_stale = |piece: &Piece| {
            let [first, last] = piece.cells(&level.layout);
            let overlaps = |[min, max]: &[Cell; 2]| {
                let cols = first.col <= max.col && last.col >= min.col;
                cols && first.row <= max.row && last.row >= min.row
            };
            let depends_on_walls = match piece.role {
                Role::Wall(_) => true,
                Role::Door(door) => theme.is_some() && door.kind == DoorKind::Secret,
                Role::Floor(_) | Role::Roof(_) => {
                    theme.is_some_and(|it| it.looks().any(|it| it.theme.relief > 0.0))
                }
                _ => false,
            };
            depends_on_walls && areas.iter().any(overlaps)
        };
        let style = style_of(world, maze);
        let prepare = |id: ChunkId| {
            let root = chunks.decorated(id)?;
            let stale = chunks.pieces(id).filter(|(piece, _)| is_stale(piece));
            let (pieces, entities): (Vec<Piece>, Vec<Entity>) =
                stale.map(|it| (it.0.clone(), it.1)).unzip();
            Some((
                style.prepare(level, &level.chunk(id), &pieces),
                root,
                entities,
            ))
        };
        let prepared: Vec<_> = ids.iter().copied().filter_map(prepare).collect();
        if let Some(mut chunks) = world.get_mut::<ChunkMap>(maze) {
            ids.into_iter().for_each(|id| chunks.restart_meshing(id));
        }
        for (insert, root, entities) in prepared {
            entities.iter().for_each(|&piece| erase(world, piece));
            insert(world, root, &entities);
        }
    }
}

/// Takes off what the plugin drew, and leaves what a game has added.
fn erase(world: &mut World, piece: Entity) {
    let children = (world.get::<Children>(piece)).map_or(Vec::new(), |it| it.to_vec());
    for child in children {
        if world.get::<Drawn>(child).is_some() {
            world.despawn(child);
        }
    }
    if let Ok(mut piece) = world.get_entity_mut(piece) {
        piece.remove::<Mesh3d>();
    }
}
