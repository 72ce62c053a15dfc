//! The occupancy map of the ROS map server: a PGM picture, and a YAML file that places it.

pub(super) mod read;

use std::{fmt::Write as _, io::Write, iter};

use bevy_math::DVec2;
use image::{
    ExtendedColorType, ImageEncoder,
    codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding},
};

use super::{Format, Level, LevelSettings, MapFrame, Reading, WriteOptions, Written, check_area};
use crate::{
    geometry::{Along, Line, MazeLayout, TileBits},
    grid::{Cell, Maze, MazeError, MazeSize},
};

const OCCUPIED: u8 = 0;
const FREE: u8 = 254;

/// The position and scale of the map that [`Format::Ros`] writes, in metres.
///
/// x runs east and y north, from the south-west corner of the cells. A level that was read from a
/// ROS map keeps that map's frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RosMap {
    /// Metres per pixel.
    pub resolution: f64,
    /// The picture's lower-left corner: half a wall outside the cells.
    pub origin: DVec2,
    /// The picture's rotation about its origin, counterclockwise in radians.
    pub yaw: f64,
    /// The centre of the entrance's cell.
    pub start: DVec2,
    /// The centre of each exit's cell.
    pub goals: Vec<DVec2>,
    cell_size: f64,
    wall_thickness: f64,
}

impl RosMap {
    /// Places a level's map, using its layout (or the default) and the options' resolution.
    pub fn new(level: &Level, options: &WriteOptions) -> Result<Self, MazeError> {
        let maze = level.flat_maze(Format::Ros)?;
        let is_pixels = level.frame.is_some_and(|frame| {
            frame.wall_thickness == 0.0
                && frame.layout().cell_size == level.measures().cell_size
                && level.natural_reading() == Reading::Tiles
        });
        let mut map = Self::measured(level.measures(), level.frame, is_pixels, options)?;
        let corner = level.frame.map_or(DVec2::ZERO, |it| it.origin);
        let turn = DVec2::from_angle(map.yaw);
        let place = |metres: DVec2| (corner + turn.rotate(metres)).map(micrometres) + 0.0;
        let (rows, cell_size) = (f64::from(maze.size().rows), map.cell_size);
        let cells = |cell: Cell| DVec2::new(cell.col.into(), rows - 1.0 - f64::from(cell.row));
        let center = |cell| place((cells(cell) + 0.5) * cell_size);
        map.origin = place(DVec2::splat(-map.wall_thickness / 2.0));
        map.start = center(maze.entrance());
        map.goals = maze.exits().iter().copied().map(center).collect();
        Ok(map)
    }

    /// A map that is yet to be placed. Where the cells are a map's pixels, they have no walls between them.
    fn measured(
        layout: MazeLayout,
        frame: Option<MapFrame>,
        is_pixels: bool,
        options: &WriteOptions,
    ) -> Result<Self, MazeError> {
        layout.check_plan()?;
        let [cell_size, wall_thickness] = [layout.cell_size, layout.wall_thickness].map(as_written);
        let usual = frame.map_or(0.05, |it| it.resolution as f32);
        let resolution = as_written(options.resolution.unwrap_or(usual));
        let corridor = micrometres(cell_size - wall_thickness);
        let (coarsest, name) = match is_pixels {
            true => (cell_size, "a pixel of the map that was read"),
            false => (corridor / 2.0, "half a corridor"),
        };
        if !(0.0001..=coarsest).contains(&resolution) {
            let allowed = format!("from 0.0001 to {coarsest} m, {name}");
            return Err(MazeError::setting("resolution", resolution, allowed));
        }
        Ok(Self {
            resolution,
            origin: DVec2::ZERO,
            yaw: frame.map_or(0.0, |it| it.yaw),
            start: DVec2::ZERO,
            goals: Vec::new(),
            cell_size,
            wall_thickness: if is_pixels { 0.0 } else { wall_thickness },
        })
    }

    /// The picture's width and height, if it is within the limit.
    fn pixels(&self, size: MazeSize) -> Result<[u32; 2], MazeError> {
        let [width, height] = [size.cols, size.rows].map(|cells| self.wall_pixels(cells).1);
        check_area("at this resolution the picture", width, height)?;
        Ok([width as u32, height as u32])
    }

    /// The text of the YAML file. `image` is the picture's path, relative to that file's folder.
    pub fn to_yaml(&self, image: &str) -> String {
        let mut yaml = format!(
            "image: {}\nmode: trinary\nresolution: {:?}\norigin: [{:?}, {:?}, {:?}]\n\
             negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
            quoted(image),
            self.resolution,
            self.origin.x,
            self.origin.y,
            self.yaw,
        );
        let goals = self.goals.iter().map(|goal| ("goal", goal));
        for (name, point) in iter::once(("start", &self.start)).chain(goals) {
            let _ = writeln!(yaml, "# {name}: [{:?}, {:?}]", point.x, point.y);
        }
        yaml
    }

    /// The pixels, from the origin, whose middles lie in the wall on a line between cells.
    ///
    /// A wall too thin to hold a middle gets one pixel, so that no planner slips through.
    fn wall_pixels(&self, line: u32) -> (u64, u64) {
        let pixels =
            |metres| micrometres((f64::from(line) * self.cell_size + metres) / self.resolution);
        let [from, to] = [0.0, self.wall_thickness].map(|metres| pixels(metres).round() as u64);
        if from < to || self.wall_thickness == 0.0 {
            return (from, to);
        }
        let middle = pixels(self.wall_thickness / 2.0) as u64;
        (middle, middle + 1)
    }

    /// The tile of the lattice, counted from the origin, that each pixel along an axis shows.
    fn tiles(&self, cells: u32) -> Vec<u32> {
        let mut tiles = Vec::new();
        for line in 0..=cells {
            let (from, to) = self.wall_pixels(line);
            tiles.resize(from as usize, (2 * line).saturating_sub(1));
            tiles.resize(to as usize, 2 * line);
        }
        tiles
    }
}

/// The decimal that was typed: 0.3, not 0.30000001192.
fn as_written(metres: f32) -> f64 {
    metres.to_string().parse().unwrap_or(f64::NAN)
}

fn micrometres(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6
}

/// A YAML string. It escapes more than JSON does, which leaves YAML's other line breaks bare.
fn quoted(name: &str) -> String {
    let is_special =
        |c: char| c.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(c);
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if is_special(c) => format!("\\u{:04x}", c as u32),
        _ => c.into(),
    };
    format!("\"{}\"", name.chars().map(escape).collect::<String>())
}

/// Refuses a map that would be too large.
pub(super) fn check_size(
    settings: &LevelSettings,
    size: MazeSize,
    options: &WriteOptions,
) -> Result<(), MazeError> {
    let layout = settings.layout().unwrap_or_default();
    let map = RosMap::measured(layout, None, false, options)?;
    map.pixels(size).map(drop)
}

pub(super) fn write(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
    let map = RosMap::new(level, options)?;
    let maze = level.square_maze()?;
    let size = maze.size();
    let [width, height] = map.pixels(size)?;
    let (across, up) = (map.tiles(size.cols), map.tiles(size.rows));
    let mut pixels = Vec::with_capacity(across.len() * up.len());
    let mut line = Vec::new();
    for same in up.chunk_by(|a, b| a == b).rev() {
        read_line(maze, 2 * size.rows - same[0], &mut line);
        let shade = |&x: &u32| line.as_flattened()[x as usize];
        pixels.extend(same.iter().flat_map(|_| across.iter().map(shade)));
    }
    let too_coarse = level.coarsest_tile().filter(|&it| map.resolution > it);
    if too_coarse.is_none() {
        // The picture's bottom left corner is exact, so its top is measured from there.
        let south = f64::from(size.rows) * map.cell_size + map.wall_thickness / 2.0;
        let top = south - f64::from(height) * map.resolution;
        let corner = DVec2::new(-map.wall_thickness / 2.0, top);
        let place = |point| (point - corner) / map.resolution;
        let occupied = level.occupancy([width, height].map(u64::from), place)?;
        occupied.ones().for_each(|at| pixels[at] = OCCUPIED);
    }
    PnmEncoder::new(out)
        .with_subtype(PnmSubtype::Graymap(SampleEncoding::Binary))
        .write_image(&pixels, width, height, ExtendedColorType::L8)
        .map_err(MazeError::file)?;
    Ok(Vec::from_iter(too_coarse.map(|side| {
        let most = (side * 1e4).floor() / 1e4;
        format!("the props, which could close a way unless --resolution is at most {most} m")
    })))
}

/// Replaces `shades` with those of a line of the outline: two tiles for each cell.
fn read_line(maze: &Maze, y: u32, shades: &mut Vec<[u8; 2]>) {
    let (row, along) = Along::line(y as i32);
    let cells = maze.size().cols as i32 + 1;
    shades.clear();
    for line in Line::read(maze, Cell::new(0, row, 0), cells, along) {
        let TileBits([west, middle]) = line.filled();
        let shade = |bits: u64| if bits & 1 == 1 { OCCUPIED } else { FREE };
        shades.extend((0..line.cells).map(|at| [shade(west >> at), shade(middle >> at)]));
    }
}
