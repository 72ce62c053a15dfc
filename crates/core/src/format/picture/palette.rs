//! The colours of the pictures that we write.

use std::sync::LazyLock;

use itertools::{Itertools, chain};

use super::raster::{Rgb, luma};
use crate::{
    format::Tile,
    geometry::{LEVER_COLORS, LOCK_COLORS},
};

/// The colours that are read back as what they stand for, when matched exactly.
pub(super) const MARKS: [(Tile, Rgb); 6] = [
    (Tile::Start, [0x50, 0xdc, 0x64]),
    (Tile::Exit, [0xff, 0x6e, 0x6e]),
    (Tile::Up, [0x46, 0xaa, 0xfa]),
    (Tile::Down, [0xdc, 0x8c, 0xfa]),
    (Tile::UpAndDown, [0x3c, 0xdc, 0xdc]),
    (Tile::Divider, [0xdd, 0xe3, 0xeb]),
];

pub(in crate::format) const ROOM: Rgb = [0xfd, 0xf3, 0xd8];
pub(in crate::format) const SHORTCUT: Rgb = [0x28, 0xb4, 0xa0];
pub(in crate::format) const SECRET: Rgb = [0x8c, 0x8c, 0x8c];
/// These two are dark, since they are wall in the maze.
pub(in crate::format) const WINDOW: Rgb = [0x00, 0x96, 0xff];
pub(in crate::format) const HOLLOW: Rgb = [0x46, 0x50, 0x64];

/// How much less blue a bare post has than the floor around it: too little to see, and more than
/// lies between two colours of a heat map.
const POST_STEP: u8 = 3;

/// Every colour but the wall's is light, so that a picture with a route on it still reads.
pub(in crate::format) fn color(tile: Tile) -> Rgb {
    match tile {
        Tile::Wall => [0; 3],
        Tile::Way => [0xff; 3],
        Tile::Route => [0xff, 0x96, 0x00],
        Tile::Door => [0xc8, 0xa0, 0x78],
        Tile::Key => [0xff, 0xe1, 0x00],
        _ => (MARKS.iter().find(|mark| mark.0 == tile)).map_or([0xff; 3], |mark| mark.1),
    }
}

pub(in crate::format) fn heat(distance: u32, farthest: u32) -> Rgb {
    const STOPS: [[i64; 3]; 3] = [[255, 250, 170], [170, 230, 190], [120, 140, 235]];
    let along = i64::from(distance) * 511 / i64::from(farthest.max(1));
    let [from, to] = [0, 1].map(|next| STOPS[along as usize / 256 + next]);
    [0, 1, 2].map(|i| (from[i] + (to[i] - from[i]) * (along % 256) / 255) as u8)
}

/// A lock's or a lever's colour, light enough to read as way and dark enough for a white shape.
pub(in crate::format) fn tint(srgb: [f32; 3]) -> Rgb {
    let rgb = srgb.map(|share| (share * 255.0).round() as u8);
    let luma = luma(rgb);
    rgb.map(u32::from).map(|value| match luma {
        ..135 => 255 - (255 - value) * (255 - 135) / (255 - luma),
        _ => value * luma.min(175) / luma,
    } as u8)
}

/// The colour of a post that no wall touches. It looks like the floor around it, but lets the
/// reader find the lattice.
pub(in crate::format) fn bare_post([red, green, blue]: Rgb) -> Rgb {
    [red, green, blue - POST_STEP]
}

#[inline]
pub(super) fn is_bare_post(rgb: Rgb) -> bool {
    static SORTED: LazyLock<Vec<Rgb>> =
        LazyLock::new(|| floors().map(bare_post).sorted().collect());
    rgb[0] != rgb[2] && SORTED.binary_search(&rgb).is_ok()
}

/// Whether the writer uses a colour.
pub(super) fn contains(rgb: Rgb) -> bool {
    static SORTED: LazyLock<Vec<Rgb>> = LazyLock::new(|| {
        let plain = [Tile::Route, Tile::Door, Tile::Key].map(color);
        let pairs = LOCK_COLORS.into_iter().chain(LEVER_COLORS).map(tint);
        let floors = floors().flat_map(|floor| [floor, bare_post(floor)]);
        let (marks, others) = (MARKS.map(|it| it.1), [SHORTCUT, SECRET, WINDOW, HOLLOW]);
        let all = chain!(plain, pairs, floors, marks, others);
        all.sorted().collect()
    });
    rgb == [0; 3] || rgb == [0xff; 3] || SORTED.binary_search(&rgb).is_ok()
}

/// The colours that a way with nothing on it can have.
fn floors() -> impl Iterator<Item = Rgb> {
    let heats = (0..=511).map(|distance| heat(distance, 511));
    heats.chain([color(Tile::Way), ROOM])
}
