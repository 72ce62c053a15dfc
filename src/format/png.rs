//! Pictures: dark for wall.

mod frame;
mod read;

use std::{io::Write, iter};

use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
pub(super) use read::{pixels, read};

use super::{
    Level, Reading, WriteOptions, check_area,
    drawing::Drawing,
    tiles::{Tile, Tiles},
};
use crate::{grid::MazeError, solve::Search};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG";

/// The colours that are read back as what they stand for, when matched exactly.
const MARKS: [(Tile, [u8; 3]); 6] = [
    (Tile::Start, [0x50, 0xdc, 0x64]),
    (Tile::Exit, [0xff, 0x6e, 0x6e]),
    (Tile::Up, [0x46, 0xaa, 0xfa]),
    (Tile::Down, [0xdc, 0x8c, 0xfa]),
    (Tile::UpAndDown, [0x3c, 0xdc, 0xdc]),
    (Tile::Divider, [0xdd, 0xe3, 0xeb]),
];

/// Every colour but the wall's is light, so that a picture with a route on it still reads.
fn color(tile: Tile) -> [u8; 3] {
    match tile {
        Tile::Wall => [0; 3],
        Tile::Way => [0xff; 3],
        Tile::Route => [0xff, 0x96, 0x00],
        Tile::Door => [0xc8, 0xa0, 0x78],
        Tile::Key => [0xff, 0xe1, 0x00],
        _ => (MARKS.iter().find(|mark| mark.0 == tile)).map_or([0xff; 3], |mark| mark.1),
    }
}

fn heat(distance: u32, farthest: u32) -> [u8; 3] {
    const STOPS: [[i64; 3]; 3] = [[255, 250, 170], [170, 230, 190], [120, 140, 235]];
    let along = i64::from(distance) * 511 / i64::from(farthest.max(1));
    let [from, to] = [0, 1].map(|next| STOPS[along as usize / 256 + next]);
    [0, 1, 2].map(|i| (from[i] + (to[i] - from[i]) * (along % 256) / 255) as u8)
}

pub(super) fn write(
    level: &Level,
    out: &mut impl Write,
    options: &WriteOptions,
) -> Result<Vec<String>, MazeError> {
    let reading = level.natural_reading();
    let (mut drawing, mut sheet) = draw(level, reading, options)?;
    // Tiles that would be read back as another maze are drawn on the lattice, which never is.
    if reading == Reading::Tiles && (sheet.is_on_lattice() || !frame::is_bare(&sheet)) {
        (drawing, sheet) = draw(level, Reading::Lattice, options)?;
    }
    let fitting = (1024 / sheet.width.max(sheet.height)).clamp(1, 16);
    let scale = options.scale.unwrap_or(fitting as u32);
    if scale == 0 {
        return Err(MazeError::setting("scale", 0, "at least 1"));
    }
    let [width, height] = [sheet.width, sheet.height].map(|n| n as u64 * u64::from(scale));
    check_area("the picture", width, height)?;

    let from = options.route.first().copied();
    let from = [from.unwrap_or(level.maze.entrance())];
    let field = (options.heat_map).then(|| Search::new(&level.maze).distance_field(&from));
    let farthest = field.as_ref().and_then(|field| field.farthest());
    let is_plain = |tile: &Tile| matches!(tile, Tile::Wall | Tile::Way);
    let (channels, color_type) = match field.is_none() && sheet.tiles.iter().all(is_plain) {
        true => (1, ExtendedColorType::L8),
        false => (3, ExtendedColorType::Rgb8),
    };
    let mut pixels = Vec::with_capacity((width * height) as usize * channels);
    for (y, line) in sheet.lines().enumerate() {
        let start = pixels.len();
        for (x, &tile) in line.iter().enumerate() {
            let (floor, x) = (x / (drawing.width + 1), x % (drawing.width + 1));
            let distance = (field.as_ref().filter(|_| tile == Tile::Way))
                .and_then(|field| field.distance(drawing.cell_of(floor, y, x)));
            let rgb = match distance.zip(farthest) {
                Some((distance, (_, farthest))) => heat(distance, farthest),
                None => color(tile),
            };
            pixels.extend(iter::repeat_n(&rgb[..channels], scale as usize).flatten());
        }
        let line = start..pixels.len();
        for _ in 1..scale {
            pixels.extend_from_within(line.clone());
        }
    }
    PngEncoder::new_with_quality(out, CompressionType::Level(3), FilterType::NoFilter)
        .write_image(&pixels, width as u32, height as u32, color_type)
        .map_err(MazeError::file)?;
    Ok(drawing.left_out)
}

/// The drawing, and its floors side by side on one sheet.
fn draw<'a>(
    level: &'a Level,
    reading: Reading,
    options: &WriteOptions,
) -> Result<(Drawing<'a>, Tiles), MazeError> {
    let drawing = Drawing::new(&level.maze, reading)
        .with_ends()
        .with_dungeon(level.dungeon.as_ref())
        .with_route(&options.route);
    let floors = level.maze.size().floors as usize;
    let (width, height) = ((drawing.width + 1) * floors - 1, drawing.height);
    check_area("the picture", width as u64, height as u64)?;
    let (mut tiles, mut line) = (Vec::with_capacity(width * height), Vec::new());
    for y in 0..height {
        for floor in 0..floors {
            drawing.line(floor, y, &mut line);
            tiles.extend((floor > 0).then_some(Tile::Divider));
            tiles.extend_from_slice(&line);
        }
    }
    let sheet = Tiles {
        width,
        height,
        tiles,
    };
    Ok((drawing, sheet))
}
