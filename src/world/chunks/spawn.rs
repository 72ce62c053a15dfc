//! Turns one chunk's pieces into entities.

use std::{ops::Range, sync::Arc};

use bevy::{platform::collections::HashMap, prelude::*};
use itertools::Itertools;

use super::{
    builders::{
        ChunkRoot, ColliderBuilder, ComponentBuilders, MeshBuilder, PreparedColliders,
        PreparedMeshes,
    },
    chunk_map::SpawnedChunk,
    gate_state::show_state,
    meshing::Meshing,
};
use crate::{
    dungeon::{Door, Key, Lever, Prop, PropId, Room, SpawnPoint},
    geometry::{
        ChunkId, ChunkSnapshot, Entrance, Exit, Floor, Ladder, Piece, Role, Roof, Shape, Terrain,
        Wall, WallLamp,
    },
    grid::{Cell, Stairs},
    world::{
        level::installed::InstalledLevel,
        state::lamps::{LampId, LampLight},
    },
};

/// Up to 16×16 cells of one floor. It is a child of the maze, and the parent of their pieces.
///
/// Its transform is the identity, so its children are in the maze's local space. Observe its `Add`
/// and `Remove` to react to streaming; its pieces exist at both times. Your own
/// children of a chunk are despawned with it. Edits never replace a chunk.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
#[type_path = "bevy_maze::world::raise"]
pub struct Chunk {
    /// The maze.
    #[entities]
    pub maze: Entity,
    /// Its north-west cell.
    pub min: Cell,
    /// Its south-east cell.
    pub max: Cell,
}

/// Which lamp of which level an entity is.
#[derive(Component, Clone, Copy)]
pub(crate) struct LampOf {
    pub(crate) maze: Entity,
    pub(in crate::world) level: u32,
    pub(crate) id: LampId,
}

/// Which prop of which level an entity is.
#[derive(Component, Clone, Copy)]
pub(in crate::world) struct PropOf {
    pub(in crate::world) maze: Entity,
    pub(in crate::world) level: u32,
    pub(in crate::world) chunk: ChunkId,
    pub(in crate::world) id: PropId,
}

/// The deferred props that are spawned together.
const PROP_BATCH: usize = 48;

type MazeMarkers = (Wall, Floor, Roof, Ladder, Stairs, Entrance, Exit, WallLamp);
type DungeonMarkers = (Room, Door, Key, Lever, SpawnPoint, Prop, Terrain);

/// Pieces that only need spawning.
pub(super) struct PreparedChunk {
    pub(super) pieces: Vec<Piece>,
    deferred: Vec<Piece>,
    colliders: Option<PreparedColliders>,
    meshes: Option<PreparedMeshes>,
}

/// Spawns the chunks of one maze. A game's observers run in the midst of it, and may despawn anything.
pub(super) struct ChunkSpawner {
    pub(super) maze: Entity,
    colliders: Option<Box<dyn ColliderBuilder>>,
    meshes: Option<Arc<dyn MeshBuilder>>,
}

impl ChunkSpawner {
    pub(super) fn new(world: &World, maze: Entity) -> Self {
        let all = world.resource::<ComponentBuilders>();
        let builders = world.get(maze).map_or_else(default, |level| all.of(level));
        Self {
            maze,
            colliders: builders.colliders.map(|new| new(world, maze)),
            meshes: builders.meshes.map(|new| new(world, maze)),
        }
    }

    pub(super) fn has_physics(&self) -> bool {
        self.colliders.is_some()
    }

    pub(super) fn has_slow_meshes(&self) -> bool {
        self.meshes.as_ref().is_some_and(|it| it.is_slow())
    }

    /// Works a chunk out, on any thread.
    pub(super) fn prepare(
        &self,
        level: &InstalledLevel,
        id: ChunkId,
        with_meshes: bool,
        defers: bool,
    ) -> PreparedChunk {
        let snapshot = level.chunk(id);
        let is_deferred =
            |piece: &mut Piece| defers && matches!(piece.role, Role::Prop(_) | Role::Terrain(_));
        let mut pieces = pieces(level, &snapshot, id, |_| defers.then_some(Shape::None));
        let deferred = pieces.extract_if(.., is_deferred).collect();
        PreparedChunk {
            deferred,
            ..self.prepare_pieces(level, &snapshot, pieces, with_meshes)
        }
    }

    /// Spawns the next piece of terrain or the next few props that were deferred, with only their colliders.
    pub(super) fn spawn_deferred(&self, world: &mut World, chunk: &mut SpawnedChunk) {
        let count = if chunk.lacks_terrain() {
            1
        } else {
            PROP_BATCH.min(chunk.deferred.len())
        };
        let mut pieces = Vec::from_iter(chunk.deferred.drain(..count));
        if let Some(terrain) =
            (world.get::<InstalledLevel>(self.maze)).and_then(|it| it.obstacles.terrain())
        {
            pieces.iter_mut().for_each(|it| terrain.complete(it, false));
        }
        let prepared = PreparedChunk {
            colliders: self.colliders.as_ref().map(|it| it.prepare(&pieces)),
            meshes: None,
            deferred: Vec::new(),
            pieces,
        };
        self.add_pieces(world, chunk, prepared, false);
    }

    fn add_pieces(
        &self,
        world: &mut World,
        chunk: &mut SpawnedChunk,
        prepared: PreparedChunk,
        decorate: bool,
    ) {
        if let Some(added) = self.spawn_pieces(world, chunk.entity, prepared, decorate) {
            chunk.pieces.extend(added.pieces);
            chunk.entities.extend(added.entities);
        }
    }

    fn prepare_pieces(
        &self,
        level: &InstalledLevel,
        snapshot: &ChunkSnapshot,
        pieces: Vec<Piece>,
        with_meshes: bool,
    ) -> PreparedChunk {
        let meshes = self.meshes.as_ref().filter(|_| with_meshes);
        PreparedChunk {
            colliders: self.colliders.as_ref().map(|it| it.prepare(&pieces)),
            meshes: meshes.map(|it| it.prepare(level, snapshot, &pieces)),
            deferred: Vec::new(),
            pieces,
        }
    }

    /// Spawns a chunk with its colliders, and unless it is to wait for [`Self::redecorate`], with
    /// its meshes and markers. `None` if the maze is gone.
    pub(super) fn spawn(
        &self,
        world: &mut World,
        id: ChunkId,
        prepared: PreparedChunk,
        decorate: bool,
    ) -> Option<SpawnedChunk> {
        let global = world.get::<InstalledLevel>(self.maze)?.transform;
        let bundle = (ChunkRoot(id), Transform::IDENTITY, global);
        let root = world.spawn((bundle, ChildOf(self.maze))).id();
        let chunk = self.spawn_pieces(world, root, prepared, decorate)?;
        if decorate {
            self.mark_chunk(world, id, root);
        }
        Some(chunk)
    }

    fn spawn_pieces(
        &self,
        world: &mut World,
        root: Entity,
        prepared: PreparedChunk,
        decorate: bool,
    ) -> Option<SpawnedChunk> {
        world.get_entity(root).ok()?;
        // Rapier places a new collider by its `GlobalTransform` before Bevy has propagated any.
        let level = world.get::<InstalledLevel>(self.maze)?;
        let (global, lamps) = (level.transform, level.lamp_placement());
        let mut bundles = prepared.pieces.iter().map(|piece| {
            let (local, shape) = (piece.transform, piece.shape.clone());
            (local, global * local, shape, ChildOf(root))
        });
        let entities = match prepared.colliders {
            Some(spawn) => spawn(world, root, &mut bundles),
            None => world.spawn_batch(bundles).collect(),
        };
        let chunk = SpawnedChunk {
            entity: root,
            entities,
            pieces: prepared.pieces,
            deferred: prepared.deferred,
            lamps,
            decorated: if decorate { usize::MAX } else { 0 },
            meshing: None,
        };
        if let Some(insert) = prepared.meshes {
            insert(world, chunk.entity, &chunk.entities);
        }
        show_state(world, self.maze, &chunk);
        if decorate {
            self.mark_pieces(world, &chunk, 0..chunk.pieces.len());
        }
        Some(chunk)
    }

    /// Gives a chunk's pieces their meshes and markers anew, as if they had just been spawned, so
    /// that a game's observers decorate them again.
    pub(super) fn redecorate(&self, world: &mut World, id: ChunkId, chunk: &mut SpawnedChunk) {
        self.replace_lamps(world, id, chunk);
        let Some(level) = world.get::<InstalledLevel>(self.maze) else {
            return;
        };
        let builder = self.meshes.as_ref();
        let meshes = builder.map(|it| it.prepare(level, &level.chunk(id), &chunk.pieces));
        chunk.meshing = None;
        self.decorate_part(world, chunk, 0..chunk.pieces.len(), meshes);
        self.mark_chunk(world, id, chunk.entity);
    }

    /// Starts the task that makes a chunk's meshes.
    pub(super) fn start_meshing(&self, world: &mut World, id: ChunkId, chunk: &mut SpawnedChunk) {
        self.replace_lamps(world, id, chunk);
        let level = world.get::<InstalledLevel>(self.maze);
        chunk.meshing = self.meshes.clone().zip(level).map(|(builder, level)| {
            Meshing::start(builder, level.snapshot.clone(), id, chunk.pieces.clone())
        });
    }

    /// Decorates some of a chunk's pieces, after taking off what they had.
    pub(super) fn decorate_part(
        &self,
        world: &mut World,
        chunk: &mut SpawnedChunk,
        part: Range<usize>,
        meshes: Option<PreparedMeshes>,
    ) {
        let entities = &chunk.entities[part.clone()];
        for &entity in entities
            .iter()
            .take(chunk.decorated.saturating_sub(part.start))
        {
            if let Ok(mut piece) = world.get_entity_mut(entity) {
                piece.remove::<(MazeMarkers, DungeonMarkers)>();
            }
            if let (Ok(mut piece), Some(meshes)) = (world.get_entity_mut(entity), &self.meshes) {
                meshes.remove(&mut piece);
            }
            if let Ok(mut piece) = world.get_entity_mut(entity) {
                piece.despawn_related::<Children>();
            }
        }
        chunk.decorated = chunk.decorated.max(part.end);
        if let Some(insert) = meshes {
            insert(world, chunk.entity, entities);
        }
        self.mark_pieces(world, chunk, part);
    }

    /// Brings a chunk's lamps up to date with the maze's lighting, adds any deferred pieces, and leaves
    /// what is new undecorated.
    fn replace_lamps(&self, world: &mut World, id: ChunkId, chunk: &mut SpawnedChunk) {
        let level = world.get::<InstalledLevel>(self.maze);
        let lamps = level.and_then(|it| it.lamp_placement());
        if std::mem::replace(&mut chunk.lamps, lamps) != lamps || !chunk.deferred.is_empty() {
            self.refresh(world, id, chunk, false, false);
        }
    }

    /// Replaces only the pieces that differ, so that the rest keep what a game put on them.
    pub(super) fn refresh(
        &self,
        world: &mut World,
        id: ChunkId,
        chunk: &mut SpawnedChunk,
        replace_slabs: bool,
        decorate: bool,
    ) {
        let Some(level) = world.get::<InstalledLevel>(self.maze) else {
            return;
        };
        // The pieces are about to change places.
        chunk.decorated = if decorate || chunk.decorated > 0 {
            usize::MAX
        } else {
            0
        };
        let place = |piece: &Piece| piece.transform.translation.to_array().map(f32::to_bits);
        let mut old: HashMap<_, Vec<(Piece, Entity)>> = HashMap::with_capacity(chunk.pieces.len());
        for (piece, entity) in chunk.pieces.drain(..).zip(chunk.entities.drain(..)) {
            old.entry(place(&piece)).or_default().push((piece, entity));
        }
        let snapshot = level.chunk(id);
        let known = |piece: &Piece| {
            let here = old
                .get(&place(piece))
                .filter(|_| !replace_slabs && level.plane.is_none())?;
            Some(
                here.iter()
                    .find(|it| it.0.role == piece.role)?
                    .0
                    .shape
                    .clone(),
            )
        };
        let mut new = pieces(level, &snapshot, id, known);
        new.retain(|piece| {
            if replace_slabs && piece.role.is_slab() {
                return true;
            }
            let same = old.get_mut(&place(piece)).and_then(|here| {
                let at = here.iter().position(|(other, _)| other == piece)?;
                Some(here.swap_remove(at))
            });
            let Some((piece, entity)) = same else {
                return true;
            };
            chunk.pieces.push(piece);
            chunk.entities.push(entity);
            false
        });
        let prepared = self.prepare_pieces(level, &snapshot, new, decorate);
        for (_, entity) in old.into_values().flatten() {
            world.try_despawn(entity).ok();
        }
        show_state(world, self.maze, chunk);
        chunk.deferred.clear();
        self.add_pieces(world, chunk, prepared, decorate);
    }

    /// Gives a chunk's entity its marker, unless it has it.
    pub(super) fn mark_chunk(&self, world: &mut World, id: ChunkId, root: Entity) {
        let is_new = world.get::<Chunk>(root).is_none();
        if let Some(level) = world.get::<InstalledLevel>(self.maze).filter(|_| is_new) {
            let (maze, (min, max)) = (self.maze, id.corners(level.bounds()));
            insert(world, root, Chunk { maze, min, max });
        }
    }

    /// Markers come last: a game's observer sees the whole entity, and what it inserts stays.
    fn mark_pieces(&self, world: &mut World, chunk: &SpawnedChunk, part: Range<usize>) {
        let pieces = || chunk.iter().take(part.end).skip(part.start);
        let walls = pieces().filter_map(|(piece, entity)| match piece.role {
            Role::Wall(wall) => Some((entity, wall)),
            _ => None,
        });
        // It fails only for entities that an observer has despawned.
        let _ = world.try_insert_batch(walls);
        world.flush();
        for (piece, entity) in pieces() {
            match &piece.role {
                Role::Floor(floor) => insert(world, entity, *floor),
                Role::Roof(roof) => insert(world, entity, *roof),
                Role::Ladder(ladder) => insert(world, entity, *ladder),
                Role::Stairs(stairs) => insert(world, entity, *stairs),
                Role::Entrance(entrance) => insert(world, entity, *entrance),
                Role::Exit(exit) => insert(world, entity, *exit),
                Role::Room(room) => insert(world, entity, room.clone()),
                Role::Door(door) => insert(world, entity, *door),
                Role::Key(key) => insert(world, entity, *key),
                Role::Lever(lever) => insert(world, entity, *lever),
                Role::SpawnPoint(point) => insert(world, entity, point.clone()),
                Role::Lamp(lamp) => self.mark_lamp(world, entity, *lamp),
                Role::Terrain(terrain) => insert(world, entity, *terrain),
                Role::Prop(prop) => self.mark_prop(world, entity, prop),
                // Walls got their markers above.
                _ => {}
            }
        }
    }

    fn mark_lamp(&self, world: &mut World, entity: Entity, lamp: WallLamp) {
        if let Some(light) = self.light(world, |_| LampId::Wall(lamp.cell)) {
            insert(world, entity, (light, lamp));
        }
    }

    fn mark_prop(&self, world: &mut World, entity: Entity, prop: &Prop) {
        let Some(level) = world.get::<InstalledLevel>(self.maze) else {
            return;
        };
        let own = PropOf {
            maze: self.maze,
            level: level.version.id,
            chunk: ChunkId::nearest(prop.cell(&level.layout), level.bounds()),
            id: prop.id,
        };
        match self.light(world, |level| LampId::of(prop, &level.layout)) {
            Some(light) => insert(world, entity, (own, light, prop.clone())),
            None => insert(world, entity, (own, prop.clone())),
        }
    }

    fn light(
        &self,
        world: &World,
        lamp: impl Fn(&InstalledLevel) -> LampId,
    ) -> Option<(LampOf, LampLight)> {
        let installed = world.get::<InstalledLevel>(self.maze)?;
        let (maze, level, id) = (self.maze, installed.version.id, lamp(installed));
        Some((LampOf { maze, level, id }, installed.lamps.light(id)?))
    }
}

/// Terrain takes long to shape, so it is shaped only if `known` gives no shape for it.
fn pieces(
    level: &InstalledLevel,
    snapshot: &ChunkSnapshot,
    id: ChunkId,
    known: impl Fn(&Piece) -> Option<Shape>,
) -> Vec<Piece> {
    let state = &level.state;
    let is_there = |piece: &&Piece| match &piece.role {
        Role::Key(key) => state.holder(key.id).is_none(),
        Role::Prop(prop) => !state.is_removed(prop.id),
        _ => true,
    };
    let markers = level.markers.get(&id).map_or(&[][..], Vec::as_slice);
    let mut pieces = snapshot.pieces(level.passages());
    if let Some(terrain) = level.obstacles.terrain() {
        pieces.extend(
            terrain
                .pieces(id)
                .into_iter()
                .update(|piece| match known(piece) {
                    Some(shape) => piece.shape = shape,
                    None => terrain.complete(piece, level.plane.is_some()),
                }),
        );
    }
    pieces.extend(markers.iter().filter(is_there).cloned());
    // A key whose stand has gone drops to the floor.
    for stand in markers {
        if let Role::Prop(prop @ Prop { key: Some(id), .. }) = &stand.role
            && state.is_removed(prop.id)
            && let Some(key) =
                (pieces.iter_mut()).find(|it| matches!(it.role, Role::Key(key) if key.id == *id))
        {
            key.transform.translation.y = prop.at.y;
        }
    }
    if let Some(lamps) = level.lamp_placement() {
        pieces.extend(lamps.pieces(level.interior(), id));
    }
    if let Some(plane) = level.plane {
        plane.lay(&mut pieces);
    }
    pieces
}

fn insert(world: &mut World, entity: Entity, marker: impl Bundle) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(marker);
    }
}
