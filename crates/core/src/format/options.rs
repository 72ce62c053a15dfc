use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Format, LayerNames, Symbols, Tile};
use crate::{
    grid::{Cell, MazeError},
    solve::Route,
};

/// How to read a level. These are also the settings of a level asset, under the same names.
///
/// By default they are detected. If a file is ambiguous, the error names the option to set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) tiles: bool,
    pub(super) wall_shade: Option<Shade>,
    pub(super) wall: Symbols,
    pub(super) way: Symbols,
    pub(super) start: Symbols,
    pub(super) exit: Symbols,
    pub(super) wall_layer: LayerNames,
    /// The format that the file's name stands for.
    pub(super) extension: Option<Format>,
}

crate::impl_versioned! {
    #[serde(default, deny_unknown_fields)]
    ReadOptions {
        format: Option<Format>,
        tiles: bool, wall_shade: Option<Shade> => |it| it.is_some().then_some(it),
        wall: Symbols => Symbols::given, way: Symbols => Symbols::given,
        start: Symbols => Symbols::given, exit: Symbols => Symbols::given;
        since 3: wall_layer: LayerNames = LayerNames::default()
    } => Self { format, tiles, wall_shade, wall, way, start, exit, wall_layer, extension: None }
}

/// Whether a picture's walls are darker or lighter than its passages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shade {
    /// Dark walls on a light background.
    Dark,
    /// Light walls on a dark background.
    Light,
}

/// How a message names a reading option, given its flag and any value: `"wall-shade light"`.
pub(super) fn option(flag: &str) -> String {
    let field = flag.split(' ').next().unwrap_or(flag).replace('-', "_");
    format!("--{flag} (`{field}` in ReadOptions)")
}

/// The error for an ambiguous file: what is unclear, and the option to set.
pub(super) fn ambiguous(cause: impl Display, flag: &str) -> MazeError {
    MazeError::file(format!("{cause} {}", option(flag)))
}

impl ReadOptions {
    /// Sets the format. By default it is detected from the content.
    pub fn with_format(self, format: Format) -> Self {
        let format = Some(format);
        Self { format, ..self }
    }

    /// Makes every tile or pixel a cell, even if the drawing has thin walls between its cells.
    pub fn with_tiles(self, tiles: bool) -> Self {
        Self { tiles, ..self }
    }

    /// Sets whether a picture's walls are dark or light. By default this is detected.
    pub fn with_wall_shade(self, shade: Shade) -> Self {
        let wall_shade = Some(shade);
        Self { wall_shade, ..self }
    }

    /// Sets a drawing's wall characters. By default they are those of its border.
    pub fn with_wall(self, wall: impl Into<Symbols>) -> Self {
        let wall = wall.into();
        Self { wall, ..self }
    }

    /// Adds characters that stand for open floor in a drawing.
    ///
    /// If they include a space, a drawing with no border keeps its blank rows and columns.
    pub fn with_way(self, way: impl Into<Symbols>) -> Self {
        let way = way.into();
        Self { way, ..self }
    }

    /// Sets a drawing's start character. The default ones are then read as open floor.
    pub fn with_start(self, start: impl Into<Symbols>) -> Self {
        let start = start.into();
        Self { start, ..self }
    }

    /// Sets a drawing's exit characters. The default ones are then read as open floor.
    pub fn with_exit(self, exit: impl Into<Symbols>) -> Self {
        let exit = exit.into();
        Self { exit, ..self }
    }

    /// Sets the layers that hold the walls of a Tiled map, separated by commas.
    /// In JSON or source code with several lists of rows, this selects the list by name.
    pub fn with_wall_layer(self, wall_layer: LayerNames) -> Self {
        Self { wall_layer, ..self }
    }

    /// Records a file's extension, which is used if the content does not show the format.
    #[doc(hidden)]
    pub fn for_path(self, path: &Path) -> Self {
        let extension = Format::from_path(path);
        Self { extension, ..self }
    }

    /// Each option that names characters, with its name and its tile.
    pub(super) fn symbols(
        &self,
    ) -> impl Iterator<Item = (&'static str, Symbols, Tile)> + Clone + use<> {
        [
            ("wall", self.wall, Tile::Wall),
            ("way", self.way, Tile::Way),
            ("start", self.start, Tile::Start),
            ("exit", self.exit, Tile::Exit),
        ]
        .into_iter()
    }

    /// The tile that an option gives a character.
    pub(super) fn meaning(&self, c: char) -> Option<Tile> {
        let names = |symbols: &Symbols| !symbols.is_empty() && symbols.as_str().contains(c);
        (self.symbols()).find_map(|(_, symbols, tile)| names(&symbols).then_some(tile))
    }

    /// A usual mark, or way if an option names another character for it.
    pub(super) fn unless_named(&self, mark: Tile) -> Tile {
        match mark {
            Tile::Start if !self.start.is_empty() => Tile::Way,
            Tile::Exit if !self.exit.is_empty() => Tile::Way,
            _ => mark,
        }
    }
}

/// How to write a level. Each format takes the options that apply to it.
#[derive(Clone, Debug)]
pub struct WriteOptions {
    pub(super) route: Vec<Cell>,
    pub(super) solution: bool,
    pub(super) problems: u32,
    pub(super) heat_map: bool,
    pub(super) tiles: bool,
    pub(super) scale: Option<u32>,
    pub(super) corridor_width: Option<u32>,
    pub(super) resolution: Option<f32>,
    pub(super) force: bool,
    pub(super) inputs: Vec<PathBuf>,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            route: Vec::new(),
            solution: false,
            problems: 100,
            heat_map: false,
            tiles: false,
            scale: None,
            corridor_width: None,
            resolution: None,
            force: false,
            inputs: Vec::new(),
        }
    }
}

impl WriteOptions {
    /// Shows a route, in text, micromouse, PNG, SVG and JSON.
    pub fn with_route(self, route: &Route) -> Self {
        let route = route.cells().to_vec();
        Self { route, ..self }
    }

    /// Shows each level's own [solution](super::Level::solution), unless a route is given.
    pub fn with_solution(self, solution: bool) -> Self {
        Self { solution, ..self }
    }

    /// The number of problems in the `.scen` file beside a Moving AI map. The default is 100.
    /// With 0, no such file is written.
    pub fn with_problems(self, problems: u32) -> Self {
        Self { problems, ..self }
    }

    /// Colours a PNG by the distance from the start of the route, or else from the entrance.
    pub fn with_heat_map(self, heat_map: bool) -> Self {
        Self { heat_map, ..self }
    }

    /// In text, writes one character per cell if the level was read with one cell per tile.
    ///
    /// That keeps its size, but the text may not read back as the same cells.
    pub fn with_tiles(self, tiles: bool) -> Self {
        Self { tiles, ..self }
    }

    /// Pixels per tile in a PNG. The default is at most 16, chosen to fit in 1024 pixels.
    /// A tiling gets up to about 2000.
    pub fn with_scale(self, scale: u32) -> Self {
        let scale = Some(scale);
        Self { scale, ..self }
    }

    /// The width of a corridor in a Moving AI or Gymnasium map, in tiles. The default is 1, or in a
    /// furnished level the least that can show the props.
    pub fn with_corridor_width(self, corridor_width: u32) -> Self {
        Self {
            corridor_width: Some(corridor_width),
            ..self
        }
    }

    /// Metres per pixel in a ROS map. The default is that of the map that was read, or else 0.05.
    pub fn with_resolution(self, resolution: f32) -> Self {
        let resolution = Some(resolution);
        Self { resolution, ..self }
    }

    /// Files that saving must not overwrite, even through a link.
    pub fn with_inputs(self, inputs: Vec<PathBuf>) -> Self {
        Self { inputs, ..self }
    }

    /// Lets saving overwrite the inputs, and unrelated files that have the name of an output.
    pub fn with_force(self, force: bool) -> Self {
        Self { force, ..self }
    }
}

/// Formats that are never read.
impl crate::migrate::Tag for Format {
    fn tag(format: u32) -> Self {
        [Self::Glb, Self::Svg, Self::Mjcf, Self::Sdf][format as usize - 2]
    }
}
