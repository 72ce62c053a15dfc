//! Cells between evenly spaced walls, of any thickness.

use std::ops::Range;

use super::{
    bitmap::{Area, Bitmap},
    colors::Scheme,
    outline,
    raster::Raster,
    shape::Shape,
    sheet::Sheet,
    spacing::{Edges, Spacing},
};
use crate::format::tiles::Tile;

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
            let reach = if is_outer {
                slack.max(pitch.min(2.0 * corridor) / 6.0)
            } else {
                slack
            };
            let face = |kind, at| edges.peak_near(kind, at, reach, 0.4 * corridor);
            let faces = (face(0, start), face(1, start + thickness));
            seen += usize::from(faces != (None, None));
            let band = match faces {
                (Some(start), Some(end)) if start < end => [start, end],
                (Some(start), None) => [start, start + thickness],
                (None, Some(end)) => [end - thickness, end],
                _ => [start, start + thickness],
            };
            cuts.extend(band);
        }
        // So fine a lattice, unless it is of single pixels, is tiles with a row too many.
        let slips = pitch < 2.5 && (pitch - 2.0).abs() * cuts.len() as f64 > 0.3;
        if cuts.len() < 6 || !cuts.is_sorted() || slips {
            return None;
        }
        // The end of a thin wall may lie anywhere in the post, and a thick one's may be round.

        let depth = slack
            + if 3.0 * thickness < pitch {
                thickness
            } else if thickness >= 8.0 {
                0.35 * thickness
            } else {
                0.0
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
        let wall_share = lines[0].wall_share().midpoint(lines[1].wall_share());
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
                false => look(walls, [x, y], [lines[0].probes[x], lines[1].probes[y]]),
            };
            unclear.extend((!is_clear).then_some([x, y]));
            if is_wall { Tile::Wall } else { Tile::Way }
        });
        if unclear.len() > most_unclear {
            return None;
        }
        let kept = [without_margins(&sheet, 0)?, without_margins(&sheet, 1)?];
        unclear.retain(|tile| (0..2).all(|i| kept[i].contains(&tile[i])));
        unclear
            .iter_mut()
            .for_each(|[x, y]| (*x, *y) = (*x - kept[0].start, *y - kept[1].start));
        let sheet = sheet.cropped(&kept);
        let mut lattice = Self {
            has_solid_margin: has_solid_margin(walls, &sheet),
            sheet,
            unclear,
            stray: lines[0].stray.midpoint(lines[1].stray),
            wall_share,
            pitch: lines[0].spacing.pitch.min(lines[1].spacing.pitch),
            is_certain: lines
                .iter()
                .all(|l| l.seen >= 4 && 3 * l.seen > 2 * l.cells())
                && lines[0].seen + lines[1].seen >= 15,
            has_square_cells: (lines[0].spacing.pitch / lines[1].spacing.pitch - 1.0).abs() < 0.05,
        };
        if !has_blocks {
            lattice.mend();
            lattice.sheet.openings = outline::fill_outside(&mut lattice.sheet);
        }
        lattice.sheet.is_on_lattice().then_some(lattice)
    }

    /// Stands every post, and opens each solid cell that a way leads into.
    fn mend(&mut self) {
        let (sheet, [width, height]) = (&self.sheet, self.sheet.size());
        let mut changes = Vec::new();
        for y in 0..height {
            for x in (y % 2..width).step_by(2) {
                let sides = [
                    [x.wrapping_sub(1), y],
                    [x + 1, y],
                    [x, y.wrapping_sub(1)],
                    [x, y + 1],
                ];
                let sides = sides.into_iter().filter(|&[x, y]| x < width && y < height);
                let mut walls = sides.map(|side| sheet.get(side).is_wall());
                match (y % 2, sheet.get([x, y]).is_wall()) {
                    (0, false) => {
                        // Thin lines may leave a corner bare, but not a wall that goes through.
                        self.unclear
                            .extend((walls.filter(|&wall| wall).count() > 2).then_some([x, y]));
                        changes.push(([x, y], Tile::Wall));
                    }
                    (1, true) if !walls.all(|wall| wall) => {
                        self.unclear.push([x, y]);
                        changes.push(([x, y], Tile::Way));
                    }
                    _ => {}
                }
            }
        }
        for (at, tile) in changes {
            self.sheet.tiles.set(at, tile);
        }
    }
}

/// Adds walls of a second colour: lines of paint along open sides. A route runs across a side, and
/// a ruling along all of them. Says what is ambiguous if the lines would cut the maze in pieces.
pub(super) fn add_painted_walls(
    sheet: &mut Sheet,
    raster: &Raster,
    scheme: &Scheme,
) -> Option<String> {
    let ink = Bitmap::of_colors(raster, |rgb| scheme.is_dark_as_wall(rgb));
    let at = |axis: usize, tile: usize, share: f64| {
        let cuts = &sheet.cuts[axis];
        ((cuts[tile] + share * (cuts[tile + 1] - cuts[tile])) as usize)
            .min(ink.whole()[axis].end - 1)
    };
    // At both ends of the side `[x, y]`, in its own band or in that of the cell `shift` tiles across.
    let has_ink = |[x, y]: [usize; 2], shift: isize| {
        [0.2, 0.8].map(|along| {
            [0.2, 0.5, 0.8]
                .iter()
                .filter(|&&across| shift == 0 || across == 0.5)
                .any(|&across| match x % 2 {
                    0 => ink.get(at(0, x.wrapping_add_signed(shift), across), at(1, y, along)),
                    _ => ink.get(at(0, x, along), at(1, y.wrapping_add_signed(shift), across)),
                })
        }) == [true; 2]
    };
    let [width, height] = sheet.size();
    let sides =
        (1..height - 1).flat_map(|y| (1 + y % 2..width - 1).step_by(2).map(move |x| [x, y]));
    let open =
        sides.filter(|&side| !sheet.get(side).is_wall() && !has_ink(side, -1) && !has_ink(side, 1));
    let (lines, clear): (Vec<_>, Vec<_>) = open.partition(|&side| has_ink(side, 0));
    if lines.len() < 3 || 4 * clear.len() < lines.len() {
        return None;
    }
    let regions = Shape::of(sheet).regions;
    lines
        .into_iter()
        .for_each(|side| sheet.tiles.set(side, Tile::Wall));
    (Shape::of(sheet).regions > regions)
        .then(|| "lines of a second colour could be walls or doors: repaint them".into())
}

/// Whether a tile is wall, and whether that is clear.
fn look(walls: &Bitmap, [x, y]: [usize; 2], [xs, ys]: [[usize; 3]; 2]) -> (bool, bool) {
    let [first, middle, last] = match (x % 2, y % 2) {
        (0, 0) => {
            return (
                ys.iter().any(|&y| xs.iter().any(|&x| walls.get(x, y))),
                true,
            );
        }
        (0, _) => ys.map(|y| xs.iter().any(|&x| walls.get(x, y))),
        (_, 0) => xs.map(|x| ys.iter().any(|&y| walls.get(x, y))),
        _ => {
            return (
                ys.iter().all(|&y| xs.iter().all(|&x| walls.get(x, y))),
                true,
            );
        }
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
        let walls = |depth, first| {
            (first..across)
                .step_by(2)
                .filter(|&at| is_wall(depth, at))
                .count()
        };
        // Rows with next to nothing in them, such as an arrow, up to the first line of walls.
        let mut depth = (0..count)
            .step_by(2)
            .find(|&depth| 2 * walls(depth, 1) >= cells)
            .filter(|&outer| {
                (1..outer)
                    .step_by(2)
                    .all(|row| walls(row, 0) <= 1 + cells / 8)
            })
            .unwrap_or(0);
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
    let size = |[xs, ys]: &Area| xs.len() * ys.len();
    2 * (walls.count(&outer) - walls.count(&inner)) > size(&outer) - size(&inner)
}
