//! Shapes of light, whose colours are added to what lies behind them.

use bevy::{math::vec3, prelude::*};

use super::quads::Quads;

fn lathe(quads: &mut Quads, profile: &[(f32, f32)], size: Vec3) {
    quads.placed(Transform::from_scale(size), |it| it.lathe(profile, 10));
}

/// Tongues inside one another, so that it is brightest at its heart.
pub(super) fn flame(quads: &mut Quads, size: Vec3) {
    let tongue = [
        (0.2, 0.0),
        (0.5, 0.18),
        (0.42, 0.4),
        (0.17, 0.72),
        (0.0, 1.0),
    ];
    for scale in [1.0, 0.75, 0.48] {
        lathe(quads, &tongue, size * scale);
    }
}

pub(super) fn flame_color(height: f32) -> Vec4 {
    (vec3(1.5, 0.62, 0.1).lerp(vec3(0.5, 0.03, 0.0), height)).extend(1.0)
}

/// Columns inside one another, which fade upwards.
pub(super) fn beacon(quads: &mut Quads, size: Vec3) {
    let column = [(0.5, 0.0), (0.5, 0.15), (0.5, 0.5), (0.5, 1.0)];
    for scale in [1.0, 0.7, 0.35] {
        lathe(quads, &column, size * vec3(scale, 1.0, scale));
    }
}

pub(super) fn beacon_color(height: f32) -> Vec4 {
    (vec3(0.02, 0.2, 0.06) * (1.0 - height).powf(1.3)).extend(1.0)
}

pub(super) fn strip_color(_: f32) -> Vec4 {
    Vec4::new(1.6, 1.8, 2.0, 1.0)
}
