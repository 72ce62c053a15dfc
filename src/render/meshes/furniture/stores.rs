//! Barrels, crates, sacks and other storage.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};

use super::{
    Entry, Model,
    household::{BLUE, GOLD, GREEN, RED, corners, prism, profile, sideways},
    model::{DARK_WOOD, IRON, PALE_WOOD, WOOD, glossy, matte},
};
use crate::render::meshes::placing::{at, pointing, spaced};

pub(super) const PROPS: &[Entry] = &[
    ("barrel", 2, barrel),
    ("cask", 1, cask),
    ("crate", 2, single_crate),
    ("crate_stack", 2, crate_stack),
    ("sacks", 2, sacks),
    ("chest", 1, chest),
    ("shelves", 3, shelves),
];

const BURLAP: u32 = 0xb09468;
const ROPE: u32 = 0x54391f;
const GRAIN: u32 = 0xdcc078;
const CLAY: u32 = 0xa85a34;

/// An upright barrel with flush ends.
fn staves(m: &mut Model, radius: f32, height: f32) {
    let bulge = |part: f32| radius * (1.0 - 0.72 * (part - 0.5).powi(2));
    let point = |stave: i32, part: f32| {
        let turn = Quat::from_rotation_y(TAU * stave as f32 / 16.0);
        turn * vec3(bulge(part), height * part, 0.0)
    };
    for stave in 0..16 {
        let paint = WOOD.shaded(m.random(0.8, 1.1) + 0.35 * (stave % 2) as f32);
        for &[low, high] in [0.0, 0.27, 0.5, 0.73, 1.0].array_windows() {
            let face = [(0, low), (1, low), (1, high), (0, high)];
            let face = face.map(|(next, part)| point(stave + next, part));
            m.add(paint, |it| it.quad(face));
        }
    }
    for board in 0..8 {
        let paint = WOOD.shaded(1.25 + 0.4 * (board % 2) as f32);
        let outline = [board + 1, board, -board, -board - 1].map(|it| point(it, 0.0).xz());
        m.add(paint, |it| it.polygon(&outline, height, 1.0));
        m.add(paint, |it| it.polygon(&outline, 0.0, -1.0));
    }
    for (low, high) in [(0.01, 0.08), (0.27, 0.33), (0.67, 0.73), (0.92, 0.99)] {
        let hoop = [(low, -0.01), (low, 0.01), (high, 0.01), (high, -0.01)];
        let hoop = hoop.map(|(part, out)| (bulge(part) + out, height * part));
        m.add(IRON, |it| it.lathe(&hoop, 16));
    }
}

fn barrel(m: &mut Model) {
    staves(m, 0.36, 0.98);
}

fn cask(m: &mut Model) {
    let lying = pointing(vec3(0.0, 0.85, 0.75), Vec3::NEG_Z);
    m.placed(lying, |m| {
        staves(m, 0.6, 1.32);
        let rim = profile([0.485, 0.48, 0.44, 0.44], [0.0, 0.05, 0.05, 0.0]);
        m.placed(at(0.0, 1.32, 0.0), |m| {
            m.add(DARK_WOOD, |it| it.lathe(&rim, 16))
        });
    });
    let chock = [(0.16, 0.0), (0.04, 0.36)];
    for z in [-0.32, 0.5] {
        m.block(DARK_WOOD, [0.0, 0.0, z], [1.16, 0.3, 0.16]);
        for x in [-0.41, 0.41] {
            prism(m, DARK_WOOD, [x, 0.24, z], 0.14, &chock);
        }
    }
    m.block(DARK_WOOD, [0.0, 0.08, 0.09], [0.14, 0.12, 1.1]);
    m.block(DARK_WOOD, [0.0, 0.85, -0.585], [0.88, 0.12, 0.03]);
    let brass = glossy(GOLD);
    m.rod(brass, [0.0, 0.6, -0.56], [0.0, 0.6, -0.73], 0.04);
    m.rod(brass, [0.0, 0.48, -0.7], [0.0, 0.71, -0.7], 0.028);
    m.rod(brass, [-0.08, 0.71, -0.7], [0.08, 0.71, -0.7], 0.02);
}

/// A braced crate that stands on `foot`, turned by `angle`.
fn braced_crate(m: &mut Model, foot: [f32; 3], side: f32, angle: f32) {
    let (frame, boards) = (WOOD.shaded(m.random(0.8, 1.1)), PALE_WOOD);
    let place = at(foot[0], foot[1], foot[2]).with_scale(Vec3::splat(side));
    let brace = Quat::from_rotation_z(m.pick(&[-0.125, 0.125]) * TAU);
    m.placed(place.with_rotation(Quat::from_rotation_y(angle)), |m| {
        for (x, shade) in spaced(0.8, 0.2).zip([0.8, 1.05, 0.7, 0.95]) {
            m.block(boards.shaded(shade), [x, 0.0, 0.0], [0.2, 1.0, 0.8]);
            m.block(boards.shaded(shade), [x, 0.1, 0.0], [0.2, 0.8, 0.92]);
            m.block(boards.shaded(shade), [0.0, 0.1, x], [0.92, 0.8, 0.2]);
        }
        for quarter in [0.0, 0.25, 0.5, 0.75] {
            let turn = Quat::from_rotation_y(quarter * TAU);
            m.placed(Transform::from_rotation(turn), |m| {
                m.block(frame, [0.45, 0.0, 0.45], [0.1, 1.0, 0.1]);
                m.block(frame, [0.0, 0.0, 0.45], [0.8, 0.1, 0.1]);
                m.block(frame, [0.0, 0.9, 0.45], [0.8, 0.1, 0.1]);
                let (center, size) = (vec3(0.0, 0.5, 0.47), vec3(0.11, 1.16, 0.04));
                m.add(frame, |it| it.turned_block(center, size, brace));
            });
        }
    });
}

fn single_crate(m: &mut Model) {
    braced_crate(m, [0.0; 3], 0.85, 0.0);
}

fn crate_stack(m: &mut Model) {
    let side = [1.0, -1.0][m.variant as usize];
    braced_crate(m, [-0.45 * side, 0.0, 0.0], 0.89, 0.0);
    braced_crate(m, [0.46 * side, 0.0, 0.01], 0.8, 0.08);
    braced_crate(m, [-0.36 * side, 0.89, 0.0], 0.76, -0.17);
}

/// A tied sack, 0.56 wide and 0.75 tall.
fn sack(m: &mut Model, place: Transform) {
    let cloth = matte(BURLAP).shaded(m.random(0.6, 1.2));
    let radii = [0.0, 0.21, 0.28, 0.26, 0.18, 0.05, 0.12, 0.0];
    let body = profile(radii, [0.0, 0.0, 0.13, 0.38, 0.53, 0.63, 0.75, 0.7]);
    let cord = [(0.05, 0.59), (0.085, 0.625), (0.05, 0.67)];
    m.placed(place, |m| {
        m.add(cloth, |it| it.lathe(&body, 8));
        m.add(matte(ROPE), |it| it.lathe(&cord, 5));
    });
}

fn sacks(m: &mut Model) {
    let side = [1.0, -1.0][m.variant as usize];
    sack(m, at(-0.32 * side, 0.0, 0.11));
    sack(
        m,
        at(0.16 * side, 0.0, 0.17).with_scale(vec3(0.95, 0.92, 0.8)),
    );
    let lying = pointing(vec3(0.08 * side, 0.12, -0.25), vec3(-side, 0.0, 0.0));
    sack(m, lying.with_scale(vec3(0.46, 0.82, 0.53)));
    // An open sack of grain.
    let foot = [0.36 * side, 0.0, -0.16];
    let radii = [0.0, 0.18, 0.23, 0.2, 0.24, 0.22, 0.17];
    let open = profile(radii, [0.0, 0.0, 0.12, 0.33, 0.34, 0.42, 0.4]);
    m.lathe(matte(BURLAP), foot, &open);
    m.lathe(
        matte(GRAIN),
        foot,
        &[(0.19, 0.39), (0.09, 0.46), (0.0, 0.48)],
    );
}

fn chest(m: &mut Model) {
    let section = |grow: f32| {
        let halves = [0.25, 0.25, 0.22, 0.15, 0.055].map(|it| it + grow);
        let heights = [0.02, 0.42, 0.51, 0.575, 0.605].map(|it| it + grow);
        profile(halves, heights)
    };
    m.placed(sideways(), |m| {
        prism(m, WOOD.shaded(1.2), [0.0; 3], 0.94, &section(0.0));
        for along in [-0.42, -0.2, 0.2, 0.42] {
            prism(m, IRON, [0.0, 0.0, along], 0.07, &section(0.014));
        }
    });
    for y in [0.0, 0.33, 0.375] {
        m.block(IRON, [0.0, y, 0.0], [0.96, 0.04, 0.54]);
    }
    let lock = [(0.0, 0.0), (0.075, 0.06), (0.075, 0.2)];
    prism(m, glossy(GOLD), [0.0, 0.23, -0.265], 0.035, &lock);
    m.block(IRON, [0.0, 0.3, -0.283], [0.022, 0.06, 0.006]);
    for x in [-0.48, 0.48] {
        let handle = pointing(vec3(x, 0.27, 0.0), Vec3::X);
        m.placed(handle, |m| m.add(IRON, |it| it.ring(0.07, 0.014, 8)));
    }
    for (x, z) in corners(0.42, 0.264).into_iter().chain(corners(0.2, 0.264)) {
        for y in [0.11, 0.24] {
            m.block(glossy(GOLD), [x, y, z], [0.025; 3]);
        }
    }
}

fn shelves(m: &mut Model) {
    for (x, z) in corners(0.865, 0.215) {
        m.block(DARK_WOOD, [x, 0.0, z], [0.07, 2.0, 0.07]);
    }
    for (row, y) in [0.14, 0.64, 1.14, 1.62].into_iter().enumerate() {
        m.block(WOOD, [0.0, y - 0.05, 0.0], [1.78, 0.05, 0.48]);
        m.block(DARK_WOOD, [0.0, y + 0.2, 0.23], [1.66, 0.07, 0.02]);
        for (column, x) in spaced(1.64, 0.41).enumerate() {
            let kind = (column * 2 + row * 3 + m.variant as usize) % 5;
            let scale = Vec3::splat(m.random(0.85, 1.08));
            m.placed(at(x, y, -0.02).with_scale(scale), |m| goods(m, kind));
        }
    }
}

/// What fills about 0.4 of a shelf.
fn goods(m: &mut Model, kind: usize) {
    let dye = matte(m.pick(&[RED, BLUE, GREEN]));
    let radii = [0.08, 0.14, 0.13, 0.06, 0.08, 0.0];
    let pot = profile(radii, [0.0, 0.12, 0.22, 0.29, 0.34, 0.31]);
    match kind {
        0 => m.add(matte(CLAY), |it| it.lathe(&pot, 7)),
        1 => {
            m.block(PALE_WOOD, [0.0; 3], [0.32, 0.18, 0.32]);
            m.block(WOOD, [0.0, 0.18, 0.0], [0.35, 0.04, 0.35]);
            m.block(PALE_WOOD, [0.03, 0.22, 0.0], [0.2, 0.11, 0.22]);
        }
        2 => sack(m, Transform::from_scale(vec3(0.6, 0.45, 0.6))),
        3 => {
            for (x, top) in [(-0.09, 0.24), (0.09, 0.17)] {
                let jar = [(0.07, 0.0), (0.09, top - 0.06), (0.05, top)];
                let lid = [(0.05, 0.0), (0.07, 0.03), (0.0, 0.045)];
                m.lathe(matte(BURLAP), [x, 0.0, -0.05], &jar);
                m.lathe(dye, [x, top, -0.05], &lid);
            }
        }
        _ => {
            // Rolls of cloth.
            for (x, y, shade) in [(-0.08, 0.07, 0.6), (0.08, 0.07, 1.0), (0.0, 0.2, 1.6)] {
                let z = m.random(0.15, 0.2);
                let ends = [vec3(x, y, -z), vec3(x, y, z)];
                m.add(dye.shaded(shade), |it| it.rod(ends, 0.08, 6));
            }
        }
    }
}
