//! Writing a PNG. Pictures of every kind are read in `picture`.

mod plan;
mod signs;

use std::{io::Write, iter};

use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use self::plan::Plan;
use super::{
    Drawing, Level, Reading, Tile, Tiles, WriteOptions, check_area,
    picture::{
        frame,
        palette::{color, heat},
    },
};
use crate::{grid::MazeError, solve::Search};

pub(super) fn write(
    level: &Level,
    out: &mut impl Write,
    options: &WriteOptions,
) -> Result<Vec<String>, MazeError> {
    let maze = level.square_maze()?;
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
    let from = [from.unwrap_or(maze.entrance())];
    let field = (options.heat_map).then(|| Search::new(maze).distance_field(&from));
    let farthest = field.as_ref().and_then(|field| field.farthest());
    let is_plain = |tile: &Tile| matches!(tile, Tile::Wall | Tile::Way);
    let plan = (level.dungeon.as_ref()).map(|it| Plan::new(maze, it, &drawing, &sheet));
    let is_grey = field.is_none() && plan.is_none() && sheet.tiles.iter().all(is_plain);
    let (channels, color_type) = match is_grey {
        true => (1, ExtendedColorType::L8),
        false => (3, ExtendedColorType::Rgb8),
    };
    let mut pixels = Vec::with_capacity((width * height) as usize * channels);
    for (y, line) in sheet.lines().enumerate() {
        let start = pixels.len();
        for (x, &tile) in line.iter().enumerate() {
            let heat = || {
                let (floor, x) = (x / (drawing.width + 1), x % (drawing.width + 1));
                let distance = field.as_ref()?.distance(drawing.cell_of(floor, y, x))?;
                Some(heat(distance, farthest?.1))
            };
            let rgb = match &plan {
                Some(plan) => plan.color(x, y, heat),
                None if tile == Tile::Way => heat().unwrap_or(color(tile)),
                None => color(tile),
            };
            pixels.extend(iter::repeat_n(&rgb[..channels], scale as usize).flatten());
        }
        let line = start..pixels.len();
        for _ in 1..scale {
            pixels.extend_from_within(line.clone());
        }
    }
    let scale = scale as usize;
    for (left, top, sign) in plan.iter().flat_map(Plan::signs) {
        for (x, y) in (0..scale * scale).map(|at| (at % scale, at / scale)) {
            let at = (top * scale + y) * width as usize + left * scale + x;
            pixels[3 * at..][..3].copy_from_slice(&sign.pixel(x, y, scale));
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
    let maze = level.square_maze()?;
    let drawing = Drawing::new(maze, reading)
        .with_ends()
        .with_dungeon(level.dungeon.as_ref())
        .with_levers(level.dungeon.as_ref())
        .with_route(&options.route);
    let floors = maze.size().floors as usize;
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
    Ok((drawing, Tiles::new([width, height], tiles)))
}
