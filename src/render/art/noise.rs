//! Noise for textures and rough walls. It decides looks alone, never a level.

use bevy::prelude::*;

/// From 0 to 1, and the same for the same numbers.
#[inline]
pub(crate) fn hash(x: i32, y: i32, salt: i32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x8da6_b343)
        ^ (y as u32).wrapping_mul(0xd816_3841)
        ^ (salt as u32).wrapping_mul(0xcb1a_b31f);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// The whole part of a number, and an eased share of the way to the next.
#[inline]
fn split(value: f32) -> (i32, f32) {
    let whole = value.floor();
    let part = value - whole;
    (whole as i32, part * part * (3.0 - 2.0 * part))
}

/// 0 up to `from`, 1 from `to` on, and eased between.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// Smooth noise in space, from −1 to 1, with a bump about every unit.
pub(crate) fn solid(at: Vec3) -> f32 {
    let [(x, across), (y, up), (z, deep)] = [split(at.x), split(at.y), split(at.z)];
    let next = |whole: i32| whole.wrapping_add(1);
    let line = |y, z| hash(x, y, z).lerp(hash(next(x), y, z), across);
    let plane = |z| line(y, z).lerp(line(next(y), z), up);
    2.0 * plane(z).lerp(plane(next(z)), deep) - 1.0
}

/// Noise on the unit square that joins up at its edges, from −1 to 1. It has so many bumps across
/// and down, and each further octave three times as many.
pub(super) fn tiling(at: Vec2, [mut cols, mut rows]: [i32; 2], octaves: u32, salt: i32) -> f32 {
    let (mut sum, mut weight, mut total) = (0.0, 1.0, 0.0);
    for _ in 0..octaves {
        let [(x, across), (y, down)] = [split(at.x * cols as f32), split(at.y * rows as f32)];
        let (left, top) = (x.rem_euclid(cols), y.rem_euclid(rows));
        let right = if left + 1 == cols { 0 } else { left + 1 };
        let bottom = if top + 1 == rows { 0 } else { top + 1 };
        let line = |y| hash(left, y, salt).lerp(hash(right, y, salt), across);
        sum += weight * line(top).lerp(line(bottom), down);
        (total, weight, cols, rows) = (total + weight, 0.55 * weight, 3 * cols, 3 * rows);
    }
    2.0 * sum / total - 1.0
}

/// A point scattered in one square of a grid that joins up at its edges.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// From it to the place asked about, in squares.
    pub(super) offset: Vec2,
    square: [i32; 3],
}

impl Spot {
    /// A number from 0 to 1 that is its own, and another for each `which`.
    pub(super) fn roll(self, which: i32) -> f32 {
        let [x, y, salt] = self.square;
        hash(x, y, salt + 101 * which)
    }
}

/// The spots of the nine squares about a place.
pub(super) fn spots(at: Vec2, [cols, rows]: [i32; 2], salt: i32) -> [Spot; 9] {
    let at = Vec2::new(at.x * cols as f32, at.y * rows as f32);
    let (col, row) = (at.x.floor() as i32, at.y.floor() as i32);
    let xs = [col - 1, col, col + 1].map(|x| (x, x.rem_euclid(cols)));
    let ys = [row - 1, row, row + 1].map(|y| (y, y.rem_euclid(rows)));
    std::array::from_fn(|index| {
        let ((x, own_x), (y, own_y)) = (xs[index % 3], ys[index / 3]);
        let across = hash(own_x, own_y, salt);
        let point = Vec2::new(x as f32 + across, y as f32 + (across * 4096.0).fract());
        Spot {
            offset: at - point,
            square: [own_x, own_y, salt],
        }
    })
}

/// The nearest spot, and about how far the place is from the edge of that spot's patch, in squares.
pub(super) fn patch(at: Vec2, squares: [i32; 2], salt: i32) -> (Spot, f32) {
    let spots = spots(at, squares, salt);
    let (mut nearest, mut first, mut second) = (spots[0], f32::MAX, f32::MAX);
    for spot in spots {
        let far = spot.offset.length_squared();
        if far < first {
            (nearest, first, second) = (spot, far, first);
        } else if far < second {
            second = far;
        }
    }
    (nearest, (second.sqrt() - first.sqrt()) / 2.0)
}
