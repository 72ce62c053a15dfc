//! A piece's faces, gathered by material.

use bevy::prelude::*;

use super::style::{ChunkStyle, Visual};
use crate::render::{art::materials::Standard, meshes::quads::Quads};

pub(crate) struct Batches<'a> {
    pub(super) chunk: ChunkStyle<'a>,
    /// The piece's place in the maze's space. Positions in the meshes count from here.
    pub(super) origin: Vec3,
    phase: Vec3,
    meshes: Vec<(Standard, Quads)>,
}

impl<'a> Batches<'a> {
    /// `phase` is that of [`Quads::new`].
    pub(super) fn new(chunk: ChunkStyle<'a>, origin: Vec3, phase: Vec3) -> Self {
        Self {
            chunk,
            origin,
            phase,
            meshes: Vec::new(),
        }
    }

    pub(super) fn of(&mut self, material: &Standard) -> &mut Quads {
        let known = self.meshes.iter().position(|mesh| mesh.0 == *material);
        let at = known.unwrap_or_else(|| {
            (self.meshes).push((material.clone(), Quads::new(self.phase)));
            self.meshes.len() - 1
        });
        &mut self.meshes[at].1
    }

    /// Those that have a face, in the order in which they were first asked for.
    pub(super) fn into_visuals(self) -> impl Iterator<Item = Visual> {
        let meshes = self.meshes.into_iter().filter(|mesh| !mesh.1.is_empty());
        // No two themed meshes are alike, so they decide how much memory a level takes.
        let mesh = self
            .chunk
            .theme
            .map_or(Quads::into_mesh as fn(_) -> _, |_| Quads::into_compact_mesh);
        meshes.map(move |(material, quads)| Visual::Mesh(mesh(quads).into(), material))
    }
}
