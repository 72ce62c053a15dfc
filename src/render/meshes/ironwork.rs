//! The plain shapes of gates and levers. Each stands on the origin, with its width along X.

use std::f32::consts::FRAC_PI_4;

use bevy::{math::vec3, prelude::*};

use super::quads::Quads;

/// `count` upright bars, evenly spaced across `size`.
fn uprights(quads: &mut Quads, size: Vec3, count: u32, bar: f32) {
    for place in 1..=count {
        let x = size.x * (place as f32 / (count + 1) as f32 - 0.5);
        quads.block(vec3(x, size.y / 2.0, 0.0), vec3(bar, size.y, bar));
    }
}

/// Level bars across `size`, at these shares of its height.
fn rails(quads: &mut Quads, size: Vec3, shares: &[f32], height: f32, depth: f32) {
    for &share in shares {
        quads.block(Vec3::Y * size.y * share, vec3(size.x, height, depth));
    }
}

/// A locked gate, with a plate where its lock is.
pub(super) fn gate(quads: &mut Quads, size: Vec3) {
    let bar = size.z / 2.0;
    uprights(quads, size, 9, bar);
    rails(quads, size, &[0.1, 0.45, 0.8], bar, 1.4 * bar);
    let plate = vec3(0.15 * size.x, 0.18 * size.x, size.z);
    quads.block(Vec3::Y * size.y * 0.45, plate);
}

/// A window: thin bars set in a sill and a lintel, with nothing that could open.
pub(super) fn bars(quads: &mut Quads, size: Vec3) {
    uprights(quads, size, 11, 0.018 * size.x);
    rails(quads, size, &[0.06, 0.94], 0.12 * size.y, 0.6 * size.z);
}

pub(super) fn portcullis(quads: &mut Quads, size: Vec3) {
    let bar = 0.6 * size.z;
    uprights(quads, size, 7, bar);
    let shares = [0.12, 0.25, 0.38, 0.51, 0.64, 0.77, 0.9];
    rails(quads, size, &shares, bar, 0.8 * size.z);
}

/// The diamond on a portcullis, which has the colour of its lever.
pub(super) fn emblem(quads: &mut Quads, size: Vec3) {
    let (center, side) = (Vec3::Y * 0.51 * size.y, 0.18 * size.x);
    let diamond = vec3(side, side, 1.2 * size.z);
    quads.turned_block(center, diamond, Quat::from_rotation_z(FRAC_PI_4));
}

/// The bands on both faces of a shortcut's leaf.
pub(super) fn straps(quads: &mut Quads, size: Vec3) {
    rails(quads, size, &[0.15, 0.75], 0.07 * size.y, 1.2 * size.z);
    for x in [-0.3, 0.0, 0.3] {
        let band = vec3(0.05 * size.x, size.y, 1.1 * size.z);
        quads.block(vec3(x * size.x, size.y / 2.0, 0.0), band);
    }
}

/// The beam across the back of a shortcut, in its two brackets.
pub(super) fn bar(quads: &mut Quads, size: Vec3) {
    let center = vec3(0.0, 0.42 * size.y, 0.5 * size.z);
    let beam = vec3(0.98 * size.x, 0.08 * size.y, 0.4 * size.z);
    quads.block(center, beam);
    for x in [-0.38, 0.38] {
        let bracket = vec3(0.04 * size.x, 1.8 * beam.y, 1.4 * beam.z);
        quads.block(center + Vec3::X * x * size.x, bracket);
    }
}

/// Two beams from corner to corner, which show on both faces of a door that is held shut.
pub(super) fn cross(quads: &mut Quads, size: Vec3) {
    let (length, angle) = (0.85 * size.xy().length(), size.xy().to_angle());
    for (turn, depth) in [(angle, 0.7), (-angle, 0.75)] {
        let beam = vec3(length, 0.04 * size.y, depth * size.z);
        quads.turned_block(Vec3::Y * size.y / 2.0, beam, Quat::from_rotation_z(turn));
    }
}

/// What a lever's handle of this length turns in. Its back is at the origin.
pub(super) fn plate(quads: &mut Quads, length: f32) {
    quads.block(Vec3::Z * -0.03 * length, vec3(0.5, 0.9, 0.06) * length);
    for x in [-0.12, 0.12] {
        quads.block(vec3(x, 0.0, -0.15) * length, vec3(0.08, 0.45, 0.2) * length);
    }
}

/// It points from the origin to the front.
pub(super) fn handle(quads: &mut Quads, length: f32) {
    quads.block(Vec3::Z * -0.5 * length, vec3(0.08, 0.08, 1.0) * length);
    quads.block(Vec3::NEG_Z * length, vec3(0.45, 0.15, 0.15) * length);
}
