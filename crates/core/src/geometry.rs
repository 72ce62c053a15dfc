//! Converts cells to metres: the layout, the pieces that a level is built from, and waypoints.

mod build;
mod cells;
mod check;
mod chunk;
mod colors;
mod faces;
mod gates;
mod halls;
mod lamps;
mod lattice;
mod markers;
mod outline;
mod piece;
mod places;
mod plane;
#[doc(hidden)]
pub mod polygon;
mod prisms;
mod rock_mesh;
mod runs;
mod shape;
mod slabs;
mod snapshot;
mod terrain;
mod tile;
mod tiled;
mod vertical;
mod walls;
mod waypoints;

pub use cells::CellEdge;
pub(crate) use check::has_ladders;
pub(crate) use chunk::footprint;
pub use chunk::{CHUNK_CELLS, ChunkId, cells_over, clamp};
pub use colors::{LEVER_COLORS, LOCK_COLORS};
pub use faces::{Cut, Face, Segment};
pub use lamps::{LampPlacement, WallLamp};
pub use markers::{Entrance, Exit, Floor, Ladder, Roof, Wall};
pub(crate) use outline::{Along, LINE_CELLS, Line, TileBits};
pub use piece::{Piece, Role, facing};
pub use places::markers_by_chunk;
pub use plane::{Maze2d, Plane};
pub use shape::{Block, Prism, Shape, TriMesh};
pub use snapshot::ChunkSnapshot;
pub use terrain::{Terrain, TerrainPart};
pub use tile::{Cover, Tile};
pub use tiled::TiledPlan;

pub use crate::layout::{CLEARANCE, MazeLayout, WallEntities};
