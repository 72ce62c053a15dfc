//! A theme's levers, modelled in shares of the handle's length. The pivot is at the origin, on the
//! wall, and the front is -Z.

use bevy::{math::vec3, prelude::*};

use super::{
    placing::{half_turn, pointing},
    quads::Quads,
};

/// A riveted plate, and two round cheeks on an axle. It is sunk `depth` metres into the wall.
pub(super) fn mount(quads: &mut Quads, length: f32, depth: f32) {
    let (sunk, face) = (depth / length, 0.04);
    let outline = [(0.15, -0.52), (0.27, -0.4), (0.27, 0.4), (0.15, 0.52)];
    let cheek = [
        (0.0, 0.05),
        (0.25, 0.05),
        (0.25, 0.11),
        (0.07, 0.13),
        (0.06, 0.19),
        (0.0, 0.2),
    ];
    quads.placed(half_turn().with_scale(Vec3::splat(length)), |quads| {
        let back = Transform::from_translation(Vec3::NEG_Z * sunk);
        quads.placed(back, |it| it.plate(&outline, sunk + face, 0.02));
        for side in [-1.0, 1.0] {
            let first = quads.vertices.len();
            let axle = pointing(Vec3::Z * 0.07, Vec3::X * side);
            quads.placed(axle, |it| it.lathe(&cheek, 16));
            // A whole disc would show on the far side of a thin wall.
            for vertex in &mut quads.vertices[first..] {
                vertex.position.z = vertex.position.z.max(face / 2.0);
            }
            for y in [-0.38, 0.38] {
                quads.rivet(vec3(side * 0.15, y, face), 0.045);
            }
        }
    });
}

/// Turns a profile about the handle's line, which runs from the pivot to the front.
fn along_handle(quads: &mut Quads, length: f32, profile: &[(f32, f32)]) {
    let place = pointing(Vec3::ZERO, Vec3::NEG_Z).with_scale(Vec3::splat(length));
    quads.placed(place, |it| it.lathe(profile, 12));
}

/// It ends in the grip's ferrule.
pub(super) fn shaft(quads: &mut Quads, length: f32) {
    let profile = [
        (0.0, 0.0),
        (0.048, 0.0),
        (0.034, 0.6),
        (0.07, 0.61),
        (0.07, 0.66),
        (0.0, 0.66),
    ];
    along_handle(quads, length, &profile);
}

pub(super) fn grip(quads: &mut Quads, length: f32) {
    let profile = [
        (0.0, 0.65),
        (0.055, 0.65),
        (0.075, 0.78),
        (0.062, 0.9),
        (0.105, 0.95),
        (0.12, 1.01),
        (0.105, 1.07),
        (0.06, 1.115),
        (0.0, 1.13),
    ];
    along_handle(quads, length, &profile);
}
