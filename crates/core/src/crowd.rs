//! Steering any number of bodies to a target, by a flow field that they share.
//!
//! The flow field gives each cell its distance to the target. In squares, a body looks a few cells
//! ahead along the field and smooths its path with the funnel algorithm. In other tilings it heads
//! for the next cell and checks its way with raycasts. In a room with obstacles it follows the
//! floor map to the target or to the best way out. A body keeps no state of its own.

mod body;
mod cache;
mod cell_flags;
mod floors;
mod flow_field;
mod funnel;
mod line;
mod nav_grid;
mod polygons;
mod squares;

pub use cache::{FlowFields, Target};
pub use nav_grid::NavGrid;
