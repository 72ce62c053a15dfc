//! Which of a maze's chunks are wanted, spawned or on their way out.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};

use super::meshing::Meshing;
use crate::{
    geometry::{ChunkId, LampPlacement, Piece, Role},
    grid::{Cell, MazeSize},
    world::streaming::ChunkRange,
};

/// A chunk's entity, and each of its pieces with the entity that it became.
pub(super) struct SpawnedChunk {
    pub(super) entity: Entity,
    pub(super) pieces: Vec<Piece>,
    pub(super) entities: Vec<Entity>,
    /// The props that have yet to be spawned, in later frames.
    pub(super) deferred: Vec<Piece>,
    /// What its lamps were placed by.
    pub(super) lamps: Option<LampPlacement>,
    /// How many of its first pieces may have meshes and markers.
    pub(super) decorated: usize,
    /// Its next meshes, while a task makes them and until all are attached.
    pub(super) meshing: Option<Meshing>,
}

impl SpawnedChunk {
    pub(super) fn lacks_terrain(&self) -> bool {
        (self.deferred.first()).is_some_and(|it| matches!(it.role, Role::Terrain(_)))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Piece, Entity)> {
        self.pieces.iter().zip(self.entities.iter().copied())
    }
}

/// A chunk goes from `queue` to `spawned` to `retired`.
///
/// When the same level is built again, its chunks move to `outgoing`, and each successor gets only
/// its colliders. Once those are solid, the old chunk goes and the new one is decorated: it gets
/// its meshes and markers. So there is always a floor, and a game never sees a marker twice. A chunk
/// whose meshes are made in a task waits in the same way.
#[derive(Component, Default)]
pub(crate) struct ChunkMap {
    /// Wanted, the nearest last.
    pub(super) queue: Vec<ChunkId>,
    /// Wanted in this frame, since an explorer is on them.
    pub(super) urgent: Vec<ChunkId>,
    pub(super) spawned: HashMap<ChunkId, SpawnedChunk>,
    /// Spawned, but not yet known to the physics engine: each with its first collider, and a point
    /// of that in its own space.
    pub(crate) unconfirmed: HashMap<ChunkId, (Entity, Vec3)>,
    /// Spawned, with meshes and markers missing or out of date, and the frames that each has waited.
    pub(super) undecorated: BTreeMap<ChunkId, u32>,
    pub(super) outgoing: HashMap<ChunkId, SpawnedChunk>,
    /// Whether the successors lie elsewhere than the outgoing chunks, so that all must wait for all.
    moved: bool,
    /// To be despawned, the nearest last.
    pub(super) retired: Vec<(ChunkId, SpawnedChunk)>,
    /// To be brought up to date with an edit, a door or a key.
    pub(super) dirty: BTreeSet<ChunkId>,
    /// Whether rock was dug out, which changes what a slab shows though not its shape.
    pub(in crate::world) rock_dug: bool,
    /// The cells that the queue was planned around. `None` until a build's first plan.
    pub(super) anchors: Option<Vec<Cell>>,
    /// Why nothing is built, if the maze's scale is the reason. It is said once.
    pub(super) bad_scale: Option<BadScale>,
}

/// A scale that no collider can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BadScale {
    Zero,
    Mirrored,
}

impl ChunkMap {
    /// Ends a level's build: all its chunks are despawned before any other is spawned.
    pub(in crate::world) fn retire_all(&mut self) {
        self.replace_all(false);
        self.retired.extend(self.outgoing.drain());
    }

    /// Builds the same level again, a chunk at a time.
    pub(crate) fn replace_all(&mut self, moved: bool) {
        let moved = moved || self.waits_for_all();
        let mut old = std::mem::take(self);
        for (id, chunk) in old.spawned {
            // A successor that never took over leaves its predecessor in place.
            if let Err(taken) = old.outgoing.try_insert(id, chunk) {
                old.retired.push((id, taken.value));
            }
        }
        self.moved = moved;
        (self.outgoing, self.retired) = (old.outgoing, old.retired);
        self.bad_scale = old.bad_scale;
    }

    /// Gives every chunk new meshes and markers, and leaves its colliders alone.
    pub(crate) fn redecorate_all(&mut self) {
        for (&id, chunk) in &mut self.spawned {
            chunk.meshing = None;
            self.undecorated.entry(id).or_default();
        }
    }

    /// Drops any meshes that are being made for a chunk, since they are out of date.
    #[cfg(feature = "render")]
    pub(crate) fn restart_meshing(&mut self, id: ChunkId) {
        if let Some(chunk) = self.spawned.get_mut(&id) {
            chunk.meshing = None;
        }
    }

    /// Marks the chunk that owns a cell's north and west sides to be brought up to date.
    pub(in crate::world) fn mark_dirty(&mut self, bounds: Option<MazeSize>, cell: Cell) {
        self.dirty.insert(ChunkId::nearest(cell, bounds));
    }

    pub(super) fn has_work(&self) -> bool {
        !(self.queue.is_empty()
            && self.undecorated.is_empty()
            && self.retired.is_empty()
            && self.dirty.is_empty())
    }

    pub(super) fn waits_for_all(&self) -> bool {
        self.moved && !self.outgoing.is_empty()
    }

    /// The pieces of a chunk that stands, each with its entity.
    pub(crate) fn pieces(&self, chunk: ChunkId) -> impl Iterator<Item = (&Piece, Entity)> {
        let chunk = self.spawned.get(&chunk).or(self.outgoing.get(&chunk));
        chunk.into_iter().flat_map(SpawnedChunk::iter)
    }

    /// The pieces of every chunk, of those on their way out too.
    #[cfg(feature = "render")]
    pub(crate) fn all_pieces(&self) -> impl Iterator<Item = (&Piece, Entity)> {
        (self.spawned.values().chain(self.outgoing.values())).flat_map(SpawnedChunk::iter)
    }

    /// Whether chunks of an earlier build still stand, which may have other measures.
    #[cfg(feature = "render")]
    pub(crate) fn is_replacing(&self) -> bool {
        !self.outgoing.is_empty()
    }

    /// A chunk's entity, if it stands with its meshes up to date.
    #[cfg(any(feature = "render", feature = "sprites"))]
    pub(crate) fn decorated(&self, chunk: ChunkId) -> Option<Entity> {
        let entity = self.spawned.get(&chunk)?.entity;
        (!self.undecorated.contains_key(&chunk)).then_some(entity)
    }

    /// The chunks that stand.
    #[cfg(any(feature = "render", feature = "sprites"))]
    pub(crate) fn ids(&self) -> impl Iterator<Item = ChunkId> {
        self.spawned.keys().copied()
    }

    pub(crate) fn is_solid(&self, chunk: ChunkId) -> bool {
        self.spawned.contains_key(&chunk) && !self.unconfirmed.contains_key(&chunk)
    }

    /// Whether nothing of the last build is in the way, and this one is finished around the start
    /// and the explorers.
    pub(super) fn is_playable(&self, bounds: Option<MazeSize>) -> bool {
        let is_finished = |chunk| self.is_solid(chunk) && !self.undecorated.contains_key(&chunk);
        let is_surrounded = |&cell: &Cell| ChunkRange::NEAR.chunks(cell, bounds).all(is_finished);
        self.retired.is_empty()
            && !self.waits_for_all()
            && (self.anchors.as_ref()).is_some_and(|it| it.iter().all(is_surrounded))
    }

    /// The share of the wanted chunks that are finished.
    pub(super) fn fraction(&self) -> f32 {
        let is_decorated = |id: &&ChunkId| !self.undecorated.contains_key(*id);
        let unfinished =
            self.undecorated.len() + self.unconfirmed.keys().filter(is_decorated).count();
        match self.spawned.len() + self.queue.len() {
            0 => f32::from(self.anchors.is_some()),
            wanted => (self.spawned.len() - unfinished) as f32 / wanted as f32,
        }
    }

    /// How far a chunk is from the nearest anchor. A floor up is as far as a few cells along.
    pub(super) fn distance(anchors: &[Cell], chunk: ChunkId) -> Option<u64> {
        let far = |cell: &Cell| {
            chunk.distance(*cell) as u64 + 4 * u64::from(chunk.floor.abs_diff(cell.floor))
        };
        anchors.iter().map(far).min()
    }
}
