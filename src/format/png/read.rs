use std::io::Cursor;

use image::{ImageDecoder, Limits, codecs::png::PngDecoder};

use super::{MARKS, frame::Frame};
use crate::{
    format::{
        Level, MAX_FILE_BYTES, check_area,
        tiles::{Tile, Tiles},
    },
    grid::MazeError,
};

pub(in crate::format) fn read(bytes: &[u8], as_tiles: bool) -> Result<Level, MazeError> {
    let picture = pixels(bytes)?;
    if !picture.tiles.contains(&Tile::Wall) {
        let reason = "the picture has no dark pixel, so it has no wall";
        return Err(MazeError::file(reason));
    }
    let frame = Frame::find(&picture);
    let (tiles, pitch) = stack_floors(frame.sample(picture));
    tiles.to_level(as_tiles, |x, y, reason| {
        let (x, y) = frame.pixel(y / tiles.height * pitch + x, y % tiles.height);
        MazeError::file(format!("pixel ({x}, {y}): {reason}"))
    })
}

/// Floors that stand side by side between dividers, and the tiles from one to the next.
fn stack_floors(sheet: Tiles) -> (Tiles, usize) {
    let top = &sheet.tiles[..sheet.width];
    let width = top.iter().position(|&tile| tile == Tile::Divider);
    let Some(width @ 1..) = width.filter(|width| (sheet.width + 1).is_multiple_of(width + 1))
    else {
        return (sheet, 0);
    };
    let tiles = ((0..sheet.width).step_by(width + 1))
        .flat_map(|left| sheet.lines().flat_map(move |line| &line[left..][..width]))
        .copied()
        .collect();
    let floors = Tiles {
        width,
        height: sheet.height,
        tiles,
    };
    (floors, width + 1)
}

/// A tile for each pixel.
pub(in crate::format) fn pixels(bytes: &[u8]) -> Result<Tiles, MazeError> {
    let broken = |error| MazeError::file(format!("the picture is not a whole PNG: {error}"));
    let mut limits = Limits::default();
    // This bounds what is unpacked before the size is known, such as a colour profile.
    limits.max_alloc = Some(MAX_FILE_BYTES as u64);
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    check_area("the picture", width.into(), height.into())?;
    let color = decoder.color_type();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(broken)?;

    if color.bytes_per_pixel() > color.channel_count() {
        let wide = samples.as_chunks().0.iter();
        samples = wide.map(|&s| (u16::from_ne_bytes(s) >> 8) as u8).collect();
    }
    let tiles = match color.channel_count() {
        1 => classify(&samples, |[v]| shade([v; 3], 255)),
        2 => classify(&samples, |[v, alpha]| shade([v; 3], alpha)),
        3 => classify(&samples, |rgb| tile(rgb, 255)),
        _ => classify(&samples, |[r, g, b, alpha]| tile([r, g, b], alpha)),
    };
    Ok(Tiles {
        width: width as usize,
        height: height as usize,
        tiles,
    })
}

fn classify<const N: usize>(samples: &[u8], tile: impl Fn([u8; N]) -> Tile) -> Vec<Tile> {
    samples.as_chunks().0.iter().map(|&p| tile(p)).collect()
}

#[inline]
fn tile(rgb: [u8; 3], alpha: u8) -> Tile {
    if rgb[0] != rgb[2]
        && alpha == 255
        && let Some(&(mark, _)) = MARKS.iter().find(|mark| mark.1 == rgb)
    {
        return mark;
    }
    shade(rgb, alpha)
}

/// Wall, if the pixel is darker than mid-grey when laid on white.
#[inline]
fn shade(rgb: [u8; 3], alpha: u8) -> Tile {
    let [r, g, b] = rgb.map(u32::from);
    let darkness = 255 - ((77 * r + 150 * g + 29 * b) >> 8);
    if darkness * u32::from(alpha) >= 128 * 255 {
        Tile::Wall
    } else {
        Tile::Way
    }
}
