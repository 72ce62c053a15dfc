//! What each [`Pattern`] shows at each place of its texture.

use std::f32::consts::TAU;

use bevy::{math::vec2, prelude::*};

use super::{
    noise::{Row, Spot, hash, patches, ramp, tiling, wrap},
    theme::Pattern,
};

/// The boards across the texture of [`Pattern::Planks`].
pub(crate) const PLANKS: i32 = 9;

/// One place of a texture.
#[derive(Clone, Copy, Default)]
pub(super) struct Texel {
    /// In thousandths of the texture's side.
    pub(super) height: f32,
    /// What its colour is multiplied by.
    pub(super) shade: f32,
    /// Its share of the accent.
    pub(super) accent: f32,
    /// From −1, bluer, to 1, redder.
    pub(super) warmth: f32,
}

impl Pattern {
    /// A row of its texture, counted from the top. Rows repeat past the bottom.
    pub(super) fn row(self, index: usize) -> Vec<Texel> {
        let pixels = self.pixels();
        let y = ((index % pixels) as f32 + 0.5) / pixels as f32;
        let row = Row { y, pixels };
        match self {
            Self::Masonry => stones(row, 12, 6, 0.9),
            Self::Ashlar => stones(row, 5, 2, 1.1),
            Self::Bricks => stones(row, 26, 10, 0.5),
            Self::Grain => texels(row, grain()),
            Self::Flagstones => stones(row, 7, 6, 0.55),
            Self::Planks => texels(row, planks()),
            Self::Rock => rock(row),
            Self::Gravel => gravel(row),
            Self::Leaves => leaves(row),
            Self::Panels => panels(row),
            Self::Plain => plain(row, 1.0),
            Self::Paint => plain(row, 0.1),
        }
    }

    /// The side of its texture.
    pub(super) fn pixels(self) -> usize {
        match self {
            Self::Plain | Self::Paint | Self::Grain => 256,
            Self::Planks | Self::Ashlar => 512,
            _ => 1024,
        }
    }
}

/// Paints each pixel of a row, given its index and its place in the unit square.
fn texels(row: Row, mut texel: impl FnMut(usize, Vec2) -> Texel) -> Vec<Texel> {
    (0..row.pixels).map(|x| texel(x, row.place(x))).collect()
}

/// Given a place, a count and a salt: which of so many uneven parts of 0 to 1 the place lies in,
/// and how far it is from that one's ends.
fn parts(unevenness: f32) -> impl FnMut(f32, i32, i32) -> (i32, f32) {
    // The next place is usually in the same part, so its ends are kept.
    let (mut key, mut index, mut from, mut to) = ((0, 0), 0, 0.0, 0.0);
    move |at, count, salt| {
        if key != (count, salt) || at < from || at >= to {
            let start = |it| {
                (it as f32 + unevenness * (hash(wrap(it, count), 7, salt) - 0.5)) / count as f32
            };
            let near = (at * count as f32).round() as i32;
            let part = near - i32::from(at < start(near));
            (key, index) = ((count, salt), wrap(part, count));
            (from, to) = (start(part), start(part + 1));
        }
        (index, (at - from).min(to - at))
    }
}

/// Courses of stones with worn edges, each leaning a little its own way.
fn stones(row: Row, courses: i32, across: i32, wear: f32) -> Vec<Texel> {
    let (lumps, grit) = (row.tiling([22, 22], 3, 1), row.tiling([330, 330], 1, 2));
    let (bend_x, bend_y) = (row.tiling([14, 14], 2, 3), row.tiling([14, 14], 2, 4));
    let (damp, mut flakes) = (row.tiling([5, 5], 3, 8), tiling([13, 17], 3, 7));
    let (mut course, mut stone) = (parts(0.45), parts(0.7));
    texels(row, |x, at| {
        let (lumps, grit) = (lumps[x], grit[x]);
        let bent = at + 0.0022 * vec2(bend_x[x], bend_y[x]);
        let (row, down) = course(bent.y, courses, 5);
        let count = (across + (3.0 * hash(row, 0, 6)) as i32 - 1).max(2);
        let (col, along) = stone(bent.x + hash(row, 1, 6), count, 10 + row);
        let roll = |which| hash(col, row, which);
        // A corner is rounded over this far.
        let round = 0.009;
        let corner = vec2(round - along, round - down).max(Vec2::ZERO).length();
        let inset = (round - corner).min(along.min(down)) + 0.0012 * wear * lumps;
        let (face, bevel) = (ramp(0.0007, 0.0017, inset), ramp(0.0008, 0.0062, inset));
        let flakes = ramp(0.1, 0.16, flakes(at + roll(4)));
        let damp = damp[x] + 0.35 * (1.0 - bevel) + 0.25 * grit;
        Texel {
            height: bevel * (2.6 + 1.8 * roll(1))
                + wear * (2.1 * lumps - 0.5 * flakes)
                + 0.16 * grit,
            shade: (0.42.lerp(0.78 + 0.36 * roll(2), face) - 0.07 * flakes)
                * (1.0 + 0.2 * lumps + 0.09 * grit),
            accent: 0.7 * ramp(0.15, 0.8, damp),
            warmth: face * (2.0 * roll(3) - 1.0),
        }
    })
}

/// It runs downwards.
fn grain() -> impl FnMut(usize, Vec2) -> Texel {
    let (mut bend, mut lines) = (tiling([6, 4], 1, 4), tiling([36, 2], 2, 5));
    let mut stains = tiling([11, 3], 2, 7);
    move |_, at| {
        let bent = at + Vec2::X * 0.012 * bend(at);
        let lines = lines(bent);
        Texel {
            height: 0.9 * lines,
            shade: 1.0 + 0.16 * lines,
            accent: 0.6 * ramp(0.0, 0.8, stains(bent) - 0.4 * lines),
            warmth: 0.0,
        }
    }
}

fn planks() -> impl FnMut(usize, Vec2) -> Texel {
    let (mut board, mut grain) = (parts(0.35), grain());
    move |x, at| {
        let (board, across) = board(at.x, PLANKS, 1);
        let roll = |which| hash(board, 0, which);
        let wood = grain(x, at + vec2(roll(2), roll(3)));
        let face = ramp(0.001, 0.005, across);
        Texel {
            height: 3.5 * face + wood.height,
            shade: 0.3.lerp(0.82 + 0.3 * roll(4), face) * wood.shade,
            warmth: roll(5) - 0.5,
            ..wood
        }
    }
}

/// Beds of tilted plates, large and small, each of which shades the one below.
fn rock(row: Row) -> Vec<Texel> {
    let (bend_x, bend_y) = (row.tiling([5, 5], 4, 1), row.tiling([4, 5], 4, 2));
    let (lumps, grit) = (row.tiling([9, 14], 4, 5), row.tiling([340, 340], 1, 6));
    let (broken, damp) = (row.tiling([7, 7], 1, 7), row.tiling([4, 4], 3, 8));
    let (mut large, mut small) = (patches([4, 7], 3), patches([13, 22], 4));
    let mut beds = tiling([1, 11], 2, 9);
    let plate = |(spot, offset, inset): (Spot, Vec2, f32)| {
        let lean = vec2(1.4 * spot.roll(1) - 0.7, 1.2 * spot.roll(2) - 0.2);
        let height = ramp(0.0, 0.14, inset) * (0.4 + lean.dot(offset));
        let is_under = ramp(0.2, -0.2, offset.y);
        (height, is_under * ramp(0.16, 0.0, inset), spot.roll(3))
    };
    texels(row, |x, at| {
        let bent = at + 0.045 * vec2(bend_x[x], bend_y[x]);
        let (large, deep, tone) = plate(large(bent));
        let (small, shallow, fleck) = plate(small(bent));
        let (lumps, grit, broken) = (lumps[x], grit[x], ramp(-0.4, 0.3, broken[x]));
        Texel {
            height: 15.0 * large + 5.0 * broken * small + 6.0 * lumps + 0.14 * grit,
            shade: (0.78 + 0.24 * tone + 0.14 * broken * fleck + 0.2 * lumps + 0.08 * grit)
                * (1.0 - 0.42 * deep * (1.2 - 0.7 * broken))
                * (1.0 - 0.3 * broken * shallow),
            accent: 0.75 * ramp(0.05, 0.6, damp[x] + 0.2 * grit - 0.3 * large),
            warmth: 1.2 * beds(bent),
        }
    })
}

fn gravel(row: Row) -> Vec<Texel> {
    let (lumps, grit) = (row.tiling([8, 8], 3, 1), row.tiling([300, 300], 1, 2));
    let (bend_x, bend_y) = (row.tiling([50, 50], 1, 4), row.tiling([50, 50], 1, 5));
    let moss = row.tiling([6, 6], 4, 3);
    let mut layers = [110, 30].map(|count| (count as f32, patches([count; 2], count)));
    texels(row, |x, at| {
        let (lumps, grit) = (lumps[x], grit[x]);
        let moss = ramp(0.15, 0.55, moss[x] + 0.25 * grit);
        let mut texel = Texel {
            height: 4.0 * lumps + 0.3 * grit,
            shade: 0.85 + 0.14 * lumps + 0.14 * grit,
            accent: 0.8 * moss,
            warmth: 0.3,
        };
        let bent = at + 0.002 * vec2(bend_x[x], bend_y[x]);
        for ((count, patch), share) in layers.iter_mut().zip(&[0.8 - 0.7 * moss, 0.22]) {
            let (spot, offset, inset) = patch(bent);
            let radius = 0.2 + 0.3 * spot.roll(1);
            let dome = (1.0 - offset.length_squared() / (radius * radius)).min(8.0 * inset);
            if spot.roll(2) < *share && dome > 0.0 {
                texel.height += dome.sqrt() * radius * 420.0 / *count;
                texel.shade = (0.8 + 0.4 * spot.roll(3) + 0.06 * grit) * (0.75 + 0.3 * dome.sqrt());
                (texel.accent, texel.warmth) = (0.0, 1.6 * spot.roll(4) - 1.1);
            }
        }
        texel
    })
}

/// Layers of pointed leaves, the deeper ones darker. Each leaf is drawn over the pixels it covers.
fn leaves(row: Row) -> Vec<Texel> {
    const COUNT: i32 = 48;
    let clumps = row.tiling([7, 7], 2, 1);
    let gap = Texel {
        shade: 0.3,
        ..default()
    };
    let mut texels = vec![gap; row.pixels];
    let (y, scale) = (row.y * COUNT as f32, row.pixels as f32 / COUNT as f32);
    let squares = (0..3 * COUNT).map(|at| (at % COUNT, y as i32 - 1 + at / COUNT));
    let layer = |salt| {
        squares
            .clone()
            .map(move |(x, y)| Spot::new(x, y, [COUNT; 2], salt))
    };
    for spot in (2..5)
        .flat_map(layer)
        .filter(|it| (y - it.point.y).abs() < 0.7)
    {
        let (turn, depth) = (Vec2::from_angle(TAU * spot.roll(1)), spot.roll(2));
        // A leaf lies within 0.7 squares of its spot.
        let reach = (0.49 - (y - spot.point.y).powi(2)).sqrt();
        let end = |reach: f32| ((spot.point.x + reach) * scale).round() as i32;
        for x in end(-reach)..end(reach) {
            let place = turn.rotate(vec2((x as f32 + 0.5) / scale, y) - spot.point);
            let width = 0.34 - 0.7 * place.x * place.x;
            let height = 3.0 + 7.0 * depth + 4.0 * place.x + 5.0 * place.y.abs();
            let x = wrap(x, row.pixels as i32) as usize;
            if place.y.abs() < width && height > texels[x].height {
                texels[x] = Texel {
                    height,
                    shade: (0.55 + 0.6 * depth) * (1.0 + 0.2 * place.x + 0.25 * clumps[x]),
                    accent: ramp(0.45, 1.2, spot.roll(3) * depth + 0.4 * clumps[x] + 0.2),
                    warmth: 2.0 * spot.roll(4) - 1.0,
                };
            }
        }
    }
    for (texel, clumps) in texels.iter_mut().zip(clumps) {
        texel.height = 0.25 * texel.height + 14.0 * clumps;
    }
    texels
}

fn panels(row: Row) -> Vec<Texel> {
    let (mut part, stains) = (parts(0.0), row.tiling([12, 12], 2, 2));
    let (course, down) = part(row.y, 8, 0);
    texels(row, |x, at| {
        let (col, across) = part(at.x, 8, 0);
        let face = ramp(0.0004, 0.0016, across.min(down));
        let bolt = ramp(0.0018, 0.0008, vec2(across - 0.008, down - 0.008).length());
        Texel {
            height: 0.8 * face - 0.4 * bolt,
            shade: 0.4.lerp(0.95 + 0.05 * hash(col, course, 1), face - 0.6 * bolt)
                * (1.0 + 0.025 * stains[x]),
            accent: f32::from(hash(col, course, 3) < 0.14),
            warmth: 0.0,
        }
    })
}

fn plain(row: Row, unevenness: f32) -> Vec<Texel> {
    let (lumps, stains) = (row.tiling([9, 9], 4, 1), row.tiling([4, 4], 4, 2));
    texels(row, |x, _| Texel {
        height: 4.0 * unevenness * lumps[x],
        shade: 1.0 + 0.1 * unevenness * lumps[x],
        accent: ramp(-0.2, 0.8, stains[x]),
        warmth: 0.0,
    })
}
