//! Rocks, crystals and fungi, and the faceted shapes that they are made of.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    model::{DARK_STONE, Model, Paint, ember, glossy, matte},
};
use crate::render::meshes::placing::{at, pointing};

pub(super) const PROPS: &[Entry] = &[
    ("crystals", 2, crystals),
    ("small_crystals", 2, small_crystals),
    ("stalagmites", 3, stalagmites),
    ("boulder", 3, boulder),
    ("rock_pool", 1, rock_pool),
    ("giant_mushroom", 3, giant_mushroom),
    ("mushrooms", 3, mushrooms),
    ("rubble", 3, rubble),
    ("slab", 1, slab),
];

const CRYSTAL_COLORS: [u32; 3] = [0x4f8fff, 0x7a70ff, 0x9c68f5];
const CAP_COLORS: [u32; 3] = [0xb03a34, 0x7a44a0, 0x2a8088];
const STALK: u32 = 0xd8d0b0;
const GILLS: u32 = 0x70f090;
const WATER: u32 = 0x2878b8;

/// A point on a level circle about Y. `turns` runs anticlockwise from +X, as seen from above.
pub(super) fn around(turns: f32, radius: f32, height: f32) -> Vec3 {
    let (sin, cos) = (TAU * turns).sin_cos();
    vec3(cos * radius, height, -sin * radius)
}

/// A flat face whose corners run anticlockwise.
pub(super) fn triangle(m: &mut Model, paint: Paint, [a, b, c]: [Vec3; 3]) {
    if (b - a).cross(c - a).length() > 1e-7 {
        m.add(paint, |it| {
            it.quad([a, b, c, c]);
            // The quad's second triangle has no area.
            it.indices.truncate(it.indices.len() - 3);
        });
    }
}

/// Joins rings of points with flat facets, each in its own shade, down to `darkest`.
fn skin(m: &mut Model, paint: Paint, rings: &[Vec<Vec3>], darkest: f32) {
    for [lower, upper] in rings.array_windows() {
        for side in 0..lower.len() {
            let next = (side + 1) % lower.len();
            let paint = paint.shaded(m.random(darkest, 1.0));
            triangle(m, paint, [lower[side], lower[next], upper[next]]);
            triangle(m, paint, [lower[side], upper[next], upper[side]]);
        }
    }
}

/// A faceted tube through points, each with a radius. An end is open unless its radius is 0.
pub(super) fn tube(m: &mut Model, paint: Paint, path: &[(Vec3, f32)], sides: u32) {
    let (mut turn, mut rings) = (Quat::IDENTITY, Vec::new());
    for (index, &(center, radius)) in path.iter().enumerate() {
        let ends = [index.saturating_sub(1), (index + 1).min(path.len() - 1)];
        let way = (path[ends[1]].0 - path[ends[0]].0).normalize();
        turn = Quat::from_rotation_arc(turn * Vec3::Y, way) * turn;
        let point = |side| center + turn * around(side as f32 / sides as f32, radius, 0.0);
        rings.push(Vec::from_iter((0..sides).map(point)));
    }
    skin(m, paint, &rings, 0.85);
}

/// An irregular, faceted solid that fits in `size`. Its profile is radii and heights from 0 to 1.
fn crag(m: &mut Model, paint: Paint, foot: Vec3, size: Vec3, profile: &[(f32, f32)]) {
    let sides = (4.5 + 4.5 * size.x).min(9.0) as u32;
    let (start, mut rings) = (m.random(0.0, 1.0), Vec::new());
    for &(radius, height) in profile {
        // The base and the top stay level.
        let slack = 0.22 * height.min(1.0 - height);
        let point = |side| {
            let turns = start + (side as f32 + m.random(-0.2, 0.2)) / sides as f32;
            let radius = radius * m.random(0.42, 0.5);
            foot + size * around(turns, radius, height + m.random(-slack, slack))
        };
        rings.push(Vec::from_iter((0..sides).map(point)));
    }
    skin(m, paint, &rings, 0.75);
}

/// An irregular rock that stands on `foot`.
pub(super) fn rock(m: &mut Model, paint: Paint, foot: Vec3, size: Vec3) {
    let mut profile = vec![(0.0, 0.0), (0.85, 0.0), (1.0, 0.4), (0.6, 0.9), (0.0, 1.0)];
    if size.x > 0.6 {
        profile.splice(2..4, [(1.0, 0.3), (0.92, 0.66), (0.55, 0.93)]);
    }
    let paint = paint.shaded(m.random(0.75, 1.1));
    crag(m, paint, foot, size, &profile);
}

/// A six-sided, pointed prism that is brighter towards its tip.
fn crystal(m: &mut Model, foot: Vec3, tip: Vec3, radius: f32) {
    let paint = ember(m.pick(&CRYSTAL_COLORS));
    let (length, start) = (foot.distance(tip), m.random(0.0, 1.0));
    m.placed(pointing(foot, tip - foot), |m| {
        for (side, shade) in [1.0, 0.4, 0.15, 0.7, 0.25, 0.5].into_iter().enumerate() {
            let turns = [side, side + 1].map(|it| start + it as f32 / 6.0);
            let [a, b] = turns.map(|it| around(it, 0.7 * radius, 0.0));
            let [d, c] = turns.map(|it| around(it, radius, length - 1.7 * radius));
            m.add(paint.shaded(shade), |it| it.quad([a, b, c, d]));
            triangle(m, paint.shaded(0.5 + 1.6 * shade), [d, c, Vec3::Y * length]);
        }
    });
}

fn crystals(m: &mut Model) {
    rock(m, DARK_STONE, Vec3::ZERO, vec3(1.3, 0.4, 1.2));
    let lean = m.random(-0.15, 0.15);
    crystal(m, Vec3::Y * 0.2, vec3(lean, 1.6, 0.05), 0.19);
    for (count, reach, height, radius) in [(5, 0.46, 1.25, 0.13), (8, 0.58, 0.68, 0.08)] {
        for index in 0..count {
            let turns = (index as f32 + m.random(0.0, 0.5)) / count as f32;
            let tip = around(turns, reach, height * m.random(0.7, 1.0));
            crystal(m, around(turns, reach - 0.28, 0.12), tip, radius);
        }
    }
}

fn small_crystals(m: &mut Model) {
    rock(m, DARK_STONE, Vec3::ZERO, vec3(0.48, 0.09, 0.48));
    crystal(m, Vec3::Y * 0.03, vec3(0.02, 0.3, 0.0), 0.05);
    for index in 0..6 {
        let turns = (index as f32 + m.random(0.0, 0.5)) / 6.0;
        let tip = around(turns, 0.22, m.random(0.13, 0.25));
        crystal(m, around(turns, 0.06, 0.03), tip, 0.035);
    }
}

fn stalagmites(m: &mut Model) {
    let lower = [(0.0, 0.0), (1.0, 0.0), (0.78, 0.14), (0.68, 0.33)];
    let upper = [(0.48, 0.48), (0.36, 0.72), (0.14, 0.96), (0.0, 1.0)];
    let (profile, paint) = ([lower, upper].concat(), DARK_STONE.shaded(1.3));
    rock(m, DARK_STONE, Vec3::ZERO, vec3(1.2, 0.16, 1.1));
    crag(m, paint, Vec3::Z * 0.08, vec3(0.75, 2.1, 0.75), &profile);
    let start = m.random(0.0, 1.0);
    for (index, height) in [1.4, 0.55, 1.0, 0.4, 0.75].into_iter().enumerate() {
        let width = 0.25 + 0.2 * height;
        let foot = around(start + index as f32 / 5.0, 0.55 - width / 2.0, 0.0);
        let size = vec3(width, height * m.random(0.85, 1.15), width);
        crag(m, paint, foot, size, &profile);
    }
}

fn boulder(m: &mut Model) {
    let side = m.pick(&[-1.0, 1.0]);
    rock(m, DARK_STONE, Vec3::X * -0.05 * side, vec3(1.2, 0.9, 1.1));
    for (x, z, width) in [(0.38, -0.26, 0.54), (-0.45, -0.38, 0.3)] {
        let size = vec3(1.0, m.random(0.6, 0.8), 1.0) * width;
        rock(m, DARK_STONE, vec3(x * side, 0.0, z), size);
    }
}

fn rock_pool(m: &mut Model) {
    let oval = vec3(1.0, 1.0, 0.82);
    m.placed(Transform::from_scale(oval), |m| {
        let bank = [(1.28, 0.0), (1.16, 0.19), (1.02, 0.13)];
        m.lathe(DARK_STONE.shaded(0.6), [0.0; 3], &bank);
        // The water is darker where it is deeper.
        for (outer, inner, shade) in [(1.1, 0.8, 1.4), (0.8, 0.5, 1.0), (0.5, 0.0, 0.75)] {
            let paint = glossy(WATER).shaded(shade);
            m.add(paint, |it| it.lathe(&[(outer, 0.15), (inner, 0.15)], 20));
        }
    });
    for index in 0..19 {
        let foot = oval * around(index as f32 / 19.0, 1.11, 0.0);
        let width = m.random(0.44, 0.58);
        let size = vec3(width, m.random(0.24, 0.35), width);
        rock(m, DARK_STONE, foot, size);
    }
    let islet = vec3(0.4, 0.27, 0.34);
    rock(m, DARK_STONE, vec3(0.4, 0.0, 0.25), islet);
}

/// A bent stalk, and a spotted cap whose rim is centred on `top`.
fn toadstool(m: &mut Model, foot: Vec3, top: Vec3, radius: f32) {
    let bend = foot.lerp(top, 0.25).with_y(top.y * 0.4);
    let ankle = foot + Vec3::Y * 0.1;
    let stalk = [(foot, 0.3), (ankle, 0.32), (bend, 0.22), (top, 0.17)];
    tube(m, matte(STALK), &stalk.map(|it| (it.0, it.1 * radius)), 8);
    let place = Transform::from_translation(top);
    m.placed(place.with_scale(Vec3::splat(radius)), spotted_cap);
}

/// A cap of radius 1, with gills that glow.
fn spotted_cap(m: &mut Model) {
    let dome = |angle: f32| (angle.cos().max(0.0), 0.62 * angle.sin());
    let profile = [0.0, 0.3, 0.6, 0.9, 1.2, 1.58].map(dome);
    let cap = matte(CAP_COLORS[m.variant as usize]);
    m.add(cap, |it| it.lathe(&profile, 18));
    for index in 0..18 {
        let turns = [index, index + 1].map(|it| it as f32 / 18.0);
        let [a, b] = turns.map(|it| around(it, 0.92, -0.1));
        let [d, c] = turns.map(|it| around(it, 1.0, 0.0));
        let gill = ember(GILLS).shaded([1.0, 0.35][index % 2]);
        m.add(gill, |it| it.quad([a, b, c, d]));
        triangle(m, gill, [Vec3::Y * -0.4, b, a]);
    }
    for index in 0..13 {
        let (reach, height) = dome(0.35 + 0.007 * (index * index) as f32);
        let spot = around(0.382 * index as f32, reach, height);
        let radius = m.random(0.1, 0.15);
        let profile = [(radius, -0.06), (radius, 0.0), (0.0, 0.02)];
        m.placed(pointing(spot, spot * vec3(1.0, 2.6, 1.0)), |m| {
            m.add(matte(STALK), |it| it.lathe(&profile, 6));
        });
    }
}

fn giant_mushroom(m: &mut Model) {
    let start = m.random(0.0, 1.0);
    toadstool(m, around(start, 0.15, 0.0), Vec3::Y * 1.69, 0.8);
    for (turns, height, radius) in [(0.3, 0.8, 0.33), (0.65, 0.42, 0.24)] {
        let foot = around(start + turns, 0.3, 0.0);
        toadstool(m, foot, around(start + turns, 0.47, height), radius);
    }
}

fn mushrooms(m: &mut Model) {
    let (cap, start) = (matte(CAP_COLORS[m.variant as usize]), m.random(-0.04, 0.04));
    for (index, scale) in [0.3, 0.17, 0.24, 0.2, 0.14].into_iter().enumerate() {
        let reach = if index == 4 { 0.0 } else { 0.19 };
        let foot = around(start + 0.25 * index as f32, reach, 0.0);
        let place = at(1.15 * foot.x, 0.0, foot.z).with_scale(Vec3::splat(scale));
        m.placed(place, |m| {
            m.add(matte(STALK), |it| it.lathe(&[(0.16, 0.0), (0.09, 0.6)], 5));
            let gills = [(0.0, 0.5), (0.42, 0.6), (0.43, 0.65)];
            m.add(ember(GILLS), |it| it.lathe(&gills, 8));
            let dome = [(0.43, 0.65), (0.29, 0.9), (0.0, 1.0)];
            m.add(cap, |it| it.lathe(&dome, 8));
        });
    }
}

fn rubble(m: &mut Model) {
    let start = m.random(0.0, 1.0);
    rock(m, DARK_STONE, Vec3::ZERO, vec3(0.36, 0.16, 0.3));
    for index in 0..8 {
        let width = m.random(0.09, 0.24);
        let way = around(start + index as f32 / 8.0, m.random(0.85, 1.0), 0.0);
        let foot = way * (vec3(0.45, 0.0, 0.35) - width / 2.0);
        rock(m, DARK_STONE, foot, vec3(width, 0.6 * width, width));
    }
}

fn slab(m: &mut Model) {
    let lower = [(0.0, 0.0), (1.0, 0.0), (0.88, 0.3), (0.76, 0.6)];
    let upper = [(1.0, 0.8), (1.0, 0.92), (0.92, 1.0), (0.0, 1.0)];
    let profile = [lower, upper].concat();
    crag(m, DARK_STONE, Vec3::ZERO, Vec3::splat(0.8), &profile);
    for (turns, width) in [(0.125, 0.3), (0.375, 0.22), (0.625, 0.26)] {
        rock(m, DARK_STONE, around(turns, 0.35, 0.0), Vec3::splat(width));
    }
}
