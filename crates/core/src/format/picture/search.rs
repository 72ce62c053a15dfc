//! Tries each guess at the colours, the region and the spacing, and keeps the best reading.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{
    Raster, Scheme, Sheet, Stats, blocks,
    lattice::{Lattice, Lines},
    rating::{GOOD_PENALTY, LIGHT_PENALTY, SECOND_SHAPE},
    regions::{self, Region},
    spacing::Edges,
};
use crate::format::{Bitmap, Shade};

/// A reading whose penalty is under this cannot be improved on.
const PERFECT_PENALTY: f64 = 1e-9;

pub(super) struct Found {
    pub(super) sheet: Sheet,
    pub(super) scheme: Scheme,
    pub(super) ambiguity: Option<String>,
    pub(super) is_unlikely: bool,
    penalty: f64,
    /// Whether the walls are lines, which nobody would take for the ways.
    has_lines: bool,
    /// Whether some of the picture is off the lattice in a way that tiles might explain.
    is_rough: bool,
    /// Whether wall and way may be the other way round.
    pub(super) looks_inverted: bool,
}

/// The best readings of each kind.
#[derive(Default)]
pub(super) struct Search {
    dark: Option<Found>,
    light: Option<Found>,
    blocks: Option<Found>,
    /// Whether anything has looked like a maze, however roughly.
    has_seen_lattice: bool,
    /// Whether the picture nearly fitted a lattice.
    pub(super) has_near_miss: bool,
}

impl Search {
    /// `blocks_shade` is the shade of the walls off the lattice, where nothing else can tell it.
    pub(super) fn new(
        raster: &Raster,
        schemes: impl Iterator<Item = Scheme>,
        blocks_shade: Shade,
    ) -> Self {
        let (mut search, mut tried) = (Self::default(), BTreeSet::new());
        for scheme in schemes {
            if scheme.is_variant() && !search.has_seen_lattice {
                break;
            }
            let to_beat = search.dark.as_ref().map_or(f64::MAX, |found| found.penalty);
            let is_light = scheme.shade == Shade::Light;
            if to_beat < PERFECT_PENALTY || is_light && to_beat < LIGHT_PENALTY {
                continue;
            }
            let walls = raster.bitmap(|rgb| scheme.is_wall(rgb));
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&walls);
            if !tried.insert(hash) {
                continue;
            }
            for region in regions::find(&walls) {
                if search.try_region(&walls, &region, scheme, blocks_shade) {
                    break;
                }
            }
        }
        search
    }

    /// Returns whether the region holds a maze so good that other regions need not be tried.
    fn try_region(
        &mut self,
        walls: &Bitmap,
        region: &Region,
        scheme: Scheme,
        blocks_shade: Shade,
    ) -> bool {
        let edges = Edges::of(walls, &region.area);
        let spacings = edges.each_ref().map(Edges::spacings);
        let [across, down] = [0, 1].map(|axis| {
            let lines = |&spacing: &_| Lines::new(&edges[axis], spacing);
            Vec::from_iter(spacings[axis].iter().filter_map(lines))
        });
        for lines in across.iter().flat_map(|x| down.iter().map(move |y| [x, y])) {
            if lines[0].matches(lines[1])
                && let Some(lattice) = Lattice::read(walls, lines)
                && let Some(found) = self.rate(lattice, region, scheme)
            {
                let is_good = found.penalty < GOOD_PENALTY;
                match scheme.shade {
                    Shade::Dark => keep_better(&mut self.dark, found),
                    Shade::Light => keep_better(&mut self.light, found),
                }
                if is_good {
                    return true;
                }
            }
        }
        if scheme.shade == blocks_shade
            && region.share > 0.3
            && let Some(sheet) = blocks::read(walls, &edges, &spacings)
        {
            // Open ground around obstacles is no margin, so without a wall the whole picture wins.
            let fills = (0..2).all(|axis| {
                let (cuts, limit) = (&sheet.cuts[axis], edges[axis].limit as f64);
                cuts[0].max(limit - cuts[cuts.len() - 1]) < 1.5
            });
            let merits = [sheet.is_on_lattice(), sheet.walled_share() > 0.75, fills];
            let looks_inverted = merits[0] && Stats::of(&sheet.tiles).looks_inverted();
            let rank = merits.iter().take_while(|&&has| !has).count();
            let found = Found {
                sheet,
                scheme,
                ambiguity: region.has_second_shape.then(|| SECOND_SHAPE.into()),
                is_unlikely: false,
                penalty: rank as f64,
                has_lines: false,
                is_rough: false,
                looks_inverted,
            };
            keep_better(&mut self.blocks, found);
        }
        false
    }

    /// Rates a lattice, and notes one that just fails.
    fn rate(&mut self, lattice: Lattice, region: &Region, scheme: Scheme) -> Option<Found> {
        if !lattice.is_maze(region) {
            return None;
        }
        self.has_seen_lattice = true;
        if !lattice.fits() {
            self.has_near_miss |= lattice.is_near_miss();
            return None;
        }
        Some(Found {
            scheme,
            ambiguity: lattice.ambiguity(region),
            is_unlikely: lattice.is_unlikely(),
            penalty: lattice.penalty(region, scheme),
            has_lines: lattice.has_lines(),
            is_rough: lattice.is_rough(),
            looks_inverted: lattice.stats.looks_inverted(),
            sheet: lattice.sheet,
        })
    }

    /// The reading to take. `to_beat` is the penalty of one with dark walls that is already known.
    pub(super) fn best(self, shade: Option<Shade>, to_beat: Option<f64>) -> Option<Found> {
        let (mut dark, mut light, blocks) = (self.dark, self.light, self.blocks);
        let dark_penalty = to_beat.or(dark.as_ref().map(|found| found.penalty));
        if let Some((dark, light)) = dark.as_mut().zip(light.as_ref()) {
            dark.looks_inverted |= light.penalty < 1.5 * dark.penalty;
        }
        if shade.is_none() {
            // With no lattice of dark walls to beat, only a good one of light walls will do.
            light.take_if(|found| found.penalty >= dark_penalty.unwrap_or(0.3));
        }
        let mut found = match (light.or(dark), blocks) {
            (Some(lattice), Some(blocks)) if explains_better(&blocks, &lattice) => blocks,
            (lattice, blocks) => lattice.or(blocks)?,
        };
        // The wrong shade would give a maze in pieces, or with a corridor all round.
        let is_good = found.sheet.is_on_lattice() && Stats::of(&found.sheet).penalty() < 0.1;
        found.looks_inverted |= found.scheme.shade == Shade::Light;
        found.looks_inverted &= shade.is_none() && !found.has_lines && !is_good;
        Some(found)
    }
}

fn explains_better(blocks: &Found, lattice: &Found) -> bool {
    // Tiles with lines ruled between them also fit a lattice of as many cells, or more.
    let is_coarser = 2 * blocks.sheet.tiles.tiles.len() < lattice.sheet.tiles.tiles.len();
    let swaps_shades = blocks.looks_inverted && lattice.scheme.shade != blocks.scheme.shade;
    !swaps_shades && (lattice.is_rough || lattice.penalty > GOOD_PENALTY && is_coarser)
}

fn keep_better(best: &mut Option<Found>, found: Found) {
    let to_beat = best.as_ref().map_or(f64::MAX, |it| it.penalty);
    if found.penalty < to_beat - PERFECT_PENALTY {
        *best = Some(found);
    }
}
