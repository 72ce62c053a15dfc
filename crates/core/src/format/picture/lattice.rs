//! Cells between evenly spaced walls, of any thickness.

use std::ops::Range;

use super::{Sheet, Stats, spacing::Edges, spacing::Spacing};
use crate::format::{Area, Bitmap, Tile, area, enclosure::MAX_OPENINGS};

/// The lines that walls stand on, along one axis.
pub(super) struct Lines {
    spacing: Spacing,
    /// Where each wall begins and ends, in turn.
    cuts: Vec<f64>,
    /// The pixels to look at for each tile: through a wall, or at the ends and middle of a cell.
    probes: Vec<[usize; 3]>,
    /// For each tile, whether it lies beyond the picture.
    is_cut_off: Vec<bool>,
    /// The share of the picture's edges that are on no line.
    stray: f64,
    /// How many lines the picture shows a wall on.
    seen: usize,
}

impl Lines {
    /// `None` if the spacing leaves no room for two cells, or misses much of the picture.
    pub(super) fn new(edges: &Edges, spacing: Spacing) -> Option<Self> {
        let (pitch, thickness) = (spacing.pitch, spacing.thickness());
        let corridor = pitch - thickness;
        if thickness < 0.5 || corridor < 0.9 {
            return None;
        }
        let slack = spacing.slack();
        let line = |at: f64| (at - spacing.phases[0]) / pitch;
        let first = line(edges.span.start as f64 - corridor / 3.0 - thickness).ceil() as i64;
        let last = line(edges.span.end as f64 + corridor / 3.0).floor() as i64;
        let (mut cuts, mut seen) = (Vec::<f64>::new(), 0);
        for line in first..=last {
            // Rounding, or a thicker outer wall, moves a wall a little from its place.
            let start = spacing.phases[0] + line as f64 * pitch;
            let is_outer = line == first || line == last;
            let outer = pitch.min(2.0 * corridor) / 6.0;
            let reach = if is_outer { slack.max(outer) } else { slack };
            let face = |kind, at| edges.peak_near(kind, at, reach, 0.4 * corridor);
            let faces = (face(0, start), face(1, start + thickness));
            seen += usize::from(faces != (None, None));
            cuts.extend(match faces {
                (Some(start), Some(end)) if start < end => [start, end],
                (Some(start), None) => [start, start + thickness],
                (None, Some(end)) => [end - thickness, end],
                _ => [start, start + thickness],
            });
        }
        // So fine a lattice, unless it is of single pixels, is tiles with a row too many.
        let slips = pitch < 2.5 && (pitch - 2.0).abs() * cuts.len() as f64 > 0.3;
        if cuts.len() < 6 || !cuts.is_sorted() || slips {
            return None;
        }
        // The end of a thin wall may lie anywhere in the post, and a thick one's may be round.
        let depth = match thickness {
            _ if 3.0 * thickness < pitch => slack + thickness,
            8.0.. => slack + 0.35 * thickness,
            _ => slack,
        };
        let stray = edges.stray_share(|kind, at| {
            // What lies in or beyond the outer wall, such as a plot's axes, does no harm.
            if at < cuts[1] || at > cuts[cuts.len() - 2] {
                return true;
            }
            let line = cuts.partition_point(|&cut| cut < at).saturating_sub(1) / 2;
            (cuts.as_chunks().0.iter().skip(line).take(2)).any(|&[start, end]| {
                [start - slack..=start + depth, end - depth..=end + slack][kind].contains(&at)
            })
        });
        let pixel = |at: f64| (at as usize).min(edges.limit - 1);
        let (mut probes, mut is_cut_off) = (Vec::new(), Vec::new());
        for (tile, band) in cuts.windows(2).enumerate() {
            let (middle, width) = (band[0].midpoint(band[1]), band[1] - band[0]);
            let reach = match tile % 2 {
                0 => (0.15 * width).max(0.49),
                _ => (0.3 * width).min(width / 2.0 - 1.4).max(0.0),
            };
            probes.push([middle - reach, middle, middle + reach].map(pixel));
            is_cut_off.push(band[1] < 0.5 || band[0] > edges.limit as f64 - 0.5);
        }
        (stray < 0.45).then_some(Self {
            spacing,
            cuts,
            probes,
            is_cut_off,
            stray,
            seen,
        })
    }

    fn cells(&self) -> usize {
        self.probes.len() / 2
    }

    /// Whether these and the lines of the other axis could be one drawing, perhaps stretched.
    pub(super) fn matches(&self, other: &Self) -> bool {
        let is_near = |a: f64, b: f64, ratio: f64| a < ratio * b && b < ratio * a;
        let [own, others] = [self, other].map(|lines| lines.spacing.thickness() + 1.0);
        is_near(self.spacing.pitch, other.spacing.pitch, 10.0)
            && (is_near(own, others, 1.6) || is_near(self.wall_share(), other.wall_share(), 1.3))
    }

    /// The share of a pitch that is wall.
    fn wall_share(&self) -> f64 {
        self.spacing.thickness() / self.spacing.pitch
    }
}

/// A picture read between two sets of lines.
pub(super) struct Lattice {
    pub(super) sheet: Sheet,
    pub(super) stats: Stats,
    /// The tiles that are neither clearly wall nor clearly way.
    pub(super) unclear: Vec<[usize; 2]>,
    /// The share of the picture's edges that are on no line.
    pub(super) stray: f64,
    /// The share of a pitch that is wall.
    pub(super) wall_share: f64,
    /// The pixels from one wall to the next, along the axis that has fewer.
    pub(super) pitch: f64,
    /// Whether walls stand on so many of the lines that it cannot be chance.
    pub(super) is_certain: bool,
    pub(super) has_square_cells: bool,
    /// Whether the walls' colour goes on beyond the outer wall.
    pub(super) has_solid_margin: bool,
}

impl Lattice {
    pub(super) fn read(walls: &Bitmap, lines: [&Lines; 2]) -> Option<Self> {
        // Where walls are as wide as ways, posts are tiles, and a picture may be off the lattice.
        let has_blocks = lines.iter().all(|l| (l.wall_share() - 0.5).abs() < 0.08);
        let mut unclear = Vec::new();
        let most_unclear = 8 + lines[0].cells() * lines[1].cells() / 2;
        let sheet = Sheet::from_fn(lines.map(|lines| lines.cuts.clone()), |x, y| {
            if unclear.len() > most_unclear {
                return Tile::Way;
            }
            let (is_wall, is_clear) = match lines[0].is_cut_off[x] || lines[1].is_cut_off[y] {
                true => (!has_blocks, true),
                false => probe(walls, [x, y], [lines[0].probes[x], lines[1].probes[y]]),
            };
            unclear.extend((!is_clear).then_some([x, y]));
            Tile::wall_if(is_wall)
        });
        if unclear.len() > most_unclear {
            return None;
        }
        let kept = [without_margins(&sheet, 0)?, without_margins(&sheet, 1)?];
        unclear.retain(|tile| (0..2).all(|i| kept[i].contains(&tile[i])));
        (unclear.iter_mut()).for_each(|it| *it = [0, 1].map(|i| it[i] - kept[i].start));
        let mut sheet = sheet.cropped(&kept);
        if !has_blocks {
            repair(&mut sheet, &mut unclear);
            sheet.openings = fill_outside(&mut sheet);
        }
        let is_seen = |it: &&Lines| it.seen >= 4 && 3 * it.seen > 2 * it.cells();
        let [across, down] = lines;
        sheet.is_on_lattice().then(|| Self {
            stats: Stats::of(&sheet),
            has_solid_margin: has_solid_margin(walls, &sheet),
            sheet,
            unclear,
            stray: across.stray.midpoint(down.stray),
            wall_share: across.wall_share().midpoint(down.wall_share()),
            pitch: across.spacing.pitch.min(down.spacing.pitch),
            is_certain: lines.iter().all(is_seen) && across.seen + down.seen >= 15,
            has_square_cells: (across.spacing.pitch / down.spacing.pitch - 1.0).abs() < 0.05,
        })
    }
}

/// Makes every post a wall, and opens each solid cell that a passage leads into.
fn repair(sheet: &mut Sheet, unclear: &mut Vec<[usize; 2]>) {
    let old = sheet.tiles.clone();
    for at in area::points(old.whole()).filter(|[x, y]| x % 2 == y % 2) {
        let walls = || old.around(at).map(|side| old.get(side).is_wall());
        let (is_post, is_wall) = (at[1] % 2 == 0, old.get(at).is_wall());
        // Thin lines may leave a corner empty, but not a wall that goes through.
        let is_bare = is_post && !is_wall && walls().filter(|&wall| wall).count() > 2;
        let is_entered = !is_post && is_wall && !walls().all(|wall| wall);
        unclear.extend((is_bare || is_entered).then_some(at));
        (sheet.tiles).set(at, Tile::wall_if(is_post || is_wall && !is_entered));
    }
}

/// Makes the cells outside a non-rectangular maze solid, and returns the cells behind its openings.
///
/// The ground spreads from the border through every opening that is wider than a cell.
fn fill_outside(sheet: &mut Sheet) -> Vec<[usize; 2]> {
    let [width, height] = sheet.size();
    let around = |at| sheet.around(at);
    let is_cell = |tile: &[usize; 2]| tile[0] % 2 == 1 && tile[1] % 2 == 1;
    let is_open = |tile: &[usize; 2]| sheet.is_open(*tile);
    let is_wide = |side: &[usize; 2]| {
        let mut posts = around(*side).filter(|tile| !is_cell(tile));
        posts.any(|post| around(post).all(|side| is_open(&side)))
    };
    let mut sides: Vec<_> = sheet.gaps().filter(is_wide).collect();
    let (mut is_outside, mut outside) = (vec![false; width * height], Vec::new());
    while let Some(side) = sides.pop() {
        for cell @ [x, y] in around(side).filter(is_cell) {
            if !std::mem::replace(&mut is_outside[y * width + x], true) {
                outside.push(cell);
                sides.extend(around(cell).filter(|side| is_open(side) && is_wide(side)));
            }
        }
    }
    let borders = (outside.iter().flat_map(|&cell| around(cell))).chain(sheet.gaps());
    let is_inside = |cell @ [x, y]: &[usize; 2]| is_cell(cell) && !is_outside[y * width + x];
    let behind = borders.filter(is_open).flat_map(around).filter(is_inside);
    let mut openings = Vec::from_iter(behind.take(MAX_OPENINGS + 1));
    let cells = width / 2 * (height / 2);
    if outside.len() < 4 || 5 * outside.len() > 4 * cells || openings.len() > MAX_OPENINGS {
        return Vec::new();
    }
    for cell in outside {
        (sheet.around(cell).chain([cell])).for_each(|tile| sheet.tiles.set(tile, Tile::Wall));
    }
    openings.sort_by_key(|&[x, y]| (y, x));
    openings
}

/// Whether a tile is wall, and whether that is clear.
fn probe(walls: &Bitmap, [x, y]: [usize; 2], [xs, ys]: [[usize; 3]; 2]) -> (bool, bool) {
    let row = |y| xs.map(|x| walls.get(x, y));
    let [first, middle, last] = match (x % 2, y % 2) {
        (0, 0) => return (ys.iter().any(|&y| row(y).contains(&true)), true),
        (0, _) => ys.map(|y| row(y).contains(&true)),
        (_, 0) => xs.map(|x| ys.iter().any(|&y| walls.get(x, y))),
        _ => return (ys.iter().all(|&y| row(y) == [true; 3]), true),
    };
    // A route in the walls' colour crosses the middle of an open side.
    let is_wall = if first == last { first } else { middle };
    (is_wall, first == last && (middle || !first))
}

/// The tiles along an axis from one outer wall to the other, if they hold two cells.
fn without_margins(sheet: &Sheet, axis: usize) -> Option<Range<usize>> {
    let (count, across) = (sheet.size()[axis], sheet.size()[1 - axis]);
    let cells = across / 2;
    let depth = |line: &dyn Fn(usize) -> usize| {
        let is_wall = |depth, along| sheet.is_wall_at(axis, line(depth), along);
        let tiles = |first| (first..across).step_by(2);
        let walls = |depth, first| tiles(first).filter(|&at| is_wall(depth, at)).count();
        // Rows with next to nothing in them, such as an arrow, up to the first line of walls.
        let is_bare = |row| walls(row, 0) <= 1 + cells / 8;
        let outer = (0..count).step_by(2).find(|&it| 2 * walls(it, 1) >= cells);
        let outer = outer.filter(|&it| (1..it).step_by(2).all(is_bare));
        let mut depth = outer.unwrap_or(0);
        // Solid rows, but for the ways that lead straight out through them.
        let is_solid = |depth: usize| {
            let is_passed = |at| is_wall(depth + 1, at) || !is_wall(depth, at);
            2 * walls(depth + 1, 1) > cells && (1..across).step_by(2).all(is_passed)
        };
        while depth + 2 < count && is_solid(depth) {
            depth += 2;
        }
        depth
    };
    let kept = depth(&|depth| depth)..count - depth(&|depth| count - 1 - depth);
    (kept.len() >= 5).then_some(kept)
}

/// Whether the pixels just beyond the outer wall are mostly wall too.
fn has_solid_margin(walls: &Bitmap, sheet: &Sheet) -> bool {
    let grown = |share: f64| -> Area {
        [0, 1].map(|axis| {
            let (cuts, limit) = (&sheet.cuts[axis], walls.whole()[axis].end);
            let by = share * (cuts[2] - cuts[0]);
            (cuts[0] - by).round() as usize..limit.min((cuts[cuts.len() - 1] + by).round() as usize)
        })
    };
    let (inner, outer) = (grown(0.15), grown(0.5));
    2 * (walls.count(&outer) - walls.count(&inner)) > area::len(&outer) - area::len(&inner)
}
