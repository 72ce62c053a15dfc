//! Making mazes from settings and a seed.
//!
//! An [`Algorithm`] carves a spanning tree. Sparseness, loops and braid then reshape it, in that
//! order, each with a random stream of its own.

mod algorithms;
mod carving;
mod config;
mod draft;
mod flight_ends;
mod passes;
mod pipeline;
#[doc(hidden)]
pub mod random;
mod route_length;
mod side_weights;
mod stairs;

pub(crate) use algorithms::DisjointSets;
pub use carving::{Carving, CarvingStep};
pub(crate) use config::algorithm::Growth;
pub(crate) use config::optional;
pub use config::stored;
pub use config::{MazeConfig, algorithm::Algorithm, ends::Ends, mask::Mask};
use draft::{FORWARD, LEVEL, MazeDraft, VERTICAL};
use flight_ends::FlightEnds;
use random::{Share, Stream};
use side_weights::SideWeights;

pub use crate::grid::Cancel;
