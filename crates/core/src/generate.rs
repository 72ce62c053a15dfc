//! Deterministic maze generation from settings and a seed.
//!
//! An [`Algorithm`] carves a spanning tree, which is a perfect maze. Sparseness, loops and braiding
//! then modify it in that order, each with its own random number stream.

mod algorithms;
mod carving;
mod config;
mod draft;
mod ends;
mod flight_ends;
mod links;
mod passes;
mod pipeline;
#[doc(hidden)]
pub mod random;
mod route_length;
mod side_weights;
mod square_draft;
mod stairs;
mod tiled_draft;

pub(crate) use algorithms::DisjointSets;
pub use carving::{Carving, CarvingStep};
pub use config::{MazeConfig, algorithm::Algorithm, mask::Mask};
pub(crate) use config::{algorithm::Growth, common::common_methods};
use draft::{Draft, Result};
pub use ends::Ends;
use flight_ends::FlightEnds;
use random::{Share, Stream};
use side_weights::{FORWARD, LEVEL, RandomPool, RandomWalk, SideWeights, VERTICAL};
use square_draft::SquareDraft;
use tiled_draft::TiledDraft;

pub use crate::grid::Cancel;
