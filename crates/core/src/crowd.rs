//! Steering any number of bodies to a target, by one search that they share.
//!
//! A search gives each cell its steps to the target. A body looks a few cells ahead along those,
//! and pulls a string taut round the corners on the way. It keeps no state of its own.

mod heading;
mod height;
mod note;
mod pursuit;
mod shared;
mod string;
mod tiled;

pub use note::Ways;
pub use shared::{Pursuits, Quarry};
pub use tiled::TiledPursuits;
