//! Maps of the Tiled editor: a layer of wall tiles and a layer of objects for each floor.

mod choice;
mod element;
mod layers;
mod linked;
mod objects;
mod props;
mod read;
mod shape;
mod walls;
mod write;

use self::element::{Element, class_of};
use self::{layers::Layer, linked::TileSets, shape::Shape};
pub(super) use read::read;
pub(super) use write::{is_tile_picture, tile_picture, write};
