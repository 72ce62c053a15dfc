//! Where physics and rendering give pieces their components.

use bevy::prelude::*;

use crate::{
    geometry::{ChunkSnapshot, Piece, Shape},
    world::level::installed::InstalledLevel,
};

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
        level: &InstalledLevel,
        snapshot: &ChunkSnapshot,
        pieces: &[Piece],
    ) -> PreparedMeshes;

    /// Takes its mesh off a piece's own entity.
    fn remove(&self, piece: &mut EntityWorldMut);
}

/// Inserts the meshes, given one entity for each piece.
pub(crate) type PreparedMeshes = Box<dyn FnOnce(&mut World, &[Entity]) + Send>;

/// Makes each builder from the settings on a maze entity. A server may have neither.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct ComponentBuilders {
    pub(crate) colliders: Option<fn(&World, Entity) -> Box<dyn ColliderBuilder>>,
    pub(crate) meshes: Option<fn(&World, Entity) -> Box<dyn MeshBuilder>>,
}
