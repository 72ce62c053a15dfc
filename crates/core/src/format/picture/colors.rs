//! Which colours of a picture may be wall and floor. Any other vivid colour is *paint*.

use std::collections::BTreeMap;

use bevy_math::Vec3;

use super::raster::{Raster, Rgb, luma};
use crate::format::{Bitmap, Shade};

/// Longer pictures are not searched for a lattice, since the search keeps tables along each side.
pub(super) const MAX_SIDE: usize = 1 << 16;

/// A smaller step in brightness is noise.
const MIN_CONTRAST: u32 = 24;

/// The threshold and the spread that suit most pictures.
const USUAL: (f32, f32) = (0.45, 0.2);

/// A guess at a picture's colours. Blurred edges lie on the line from way to wall, paint off it.
#[derive(Clone, Copy)]
pub(super) struct Scheme {
    pub(super) shade: Shade,
    way: Vec3,
    /// From the way's colour to the wall's.
    towards_wall: Vec3,
    /// The share of that step at which wall begins.
    threshold: f32,
    /// How far off the line a wall's colour may be, for each unit along it.
    spread: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paint {
    Green,
    Red,
    Other,
}

impl Scheme {
    /// The schemes worth trying, the likeliest first. A picture of one colour has none.
    ///
    /// A drawing in white on nothing is given a black backdrop.
    pub(super) fn guesses(raster: &mut Raster) -> Vec<Self> {
        if raster.width.max(raster.height) > MAX_SIDE {
            return Vec::new();
        }
        let mut pairs = contrasts(raster);
        if raster.has_alpha() {
            raster.backdrop = 0;
            let (on_black, to_beat) = (contrasts(raster), pairs.first().map_or(0.0, |pair| pair.0));
            let is_white = |it: &(f32, [Vec3; 2])| it.1[0].min_element() > 220.0;
            let best = on_black.first();
            match best.is_some_and(|it| is_white(it) && it.0 > 1.3 * to_beat) {
                true => pairs = on_black,
                false => raster.backdrop = 255,
            }
        }
        // Threshold, spread, and how many pairs get them: for most pictures, for dark paint, for
        // faint lines, for a JPEG's smeared colours, and for walls of many colours.
        let variants = [
            (USUAL.0, USUAL.1, 4),
            (0.45, 0.07, 1),
            (0.24, 0.2, 1),
            (0.4, 0.5, 1),
            (0.25, f32::INFINITY, 1),
        ];
        let mut schemes = Vec::new();
        for (threshold, spread, count) in variants {
            for &(_, [light, dark]) in pairs.iter().take(count) {
                let shades = [(Shade::Dark, light, dark), (Shade::Light, dark, light)];
                schemes.extend(shades.map(|(shade, way, wall)| Self {
                    shade,
                    way,
                    towards_wall: wall - way,
                    threshold,
                    spread,
                }));
            }
        }
        schemes
    }

    /// How far a colour lies along the line from way to wall, and how far off it.
    fn place(&self, rgb: Rgb) -> (f32, f32) {
        let (from_way, line) = (vector(rgb) - self.way, self.towards_wall.normalize());
        let along = from_way.dot(line);
        (along, (from_way - along * line).length())
    }

    pub(super) fn is_wall(&self, rgb: Rgb) -> bool {
        let (along, off) = self.place(rgb);
        along >= self.threshold * self.towards_wall.length() && off <= 12.0 + self.spread * along
    }

    /// Whether a colour is as far from the way's as wall is, whatever its hue.
    pub(super) fn is_dark_as_wall(&self, rgb: Rgb) -> bool {
        self.place(rgb).0 >= USUAL.0 * self.towards_wall.length()
    }

    /// Whether it only refines another scheme.
    pub(super) fn is_variant(&self) -> bool {
        (self.threshold, self.spread) != USUAL
    }

    /// Whether it takes paint for wall, and so is a last resort.
    pub(super) fn ignores_hue(&self) -> bool {
        self.spread.is_infinite()
    }

    pub(super) fn painted(&self, raster: &Raster) -> Bitmap {
        raster.bitmap(|rgb| self.paint(rgb).is_some())
    }

    pub(super) fn paint(&self, rgb: Rgb) -> Option<Paint> {
        let color = vector(rgb);
        let chroma = |color: Vec3| color.max_element() - color.min_element();
        // A JPEG smears the colour of the walls beyond them.
        let least = 36.0 + chroma(self.towards_wall) / 5.0;
        if chroma(color) < 36.0 || self.place(rgb).1 < least {
            return None;
        }
        let Vec3 { x: r, y: g, z: b } = color;
        let degrees = (3f32.sqrt() * (g - b)).atan2(2.0 * r - g - b).to_degrees();
        Some(match degrees {
            -28.0..19.0 => Paint::Red,
            72.0..170.0 => Paint::Green,
            _ => Paint::Other,
        })
    }
}

fn vector([r, g, b]: Rgb) -> Vec3 {
    Vec3::new(r.into(), g.into(), b.into())
}

/// The pairs of a light and a dark colour that most often form an edge in a row, commonest first.
///
/// Edges are counted, not areas, so that a wide margin weighs little and thin walls a lot.
fn contrasts(raster: &Raster) -> Vec<(f32, [Vec3; 2])> {
    // By rough colours: the weight of the edges, and the mean of each colour.
    let mut bins = BTreeMap::<[Rgb; 2], (f32, [Vec3; 2])>::new();
    let mut meet = |a: Rgb, b: Rgb| {
        let pair = if luma(a) > luma(b) { [a, b] } else { [b, a] };
        let weight = luma(a).abs_diff(luma(b)) as f32;
        let (total, means) = bins.entry(pair.map(|c| c.map(|v| v / 32))).or_default();
        *total += weight;
        for (mean, color) in means.iter_mut().zip(pair) {
            *mean = mean.lerp(vector(color), weight / *total);
        }
    };
    // An odd step, so as not to keep to the posts of a lattice of single pixels.
    for y in (0..raster.height).step_by((raster.height / 256) | 1) {
        // The last peak or trough of brightness, and the farthest point from it since.
        let (mut turn, mut farthest): (Option<Rgb>, Option<Rgb>) = (None, None);
        raster.visit_row(y, |rgb| {
            let from = *turn.get_or_insert(rgb);
            let to = farthest.unwrap_or(from);
            let goes_on = farthest.is_some() && (luma(rgb) > luma(to)) == (luma(to) > luma(from));
            if goes_on && luma(rgb) != luma(to) {
                farthest = Some(rgb);
            } else if luma(rgb).abs_diff(luma(to)) >= MIN_CONTRAST {
                if farthest.replace(rgb).is_some() {
                    meet(from, to);
                }
                turn = Some(to);
            }
        });
        if let Some((from, to)) = turn.zip(farthest) {
            meet(from, to);
        }
    }
    let mut bins: Vec<_> = bins.into_values().collect();
    bins.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut pairs: Vec<(f32, [Vec3; 2])> = Vec::new();
    for (weight, pair) in bins.into_iter().take(64) {
        let is_near = |other: &[Vec3; 2]| (0..2).all(|i| other[i].distance(pair[i]) < 64.0);
        match pairs.iter_mut().find(|(_, other)| is_near(other)) {
            Some((total, _)) => *total += weight,
            None => pairs.push((weight, pair)),
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = pairs.first().map_or(0.0, |pair| pair.0 / 40.0);
    pairs.retain(|pair| pair.0 >= least);
    pairs
}
