//! Tiles of one size that are off the odd/even lattice, such as a plotted array.

use super::{Sheet, spacing::Edges, spacing::Spacing};
use crate::format::{Bitmap, Tile, area};

/// The tiles of a region, if its edges follow one grid too closely for it to be chance.
pub(super) fn read(
    walls: &Bitmap,
    edges: &[Edges; 2],
    spacings: &[Vec<Spacing>; 2],
) -> Option<Sheet> {
    let grid = |i: usize| spacings[i].iter().find_map(|it| cuts(&edges[i], it));
    let cuts = [grid(0)?, grid(1)?];
    let pitches = [0, 1].map(|i| cuts[i][1] - cuts[i][0]);
    // An edge that is anywhere falls on a cut once in about `pitch / 2` times.
    let bits = |i: usize| (edges[i].peak_count() as f64 - 1.0) * (pitches[i] / 2.0).log2();
    let is_square = (pitches[0] / pitches[1] - 1.0).abs() < 0.04;
    if bits(0) + bits(1) < if is_square { 14.0 } else { 30.0 } {
        return None;
    }
    let probes = [0, 1].map(|axis| {
        let (cuts, last) = (&cuts[axis], edges[axis].limit - 1);
        let reach = ((cuts[1] - cuts[0]) / 4.0 - 0.75).max(0.0);
        let middles = cuts.windows(2).map(|tile| tile[0].midpoint(tile[1]));
        let probes = |at: f64| [at - reach, at, at + reach].map(|at| last.min(at as usize));
        Vec::from_iter(middles.map(probes))
    });
    let (mut mixed, mut solid) = (0, 0);
    let sheet = Sheet::from_fn(cuts, |x, y| {
        let (xs, ys) = (probes[0][x], probes[1][y]);
        let is_wall = walls.get(xs[1], ys[1]);
        let corners = [[0, 0], [0, 2], [2, 0], [2, 2]];
        mixed += usize::from(corners.map(|[i, j]| walls.get(xs[i], ys[j])) != [is_wall; 4]);
        solid += usize::from(is_wall);
        Tile::wall_if(is_wall)
    });
    let count = sheet.tiles.tiles.len();
    let is_ruled = || has_lines(walls, &sheet, true) || has_lines(walls, &sheet, false);
    let fits = mixed <= count / 50 && solid.min(count - solid) > count / 25 && !is_ruled();
    fits.then(|| inside_its_wall(&sheet).unwrap_or(sheet))
}

/// The boundaries of the whole tiles along an axis, if walls begin and end at the same ones.
fn cuts(edges: &Edges, spacing: &Spacing) -> Option<Vec<f64>> {
    let pitch = spacing.pitch;
    // Smoothing, or a line ruled between tiles, sets the two kinds of edge a little apart.
    let apart = spacing.offset(0, spacing.phases[1]);

    // A plot's axes run along the ends.
    let inside = edges.span.start as f64 + pitch / 2.0..edges.span.end as f64 - pitch / 2.0;
    let within = |slack: f64| {
        let inside = &inside;
        move |kind, at| spacing.offset(kind, at).abs() <= slack || !inside.contains(&at)
    };
    // Smoothing rounds the corners of tiles, which spreads the edges but leaves their peaks.
    let fits = edges.stray_peak_share(within((spacing.slack() + 0.4).min(0.23 * pitch))) <= 0.012
        && edges.stray_share(within(pitch / 3.0)) <= 0.12;
    if pitch < 2.5 || apart.abs() > pitch / 4.0 || !fits {
        return None;
    }
    let origin = spacing.phases[0] + apart / 2.0;
    let tile = |at: usize| (at as f64 - origin) / pitch;
    let first = (tile(edges.span.start) - 0.3).ceil() as i64;
    let last = (tile(edges.span.end) + 0.3).floor() as i64;
    let cuts = (first..=last).map(|cut| origin + cut as f64 * pitch);
    (last - first >= 4).then(|| cuts.collect())
}

/// Whether lines separate some pairs of solid (or open) tiles, but not all, as grid lines would.
fn has_lines(walls: &Bitmap, sheet: &Sheet, solid: bool) -> bool {
    let is_like = |at| sheet.get(at).is_wall() == solid;
    let (mut parted, mut all) = (0, 0);
    for to @ [x, y] in area::points([1..sheet.width, 1..sheet.height]) {
        let before = [[x - 1, y], [x, y - 1]].into_iter();
        for from in before.filter(|&it| is_like(it) && is_like(to)) {
            let area = [0, 1].map(|i| sheet.pixel(i, from[i], 0.5)..sheet.pixel(i, to[i], 0.5) + 1);
            let whole = usize::from(solid) * area::len(&area);
            (parted, all) = (parted + usize::from(walls.count(&area) != whole), all + 1);
        }
    }
    parted.min(all - parted) > all / 10
}

/// Drops the nearly empty rows and columns around an outer wall, if there is one.
fn inside_its_wall(sheet: &Sheet) -> Option<Sheet> {
    let kept = [0, 1].map(|axis| {
        let (count, across) = (sheet.size()[axis], sheet.size()[1 - axis]);
        let walls = |line| (0..across).filter(move |&at| sheet.is_wall_at(axis, line, at));
        let is_drawn = |&line: &usize| 8 * walls(line).count() > across;
        let end = (0..count).rfind(is_drawn).map_or(count, |last| last + 1);
        (0..count).find(is_drawn).unwrap_or(0)..end
    });
    let cropped = sheet.cropped(&kept);
    (cropped.walled_share() > 0.75).then_some(cropped)
}
