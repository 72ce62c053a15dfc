//! Navigation meshes (navmeshes), computed from a level's cells: see [`MazeLayout::nav_mesh`].
//!
//! [`MazeLayout::nav_mesh`]: crate::geometry::MazeLayout::nav_mesh

mod build;
mod ground;
mod links;
mod mesh;
mod obstacles;
mod quads;
mod terrain;
mod weld;

pub use mesh::{Crossing, NavLink, NavMesh};
