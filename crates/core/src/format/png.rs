//! Writing a PNG. The `picture` module does the work of reading one.

mod plan;
mod signs;

use std::{io::Write, iter};

use bevy_math::U64Vec2;
use png::{ColorType, DeflateCompression, Encoder, Filter};

use self::plan::Plan;
use super::{
    Drawing, Level, LevelSettings, Linked, ReadOptions, Reading, Tile, Tiles, WriteOptions,
    Written, check_area,
    picture::{
        self, frame,
        palette::{color, heat},
    },
    strokes,
};
use crate::{
    grid::{MazeError, MazeSize},
    solve::Search,
    tiling::Tiling,
};

/// In the header of a tiling's PNG, so that it is not misread as a maze of squares.
const TILING_NOTE: &str = "A tiled maze, drawn by bevy_maze";

/// Reads any picture, except a PNG of a tiling that was written here.
pub(super) fn read(bytes: &[u8], options: &ReadOptions, _: Linked) -> Result<Level, MazeError> {
    let header = &bytes[..bytes.len().min(256)];
    if (header.windows(TILING_NOTE.len())).any(|it| it == TILING_NOTE.as_bytes()) {
        let reason =
            "the picture shows hexagons, triangles or rings, which are read only from json or ron";
        return Err(MazeError::file(reason));
    }
    picture::read(bytes, options)
}

/// Rejects a picture that would be too large.
pub(super) fn check_size(
    settings: &LevelSettings,
    size: MazeSize,
    options: &WriteOptions,
) -> Result<(), MazeError> {
    if let Some(config) = settings.tiling() {
        return tiling_size(config.tiling(), size, options).map(drop);
    }
    let [cols, rows, floors] = [size.cols, size.rows, size.floors].map(u64::from);
    let scaled = |tiles: u64| tiles.saturating_mul(options.scale.unwrap_or(1).into());
    let (width, height) = ((2 * cols + 2) * floors - 1, 2 * rows + 1);
    check_area("the picture", scaled(width), scaled(height))
}

/// The size of a tiling's picture, if it is within the limit, and the pixels per cell.
fn tiling_size(
    tiling: Tiling,
    size: MazeSize,
    options: &WriteOptions,
) -> Result<(U64Vec2, f32), MazeError> {
    let page = strokes::page(tiling.topology(), size);
    // A square maze has two tiles per cell.
    let default = (2000.0 / page.max_element()).clamp(4.0, 60.0);
    let scale = given_scale(options)?.map_or(default, |scale| 2.0 * scale as f32);
    let pixels = (page * scale).ceil().as_u64vec2();
    check_area("the picture", pixels.x, pixels.y).map(|()| (pixels, scale))
}

fn given_scale(options: &WriteOptions) -> Result<Option<u32>, MazeError> {
    match options.scale {
        Some(0) => Err(MazeError::setting("scale", 0, "at least 1")),
        scale => Ok(scale),
    }
}

pub(super) fn write(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
    let Some(maze) = level.tiled() else {
        return write_squares(level, out, options);
    };
    let (size, scale) = tiling_size(maze.tiling(), maze.size(), options)?;
    let strokes = strokes::of(maze, &options.route);
    let pixels = strokes::rasterize(&strokes, size.as_uvec2(), scale);
    encode(out, &pixels, size.into(), ColorType::Rgb, Some(TILING_NOTE))?;
    let heat_map = (options.heat_map).then(|| "the heat map, which needs square cells".into());
    Ok(Vec::from_iter(heat_map))
}

fn encode(
    out: &mut impl Write,
    pixels: &[u8],
    [width, height]: [u64; 2],
    color_type: ColorType,
    note: Option<&str>,
) -> Result<(), MazeError> {
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(color_type);
    encoder.set_deflate_compression(DeflateCompression::Level(3));
    encoder.set_filter(Filter::NoFilter);
    let write = || {
        if let Some(note) = note {
            encoder.add_text_chunk("Description".into(), note.into())?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels)?;
        writer.finish()
    };
    write().map_err(MazeError::file)
}

fn write_squares(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
    let maze = level.square_maze()?;
    let reading = level.natural_reading();
    let (mut drawing, mut sheet) = draw(level, reading, options)?;
    // If these tiles would be read back as a different maze, draw on the lattice, which is safe.
    if reading == Reading::Tiles && (sheet.is_on_lattice() || !frame::is_bare(&sheet)) {
        (drawing, sheet) = draw(level, Reading::Lattice, options)?;
    }
    let fitting = (1024 / sheet.width.max(sheet.height)).clamp(1, 16);
    let scale = given_scale(options)?.unwrap_or(fitting as u32);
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
        true => (1, ColorType::Grayscale),
        false => (3, ColorType::Rgb),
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
    encode(out, &pixels, [width, height], color_type, None)?;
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
