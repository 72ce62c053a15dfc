//! Which chunks of a 2D maze are to be drawn anew.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    geometry::{ChunkId, ChunkSnapshot, Piece},
    grid::{Cell, MazeSize},
    world::{Chunk, ChunkMap, LevelSnapshot, MeshBuilder, PreparedMeshes},
};

/// On the maze. A chunk stays in it until its floor shows.
#[derive(Component, Default)]
pub(super) struct StaleChunks(BTreeSet<ChunkId>);

impl StaleChunks {
    pub(super) fn add_all(&mut self, chunks: &ChunkMap) {
        self.0.extend(chunks.ids());
    }

    /// Adds the chunks that have a tile within `margin` cells of `area`, its first and last cell.
    pub(super) fn add_around(&mut self, area: [Cell; 2], margin: i32, bounds: Option<MazeSize>) {
        let moved = |cell: Cell, by: i32| Cell::new(cell.col + by, cell.row + by, cell.floor);
        let (min, max) = (moved(area[0], -margin), moved(area[1], margin));
        self.0.extend(ChunkId::spanning(min, max, bounds));
    }

    pub(super) fn take_floor(&mut self, floor: i32) -> Vec<ChunkId> {
        let first = |floor| ChunkId {
            floor,
            z: i32::MIN,
            x: i32::MIN,
        };
        let on_floor = first(floor)..first(floor + 1);
        self.0.extract_if(on_floor, |_| true).collect()
    }
}

/// A chunk is drawn as a whole, whichever of its pieces are new. So this only notes on its maze
/// that some are.
struct MarkStale(Entity);

pub(super) fn builder(_: &World, maze: Entity) -> Arc<dyn MeshBuilder> {
    Arc::new(MarkStale(maze))
}

impl MeshBuilder for MarkStale {
    fn prepare(&self, _: &LevelSnapshot, snapshot: &ChunkSnapshot, _: &[Piece]) -> PreparedMeshes {
        let (maze, corners, bounds) = (self.0, [snapshot.min, snapshot.max], snapshot.bounds);
        Box::new(move |world, chunk, pieces| {
            // It fails only for entities that an observer has despawned.
            let _ =
                world.try_insert_batch_if_new(pieces.iter().map(|&it| (it, Visibility::default())));
            // A chunk that stood before has been edited, which changes how its neighbours' walls join it.
            let margin = i32::from(world.get::<Chunk>(chunk).is_some());
            if let Some(mut stale) = world.get_mut::<StaleChunks>(maze) {
                stale.add_around(corners, margin, bounds);
            }
        })
    }

    fn remove(&self, _: &mut EntityWorldMut) {}
}
