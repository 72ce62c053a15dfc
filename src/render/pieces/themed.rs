//! What a [`Theme`](crate::render::Theme) does to the meshes.

pub(super) mod faces;
pub(super) mod light;
mod relief;
pub(super) mod trim;
