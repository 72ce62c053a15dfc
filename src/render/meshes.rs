//! Mesh builders.

pub(super) mod blob;
mod doors;
pub(super) mod furniture;
mod glows;
mod grilles;
mod holders;
mod ironwork;
mod keys;
mod levers;
mod placing;
mod plates;
pub(super) mod quads;
pub(super) mod shared;
pub(super) mod stonework;
mod turned;
