//! The props of a kitchen, and what stands on a table.

use std::f32::consts::PI;

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    arms::{STEEL, flat, rolled},
    lights::{BRASS, around, blaze, coals, hoop, wire},
    model::{
        DARK_STONE, DARK_WOOD, IRON, Model, PALE_WOOD, Paint, STONE, WOOD, ember, glossy, matte,
    },
};
use crate::render::meshes::placing::{at, pointing, spaced};

pub(super) const PROPS: &[Entry] = &[
    ("hearth", 1, hearth),
    ("oven", 1, oven),
    ("cauldron", 1, cauldron),
    ("pans", 1, pans),
    ("produce", 1, produce),
    ("basket", 3, basket),
    ("meal", 2, meal),
    ("roast", 1, roast),
    ("dice_game", 1, dice_game),
];

pub(super) const SOOT: u32 = 0x181412;
pub(super) const COPPER: u32 = 0xd0743c;
const PEWTER: u32 = 0xa4a8ac;
const BARK: u32 = 0x4a301c;
const CRUST: u32 = 0xcc8c40;
const MEAT: u32 = 0xa8501e;
const BONE: u32 = 0xeee2c4;
const LEAF: u32 = 0x6c9c3c;
const APPLE: u32 = 0xbc2418;

/// Moves a part, and turns it about Y.
pub(super) fn turned(x: f32, y: f32, z: f32, angle: f32) -> Transform {
    at(x, y, z).with_rotation(Quat::from_rotation_y(angle))
}

/// A box that tapers from one width and depth to another. `foot` is the middle of its back edge.
pub(super) fn hood(m: &mut Model, paint: Paint, foot: [f32; 3], sizes: [[f32; 2]; 2], height: f32) {
    let [low, high] = [(sizes[0], 0.0), (sizes[1], height)].map(|([width, depth], y)| {
        let corners = [(-0.5, 0.0), (0.5, 0.0), (0.5, -1.0), (-0.5, -1.0)];
        corners.map(|(x, z)| Vec3::from(foot) + vec3(x * width, y, z * depth))
    });
    m.add(paint, |it| {
        for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            it.quad([low[from], low[to], high[to], high[from]]);
        }
        it.quad(high);
        it.quad([low[3], low[2], low[1], low[0]]);
    });
}

/// A block that is laid in courses of stones, each of its own shade.
pub(super) fn masonry(m: &mut Model, paint: Paint, [x, y, z]: [f32; 3], size: [f32; 3]) {
    let [width, height, depth] = size;
    let courses = spaced(height, 0.26);
    let rise = height / courses.len() as f32;
    for (course, middle) in courses.enumerate() {
        let stones = spaced(width, [0.4, 0.55][course % 2]);
        let length = width / stones.len() as f32;
        for offset in stones {
            let foot = [x + offset, y + middle + (height - rise) / 2.0, z];
            let paint = paint.shaded(m.random(0.55, 1.1));
            let depth = depth - m.random(0.0, 0.03);
            m.block(paint, foot, [length, rise, depth]);
        }
    }
}

fn log_fire(m: &mut Model, width: f32, height: f32) {
    coals(m, [0.0; 3], 0.3 * width);
    around(m, 4, |m| {
        let end = [0.08, 0.05, 0.5 * width];
        m.rod(matte(BARK), end, [0.0, 0.16, 0.04], 0.05);
    });
    blaze(m, [0.0, 0.05, 0.0], width, height);
}

fn loaf(m: &mut Model) {
    m.ball(matte(CRUST), [0.0, 0.06, 0.0], [0.28, 0.12, 0.16]);
    for x in [-0.055, 0.0, 0.055] {
        let y = 0.1 - 0.15 * f32::abs(x);
        m.ball(matte(BONE), [x, y, 0.0], [0.022, 0.045, 0.115]);
    }
}

fn hearth(m: &mut Model) {
    m.block(DARK_STONE, [0.0; 3], [2.3, 0.1, 1.0]);
    m.block(matte(SOOT), [0.0, 0.1, 0.45], [1.6, 1.3, 0.08]);
    for x in [-0.94, 0.94] {
        masonry(m, STONE, [x, 0.1, 0.1], [0.34, 1.3, 0.8]);
        m.block(IRON, [0.76 * x, 0.1, -0.22], [0.04, 0.8, 0.05]);
    }
    masonry(m, STONE, [0.0, 1.4, 0.05], [2.24, 0.28, 0.9]);
    m.block(DARK_STONE, [0.0, 1.68, 0.0], [2.3, 0.08, 1.0]);
    hood(m, STONE, [0.0, 1.76, 0.5], [[2.0, 0.85], [1.1, 0.45]], 0.84);
    m.placed(at(0.0, 0.1, 0.0), |m| log_fire(m, 0.9, 0.8));
    m.rod(IRON, [-0.8, 0.86, -0.22], [0.8, 0.86, -0.22], 0.018);
    m.placed(at(-0.06, 0.86, -0.22), pig);
}

fn pig(m: &mut Model) {
    let skin = matte(0xc8703c);
    m.ball(skin, [0.0; 3], [0.8, 0.4, 0.36]);
    m.ball(skin, [0.38, 0.0, 0.0], [0.32, 0.28, 0.26]);
    m.rod(skin, [0.45, -0.01, 0.0], [0.62, -0.02, 0.0], 0.062);
    for side in [-1.0, 1.0] {
        let ear = [(0.05, 0.0), (0.0, 0.14)];
        m.lathe(skin.shaded(0.5), [0.37, 0.08, side * 0.07], &ear);
        m.ball(matte(SOOT), [0.47, 0.05, side * 0.09], [0.035; 3]);
        for x in [-0.22, 0.18] {
            let z = side * 0.1;
            m.rod(skin, [x, -0.08, z], [1.5 * x, -0.29, z], 0.042);
        }
    }
}

fn oven(m: &mut Model) {
    let clay = matte(0xb87c54);
    for x in [-0.6, 0.6] {
        masonry(m, STONE, [x, 0.0, 0.03], [0.44, 0.72, 1.44]);
    }
    m.block(DARK_STONE, [0.0, 0.0, 0.3], [0.76, 0.72, 0.86]);
    for log in 0..5 {
        let (x, y) = (0.1 * log as f32 - 0.2, [0.1, 0.27][log % 2]);
        m.rod(matte(BARK), [x, y, -0.64], [x, y, -0.1], 0.1);
        m.rod(matte(CRUST), [x, y, -0.65], [x, y, -0.6], 0.08);
    }
    m.block(DARK_STONE, [0.0, 0.72, 0.0], [1.7, 0.1, 1.5]);
    let dome = [(0.8, 0.0), (0.73, 0.42), (0.44, 0.76), (0.0, 0.87)];
    let place = at(0.0, 0.82, 0.13).with_scale(vec3(1.0, 1.0, 0.77));
    m.placed(place, |m| m.lathe(clay, [0.0; 3], &dome));
    m.rod(clay, [0.0, 1.55, 0.25], [0.0, 1.88, 0.25], 0.14);
    m.rod(matte(SOOT), [0.0, 1.83, 0.25], [0.0, 1.9, 0.25], 0.17);
    for angle in spaced(PI, PI / 7.0) {
        let brick = matte(0x8c4028).shaded(m.random(0.6, 1.2));
        let place = rolled(0.0, 0.82, -0.14, angle);
        flat(m, brick, place, &[(0.08, 0.35), (0.114, 0.5)], 0.46);
    }
    for (color, size, z) in [(0xe85010, 0.38, -0.49), (0xffb040, 0.26, -0.5)] {
        let mouth = [(1.0, 0.0), (0.9, 0.5), (0.5, 0.9), (0.0, 1.0)];
        let mouth = mouth.map(|(half, y)| (half * size, y * size));
        flat(m, ember(color), at(0.0, 0.82, z), &mouth, 0.01);
    }
    for x in [-0.66, 0.08, 0.66] {
        m.placed(at(x, 0.82, -0.63), loaf);
    }
}

fn cauldron(m: &mut Model) {
    let pot = [(0.0, 0.28), (0.33, 0.36), (0.46, 0.6), (0.36, 0.83)];
    m.lathe(IRON, [0.0; 3], &pot);
    m.placed(at(0.0, 0.83, 0.0), |m| {
        m.add(IRON, |it| it.ring(0.37, 0.035, 11));
    });
    let stew = matte(0xb88030);
    m.lathe(stew, [0.0, 0.81, 0.0], &[(0.36, 0.0), (0.0, 0.0)]);
    for (x, z, color) in [(0.15, 0.1, LEAF), (-0.1, -0.15, BONE), (0.12, -0.14, APPLE)] {
        m.lathe(matte(color), [x, 0.81, z], &[(0.05, 0.0), (0.0, 0.035)]);
    }
    around(m, 4, |m| {
        m.rod(IRON, [0.25, 0.45, 0.25], [0.36, 0.012, 0.36], 0.035);
    });
    around(m, 2, |m| {
        let place = pointing(vec3(0.455, 0.72, 0.0), Vec3::Z);
        hoop(m, IRON, place, 0.07, 0.018);
    });
    m.rod(PALE_WOOD, [-0.05, 0.78, 0.05], [-0.36, 1.08, 0.25], 0.022);
    log_fire(m, 0.9, 0.6);
}

fn pans(m: &mut Model) {
    m.block(WOOD, [0.0, 0.69, 0.08], [1.7, 0.11, 0.06]);
    for x in [-0.68, -0.36, -0.08, 0.16, 0.42, 0.7] {
        m.rod(DARK_WOOD, [x, 0.73, 0.06], [x, 0.74, -0.03], 0.016);
    }
    for (x, radius, y) in [(-0.68, 0.165, 0.2), (-0.36, 0.125, 0.33)] {
        let pan = [(0.0, 0.0), (0.8, 0.0), (1.0, 0.45), (0.0, 0.1)];
        let pan = pan.map(|(reach, depth)| (reach * radius, depth * radius));
        let place = pointing(vec3(x, y, 0.07), Vec3::NEG_Z);
        m.placed(place, |m| m.lathe(glossy(COPPER), [0.0; 3], &pan));
        let handle = [0.04, 0.78 - y - radius, 0.015];
        m.block(glossy(COPPER), [x, y + radius - 0.02, 0.01], handle);
    }
    for (x, y) in [(-0.08, 0.14), (0.7, 0.0)] {
        let ham = [(0.0, 0.0), (0.1, 0.05), (0.11, 0.2), (0.0, 0.5)];
        m.lathe(matte(0xa8442c), [x, y, 0.0], &ham);
        m.rod(matte(BONE), [x, y + 0.38, 0.0], [x, 0.73, 0.0], 0.024);
    }
    for link in 0..8 {
        let (side, row) = ((link % 2) as f32 - 0.5, (link / 2) as f32);
        let center = [0.16 + side * (0.05 + 0.015 * row), 0.65 - 0.16 * row, 0.0];
        m.ball(matte(0x8c3020), center, [0.06, 0.18, 0.06]);
    }
    for x in [-0.2, 0.0, 0.2] {
        let sprig = [(0.0, -0.46), (0.06, -0.33), (0.008, -0.08), (0.0, 0.02)];
        let green = matte(LEAF).shaded(m.random(0.4, 1.0));
        let place = rolled(0.42, 0.73, 0.0, x);
        m.placed(place, |m| m.lathe(green, [0.0; 3], &sprig));
    }
}

fn cabbage(m: &mut Model) {
    m.ball(matte(0xa4c868), [0.0, 0.12, 0.0], [0.22, 0.24, 0.22]);
    around(m, 3, |m| {
        m.ball(matte(LEAF), [0.06, 0.09, 0.0], [0.14, 0.18, 0.24]);
    });
}

fn carrot(m: &mut Model) {
    let root = [(0.0, 0.0), (0.028, 0.01), (0.0, 0.26)];
    let leaves = [(0.0, -0.12), (0.026, -0.09), (0.0, 0.02)];
    m.lathe(matte(0xec7418), [0.0; 3], &root);
    m.lathe(matte(LEAF), [0.0; 3], &leaves);
}

fn produce(m: &mut Model) {
    m.block(PALE_WOOD, [0.0; 3], [0.86, 0.04, 0.48]);
    m.placed(turned(-0.26, 0.04, 0.1, 0.4), loaf);
    m.placed(at(0.28, 0.04, 0.1), cabbage);
    for (z, slant) in [(-0.19, 0.1), (-0.12, -0.05), (-0.06, 0.15)] {
        let place = pointing(vec3(-0.1, 0.063, z), vec3(-1.0, 0.0, slant));
        m.placed(place, carrot);
    }
    // The cleaver is stuck in the board.
    m.placed(rolled(0.13, 0.025, -0.1, 0.35), |m| {
        m.block(glossy(STEEL), [0.08, 0.0, 0.0], [0.19, 0.12, 0.01]);
        m.rod(DARK_WOOD, [0.17, 0.1, 0.0], [0.32, 0.1, 0.0], 0.018);
    });
    m.rod(matte(0xf0c040), [0.02, 0.04, 0.13], [0.02, 0.13, 0.13], 0.1);
}

fn basket(m: &mut Model) {
    let wicker = matte(0xb88c4c);
    for band in 0..5 {
        let (radius, y) = (0.21 + 0.015 * band as f32, 0.055 * band as f32);
        let weave = [(radius, y), (radius + 0.015, y + 0.055)];
        let paint = wicker.shaded([1.0, 0.55][band % 2]);
        m.add(paint, |it| it.lathe(&weave, 12));
    }
    let rim = [(0.285, 0.275), (0.26, 0.3), (0.25, 0.25), (0.0, 0.25)];
    m.lathe(wicker.shaded(0.55), [0.0; 3], &rim);
    let handle = [(-0.27, 0.27), (-0.21, 0.42), (-0.08, 0.485), (0.0, 0.485)];
    around(m, 2, |m| wire(m, wicker, &handle, 0.016));
    let crop = matte([APPLE, LEAF, 0xd8a04c][m.variant as usize]);
    m.ball(crop, [0.0, 0.34, 0.0], [0.14; 3]);
    around(m, 7, |m| {
        let (paint, y) = (crop.shaded(m.random(0.6, 1.2)), m.random(0.29, 0.31));
        m.ball(paint, [0.15, y, 0.0], [0.14; 3]);
    });
}

fn dish(m: &mut Model, radius: f32) {
    let well = 0.7 * radius;
    let profile = [(well, 0.0), (radius, 0.03), (well, 0.012), (0.0, 0.012)];
    m.lathe(glossy(PEWTER), [0.0; 3], &profile);
}

/// Its bone points along Y.
fn drumstick(m: &mut Model) {
    let meat = [(0.0, -0.06), (0.045, -0.03), (0.04, 0.03), (0.0, 0.09)];
    let bone = [(0.01, 0.05), (0.01, 0.12), (0.024, 0.14), (0.0, 0.155)];
    m.lathe(matte(MEAT), [0.0; 3], &meat);
    m.lathe(matte(BONE), [0.0; 3], &bone);
}

fn goblet(m: &mut Model) {
    let stem = [(0.045, 0.0), (0.01, 0.025), (0.01, 0.1)];
    let cup = [(0.0, 0.085), (0.045, 0.12), (0.052, 0.19), (0.0, 0.15)];
    let wine = [(0.044, 0.182), (0.0, 0.182)];
    m.lathe(glossy(BRASS), [0.0; 3], &stem);
    m.lathe(glossy(BRASS), [0.0; 3], &cup);
    m.lathe(glossy(0x601020), [0.0; 3], &wine);
}

fn meal(m: &mut Model) {
    m.placed(at(-0.04, 0.0, 0.0), |m| dish(m, 0.165));
    let place = pointing(vec3(-0.02, 0.05, -0.04), vec3(-1.0, 0.1, 0.0));
    m.placed(place, drumstick);
    let side = matte([CRUST, LEAF][m.variant as usize]);
    m.ball(side, [-0.05, 0.04, 0.06], [0.13, 0.07, 0.08]);
    m.placed(at(0.19, 0.0, 0.09), goblet);
    m.block(glossy(STEEL), [-0.23, 0.0, 0.04], [0.025, 0.006, 0.14]);
    m.block(matte(BARK), [-0.23, 0.0, -0.08], [0.02, 0.016, 0.1]);
}

fn roast(m: &mut Model) {
    let oval = Transform::from_scale(vec3(1.0, 1.0, 0.57));
    m.placed(oval, |m| dish(m, 0.39));
    m.ball(matte(MEAT), [0.02, 0.115, 0.0], [0.38, 0.22, 0.26]);
    for side in [-1.0, 1.0] {
        let leg = pointing(vec3(-0.05, 0.12, side * 0.11), vec3(-1.0, 0.8, 0.0));
        m.placed(leg.with_scale(Vec3::splat(1.5)), drumstick);
        let wing = [0.11, 0.1, side * 0.115];
        m.ball(matte(MEAT).shaded(0.6), wing, [0.14, 0.08, 0.06]);
        m.ball(matte(APPLE), [side * 0.27, 0.05, 0.03], [0.08; 3]);
        for x in [-0.2, 0.2] {
            m.ball(matte(LEAF), [x, 0.035, side * 0.11], [0.14, 0.04, 0.09]);
        }
    }
}

fn tankard(m: &mut Model) {
    m.lathe(glossy(PEWTER), [0.0; 3], &[(0.06, 0.0), (0.05, 0.15)]);
    let foam = [(0.05, 0.15), (0.04, 0.17), (0.0, 0.178)];
    m.lathe(matte(BONE), [0.0; 3], &foam);
    let handle = [(0.05, 0.03), (0.1, 0.06), (0.095, 0.12), (0.045, 0.13)];
    wire(m, glossy(PEWTER), &handle, 0.011);
}

fn dice_game(m: &mut Model) {
    m.placed(turned(0.25, 0.0, 0.24, -0.6), tankard);
    m.placed(turned(-0.25, 0.0, -0.18, 2.4), tankard);
    for (card, color) in [APPLE, SOOT, APPLE, SOOT].into_iter().enumerate() {
        let step = card as f32;
        m.placed(turned(0.14, 0.0, -0.33, 0.5 * step - 0.6), |m| {
            let top = 0.003 * (step + 1.0);
            m.block(matte(BONE), [0.0, 0.0, 0.11], [0.08, top, 0.13]);
            m.block(matte(color), [0.0, top, 0.13], [0.03, 0.002, 0.04]);
        });
    }
    for (x, z) in [(-0.05, 0.0), (0.05, 0.05)] {
        m.placed(turned(x, 0.0, z, 10.0 * x), |m| {
            m.block(matte(BONE), [0.0; 3], [0.05; 3]);
            m.block(matte(SOOT), [0.0, 0.04, 0.0], [0.014; 3]);
            m.block(matte(SOOT), [0.0, 0.018, 0.0], [0.014, 0.014, 0.054]);
        });
    }
    for (x, z) in [(-0.2, 0.24), (-0.13, 0.27), (-0.24, 0.16), (0.25, -0.02)] {
        let top = m.random(0.01, 0.07);
        let coins = [(0.03, 0.0), (0.03, top), (0.0, top)];
        m.lathe(glossy(0xf0c030), [x, 0.0, z], &coins);
    }
}
