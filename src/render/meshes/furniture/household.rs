//! Tables, seats, beds and soft furnishings.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    math::{vec2, vec3},
    prelude::*,
};

use super::{
    Entry, Model,
    model::{DARK_WOOD, IRON, PALE_WOOD, Paint, WOOD, glossy, matte},
};
use crate::render::meshes::placing::{at, half_turn, spaced};

pub(super) const PROPS: &[Entry] = &[
    ("table", 1, table),
    ("long_table", 1, long_table),
    ("round_table", 1, round_table),
    ("chair", 1, chair),
    ("stool", 1, stool),
    ("bench", 1, bench),
    ("bed", 3, bed),
    ("bunk_bed", 3, bunk_bed),
    ("canopy_bed", 1, canopy_bed),
    ("wardrobe", 1, wardrobe),
    ("rug", 2, rug),
    ("carpet", 1, carpet),
    ("banner", 3, banner),
    ("tapestry", 1, tapestry),
];

pub(super) const RED: u32 = 0x9c2426;
pub(super) const BLUE: u32 = 0x2f4f8c;
pub(super) const GREEN: u32 = 0x3c6e3c;
pub(super) const GOLD: u32 = 0xd9a83c;
pub(super) const LINEN: u32 = 0xe2d8be;
const NAVY: u32 = 0x1e2a4c;
const SKY: u32 = 0x7c9cb4;
const SLATE: u32 = 0x525c78;
const DYES: [u32; 3] = [RED, BLUE, GREEN];

/// The X and Z of the corners of a centred rectangle, clockwise as seen from above.
pub(super) fn corners(x: f32, z: f32) -> [(f32, f32); 4] {
    [(-x, -z), (x, -z), (x, z), (-x, z)]
}

/// Pairs radii or half-widths with heights.
pub(super) fn profile<const N: usize>(radii: [f32; N], heights: [f32; N]) -> [(f32, f32); N] {
    std::array::from_fn(|index| (radii[index], heights[index]))
}

/// A flat, symmetrical shape that faces the front. Its outline is half-widths and heights.
pub(super) fn decal(m: &mut Model, paint: Paint, [x, y, z]: [f32; 3], outline: &[(f32, f32)]) {
    let row = |&(half, y): &(f32, f32)| [vec3(-half, y, 0.0), vec3(half, y, 0.0)];
    let points = Vec::from_iter(outline.iter().flat_map(row));
    m.placed(at(x, y, z) * half_turn(), |m| {
        m.add(paint, |it| it.grid(&points, 2, |_, _| true));
    });
}

/// Extrudes a symmetrical outline along Z, centred on `foot`.
pub(super) fn prism(m: &mut Model, paint: Paint, foot: [f32; 3], depth: f32, rim: &[(f32, f32)]) {
    let place = at(foot[0], foot[1], foot[2] - depth / 2.0);
    m.placed(place, |m| m.add(paint, |it| it.plate(rim, depth, 0.0)));
}

/// Turns a part's Z axis to X.
pub(super) fn sideways() -> Transform {
    Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_2))
}

/// A top of boards that run along X, with its underside at `y`.
fn boards(m: &mut Model, y: f32, [width, thickness, depth]: [f32; 3]) {
    let rows = spaced(depth, 0.2);
    let size = [width, thickness, depth / rows.len() as f32];
    for (z, shade) in rows.zip([1.3, 1.0, 1.45, 1.1].into_iter().cycle()) {
        m.block(WOOD.shaded(shade), [0.0, y, z], size);
    }
}

fn turned_leg(m: &mut Model, foot: [f32; 3], radius: f32, height: f32) {
    let radii = [0.0, 0.9, 0.55, 1.0, 0.55, 0.95, 0.0].map(|it| it * radius);
    let heights = [0.0, 0.0, 0.12, 0.62, 0.78, 1.0, 1.0].map(|it| it * height);
    m.lathe(DARK_WOOD, foot, &profile(radii, heights));
}

fn table(m: &mut Model) {
    boards(m, 0.73, [1.8, 0.07, 1.0]);
    m.block(DARK_WOOD, [0.0, 0.62, 0.0], [1.58, 0.11, 0.8]);
    for (x, z) in corners(0.75, 0.36) {
        m.block(WOOD, [x, 0.0, z], [0.11, 0.73, 0.11]);
    }
    for x in [-0.75, 0.75] {
        m.block(DARK_WOOD, [x, 0.16, 0.0], [0.06, 0.08, 0.62]);
    }
    m.block(DARK_WOOD, [0.0, 0.17, 0.0], [1.44, 0.06, 0.08]);
}

fn long_table(m: &mut Model) {
    boards(m, 0.71, [4.0, 0.09, 1.1]);
    let halves = [0.45, 0.45, 0.2, 0.13, 0.2, 0.48, 0.48];
    let trestle = profile(halves, [0.0, 0.08, 0.16, 0.36, 0.56, 0.64, 0.71]);
    m.placed(sideways(), |m| {
        for along in [-1.6, 0.0, 1.6] {
            prism(m, WOOD, [0.0, 0.0, along], 0.12, &trestle);
        }
    });
    m.block(DARK_WOOD, [0.0, 0.29, 0.0], [3.6, 0.13, 0.08]);
    for x in [-1.69, 1.69] {
        m.block(PALE_WOOD, [x, 0.24, 0.0], [0.05, 0.24, 0.03]);
    }
}

fn round_table(m: &mut Model) {
    let top = profile([0.0, 0.62, 0.65, 0.65, 0.0], [0.0, 0.0, 0.02, 0.07, 0.07]);
    m.lathe(WOOD.shaded(1.3), [0.0, 0.73, 0.0], &top);
    let apron = [(0.0, 0.0), (0.53, 0.0), (0.53, 0.08)];
    m.lathe(DARK_WOOD, [0.0, 0.65, 0.0], &apron);
    let radii = [0.0, 0.13, 0.08, 0.15, 0.13, 0.07, 0.16];
    let column = profile(radii, [0.1, 0.1, 0.22, 0.34, 0.44, 0.56, 0.65]);
    m.lathe(WOOD, [0.0; 3], &column);
    let foot = [(0.48, 0.0), (0.48, 0.06), (0.12, 0.15)];
    for place in [Transform::IDENTITY, sideways()] {
        m.placed(place, |m| prism(m, DARK_WOOD, [0.0; 3], 0.12, &foot));
    }
}

fn chair(m: &mut Model) {
    m.block(WOOD.shaded(1.3), [0.0, 0.42, 0.0], [0.5, 0.045, 0.52]);
    for x in [-0.21, 0.21] {
        m.block(WOOD, [x, 0.0, -0.21], [0.055, 0.42, 0.055]);
        m.block(WOOD, [x, 0.0, 0.22], [0.055, 1.03, 0.055]);
        m.block(DARK_WOOD, [x, 0.14, 0.0], [0.03, 0.04, 0.4]);
    }
    for (y, z) in [(0.22, -0.21), (0.22, 0.22), (0.56, 0.22)] {
        m.block(DARK_WOOD, [0.0, y, z], [0.38, 0.045, 0.03]);
    }
    for x in [-0.11, 0.0, 0.11] {
        m.block(WOOD, [x, 0.6, 0.22], [0.055, 0.3, 0.018]);
    }
    let crest = [(0.19, 0.0), (0.19, 0.1), (0.06, 0.16)];
    prism(m, WOOD.shaded(1.3), [0.0, 0.89, 0.22], 0.035, &crest);
}

fn stool(m: &mut Model) {
    let seat = profile([0.0, 0.19, 0.21, 0.2, 0.0], [0.0, 0.0, 0.02, 0.06, 0.06]);
    m.lathe(WOOD.shaded(1.3), [0.0, 0.42, 0.0], &seat);
    for (x, z) in corners(0.16, 0.16) {
        m.rod(WOOD, [x, 0.0, z], [0.6 * x, 0.43, 0.6 * z], 0.028);
    }
    for (x, z) in corners(0.135, 0.135) {
        m.rod(DARK_WOOD, [x, 0.17, z], [-z, 0.17, x], 0.016);
    }
}

fn bench(m: &mut Model) {
    boards(m, 0.4, [1.8, 0.06, 0.4]);
    let end = profile([0.19, 0.19, 0.11, 0.17], [0.0, 0.06, 0.2, 0.4]);
    m.placed(sideways(), |m| {
        for along in [-0.68, 0.68] {
            prism(m, WOOD, [0.0, 0.0, along], 0.07, &end);
        }
    });
    m.block(DARK_WOOD, [0.0, 0.17, 0.0], [1.56, 0.08, 0.05]);
}

/// A frame whose underside is at `y`, with a mattress, a blanket and pillows.
fn bedding(m: &mut Model, dye: u32, y: f32, half: f32, length: f32) {
    let section = |grow: f32| {
        let halves = [0.04, 0.04, 0.07, 0.16].map(|it| half - it + grow);
        profile(halves, [0.0, 0.12, 0.17 + grow, 0.19 + grow])
    };
    m.block(WOOD, [0.0, y, 0.0], [2.0 * half, 0.13, length]);
    let (y, end) = (y + 0.13, length / 2.0);
    let (linen, dye) = (matte(LINEN), matte(dye));
    prism(
        m,
        linen.shaded(0.7),
        [0.0, y, end - 0.3],
        0.58,
        &section(0.0),
    );
    prism(m, dye, [0.0, y, -0.28], length - 0.58, &section(0.02));
    prism(m, linen, [0.0, y, end - 0.63], 0.18, &section(0.032));
    prism(m, matte(GOLD), [0.0, y, 0.3 - end], 0.07, &section(0.024));
    for x in spaced(1.8 * half, 0.75) {
        m.ball(linen, [x, y + 0.23, end - 0.25], [0.7, 0.2, 0.44]);
    }
}

fn bed(m: &mut Model) {
    bedding(m, DYES[m.variant as usize], 0.18, 0.5, 1.98);
    for (z, height) in [(-1.0, 0.56), (1.0, 0.87)] {
        for x in [-0.48, 0.48] {
            m.block(DARK_WOOD, [x, 0.0, z], [0.09, height, 0.09]);
            m.ball(WOOD, [x, height + 0.035, z], [0.09; 3]);
        }
        let heights = [0.2, height - 0.1, height - 0.02, height + 0.02];
        let board = profile([0.44, 0.44, 0.28, 0.1], heights);
        prism(m, WOOD, [0.0, 0.0, z], 0.05, &board);
    }
}

fn bunk_bed(m: &mut Model) {
    for (x, z) in corners(0.48, 1.0) {
        m.block(DARK_WOOD, [x, 0.0, z], [0.09, 1.9, 0.09]);
    }
    for (level, y) in [0.18, 1.22].into_iter().enumerate() {
        bedding(m, DYES[(m.variant as usize + level) % 3], y, 0.5, 1.98);
        for (rise, z) in [(0.2, -1.0), (0.2, 1.0), (0.45, 1.0)] {
            m.block(WOOD, [0.0, y + rise, z], [0.88, 0.13, 0.04]);
        }
    }
    // A ladder on the side.
    for z in [-0.62, -0.22] {
        m.block(PALE_WOOD, [0.525, 0.0, z], [0.05, 1.62, 0.05]);
    }
    for y in [0.38, 0.65, 0.92, 1.19, 1.46] {
        m.block(PALE_WOOD, [0.525, y, -0.42], [0.03, 0.045, 0.36]);
    }
}

fn canopy_bed(m: &mut Model) {
    let (red, gold) = (matte(RED), matte(GOLD));
    bedding(m, RED, 0.28, 0.82, 2.08);
    let curtain = profile([0.0, 0.11, 0.05, 0.11, 0.13], [0.3, 0.3, 1.0, 1.4, 2.2]);
    for (x, z) in corners(0.79, 1.05) {
        m.block(DARK_WOOD, [x, 0.0, z], [0.14, 0.7, 0.14]);
        turned_leg(m, [x, 0.7, z], 0.07, 1.5);
        let place = at(1.05 * x, 0.0, 0.82 * z).with_scale(vec3(0.35, 1.0, 1.7));
        m.placed(place, |m| {
            m.lathe(red.shaded(0.7), [0.0; 3], &curtain);
            m.rod(gold, [0.0, 0.96, 0.0], [0.0, 1.04, 0.0], 0.065);
        });
    }
    for (z, top) in [(-1.05, 0.8), (1.05, 1.45)] {
        let heights = [0.3, top - 0.2, top - 0.12, top];
        let board = profile([0.73, 0.73, 0.4, 0.12], heights);
        prism(m, WOOD, [0.0, 0.0, z], 0.06, &board);
    }
    m.block(red.shaded(0.45), [0.0, 0.4, 1.09], [1.5, 1.8, 0.02]);
    m.block(red, [0.0, 2.08, 0.0], [1.76, 0.13, 2.26]);
    m.block(gold, [0.0, 2.05, 0.0], [1.77, 0.03, 2.27]);
    m.block(DARK_WOOD, [0.0, 2.21, 0.0], [1.8, 0.09, 2.3]);
    valance(m, 1.76, 1.125);
    m.placed(sideways(), |m| valance(m, 2.26, 0.875));
}

/// Two rows of pointed flaps below the canopy, at `z` and `-z`.
fn valance(m: &mut Model, width: f32, z: f32) {
    let columns = spaced(width, 0.36);
    let half = width / columns.len() as f32 / 2.0;
    let flap = [(0.0, 0.0), (half, 0.14)];
    for foot in columns.flat_map(|x| [[x, 1.91, -z], [x, 1.91, z]]) {
        prism(m, matte(RED), foot, 0.01, &flap);
    }
}

fn wardrobe(m: &mut Model) {
    for (x, z) in corners(0.54, 0.2) {
        m.block(DARK_WOOD, [x, 0.0, z], [0.12, 0.1, 0.12]);
    }
    m.block(DARK_WOOD, [0.0, 0.2, 0.03], [1.2, 1.68, 0.52]);
    for y in [0.1, 1.86] {
        m.block(WOOD, [0.0, y, 0.0], [1.3, 0.1, 0.6]);
    }
    let pediment = [(0.62, 0.0), (0.3, 0.05), (0.1, 0.14)];
    prism(m, WOOD, [0.0, 1.96, -0.25], 0.06, &pediment);
    let arch = [(0.17, 0.0), (0.17, 0.55), (0.1, 0.66), (0.0, 0.7)];
    for x in [-0.28, 0.28] {
        m.block(WOOD, [x, 0.24, -0.245], [0.54, 1.58, 0.03]);
        prism(m, PALE_WOOD, [x, 1.04, -0.265], 0.02, &arch);
        m.block(PALE_WOOD, [x, 0.34, -0.265], [0.34, 0.55, 0.02]);
        m.ball(glossy(GOLD), [0.2 * x, 0.97, -0.275], [0.06, 0.06, 0.05]);
        for y in [0.42, 1.55] {
            m.block(IRON, [1.88 * x, y, -0.25], [0.12, 0.07, 0.04]);
        }
    }
}

/// A level rectangle of cloth.
fn patch(m: &mut Model, dye: u32, [x, y, z]: [f32; 3], half: [f32; 2]) {
    let points = corners(half[0], half[1]).map(|it| vec2(x + it.0, z + it.1));
    m.add(matte(dye), |it| it.polygon(&points, y, 1.0));
}

/// A level diamond of cloth.
fn lozenge(m: &mut Model, dye: u32, [x, y, z]: [f32; 3], half: [f32; 2]) {
    let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let points = ways.map(|way| vec2(x, z) + way * Vec2::from(half));
    m.add(matte(dye), |it| it.polygon(&points, y, 1.0));
}

fn rug(m: &mut Model) {
    let (field, border) = [(RED, NAVY), (BLUE, RED)][m.variant as usize];
    m.block(matte(field), [0.0; 3], [3.2, 0.006, 4.16]);
    let bands = [(GOLD, 0.07), (border, 0.12), (GOLD, 0.44), (field, 0.49)];
    let medallion = [(GOLD, 0.85), (border, 0.77), (LINEN, 0.42), (field, 0.3)];
    for (layer, ((band, inset), (dye, half))) in bands.into_iter().zip(medallion).enumerate() {
        let y = 0.0075 + 0.0015 * layer as f32;
        patch(m, band, [0.0, y, 0.0], [1.6 - inset, 2.08 - inset]);
        lozenge(m, dye, [0.0, y + 0.006, 0.0], [half, 1.5 * half]);
    }
    let ends = spaced(2.97, 0.33).flat_map(|x| [(x, -1.8), (x, 1.8)]);
    let sides = spaced(3.27, 0.33).flat_map(|z| [(-1.32, z), (1.32, z)]);
    for (x, z) in ends.chain(sides) {
        lozenge(m, LINEN, [x, 0.0105, z], [0.1, 0.1]);
    }
    for (x, z) in corners(0.78, 1.15) {
        lozenge(m, GOLD, [x, 0.0135, z], [0.2, 0.3]);
        lozenge(m, border, [x, 0.015, z], [0.11, 0.165]);
    }
    for (x, z) in spaced(3.2, 0.09).flat_map(|x| [(x, -2.14), (x, 2.14)]) {
        patch(m, LINEN, [x, 0.004, z], [0.022, 0.06]);
    }
}

fn carpet(m: &mut Model) {
    m.block(matte(RED), [0.0; 3], [1.8, 0.012, 1.5]);
    for side in [-1.0, 1.0] {
        patch(m, GOLD, [0.82 * side, 0.015, 0.0], [0.06, 0.75]);
        patch(m, GOLD, [0.56 * side, 0.015, 0.0], [0.015, 0.75]);
        for z in spaced(1.5, 0.3) {
            lozenge(m, GOLD, [0.667 * side, 0.015, z], [0.05, 0.09]);
        }
    }
}

/// A rod against the wall at `z`, with the loops that hold a cloth 0.1 below it.
fn hanger(m: &mut Model, dye: u32, half: f32, y: f32, z: f32) {
    let (end, z) = (half - 0.04, z - 0.025);
    m.rod(DARK_WOOD, [-end, y, z], [end, y, z], 0.02);
    for x in [-end, end] {
        m.ball(matte(GOLD), [x, y, z], [0.08, 0.08, 0.05]);
    }
    for x in spaced(2.0 * half - 0.12, 0.22) {
        m.block(matte(dye), [x, y - 0.1, z], [0.09, 0.125, 0.048]);
    }
}

fn banner(m: &mut Model) {
    let dye = DYES[m.variant as usize];
    hanger(m, dye, 0.5, 1.66, 0.04);
    let edge = [(0.0, 0.0), (0.42, 0.32), (0.42, 1.57)];
    prism(m, matte(GOLD), [0.0, 0.0, 0.015], 0.02, &edge);
    let field = [(0.0, 0.06), (0.375, 0.345), (0.375, 1.52)];
    decal(m, matte(dye), [0.0, 0.0, 0.002], &field);
    m.placed(at(0.0, 0.55, -0.001), |m| match m.variant {
        0 => crown(m),
        1 => tower(m, LINEN, dye),
        _ => sword(m),
    });
}

fn crown(m: &mut Model) {
    let gold = matte(GOLD);
    decal(m, gold, [0.0, 0.15, 0.0], &[(0.23, 0.0), (0.23, 0.07)]);
    decal(m, gold, [0.0, 0.25, 0.0], &[(0.23, 0.0), (0.3, 0.14)]);
    for (x, tip) in [(-0.2, 0.2), (0.0, 0.3), (0.2, 0.2)] {
        let heights = [0.0, tip, tip + 0.05, tip + 0.1];
        let point = profile([0.1, 0.01, 0.05, 0.0], heights);
        decal(m, gold, [x, 0.39, 0.0], &point);
    }
    let jewel = [(0.0, 0.0), (0.1, 0.13), (0.0, 0.26)];
    decal(m, matte(LINEN), [0.0, -0.2, 0.0], &jewel);
}

fn tower(m: &mut Model, wall: u32, opening: u32) {
    let body = profile([0.24, 0.17, 0.16, 0.24, 0.24], [0.0, 0.12, 0.5, 0.58, 0.66]);
    decal(m, matte(wall), [0.0; 3], &body);
    for x in [-0.185, 0.0, 0.185] {
        decal(
            m,
            matte(wall),
            [x, 0.66, 0.0],
            &[(0.055, 0.0), (0.055, 0.1)],
        );
    }
    for (y, half) in [(0.0, 0.075), (0.37, 0.04)] {
        let arch = [(half, 0.0), (half, 2.4 * half), (0.0, 3.4 * half)];
        decal(m, matte(opening), [0.0, y, -0.002], &arch);
    }
}

fn sword(m: &mut Model) {
    let blade = [(0.0, -0.25), (0.065, -0.1), (0.065, 0.53)];
    decal(m, matte(LINEN), [0.0; 3], &blade);
    let halves = [0.24, 0.2, 0.035, 0.035, 0.075, 0.0];
    let hilt = profile(halves, [0.0, 0.07, 0.08, 0.23, 0.28, 0.35]);
    decal(m, matte(GOLD), [0.0, 0.53, 0.0], &hilt);
}

/// Shows a tower on a hill, with trees, mountains and the sun.
fn tapestry(m: &mut Model) {
    hanger(m, RED, 1.0, 1.46, 0.03);
    m.block(matte(RED), [0.0, 0.08, 0.02], [1.84, 1.29, 0.02]);
    let tassel = [(0.0, 0.0), (0.04, 0.08)];
    for x in spaced(1.84, 0.08) {
        prism(m, matte(GOLD), [x, 0.0, 0.02], 0.01, &tassel);
    }
    let sun = profile([0.05, 0.12, 0.12, 0.05], [0.0, 0.07, 0.17, 0.24]);
    let hill = profile([0.8, 0.8, 0.35, 0.1], [0.0, 0.14, 0.28, 0.3]);
    let layers: [(_, _, _, &[_]); 6] = [
        (GOLD, 0.0, 0.17, &[(0.83, 0.0), (0.83, 1.11)]),
        (SKY, 0.0, 0.2, &[(0.8, 0.0), (0.8, 1.05)]),
        (GOLD, 0.55, 0.95, &sun),
        (SLATE, -0.38, 0.33, &[(0.42, 0.0), (0.0, 0.72)]),
        (SLATE, 0.4, 0.33, &[(0.4, 0.0), (0.0, 0.5)]),
        (GREEN, 0.0, 0.2, &hill),
    ];
    for (layer, (dye, x, y, outline)) in layers.into_iter().enumerate() {
        decal(
            m,
            matte(dye),
            [x, y, 0.008 - 0.0015 * layer as f32],
            outline,
        );
    }
    let place = at(0.0, 0.45, -0.002).with_scale(Vec3::splat(0.85));
    m.placed(place, |m| tower(m, LINEN, NAVY));
    let halves = [0.02, 0.02, 0.11, 0.04, 0.08, 0.0];
    let fir = profile(halves, [0.0, 0.06, 0.06, 0.19, 0.19, 0.38]);
    for (x, y) in [(-0.65, 0.25), (-0.4, 0.3), (0.58, 0.26)] {
        decal(m, matte(GREEN).shaded(0.3), [x, y, -0.002], &fir);
    }
}
