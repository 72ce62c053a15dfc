//! Which parts of a tile a lamp lights.
//!
//! Walls are upright, so on a lamp's own floor a ring of horizontal rays is a complete shadow map,
//! for cells of any shape. On stairs and in the upper part of a tall room, the shader interpolates
//! between the corners of a square that see the lamp.

use bevy::{math::vec3, prelude::*};

use super::{
    atlas::{PAGE, Texel, texel},
    tile::{SIDE, SQUARES, TileId},
};
use crate::{grid::Cell, sight::Sight, world::LevelSnapshot};

/// Each texel of a shadow map has three rays, and repeats the next texel's first.
const RAYS: usize = 3 * PAGE;

/// A lamp's shadows in one tile.
pub(super) struct Shadow {
    /// Where its light comes from, in the maze's space.
    pub(super) source: Vec3,
    pub(super) range: f32,
    /// How far each ray goes. It is empty unless some square is lit [`Coverage::ByMap`].
    pub(super) map: Vec<Texel>,
    /// The squares that it lights, by their index in the tile.
    pub(super) squares: Vec<(usize, Coverage)>,
}

#[derive(Clone, Copy)]
pub(super) enum Coverage {
    ByMap,
    /// A bit for each corner that is lit: X changes fastest, then Z, then Y.
    ByCorners(u8),
}

/// The direction of a ray. Rays are evenly spaced round a diamond, which needs no trigonometry.
fn direction(ray: usize) -> Vec2 {
    let turn = 4.0 * ray as f32 / RAYS as f32;
    let (z, east) = if turn < 2.0 {
        (turn - 1.0, 1.0)
    } else {
        (3.0 - turn, -1.0)
    };
    Vec2::new(east * (1.0 - z.abs()), z).normalize()
}

/// A bit for each of a tile's squares that has stairs, or is the upper part of a tall room.
pub(super) fn shafts(level: &LevelSnapshot, tile: TileId) -> u64 {
    let is_shaft = |&index: &usize| is_shaft(level, tile.square(index));
    (0..SQUARES).filter(is_shaft).map(|index| 1 << index).sum()
}

fn is_shaft(level: &LevelSnapshot, square: Cell) -> bool {
    level.passages().stairs_at(square).is_some() || level.is_hollow(square)
}

/// Whether a lamp in a square may light any part of another floor: from stairs, from high in a
/// hall, or from above the walls.
pub(super) fn is_aloft(level: &LevelSnapshot, square: Cell) -> bool {
    level.passages().is_square() && (is_shaft(level, square) || !level.grid.contains(square))
}

impl Shadow {
    /// A stand-in that costs no rays.
    pub(super) fn in_own_square(
        level: &LevelSnapshot,
        tile: TileId,
        source: Vec3,
        range: f32,
    ) -> Self {
        let own = level.layout.cell_at(level.obstacles.in_storey(source));
        let index = (0..SQUARES).find(|&index| tile.square(index) == own);
        Self {
            source,
            range,
            map: Vec::new(),
            squares: Vec::from_iter(index.map(|it| (it, Coverage::ByCorners(u8::MAX)))),
        }
    }

    /// `shafts` are the tile's [`shafts`].
    pub(super) fn cast(
        level: &LevelSnapshot,
        sight: &Sight,
        (tile, shafts): (TileId, u64),
        source: Vec3,
        range: f32,
    ) -> Self {
        let (layout, reach) = (&level.layout, level.reach(range));
        let eye = level.obstacles.in_storey(source);
        let (own, mut map, mut by_map) = (layout.cell_at(eye), Vec::new(), 0);
        if own.floor == tile.floor {
            let start = (source - tile.corner(layout)).xz() / layout.cell_size;
            let depths: [f32; RAYS] = std::array::from_fn(|ray| {
                let way = direction(ray);
                let hit = sight.cast(eye, vec3(way.x, 0.0, way.y), reach);
                let depth = hit.map_or(reach, |hit| hit.distance);
                by_map |= squares_crossed(start, way, depth / layout.cell_size) & !shafts;
                depth
            });
            let rays =
                |at: usize| Vec4::from_array([0, 1, 2, 3].map(|it| depths[(3 * at + it) % RAYS]));
            map.extend((0..PAGE).filter(|_| by_map != 0).map(|at| texel(rays(at))));
        }
        let reaches_all = own.floor != tile.floor && is_aloft(level, own);
        let by_corners = if reaches_all { u64::MAX } else { shafts };
        let coverage = |index: usize| match (by_map >> index & 1, by_corners >> index & 1) {
            (1, _) => Some(Coverage::ByMap),
            (_, 1) => corners(level, sight, tile.square(index), source, reach),
            _ => None,
        };
        let squares = (0..SQUARES).filter_map(|index| Some((index, coverage(index)?)));
        Self {
            source,
            range,
            squares: squares.collect(),
            map,
        }
    }
}

/// A bit for each square of a tile that a line crosses. Lengths are in squares.
fn squares_crossed(start: Vec2, way: Vec2, length: f32) -> u64 {
    let (mut square, step) = (start.floor().as_ivec2(), way.signum().as_ivec2());
    let pace = way.recip().abs();
    let edge = (square + step.max(IVec2::ZERO)).as_vec2();
    let mut leaves = Vec2::select(
        pace.is_finite_mask(),
        (edge - start).abs() * pace,
        Vec2::INFINITY,
    );
    let mut squares = 0;
    loop {
        if (0..SIDE).contains(&square.x) && (0..SIDE).contains(&square.y) {
            squares |= 1 << (square.y * SIDE + square.x);
        }
        let axis = usize::from(leaves.y < leaves.x);
        if leaves[axis] >= length {
            return squares;
        }
        square[axis] += step[axis];
        leaves[axis] += pace[axis];
    }
}

fn corners(
    level: &LevelSnapshot,
    sight: &Sight,
    square: Cell,
    source: Vec3,
    range: f32,
) -> Option<Coverage> {
    let layout = &level.layout;
    let half = vec3(layout.corridor(), layout.headroom(), layout.corridor()) / 2.0;
    let middle = layout.cell_center(square) + Vec3::Y * half.y;
    if middle.distance(source) >= range + half.length() || !level.passages().is_square() {
        return None;
    }
    let is_lit = |&corner: &i32| {
        let signs = (IVec3::new(corner, corner >> 2, corner >> 1) & 1).as_vec3() * 2.0 - 1.0;
        sight.sees(sight.above_stairs(middle + 0.85 * half * signs), source)
    };
    let bits: u8 = (0..8).filter(is_lit).map(|corner| 1 << corner).sum();
    (bits != 0).then_some(Coverage::ByCorners(bits))
}
