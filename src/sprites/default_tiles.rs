//! Paints the tiles that need no file: stone walls with a face to the south, on flagstones.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::{MazeSprites, tile_set::Joins};

const PIXELS: u32 = 16;

/// The rows of a wall's south face.
const FACE: u32 = 6;

/// The wall for each blob mask, and then the floor.
pub(super) fn paint(look: &MazeSprites) -> Vec<RgbaImage> {
    let tile = |color: Color, shade: &dyn Fn(u32, u32) -> f32| {
        RgbaImage::from_fn(PIXELS, PIXELS, |x, y| {
            let color = color.to_srgba();
            let grain = ((x * 73 + y * 151) * (x + 3 * y + 5) % 7) as f32;
            let shaded = color * (shade(x, y) * (0.97 + 0.01 * grain));
            Rgba(shaded.with_alpha(color.alpha).to_u8_array())
        })
    };
    let masks = Joins::Blob.masks().into_iter();
    let walls = masks.map(|mask| tile(look.wall, &|x, y| wall(mask, x, y)));
    walls.chain([tile(look.floor, &flagstone)]).collect()
}

fn flagstone(x: u32, y: u32) -> f32 {
    match x.min(y) {
        0 => 0.86,
        1 => 1.06,
        _ => 1.0,
    }
}

/// How light a pixel of a wall is.
fn wall(mask: u8, x: u32, y: u32) -> f32 {
    let is_open = |bit: u8| mask >> bit & 1 == 0;
    let [north, east, south, west] = [0, 2, 4, 6].map(is_open);
    let [north_east, south_east, south_west, north_west] = [1, 3, 5, 7].map(is_open);
    let (is_left, is_right, is_top) = (x < 2, x >= PIXELS - 2, y < 2);
    let top_ends = PIXELS - FACE;
    if south && y >= top_ends {
        let row = y - top_ends;
        let is_joint = row % 3 == 2 || (x + 4 * (row / 3)) % 8 == 3;
        let brick = 0.68 - 0.03 * row as f32;
        return if is_joint { 0.42 } else { brick };
    }
    let is_low = y >= top_ends - 2;
    let is_rim = north && is_top
        || south && is_low
        || is_left && (west || north_west && is_top || south_west && is_low)
        || is_right && (east || north_east && is_top || south_east && is_low);
    if is_rim { 1.0 } else { 0.22 }
}
