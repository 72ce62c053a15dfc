//! Maps of the Tiled editor: a layer of wall tiles and a layer of objects for each floor.

mod element;
mod layers;
mod objects;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::{tile_picture, write};
