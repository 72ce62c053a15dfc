//! Spawns, replaces and despawns the chunks that were planned, as far as the frame's budget goes.

use bevy::{
    platform::time::Instant,
    prelude::*,
    tasks::{ComputeTaskPool, ParallelSlice, TaskPool},
};

use super::{
    budget::{BuildBudget, FrameBudget, SMALL_CHUNKS, is_small},
    chunk_map::ChunkMap,
    spawn::{Chunk, ChunkSpawner},
};
use crate::{
    geometry::ChunkId,
    world::level::{installed::InstalledLevel, phase::Phase},
};

/// The frames that a chunk waits for its successor to be solid. After that the physics engine is
/// taken to be paused, when nothing falls and the change should still be seen.
const MAX_WAIT_FRAMES: u32 = 30;

/// The most chunks of a maze whose meshes are in tasks at once. With few, the nearest come first.
const MAX_TASKS: usize = 8;

pub(in crate::world) fn build_chunks(
    world: &mut World,
    mazes: &mut QueryState<(Entity, &ChunkMap)>,
) {
    let busy = mazes.iter(world).filter(|(_, chunks)| chunks.has_work());
    let busy: Vec<Entity> = busy.map(|(maze, _)| maze).collect();
    let mut budget = FrameBudget::new(*world.resource::<BuildBudget>());
    let only_streams = |&maze: &Entity| {
        let level = world.get::<InstalledLevel>(maze);
        level.is_some_and(|it| it.streaming.is_some())
            && world.get::<Phase>(maze).is_some_and(Phase::is_playing)
    };
    if busy.iter().all(only_streams) {
        budget = budget.while_playing();
    }
    for maze in busy {
        let Some(mut slot) = world.get_mut::<ChunkMap>(maze) else {
            continue;
        };
        let mut build = Build {
            chunks: std::mem::take(&mut *slot),
            spawner: ChunkSpawner::new(world, maze),
            meshes_in_tasks: false,
            was_busy: false,
            world,
        };
        build.run(&mut budget);
        let chunks = build.chunks;
        if let Some(mut slot) = world.get_mut::<ChunkMap>(maze) {
            *slot = chunks;
        }
    }
}

/// One frame's work on one maze.
struct Build<'a> {
    world: &'a mut World,
    chunks: ChunkMap,
    spawner: ChunkSpawner,
    meshes_in_tasks: bool,
    /// Whether pieces have been decorated or despawned one by one in this frame.
    was_busy: bool,
}

impl Build<'_> {
    fn run(&mut self, budget: &mut FrameBudget) {
        let maze = self.spawner.maze;
        let level = self.world.get::<InstalledLevel>(maze);
        let small = level.and_then(InstalledLevel::bounds).is_some_and(is_small)
            && !self.world.resource::<BuildBudget>().holds_small_mazes;
        self.meshes_in_tasks =
            !small && matches!(budget, FrameBudget::Time(..)) && self.spawner.has_slow_meshes();
        let unlimited = &mut FrameBudget::Unlimited;
        let is_last_level = self.chunks.spawned.is_empty() && self.chunks.outgoing.is_empty();
        let few_retired = is_last_level && self.chunks.retired.len() <= SMALL_CHUNKS;
        self.despawn_retired(if few_retired { unlimited } else { budget });
        self.refresh_dirty();
        for id in std::mem::take(&mut self.chunks.urgent) {
            self.spawn_now(id);
        }
        let budget = if small { unlimited } else { budget };
        self.decorate_solid(budget);
        // Old walls go before new ones come, and none come for a level that is being replaced.
        let phase = self.world.get::<Phase>(maze);
        // Spawning a chunk is the longest step, so during play it gets a frame to itself.
        let must_wait = phase.is_none_or(|it| it.is_waiting() || it.is_playing() && self.was_busy);
        if self.chunks.retired.is_empty() && !must_wait {
            self.spawn_queued(budget);
        }
    }

    fn despawn_retired(&mut self, budget: &mut FrameBudget) {
        while let Some((id, mut chunk)) = self.chunks.retired.pop_if(|_| budget.is_left()) {
            budget.spend(chunk.pieces.len());
            if self.meshes_in_tasks {
                // It has too many entities to go at once. Its marker goes while its pieces exist.
                if let Ok(mut root) = self.world.get_entity_mut(chunk.entity) {
                    root.remove::<Chunk>();
                }
                let mut has_time = budget.at_least_once();
                while let Some(piece) = chunk.entities.pop_if(|_| has_time()) {
                    self.world.try_despawn(piece).ok();
                    self.was_busy = true;
                }
                if !chunk.entities.is_empty() {
                    return self.chunks.retired.push((id, chunk));
                }
            }
            self.world.try_despawn(chunk.entity).ok();
        }
    }

    /// Swaps the pieces that an edit, a door or a key changed, within this frame.
    fn refresh_dirty(&mut self) {
        let rock_dug = std::mem::take(&mut self.chunks.rock_dug);
        for id in std::mem::take(&mut self.chunks.dirty) {
            if self.chunks.outgoing.contains_key(&id) {
                self.spawn_now(id);
            }
            self.decorate(id);
            if let Some(chunk) = self.chunks.spawned.get_mut(&id) {
                self.spawner.refresh(self.world, id, chunk, rock_dug, true);
            }
        }
    }

    fn spawn_now(&mut self, id: ChunkId) {
        let Some(chunk) = self.chunks.spawned.get_mut(&id) else {
            self.chunks.queue.retain(|&other| other != id);
            self.spawn(&[id], false);
            return;
        };
        while chunk.lacks_terrain() {
            self.spawner.spawn_deferred(self.world, chunk);
        }
    }

    fn spawn_queued(&mut self, budget: &mut FrameBudget) {
        let mut each = None;
        while !self.chunks.queue.is_empty() {
            let (queue, began) = (&mut self.chunks.queue, Instant::now());
            let count = budget.chunks(each).min(queue.len());
            if count == 0 {
                return;
            }
            let batch: Vec<ChunkId> = queue.drain(queue.len() - count..).rev().collect();
            budget.spend(self.spawn(&batch, true));
            each = Some(began.elapsed() / count as u32);
        }
    }

    /// Prepares some chunks on every core, spawns them, and gives the number of their pieces. Props
    /// and terrain are most of a chunk that has them, so they follow in later frames if they `may_wait`.
    fn spawn(&mut self, batch: &[ChunkId], may_wait: bool) -> usize {
        let (spawner, chunks, in_tasks) = (&self.spawner, &mut self.chunks, self.meshes_in_tasks);
        let Some(level) = self.world.get::<InstalledLevel>(spawner.maze) else {
            return 0;
        };
        let prepare_one = |&id: &ChunkId| {
            let is_successor = chunks.outgoing.contains_key(&id) || chunks.waits_for_all();
            let waits = in_tasks || spawner.has_physics() && is_successor;
            let defers = in_tasks && may_wait && !is_successor;
            (id, waits, spawner.prepare(level, id, !waits, defers))
        };
        let prepare = |_, ids: &[ChunkId]| Vec::from_iter(ids.iter().map(prepare_one));
        let prepared = match batch {
            [_] => vec![prepare(0, batch)],
            _ => batch.par_chunk_map(ComputeTaskPool::get_or_init(TaskPool::default), 4, prepare),
        };
        let mut pieces = 0;
        for (id, waits, prepared) in prepared.into_iter().flatten() {
            if !waits && let Some(old) = chunks.outgoing.remove(&id) {
                self.world.try_despawn(old.entity).ok();
            }
            let Some(chunk) = spawner.spawn(self.world, id, prepared, !waits) else {
                continue;
            };
            if waits {
                chunks.undecorated.insert(id, 0);
            }
            // A chunk's colliders arrive together, so its first speaks for all.
            let first =
                (chunk.iter()).find_map(|(it, entity)| Some((entity, it.shape.inner_point()?)));
            if let Some(first) = first.filter(|_| spawner.has_physics()) {
                chunks.unconfirmed.insert(id, first);
            }
            pieces += chunk.pieces.len();
            chunks.spawned.insert(id, chunk);
        }
        pieces
    }

    /// Decorates the chunks that are solid, the nearest first.
    fn decorate_solid(&mut self, budget: &mut FrameBudget) {
        let chunks = &mut self.chunks;
        for frames in chunks.undecorated.values_mut() {
            *frames += 1;
        }
        let if_due = |(&id, &frames): (&ChunkId, &u32)| {
            (chunks.is_solid(id) || frames > MAX_WAIT_FRAMES).then_some(id)
        };
        let mut due = Vec::from_iter(chunks.undecorated.iter().filter_map(if_due));
        if chunks.waits_for_all()
            && (due.len() < chunks.undecorated.len() || !chunks.queue.is_empty())
        {
            return;
        }
        let anchors = chunks.anchors.as_deref().unwrap_or_default();
        due.sort_by_cached_key(|&id| ChunkMap::distance(anchors, id));
        if self.meshes_in_tasks {
            return (due.into_iter().take(MAX_TASKS))
                .for_each(|id| self.decorate_in_parts(id, budget));
        }
        for id in due {
            if !budget.is_left() {
                return;
            }
            budget.spend(self.decorate(id));
        }
    }

    /// Starts the task for a chunk's meshes, or attaches as many of them as there is time for.
    fn decorate_in_parts(&mut self, id: ChunkId, budget: &mut FrameBudget) {
        let Some(chunk) = self
            .chunks
            .spawned
            .get_mut(&id)
            .filter(|_| budget.is_left())
        else {
            return;
        };
        while !chunk.deferred.is_empty() {
            self.spawner.spawn_deferred(self.world, chunk);
            self.was_busy = true;
            if !budget.is_left() {
                return;
            }
        }
        let Some(mut meshing) = chunk.meshing.take() else {
            return self.spawner.start_meshing(self.world, id, chunk);
        };
        let parts = meshing.parts(budget.at_least_once());
        if let Some(parts) = parts {
            let mut has_time = budget.at_least_once();
            let old = self.chunks.outgoing.remove(&id);
            let old = old.map(|old| self.world.try_despawn(old.entity));
            // A successor takes over all at once, or it would leave holes.
            while (old.is_some() || has_time())
                && let Some((part, meshes)) = parts.next()
            {
                (self.spawner).decorate_part(self.world, chunk, part, Some(meshes));
                self.was_busy = true;
            }
            if parts.len() == 0 {
                self.chunks.undecorated.remove(&id);
                return self.spawner.mark_chunk(self.world, id, chunk.entity);
            }
        }
        chunk.meshing = Some(meshing);
    }

    /// Lets a chunk take over from its predecessor, if it has yet to. Gives the number of its pieces.
    fn decorate(&mut self, id: ChunkId) -> usize {
        let was_waiting = self.chunks.undecorated.remove(&id).is_some();
        let Some(chunk) = self.chunks.spawned.get_mut(&id).filter(|_| was_waiting) else {
            return 0;
        };
        if let Some(old) = self.chunks.outgoing.remove(&id) {
            self.world.try_despawn(old.entity).ok();
        }
        self.spawner.redecorate(self.world, id, chunk);
        chunk.pieces.len()
    }
}
