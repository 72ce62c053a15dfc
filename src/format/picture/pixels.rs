//! A picture with no lattice: a tile for each pixel, or for each square at a whole-number scale.

use super::{Raster, Scheme, Sheet, colors::Paint, frame::Frame, raster::luma};
use crate::format::{Shade, Tile, Tiles};

/// Mid-grey parts wall from way, unless all the picture is on one side of it.
///
/// Paint is way, unless it covers so much that it must be part of the drawing.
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
    let cuts = [&frame.xs, &frame.ys].map(|it| (it.start..=it.end).step_by(frame.scale));
    let cuts = cuts.map(|cuts| cuts.map(|cut| cut as f64).collect());
    Sheet::new(frame.sample(picture), cuts)
}
