//! Generating mazes.

mod algorithms;
mod carving;
mod distribution;
mod ends;
pub(crate) mod judge;
mod masks;
mod settings;
mod shaping;
