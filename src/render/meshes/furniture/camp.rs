//! The props of a camp, and of a monster's lair.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    cavern::{around, rock, triangle, tube},
    model::{DARK_STONE, DARK_WOOD, Model, PALE_WOOD, Paint, WOOD, ember, matte},
};
use crate::render::meshes::placing::{at, pointing};

pub(super) const PROPS: &[Entry] = &[
    ("tent", 2, tent),
    ("campfire", 1, campfire),
    ("bedroll", 3, bedroll),
    ("log", 1, log),
    ("drying_rack", 1, drying_rack),
    ("nest", 1, nest),
    ("ribcage", 1, ribcage),
    ("totem", 1, totem),
    ("bones", 3, bones),
];

const CANVAS_COLORS: [u32; 2] = [0xcdbb94, 0x8c9464];
const BLANKET_COLORS: [u32; 3] = [0x9a3428, 0x3a5a80, 0x4f6e3c];
const LINEN: u32 = 0xd8ccb0;
const ROPE: u32 = 0xb09460;
const LEATHER: u32 = 0x6a4428;
const HIDE: u32 = 0xb8844c;
const FISH: u32 = 0xa0b4bc;
const BARK: u32 = 0x5c4028;
const SAPWOOD: u32 = 0xd0ac70;
const STRAW: u32 = 0xa88a44;
const EGG: u32 = 0xc8dcb8;
const BONE: u32 = 0xe0d6b8;
const SOOT: u32 = 0x1c1612;
const COALS: u32 = 0xff6418;
const OCHRE: u32 = 0xa82c20;

/// A triangle of canvas that is dark on the inside.
fn canvas(m: &mut Model, paint: Paint, mut corners: [Vec3; 3], is_mirrored: bool) {
    for is_inside in [false, true] {
        let shade = if is_inside == is_mirrored { 1.0 } else { 0.15 };
        triangle(m, paint.shaded(shade), corners);
        corners.reverse();
    }
}

fn tent(m: &mut Model) {
    let cloth = matte(CANVAS_COLORS[m.variant as usize]);
    m.block(matte(SOOT), [0.0; 3], [1.8, 0.015, 2.0]);
    m.rod(WOOD, [0.0, 1.56, -1.15], [0.0, 1.56, 1.15], 0.03);
    for side in [-1.0, 1.0] {
        let point = |x: f32, y, z| vec3(side * x, y, z);
        // The ridge, the sagging middle and the hem.
        let section = |z| [point(0.0, 1.56, z), point(0.5, 0.7, z), point(1.0, 0.0, z)];
        let mut panel = |shade, corners| canvas(m, cloth.shaded(shade), corners, side < 0.0);
        for (index, z) in [-1.0, -0.6, -0.2, 0.2, 0.6].into_iter().enumerate() {
            let (near, far, shade) = (section(z), section(z + 0.4), [1.0, 0.75][index % 2]);
            for row in 0..2 {
                panel(shade, [near[row], far[row], far[row + 1]]);
                panel(shade, [near[row], far[row + 1], near[row + 1]]);
            }
        }
        let ([top, middle, hem], middle_foot) = (section(1.0), Vec3::Z);
        panel(0.8, [top, middle_foot, middle]);
        panel(0.8, [middle, middle_foot, hem]);
        // The flap is folded back over the front.
        let ([top, middle, hem], fold) = (section(-1.0), point(0.42, 0.0, -1.0));
        panel(0.8, [top, middle, fold]);
        panel(0.8, [middle, hem, fold]);
        panel(1.3, [top, point(0.72, 0.45, -1.16), fold]);
        m.rod(WOOD, [0.0, 0.0, side * 1.04], [0.0, 1.7, side * 1.04], 0.03);
        for x in [-1.04, 1.04] {
            let peg = [x, 0.08, side * 1.25];
            m.rod(matte(ROPE), [0.0, 1.62, side * 1.04], peg, 0.01);
            m.block(PALE_WOOD, [x, 0.0, peg[2]], [0.04, 0.16, 0.04]);
        }
    }
}

fn campfire(m: &mut Model) {
    m.lathe(matte(SOOT), [0.0; 3], &[(0.48, 0.0), (0.0, 0.05)]);
    for index in 0..12 {
        let size = vec3(0.28, m.random(0.14, 0.21), 0.28);
        rock(m, DARK_STONE, around(index as f32 / 12.0, 0.46, 0.0), size);
    }
    for index in 0..5 {
        let turns = index as f32 / 5.0;
        let (foot, top) = (around(turns, 0.33, 0.05), around(turns + 0.3, 0.06, 0.6));
        let middle = foot.lerp(top, 0.6);
        m.add(WOOD, |it| it.rod([foot, middle], 0.055, 6));
        m.add(matte(SOOT), |it| it.rod([middle, top], 0.045, 6));
        let coal = around(turns + 0.1, 0.17, 0.02);
        rock(m, ember(COALS), coal, vec3(0.22, 0.09, 0.22));
    }
    for (turns, height) in [(0.1, 0.9), (0.43, 0.7), (0.77, 0.55)] {
        m.flame(around(turns, 0.1, 0.06).into(), 0.32, height);
    }
}

/// A box with a bevelled top and cut corners, which lies along Z.
fn pad(m: &mut Model, paint: Paint, foot: [f32; 3], [width, height, depth]: [f32; 3]) {
    let (x, z, cut) = (width / 2.0, depth / 2.0, depth.min(0.3) / 4.0);
    let outline = [(x - cut, -z), (x, cut - z), (x, z - cut), (x - cut, z)];
    let flat = Quat::from_rotation_x(-TAU / 4.0);
    let place = Transform::from_translation(foot.into()).with_rotation(flat);
    m.placed(place, |m| {
        m.add(paint, |it| it.plate(&outline, height, 0.6 * cut));
    });
}

fn bedroll(m: &mut Model) {
    let blanket = matte(BLANKET_COLORS[m.variant as usize]);
    pad(m, matte(LEATHER), [0.0; 3], [0.8, 0.04, 1.9]);
    pad(m, blanket, [0.0, 0.03, -0.2], [0.74, 0.08, 1.3]);
    pad(m, matte(LINEN), [0.0, 0.03, 0.38], [0.76, 0.1, 0.24]);
    m.ball(matte(LINEN), [0.0, 0.1, 0.72], [0.56, 0.15, 0.34]);
    // The foot is still rolled up, and strapped.
    let roll = |x: f32| [x, 0.09, -0.85];
    m.rod(blanket.shaded(0.7), roll(-0.37), roll(0.37), 0.083);
    m.rod(matte(LINEN), roll(-0.38), roll(0.38), 0.04);
    for x in [-0.22, 0.18] {
        m.rod(matte(ROPE), roll(x), roll(x + 0.04), 0.09);
    }
}

fn log(m: &mut Model) {
    let section = |x: f32| (vec3(x, 0.205, 0.0), 0.2 + 0.01 * (9.0 * x).cos());
    let path = [-0.84, -0.56, -0.3, 0.05, 0.56, 0.84].map(section);
    tube(m, matte(BARK), &path, 12);
    for (center, radius) in [path[0], path[5]] {
        m.placed(pointing(center, Vec3::X * center.x), |m| {
            // Bark, and then growth rings.
            let radii = [radius, 0.175, 0.125, 0.11, 0.06, 0.045, 0.0];
            for (index, &[outer, inner]) in radii.array_windows().enumerate() {
                let paint = matte([BARK, SAPWOOD][index % 2]);
                m.add(paint, |it| it.lathe(&[(outer, 0.0), (inner, 0.0)], 12));
            }
        });
    }
    for (x, z) in [(-0.45, -0.17), (0.5, 0.17)] {
        let (root, end) = (vec3(x, 0.22, 0.0), vec3(x + 0.1, 0.36, z));
        m.rod(matte(BARK), root.into(), end.into(), 0.06);
        let cut = root.lerp(end, 1.02);
        m.rod(matte(SAPWOOD), root.into(), cut.into(), 0.045);
    }
}

fn drying_rack(m: &mut Model) {
    m.rod(WOOD, [-0.9, 1.56, 0.0], [0.9, 1.56, 0.0], 0.03);
    m.rod(WOOD, [0.1, 0.92, 0.0], [0.84, 0.92, 0.0], 0.02);
    m.rod(WOOD, [0.13, 0.0, 0.0], [0.13, 1.56, 0.0], 0.025);
    for x in [-0.82, 0.82] {
        for z in [-0.27, 0.27] {
            m.rod(WOOD, [x, 0.0, z], [x, 1.69, -0.16 * z], 0.03);
        }
        m.rod(WOOD, [x, 0.9, -0.13], [x, 0.9, 0.13], 0.02);
        m.ball(matte(ROPE), [x, 1.49, 0.0], [0.1, 0.12, 0.1]);
    }
    m.placed(at(-0.34, 0.0, 0.0), hide);
    for x in [0.29, 0.47, 0.65] {
        for y in [1.56, 0.92] {
            let drop = m.random(0.06, 0.12);
            m.rod(matte(ROPE), [x, y - drop, 0.0], [x, y, 0.0], 0.006);
            m.placed(at(x, y - drop - 0.44, 0.0), fish);
        }
    }
}

/// A pelt that hangs from the rack by its neck and forelegs.
fn hide(m: &mut Model) {
    let rump = [(0.04, 0.44), (0.36, 0.48), (0.34, 0.62), (0.26, 0.76)];
    let neck = [(0.25, 1.04), (0.38, 1.3), (0.15, 1.34), (0.09, 1.48)];
    m.add(matte(HIDE), |it| {
        it.plate(&[rump, neck].concat(), 0.015, 0.0)
    });
    let stripe = [(0.0, 0.22), (0.04, 0.45), (0.13, 0.66), (0.03, 1.4)];
    m.placed(at(0.0, 0.0, -0.005), |m| {
        m.add(matte(LEATHER), |it| it.plate(&stripe, 0.025, 0.0));
    });
    for x in [-0.35, 0.0, 0.35] {
        m.rod(matte(ROPE), [x, 1.28, 0.0], [x, 1.56, 0.0], 0.01);
    }
}

/// Hangs by its tail, with its nose at the origin.
fn fish(m: &mut Model) {
    let body = [(0.0, 0.0), (0.05, 0.06), (0.07, 0.16), (0.015, 0.37)];
    let flat = Transform::from_scale(vec3(1.0, 1.0, 0.45));
    m.placed(flat, |m| m.add(matte(FISH), |it| it.lathe(&body, 6)));
    let tail = [(0.012, 0.35), (0.07, 0.45)];
    m.add(matte(FISH).shaded(0.5), |it| it.plate(&tail, 0.008, 0.0));
    m.block(matte(SOOT), [0.012, 0.06, 0.0], [0.02, 0.02, 0.05]);
}

fn nest(m: &mut Model) {
    let bowl = [(1.0, 0.0), (0.9, 0.3), (0.55, 0.1), (0.0, 0.06)];
    m.lathe(matte(STRAW).shaded(0.6), [0.0; 3], &bowl);
    for index in 0..84 {
        let (turns, y) = (0.382 * index as f32, 0.05 + 0.0036 * index as f32);
        let reach = 1.04 - 0.34 * (index as f32 / 84.0).powi(3);
        let branch = [(-0.08, 0.0), (-0.03, 0.04), (0.03, 0.035), (0.09, 0.0)];
        let path = branch.map(|(along, radius): (f32, f32)| {
            let out = reach + along.abs() * m.random(-0.8, 2.0);
            let rise = along.abs() * m.random(-0.5, 1.6);
            (around(turns + along, out, y + rise), radius)
        });
        let paint = m.pick(&[WOOD, DARK_WOOD, PALE_WOOD, matte(STRAW)]);
        tube(m, paint, &path, 4);
    }
    let egg = [0.0, 0.5, 1.0, 1.5, 2.1, 2.7, 3.15].map(|angle: f32| {
        let radius = angle.sin().max(0.0) * (0.23 - 0.025 * angle);
        (radius, 0.25 - 0.25 * angle.cos())
    });
    for (turns, shade) in [(0.1, 1.0), (0.43, 0.8), (0.77, 0.9)] {
        let place = pointing(around(turns, 0.22, 0.05), around(turns, 0.25, 1.0));
        m.placed(place, |m| m.lathe(matte(EGG).shaded(shade), [0.0; 3], &egg));
    }
}

/// A long, horned skull that faces −Z. It is about 1 m long, and as wide across the horns.
fn beast_skull(m: &mut Model) {
    let bone = matte(BONE);
    let cranium = [(0.3, 0.3, 0.0), (0.3, 0.22, 0.2), (0.3, 0.0, 0.26)];
    let snout = [(0.22, -0.24, 0.16), (0.18, -0.56, 0.12), (0.17, -0.62, 0.0)];
    let section = |(y, z, radius)| (vec3(0.0, y, z), radius);
    let head = [cranium.map(section), snout.map(section)].concat();
    tube(m, bone, &head, 8);
    for side in [-1.0, 1.0] {
        let point = |x: f32, y, z| vec3(side * x, y, z);
        m.ball(matte(SOOT), [side * 0.14, 0.37, -0.11], [0.149, 0.15, 0.19]);
        m.block(matte(SOOT), [side * 0.05, 0.19, -0.55], [0.04, 0.07, 0.1]);
        let curve = [(0.14, 0.38), (0.38, 0.46), (0.48, 0.66), (0.42, 0.92)];
        let horn = curve.map(|(x, y)| (point(x, y, 0.12), 0.16 * (0.92 - y)));
        tube(m, matte(ROPE), &horn, 5);
        for z in [-0.52, -0.41, -0.3] {
            let fang = [(point(0.08, 0.17, z), 0.04), (point(0.11, 0.0, z), 0.0)];
            tube(m, bone, &fang, 4);
        }
    }
}

fn ribcage(m: &mut Model) {
    let bone = matte(BONE);
    let spine = |z: f32| vec3(0.0, 1.2 - 0.85 * (z - 0.25).powi(2), z);
    m.placed(at(0.0, 0.0, -0.78), beast_skull);
    let backbone = (0..27).map(|index| {
        let point = spine(-0.72 + 0.08 * index as f32);
        let taper = ((26 - index) as f32 / 4.0).min(1.0);
        (point, taper * [0.085, 0.05][index % 2])
    });
    tube(m, bone.shaded(0.8), &Vec::from_iter(backbone), 5);
    for (index, width) in [0.5, 0.67, 0.75, 0.75, 0.66, 0.5].into_iter().enumerate() {
        let top = spine(-0.32 + 0.25 * index as f32);
        let spike = [(top, 0.06), (top + vec3(0.0, 0.2, 0.08), 0.0)];
        tube(m, bone, &spike, 4);
        for side in [-1.0, 1.0] {
            let rib = [0.0, 0.4, 0.8, 1.2, 1.6, 2.0, 2.4].map(|angle: f32| {
                let y = top.y * (angle.cos() + 0.738) / 1.738;
                let point = vec3(side * width * angle.sin(), y, top.z + 0.05 * angle);
                (point, (0.14 * (2.4 - angle)).min(0.052))
            });
            tube(m, bone, &rib, 4);
        }
    }
}

fn totem(m: &mut Model) {
    let pole = [(0.09, 0.0), (0.07, 1.85), (0.0, 1.95)];
    m.lathe(WOOD, [0.0, 0.0, 0.05], &pole);
    for index in 0..5 {
        let foot = around(index as f32 / 5.0, 0.13, 0.0);
        rock(m, DARK_STONE, foot, Vec3::splat(0.24));
    }
    for (y, scale) in [(1.7, 0.48), (1.2, 0.4), (0.72, 0.36)] {
        let bowed = at(0.0, y, 0.055).with_rotation(Quat::from_rotation_x(-0.75));
        m.placed(bowed.with_scale(Vec3::splat(scale)), beast_skull);
        m.rod(
            matte(OCHRE),
            [0.0, y - 0.3, 0.05],
            [0.0, y - 0.2, 0.05],
            0.1,
        );
    }
    m.rod(WOOD, [-0.25, 1.62, 0.1], [0.25, 1.62, 0.1], 0.02);
    for x in [-0.2, 0.2] {
        let rag = [(0.0, -0.4), (0.045, -0.28), (0.025, 0.0)];
        m.placed(at(x, 1.62, 0.1), |m| {
            m.add(matte(OCHRE), |it| it.plate(&rag, 0.01, 0.0));
        });
    }
}

/// A human skull that faces −Z.
fn skull(m: &mut Model) {
    m.ball(matte(BONE), [0.0, 0.09, 0.01], [0.16, 0.14, 0.19]);
    m.block(matte(BONE), [0.0, 0.0, -0.045], [0.085, 0.07, 0.08]);
    for x in [-0.033, 0.033] {
        let eye = [[x, 0.092, -0.04], [1.1 * x, 0.092, -0.081]];
        m.rod(matte(SOOT), eye[0], eye[1], 0.024);
    }
    m.block(matte(SOOT), [0.0, 0.048, -0.08], [0.018, 0.025, 0.016]);
    m.block(matte(SOOT), [0.0, 0.02, -0.07], [0.088, 0.008, 0.034]);
}

fn bones(m: &mut Model) {
    let side = [1.0, -1.0, 1.0][m.variant as usize];
    let turn = Quat::from_rotation_y(m.random(-0.7, 0.7));
    m.placed(at(0.2 * side, 0.0, -0.18).with_rotation(turn), skull);
    for (x, z, turns) in [(-0.22, -0.1, 0.1), (-0.18, -0.08, 0.36), (0.22, 0.2, 0.45)] {
        let center = vec3(x * side, 0.025, z);
        let half = around(side * turns + m.random(-0.04, 0.04), 0.2, 0.0);
        let ends = [center - half, center + half];
        m.add(matte(BONE), |it| it.rod(ends, 0.017, 5));
        // Two knuckles at each end.
        let across = half.cross(Vec3::Y) * 0.25;
        let profile = [(-1.0, 0.0), (-0.55, 0.029), (0.55, 0.029), (1.0, 0.0)];
        for end in ends {
            let knuckles = profile.map(|(along, radius)| (end + across * along, radius));
            tube(m, matte(BONE), &knuckles, 4);
        }
    }
    for z in [0.3, 0.37] {
        let center = vec3(-0.16 * side, 0.0, z);
        let rib = [(0.08, 0.0), (0.19, 0.016), (0.31, 0.016), (0.42, 0.0)];
        let path = rib.map(|(turns, radius)| (center + around(turns, 0.15, 0.012), radius));
        tube(m, matte(BONE), &path, 3);
    }
}
