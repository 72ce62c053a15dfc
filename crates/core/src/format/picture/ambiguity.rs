//! Signs that a reading does not have a picture's true walls.

use super::{Raster, Scheme, Sheet};
use crate::format::{Blob, Enclosure, Tile, Tiles, area};

pub(super) const EITHER_SHADE: &str = "the walls could be either the light or the dark parts";

/// Whether thin coloured lines separate many open cells, as walls do. A route runs through cells
/// instead, and grid lines separate all of them.
pub(super) fn has_painted_walls(sheet: &Sheet, raster: &Raster, scheme: &Scheme) -> bool {
    let ink = raster.bitmap(|rgb| scheme.is_dark_as_wall(rgb));
    let (step, mut counts) = (1 + usize::from(sheet.is_on_lattice()), [0; 2]);
    let ways = sheet.bitmap(|tile| !tile.is_wall());
    let is_cell = |at: &[usize; 2]| at.iter().all(|it| it % step == step - 1);
    let cells = ways.pixels().filter(is_cell);
    for (cell, axis) in cells.flat_map(|at| [(at, 0), (at, 1)]) {
        let (from, along) = (cell[axis], cell[1 - axis]);
        if from + step >= sheet.size()[axis] || sheet.is_wall_at(axis, from + 1, along) {
            continue;
        }
        let across = sheet.pixel(axis, from, 0.75)..sheet.pixel(axis, from + step, 0.25);
        let crosses_line = |share| {
            let along = sheet.pixel(1 - axis, along, share);
            let pixel = |at| [[at, along], [along, at]][axis];
            let is_ink = |[x, y]: [usize; 2]| x < ink.width && y < ink.height && ink.get(x, y);
            // A line has clear ground on both sides, as a filled cell has not.
            let is_clear = |at| !is_ink(pixel(at));
            is_clear(across.start) && is_clear(across.end) && !across.clone().all(is_clear)
        };
        counts[usize::from([0.15, 0.5, 0.85].into_iter().all(crosses_line))] += 1;
    }
    counts[1] > 2.max(counts[0] / 12) && counts[0] > counts[1] / 2
}

/// Why tiles that are on no lattice may not be the picture's walls and ways.
pub(super) fn off_lattice(tiles: &Tiles) -> Option<&'static str> {
    let walls = tiles.bitmap(Tile::is_wall);
    let blobs = walls.heaviest_blobs(256, |it| it.pixels);
    let (main, all) = (blobs.first()?, walls.count(&walls.whole()));
    let count = |test: &dyn Fn(&Blob) -> bool| blobs.iter().filter(|it| test(it)).count();
    let is_speck = |it: &Blob| (4..main.pixels / 50).contains(&it.pixels);
    let specks = count(&|it| is_speck(it) && area::overlap(&it.area, &main.area) > 0);
    let squares = count(&|it| {
        let [width, height] = it.area.each_ref().map(|side| side.len());
        width >= 5 && width.abs_diff(height) <= 2 && 10 * it.pixels > 9 * width * height
    });
    // The ways of a maze are one wide shape with no outer wall, or one that the light parts enclose.
    let is_wide = (0..2).all(|axis| 2 * main.area[axis].len() > tiles.size()[axis]);
    let swapped = Tiles::from_fn(tiles.size(), |x, y| Tile::wall_if(!walls.get(x, y)));
    let enclosed = Enclosure::find(&swapped, &tiles.whole()).map(|it| it.main.share());
    let is_one_shape = 10 * main.pixels > 9 * all && is_wide && tiles.walled_share() <= 0.8;
    let is_thin = 4 * main.pixels < area::len(&main.area);
    let runs: usize = blobs.iter().map(|it| it.runs).sum();
    let has_start = tiles.tiles.contains(&Tile::Start);
    if is_one_shape || enclosed > Some(1.0 - walls.share()) {
        Some(EITHER_SHADE)
    } else if is_thin && runs > 3 * main.area[1].len() && tiles.walled_share() < 0.5 && !has_start {
        Some("the maze has no outer wall, and no marks for its start and exit")
    } else if main.pixels >= 6 * main.runs && specks > 30 {
        Some("the light parts have a pattern, so they may be the walls")
    } else {
        (3 * squares > 2 * blobs.len().max(30)).then_some("light lines separate the dark tiles")
    }
}
