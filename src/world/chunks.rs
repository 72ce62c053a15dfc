//! From an installed level to entities, a chunk at a time.

pub(super) mod announce;
pub(super) mod budget;
pub(super) mod build;
pub(super) mod builders;
pub(super) mod chunk_map;
pub(super) mod gate_state;
mod meshing;
pub(super) mod plan;
pub(super) mod propagation;
pub(super) mod spawn;
