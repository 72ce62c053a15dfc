//! The flags that say how a level is written.

use std::{
    ffi::OsStr,
    fs::{self, Metadata},
    path::{Path, PathBuf},
};

use bevy_maze_core::format::{Format, Level, LevelSettings, MAX_FILE_BYTES, WriteOptions};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{Failure, WithFlag, destination::Destination, dimensions::Dimensions, note, sink};

/// Parses one of `all` by its name, and lists them in the help.
pub fn named<T: ToString + Copy + Send + Sync>(
    all: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let names = all.iter().map(|name| &*name.to_string().leak());
    let find = move |name: String| all.iter().copied().find(|it| it.to_string() == name);
    PossibleValuesParser::new(names).try_map(move |name| find(name).ok_or("unknown name"))
}

/// How a picture looks.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Pictures")]
pub struct PictureFlags {
    /// Pixels per tile in a PNG [default: at most 16, chosen to fit in 1024 pixels, or about 2000 for a tiling]
    #[arg(long, value_name = "N")]
    scale: Option<u32>,
    /// Colour a PNG by the distance from the start
    #[arg(long)]
    heat_map: bool,
}

impl PictureFlags {
    pub fn is_given(&self) -> bool {
        self.scale.is_some() || self.heat_map
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The format to write [default: from the extension, or else text]
    #[arg(long, value_parser = named(Format::ALL))]
    format: Option<Format>,
    /// Allow overwriting an input, or an unrelated file that has the name of an output
    #[arg(long)]
    force: bool,
    /// Show the route to the exit. In a dungeon it collects the keys
    #[arg(long)]
    solution: bool,
    #[command(flatten)]
    pub dimensions: Dimensions,
    /// Metres per pixel in a ROS map [default: that of the input map, or else 0.05]
    #[arg(long, value_name = "METRES")]
    resolution: Option<f32>,
    /// The width of a corridor in a Moving AI or Gymnasium map, in tiles [default: 1, or enough to show the props]
    #[arg(long, value_name = "N")]
    corridor_width: Option<u32>,
    /// The number of problems in a Moving AI map's .scen file, or 0 for no file [default: 100]
    #[arg(long, value_name = "N")]
    problems: Option<u32>,
    #[command(flatten)]
    look: PictureFlags,
}

impl Output {
    /// For a drawing of a solution.
    pub fn picture(look: PictureFlags, force: bool) -> Self {
        Self {
            force,
            solution: true,
            look,
            ..Self::default()
        }
    }

    /// A tiled maze has no text form, so where nothing names a format it is written as JSON.
    pub fn format(
        &self,
        path: &Path,
        is_tiled: bool,
        is_furnished: bool,
    ) -> Result<Format, Failure> {
        let extension = path.extension().filter(|_| sink::is_file(path));
        let format = match (self.format.or(Format::from_path(path)), extension) {
            (Some(format), _) => format,
            (None, None) if is_tiled => Format::Json,
            (None, None) => Format::Text,
            (None, Some(other)) => return Err(Failure::in_file(path)(not_written(other))),
        };
        self.note_unused(format, is_furnished);
        Ok(format)
    }

    /// `inputs` are the files that the command read.
    pub fn options(&self, inputs: &[PathBuf]) -> WriteOptions {
        // Standard input may be a file too.
        let file = |path: &PathBuf| match sink::is_standard(path) {
            true => "/dev/stdin".into(),
            false => path.clone(),
        };
        WriteOptions::default()
            .with_inputs(inputs.iter().map(file).collect())
            .with_force(self.force)
            .with_heat_map(self.look.heat_map)
            .with_solution(self.solution)
            .with_tiles(self.solution)
            .flag(self.look.scale, WriteOptions::with_scale)
            .flag(self.resolution, WriteOptions::with_resolution)
            .flag(self.problems, WriteOptions::with_problems)
            .flag(self.corridor_width, WriteOptions::with_corridor_width)
    }

    /// If `input` is a file of settings, refuses a level that the output cannot hold before it is generated.
    pub fn check_settings(&self, input: &Path, path: &Path) -> Result<(), Failure> {
        let is_short = |it: Metadata| it.is_file() && it.len() <= MAX_FILE_BYTES as u64;
        let is_ron =
            Format::from_path(input) == Some(Format::Ron) && input.metadata().is_ok_and(is_short);
        if is_ron
            && let Some(format) = self.format.or(Format::from_path(path))
            && let Ok(Ok(settings)) = fs::read(input).map(LevelSettings::from_ron)
        {
            let layout = self
                .dimensions
                .layout(settings.layout().unwrap_or_default());
            let settings = settings.flag(layout, LevelSettings::with_layout);
            settings.check_format(format, &self.options(&[]))?;
        }
        Ok(())
    }

    /// Opens the output of a level that was read.
    pub fn open(self, path: &Path, level: &Level) -> Result<Destination, Failure> {
        let is_furnished = (level.dungeon.as_ref())
            .is_some_and(|it| !it.props().is_empty() || it.has_heightfield());
        let format = self.format(path, level.tiled().is_some(), is_furnished)?;
        Destination::open(path, format, self.options(&level.files))
    }

    fn note_unused(&self, format: Format, is_furnished: bool) {
        use Format::{Glb, Gymnasium, Json, Mjcf, MovingAi, Png, Ron, Ros, Sdf, Svg, Tmj};
        // Props are placed for the dimensions, so these matter wherever props are shown.
        let measured = [
            Ros, Json, Ron, Tmj, Glb, Mjcf, Sdf, MovingAi, Gymnasium, Svg,
        ];
        let [measured, tall] = match is_furnished {
            true => [&measured[..]; 2],
            false => [&measured[..7], &measured[1..7]],
        };
        let given = &self.dimensions;
        let flags: [(&str, bool, &[Format]); 7] = [
            ("cell-size", given.cell_size.is_some(), measured),
            ("wall-thickness", given.wall_thickness.is_some(), measured),
            ("wall-height", given.wall_height.is_some(), tall),
            ("resolution", self.resolution.is_some(), &[Ros]),
            (
                "corridor-width",
                self.corridor_width.is_some(),
                &[MovingAi, Gymnasium],
            ),
            ("problems", self.problems.is_some(), &[MovingAi]),
            ("scale", self.look.scale.is_some(), &[Png]),
        ];
        for (flag, given, formats) in flags {
            if given && !formats.contains(&format) {
                note(format_args!("--{flag} has no effect on {format}"));
            }
        }
    }
}

/// What to use instead of an extension that no format writes.
fn not_written(extension: &OsStr) -> &'static str {
    match &*extension.to_string_lossy().to_lowercase() {
        "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "tif" | "tiff" | "tga" | "ico" | "avif"
        | "pbm" | "ppm" | "pnm" => "pictures are written as .png or .svg",
        "tmx" => "Tiled's maps are written as .tmj",
        _ => {
            "no format is known by this extension: use .txt, .png, .svg, .json, .maze.ron, .map, \
             .yaml, .num, .maz, .tmj, .glb, .xml or .sdf. With generate and convert, --format sets \
             the format of any file"
        }
    }
}
