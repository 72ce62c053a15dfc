//! Tiled mazes in files.

pub(super) mod json;
pub(super) mod pen;
pub(super) mod picture;
