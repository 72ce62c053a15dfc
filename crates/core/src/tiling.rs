//! Mazes of hexagons, triangles and rings.
//!
//! A [`Cell`](crate::grid::Cell) still names a cell. In rings, its `row` is the ring, counted from
//! the centre, and its `col` the position in that ring, clockwise from north.

mod config;
mod generate;
mod hexagons;
mod kind;
mod maze;
mod rings;
mod solve;
mod stored;
mod triangles;

pub use config::TilingConfig;
pub use kind::Tiling;
pub use maze::TiledMaze;
pub(crate) use stored::StoredTiling;
