//! The props of a smithy.

use std::f32::consts::PI;

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    arms::{LEATHER, STEEL, flat, rolled},
    kitchen::{COPPER, SOOT, hood, masonry, turned},
    lights::{blaze, coals, hoop, wire},
    model::{DARK_STONE, DARK_WOOD, IRON, Model, PALE_WOOD, STONE, WOOD, ember, glossy, matte},
};
use crate::render::meshes::placing::{at, pointing, spaced};

pub(super) const PROPS: &[Entry] = &[
    ("anvil", 1, anvil),
    ("forge", 1, forge),
    ("trough", 1, trough),
    ("grindstone", 1, grindstone),
    ("workbench", 1, workbench),
    ("tools", 1, tools),
    ("ingots", 2, ingots),
];

/// Lighter than `IRON`, so that small parts show in a dim room.
const WORN_IRON: u32 = 0x7c828c;
const BRICK: u32 = 0x8c4630;

/// Hangs from the origin, as do the tongs.
fn hammer(m: &mut Model, length: f32) {
    m.rod(PALE_WOOD, [0.0; 3], [0.0, -length, 0.0], 0.018);
    let size = [0.36 * length, 0.08, 0.07];
    m.block(glossy(WORN_IRON), [0.0, -length - 0.06, 0.0], size);
}

fn tongs(m: &mut Model) {
    for side in [-1.0, 1.0] {
        let arm = [(0.0, 0.0), (0.05, -0.04), (-0.025, -0.5), (-0.05, -0.54)];
        let arm = arm.map(|(x, y)| (side * x, y));
        wire(m, glossy(WORN_IRON), &arm, 0.016);
        let jaw = [arm[3], (-0.015 * side, -0.62)];
        wire(m, glossy(WORN_IRON), &jaw, 0.02);
    }
}

fn anvil(m: &mut Model) {
    let iron = glossy(WORN_IRON).shaded(0.6);
    let stump = [(0.275, 0.0), (0.235, 0.1), (0.23, 0.39), (0.0, 0.39)];
    m.lathe(WOOD, [0.0; 3], &stump);
    m.lathe(PALE_WOOD, [0.0, 0.39, 0.0], &[(0.215, 0.0), (0.0, 0.012)]);
    hoop(m, iron, at(0.0, 0.3, 0.0), 0.235, 0.016);
    let waist = [(0.19, 0.39), (0.08, 0.5), (0.08, 0.57), (0.2, 0.66)];
    flat(m, iron, at(0.0, 0.0, 0.09), &waist, 0.18);
    m.block(iron, [-0.07, 0.66, 0.0], [0.54, 0.09, 0.19]);
    m.block(glossy(STEEL), [-0.1, 0.75, 0.0], [0.6, 0.025, 0.19]);
    let horn = [(0.07, 0.0), (0.055, 0.13), (0.0, 0.29)];
    let place = pointing(vec3(0.16, 0.695, 0.0), vec3(1.0, 0.15, 0.0));
    m.placed(place, |m| m.lathe(iron, [0.0; 3], &horn));
    m.block(ember(0xffa030), [0.08, 0.775, -0.03], [0.2, 0.03, 0.05]);
    m.block(ember(0xd03008), [-0.07, 0.775, -0.03], [0.1, 0.03, 0.05]);
    let lying = at(-0.27, 0.81, -0.2).with_rotation(Quat::from_rotation_x(-PI / 2.0));
    m.placed(lying, |m| hammer(m, 0.26));
}

fn forge(m: &mut Model) {
    let (metal, brick) = (matte(0x48484c), matte(BRICK));
    m.placed(at(0.36, 0.0, 0.0), |m| {
        masonry(m, brick, [0.0, 0.0, 0.02], [1.4, 0.7, 1.24]);
        masonry(m, brick.shaded(0.4), [0.0, 0.7, 0.55], [1.4, 0.95, 0.2]);
        m.block(matte(SOOT), [0.0, 0.7, -0.08], [1.3, 0.06, 1.04]);
        m.block(DARK_STONE, [0.0, 0.7, -0.58], [1.46, 0.09, 0.14]);
        for x in [-0.66, 0.66] {
            m.block(DARK_STONE, [x, 0.7, -0.03], [0.14, 0.14, 0.96]);
            m.rod(metal, [x, 0.84, -0.36], [x, 1.66, -0.36], 0.022);
        }
        m.block(ember(0xe85010), [0.0, 0.15, -0.58], [0.4, 0.2, 0.06]);
        for x in spaced(0.5, 0.1) {
            m.block(metal, [x, 0.13, -0.61], [0.035, 0.24, 0.03]);
        }
        coals(m, [0.0, 0.76, -0.03], 0.5);
        blaze(m, [0.0, 0.8, 0.0], 0.5, 0.35);
        m.block(metal.shaded(0.5), [0.0, 1.65, 0.11], [1.46, 0.1, 1.08]);
        let sizes = [[1.42, 1.05], [0.5, 0.5]];
        hood(m, metal, [0.0, 1.75, 0.65], sizes, 0.45);
        m.rod(metal, [0.0, 2.2, 0.4], [0.0, 2.6, 0.4], 0.21);
    });
    m.placed(at(-0.72, 0.0, -0.3), bellows);
}

/// Its nozzle points along X.
fn bellows(m: &mut Model) {
    for (x, height) in [(-0.15, 0.44), (0.2, 0.58)] {
        m.block(DARK_WOOD, [x, 0.06, 0.0], [0.07, height - 0.06, 0.07]);
        m.block(DARK_WOOD, [x, 0.0, 0.0], [0.1, 0.06, 0.55]);
    }
    m.rod(DARK_STONE, [0.22, 0.62, 0.0], [0.42, 0.62, 0.0], 0.05);
    let leaf = [(0.06, 0.0), (0.26, 0.36), (0.24, 0.5), (0.1, 0.58)];
    // A leaf runs along −X from the hinge, and lies flat.
    let hinged =
        |angle: f32| rolled(0.3, 0.62, 0.0, PI / 2.0 + angle) * turned(0.0, 0.0, 0.0, PI / 2.0);
    for fold in 0..12 {
        let scale = [0.98, 0.86][fold % 2];
        let paint = matte(LEATHER).shaded([1.4, 0.4][fold % 2]);
        let outline = leaf.map(|(half, y)| (half * scale, y * scale));
        flat(m, paint, hinged(0.33 - 0.07 * fold as f32), &outline, 0.04);
    }
    for angle in [0.4, -0.52] {
        flat(m, PALE_WOOD, hinged(angle), &leaf, 0.045);
        flat(m, WOOD, hinged(angle), &[(0.03, 0.58), (0.03, 0.73)], 0.045);
    }
}

fn trough(m: &mut Model) {
    for side in [-1.0, 1.0] {
        for y in [0.06, 0.2, 0.34] {
            let plank = WOOD.shaded(m.random(0.7, 1.3));
            m.block(plank, [0.0, y, side * 0.255], [1.3, 0.14, 0.06]);
            m.block(plank, [side * 0.58, y, 0.0], [0.06, 0.14, 0.45]);
        }
        m.block(DARK_WOOD, [side * 0.42, 0.0, 0.0], [0.12, 0.06, 0.6]);
        for z in [-0.26, 0.26] {
            m.block(IRON, [side * 0.42, 0.06, z], [0.07, 0.43, 0.08]);
        }
    }
    m.block(glossy(0x2c5c74), [0.0, 0.07, 0.0], [1.1, 0.35, 0.45]);
    let place = pointing(vec3(0.63, 0.51, -0.05), vec3(1.0, 0.2, 0.0));
    m.placed(place * turned(0.0, 0.0, 0.0, PI / 2.0), tongs);
}

fn grindstone(m: &mut Model) {
    let iron = glossy(WORN_IRON);
    let axis = [-0.08, 0.08].map(|x| vec3(x, 0.67, 0.0));
    m.add(STONE, |it| it.rod(axis, 0.38, 18));
    m.rod(DARK_WOOD, [-0.1, 0.67, 0.0], [0.1, 0.67, 0.0], 0.09);
    let crank = [(-0.22, 0.67), (0.24, 0.67), (0.24, 0.86), (0.27, 0.86)];
    wire(m, iron, &crank, 0.02);
    m.rod(PALE_WOOD, [0.25, 0.86, 0.0], [0.35, 0.86, 0.0], 0.028);
    for side in [-1.0, 1.0] {
        m.block(WOOD, [side * 0.16, 0.5, 0.0], [0.08, 0.1, 1.06]);
        m.block(DARK_WOOD, [side * 0.16, 0.6, 0.0], [0.07, 0.11, 0.16]);
        m.block(DARK_WOOD, [0.0, 0.22, side * 0.44], [0.48, 0.06, 0.05]);
        m.block(DARK_WOOD, [0.0, 0.51, side * 0.47], [0.24, 0.08, 0.08]);
        for z in [-0.5, 0.5] {
            let top = [side * 0.16, 0.53, 0.78 * z];
            m.rod(WOOD, [side * 0.3, 0.005, z], top, 0.042);
        }
    }
}

fn workbench(m: &mut Model) {
    let iron = glossy(WORN_IRON);
    for z in spaced(0.8, 0.2) {
        let plank = WOOD.shaded(m.random(0.9, 1.4));
        m.block(plank, [0.08, 0.79, z], [1.84, 0.11, 0.2]);
    }
    for (x, z) in [(-0.72, -0.3), (-0.72, 0.3), (0.86, -0.3), (0.86, 0.3)] {
        m.block(DARK_WOOD, [x, 0.0, z], [0.13, 0.79, 0.13]);
    }
    m.block(WOOD, [0.07, 0.18, 0.0], [1.6, 0.05, 0.64]);
    m.block(DARK_WOOD, [0.07, 0.62, 0.0], [1.56, 0.17, 0.66]);
    for x in [-0.25, 0.4] {
        m.block(PALE_WOOD, [x, 0.645, -0.34], [0.5, 0.12, 0.02]);
        m.ball(iron, [x, 0.705, -0.36], [0.045; 3]);
        m.placed(at(0.0, 0.23, -0.1), |m| ingot(m, WORN_IRON, x));
    }
    // The vice: two jaws, a screw and its handle.
    for x in [-0.86, -0.94] {
        m.block(iron, [x, 0.8, -0.24], [0.04, 0.095, 0.22]);
        m.rod(iron, [-0.78, 0.35, -0.24], [x, 0.82, -0.24], 0.03);
    }
    m.rod(iron, [-0.99, 0.72, -0.24], [-0.78, 0.72, -0.24], 0.02);
    m.rod(iron, [-0.98, 0.6, -0.34], [-0.98, 0.82, -0.16], 0.013);
}

fn tools(m: &mut Model) {
    m.block(WOOD, [0.0, 0.66, 0.03], [1.5, 0.14, 0.04]);
    for (index, x) in spaced(1.44, 0.24).enumerate() {
        m.rod(DARK_WOOD, [x, 0.7, 0.02], [x, 0.7, -0.05], 0.014);
        m.placed(at(x, 0.72, -0.01), |m| match index {
            0 => hammer(m, 0.66),
            3 => hammer(m, 0.42),
            1 | 4 => tongs(m),
            _ => horseshoes(m),
        });
    }
}

fn horseshoes(m: &mut Model) {
    m.block(DARK_WOOD, [0.0, -0.52, 0.045], [0.12, 0.46, 0.03]);
    for y in [-0.18, -0.4] {
        for angle in spaced(1.55 * PI, 0.7) {
            let place = rolled(0.0, y, 0.03, angle + PI);
            let segment = [(0.018, 0.05), (0.031, 0.085)];
            flat(m, glossy(STEEL), place, &segment, 0.015);
        }
    }
}

/// Lies along Z.
fn ingot(m: &mut Model, color: u32, x: f32) {
    let paint = glossy(color).shaded(m.random(0.65, 1.1));
    let place = at(x, 0.0, 0.0).with_rotation(Quat::from_rotation_x(-PI / 2.0));
    let size = vec3(0.14, 0.4, 0.08);
    m.placed(place, |m| {
        m.add(paint, |it| it.tablet(Vec3::ZERO, size, 0.02));
    });
}

fn ingots(m: &mut Model) {
    for x in [-0.36, 0.0, 0.36] {
        m.block(DARK_WOOD, [x, 0.0, 0.0], [0.08, 0.04, 0.58]);
    }
    for z in spaced(0.6, 0.15) {
        m.block(WOOD, [0.0, 0.04, z], [0.9, 0.03, 0.135]);
    }
    let colors = [[STEEL, COPPER], [COPPER, STEEL]][m.variant as usize];
    for layer in 0..4 {
        let (y, count) = (0.07 + 0.08 * layer as f32, 5 - layer);
        let angle = m.random(-0.08, 0.08);
        m.placed(turned(0.0, y, 0.0, angle), |m| {
            for x in spaced(0.16 * count as f32, 0.16) {
                ingot(m, colors[layer / 3], x);
            }
        });
    }
}
