//! The maze as plain data: cells, their sides, and which of those are open.

mod bits;
mod cancel;
mod cell;
mod copy_on_write;
mod direction;
mod error;
mod maze;
mod passages;
mod row;
mod size;
mod stairs;
mod stored;
mod topology;
#[cfg(test)]
pub(crate) mod work_meter;

pub(crate) use bits::{Bits, ones};
pub use cancel::Cancel;
pub use cell::Cell;
pub(crate) use copy_on_write::CopyOnWrite;
pub use direction::{Direction, Sides};
pub use error::{MazeError, MazeErrorKind};
pub use maze::Maze;
pub(crate) use maze::Planes;
pub(crate) use passages::AsPassages;
pub use passages::Passages;
pub use passages::is_walkable;
pub(crate) use row::RowBits;
pub use size::MazeSize;
pub use stairs::Stairs;
pub use topology::{DOWN, Edge, Edges, Squares, Topology, UP};
