//! A theme's barred gates, and the painted signs that say what opens them.

use bevy::{math::vec3, prelude::*};

use super::{
    placing::{at, spaced},
    quads::Quads,
};

/// The heights of a locked gate's rails, as shares of its own. The lock is on the middle one.
const RAILS: [f32; 3] = [0.07, 0.45, 0.8];

/// The width of a locked gate's stiles, in metres. A doorway's frame hides most of it.
const STILE: f32 = 0.2;

/// The height of a portcullis's emblem, as a share of its own.
const EMBLEM: f32 = 0.51;

/// How far the iron behind a sign stands from the gate's middle, and the sign from that, in metres.
const BACKING: f32 = 0.055;
const SIGN: f32 = 0.018;

/// Half-widths and heights, in metres.
const SHIELD: [(f32, f32); 6] = [
    (0.0, -0.36),
    (0.12, -0.28),
    (0.21, -0.16),
    (0.26, 0.0),
    (0.27, 0.25),
    (0.0, 0.3),
];
const DIAMOND: [(f32, f32); 3] = [(0.0, -0.36), (0.3, 0.0), (0.0, 0.36)];
const KEYHOLE: [(f32, f32); 7] = [
    (0.055, -0.15),
    (0.022, 0.0),
    (0.052, 0.025),
    (0.062, 0.06),
    (0.052, 0.095),
    (0.03, 0.115),
    (0.0, 0.122),
];

fn bar_places(size: Vec3) -> impl Iterator<Item = f32> {
    spaced(size.x - 2.0 * STILE, 0.19)
}

/// Builds on both faces at a height, `depth` from the gate's middle.
fn mounted(quads: &mut Quads, height: f32, depth: f32, build: impl Fn(&mut Quads)) {
    quads.placed(at(0.0, height, 0.0), |it| it.on_both_faces(depth, build));
}

/// The iron that holds a sign, and shows as its rim.
fn backing(quads: &mut Quads, height: f32, sign: &[(f32, f32)]) {
    let outline = Vec::from_iter(sign.iter().map(|&(half, y)| (1.2 * half, 1.2 * y)));
    mounted(quads, height, 0.0, |it| it.plate(&outline, BACKING, 0.008));
}

/// Round bars in a frame, with the lock's case and keyhole.
pub(super) fn gate(quads: &mut Quads, size: Vec3) {
    quads.in_doorway(size, |quads, size| {
        for x in [STILE - size.x, size.x - STILE] {
            quads.block(vec3(x, size.y, 0.0) / 2.0, vec3(STILE, size.y, 0.09));
        }
        for y in RAILS
            .map(|share| share * size.y)
            .into_iter()
            .chain([size.y - 0.04])
        {
            quads.block(Vec3::Y * y, vec3(size.x - STILE, 0.078, 0.07));
        }
        for x in bar_places(size) {
            quads.rod([Vec3::X * x, vec3(x, size.y - 0.04, 0.0)], 0.023, 8);
        }
        let lock = RAILS[1] * size.y;
        backing(quads, lock, &SHIELD);
        mounted(quads, lock, BACKING + SIGN, |it| {
            it.plate(&KEYHOLE, 0.004, 0.0)
        });
    });
}

/// What has the colour of a gate's lock: a shield, and a bead on each bar.
pub(super) fn shield(quads: &mut Quads, size: Vec3) {
    quads.in_doorway(size, |quads, size| {
        mounted(quads, RAILS[1] * size.y, BACKING, |it| {
            it.plate(&SHIELD, SIGN, 0.015)
        });
        let bead = [(0.0, -0.065), (0.042, -0.022), (0.042, 0.022), (0.0, 0.065)];
        for x in bar_places(size) {
            quads.placed(at(x, 0.67 * size.y, 0.0), |it| it.lathe(&bead, 8));
        }
    });
}

/// A shield that shows on both faces of a leaf.
pub(super) fn badge(quads: &mut Quads, size: Vec3) {
    mounted(quads, 0.0, 0.0, |it| {
        it.plate(&SHIELD, badge_depth(size), 0.015)
    });
}

pub(super) fn badge_keyhole(quads: &mut Quads, size: Vec3) {
    mounted(quads, 0.0, badge_depth(size), |it| {
        it.plate(&KEYHOLE, 0.004, 0.0)
    });
}

fn badge_depth(size: Vec3) -> f32 {
    BACKING.max(size.z / 2.0) + SIGN
}

/// Pointed bars, riveted to flat ones.
pub(super) fn portcullis(quads: &mut Quads, size: Vec3) {
    quads.in_doorway(size, |quads, size| {
        let places = spaced(size.x - 0.2, 0.28);
        let spear = [
            (0.0, 0.0),
            (0.06, 0.2),
            (0.03, 0.23),
            (0.03, size.y),
            (0.0, size.y),
        ];
        for x in places.clone() {
            quads.placed(at(x, 0.0, 0.0), |it| it.lathe(&spear, 6));
        }
        for y in [0.16, 0.335, EMBLEM, 0.685, 0.86].map(|share| share * size.y) {
            quads.block(Vec3::Y * y, vec3(size.x, 0.09, 0.08));
            mounted(quads, y, 0.04, |quads| {
                for x in places.clone() {
                    quads.rivet(Vec3::X * x, 0.024);
                }
            });
        }
        backing(quads, EMBLEM * size.y, &DIAMOND);
        mounted(quads, EMBLEM * size.y, BACKING + SIGN, |it| {
            it.rivet(Vec3::ZERO, 0.05)
        });
    });
}

/// What has the colour of a portcullis's lever.
pub(super) fn diamond(quads: &mut Quads, size: Vec3) {
    quads.in_doorway(size, |quads, size| {
        mounted(quads, EMBLEM * size.y, BACKING, |it| {
            it.plate(&DIAMOND, SIGN, 0.025)
        });
    });
}
