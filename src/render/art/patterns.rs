//! What each [`Pattern`] shows at each place of its texture.

use std::f32::consts::TAU;

use bevy::{math::vec2, prelude::*};

use super::{
    noise::{hash, patch, ramp, spots, tiling},
    theme::Pattern,
};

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
    /// `at` lies in the unit square, with Y downwards.
    pub(super) fn texel(self, at: Vec2) -> Texel {
        match self {
            Self::Masonry => stones(at, 12, 6, 0.9),
            Self::Ashlar => stones(at, 5, 2, 1.1),
            Self::Grain => grain(at),
            Self::Flagstones => stones(at, 7, 6, 0.55),
            Self::Planks => planks(at),
            Self::Rock => rock(at),
            Self::Gravel => gravel(at),
            Self::Leaves => leaves(at),
            Self::Panels => panels(at),
            Self::Plain => plain(at, 1.0),
            Self::Paint => plain(at, 0.1),
        }
    }

    /// The side of its texture.
    pub(super) fn pixels(self) -> u32 {
        match self {
            Self::Plain | Self::Paint | Self::Grain => 256,
            Self::Planks | Self::Ashlar => 512,
            _ => 1024,
        }
    }
}

/// Which of `count` uneven parts of 0 to 1 a place lies in, and how far it is from that one's ends.
fn part(at: f32, count: i32, unevenness: f32, salt: i32) -> (i32, f32) {
    let at = at * count as f32;
    let start = |it: i32| it as f32 + unevenness * (hash(it.rem_euclid(count), 7, salt) - 0.5);
    let near = at.round() as i32;
    let index = near - i32::from(at < start(near));
    let inset = (at - start(index)).min(start(index + 1) - at);
    (index.rem_euclid(count), inset / count as f32)
}

/// Courses of stones with worn edges, each leaning a little its own way.
fn stones(at: Vec2, courses: i32, across: i32, wear: f32) -> Texel {
    let (lumps, grit) = (tiling(at, [22, 22], 3, 1), tiling(at, [330, 330], 1, 2));
    let bent = at + 0.0022 * vec2(tiling(at, [14, 14], 2, 3), tiling(at, [14, 14], 2, 4));
    let (row, down) = part(bent.y, courses, 0.45, 5);
    let count = (across + (3.0 * hash(row, 0, 6)) as i32 - 1).max(2);
    let (col, along) = part(bent.x + hash(row, 1, 6), count, 0.7, 10 + row);
    let roll = |which| hash(col, row, which);
    // A corner is rounded over this far.
    let round = 0.009;
    let corner = vec2(round - along, round - down).max(Vec2::ZERO).length();
    let inset = (round - corner).min(along.min(down)) + 0.0012 * wear * lumps;
    let (face, bevel) = (ramp(0.0007, 0.0017, inset), ramp(0.0008, 0.0062, inset));
    let flakes = ramp(0.1, 0.16, tiling(at + roll(4), [13, 17], 3, 7));
    let damp = tiling(at, [5, 5], 3, 8) + 0.35 * (1.0 - bevel) + 0.25 * grit;
    Texel {
        height: bevel * (2.6 + 1.8 * roll(1)) + wear * (2.1 * lumps - 0.5 * flakes) + 0.16 * grit,
        shade: (0.42.lerp(0.78 + 0.36 * roll(2), face) - 0.07 * flakes)
            * (1.0 + 0.2 * lumps + 0.09 * grit),
        accent: 0.7 * ramp(0.15, 0.8, damp),
        warmth: face * (2.0 * roll(3) - 1.0),
    }
}

/// It runs downwards.
fn grain(at: Vec2) -> Texel {
    let bent = at + Vec2::X * 0.012 * tiling(at, [6, 4], 1, 4);
    let lines = tiling(bent, [36, 2], 2, 5);
    Texel {
        height: 0.9 * lines,
        shade: 1.0 + 0.16 * lines,
        accent: 0.6 * ramp(0.0, 0.8, tiling(bent, [11, 3], 2, 7) - 0.4 * lines),
        warmth: 0.0,
    }
}

fn planks(at: Vec2) -> Texel {
    let (board, across) = part(at.x, 9, 0.35, 1);
    let roll = |which| hash(board, 0, which);
    let wood = grain(at + vec2(roll(2), roll(3)));
    let face = ramp(0.001, 0.005, across);
    Texel {
        height: 3.5 * face + wood.height,
        shade: 0.3.lerp(0.82 + 0.3 * roll(4), face) * wood.shade,
        warmth: roll(5) - 0.5,
        ..wood
    }
}

/// Beds of tilted plates, large and small, each of which shades the one below.
fn rock(at: Vec2) -> Texel {
    let bent = at + 0.045 * vec2(tiling(at, [5, 5], 4, 1), tiling(at, [4, 5], 4, 2));
    let plate = |squares, salt| {
        let (spot, inset) = patch(bent, squares, salt);
        let lean = vec2(1.4 * spot.roll(1) - 0.7, 1.2 * spot.roll(2) - 0.2);
        let height = ramp(0.0, 0.14, inset) * (0.4 + lean.dot(spot.offset));
        let is_under = ramp(0.2, -0.2, spot.offset.y);
        (height, is_under * ramp(0.16, 0.0, inset), spot.roll(3))
    };
    let ((large, deep, tone), (small, shallow, fleck)) = (plate([4, 7], 3), plate([13, 22], 4));
    let (lumps, grit) = (tiling(at, [9, 14], 4, 5), tiling(at, [340, 340], 1, 6));
    let broken = ramp(-0.4, 0.3, tiling(at, [7, 7], 1, 7));
    let damp = tiling(at, [4, 4], 3, 8) + 0.2 * grit - 0.3 * large;
    Texel {
        height: 15.0 * large + 5.0 * broken * small + 6.0 * lumps + 0.14 * grit,
        shade: (0.78 + 0.24 * tone + 0.14 * broken * fleck + 0.2 * lumps + 0.08 * grit)
            * (1.0 - 0.42 * deep * (1.2 - 0.7 * broken))
            * (1.0 - 0.3 * broken * shallow),
        accent: 0.75 * ramp(0.05, 0.6, damp),
        warmth: 1.2 * tiling(bent, [1, 11], 2, 9),
    }
}

fn gravel(at: Vec2) -> Texel {
    let (lumps, grit) = (tiling(at, [8, 8], 3, 1), tiling(at, [300, 300], 1, 2));
    let moss = ramp(0.15, 0.55, tiling(at, [6, 6], 4, 3) + 0.25 * grit);
    let mut texel = Texel {
        height: 4.0 * lumps + 0.3 * grit,
        shade: 0.85 + 0.14 * lumps + 0.14 * grit,
        accent: 0.8 * moss,
        warmth: 0.3,
    };
    let bent = at + 0.002 * vec2(tiling(at, [50, 50], 1, 4), tiling(at, [50, 50], 1, 5));
    for (count, share) in [(110, 0.8 - 0.7 * moss), (30, 0.22)] {
        let (spot, inset) = patch(bent, [count; 2], count);
        let radius = 0.2 + 0.3 * spot.roll(1);
        let dome = (1.0 - spot.offset.length_squared() / (radius * radius)).min(8.0 * inset);
        if spot.roll(2) < share && dome > 0.0 {
            texel.height += dome.sqrt() * radius * 420.0 / count as f32;
            texel.shade = (0.8 + 0.4 * spot.roll(3) + 0.06 * grit) * (0.75 + 0.3 * dome.sqrt());
            (texel.accent, texel.warmth) = (0.0, 1.6 * spot.roll(4) - 1.1);
        }
    }
    texel
}

/// Layers of pointed leaves, the deeper ones darker.
fn leaves(at: Vec2) -> Texel {
    let clumps = tiling(at, [7, 7], 2, 1);
    let mut texel = Texel {
        shade: 0.3,
        ..default()
    };
    for spot in (2..5).flat_map(|layer| spots(at, [48; 2], layer)) {
        if spot.offset.length_squared() > 0.5 {
            continue;
        }
        let place = Vec2::from_angle(TAU * spot.roll(1)).rotate(spot.offset);
        let (width, depth) = (0.34 - 0.7 * place.x * place.x, spot.roll(2));
        let height = 3.0 + 7.0 * depth + 4.0 * place.x + 5.0 * place.y.abs();
        if place.y.abs() < width && height > texel.height {
            texel = Texel {
                height,
                shade: (0.55 + 0.6 * depth) * (1.0 + 0.2 * place.x + 0.25 * clumps),
                accent: ramp(0.45, 1.2, spot.roll(3) * depth + 0.4 * clumps + 0.2),
                warmth: 2.0 * spot.roll(4) - 1.0,
            };
        }
    }
    texel.height = 0.25 * texel.height + 14.0 * clumps;
    texel
}

fn panels(at: Vec2) -> Texel {
    let ((col, across), (row, down)) = (part(at.x, 8, 0.0, 0), part(at.y, 8, 0.0, 0));
    let face = ramp(0.0004, 0.0016, across.min(down));
    let bolt = ramp(0.0018, 0.0008, vec2(across - 0.008, down - 0.008).length());
    Texel {
        height: 0.8 * face - 0.4 * bolt,
        shade: 0.4.lerp(0.95 + 0.05 * hash(col, row, 1), face - 0.6 * bolt)
            * (1.0 + 0.025 * tiling(at, [12, 12], 2, 2)),
        accent: f32::from(hash(col, row, 3) < 0.14),
        warmth: 0.0,
    }
}

fn plain(at: Vec2, unevenness: f32) -> Texel {
    let lumps = unevenness * tiling(at, [9, 9], 4, 1);
    Texel {
        height: 4.0 * lumps,
        shade: 1.0 + 0.1 * lumps,
        accent: ramp(-0.2, 0.8, tiling(at, [4, 4], 4, 2)),
        warmth: 0.0,
    }
}
