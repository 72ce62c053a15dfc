//! The props of an armoury.

use std::f32::consts::PI;

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    lights::{BRASS, around, hoop, wire},
    model::{DARK_WOOD, Model, PALE_WOOD, Paint, WOOD, glossy, matte},
};
use crate::render::meshes::placing::{at, half_turn, pointing, spaced};

pub(super) const PROPS: &[Entry] = &[
    ("weapon_rack", 3, weapon_rack),
    ("armour_stand", 1, armour_stand),
    ("shield", 3, shield),
    ("dummy", 1, dummy),
    ("target", 1, target),
];

pub(super) const STEEL: u32 = 0xc4ccd4;
pub(super) const LEATHER: u32 = 0x6a3a1e;
const STRAW: u32 = 0xd2ac52;
const RED: u32 = 0xb02420;
const BLUE: u32 = 0x24489c;
const WHITE: u32 = 0xe8e0cc;
const YELLOW: u32 = 0xe8b828;
const BLACK: u32 = 0x141210;

/// Moves a part, and rolls it about Z.
pub(super) fn rolled(x: f32, y: f32, z: f32, angle: f32) -> Transform {
    at(x, y, z).with_rotation(Quat::from_rotation_z(angle))
}

/// A flat shape that faces front, with its back at `place`. Its outline is half-widths and heights.
pub(super) fn flat(
    m: &mut Model,
    paint: Paint,
    place: Transform,
    outline: &[(f32, f32)],
    depth: f32,
) {
    let place = place * half_turn();
    m.placed(place, |m| m.add(paint, |it| it.plate(outline, depth, 0.0)));
}

/// Stands on its pommel, 1.2 m long.
fn sword(m: &mut Model) {
    let blade = [(0.045, 0.24), (0.036, 1.06), (0.0, 1.2)];
    flat(m, glossy(STEEL), at(0.0, 0.0, 0.007), &blade, 0.014);
    m.block(glossy(BRASS), [0.0, 0.21, 0.0], [0.25, 0.035, 0.035]);
    m.rod(matte(LEATHER), [0.0, 0.04, 0.0], [0.0, 0.22, 0.0], 0.02);
    m.ball(glossy(BRASS), [0.0, 0.03, 0.0], [0.065, 0.065, 0.04]);
}

fn spear(m: &mut Model) {
    let head = [(0.015, 1.5), (0.06, 1.6), (0.0, 1.88)];
    m.rod(PALE_WOOD, [0.0; 3], [0.0, 1.52, 0.0], 0.02);
    m.rod(matte(RED), [0.0, 1.4, 0.0], [0.0, 1.5, 0.0], 0.03);
    flat(m, glossy(STEEL), at(0.0, 0.0, 0.01), &head, 0.02);
}

fn axe(m: &mut Model) {
    let bit = [
        (0.04, 0.0),
        (0.06, 0.08),
        (0.15, 0.14),
        (0.08, 0.185),
        (0.0, 0.195),
    ];
    m.rod(PALE_WOOD, [0.0; 3], [0.0, 1.52, 0.0], 0.024);
    for side in [-1.0, 1.0] {
        let place = rolled(0.0, 1.38, 0.01, side * PI / 2.0);
        flat(m, glossy(STEEL), place, &bit, 0.02);
    }
}

fn weapon_rack(m: &mut Model) {
    for x in [-0.85, 0.85] {
        m.block(DARK_WOOD, [x, 0.0, 0.0], [0.1, 0.14, 0.45]);
        m.block(WOOD, [x, 0.14, 0.15], [0.09, 1.26, 0.09]);
        m.rod(WOOD, [x, 0.11, -0.17], [x, 0.7, 0.15], 0.03);
    }
    m.block(WOOD, [0.0, 0.04, -0.02], [1.6, 0.07, 0.3]);
    m.block(WOOD, [0.0, 0.92, 0.13], [1.62, 0.12, 0.08]);
    m.block(WOOD, [0.0, 0.5, 0.15], [1.62, 0.08, 0.05]);
    let order = [b"|+T+|+|", b"|||+++|", b"+T|+|T+"][m.variant as usize];
    for (x, kind) in spaced(1.56, 0.22).zip(order) {
        let place = pointing(vec3(x, 0.11, -0.03), vec3(0.0, 1.0, 0.115));
        match kind {
            b'|' => m.placed(place, spear),
            b'T' => m.placed(place, axe),
            // Point down.
            _ => m.placed(place * rolled(0.0, 1.19, 0.0, PI), sword),
        }
    }
}

fn armour_stand(m: &mut Model) {
    let (steel, brass) = (glossy(STEEL), glossy(BRASS));
    m.block(DARK_WOOD, [0.0; 3], [0.66, 0.08, 0.54]);
    for side in [-1.0, 1.0] {
        let leg = [(0.05, 0.08), (0.075, 0.38), (0.055, 0.5), (0.1, 0.84)];
        m.lathe(steel, [side * 0.11, 0.0, 0.03], &leg);
        m.ball(steel, [side * 0.11, 0.12, -0.03], [0.12, 0.1, 0.29]);
        m.ball(brass, [side * 0.11, 0.52, 0.0], [0.13; 3]);
        m.ball(steel, [side * 0.25, 1.41, 0.03], [0.24, 0.2, 0.25]);
        let (elbow, hand) = ([side * 0.3, 1.15, 0.0], [side * 0.05, 1.1, -0.19]);
        m.rod(steel, [side * 0.26, 1.4, 0.03], elbow, 0.055);
        m.rod(steel, elbow, hand, 0.046);
        m.ball(brass, elbow, [0.13; 3]);
        m.ball(steel.shaded(0.4), hand, [0.12; 3]);
    }
    m.placed(at(0.0, 0.0, 0.03).with_scale(vec3(1.0, 1.0, 0.75)), |m| {
        let skirt = [(0.0, 0.82), (0.24, 0.8), (0.14, 1.07)];
        let chest = [(0.13, 0.98), (0.22, 1.28), (0.2, 1.44), (0.0, 1.53)];
        m.lathe(steel.shaded(0.6), [0.0; 3], &skirt);
        m.lathe(steel, [0.0; 3], &chest);
        hoop(m, matte(RED), at(0.0, 1.03, 0.0), 0.165, 0.025);
    });
    m.placed(at(0.0, 1.49, 0.02), helmet);
    m.placed(rolled(0.0, 1.26, -0.21, PI), sword);
}

fn helmet(m: &mut Model) {
    let shell = [
        (0.0, 0.0),
        (0.11, 0.0),
        (0.125, 0.2),
        (0.08, 0.27),
        (0.0, 0.3),
    ];
    m.lathe(glossy(STEEL), [0.0; 3], &shell);
    m.block(matte(BLACK), [0.0, 0.15, -0.075], [0.17, 0.028, 0.1]);
    m.block(glossy(BRASS), [0.0, 0.02, -0.11], [0.025, 0.2, 0.04]);
    m.ball(matte(RED), [0.0, 0.32, 0.05], [0.06, 0.17, 0.28]);
}

fn shield(m: &mut Model) {
    for side in [-1.0, 1.0] {
        let place = rolled(side * 0.44, 0.015, 0.05 + side * 0.004, side * 0.75);
        m.placed(place.with_scale(Vec3::splat(1.06)), sword);
    }
    let outline = [
        (0.0, -0.42),
        (0.17, -0.3),
        (0.28, -0.1),
        (0.31, 0.1),
        (0.31, 0.34),
    ];
    let inner = outline.map(|(half, y)| (0.9 * half, 0.91 * y));
    let colors = [[RED, WHITE], [BLUE, YELLOW], [YELLOW, BLACK]];
    let [field, charge] = colors[m.variant as usize].map(matte);
    flat(m, glossy(BRASS), at(0.0, 0.44, 0.04), &outline, 0.06);
    flat(m, field, at(0.0, 0.44, -0.02), &inner, 0.01);
    let cross = [(0.05, -0.3), (0.05, 0.29)];
    let lozenge = [(0.0, -0.28), (0.2, 0.02), (0.0, 0.28)];
    let pile = [(0.0, -0.3), (0.22, 0.29)];
    let emblem = [&cross[..], &lozenge, &pile][m.variant as usize];
    flat(m, charge, at(0.0, 0.44, -0.03), emblem, 0.01);
    if m.variant == 0 {
        m.block(charge, [0.0, 0.47, -0.035], [0.52, 0.1, 0.01]);
    }
}

fn dummy(m: &mut Model) {
    let (straw, sack, rope) = (matte(STRAW), matte(0xb09468), matte(LEATHER));
    m.block(DARK_WOOD, [0.0; 3], [0.7, 0.09, 0.12]);
    m.block(DARK_WOOD, [0.0; 3], [0.12, 0.1, 0.5]);
    m.rod(WOOD, [0.0, 0.1, 0.0], [0.0, 1.55, 0.0], 0.05);
    m.rod(WOOD, [-0.55, 1.33, 0.0], [0.55, 1.33, 0.0], 0.03);
    around(m, 4, |m| wire(m, WOOD, &[(0.21, 0.07), (0.0, 0.38)], 0.03));
    let body = [(0.13, 0.82), (0.2, 1.0), (0.22, 1.35), (0.0, 1.52)];
    let sheaf = [(0.0, 0.7), (0.21, 0.62), (0.12, 0.85)];
    m.lathe(sack, [0.0; 3], &body);
    m.lathe(straw, [0.0; 3], &sheaf);
    m.ball(sack, [0.0, 1.64, 0.0], [0.27, 0.31, 0.27]);
    hoop(m, rope, at(0.0, 0.84, 0.0), 0.135, 0.022);
    hoop(m, rope, at(0.0, 1.49, 0.0), 0.07, 0.022);
    for side in [-1.0, 1.0] {
        m.placed(rolled(0.0, 1.33, 0.0, side * PI / 2.0), |m| {
            let arm = [(0.1, 0.05), (0.055, 0.38), (0.11, 0.5), (0.0, 0.47)];
            m.lathe(straw, [0.0; 3], &arm);
            hoop(m, rope, at(0.0, 0.38, 0.0), 0.06, 0.016);
        });
        m.ball(matte(BLACK), [side * 0.05, 1.67, -0.11], [0.045; 3]);
    }
    let chest = pointing(vec3(0.0, 1.18, -0.15), Vec3::NEG_Z);
    m.placed(chest, |m| rings(m, &[RED, WHITE, RED], 0.14, 0.065));
}

/// Concentric painted discs that face up.
fn rings(m: &mut Model, colors: &[u32], radius: f32, depth: f32) {
    for (index, &color) in colors.iter().enumerate() {
        let radius = radius * (1.0 - index as f32 / colors.len() as f32);
        let step = 0.004 * index as f32;
        let ends = [step, depth + step].map(|y| Vec3::Y * y);
        m.add(matte(color), |it| it.rod(ends, radius, 16));
    }
}

fn target(m: &mut Model) {
    for side in [-1.0, 1.0] {
        let foot = [side * 0.42, 0.005, -0.12];
        m.rod(WOOD, foot, [side * 0.06, 1.59, 0.2], 0.04);
    }
    m.rod(WOOD, [0.0, 0.0, 0.26], [0.0, 1.5, 0.2], 0.04);
    m.block(DARK_WOOD, [0.0, 0.47, -0.09], [0.76, 0.06, 0.16]);
    m.placed(pointing(vec3(0.0, 1.0, 0.04), vec3(0.0, 0.2, -1.0)), |m| {
        hoop(m, matte(STRAW), at(0.0, 0.06, 0.0), 0.43, 0.068);
        rings(m, &[WHITE, BLUE, RED, YELLOW], 0.4, 0.1);
        for (x, z) in [(0.04, 0.03), (-0.18, 0.16), (0.22, -0.06)] {
            m.placed(pointing(vec3(x, 0.1, z), vec3(x, 1.0, 0.3)), |m| {
                m.rod(DARK_WOOD, [0.0; 3], [0.0, 0.25, 0.0], 0.01);
                around(m, 3, |m| {
                    m.block(matte(WHITE), [0.02, 0.17, 0.0], [0.03, 0.07, 0.004]);
                });
            });
        }
    });
}
