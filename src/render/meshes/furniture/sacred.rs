//! The props of throne rooms, chapels and crypts.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    model::{DARK_STONE, DARK_WOOD, Model, Paint, STONE, WOOD, glossy, matte},
    prison::{bone, hoop, skull},
    treasure::{GOLD, RUBY, VELVET, gem},
};
use crate::render::meshes::placing::{at, half_turn, pointing, spaced};

pub(super) const PROPS: &[Entry] = &[
    ("throne", 1, throne),
    ("statue", 1, statue),
    ("idol", 1, idol),
    ("altar", 1, altar),
    ("pew", 1, pew),
    ("sarcophagus", 2, sarcophagus),
    ("ossuary", 3, ossuary),
    ("urn", 2, urn),
    ("pedestal", 1, pedestal),
    ("fountain", 1, fountain),
];

const LINEN: u32 = 0xf2eee2;
const WATER: u32 = 0x2f8fe0;
const SPRAY: u32 = 0xa5dcff;

fn throne(m: &mut Model) {
    let (gold, red) = (glossy(GOLD), matte(VELVET));
    m.block(STONE, [0.0; 3], [1.7, 0.12, 1.3]);
    m.block(STONE, [0.0, 0.12, 0.1], [1.5, 0.12, 1.1]);
    m.block(red, [0.0, 0.0, -0.3], [0.7, 0.13, 0.71]);
    m.block(red, [0.0, 0.13, -0.2], [0.7, 0.12, 0.52]);
    m.block(gold, [0.0, 0.24, 0.15], [1.0, 0.36, 0.72]);
    m.block(red, [0.0, 0.6, 0.13], [0.9, 0.13, 0.72]);
    let back = [(0.52, 0.0), (0.56, 1.65), (0.3, 1.85), (0.0, 2.2)];
    relief(m, gold, [0.0, 0.24, 0.6], &back, 0.12);
    let padding = [(0.38, 0.0), (0.44, 1.1), (0.2, 1.28), (0.0, 1.42)];
    relief(m, red, [0.0, 0.7, 0.48], &padding, 0.05);
    gem(m, RUBY, vec3(0.0, 2.22, 0.48), 0.07);
    for x in [-0.62, 0.62] {
        m.block(gold, [x, 0.24, 0.53], [0.16, 1.8, 0.18]);
        let finial = [(0.05, 0.0), (0.12, 0.1), (0.05, 0.2), (0.0, 0.42)];
        m.lathe(gold, [x, 2.04, 0.53], &finial);
        m.block(gold, [0.92 * x, 0.24, -0.2], [0.16, 0.68, 0.16]);
        m.block(red, [0.92 * x, 0.24, 0.16], [0.1, 0.68, 0.6]);
        m.block(gold, [0.92 * x, 0.92, 0.12], [0.18, 0.09, 0.76]);
        m.ball(gold, [0.92 * x, 1.0, -0.26], [0.24; 3]);
        let point = [(0.1, 0.0), (0.0, 0.42)];
        relief(m, gold, [0.55 * x, 1.92, 0.58], &point, 0.08);
    }
    m.placed(at(0.0, 1.45, 0.43), crown_emblem);
}

fn crown_emblem(m: &mut Model) {
    let gold = glossy(GOLD);
    m.block(gold, [0.0; 3], [0.42, 0.08, 0.03]);
    for (x, height) in [(-0.14, 0.17), (0.0, 0.25), (0.14, 0.17)] {
        let point = [(0.07, 0.0), (0.0, height)];
        relief(m, gold, [x, 0.07, 0.0], &point, 0.015);
    }
}

fn statue(m: &mut Model) {
    plinth(m, [0.9, 0.5, 0.9]);
    m.placed(at(0.0, 0.5, 0.03), |m| knight(m, STONE.shaded(1.3)));
}

/// He is 1.9 m tall, and rests his hands on a sword.
fn knight(m: &mut Model, paint: Paint) {
    let skirt = [(0.0, 0.66), (0.28, 0.66), (0.19, 1.05)];
    let body = [skirt, [(0.28, 1.36), (0.2, 1.48), (0.0, 1.56)]].concat();
    let flat = Transform::from_scale(vec3(1.0, 1.0, 0.66));
    m.placed(flat, |m| m.lathe(paint, [0.0; 3], &body));
    let helm = [(0.0, 0.0), (0.13, 0.0), (0.135, 0.24), (0.0, 0.38)];
    m.lathe(paint, [0.0, 1.52, 0.0], &helm);
    let slit = paint.shaded(0.06);
    m.block(slit, [0.0, 1.68, -0.09], [0.18, 0.035, 0.09]);
    m.block(slit, [0.0, 1.56, -0.09], [0.035, 0.12, 0.09]);
    for side in [-1.0, 1.0] {
        let (leg, elbow) = (0.14 * side, [0.33 * side, 1.13, -0.06]);
        m.lathe(paint, [leg, 0.0, 0.0], &[(0.07, 0.0), (0.115, 0.7)]);
        m.block(paint, [leg, 0.0, -0.06], [0.15, 0.1, 0.28]);
        m.ball(paint, [0.29 * side, 1.41, 0.0], [0.26, 0.2, 0.26]);
        m.rod(paint, [0.3 * side, 1.4, 0.0], elbow, 0.07);
        m.rod(paint, elbow, [0.03 * side, 1.12, -0.23], 0.06);
        m.ball(paint, elbow, [0.149; 3]);
    }
    let cloak = [(0.38, 0.0), (0.28, 1.45)];
    relief(m, paint.shaded(0.55), [0.0, 0.0, 0.2], &cloak, 0.1);
    m.placed(at(0.0, 0.0, -0.22), |m| sword(m, paint.shaded(1.4), paint));
}

/// It is 1.25 m long, and stands on its point.
pub(super) fn sword(m: &mut Model, blade: Paint, hilt: Paint) {
    let outline = [(0.0, 0.0), (0.05, 0.14), (0.06, 0.95)];
    relief(m, blade, [0.0, 0.0, 0.015], &outline, 0.03);
    m.block(hilt, [0.0, 0.94, 0.0], [0.38, 0.06, 0.06]);
    m.rod(hilt, [0.0, 1.0, 0.0], [0.0, 1.2, 0.0], 0.028);
    m.ball(hilt, [0.0, 1.21, 0.0], [0.09; 3]);
}

fn idol(m: &mut Model) {
    let (marble, gold) = (matte(LINEN), glossy(GOLD));
    plinth(m, [1.1, 0.65, 0.9]);
    let skirt = [(0.4, 0.0), (0.27, 0.45), (0.17, 0.95)];
    let robe = [skirt, [(0.25, 1.22), (0.18, 1.33), (0.0, 1.42)]].concat();
    let flat = at(0.0, 0.65, 0.0).with_scale(vec3(1.0, 1.0, 0.75));
    m.placed(flat, |m| {
        m.lathe(marble, [0.0; 3], &robe);
        m.lathe(gold, [0.0; 3], &[(0.415, 0.0), (0.4, 0.08), (0.0, 0.1)]);
        hoop(m, gold, at(0.0, 0.92, 0.0), 0.175, 0.03);
    });
    m.ball(marble, [0.0, 2.16, -0.03], [0.22, 0.28, 0.24]);
    m.ball(gold, [0.0, 2.18, 0.03], [0.28, 0.33, 0.27]);
    let halo = pointing(vec3(0.0, 2.26, 0.14), Vec3::Z);
    hoop(m, gold, halo, 0.3, 0.035);
    for side in [-1.0, 1.0] {
        let elbow = [0.27 * side, 1.6, -0.1];
        m.rod(marble, [0.2 * side, 1.9, 0.0], elbow, 0.07);
        m.rod(marble, elbow, [0.02 * side, 1.76, -0.26], 0.055);
        m.ball(marble, elbow, [0.149; 3]);
        wing(m, side);
    }
    m.ball(marble, [0.0, 1.83, -0.27], [0.09, 0.22, 0.1]);
}

/// Feathers that hang from a bone, which rises from the shoulder.
fn wing(m: &mut Model, side: f32) {
    let [root, tip] = [vec3(0.1 * side, 1.8, 0.16), vec3(0.62 * side, 2.42, 0.2)];
    m.add(glossy(GOLD), |it| it.rod([root, tip], 0.05, 6));
    for index in 0..7 {
        let along = index as f32 / 6.0;
        let length = 0.75 + 0.5 * (along * 2.4).sin();
        let feather = [(0.04, 0.0), (0.085, 0.55 * length), (0.0, length)];
        let turn = Quat::from_rotation_z(PI + side * (0.12 + 0.13 * along));
        let start = root.lerp(tip, along) + Vec3::Z * 0.02;
        let place = Transform::from_translation(start).with_rotation(turn);
        let paint = glossy(GOLD).shaded([1.0, 0.7][index % 2]);
        m.placed(place, |m| relief(m, paint, [0.0; 3], &feather, 0.04));
    }
}

fn altar(m: &mut Model) {
    let (linen, gold) = (matte(LINEN), glossy(GOLD));
    m.block(DARK_STONE, [0.0; 3], [2.0, 0.12, 0.9]);
    m.block(STONE.shaded(0.7), [0.0, 0.12, 0.0], [1.7, 0.74, 0.62]);
    m.block(STONE, [0.0, 0.86, 0.0], [2.0, 0.13, 0.84]);
    for x in [-0.87, 0.87] {
        for z in [-0.31, 0.31] {
            let shaft = [(0.1, 0.0), (0.065, 0.1), (0.065, 0.64), (0.1, 0.74)];
            m.lathe(STONE, [x, 0.12, z], &shaft);
        }
    }
    m.block(linen, [0.0, 0.8, 0.0], [1.4, 0.2, 0.86]);
    m.block(linen, [0.0, 0.28, -0.42], [1.4, 0.52, 0.02]);
    m.block(gold, [0.0, 0.22, -0.42], [1.4, 0.06, 0.03]);
    for x in [-0.56, 0.56] {
        m.block(matte(VELVET), [x, 0.28, -0.43], [0.12, 0.71, 0.015]);
    }
    m.placed(pointing(vec3(0.0, 0.64, -0.43), Vec3::NEG_Z), sun);
}

/// A flat sun that faces +Y.
fn sun(m: &mut Model) {
    let gold = glossy(GOLD).shaded(0.7);
    m.lathe(gold, [0.0; 3], &[(0.14, 0.0), (0.12, 0.02), (0.0, 0.02)]);
    for index in 0..12 {
        let way = Vec2::from_angle(TAU * index as f32 / 12.0);
        let (tip, base) = (way * [0.31, 0.23][index % 2], way * 0.12);
        let ray = [tip, base + way.perp() * 0.035, base - way.perp() * 0.035];
        m.add(gold, |it| it.polygon(&ray, 0.008, 1.0));
    }
}

fn pew(m: &mut Model) {
    m.block(WOOD, [0.0, 0.41, -0.04], [2.26, 0.05, 0.5]);
    m.block(matte(VELVET), [0.0, 0.46, -0.05], [2.16, 0.04, 0.42]);
    m.block(WOOD, [0.0, 0.3, 0.22], [2.26, 0.54, 0.04]);
    m.block(DARK_WOOD, [0.0, 0.84, 0.22], [2.26, 0.07, 0.1]);
    m.block(DARK_WOOD, [0.0, 0.24, 0.22], [2.26, 0.07, 0.08]);
    for x in spaced(2.8, 0.56).skip(1).take(3) {
        m.block(DARK_WOOD, [x, 0.31, 0.22], [0.07, 0.53, 0.07]);
    }
    let arch = [(0.14, 0.0), (0.14, 0.82), (0.09, 0.93), (0.0, 1.0)];
    for x in [-1.15, 1.15] {
        m.block(DARK_WOOD, [x, 0.0, 0.0], [0.1, 0.08, 0.65]);
        m.block(WOOD, [x, 0.08, -0.1], [0.05, 0.54, 0.38]);
        m.rod(DARK_WOOD, [x, 0.64, -0.32], [x, 0.64, 0.1], 0.045);
        let end = at(x + 0.04, 0.0, 0.18).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
        m.placed(end, |m| relief(m, DARK_WOOD, [0.0; 3], &arch, 0.08));
    }
}

fn sarcophagus(m: &mut Model) {
    let pale = STONE.shaded(1.35);
    plinth(m, [1.1, 0.7, 2.4]);
    let arch = [(0.13, 0.0), (0.13, 0.22), (0.08, 0.32), (0.0, 0.37)];
    for quarter in 0..4 {
        let (width, depth) = [(0.8, 1.13), (2.1, 0.48)][quarter % 2];
        let turn = Quat::from_rotation_y(FRAC_PI_2 * quarter as f32);
        m.placed(Transform::from_rotation(turn), |m| {
            for x in spaced(width, 0.4) {
                relief(m, DARK_STONE.shaded(0.6), [x, 0.17, -depth], &arch, 0.02);
            }
        });
    }
    m.block(STONE, [0.0, 0.7, 0.83], [0.56, 0.07, 0.36]);
    let lying = at(0.0, 0.825, -0.97).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
    if m.variant == 0 {
        m.placed(lying, |m| knight(m, pale));
    } else {
        m.placed(lying, |m| queen(m, pale));
    }
}

/// A crowned effigy at prayer, as tall as the knight.
fn queen(m: &mut Model, paint: Paint) {
    let skirt = [(0.0, 0.05), (0.34, 0.05), (0.2, 1.05)];
    let robe = [skirt, [(0.27, 1.38), (0.2, 1.5), (0.0, 1.58)]].concat();
    let flat = at(0.0, 0.0, 0.03).with_scale(vec3(1.0, 1.0, 0.66));
    m.placed(flat, |m| m.lathe(paint, [0.0; 3], &robe));
    m.ball(paint, [0.0, 1.68, 0.0], [0.23, 0.28, 0.24]);
    m.block(paint, [0.0, 1.64, -0.12], [0.03, 0.06, 0.04]);
    let crown = [(0.0, 0.0), (0.11, 0.0), (0.145, 0.12), (0.0, 0.06)];
    m.lathe(glossy(GOLD), [0.0, 1.76, 0.0], &crown);
    for side in [-1.0, 1.0] {
        let elbow = [0.3 * side, 1.1, 0.02];
        m.rod(paint, [0.22 * side, 1.42, 0.04], elbow, 0.065);
        m.rod(paint, elbow, [0.02 * side, 1.22, -0.15], 0.055);
        m.ball(paint, [0.1 * side, 0.03, -0.04], [0.12, 0.12, 0.3]);
    }
    m.ball(paint, [0.0, 1.29, -0.16], [0.09, 0.22, 0.12]);
}

fn ossuary(m: &mut Model) {
    m.block(DARK_STONE.shaded(0.15), [0.0, 0.1, 0.2], [2.1, 2.0, 0.06]);
    m.block(STONE, [0.0; 3], [2.3, 0.2, 0.5]);
    m.block(STONE, [0.0, 2.05, 0.0], [2.3, 0.15, 0.5]);
    for x in [-1.05, -0.35, 0.35, 1.05] {
        m.block(STONE, [x, 0.2, 0.01], [0.14, 1.85, 0.46]);
    }
    for row in 0..4 {
        let y = 0.26 + 0.45 * row as f32;
        m.block(STONE.shaded(0.7), [0.0, y - 0.08, 0.0], [2.1, 0.08, 0.4]);
        for (column, x) in [-0.7, 0.0, 0.7].into_iter().enumerate() {
            let has_bones = (row + column + m.variant as usize) % 3 != 1;
            m.placed(at(x, y, -0.07), |m| remains(m, has_bones));
        }
    }
}

/// What one niche holds: two skulls, or one beside a long bone.
fn remains(m: &mut Model, has_bones: bool) {
    let side = m.pick(&[-1.0, 1.0]);
    let spots = [0.14 * side, -0.14 * side];
    for &x in &spots[usize::from(has_bones)..] {
        let turn = Quat::from_rotation_y(m.random(-0.35, 0.35));
        let place = at(x, 0.0, 0.0).with_rotation(turn);
        m.placed(place.with_scale(Vec3::splat(1.15)), skull);
    }
    if has_bones {
        bone(m, vec3(0.0, 0.02, -0.08), vec3(0.27 * side, 0.3, 0.08));
    }
}

fn urn(m: &mut Model) {
    let clay = matte([0xb0623a, 0x4f7a72][m.variant as usize]);
    let gold = glossy(GOLD);
    m.block(DARK_STONE, [0.0; 3], [0.42, 0.1, 0.42]);
    let foot = [(0.15, 0.1), (0.07, 0.19), (0.18, 0.35), (0.22, 0.48)];
    let band = [(0.22, 0.48), (0.23, 0.55)];
    let neck = [(0.23, 0.55), (0.2, 0.64), (0.11, 0.71), (0.13, 0.78)];
    let lid = [(0.0, 0.77), (0.16, 0.78), (0.04, 0.87), (0.0, 0.95)];
    m.add(clay, |it| it.lathe(&foot, 10));
    m.add(gold, |it| it.lathe(&band, 10));
    m.add(clay, |it| it.lathe(&neck, 10));
    m.add(gold, |it| it.lathe(&lid, 10));
    for x in [-0.185, 0.185] {
        hoop(m, gold, pointing(vec3(x, 0.68, 0.0), Vec3::Z), 0.07, 0.018);
    }
}

fn pedestal(m: &mut Model) {
    m.block(DARK_STONE, [0.0; 3], [0.6, 0.1, 0.6]);
    let base = [(0.27, 0.1), (0.27, 0.16), (0.17, 0.23)];
    let capital = [(0.15, 0.77), (0.2, 0.8), (0.26, 0.91)];
    m.lathe(STONE, [0.0; 3], &[base, capital].concat());
    for index in 0..10 {
        let [x, z] = (Vec2::from_angle(TAU * index as f32 / 10.0) * 0.155).into();
        m.rod(STONE, [x, 0.18, z], [x, 0.82, z], 0.035);
    }
    hoop(m, glossy(GOLD), at(0.0, 0.79, 0.0), 0.19, 0.025);
    m.block(STONE, [0.0, 0.91, 0.0], [0.56, 0.09, 0.56]);
}

fn fountain(m: &mut Model) {
    let (water, spray) = (glossy(WATER), glossy(SPRAY));
    let wall = [(1.3, 0.0), (1.3, 0.1), (1.21, 0.12), (1.21, 0.38)];
    let rim = [(1.29, 0.4), (1.29, 0.5), (1.08, 0.5), (1.08, 0.38)];
    m.lathe(STONE, [0.0; 3], &[wall, rim].concat());
    m.lathe(water, [0.0; 3], &[(1.1, 0.43), (0.0, 0.43)]);
    let stem = [(0.3, 0.4), (0.15, 0.6), (0.17, 0.85), (0.06, 1.35)];
    m.lathe(STONE, [0.0; 3], &stem);
    for (radius, y, fall) in [(0.68, 1.03, 0.62), (0.33, 1.45, 0.44)] {
        let bowl = [(0.15, -0.22), (0.85, -0.1), (1.0, 0.0), (0.8, -0.01)];
        m.lathe(STONE, [0.0, y, 0.0], &bowl.map(|it| (it.0 * radius, it.1)));
        let pool = [(0.88 * radius, -0.02), (0.85 * radius, 0.0), (0.0, 0.0)];
        m.lathe(water, [0.0, y, 0.0], &pool);
        let arc = [(-0.1, -0.01), (0.03, 0.01), (0.13, -0.15), (0.19, -fall)];
        for index in 0..6 {
            let turn = Quat::from_rotation_y(TAU * index as f32 / 6.0 + y);
            for pair in arc.array_windows() {
                let ends = pair.map(|it| turn * vec3(radius + it.0, y + it.1, 0.0));
                m.add(spray, |it| it.rod(ends, 0.026, 4));
            }
        }
    }
    let jet = [(0.06, 1.43), (0.03, 1.55), (0.09, 1.64), (0.0, 1.7)];
    m.lathe(spray, [0.0; 3], &jet);
}

/// A stone block with a wider foot and cap.
fn plinth(m: &mut Model, [x, y, z]: [f32; 3]) {
    m.block(DARK_STONE, [0.0; 3], [x, 0.12, z]);
    let die = [x - 0.14, y - 0.22, z - 0.14];
    m.block(STONE.shaded(0.75), [0.0, 0.12, 0.0], die);
    let cap = [x - 0.04, 0.1, z - 0.04];
    m.block(STONE.shaded(0.6), [0.0, y - 0.1, 0.0], cap);
}

/// A plate that faces −Z, with its back at `foot`. Its outline is half-widths and heights.
fn relief(m: &mut Model, paint: Paint, foot: [f32; 3], outline: &[(f32, f32)], depth: f32) {
    m.placed(half_turn().with_translation(foot.into()), |m| {
        m.add(paint, |it| it.plate(outline, depth, 0.012));
    });
}
