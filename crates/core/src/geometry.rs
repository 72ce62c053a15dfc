//! From cells to metres: the layout, the pieces that a chunk is built of, and waypoints.

mod build;
mod chunk;
mod colors;
mod cover;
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
#[doc(hidden)]
pub mod polygon;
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

pub use chunk::{CHUNK_CELLS, ChunkId};
pub use colors::{LEVER_COLORS, LOCK_COLORS};
pub use layout::CLEARANCE;
pub use layout::{MazeLayout, WallEntities};
pub use markers::{Entrance, Exit, Floor, Ladder, Roof, Wall};
pub use outline::{Along, LINE_CELLS, Line, TileBits};
pub use piece::{Piece, Role};
pub use places::markers_by_chunk;
pub use plane::Maze2d;
pub use plane::Plane;
pub use shape::{Block, Prism, Shape};
pub use snapshot::ChunkSnapshot;
pub use tile::Tile;
pub use tiled::TiledPlan;
pub use {chunk::clamp, cover::Cover};
pub use {
    faces::{Cut, Face, Segment},
    piece::facing,
};
