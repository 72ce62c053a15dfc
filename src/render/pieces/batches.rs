//! A piece's faces, gathered by material.

use bevy::prelude::*;

use super::style::Visual;
use crate::render::meshes::quads::Quads;

pub(super) struct Batches<'a> {
    /// The piece's place in the maze's space. Positions in the meshes count from here.
    pub(super) origin: Vec3,
    phase: Vec3,
    step: f32,
    meshes: Vec<(&'a Handle<StandardMaterial>, Quads)>,
}

impl<'a> Batches<'a> {
    /// `phase` and `step` are those of [`Quads::fine`].
    pub(super) fn new(origin: Vec3, phase: Vec3, step: f32) -> Self {
        Self {
            origin,
            phase,
            step,
            meshes: Vec::new(),
        }
    }

    pub(super) fn of(&mut self, material: &'a Handle<StandardMaterial>) -> &mut Quads {
        let known = self.meshes.iter().position(|mesh| mesh.0 == material);
        let at = known.unwrap_or_else(|| {
            (self.meshes).push((material, Quads::fine(self.phase, self.step)));
            self.meshes.len() - 1
        });
        &mut self.meshes[at].1
    }

    /// Those that have a face, in the order in which they were first asked for.
    pub(super) fn into_visuals(self, is_baked: bool) -> impl Iterator<Item = Visual> {
        let meshes = self.meshes.into_iter().filter(|mesh| !mesh.1.is_empty());
        meshes.map(move |(material, quads)| match is_baked {
            true => Visual::Faces(quads, material.clone()),
            false => Visual::Mesh(quads.into_mesh().into(), material.clone()),
        })
    }
}
