//! The props of prisons and torture chambers.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    model::{DARK_WOOD, IRON, Model, PALE_WOOD, Paint, WOOD, matte},
};
use crate::render::meshes::placing::{at, pointing, spaced};

pub(super) const PROPS: &[Entry] = &[
    ("cell", 2, cell),
    ("cage", 1, cage),
    ("stocks", 1, stocks),
    ("rack", 1, rack),
    ("shackles", 1, shackles),
    ("straw", 3, straw),
];

const BLOOD: u32 = 0x4a120e;
const BONE: u32 = 0xe6dcc0;
const HOLE: u32 = 0x0c0908;
const ROPE: u32 = 0xc2a670;
const STRAW: u32 = 0xd0a845;

fn cell(m: &mut Model) {
    for x in [-1.15, 1.15] {
        let side = at(x, 0.0, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
        m.placed(side, |m| grille(m, 2.1));
        for z in [-1.04, 1.05] {
            m.block(IRON, [x, 0.0, z], [0.1, 2.4, 0.1]);
        }
    }
    m.placed(at(0.0, 0.0, -1.04), |m| grille(m, 2.2));
    m.block(IRON, [0.0, 2.3, 1.05], [2.2, 0.08, 0.06]);
    for x in spaced(2.2, 0.28) {
        m.block(IRON, [x, 2.33, 0.0], [0.035, 0.035, 2.1]);
    }
    m.placed(at(0.0, 0.0, -1.05), cell_door);
    m.placed(at(0.0, 0.0, 0.78), plank_bed);
    let outside = [(0.13, 0.0), (0.17, 0.32), (0.15, 0.32), (0.0, 0.05)];
    m.lathe(PALE_WOOD, [-0.82, 0.0, -0.7], &outside);
    m.lathe(IRON, [-0.82, 0.2, -0.7], &[(0.16, 0.0), (0.168, 0.05)]);
    m.placed(at(0.2, 0.0, -0.1), straw);
    if m.variant == 0 {
        let limbs = [[0.17, 0.22, -0.36], [0.22, -0.05, -0.72]];
        let seated = at(0.4, 0.09, 0.36).with_rotation(Quat::from_rotation_y(0.25));
        m.placed(seated, |m| skeleton(m, limbs));
    }
}

/// A wall of bars along X.
fn grille(m: &mut Model, width: f32) {
    for x in spaced(width, 0.22) {
        m.block(IRON, [x, 0.0, 0.0], [0.035, 2.32, 0.035]);
    }
    for y in [0.05, 1.15, 2.3] {
        m.block(IRON, [0.0, y, 0.0], [width, 0.08, 0.06]);
    }
}

fn cell_door(m: &mut Model) {
    let frame = IRON.shaded(2.2);
    for x in [-0.44, 0.44] {
        m.block(frame, [x, 0.0, 0.0], [0.08, 2.05, 0.07]);
    }
    for y in [0.2, 1.97] {
        m.block(frame, [0.0, y, 0.0], [0.8, 0.08, 0.07]);
    }
    m.block(IRON.shaded(5.0), [-0.38, 1.04, 0.0], [0.28, 0.3, 0.09]);
    m.block(matte(HOLE), [-0.38, 1.12, 0.0], [0.04, 0.13, 0.1]);
}

fn plank_bed(m: &mut Model) {
    for z in [-0.19, 0.0, 0.19] {
        m.block(WOOD, [0.0, 0.4, z], [1.9, 0.05, 0.18]);
    }
    for x in [-0.75, 0.75] {
        m.block(DARK_WOOD, [x, 0.0, 0.0], [0.08, 0.4, 0.5]);
    }
    m.block(matte(0x857860), [-0.7, 0.45, 0.0], [0.36, 0.09, 0.46]);
}

fn cage(m: &mut Model) {
    let floor = [(0.0, 0.0), (0.38, 0.0), (0.38, 0.07), (0.0, 0.07)];
    m.lathe(IRON, [0.0; 3], &floor);
    let bar = [(0.35, 0.05), (0.42, 1.45), (0.3, 1.8), (0.0, 1.93)];
    for index in 0..8 {
        let turn = Quat::from_rotation_y(TAU * (index as f32 + 0.5) / 8.0);
        for pair in bar.array_windows() {
            let ends = pair.map(|(radius, y)| turn * vec3(radius, y, 0.0));
            m.add(IRON, |it| it.rod(ends, 0.022, 3));
        }
    }
    for (radius, y) in [(0.385, 0.7), (0.42, 1.42)] {
        let band = [(0.0, 0.0), (0.03, 0.0), (0.03, 0.06), (0.0, 0.06)];
        let band = [0, 1, 2, 3, 0].map(|it| (radius + band[it].0, y + band[it].1));
        m.add(IRON, |it| it.lathe(&band, 12));
    }
    hoop(m, IRON, pointing(Vec3::Y * 2.0, Vec3::Z), 0.08, 0.02);
    let limbs = [[0.12, -0.37, -0.16], [0.11, -0.76, -0.04]];
    m.placed(at(0.0, 0.87, 0.05), |m| skeleton(m, limbs));
}

fn stocks(m: &mut Model) {
    for x in [-0.64, 0.64] {
        m.block(DARK_WOOD, [x, 0.0, 0.0], [0.2, 0.1, 0.6]);
        m.block(DARK_WOOD, [x, 0.1, 0.0], [0.13, 1.3, 0.14]);
        for z in [-0.25, 0.25] {
            m.rod(DARK_WOOD, [x, 0.08, z], [x, 0.5, 0.0], 0.039);
        }
        m.block(IRON, [0.82 * x, 0.98, 0.0], [0.06, 0.28, 0.09]);
    }
    m.block(WOOD, [0.0, 0.2, 0.0], [1.2, 0.1, 0.06]);
    for (y, angle) in [(1.125, 0.0), (1.115, PI)] {
        let board = at(0.0, y, -0.035).with_rotation(Quat::from_rotation_z(angle));
        m.placed(board, notched_board);
    }
    m.block(IRON.shaded(4.0), [-0.52, 1.02, -0.06], [0.1, 0.1, 0.04]);
}

/// Half of a pillory, above its holes.
fn notched_board(m: &mut Model) {
    let neck = [(0.0, 0.115), (0.08, 0.085), (0.115, 0.0), (0.27, 0.0)];
    let wrist = [(0.3, 0.06), (0.37, 0.06), (0.4, 0.0), (0.6, 0.0)];
    let half = Vec::from_iter(neck.into_iter().chain(wrist).map(Vec2::from));
    let left = half[1..].iter().rev().map(|it| Vec2::new(-it.x, it.y));
    let edge = Vec::from_iter(left.chain(half.iter().copied()));
    for &[from, to] in edge.array_windows() {
        let face = [from, to, to.with_y(0.23), from.with_y(0.23)];
        let [a, b, c, d] = face.map(|it| it.extend(0.07));
        let [e, f, g, h] = face.map(|it| it.extend(0.0));
        for quad in [[a, b, c, d], [f, e, h, g], [e, f, b, a], [d, c, g, h]] {
            m.add(PALE_WOOD, |it| it.quad(quad));
        }
    }
}

fn rack(m: &mut Model) {
    for z in spaced(1.7, 0.21) {
        m.block(PALE_WOOD, [0.0, 0.56, z], [0.76, 0.04, 0.18]);
    }
    for side in [-1.0, 1.0] {
        let x = 0.4 * side;
        m.block(WOOD, [x, 0.48, 0.0], [0.08, 0.17, 2.5]);
        for (z, end) in [(-1.1, -0.62), (0.88, 0.45)] {
            m.block(DARK_WOOD, [x, 0.0, z], [0.12, 0.82, 0.16]);
            let [coil, cuff] = [vec3(x / 2.0, 0.68, z), vec3(x / 2.0, 0.625, end)];
            hoop(m, matte(ROPE), pointing(coil, Vec3::X), 0.1, 0.03);
            let rope = [coil + Vec3::Y * 0.11, cuff + Vec3::Z * 0.06 * z];
            m.add(matte(ROPE), |it| it.rod(rope, 0.016, 4));
            hoop(m, IRON, pointing(cuff, Vec3::Y), 0.07, 0.025);
        }
    }
    for z in [-1.1, 0.88] {
        m.rod(WOOD, [-0.4, 0.68, z], [0.4, 0.68, z], 0.095);
        m.block(DARK_WOOD, [0.0, 0.15, z], [0.8, 0.1, 0.08]);
    }
    m.rod(IRON, [-0.55, 0.68, 0.88], [0.55, 0.68, 0.88], 0.04);
    for x in [-0.505, 0.505] {
        m.placed(pointing(vec3(x, 0.68, 0.88), Vec3::X), wheel);
    }
    let stain = oval(0.2, 0.08);
    m.add(matte(BLOOD), |it| it.polygon(&stain, 0.604, 1.0));
}

/// A wheel about Y, whose spokes stick out as handles.
fn wheel(m: &mut Model) {
    m.add(PALE_WOOD, |it| it.ring(0.21, 0.032, 9));
    for index in 0..4 {
        let end = Quat::from_rotation_y(PI * index as f32 / 4.0) * Vec3::X * 0.32;
        m.add(PALE_WOOD, |it| it.rod([-end, end], 0.024, 4));
    }
}

fn shackles(m: &mut Model) {
    let steel = IRON.shaded(4.0);
    for (x, y, links) in [(-0.39, 1.0, 7), (0.39, 1.0, 6), (0.0, 0.8, 7)] {
        m.block(IRON, [x, y - 0.08, 0.05], [0.18, 0.18, 0.02]);
        m.rod(steel, [x, y, 0.05], [x, y, -0.05], 0.02);
        for link in 0..links {
            let axis = [Vec3::Z, Vec3::X][link % 2];
            let center = vec3(x, y - 0.03 - 0.088 * link as f32, 0.0);
            let stretch = Vec3::ONE + 0.6 * axis;
            let place = pointing(center, axis).with_scale(stretch);
            m.placed(place, |m| m.add(steel, |it| it.ring(0.032, 0.011, 6)));
        }
        let cuff = vec3(x, y - 0.08 - 0.088 * links as f32, 0.0);
        let place = pointing(cuff, Vec3::Z).with_scale(vec3(1.0, 2.2, 1.0));
        hoop(m, steel, place, 0.085, 0.02);
    }
}

fn straw(m: &mut Model) {
    let mat = oval(0.42, 0.58);
    m.add(matte(STRAW).shaded(0.4), |it| it.polygon(&mat, 0.004, 1.0));
    // Each stalk lies at its own height, against z-fighting.
    for index in 0..165 {
        let [way, along] = [(); 2].map(|()| Vec2::from_angle(m.random(0.0, TAU)));
        let center = way * Vec2::new(0.58, 0.78) * m.random(0.0, 1.0).powf(0.6);
        let (long, wide) = (along * m.random(0.09, 0.15), along.perp() * 0.012);
        let corners = [long, wide, -long, -wide].map(|it| center + it);
        let y = 0.007 + 0.00007 * index as f32;
        let paint = matte(STRAW).shaded(m.random(0.6, 1.3));
        m.add(paint, |it| it.polygon(&corners, y, 1.0));
    }
}

/// The corners of a level oval, given half its width and depth.
pub(super) fn oval(x: f32, z: f32) -> [Vec2; 9] {
    std::array::from_fn(|index| Vec2::from_angle(TAU * index as f32 / 9.0) * Vec2::new(x, z))
}

/// A torus about the Y axis of `place`.
pub(super) fn hoop(m: &mut Model, paint: Paint, place: Transform, radius: f32, wire: f32) {
    let sides = if radius < 0.15 { 7 } else { 13 };
    m.placed(place, |m| m.add(paint, |it| it.ring(radius, wire, sides)));
}

/// Its pelvis is at the origin. `legs` are one knee and ankle, and the others mirror them.
fn skeleton(m: &mut Model, legs: [[f32; 3]; 2]) {
    let paint = matte(BONE);
    m.block(paint, [0.0, -0.06, 0.0], [0.24, 0.11, 0.11]);
    m.block(paint, [0.0, 0.0, 0.06], [0.04, 0.62, 0.04]);
    m.block(paint, [0.0, 0.5, 0.04], [0.4, 0.035, 0.04]);
    for (y, radius) in [(0.25, 0.11), (0.34, 0.135), (0.43, 0.13)] {
        let ribs = at(0.0, y, -0.01).with_scale(vec3(1.1, 1.0, 0.7));
        m.placed(ribs, |m| m.add(paint, |it| it.ring(radius, 0.02, 6)));
    }
    for mirror in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
        let arm = [[0.19, 0.52, 0.04], [0.25, 0.24, 0.02], [0.2, 0.0, -0.14]];
        let toe = [legs[1][0], legs[1][1] - 0.02, legs[1][2] - 0.15];
        let leg = [[0.09, 0.0, 0.0], legs[0], legs[1], toe];
        for pair in arm.array_windows().chain(leg.array_windows()) {
            let ends = pair.map(|it| mirror * Vec3::from(it));
            m.add(paint, |it| it.rod(ends, 0.027, 3));
        }
    }
    let head = at(0.02, 0.57, 0.02).with_rotation(Quat::from_rotation_z(0.25));
    m.placed(head, skull);
}

/// It rests on its jaw, and looks along −Z.
pub(super) fn skull(m: &mut Model) {
    let cranium = [(0.0, 0.03), (0.11, 0.07), (0.11, 0.17), (0.06, 0.225)];
    let cranium = [cranium.as_slice(), &[(0.0, 0.23)]].concat();
    m.add(matte(BONE), |it| it.lathe(&cranium, 6));
    m.block(matte(BONE), [0.0, 0.0, -0.045], [0.105, 0.09, 0.095]);
    // The eyes, the nose and the mouth.
    let eyes = [-0.034, 0.034].map(|x| (x, 0.135, 0.022, 0.026));
    let rest = [(0.0, 0.085, 0.011, 0.015), (0.0, 0.032, 0.045, 0.006)];
    for (x, y, wide, high) in eyes.into_iter().chain(rest) {
        let corners = [(wide, -high), (-wide, -high), (-wide, high), (wide, high)];
        let quad = corners.map(|it| vec3(x + it.0, y + it.1, -0.098));
        m.add(matte(HOLE), |it| it.quad(quad));
    }
}

/// A long bone with a knob at each end.
pub(super) fn bone(m: &mut Model, from: Vec3, way: Vec3) {
    let length = way.length();
    let shaft = [(0.0, 0.0), (0.04, 0.02), (0.018, 0.08)];
    let far = shaft.iter().rev().map(|it| (it.0, length - it.1));
    let profile = Vec::from_iter(shaft.into_iter().chain(far));
    m.placed(pointing(from, way), |m| {
        m.add(matte(BONE), |it| it.lathe(&profile, 4));
    });
}
