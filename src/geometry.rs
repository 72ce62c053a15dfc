//! From cells to metres: the layout, the pieces that a chunk is built of, and waypoints.

mod build;
mod chunk;
mod colors;
#[cfg(feature = "sprites")]
mod cover;
#[cfg(feature = "render")]
mod faces;
mod gates;
mod halls;
mod lattice;
mod layout;
mod markers;
mod outline;
mod piece;
mod places;
mod plane;
pub(crate) mod polygon;
mod runs;
mod shape;
mod slabs;
mod snapshot;
mod spawn_pose;
mod tile;
mod tiled;
mod vertical;
mod walls;
mod waypoints;

pub(crate) use chunk::{CHUNK_CELLS, ChunkId};
pub(crate) use colors::{LEVER_COLORS, LOCK_COLORS};
pub(crate) use layout::CLEARANCE;
pub use layout::{MazeLayout, WallEntities};
pub use markers::{Entrance, Exit, Floor, Ladder, Roof, Wall};
pub(crate) use outline::{Along, LINE_CELLS, Line, TileBits};
pub use piece::{Piece, Role};
pub(crate) use places::markers_by_chunk;
pub use plane::Maze2d;
pub(crate) use plane::Plane;
pub use shape::{Block, Prism, Shape};
pub(crate) use snapshot::ChunkSnapshot;
pub(crate) use tile::Tile;
pub use tiled::TiledPlan;
#[cfg(feature = "sprites")]
pub(crate) use {chunk::clamp, cover::Cover};
#[cfg(feature = "render")]
pub(crate) use {
    faces::{Cut, Face, Segment},
    piece::facing,
};
