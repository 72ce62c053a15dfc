//! Autotiling: a sheet of wall tiles, and the choice of a tile from a wall's neighbours.

use bevy::{prelude::*, render::render_resource::TextureFormat};
use image::{DynamicImage, ImageBuffer, RgbaImage, imageops};

use crate::grid::MazeError;

/// A sheet of square tiles for autotiling, with no gaps, numbered in reading order from 0.
///
/// A wall's tile is selected by its *bitmask*, which has a bit for each neighbour that is also a
/// wall. By default the sheet has one tile per bitmask, in ascending order.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[type_path = "bevy_maze::sprites"]
pub struct TileSet {
    pub(super) image: Handle<Image>,
    tile_pixels: u32,
    pub(super) joins: Joins,
    order: Vec<Option<u8>>,
    floor: Option<u32>,
}

/// Which neighbours decide a wall's tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[type_path = "bevy_maze::sprites"]
pub(super) enum Joins {
    Edges,
    Blob,
}

/// The offsets of the eight neighbours, clockwise from the north. Rows count southwards.
const COLS: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
const ROWS: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];

/// Leaves out each corner that lacks a side next to it.
fn without_loose_corners(mask: u8) -> u8 {
    mask & (0b0101_0101 | mask.rotate_left(1) & mask.rotate_right(1))
}

/// Undoes Bevy's `Image::from_dynamic`, which its own `try_into_dynamic` does only in part.
fn pixels(sheet: &Image) -> Option<RgbaImage> {
    let (data, UVec2 { x, y }) = (sheet.data.as_ref()?, sheet.size());
    let deep = || Vec::from_iter(data.as_chunks().0.iter().map(|&it| u16::from_ne_bytes(it)));
    let picture = match sheet.texture_descriptor.format {
        TextureFormat::Rgba8Unorm => return ImageBuffer::from_raw(x, y, data.clone()),
        TextureFormat::R16Uint => DynamicImage::ImageLuma16(ImageBuffer::from_raw(x, y, deep())?),
        TextureFormat::Rg16Uint => DynamicImage::ImageLumaA16(ImageBuffer::from_raw(x, y, deep())?),
        TextureFormat::Rgba16Unorm => {
            DynamicImage::ImageRgba16(ImageBuffer::from_raw(x, y, deep())?)
        }
        _ => sheet.clone().try_into_dynamic().ok()?,
    };
    Some(picture.into_rgba8())
}

impl Joins {
    /// Every mask that can occur, the least first.
    pub(super) fn masks(self) -> Vec<u8> {
        match self {
            Self::Edges => (0..16).collect(),
            Self::Blob => (0..=255)
                .filter(|&it| without_loose_corners(it) == it)
                .collect(),
        }
    }

    /// The mask of a wall, given whether the tile at each offset joins it.
    pub(super) fn mask(self, joins: impl Fn(IVec2) -> bool) -> u8 {
        let is_joined = |at: usize| u8::from(joins(IVec2::new(COLS[at], ROWS[at])));
        let sum = |step: usize| (0..8 / step).map(|bit| is_joined(bit * step) << bit).sum();
        match self {
            Self::Edges => sum(2),
            Self::Blob => without_loose_corners(sum(1)),
        }
    }
}

impl TileSet {
    /// A 16-tile (4-bit) set, for walls like fences or pipes: north is 1, east 2, south 4 and west
    /// 8. Solid cells are left empty.
    pub fn edges(image: Handle<Image>, tile_pixels: u32) -> Self {
        Self::new(image, tile_pixels, Joins::Edges)
    }

    /// A 47-tile blob set, for walls that merge with each other and with solid cells: north is 1,
    /// north-east 2, east 4, and so on clockwise to 128. A corner counts only if both sides next to
    /// it do.
    pub fn blob(image: Handle<Image>, tile_pixels: u32) -> Self {
        Self::new(image, tile_pixels, Joins::Blob)
    }

    fn new(image: Handle<Image>, tile_pixels: u32, joins: Joins) -> Self {
        let order = joins.masks().into_iter().map(Some).collect();
        Self {
            image,
            tile_pixels,
            joins,
            order,
            floor: None,
        }
    }

    /// Sets the floor's tile, which is also drawn under each wall. By default the floor is empty.
    pub fn with_floor(self, tile: u32) -> Self {
        let floor = Some(tile);
        Self { floor, ..self }
    }

    /// Sets a custom order: the bitmask of each tile in the sheet, or `None` if it is not a wall.
    pub fn with_order(self, masks: impl IntoIterator<Item = impl Into<Option<u8>>>) -> Self {
        let order = masks.into_iter().map(Into::into).collect();
        Self { order, ..self }
    }

    /// Cuts out the wall for each of the [`Joins::masks`], and then the floor.
    pub(super) fn cut(&self, sheet: &Image) -> Result<Vec<RgbaImage>, MazeError> {
        let sheet = pixels(sheet).ok_or_else(|| {
            let found = format!("in {:?}", sheet.texture_descriptor.format);
            let allowed = "of 8 or 16 bits a channel, such as a PNG, and kept in the main world";
            MazeError::setting("the tile set's picture", found, allowed)
        })?;
        let (size, (width, height)) = (self.tile_pixels, sheet.dimensions());
        if size == 0 || width % size != 0 || height % size != 0 {
            let allowed = format!("a size that divides its picture of {width}x{height} pixels");
            let name = "the tile set's tile size";
            return Err(MazeError::setting(name, size, allowed));
        }
        let place = |mask: u8| {
            let at = self.order.iter().position(|&it| it == Some(mask));
            at.map(|at| at as u32).ok_or_else(|| {
                let found = format!("without the mask {mask}");
                MazeError::setting("the tile set's order", found, "a list of every mask")
            })
        };
        let walls = self.joins.masks().into_iter().map(place);
        let walls: Vec<u32> = walls.collect::<Result<_, _>>()?;
        let (across, count) = (width / size, (width / size) * (height / size));
        let last = walls.iter().copied().chain(self.floor).max().unwrap_or(0);
        if last >= count {
            let found = format!("{count} tiles");
            let allowed = format!("at least {}", u64::from(last) + 1);
            return Err(MazeError::setting("the tile set's picture", found, allowed));
        }
        let tile = |at: u32| {
            imageops::crop_imm(&sheet, at % across * size, at / across * size, size, size)
                .to_image()
        };
        let floor = self.floor.map_or_else(|| RgbaImage::new(size, size), tile);
        Ok(walls.into_iter().map(tile).chain([floor]).collect())
    }
}
