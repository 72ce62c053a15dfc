//! Reading a robot's occupancy grid, once each pixel is known to be free or occupied.

use bevy_math::DVec2;

use super::{Raster, Scheme, Search, Sheet};
use crate::{
    format::{Bitmap, Enclosure, Level, MapFrame, Shade, Tile, Tiles, ambiguous, area},
    grid::MazeError,
};

/// The grey that ROS saves for space that the robot has not seen.
pub(in crate::format) const UNKNOWN_GREY: u8 = 205;

/// Whether more pixels have that grey than the smoothed edges of walls would.
pub(in crate::format) fn has_unknown_ground(raster: &Raster) -> bool {
    raster.bitmap(|rgb| rgb == [UNKNOWN_GREY; 3]).share() > 0.01
}

/// White is free. Each pixel is a cell, unless the whole map is clearly a maze.
///
/// `frame` places the pixels. The `ends` are in metres, and are skipped unless they are free.
pub(in crate::format) fn read_map(
    mut map: Raster,
    as_tiles: bool,
    mut frame: MapFrame,
    ends: &[(DVec2, Tile)],
) -> Result<Level, MazeError> {
    let (size, height) = (map.size(), map.height as f64);
    let maze = (!as_tiles).then(|| maze_in(&mut map, !ends.is_empty()));
    let maze = maze.flatten();
    let is_maze = maze.is_some();
    let tile = |[grey, ..]: [u8; 3], _| Tile::wall_if(grey == 0);
    let pixels = || Sheet::of_squares(Tiles::new(size, map.map(tile)), size.map(|it| 0..it), 1);
    let sheet = maze.unwrap_or_else(pixels);
    let (mut tiles, cuts) = (sheet.tiles, sheet.cuts);
    drop(map);
    for &(metres, mark) in ends {
        let point = DVec2::from_angle(-frame.yaw).rotate(metres - frame.origin) / frame.resolution;
        let tile = |axis: usize, at| cuts[axis].partition_point(|&cut| cut <= at).wrapping_sub(1);
        let at = [tile(0, point.x), tile(1, height - point.y)];
        if tiles.is_open(at) {
            tiles.set(at, mark);
        }
    }
    if is_maze {
        let [(left, _, pitch), (_, bottom, _)] = cuts.each_ref().map(|it| wall_lines(it));
        let corner = DVec2::new(left, height - bottom) * frame.resolution;
        frame.origin += DVec2::from_angle(frame.yaw).rotate(corner);
        let walls = cuts.iter().flat_map(|it| it.as_chunks().0);
        let thickness: f64 = walls.clone().map(|[from, to]| to - from).sum();
        frame.wall_thickness = thickness / walls.count() as f64 * frame.resolution;
        frame.cell_size = pitch * frame.resolution;
    } else {
        mark_ends(&mut tiles, as_tiles || !ends.is_empty())?;
    }
    let mut level = tiles.to_plain_level(!is_maze)?;
    level.set_frame(frame);
    Ok(level)
}

/// Puts missing ends in the largest region: inside the building, if free ground lies round that.
fn mark_ends(tiles: &mut Tiles, allows_outside: bool) -> Result<(), MazeError> {
    let enclosure = Enclosure::find(tiles, &tiles.whole());
    let may_be_skipped = |it: &&Enclosure| !allows_outside && it.openings.len() > 1;
    if let Some(it) = enclosure.as_ref().filter(may_be_skipped) {
        let mut closed = tiles.clone();
        it.apply(&mut closed);
        let stats = closed.to_plain_level(true)?.stats();
        if stats.and_then(|it| it.route_steps) > Some(tiles.width + tiles.height) {
            let cause = "a route could bypass this maze through the free space around it: \
                         mark that space as unknown, or allow such routes with";
            return Err(ambiguous(cause, "tiles"));
        }
    }
    let largest = || tiles.bitmap(|tile| !tile.is_wall()).largest_region();
    if let Some(region) = enclosure.map(|it| it.main).or_else(largest) {
        let ends = region.pixels().take(1).chain(region.pixels().last());
        tiles.mark_missing_ends(&Vec::from_iter(ends));
    }
    Ok(())
}

/// The middles of the first and the last wall along an axis, and the step between walls. In pixels.
fn wall_lines(cuts: &[f64]) -> (f64, f64, f64) {
    let [first, last] = [0, cuts.len() - 2].map(|at| cuts[at].midpoint(cuts[at + 1]));
    (first, last, (last - first) / (cuts.len() / 2 - 1) as f64)
}

/// A map that we wrote is known to be a maze, however few its walls. A layout has square cells.
fn maze_in(map: &mut Raster, is_ours: bool) -> Option<Sheet> {
    let dark = Scheme::guesses(map).into_iter().take(1);
    let found = Search::new(map, dark, Shade::Dark).best(Some(Shade::Dark), None)?;
    let is_sure = found.ambiguity.is_none() && (is_ours || !found.is_unlikely);
    let sheet = Some(found.sheet).filter(|it| is_sure && it.is_on_lattice())?;
    // Exports are made from the cells, so those must show all that the pixels do.
    let (walls, size) = (map.bitmap(|[grey, ..]| grey == 0), map.size());
    let agrees = |at: [usize; 2]| {
        let tile = sheet.pixels(area::of_point(at));
        let inner = [0, 1].map(|i| tile[i].start + 1..tile[i].end.saturating_sub(1).min(size[i]));
        let share = walls.count(&inner) as f64 / area::len(&inner) as f64;
        let (is_post, is_wall) = (at[0] % 2 + at[1] % 2 == 0, sheet.get(at).is_wall());
        is_post || share.is_nan() || if is_wall { share > 0.9 } else { share < 0.01 }
    };
    (is_ours || Bitmap::from_fn(sheet.size(), agrees).share() == 1.0).then_some(())?;
    let inside = sheet.pixels(sheet.size().map(|tiles| 1..tiles - 1));
    let fills = |i: usize| 2 * inside[i].len() > size[i];
    let [across, down] = sheet.cuts.each_ref().map(|it| wall_lines(it).2);
    (fills(0) && fills(1) && (across - down).abs() < 0.4 + across / 50.0).then_some(sheet)
}
