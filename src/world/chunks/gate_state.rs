//! The markers that show a [`DungeonState`](crate::world::DungeonState) on doors and levers.

use bevy::prelude::*;

use super::chunk_map::SpawnedChunk;
use crate::{
    geometry::{Piece, Role},
    world::{level::installed::InstalledLevel, state::dungeon::DoorOpen},
};

/// Marks a secret door that has been found, or a shortcut that has been unbarred.
///
/// Like [`DoorOpen`], it mirrors the [`DungeonState`](crate::world::DungeonState).
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::play"]
pub struct Found;

/// Marks a door while the game holds it shut.
///
/// Like [`DoorOpen`], it mirrors the [`DungeonState`](crate::world::DungeonState).
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::play"]
pub struct Held;

/// Marks a [`Lever`](crate::dungeon::Lever) that has been pulled.
///
/// Like [`DoorOpen`], it mirrors the [`DungeonState`](crate::world::DungeonState).
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::play"]
pub struct Pulled;

/// Brings the markers of a chunk's doors and levers up to date.
pub(super) fn show_state(world: &mut World, maze: Entity, chunk: &SpawnedChunk) {
    let is_gate = |piece: &Piece| matches!(piece.role, Role::Door(_) | Role::Lever(_));
    for (piece, entity) in chunk.iter().filter(|it| is_gate(it.0)) {
        // An observer of the last marker may have despawned the maze.
        let Some(level @ InstalledLevel { state, .. }) = world.get(maze) else {
            return;
        };
        if let Role::Door(door) = &piece.role {
            let id = door.id;
            let [open, found, held] = [state.is_open(id), state.is_found(id), state.is_held(id)];
            set::<Found>(world, entity, found);
            set::<Held>(world, entity, held);
            set::<DoorOpen>(world, entity, open);
        } else if let Role::Lever(lever) = &piece.role {
            let id = (level.dungeon.as_ref()).and_then(|it| it.lever_at(lever.cell));
            let pulled = id.is_some_and(|id| state.is_pulled(id));
            set::<Pulled>(world, entity, pulled);
        }
    }
}

fn set<C: Component + Default>(world: &mut World, entity: Entity, wanted: bool) {
    match world.get_entity_mut(entity) {
        Ok(mut entity) if wanted => drop(entity.insert_if_new(C::default())),
        Ok(mut entity) => drop(entity.remove::<C>()),
        Err(_) => {}
    }
}
