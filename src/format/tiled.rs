//! Tiled mazes in files.

pub(super) mod json;
mod pen;
pub(super) mod picture;
