//! From a chunk's pieces to the meshes and scenes on their entities.

pub(super) mod animation;
pub(super) mod attach;
mod backing;
mod batches;
mod fixtures;
mod gates;
mod joints;
pub(super) mod lamps;
mod prisms;
mod props;
pub(super) mod redraw;
pub(super) mod room_model;
mod style;
mod surfaces;
mod terrain;
mod themed;
