//! Props that give light, and the fires and ironwork that other props share.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    model::{DARK_WOOD, IRON, Model, Paint, WOOD, ember, glossy, matte},
};
use crate::render::meshes::placing::{at, pointing};

pub(super) const PROPS: &[Entry] = &[
    ("brazier", 1, brazier),
    ("candelabra", 1, candelabra),
    ("candles", 3, candles),
    ("lantern", 1, lantern),
];

pub(super) const BRASS: u32 = 0xc89a3c;
const WAX: u32 = 0xf2e4bc;
const COALS: [u32; 4] = [0xff9a28, 0xe84a10, 0x8c1c08, 0x2a100a];

/// Builds `count` copies, evenly spaced about Y.
pub(super) fn around(m: &mut Model, count: u32, build: impl Fn(&mut Model)) {
    for index in 0..count {
        let turn = Quat::from_rotation_y(TAU * index as f32 / count as f32);
        m.placed(Transform::from_rotation(turn), &build);
    }
}

/// A bent rod through points on the XY plane.
pub(super) fn wire(m: &mut Model, paint: Paint, points: &[(f32, f32)], radius: f32) {
    for &[from, to] in points.array_windows() {
        let ends = [from, to].map(|(x, y)| vec3(x, y, 0.0));
        let overlap = (ends[1] - ends[0]).normalize() * radius / 3.0;
        let ends = [ends[0] - overlap, ends[1] + overlap];
        m.add(paint, |it| it.rod(ends, radius, 4));
    }
}

/// A torus whose axis is the Y of `place`.
pub(super) fn hoop(m: &mut Model, paint: Paint, place: Transform, radius: f32, wire: f32) {
    let sides = (8.0 + 16.0 * radius) as u32;
    m.placed(place, |m| m.add(paint, |it| it.ring(radius, wire, sides)));
}

/// A round bed of glowing coals.
pub(super) fn coals(m: &mut Model, foot: [f32; 3], radius: f32) {
    let bed = [(radius, 0.0), (0.7 * radius, 0.03), (0.0, 0.04)];
    m.lathe(ember(0xff7018), foot, &bed);
    for index in 0..(70.0 * radius) as usize {
        // Steps of the golden angle cover a disc evenly.
        let reach = (index as f32 * radius / 92.0).sqrt();
        let spot = Vec2::from_angle(2.4 * index as f32) * reach;
        let center = Vec3::from(foot) + vec3(spot.x, 0.052, spot.y);
        let turn = Quat::from_scaled_axis(Vec3::splat(m.random(0.0, 3.0)));
        let size = Vec3::splat(m.random(0.045, 0.07));
        let paint = ember(m.pick(&COALS));
        m.add(paint, |it| it.turned_block(center, size, turn));
    }
}

/// A tall flame between two lower ones.
pub(super) fn blaze(m: &mut Model, [x, y, z]: [f32; 3], width: f32, height: f32) {
    for (offset, scale) in [(-0.28, 0.6), (0.0, 1.0), (0.28, 0.75)] {
        let foot = [x + offset * width, y, z + 0.4 * offset * width];
        m.flame(foot, 0.55 * scale * width, scale * height);
    }
}

fn candle(m: &mut Model, [x, y, z]: [f32; 3], radius: f32, height: f32) {
    m.rod(matte(WAX), [x, y, z], [x, y + height, z], radius);
    // A layered flame has too many triangles for something so small.
    let flame = [(0.0, -0.005), (0.017, 0.025), (0.0, 0.085)];
    m.lathe(ember(0xffa040).shaded(1.8), [x, y + height, z], &flame);
}

fn brazier(m: &mut Model) {
    let bowl = [(0.0, 0.68), (0.2, 0.73), (0.34, 0.93), (0.0, 0.92)];
    m.lathe(IRON, [0.0; 3], &bowl);
    hoop(m, glossy(BRASS), at(0.0, 0.93, 0.0), 0.335, 0.025);
    m.rod(IRON, [0.0, 0.38, 0.0], [0.0, 0.42, 0.0], 0.14);
    around(m, 3, |m| {
        let leg = [(0.34, 0.02), (0.25, 0.1), (0.12, 0.4), (0.22, 0.78)];
        wire(m, IRON, &leg, 0.028);
        m.block(IRON, [0.33, 0.0, 0.0], [0.09, 0.04, 0.07]);
    });
    around(m, 6, |m| {
        wire(m, IRON, &[(0.32, 0.92), (0.36, 1.08)], 0.016)
    });
    coals(m, [0.0, 0.93, 0.0], 0.3);
    blaze(m, [0.0, 0.96, 0.0], 0.48, 0.6);
}

fn candelabra(m: &mut Model) {
    let brass = glossy(BRASS);
    let base = [
        (0.0, 0.0),
        (0.21, 0.0),
        (0.19, 0.04),
        (0.06, 0.1),
        (0.0, 0.24),
    ];
    m.lathe(brass, [0.0; 3], &base);
    m.rod(brass, [0.0, 0.1, 0.0], [0.0, 1.4, 0.0], 0.02);
    for y in [0.26, 0.7, 1.1] {
        m.ball(brass, [0.0, y, 0.0], [0.09, 0.11, 0.09]);
    }
    let socket = |m: &mut Model, x: f32, y: f32| {
        let pan = [(0.0, -0.03), (0.052, 0.01), (0.0, 0.0)];
        m.lathe(brass, [x, y, 0.0], &pan);
        let height = m.random(0.12, 0.155);
        candle(m, [x, y, 0.0], 0.023, height);
    };
    socket(m, 0.0, 1.41);
    around(m, 6, |m| {
        let arm = [(0.0, 1.18), (0.1, 1.11), (0.2, 1.16), (0.22, 1.28)];
        wire(m, brass, &arm, 0.014);
        socket(m, 0.22, 1.29);
    });
}

fn candles(m: &mut Model) {
    let puddle = [(0.12, 0.0), (0.105, 0.012), (0.0, 0.018)];
    m.lathe(matte(WAX).shaded(0.7), [0.0; 3], &puddle);
    candle(m, [0.0, 0.0, 0.01], 0.032, 0.235);
    around(m, 4 + m.variant % 2, |m| {
        let (radius, height) = (m.random(0.022, 0.03), m.random(0.06, 0.18));
        candle(m, [0.075, 0.0, 0.02], radius, height);
    });
}

fn lantern(m: &mut Model) {
    m.block(DARK_WOOD, [0.0, 0.0, 0.19], [0.5, 0.09, 0.12]);
    m.block(DARK_WOOD, [0.0, 0.0, -0.06], [0.12, 0.09, 0.38]);
    m.block(WOOD, [0.0, 0.09, 0.19], [0.1, 1.81, 0.1]);
    m.block(WOOD, [0.0, 1.76, -0.04], [0.08, 0.08, 0.38]);
    m.rod(WOOD, [0.0, 1.58, 0.18], [0.0, 1.79, -0.02], 0.025);
    for [x, z] in [[-0.2, 0.19], [0.2, 0.19], [0.0, -0.14]] {
        m.rod(WOOD, [x, 0.06, z], [0.0, 0.42, 0.19], 0.03);
    }
    m.placed(at(0.0, 1.28, -0.11), |m| {
        m.block(ember(0xffc060), [0.0, 0.03, 0.0], [0.17, 0.24, 0.17]);
        for y in [0.0, 0.27] {
            m.block(IRON, [0.0, y, 0.0], [0.22, 0.03, 0.22]);
        }
        around(m, 4, |m| {
            m.block(IRON, [0.085, 0.03, 0.085], [0.028, 0.24, 0.028]);
            m.block(IRON, [0.085, 0.14, 0.0], [0.012, 0.014, 0.17]);
        });
        m.lathe(IRON, [0.0, 0.3, 0.0], &[(0.11, 0.0), (0.0, 0.11)]);
        hoop(m, IRON, pointing(Vec3::Y * 0.44, Vec3::Z), 0.045, 0.01);
    });
}
