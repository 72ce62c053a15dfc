//! The furniture of libraries and laboratories.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};

use super::{
    Entry, Model,
    household::{BLUE, GOLD, GREEN, LINEN, RED, corners, decal, prism, profile, sideways},
    model::{DARK_STONE, DARK_WOOD, PALE_WOOD, Paint, WOOD, ember, glossy, matte},
};
use crate::{
    geometry::Block,
    grid::Direction,
    render::meshes::placing::{at, pointing, spaced},
};

pub(super) const PROPS: &[Entry] = &[
    ("bookcase", 3, bookcase),
    ("desk", 1, desk),
    ("lectern", 1, lectern),
    ("books", 1, books),
    ("globe", 1, globe),
    ("flasks", 1, flasks),
    ("still", 1, still),
    ("potion_shelves", 3, potion_shelves),
];

const BINDINGS: [u32; 7] = [RED, BLUE, GREEN, 0x7a4a26, 0xb08c50, 0x5c3060, 0x662018];
const POTIONS: [u32; 5] = [0x50e060, 0xe83848, 0x40a0f0, 0xf0b030, 0xb858e8];
const INK: u32 = 0x4a3c30;
const GLASS: u32 = 0x9cbcc0;
const COPPER: u32 = 0xc8703c;
const CORK: u32 = 0xa88050;
const SEA: u32 = 0x306c94;
const LAND: u32 = 0x98a058;
const COALS: u32 = 0xff7420;

/// An open case, 0.42 deep, with a shelf whose top is at each of `levels`.
fn case(m: &mut Model, width: f32, height: f32, levels: &[f32]) {
    let (inside, top) = (width - 0.14, height - 0.08);
    for x in [0.045 - width / 2.0, width / 2.0 - 0.045] {
        m.block(WOOD, [x, 0.0, 0.015], [0.05, top, 0.39]);
    }
    m.block(DARK_WOOD.shaded(0.6), [0.0, 0.0, 0.2], [inside, top, 0.02]);
    m.block(DARK_WOOD, [0.0, 0.0, -0.005], [width, 0.1, 0.41]);
    m.block(WOOD, [0.0, top, 0.0], [width, 0.08, 0.42]);
    for y in levels {
        m.block(WOOD, [0.0, y - 0.04, 0.01], [inside, 0.04, 0.36]);
    }
}

/// An upright book, without the faces that its shelf hides.
fn shelved_book(m: &mut Model, size: Vec3) {
    let cover = matte(m.pick(&BINDINGS)).shaded(m.random(0.7, 1.3));
    let center = size.with_x(0.0) / 2.0;
    let block = Block { center, size };
    for side in [Direction::North, Direction::East, Direction::West] {
        m.add(cover, |it| it.face(block, side));
    }
    m.add(matte(LINEN).shaded(0.5), |it| it.face(block, Direction::Up));
    let (half, trim) = (size.x / 2.0, m.pick(&[GOLD, GOLD, INK]));
    let band = [(half, 0.0), (half, m.random(0.012, 0.03))];
    for part in [0.15, 0.75] {
        decal(m, matte(trim), [0.0, part * size.y, -0.002], &band);
    }
}

fn bookcase(m: &mut Model) {
    let levels = [0.14, 0.56, 0.98, 1.4, 1.82];
    case(m, 1.2, 2.3, &levels);
    for y in levels {
        let (mut x, end) = (-0.53, m.pick(&[0.44, 0.44, 0.3, 0.2]));
        while x < end {
            let size = vec3(m.random(0.05, 0.09), m.random(0.24, 0.35), 0.3);
            let place = at(x + size.x / 2.0, y, m.random(-0.16, -0.12));
            m.placed(place, |m| shelved_book(m, size));
            x += size.x;
        }
        // One book leans into the gap.
        if x < 0.38 {
            let place = pointing(vec3(x + 0.115, y + 0.008, -0.14), vec3(-0.4, 1.0, 0.0));
            m.placed(place, |m| shelved_book(m, vec3(0.06, 0.25, 0.3)));
        }
    }
}

fn desk(m: &mut Model) {
    m.block(WOOD.shaded(1.3), [0.0, 0.75, 0.0], [1.5, 0.05, 0.75]);
    m.block(DARK_WOOD, [0.0, 0.56, 0.01], [0.58, 0.19, 0.64]);
    m.block(WOOD, [0.0, 0.2, 0.3], [0.58, 0.36, 0.03]);
    let drawer = |m: &mut Model, x: f32, y: f32, width: f32| {
        m.block(PALE_WOOD, [x, y, -0.325], [width, 0.16, 0.03]);
        m.ball(glossy(GOLD), [x, y + 0.08, -0.352], [0.045; 3]);
    };
    drawer(m, 0.0, 0.575, 0.52);
    for x in [-0.5, 0.5] {
        m.block(DARK_WOOD, [x, 0.1, 0.01], [0.42, 0.65, 0.66]);
        m.block(WOOD, [x, 0.0, 0.01], [0.46, 0.1, 0.7]);
        m.block(WOOD, [x, 0.18, 0.02], [0.44, 0.49, 0.52]);
        m.block(WOOD, [x, 0.18, 0.34], [0.3, 0.49, 0.02]);
        for y in [0.155, 0.365, 0.575] {
            drawer(m, x, y, 0.35);
        }
    }
}

/// An open book that lies on the origin, 0.5 wide and 0.34 deep.
fn open_book(m: &mut Model) {
    m.block(matte(RED), [0.0; 3], [0.5, 0.012, 0.34]);
    let pages = [(0.117, 0.0), (0.11, 0.022), (0.085, 0.04)];
    for x in [-0.115, 0.115] {
        prism(m, matte(LINEN), [x, 0.012, 0.0], 0.31, &pages);
        for z in spaced(0.24, 0.04) {
            let half = m.random(0.055, 0.078);
            let line = corners(half, 0.006).map(|it| Vec2::new(x + it.0, z + it.1));
            m.add(matte(INK), |it| it.polygon(&line, 0.054, 1.0));
        }
    }
    m.block(matte(RED), [0.0, 0.012, 0.0], [0.02, 0.024, 0.33]);
}

fn lectern(m: &mut Model) {
    let foot = [(0.24, 0.0), (0.24, 0.05), (0.08, 0.14)];
    for place in [Transform::IDENTITY, sideways()] {
        m.placed(place, |m| prism(m, DARK_WOOD, [0.0; 3], 0.1, &foot));
    }
    let radii = [0.11, 0.045, 0.085, 0.05, 0.04, 0.075, 0.05];
    let column = profile(radii, [0.0, 0.22, 0.38, 0.6, 0.84, 0.93, 1.09]);
    m.lathe(WOOD, [0.0; 3], &column);
    let slope = pointing(vec3(0.0, 1.06, 0.01), vec3(0.0, 1.0, -0.65));
    m.placed(slope, |m| {
        m.block(WOOD, [0.0; 3], [0.6, 0.045, 0.46]);
        m.block(DARK_WOOD, [0.0, 0.045, -0.21], [0.6, 0.035, 0.04]);
        m.placed(at(0.0, 0.045, -0.02), open_book);
    });
}

fn books(m: &mut Model) {
    let pile = [(BLUE, 0.1), (GREEN, -0.16), (BINDINGS[3], 0.2)];
    for (level, (dye, angle)) in pile.into_iter().enumerate() {
        let place = at(0.0, 0.066 * level as f32, 0.0);
        m.placed(place.with_rotation(Quat::from_rotation_y(angle)), |m| {
            m.block(matte(LINEN), [0.0, 0.012, 0.0], [0.34, 0.042, 0.25]);
            m.block(matte(dye), [0.0, 0.012, -0.13], [0.36, 0.042, 0.01]);
            for y in [0.0, 0.054] {
                m.block(matte(dye), [0.0, y, 0.0], [0.36, 0.012, 0.27]);
            }
            for x in [-0.11, 0.11] {
                m.block(matte(GOLD), [x, 0.006, -0.135], [0.02, 0.054, 0.006]);
            }
        });
    }
    m.placed(at(0.0, 0.198, 0.0).with_scale(Vec3::splat(0.88)), open_book);
}

fn globe(m: &mut Model) {
    let radii = [0.0, 0.3, 0.28, 0.08, 0.045, 0.09, 0.035, 0.07, 0.0];
    let heights = [0.0, 0.0, 0.05, 0.1, 0.2, 0.34, 0.54, 0.62, 0.63];
    m.lathe(WOOD, [0.0; 3], &profile(radii, heights));
    let meridian = pointing(vec3(0.0, 0.95, 0.0), Vec3::Z);
    m.placed(meridian, |m| {
        m.add(glossy(GOLD), |it| it.ring(0.33, 0.018, 16))
    });
    let arc = |radius: f32, angle: f32| (radius * angle.sin().max(0.0), radius * angle.cos());
    let sphere = Vec::from_iter((0..=8).rev().map(|it| arc(0.28, it as f32 * TAU / 16.0)));
    m.placed(pointing(meridian.translation, vec3(0.4, 1.0, 0.0)), |m| {
        m.rod(glossy(GOLD), [0.0, -0.36, 0.0], [0.0, 0.36, 0.0], 0.014);
        m.add(matte(SEA), |it| it.lathe(&sphere, 16));
        // Each continent is a chain of overlapping caps.
        for (longitude, south) in [(0.0, -0.1), (1.5, -0.9), (3.0, 0.2), (4.5, -0.7)] {
            for part in [0.0, 0.15, 0.3, 0.45, 0.6, 0.8, 1.0] {
                let (x, z) = (longitude + m.random(-0.6, 0.6) * (1.2 - part)).sin_cos();
                let way = vec3(x, 1.0 + (south - 1.0) * part, z);
                let cap = [(0.0, 0.0), arc(0.281, 0.38 - 0.16 * part), (0.0, 0.29)];
                let place = pointing(Vec3::ZERO, way);
                m.placed(place, |m| m.add(matte(LAND), |it| it.lathe(&cap, 7)));
            }
        }
    });
}

/// Joins points with rods.
fn pipe(m: &mut Model, paint: Paint, points: &[[f32; 3]], radius: f32) {
    for &[from, to] in points.array_windows() {
        // Overlapping ends close the bends.
        let [from, to] = [from, to].map(Vec3::from);
        let overlap = (to - from).clamp_length_max(0.4 * radius);
        let ends = [from - overlap, to + overlap];
        m.add(paint, |it| it.rod(ends, radius, 5));
    }
}

/// A round or conical flask, half full of a glowing potion.
fn flask(m: &mut Model, potion: usize, foot: [f32; 3], radius: f32, is_round: bool) {
    let radii = if is_round {
        [0.0, 0.6, 1.0, 0.95, 0.6, 0.22, 0.22, 0.34, 0.0]
    } else {
        [0.0, 1.0, 1.0, 0.6, 0.42, 0.25, 0.25, 0.36, 0.0]
    };
    let heights = [0.0, 0.0, 0.55, 1.25, 1.7, 1.95, 2.7, 2.85, 2.85];
    let shape = profile(radii, heights).map(|it| (it.0 * radius, it.1 * radius));
    m.placed(Transform::from_translation(foot.into()), |m| {
        m.add(ember(POTIONS[potion]), |it| it.lathe(&shape[..4], 8));
        m.add(glossy(GLASS), |it| it.lathe(&shape[3..], 8));
    });
}

fn flasks(m: &mut Model) {
    // A flask on a stand, over a candle, drips into another.
    flask(m, 0, [-0.3, 0.17, 0.06], 0.115, true);
    for (x, z) in corners(0.1, 0.1) {
        let top = [0.6 * x - 0.3, 0.21, 0.6 * z + 0.06];
        m.rod(glossy(COPPER), [x - 0.3, 0.0, z + 0.06], top, 0.01);
    }
    m.rod(matte(LINEN), [-0.3, 0.0, 0.06], [-0.3, 0.07, 0.06], 0.03);
    m.flame([-0.3, 0.07, 0.06], 0.05, 0.1);
    let tube = [(-0.3, 0.49), (-0.24, 0.535), (0.03, 0.42), (0.06, 0.3)];
    pipe(m, glossy(GLASS), &tube.map(|(x, y)| [x, y, 0.06]), 0.012);
    flask(m, 4, [0.06, 0.0, 0.06], 0.11, false);
    flask(m, 1, [-0.1, 0.0, -0.14], 0.07, true);
    flask(m, 2, [0.33, 0.0, 0.13], 0.09, true);
    m.block(WOOD, [0.3, 0.0, -0.14], [0.29, 0.045, 0.09]);
    for (potion, x) in [(3, 0.21), (0, 0.3), (1, 0.39)] {
        m.rod(
            ember(POTIONS[potion]),
            [x, 0.04, -0.14],
            [x, 0.15, -0.14],
            0.022,
        );
        m.rod(glossy(GLASS), [x, 0.15, -0.14], [x, 0.21, -0.14], 0.023);
    }
}

fn still(m: &mut Model) {
    let copper = glossy(COPPER);
    m.block(DARK_STONE.shaded(1.6), [-0.24, 0.0, 0.0], [0.76, 0.42, 0.8]);
    m.block(DARK_STONE, [-0.24, 0.42, 0.0], [0.82, 0.08, 0.86]);
    let arch = [(0.19, 0.0), (0.19, 0.18), (0.1, 0.28)];
    decal(m, ember(COALS), [-0.24, 0.05, -0.403], &arch);
    for x in spaced(0.36, 0.09) {
        m.block(
            DARK_STONE.shaded(0.2),
            [x - 0.24, 0.03, -0.405],
            [0.025, 0.31, 0.02],
        );
    }
    let radii = [0.28, 0.39, 0.39, 0.29, 0.11, 0.11, 0.2, 0.18, 0.06, 0.04];
    let heights = [0.0, 0.15, 0.38, 0.57, 0.68, 0.8, 0.9, 1.03, 1.17, 1.28];
    m.lathe(copper, [-0.24, 0.5, 0.0], &profile(radii, heights));
    for (y, radius) in [(0.85, 0.4), (1.22, 0.13)] {
        let band = profile([0.0, radius, radius, 0.0], [0.0, 0.0, 0.04, 0.04]);
        m.lathe(glossy(GOLD), [-0.24, y, 0.0], &band);
    }
    let neck = [
        (-0.24, 1.74),
        (-0.2, 1.83),
        (-0.08, 1.85),
        (0.48, 1.64),
        (0.6, 1.5),
    ];
    pipe(m, copper, &neck.map(|(x, y)| [x, y, 0.0]), 0.04);
    let coil = Vec::from_iter((0..=40).map(|step| {
        let (z, x) = (step as f32 * TAU / 8.0).sin_cos();
        [0.43 + 0.17 * x, 1.52 - 0.022 * step as f32, 0.17 * z]
    }));
    pipe(m, copper, &coil, 0.028);
    pipe(
        m,
        copper,
        &[coil[40], [0.43, 0.56, 0.0], [0.43, 0.46, 0.0]],
        0.028,
    );
    flask(m, 0, [0.43, 0.0, 0.0], 0.17, true);
}

fn potion_shelves(m: &mut Model) {
    let levels = [0.14, 0.6, 1.05, 1.5];
    case(m, 1.6, 2.0, &levels);
    for y in levels {
        for x in spaced(1.42, 0.24) {
            let (radius, height) = (m.random(0.065, 0.11), m.random(0.2, 0.33));
            let shapes = [[1.0, 1.0, 0.3], [0.5, 1.1, 0.25], [1.1, 0.65, 0.25]];
            let [base, belly, neck] = m.pick(&shapes).map(|it| it * radius);
            let heights = [0.0, 0.45, 0.7, 1.0].map(|it| it * height);
            let bottle = profile([base, belly, neck, neck], heights);
            let top = height + 0.035;
            let cork = [(neck, height), (neck, top), (0.0, top)];
            let potion = m.pick(&POTIONS);
            let paint = m.pick(&[glossy(potion).shaded(0.6), ember(potion).shaded(0.6)]);
            let place = at(x + m.random(-0.015, 0.015), y, m.random(-0.06, 0.02));
            m.placed(place, |m| {
                m.add(paint, |it| it.lathe(&bottle, 6));
                m.add(matte(CORK), |it| it.lathe(&cork, 6));
            });
        }
    }
}
