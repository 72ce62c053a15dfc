//! Noise for textures and rough walls. It decides looks alone, never a level.

use std::iter::successors;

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

/// `f32::floor` is a call into the maths library on baseline x86-64.
#[inline]
fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole - i32::from(value < whole as f32)
}

/// `rem_euclid` that skips the division for an index in range, as most are.
#[inline]
pub(super) fn wrap(index: i32, count: i32) -> i32 {
    match (index as u32) < count as u32 {
        true => index,
        false => index.rem_euclid(count),
    }
}

#[inline]
fn ease(part: f32) -> f32 {
    part * part * (3.0 - 2.0 * part)
}

/// The whole part of a number, and an eased share of the way to the next.
#[inline]
fn split(value: f32) -> (i32, f32) {
    let whole = value.floor();
    (whole as i32, ease(value - whole))
}

/// 0 up to `from`, 1 from `to` on, and eased between.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ease(((value - from) * (to - from).recip()).clamp(0.0, 1.0))
}

/// Smooth noise in space, from −1 to 1, with a bump about every unit.
pub(crate) fn solid(at: Vec3) -> f32 {
    let [(x, across), (y, up), (z, deep)] = [split(at.x), split(at.y), split(at.z)];
    let next = |whole: i32| whole.wrapping_add(1);
    let line = |y, z| hash(x, y, z).lerp(hash(next(x), y, z), across);
    let plane = |z| line(y, z).lerp(line(next(y), z), up);
    2.0 * plane(z).lerp(plane(next(z)), deep) - 1.0
}

/// The bumps across and down, and the weight, of each octave. The weights add up to 2.
fn spectrum([cols, rows]: [i32; 2], octaves: i32) -> impl Iterator<Item = (i32, i32, f32)> {
    let weight = 2.0 * (1.0 - 0.55) / (1.0 - 0.55_f32.powi(octaves));
    let next = |&(cols, rows, weight): &_| Some((3 * cols, 3 * rows, 0.55 * weight));
    successors(Some((cols, rows, weight)), next).take(octaves as usize)
}

/// Noise on the unit square that joins up at its edges, from −1 to 1. It has so many bumps across
/// and down, and each further octave three times as many.
pub(super) fn tiling(bumps: [i32; 2], octaves: i32, salt: i32) -> impl FnMut(Vec2) -> f32 {
    // The next place is usually in the same square, so each octave keeps that square's corners.
    let octave = |it| (it, Vec2::MAX, [0.0; 4]);
    let mut octaves: Vec<_> = spectrum(bumps, octaves).map(octave).collect();
    move |at| {
        let mut sum = -1.0;
        for &mut ((cols, rows, weight), ref mut origin, ref mut corners) in &mut octaves {
            let at = Vec2::new(at.x * cols as f32, at.y * rows as f32);
            let part = at - *origin;
            if part.x < 0.0 || part.y < 0.0 || part.x >= 1.0 || part.y >= 1.0 {
                let (x, y) = (floor(at.x), floor(at.y));
                *origin = Vec2::new(x as f32, y as f32);
                let (left, top) = (wrap(x, cols), wrap(y, rows));
                let corner = |x, y| weight * hash(wrap(left + x, cols), wrap(top + y, rows), salt);
                *corners = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
            }
            let ([a, b, c, d], across) = (*corners, ease(at.x - origin.x));
            let down = ease(at.y - origin.y);
            sum += a.lerp(b, across).lerp(c.lerp(d, across), down);
        }
        sum
    }
}

/// A row of pixels across the unit square.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// From 0 at the top to 1.
    pub(super) y: f32,
    /// A power of two.
    pub(super) pixels: usize,
}

impl Row {
    /// The centre of a pixel.
    #[inline]
    pub(super) fn place(self, x: usize) -> Vec2 {
        Vec2::new((x as f32 + 0.5) / self.pixels as f32, self.y)
    }

    /// [`tiling`] at each pixel, several times faster than sampling each.
    pub(super) fn tiling(self, bumps: [i32; 2], octaves: i32, salt: i32) -> Vec<f32> {
        let mut sums = vec![-1.0; self.pixels];
        for (cols, rows, weight) in spectrum(bumps, octaves) {
            let (top, down) = split(self.y * rows as f32);
            let bottom = wrap(top + 1, rows);
            let column = |x| weight * hash(x, top, salt).lerp(hash(x, bottom, salt), down);
            // The step is exact, as the row's length is a power of two.
            let step = cols as f32 / self.pixels as f32;
            let (mut col, mut across, mut left, mut rise) = (0, 1.0 + step / 2.0, column(0), 0.0);
            for sum in &mut sums {
                while across >= 1.0 {
                    (col, across, left) = (col + 1, across - 1.0, left + rise);
                    rise = column(wrap(col, cols)) - left;
                }
                *sum += left + rise * ease(across);
                across += step;
            }
        }
        sums
    }
}

/// A point scattered in one square of a grid that joins up at its edges.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    /// In squares.
    pub(super) point: Vec2,
    square: [i32; 3],
}

impl Spot {
    /// The spot of a square, in a grid of so many squares across and down.
    #[inline]
    pub(super) fn new(col: i32, row: i32, [cols, rows]: [i32; 2], salt: i32) -> Self {
        let (x, y) = (wrap(col, cols), wrap(row, rows));
        let across = hash(x, y, salt);
        let down = across * 4096.0 - floor(across * 4096.0) as f32;
        Self {
            point: Vec2::new(col as f32 + across, row as f32 + down),
            square: [x, y, salt],
        }
    }

    /// A number from 0 to 1 that is its own, and another for each `which`.
    #[inline]
    pub(super) fn roll(self, which: i32) -> f32 {
        let [x, y, salt] = self.square;
        hash(x, y, salt + 101 * which)
    }
}

/// Voronoi noise. For a place it gives the nearest spot, the offset from that spot, and about how
/// far the place is from the edge of that spot's patch, in squares.
pub(super) fn patches(squares: [i32; 2], salt: i32) -> impl FnMut(Vec2) -> (Spot, Vec2, f32) {
    // The next place is usually in the same square, so the nine spots about it are kept.
    let (mut square, mut spots) = (None, [Spot::default(); 9]);
    move |at| {
        let at = at * IVec2::from(squares).as_vec2();
        let (col, row) = (floor(at.x), floor(at.y));
        if square.replace((col, row)) != Some((col, row)) {
            for (index, spot) in (0..).zip(&mut spots) {
                *spot = Spot::new(col - 1 + index % 3, row - 1 + index / 3, squares, salt);
            }
        }
        let (mut nearest, mut first, mut second) = (&spots[0], f32::MAX, f32::MAX);
        for spot in &spots {
            let far = at.distance_squared(spot.point);
            if far < first {
                (nearest, first, second) = (spot, far, first);
            } else if far < second {
                second = far;
            }
        }
        let inset = (second.sqrt() - first.sqrt()) / 2.0;
        (*nearest, at - nearest.point, inset)
    }
}
