//! A robot's map, once its pixels are sorted into occupied, free and unknown.

use std::ops::Range;

use bevy::math::DVec2;

use super::{bitmap::Bitmap, colors::Scheme, raster::Raster, search::Search, sheet::Sheet};
use crate::{
    format::{
        Level, MapFrame, Shade,
        enclosure::Enclosure,
        options::ambiguous,
        tiles::{Tile, Tiles},
    },
    grid::MazeError,
};

/// What ROS saves for ground that the robot has not seen.
pub(in crate::format) const UNKNOWN_GREY: u8 = 205;

/// The share of the pixels that have that grey.
pub(in crate::format) fn unknown_share(raster: &Raster) -> f64 {
    let unknown = Bitmap::of_colors(raster, |rgb| rgb == [UNKNOWN_GREY; 3]);
    unknown.count(&unknown.whole()) as f64 / (raster.width * raster.height) as f64
}

/// Whether there is unknown ground, and not only the grey fringe of smoothed walls.
fn has_unknown_ground(map: &Raster) -> bool {
    let unknown = Bitmap::of_colors(map, |rgb| rgb == [UNKNOWN_GREY; 3]);
    let fills_square =
        |y: usize, x: usize| y + 4 <= map.height && unknown.count(&[x..x + 4, y..y + 4]) == 16;
    let xs = 0..map.width;
    let is_thick =
        |y, run: Range<usize>| run.len() >= 4 && fills_square(y, run.start.midpoint(run.end) - 2);
    (0..map.height).any(|y| unknown.runs(y, &xs).any(|run| is_thick(y, run)))
}

/// Only white is way. Each pixel is a cell, unless the whole map is a maze beyond doubt.
///
/// `frame` places the pixels. The `ends` are in metres, and are skipped if they are not on a way.
pub(in crate::format) fn read_map(
    map: Raster,
    as_tiles: bool,
    mut frame: MapFrame,
    ends: &[(DVec2, Tile)],
) -> Result<Level, MazeError> {
    let (size, may_be_maze) = (
        [map.width, map.height],
        !as_tiles && !has_unknown_ground(&map),
    );
    let mut map = map.into_grey(|[grey, ..], _| grey / u8::MAX * u8::MAX);
    let maze = may_be_maze
        .then(|| maze_in(&mut map, !ends.is_empty()))
        .flatten();
    let is_maze = maze.is_some();
    let mut sheet = maze.unwrap_or_else(|| Sheet {
        tiles: Tiles::new(
            size,
            map.map(|[grey, ..], _| if grey == 0 { Tile::Wall } else { Tile::Way }),
        ),
        cuts: size.map(|pixels| (0..=pixels).map(|cut| cut as f64).collect()),
        openings: Vec::new(),
    });
    drop(map);
    let (turn, height) = (DVec2::from_angle(frame.yaw), size[1] as f64);
    for &(metres, mark) in ends {
        let point = DVec2::from_angle(-frame.yaw).rotate(metres - frame.origin) / frame.resolution;
        let tile = |axis: usize, at| {
            sheet.cuts[axis]
                .partition_point(|&cut| cut <= at)
                .wrapping_sub(1)
        };
        let [x, y] = [tile(0, point.x), tile(1, height - point.y)];
        if x < sheet.width && y < sheet.height && !sheet.get([x, y]).is_wall() {
            sheet.tiles.set([x, y], mark);
        }
    }
    if is_maze {
        let [(left, _, pitch), (_, bottom, _)] = [0, 1].map(|axis| wall_lines(&sheet.cuts[axis]));
        frame.origin += turn.rotate(DVec2::new(left, height - bottom) * frame.resolution);
        let walls = sheet.cuts.iter().flat_map(|cuts| cuts.as_chunks::<2>().0);
        let thickness =
            walls.clone().map(|[from, to]| to - from).sum::<f64>() / walls.count() as f64;
        [frame.cell_size, frame.wall_thickness] =
            [pitch, thickness].map(|it| it * frame.resolution);
        let (frame, level) = (Some(frame), sheet.to_plain_level(false)?);
        return Ok(Level { frame, ..level });
    }
    // Free pixels outside the building are often strays, and on a white page the largest region of all.
    let tiles = &mut sheet.tiles;
    let enclosure = Enclosure::find(tiles, &tiles.whole());
    if !as_tiles && ends.is_empty() && enclosure.as_ref().is_some_and(|it| it.is_maze(tiles)) {
        let cause = "the map is like a maze with free ground round it, by which a route could skip it: mark that ground as unknown, or allow such routes with";
        return Err(ambiguous(cause, "tiles"));
    }
    let largest = || {
        tiles
            .regions(4, |at| !tiles.tiles[at].is_wall())
            .reduce(|a, b| std::cmp::max_by_key(b, a, Vec::len))
    };
    let region = enclosure
        .map(|it| it.main)
        .or_else(largest)
        .unwrap_or_default();
    let corners = [region.iter().min(), region.iter().max()]
        .into_iter()
        .flatten();
    tiles.mark_missing_ends(corners.map(|&at| at as usize), None);
    let mut level = tiles.to_plain_level(true)?;
    for (cell, side) in Vec::from_iter(level.maze.gaps()) {
        level.maze.set_side(cell, side, false);
    }
    level.frame = Some(frame);
    Ok(level)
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
    let (sheet, size) = (found.sheet, [map.width, map.height]);
    let fills = |axis: usize| sheet.pixels(axis, 1..sheet.size()[axis] - 1).len() * 2 > size[axis];
    let is_square =
        || (wall_lines(&sheet.cuts[0]).2 / wall_lines(&sheet.cuts[1]).2 - 1.0).abs() < 0.02;
    let is_sure = found.doubt.is_none() && (is_ours || !found.is_unlikely);
    (is_sure && sheet.is_on_lattice() && fills(0) && fills(1) && is_square()).then_some(sheet)
}
