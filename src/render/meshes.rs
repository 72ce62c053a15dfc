//! Mesh builders.

mod glows;
mod ironwork;
pub(super) mod props;
pub(super) mod quads;
pub(super) mod stonework;
