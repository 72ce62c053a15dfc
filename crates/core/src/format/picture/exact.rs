//! The reading of the pictures that we write: dark for wall, and exact colours for marks.

use super::{Raster, frame::Frame, palette, raster::Rgb, raster::luma};
use crate::{
    format::{Level, Tile, Tiles},
    grid::MazeError,
};

/// A picture's tiles, at its whole-number scale and without its margin.
pub(super) struct Exact {
    pub(super) tiles: Tiles,
    frame: Frame,
    /// The tiles from one floor to the next.
    floor_pitch: usize,
}

impl Exact {
    pub(super) fn new(raster: &Raster) -> Self {
        Self::with_bare_posts(raster).unwrap_or_else(|| Self::of(pixels(raster)))
    }

    /// The reading of a dungeon's picture, with its invisible posts. Another picture may have their
    /// colour by chance, but then the result is not on the lattice.
    fn with_bare_posts(raster: &Raster) -> Option<Self> {
        if !raster.has_color() || raster.all(|rgb| !palette::is_bare_post(rgb)) {
            return None;
        }
        let tiles = raster.map(|rgb, alpha| match palette::is_bare_post(rgb) {
            true => Tile::Wall,
            false => tile(rgb, alpha),
        });
        let picture = Tiles::new(raster.size(), tiles);
        Some(Self::of(picture)).filter(|exact| exact.tiles.is_on_lattice())
    }

    fn of(picture: Tiles) -> Self {
        let frame = Frame::find(&picture);
        let (tiles, floor_pitch) = stack_floors(frame.sample(picture));
        Self {
            tiles,
            frame,
            floor_pitch,
        }
    }

    /// Whether the writer could have made the picture, or it uses the writer's marks.
    ///
    /// The writer leaves no margin, and marks the ends unless two gaps in the lattice imply them.
    pub(super) fn is_ours(&self, raster: &Raster) -> bool {
        let tiles = &self.tiles;
        let is_plain = || raster.all(palette::contains);
        let is_bare = self.frame.area == raster.size().map(|length| 0..length);
        let has = |wanted: fn(Tile) -> bool| tiles.tiles.iter().any(|&tile| wanted(tile));
        if tiles.is_on_lattice() {
            return is_bare && tiles.gaps().count() >= 2 && is_plain()
                || has(|tile| !matches!(tile, Tile::Wall | Tile::Way));
        }
        let starts = tiles.tiles.iter().filter(|&&it| it == Tile::Start).count();
        let has_floors = self.floor_pitch > 0;
        (starts == 1 || has_floors) && is_plain() || has_floors && has(Tile::changes_floor)
    }

    pub(super) fn into_level(self, as_tiles: bool) -> Result<Level, MazeError> {
        let tiles = self.tiles;
        if tiles.tiles.iter().all(|&tile| tile == Tile::Way) {
            let reason = "the picture has no dark pixel: draw its walls in a dark colour";
            return Err(MazeError::file(reason));
        }
        tiles.to_level(as_tiles, |x, y, reason| {
            let left = y / tiles.height * self.floor_pitch;
            let [x, y] = self.frame.pixel([left + x, y % tiles.height]);
            MazeError::file(format!("pixel ({x}, {y}): {reason}"))
        })
    }
}

/// A tile for each pixel.
pub(in crate::format) fn pixels(raster: &Raster) -> Tiles {
    Tiles::new(raster.size(), raster.map(tile))
}

/// A mark, or else wall if the pixel is darker than mid-grey when laid on white.
#[inline]
fn tile(rgb: Rgb, alpha: u8) -> Tile {
    if rgb[0] != rgb[2]
        && alpha == 255
        && let Some(&(mark, _)) = palette::MARKS.iter().find(|mark| mark.1 == rgb)
    {
        mark
    } else {
        Tile::wall_if((255 - luma(rgb)) * u32::from(alpha) >= 128 * 255)
    }
}

/// Floors that stand side by side between dividers, and the tiles from one to the next.
fn stack_floors(sheet: Tiles) -> (Tiles, usize) {
    let width = sheet.line(0).iter().position(|&it| it == Tile::Divider);
    let Some(width @ 1..) = width.filter(|width| (sheet.width + 1).is_multiple_of(width + 1))
    else {
        return (sheet, 0);
    };
    let tiles = ((0..sheet.width).step_by(width + 1))
        .flat_map(|left| sheet.lines().flat_map(move |line| &line[left..][..width]))
        .copied()
        .collect();
    (Tiles::new([width, sheet.height], tiles), width + 1)
}
