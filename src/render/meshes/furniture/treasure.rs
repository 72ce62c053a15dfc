//! The props of treasuries.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    model::{Model, WOOD, ember, glossy, matte},
    prison::oval,
    sacred::sword,
};
use crate::render::meshes::placing::{at, pointing};

pub(super) const PROPS: &[Entry] = &[
    ("gold_pile", 2, gold_pile),
    ("treasure_chest", 1, treasure_chest),
    ("jewels", 1, jewels),
    ("coins", 3, coins),
];

pub(super) const GOLD: u32 = 0xffcc38;
pub(super) const VELVET: u32 = 0xb01422;
pub(super) const RUBY: u32 = 0xe01838;
const GEMS: [u32; 3] = [RUBY, 0x18c060, 0x2870f0];
const BRONZE: u32 = 0xc08a30;
const STEEL: u32 = 0xd5dce6;

fn gold_pile(m: &mut Model) {
    let side = [1.0, -1.0][m.variant as usize];
    let [large, small] = [at(0.12 * side, 0.0, 0.08), at(-0.42 * side, 0.0, -0.25)];
    m.placed(large, |m| heap(m, vec3(0.7, 0.44, 0.64), 70));
    m.placed(small, |m| heap(m, vec3(0.39, 0.22, 0.42), 26));
    for (x, z, height) in [(0.62, -0.5, 0.18), (0.5, -0.6, 0.11), (-0.66, 0.4, 0.14)] {
        let x = x * side;
        m.rod(glossy(GOLD), [x, 0.0, z], [x, height, z], 0.055);
    }
    m.placed(at(-0.42 * side, 0.2, -0.25), goblet);
    let place = pointing(vec3(0.0, 0.04, 0.0), vec3(side, 0.6, -0.35));
    m.placed(place.with_scale(Vec3::splat(0.8)), |m| {
        sword(m, glossy(STEEL), glossy(GOLD));
    });
}

fn treasure_chest(m: &mut Model) {
    let bronze = glossy(BRONZE);
    m.block(WOOD, [0.0, 0.0, -0.03], [0.92, 0.42, 0.52]);
    m.block(bronze, [0.0, 0.38, -0.03], [0.96, 0.05, 0.56]);
    m.block(bronze, [0.0, 0.0, -0.03], [0.96, 0.05, 0.56]);
    for x in [-0.34, 0.34] {
        m.block(bronze, [x, 0.05, -0.03], [0.07, 0.33, 0.55]);
    }
    m.block(bronze, [0.0, 0.22, -0.3], [0.15, 0.16, 0.03]);
    m.block(matte(0x100804), [0.0, 0.26, -0.31], [0.03, 0.08, 0.02]);
    m.placed(at(0.0, 0.43, 0.24), open_lid);
    m.placed(at(0.0, 0.43, -0.03), |m| heap(m, vec3(0.46, 0.2, 0.27), 50));
    m.placed(at(0.22, 0.0, -0.27), |m| {
        heap(m, vec3(0.24, 0.13, 0.075), 10)
    });
    m.placed(at(-0.27, 0.5, -0.03), goblet);
    // A string of pearls hangs over the edge.
    for index in 0..9 {
        let (sin, cos) = (PI * index as f32 / 8.0).sin_cos();
        let center = [-0.2 + 0.08 * cos, 0.44 - 0.16 * sin, -0.315];
        m.ball(glossy(0xfff8f0), center, [0.055; 3]);
    }
}

/// A domed lid that stands upright on its hinge.
fn open_lid(m: &mut Model) {
    let bronze = glossy(BRONZE);
    m.block(bronze, [0.0, 0.0, -0.03], [0.96, 0.52, 0.06]);
    m.block(matte(VELVET), [0.0, 0.05, -0.06], [0.84, 0.42, 0.02]);
    let straps = [-0.34, 0.34].map(|x| (bronze, x, 0.035, 0.255));
    for (paint, x, half, radius) in straps.into_iter().chain([(WOOD, 0.0, 0.46, 0.24)]) {
        let dome = at(x, 0.26, 0.035).with_scale(vec3(1.0, 1.0, 0.38));
        let [from, to] = [-half, half].map(|x| [x, 0.0, 0.0]);
        m.placed(dome, |m| m.rod(paint, from, to, radius));
    }
}

fn jewels(m: &mut Model) {
    let gold = glossy(GOLD);
    let cushion = [
        (0.0, 0.0),
        (0.23, 0.0),
        (0.3, 0.06),
        (0.22, 0.12),
        (0.0, 0.13),
    ];
    let square = Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_4));
    m.placed(square, |m| m.add(matte(VELVET), |it| it.lathe(&cushion, 4)));
    let band = [(0.125, 0.12), (0.135, 0.21), (0.12, 0.21), (0.11, 0.12)];
    m.add(gold, |it| it.lathe(&band, 12));
    for index in 0..6 {
        let turn = Quat::from_rotation_y(TAU * index as f32 / 6.0);
        let point = pointing(vec3(0.0, 0.2, -0.12), vec3(0.0, 1.0, -0.25));
        m.placed(Transform::from_rotation(turn), |m| {
            let outline = [(0.06, 0.0), (0.012, 0.11), (0.025, 0.13), (0.0, 0.15)];
            m.placed(point, |m| m.add(gold, |it| it.plate(&outline, 0.012, 0.0)));
            gem(m, GEMS[index % 3], vec3(0.0, 0.17, -0.13), 0.028);
        });
    }
}

fn coins(m: &mut Model) {
    for index in 0..48 {
        let way = Vec2::from_angle(2.4 * index as f32 + m.random(0.0, 0.8));
        let spot = way * 0.41 * (index as f32 / 47.0).powf(0.75);
        let y = 0.012 - 0.0002 * index as f32;
        m.placed(at(spot.x, y, spot.y), coin);
    }
}

/// A mound of coins and gems, given its height and half its width and depth.
fn heap(m: &mut Model, reach: Vec3, count: usize) {
    let slope = [(1.0, 0.0), (0.7, 0.35), (0.3, 0.87), (0.0, 1.0)];
    m.placed(Transform::from_scale(reach), |m| {
        m.add(glossy(GOLD).shaded(0.55), |it| it.lathe(&slope, 11));
    });
    for index in 0..count {
        let way = Vec2::from_angle(2.4 * index as f32);
        let out = 0.93 * (index as f32 / count as f32).sqrt();
        let y = 0.04 + 0.98 * (1.0 + (0.87 * PI * out).cos()) / 2.0;
        let spot = reach * vec3(way.x * out, y, way.y * out);
        let tilt = way * 0.6 + Vec2::from_angle(m.random(0.0, TAU)) * 0.35;
        if index % 11 == 5 {
            gem(m, GEMS[index % 3], spot, 0.13 * reach.y + 0.015);
        } else {
            m.placed(pointing(spot, vec3(tilt.x, 1.0, tilt.y)), thick_coin);
        }
    }
}

/// Only its upper face.
fn coin(m: &mut Model) {
    let paint = glossy(GOLD).shaded(m.random(0.7, 1.1));
    m.add(paint, |it| it.polygon(&oval(0.038, 0.038), 0.0, 1.0));
}

/// Its underside is a cone, which sinks into a heap.
fn thick_coin(m: &mut Model) {
    let paint = glossy(m.pick(&[GOLD, GOLD, 0xffe680, 0xe8a420]));
    let profile = [(0.0, -0.04), (0.048, 0.008), (0.0, 0.008)];
    m.add(paint, |it| it.lathe(&profile, 6));
}

fn goblet(m: &mut Model) {
    let stem = [(0.07, 0.0), (0.018, 0.04), (0.018, 0.12)];
    let cup = [(0.075, 0.17), (0.085, 0.27), (0.0, 0.18)];
    m.add(glossy(STEEL), |it| it.lathe(&[stem, cup].concat(), 7));
}

/// It shows its colour in any light.
pub(super) fn gem(m: &mut Model, color: u32, center: Vec3, radius: f32) {
    let facets = [(0.0, -radius), (radius, 0.0), (0.0, radius)];
    m.placed(Transform::from_translation(center), |m| {
        m.add(ember(color).shaded(0.5), |it| it.lathe(&facets[..2], 4));
        m.add(ember(color), |it| it.lathe(&facets[1..], 4));
    });
}
