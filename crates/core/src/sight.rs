//! Line of sight, raycasts and field of view, computed from the grid without a physics engine.

mod filling;
mod lattice;
mod obstacles;
mod openings;
mod prisms;
mod ray;
mod scene;
mod terrain;
mod tile_cache;
mod view;

pub use ray::RayHit;
pub use scene::{Sight, SightIndex};
