//! A picture with no lattice: a tile for each pixel, or for each square at a whole-number scale.

use super::{Raster, Scheme, Sheet, colors::Paint, frame::Frame, raster::luma};
use crate::format::{Area, Enclosure, Shade, Tile, Tiles, area};

/// Thresholds at mid-grey, unless the whole picture is on one side of that.
///
/// Paint is open, unless it covers so much that it must be part of the drawing.
pub(super) fn read(raster: &Raster, scheme: &Scheme, shade: Option<Shade>) -> Sheet {
    let lifts_paint = scheme.painted(raster).share() < 0.25;
    let paint = |rgb| scheme.paint(rgb).filter(|_| lifts_paint);
    let is_dark = |rgb| luma(rgb) < 128;
    let is_all = |dark| raster.all(|rgb| is_dark(rgb) == dark || paint(rgb).is_some());
    let is_one_sided = is_all(true) || is_all(false);
    let walls = raster.bitmap(|rgb| match paint(rgb) {
        Some(paint) if paint != Paint::Other || shade != Some(Shade::Dark) => false,
        _ if is_one_sided => scheme.is_wall(rgb),
        _ => is_dark(rgb) == (scheme.shade == Shade::Dark),
    });
    let picture = Tiles::from_fn(raster.size(), |x, y| Tile::wall_if(walls.get(x, y)));
    let frame = Frame::find(&picture);
    Sheet::of_squares(frame.sample(picture), frame.area, frame.scale)
}

/// The inside of the most detailed shape and those that overlap it, without captions or frames.
pub(super) fn enclosure(tiles: &Tiles, shade: Option<Shade>) -> Option<Enclosure> {
    let walls = tiles.bitmap(Tile::is_wall);
    let blobs = walls.heaviest_blobs(256, |it| it.runs);
    let main = &blobs.first()?.area;
    let is_part = |it: &&Area| area::overlap(it, main) > 0 && **it != tiles.whole();
    let parts = blobs.iter().map(|it| &it.area).filter(is_part);
    let area = parts.fold(main.clone(), |all, it| area::union(&all, it));
    // The ways of a maze enclose some of its walls too, but less than they cover.
    let least = 0.7 * walls.count(&area) as f64 / tiles.tiles.len() as f64;
    Enclosure::find(tiles, &area).filter(|it| shade.is_some() || it.main.share() > least)
}
