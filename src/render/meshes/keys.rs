//! The shape of a key.

use bevy::{math::vec3, prelude::*};

use super::{placing::pointing, quads::Quads};

/// Radii and heights, from the tip up. It has one collar above the bit, and two below the bow.
const SHAFT: [(f32, f32); 14] = [
    (0.0, 0.55),
    (0.017, 0.558),
    (0.023, 0.575),
    (0.023, 0.75),
    (0.036, 0.762),
    (0.023, 0.774),
    (0.023, 0.86),
    (0.037, 0.872),
    (0.025, 0.886),
    (0.048, 0.9),
    (0.048, 0.915),
    (0.025, 0.93),
    (0.025, 0.955),
    (0.0, 0.955),
];

/// It floats bow upwards, and is modelled in shares of the height at which it does.
pub(super) fn key(quads: &mut Quads, height: f32) {
    quads.scaled(height, |quads| {
        quads.lathe(&SHAFT, 10);
        let bow = pointing(Vec3::Y * 1.047, Vec3::Z);
        quads.placed(bow, |it| it.ring(0.097, 0.026, 18));
        // The bit's teeth, and the notches between them.
        for (index, length) in [0.15, 0.085, 0.125, 0.085, 0.15].into_iter().enumerate() {
            let center = vec3(length / 2.0, 0.6 + 0.028 * index as f32, 0.0);
            quads.block(center, vec3(length, 0.028, 0.026));
        }
    });
}

/// The same key at rest on its bow and its tip, along X and with its bit upwards.
pub(super) fn lying(quads: &mut Quads, height: f32) {
    let tilted = Transform::from_rotation(Quat::from_rotation_z(78_f32.to_radians()));
    let middle = Transform::from_xyz(0.0, -0.86 * height, 0.0);
    let place = Transform::from_xyz(0.0, 0.085 * height, 0.0) * tilted * middle;
    quads.placed(place, |quads| key(quads, height));
}
