//! Maps of the Tiled editor: a layer of wall tiles and a layer of objects for each floor.

mod choice;
mod element;
mod layers;
mod linked;
mod objects;
mod read;
mod shape;
mod walls;
mod write;

pub(super) use read::read;
pub(super) use write::{is_tile_picture, tile_picture, write};
