//! Value noise. It only adds and multiplies, which gives the same bits on every platform.

use bevy_math::{IRect, IVec2, Vec2, Vec3, Vec3A};
use smallvec::SmallVec;

use super::rectangles::squares;

#[inline]
fn bits(seed: u32, x: i32, z: i32) -> u32 {
    let mixed = seed ^ (x as u32).wrapping_mul(0x9e37_79b1) ^ (z as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39)
}

/// From −1 to 1.
#[inline]
pub(crate) fn hash(seed: u32, x: i32, z: i32) -> f32 {
    bits(seed, x, z) as i32 as f32 / i32::MAX as f32
}

/// 0 up to `from`, 1 from `to`, and smooth between them.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[inline]
pub(crate) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

#[inline]
fn split(value: f32) -> (i32, f32) {
    let whole = value as i32 - i32::from(value < 0.0);
    (whole, ramp(0.0, 1.0, value - whole as f32))
}

/// The lattice of the noise is turned, so as not to show the cells.
#[inline]
fn turned(at: Vec2) -> Vec2 {
    Vec2::new(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x)
}

/// From −1 to 1, with a bump in about each unit.
#[inline]
pub(crate) fn flat(seed: u32, at: Vec2) -> f32 {
    let [(x, east), (z, south)] = turned(at).to_array().map(split);
    let row = |z| mix(hash(seed, x, z), hash(seed, x + 1, z), east);
    mix(row(z), row(z + 1), south)
}

/// Three such noises in one small square, whose lattice points are hashed only once.
pub(crate) struct Patch {
    scale: f32,
    first: Vec2,
    across: usize,
    values: SmallVec<[Vec3A; 36]>,
}

impl Patch {
    /// For the points within `reach` of `center`, with a bump in about each `period`.
    pub(crate) fn new(seed: u32, center: Vec2, reach: f32, period: f32) -> Self {
        let first = (turned(center / period) - reach / period).floor();
        let across = (2.0 * reach / period) as i32 + 3;
        let value = |at: IVec2| {
            let bits = bits(seed, at.x, at.y);
            Vec3A::from([0, 8, 16].map(|by| f32::from((bits << by >> 24) as i8) / 128.0))
        };
        let points = squares(IRect::from_corners(
            first.as_ivec2(),
            first.as_ivec2() + across,
        ));
        Self {
            scale: 1.0 / period,
            first,
            across: across as usize,
            values: points.map(value).collect(),
        }
    }

    #[inline(always)]
    pub(crate) fn at(&self, point: Vec2) -> Vec3A {
        // Two patches round alike only if each takes the fraction of the same number.
        let place = turned(point * self.scale);
        let whole = (place - self.first)
            .as_ivec2()
            .min(IVec2::splat(self.across as i32 - 2));
        let share = place - (self.first + whole.as_vec2());
        let share = share * share * (3.0 - 2.0 * share);
        let own =
            &self.values[whole.y as usize * self.across + whole.x as usize..][..self.across + 2];
        let row = |at: usize| own[at] + (own[at + 1] - own[at]) * share.x;
        row(0) + (row(self.across) - row(0)) * share.y
    }
}

#[inline]
pub(crate) fn solid(seed: u32, at: Vec3) -> f32 {
    let (layer, up) = split(at.y);
    let slice = |layer: i32| {
        let seed = seed.wrapping_add((layer as u32).wrapping_mul(0x27d4_eb2f));
        flat(seed, Vec2::new(at.x, at.z))
    };
    mix(slice(layer), slice(layer + 1), up)
}
