//! Mesh builders.

mod doors;
mod glows;
mod grilles;
mod holders;
mod ironwork;
mod keys;
mod levers;
mod placing;
mod plates;
pub(super) mod props;
pub(super) mod quads;
pub(super) mod stonework;
mod turned;
