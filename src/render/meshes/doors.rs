//! A theme's solid doors: a pair of leaves, of boards or of panels, on a core of iron.

use std::f32::consts::FRAC_PI_2;

use bevy::{math::vec3, prelude::*};

use super::{
    placing::{at, pointing, spaced},
    quads::Quads,
};
use crate::render::art::patterns::PLANKS;

/// The heights of the ledges, as shares of the door's. A shortcut's bar rests on the middle one.
const LEDGES: [f32; 3] = [0.11, 0.42, 0.7];

/// How far a board or a panel stands off the core, in metres. A ledge adds as much again.
const BOARD: f32 = 0.025;

/// How much of each side a doorway's frame may hide, in metres.
const MARGIN: f32 = 0.14;

/// How far each face of the core is from the door's middle.
fn core_depth(size: Vec3) -> f32 {
    (size.z / 2.0 - 2.0 * BOARD).max(0.1 * size.z)
}

fn on_core(quads: &mut Quads, size: Vec3, build: impl Fn(&mut Quads, Vec3)) {
    quads.in_doorway(size, |quads, size| {
        quads.on_both_faces(core_depth(size), |quads| build(quads, size));
    });
}

/// It fills the doorway, so each gap between boards is a dark line and no light shows through.
fn core(quads: &mut Quads, size: Vec3) {
    quads.in_doorway(size, |quads, size| {
        quads.block(Vec3::Y * size.y / 2.0, size.with_z(2.0 * core_depth(size)));
    });
}

/// Turns a part's Y axis from one side of the door towards its middle.
fn inwards(side: f32, origin: Vec3) -> Transform {
    Transform::from_translation(origin).with_rotation(Quat::from_rotation_z(side * FRAC_PI_2))
}

/// Upright boards, and ledges across them. `repeat` is the width of their texture, in metres.
pub(super) fn boards(quads: &mut Quads, size: Vec3, repeat: f32) {
    quads.is_timber = true;
    // Each takes the middle of one plank of the texture, so that no painted joint runs down it.
    let board = |quads: &mut Quads, number: u32, width: f32, length: f32| {
        let first = quads.vertices.len();
        quads.tablet(Vec3::ZERO, vec3(width, length, BOARD), 0.008);
        for vertex in &mut quads.vertices[first..] {
            let across = vertex.position.dot(vertex.tangent.xyz()) / width;
            vertex.uv.x =
                (number as f32 + 0.5 + 0.55 * across.clamp(-0.5, 0.5)) * repeat / PLANKS as f32;
            vertex.uv.y += 0.37 * number as f32;
        }
    };
    on_core(quads, size, |quads, size| {
        let leaf = size.x / 2.0 - 0.008;
        for (side, first) in [(-1.0, 0), (1.0, 6)] {
            let (middle, places) = (side * (size.x - leaf) / 2.0, spaced(leaf, 0.22));
            let width = leaf / places.len() as f32 - 0.008;
            for (x, number) in places.zip(first..) {
                let place = at(middle + x, size.y / 2.0, 0.0);
                quads.placed(place, |it| board(it, number, width, size.y));
            }
            for (share, number) in LEDGES.into_iter().zip(first..) {
                let place = inwards(side, vec3(middle, share * size.y, BOARD));
                quads.placed(place, |it| board(it, number, 0.2, leaf - 0.03));
            }
        }
    });
}

/// The iron of a boarded door: its core, strap hinges, nails and ring pulls.
pub(super) fn hinges(quads: &mut Quads, size: Vec3) {
    core(quads, size);
    on_core(quads, size, |quads, size| {
        let [low, middle, high] = LEDGES.map(|share| share * size.y);
        for side in [-1.0, 1.0] {
            let edge = size.x / 2.0 - MARGIN - 0.03;
            for y in [low, high] {
                let place = inwards(side, vec3(side * edge, y, 2.0 * BOARD));
                quads.placed(place, |it| strap(it, 0.8 * edge));
            }
            let place = at(side * 0.17, middle - 0.2, BOARD);
            quads.placed(place, ring_pull);
        }
        for x in spaced(size.x, 0.225) {
            quads.rivet(vec3(x, middle, 2.0 * BOARD), 0.02);
        }
    });
}

/// It tapers along Y, from its knuckle to a spearhead.
fn strap(quads: &mut Quads, length: f32) {
    let outline = [
        (0.06, 0.0),
        (0.024, length - 0.2),
        (0.066, length - 0.14),
        (0.0, length),
    ];
    quads.plate(&outline, 0.012, 0.004);
    quads.rod([Vec3::X * -0.12, Vec3::X * 0.12], 0.03, 8);
    for y in [0.15 * length, 0.4 * length, 0.65 * length, length - 0.13] {
        quads.rivet(vec3(0.0, y, 0.012), 0.017);
    }
}

fn ring_pull(quads: &mut Quads) {
    let boss = [(0.07, 0.0), (0.028, 0.014), (0.026, 0.045), (0.0, 0.052)];
    quads.placed(pointing(Vec3::ZERO, Vec3::Z), |it| it.lathe(&boss, 8));
    let hanging = pointing(vec3(0.0, -0.09, 0.028), Vec3::Z);
    quads.placed(hanging, |it| it.ring(0.09, 0.014, 12));
}

/// Stiles and rails, around two raised panels in each leaf.
pub(super) fn panels(quads: &mut Quads, size: Vec3) {
    on_core(quads, size, |quads, size| {
        let (inner, outer) = (0.24, size.x / 2.0 - MARGIN - 0.14);
        let heights = [0.0, 0.13, 0.39, 0.45, 0.84, 1.0].map(|share| share * size.y);
        for side in [-1.0, 1.0] {
            let mut part = |[left, right]: [f32; 2], [bottom, top]: [f32; 2], gap: f32, bevel| {
                let center = vec3(side * (left + right), bottom + top, 0.0) / 2.0;
                let size = vec3(right - left - gap, top - bottom - gap, BOARD);
                quads.tablet(center, size, bevel);
            };
            part([0.008, inner], [0.0, size.y], 0.0, 0.0);
            part([outer, size.x / 2.0], [0.0, size.y], 0.0, 0.0);
            for (index, &span) in heights.array_windows().enumerate() {
                let (gap, bevel) = [(0.0, 0.0), (0.03, 0.06)][index % 2];
                part([inner, outer], span, gap, bevel);
            }
        }
    });
}

/// The metal of a panelled door: its core, kick plates and bar handles.
pub(super) fn pulls(quads: &mut Quads, size: Vec3) {
    core(quads, size);
    on_core(quads, size, |quads, size| {
        for side in [-1.0, 1.0] {
            let kick = vec3(size.x / 2.0 - 0.016, 0.08 * size.y, 0.008);
            quads.tablet(vec3(side * size.x / 4.0, kick.y / 2.0, BOARD), kick, 0.004);
            let grip = |rise: f32| vec3(side * 0.12, LEDGES[1] * size.y + rise, BOARD + 0.05);
            quads.rod([grip(-0.3), grip(0.3)], 0.02, 8);
            for post in [grip(-0.22), grip(0.22)] {
                quads.rod([post.with_z(BOARD), post], 0.013, 6);
            }
        }
    });
}

/// The riveted bands that tell a shortcut from a plain door.
pub(super) fn bands(quads: &mut Quads, size: Vec3) {
    on_core(quads, size, |quads, size| {
        for y in [0.22, 0.57].map(|share| share * size.y) {
            let band = vec3(size.x, 0.13, BOARD + 0.014);
            quads.tablet(Vec3::Y * y, band, 0.005);
            for x in spaced(size.x, 0.225) {
                quads.rivet(vec3(x, y, band.z), 0.024);
            }
        }
    });
}
