//! A picture with no lattice: a tile for each pixel, or for each square at a whole-number scale.

use std::ops::Range;

use super::{
    bitmap::{Bitmap, Blob},
    colors::{Paint, Scheme},
    frame::Frame,
    raster::{Raster, luma},
    regions::{self, overlap},
    sheet::Sheet,
};
use crate::format::{
    Shade,
    enclosure::Enclosure,
    tiles::{Tile, Tiles},
};

/// Mid-grey parts wall from way, unless all the picture is on one side of it.
///
/// Paint is way, unless it covers so much that it must be part of the drawing.
pub(super) fn read(raster: &Raster, scheme: &Scheme, shade: Option<Shade>) -> Sheet {
    let paint = Bitmap::of_colors(raster, |rgb| scheme.paint(rgb).is_some());
    let lifts_paint = 4 * paint.count(&paint.whole()) < raster.width * raster.height;
    let is_dark = |rgb| luma(rgb) < 128;
    let is_one_sided = [true, false].into_iter().any(|dark| {
        raster.all(|rgb| is_dark(rgb) == dark || lifts_paint && scheme.paint(rgb).is_some())
    });
    let is_lifted = |paint| lifts_paint && (paint != Paint::Other || shade != Some(Shade::Dark));
    let walls = Bitmap::of_colors(raster, |rgb| match scheme.paint(rgb) {
        Some(paint) if is_lifted(paint) => false,
        _ if is_one_sided => scheme.is_wall(rgb),
        _ => is_dark(rgb) == (scheme.shade == Shade::Dark),
    });

    let (width, height) = (raster.width, raster.height);
    let mut tiles = vec![Tile::Way; width * height];
    for (y, line) in tiles.chunks_exact_mut(width).enumerate() {
        walls
            .runs(y, &(0..width))
            .for_each(|run| line[run].fill(Tile::Wall));
    }
    let picture = Tiles::new([width, height], tiles);
    let frame = Frame::find(&picture);
    let cuts = [&frame.xs, &frame.ys].map(|pixels| {
        let cuts = (pixels.start..=pixels.end).step_by(frame.scale);
        cuts.map(|cut| cut as f64).collect()
    });
    let (tiles, openings) = (frame.sample(picture), Vec::new());
    Sheet {
        tiles,
        cuts,
        openings,
    }
}

/// Makes the page round the maze solid, leaving out any caption. Says whether there was such a page.
pub(super) fn close_outside(tiles: &mut Tiles) -> bool {
    let regions = regions::find(&Bitmap::of_tiles(tiles, Tile::is_wall));
    regions
        .first()
        .is_some_and(|it| tiles.close_outside(&it.area))
}

/// Why tiles that are on no lattice may not be the picture's walls and ways.
pub(super) fn doubt(tiles: &Tiles) -> Option<&'static str> {
    let walls = Bitmap::of_tiles(tiles, Tile::is_wall);
    let (blobs, all) = (
        walls.heaviest_blobs(256, |it| it.pixels),
        walls.count(&walls.whole()),
    );
    let main = blobs.first()?;
    let is_wide = |axis: usize| 2 * main.area[axis].len() > tiles.size()[axis];
    let is_speck = |it: &&Blob| {
        (4..main.pixels / 50).contains(&it.pixels) && overlap(&it.area, &main.area) > 0
    };
    let is_square = |it: &&Blob| {
        let [width, height] = it.area.each_ref().map(Range::len);
        width >= 5 && width.abs_diff(height) <= 2 && 10 * it.pixels > 9 * width * height
    };
    let swap = |tile: &Tile| {
        if tile.is_wall() {
            Tile::Way
        } else {
            Tile::Wall
        }
    };
    let swapped = || Tiles::new(tiles.size(), tiles.tiles.iter().map(swap).collect());
    let is_one_shape = 10 * main.pixels > 9 * all && is_wide(0) && is_wide(1);
    // The ways of a maze are one wide shape with no outer wall, and its walls enclose more than they cover.
    if is_one_shape && tiles.walled_share() <= 0.8
        || Enclosure::find(&swapped(), &tiles.whole())
            .is_some_and(|it| it.main.len() > tiles.tiles.len() - all)
    {
        Some("light and dark could be either way round")
    } else if main.pixels >= 6 * main.runs && blobs.iter().filter(is_speck).count() > 30 {
        Some("the light parts have a pattern, as walls may have")
    } else if 3 * blobs.iter().filter(is_square).count() > 2 * blobs.len().max(30) {
        Some("light lines part the dark tiles, and would be ways")
    } else {
        None
    }
}
