//! Where physics and rendering give pieces their components.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    geometry::{ChunkId, ChunkSnapshot, Piece, Shape},
    world::level::{installed::InstalledLevel, snapshot::LevelSnapshot},
};

/// On a chunk's entity before its pieces exist, for components that parents need first.
#[derive(Component)]
pub(crate) struct ChunkRoot(pub(crate) ChunkId);

/// What every piece's entity has.
pub(crate) type PieceBundle = (Transform, GlobalTransform, Shape, ChildOf);

/// Makes the colliders of a chunk's pieces, on any thread.
pub(crate) trait ColliderBuilder: Send + Sync {
    fn prepare(&self, pieces: &[Piece]) -> PreparedColliders;
}

/// Spawns an entity for each piece, given the chunk's entity and the pieces' bundles. Colliders
/// come with the spawn, since inserting them would move every entity to another table.
pub(crate) type PreparedColliders = Box<
    dyn FnOnce(&mut World, Entity, &mut dyn ExactSizeIterator<Item = PieceBundle>) -> Vec<Entity>
        + Send,
>;

/// Makes the meshes of a chunk's pieces, on any thread.
pub(crate) trait MeshBuilder: Send + Sync {
    fn prepare(
        &self,
        level: &LevelSnapshot,
        snapshot: &ChunkSnapshot,
        pieces: &[Piece],
    ) -> PreparedMeshes;

    /// Takes its mesh off a piece's own entity.
    fn remove(&self, piece: &mut EntityWorldMut);

    /// Whether a chunk's meshes take longer than a frame's budget, and so are made in a task.
    fn is_slow(&self) -> bool {
        false
    }
}

/// Inserts the meshes, given the chunk's entity and one for each piece.
pub(crate) type PreparedMeshes = Box<dyn FnOnce(&mut World, Entity, &[Entity]) + Send + Sync>;

/// Makes each builder from the settings on a maze entity. A server may have neither.
#[derive(Clone, Copy, Default)]
pub(crate) struct Builders {
    pub(crate) colliders: Option<fn(&World, Entity) -> Box<dyn ColliderBuilder>>,
    pub(crate) meshes: Option<fn(&World, Entity) -> Arc<dyn MeshBuilder>>,
}

#[derive(Resource, Default)]
pub(crate) struct ComponentBuilders {
    pub(crate) in_3d: Builders,
    pub(crate) in_2d: Builders,
}

impl ComponentBuilders {
    pub(crate) fn of(&self, level: &InstalledLevel) -> Builders {
        level.plane.map_or(self.in_3d, |_| self.in_2d)
    }
}
