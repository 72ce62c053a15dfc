//! Generating mazes.

mod algorithms;
mod carving;
mod distribution;
mod ends;
mod error_kinds;
pub(crate) mod judge;
mod masks;
mod route_length;
mod serde_forms;
mod settings;
mod shaping;
mod stairs;
mod tilings;
