//! From cells to metres.

mod layout;

pub use layout::{MazeLayout, WallEntities};
