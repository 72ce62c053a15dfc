//! What can be seen from where, worked out from the grid with no physics.

mod filling;
mod index;
mod lattice;
mod openings;
mod point;
mod prisms;
mod ray;
mod scene;
mod view;

pub use index::SightIndex;
pub use ray::RayHit;
pub use scene::Sight;
