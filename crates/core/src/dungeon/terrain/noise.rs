//! Value noise. It only adds and multiplies, which gives the same bits on every platform.

use bevy_math::{Vec2, Vec3};

/// From −1 to 1.
#[inline]
pub(crate) fn hash(seed: u32, x: i32, z: i32) -> f32 {
    let mixed = seed ^ (x as u32).wrapping_mul(0x9e37_79b1) ^ (z as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) as i32) as f32 / i32::MAX as f32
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

/// From −1 to 1, with a bump in about each unit. Its lattice is turned, so as not to show the cells.
#[inline]
pub(crate) fn flat(seed: u32, at: Vec2) -> f32 {
    let ((x, east), (z, south)) = (
        split(0.8 * at.x + 0.6 * at.y),
        split(0.8 * at.y - 0.6 * at.x),
    );
    let row = |z| mix(hash(seed, x, z), hash(seed, x + 1, z), east);
    mix(row(z), row(z + 1), south)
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
