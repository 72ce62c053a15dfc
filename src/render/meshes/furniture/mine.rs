//! The track, timbers and tools of a mine.

use bevy::{math::vec3, prelude::*};

use super::{
    Entry,
    cavern::{around, rock, tube},
    model::{DARK_STONE, DARK_WOOD, IRON, Model, PALE_WOOD, WOOD, glossy},
};
use crate::render::meshes::placing::{at, pointing, spaced};

pub(super) const PROPS: &[Entry] = &[
    ("mine_cart", 1, mine_cart),
    ("rails", 1, rails),
    ("ore_pile", 2, ore_pile),
    ("shoring", 1, shoring),
    ("picks", 1, picks),
];

const ORE_COLORS: [u32; 2] = [0xf5c030, 0xe8843c];
const WASTE_ROCK: u32 = 0x55504c;
const STEEL: u32 = 0x9298a0;
const HALF_GAUGE: f32 = 0.35;

fn mine_cart(m: &mut Model) {
    // The tub has four flared sides, each of three planks in an iron frame.
    let corner = |side: usize, y: f32, out: f32| {
        let [x, z] = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]][side % 4];
        vec3(x * (0.27 + 0.22 * y + out), y, z * (0.48 + 0.22 * y + out))
    };
    for side in 0..4 {
        let edge = |y, out| [side, side + 1].map(|it| corner(it, y, out));
        for (y, shade) in [(0.36, 1.0), (0.52, 0.7), (0.68, 1.15)] {
            let ([a, b], [d, c]) = (edge(y, 0.0), edge(y + 0.16, 0.0));
            m.add(WOOD.shaded(shade), |it| it.quad([a, b, c, d]));
        }
        let (low, high) = (edge(0.36, 0.0), edge(0.84, 0.0));
        for bar in [low, high, [low[0], high[0]]] {
            m.add(IRON.shaded(2.0), |it| it.rod(bar, 0.04, 4));
        }
    }
    m.block(DARK_WOOD, [0.0, 0.18, 0.0], [0.5, 0.12, 1.44]);
    m.block(DARK_WOOD, [0.0, 0.3, 0.0], [0.56, 0.06, 1.1]);
    m.add(DARK_WOOD, |it| {
        it.quad([0, 1, 2, 3].map(|it| corner(it, 0.83, 0.0)))
    });
    for z in [-0.36, 0.36] {
        m.rod(IRON, [-0.42, 0.18, z], [0.42, 0.18, z], 0.035);
        for side in [-1.0, 1.0] {
            cart_wheel(m, vec3(side * HALF_GAUGE, 0.18, z));
        }
    }
    for z in [-0.25, 0.25] {
        cargo(m, z);
    }
}

/// A flanged wheel, which faces away from the middle of the track.
fn cart_wheel(m: &mut Model, center: Vec3) {
    let rim = [
        (0.0, -0.04),
        (0.18, -0.04),
        (0.15, -0.02),
        (0.15, 0.04),
        (0.1, 0.04),
    ];
    m.placed(pointing(center, Vec3::X * center.x), |m| {
        m.add(glossy(STEEL).shaded(0.6), |it| it.lathe(&rim, 10));
        m.add(IRON, |it| it.lathe(&[(0.1, 0.04), (0.0, 0.01)], 10));
    });
}

/// Half of the cart's load.
fn cargo(m: &mut Model, z: f32) {
    let stone = glossy(WASTE_ROCK);
    rock(m, stone, vec3(0.0, 0.8, z * 0.7), vec3(0.58, 0.24, 0.7));
    for index in 0..9 {
        let paint = [glossy(ORE_COLORS[0]), stone][index % 2];
        let (reach, y) = if index < 7 { (0.25, 0.8) } else { (0.1, 0.92) };
        let foot = around(0.43 * index as f32, reach, y) + Vec3::Z * z;
        rock(m, paint, foot, vec3(0.3, 0.18, 0.3));
    }
}

fn rails(m: &mut Model) {
    for z in spaced(1.5, 0.375) {
        let (paint, width) = (WOOD.shaded(m.random(0.7, 1.1)), m.random(0.92, 1.0));
        m.block(paint, [0.0, 0.0, z], [width, 0.012, 0.16]);
        for x in [-HALF_GAUGE, HALF_GAUGE] {
            m.block(IRON, [x, 0.012, z], [0.13, 0.007, 0.09]);
        }
    }
    for x in [-HALF_GAUGE, HALF_GAUGE] {
        m.block(glossy(STEEL), [x, 0.002, 0.0], [0.05, 0.028, 1.5]);
    }
}

fn ore_pile(m: &mut Model) {
    let stone = DARK_STONE.shaded(0.6);
    let metal = glossy(ORE_COLORS[m.variant as usize]);
    rock(m, stone, Vec3::ZERO, vec3(1.1, 0.62, 0.95));
    for index in 0..32 {
        let height = index as f32 / 31.0;
        let way = around(
            0.382 * index as f32,
            (1.0 - height).sqrt(),
            height.powf(1.5),
        );
        let (paint, width) = [(stone, 0.38), (metal, 0.28)][index % 2];
        let size = vec3(width, 0.23, width);
        rock(m, paint, way * vec3(0.58, 0.57, 0.49), size);
    }
}

fn shoring(m: &mut Model) {
    m.block(WOOD, [0.0, 2.34, 0.0], [2.3, 0.26, 0.34]);
    for side in [-1.0, 1.0] {
        let x = side * 0.95;
        m.block(DARK_WOOD, [x, 0.0, 0.0], [0.38, 0.12, 0.4]);
        m.block(WOOD, [x, 0.12, 0.0], [0.26, 2.22, 0.28]);
        let (center, size) = (vec3(side * 0.63, 2.11, 0.0), vec3(0.15, 0.8, 0.16));
        let turn = Quat::from_rotation_z(side * 0.785);
        m.add(WOOD.shaded(0.8), |it| it.turned_block(center, size, turn));
        m.block(IRON, [x, 0.45, 0.0], [0.28, 0.08, 0.3]);
        m.block(IRON, [x, 2.1, -0.155], [0.1, 0.42, 0.05]);
        for y in [2.17, 2.45] {
            m.rod(glossy(STEEL), [x, y, -0.195], [x, y, -0.17], 0.025);
        }
    }
    // Boards behind the posts hold back the wall.
    for y in [0.4, 0.8, 1.2, 1.6, 2.0] {
        let center = vec3(m.random(-0.04, 0.04), y, 0.17);
        let size = vec3(2.2, m.random(0.18, 0.27), 0.06);
        let turn = Quat::from_rotation_z(m.random(-0.04, 0.04));
        let paint = DARK_WOOD.shaded(m.random(0.9, 1.5));
        m.add(paint, |it| it.turned_block(center, size, turn));
    }
}

fn picks(m: &mut Model) {
    let leaning = |x| at(x, 0.005, -0.16).with_rotation(Quat::from_rotation_x(0.3));
    m.placed(leaning(-0.13), |m| {
        m.rod(PALE_WOOD, [0.0; 3], [0.0, 1.1, 0.0], 0.026);
        m.block(IRON, [0.0, 0.98, 0.0], [0.08, 0.1, 0.07]);
        let head = [-1.0, -0.66, -0.3, 0.0, 0.3, 0.66, 1.0].map(|it: f32| {
            let point = vec3(0.32 * it, 1.04 - 0.14 * it * it, 0.0);
            (point, 0.042 * (1.0 - it * it))
        });
        tube(m, glossy(STEEL), &head, 4);
    });
    m.placed(leaning(0.32), |m| {
        let blade = [(0.01, 0.0), (0.09, 0.07), (0.13, 0.17), (0.13, 0.34)];
        m.add(glossy(STEEL), |it| it.plate(&blade, 0.012, 0.005));
        m.rod(IRON, [0.0, 0.22, 0.0], [0.0, 0.44, 0.0], 0.028);
        m.rod(PALE_WOOD, [0.0, 0.44, 0.0], [0.0, 0.98, 0.0], 0.022);
        m.rod(PALE_WOOD, [-0.08, 1.1, 0.0], [0.08, 1.1, 0.0], 0.02);
        for x in [-0.07, 0.07] {
            m.rod(IRON, [0.0, 0.96, 0.0], [x, 1.1, 0.0], 0.014);
        }
    });
}
