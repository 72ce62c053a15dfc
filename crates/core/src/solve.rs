//! Routes, distance fields and statistics.

mod a_star;
mod area;
mod breadth_first;
mod distance_field;
mod flood_fill;
mod indices;
mod queue;
mod route;
mod search;
mod stats;

pub use distance_field::DistanceField;
pub use flood_fill::{FloodFill, Reach};
pub(crate) use indices::{Link, Strides, each_side, inner_sides};
pub use route::Route;
pub use search::Search;
pub use stats::MazeStats;
pub(crate) use stats::regions;
