//! Makes a chunk's meshes in a task, in parts small enough to attach within a frame's budget.

use std::{ops::Range, sync::Arc};

use super::builders::{MeshBuilder, PreparedMeshes};
use crate::{
    geometry::{ChunkId, Piece},
    world::{
        job::{Job, pause},
        level::snapshot::LevelSnapshot,
    },
};

/// The pieces in one part.
const PART: usize = 8;

/// Some of a chunk's pieces, and their meshes.
pub(super) type Part = (Range<usize>, PreparedMeshes);

pub(super) enum Meshing {
    Running(Job<Vec<Part>>),
    /// The parts that are not yet on their entities.
    Attaching(std::vec::IntoIter<Part>),
}

impl Meshing {
    pub(super) fn start(
        builder: Arc<dyn MeshBuilder>,
        level: LevelSnapshot,
        id: ChunkId,
        pieces: Vec<Piece>,
    ) -> Self {
        Self::Running(Job::start(async move {
            let (snapshot, mut parts) = (level.chunk(id), Vec::new());
            for (first, part) in (0..).step_by(PART).zip(pieces.chunks(PART)) {
                let meshes = builder.prepare(&level, &snapshot, part);
                parts.push((first..first + part.len(), meshes));
                pause().await;
            }
            parts
        }))
    }

    /// The parts that are left to attach, once all have been made.
    pub(super) fn parts(
        &mut self,
        has_time: impl FnMut() -> bool,
    ) -> Option<&mut std::vec::IntoIter<Part>> {
        if let Self::Running(job) = self {
            *self = Self::Attaching(job.poll(has_time)?.into_iter());
        }
        match self {
            Self::Running(_) => None,
            Self::Attaching(parts) => Some(parts),
        }
    }
}
