//! Pathfinding, distance fields and statistics, for mazes of any tiling.

mod a_star;
mod area;
mod breadth_first;
mod distance_field;
mod flood_fill;
mod indices;
mod queue;
mod reach;
mod route;
mod search;
mod stats;

pub use distance_field::DistanceField;
pub(crate) use flood_fill::{FloodFill, regions};
pub(crate) use indices::{Link, Strides, each_bit, each_side, inner_sides};
pub use reach::Reach;
pub use route::Route;
pub use search::Search;
pub use stats::MazeStats;
