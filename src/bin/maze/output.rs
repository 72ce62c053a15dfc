//! Writing a level, and the second file that some formats have.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use bevy_maze::{
    format::{Format, Level, RosMap, Scenario, WriteOptions},
    geometry::MazeLayout,
    solve::Route,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    failure::{Failure, note},
    progress, set,
    sink::{self, Sink},
};

const PROBLEMS: u32 = 100;

/// Parses a format, and lists them all in the help.
pub fn formats() -> impl TypedValueParser<Value = Format> {
    named(Format::ALL)
}

pub fn named<T>(all: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: ToString + std::str::FromStr + Clone + Send + Sync + 'static,
    T::Err: std::error::Error + Send + Sync + 'static,
{
    let names = all.iter().map(|name| &*name.to_string().leak());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// How a picture looks.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Pictures")]
pub struct Look {
    /// Pixels along a tile of a PNG [default: up to 16, within 1024 pixels]
    #[arg(long, value_name = "N")]
    scale: Option<u32>,
    /// Colour a PNG by the distance from the start
    #[arg(long)]
    heat_map: bool,
}

impl Look {
    pub fn is_given(&self) -> bool {
        self.scale.is_some() || self.heat_map
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The format to write [default: by the extension, else text]
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// Show the route to the exit, in a dungeon by way of the keys
    #[arg(long)]
    solution: bool,
    /// From the middle of one wall to the next, for ros, json and ron [default: 3]
    #[arg(long, value_name = "METRES")]
    cell_size: Option<f32>,
    /// For ros, json and ron [default: 0.3]
    #[arg(long, value_name = "METRES")]
    wall_thickness: Option<f32>,
    /// Along a pixel of a ROS map [default: 0.05]
    #[arg(long, value_name = "METRES")]
    resolution: Option<f32>,
    /// Tiles across a corridor of a Moving AI map [default: 1]
    #[arg(long, value_name = "N")]
    corridor_width: Option<u32>,
    /// Problems in the .scen beside a Moving AI map, 0 for no such file [default: 100]
    #[arg(long, value_name = "N")]
    problems: Option<u32>,
    #[command(flatten)]
    look: Look,
}

/// Files that are open and waiting for a level, so that a bad path is found before long work.
pub struct Destination {
    output: Output,
    format: Format,
    path: PathBuf,
    sink: Sink,
    /// The `.scen` or the `.yaml`.
    companion: Option<(PathBuf, Sink)>,
}

impl Output {
    /// For a drawing of a solution.
    pub fn picture(look: Look) -> Self {
        Self {
            solution: true,
            look,
            ..Self::default()
        }
    }

    /// A tiled maze has no text form, so where nothing names a format it is written as JSON.
    pub fn open(self, path: &Path, is_tiled: bool) -> Result<Destination, Failure> {
        let format = match self.format.or(Format::from_path(path)) {
            Some(format) => format,
            None if path.extension().is_none() || !sink::is_file(path) => {
                if is_tiled {
                    Format::Json
                } else {
                    Format::Text
                }
            }
            None if image::ImageFormat::from_path(path).is_ok() => {
                let reason = "pictures are written as .png or .svg";
                return Err(Failure::in_file(path)(reason));
            }
            None => {
                let reason = "no format is known by this extension: use .txt, .png, .svg, .json, \
                              .maze.ron, .map, .yaml, .num or .maz. With generate and convert, \
                              --format names one for any file";
                return Err(Failure::in_file(path)(reason));
            }
        };
        self.note_unused(format);
        if format == Format::Png && Sink::is_terminal(path) {
            return Err("a PNG cannot be shown here: name a file, or redirect the output".into());
        }
        let is_file = sink::is_file(path);
        let has = |extension| {
            path.extension()
                .is_some_and(|e| e.eq_ignore_ascii_case(extension))
        };
        let (path, companion) = match format {
            Format::Ros if !is_file => {
                return Err("a ROS map is two files: name one, such as map.yaml".into());
            }
            Format::Ros if has("yaml") || has("yml") => {
                (path.with_extension("pgm"), Some(path.into()))
            }
            Format::Ros if has("pgm") => (path.into(), Some(path.with_extension("yaml"))),
            Format::Ros => (
                path.with_added_extension("pgm"),
                Some(path.with_added_extension("yaml")),
            ),
            Format::MovingAi if has("scen") => {
                return Err("name the .map, and its .scen is written beside it".into());
            }
            Format::MovingAi if is_file && self.problems != Some(0) => {
                (path.into(), Some(path.with_extension("scen")))
            }
            _ => (PathBuf::from(path), None),
        };
        let companion = companion.map(|path| Sink::create(&path).map(|sink| (path, sink)));
        Ok(Destination {
            output: self,
            format,
            sink: Sink::create(&path)?,
            companion: companion.transpose()?,
            path,
        })
    }

    fn note_unused(&self, format: Format) {
        use Format::{Json, MovingAi, Png, Ron, Ros};
        let flags: [(&str, bool, &[Format]); 6] = [
            ("cell-size", self.cell_size.is_some(), &[Ros, Json, Ron]),
            (
                "wall-thickness",
                self.wall_thickness.is_some(),
                &[Ros, Json, Ron],
            ),
            ("resolution", self.resolution.is_some(), &[Ros]),
            ("corridor-width", self.corridor_width.is_some(), &[MovingAi]),
            ("problems", self.problems.is_some(), &[MovingAi]),
            ("scale", self.look.scale.is_some(), &[Png]),
        ];
        for (flag, given, formats) in flags {
            if given && !formats.contains(&format) {
                note(format_args!("--{flag} has no effect on {format}"));
            }
        }
    }

    /// `layout` with the measures that were given as flags.
    pub fn layout(&self, layout: Option<MazeLayout>) -> Option<MazeLayout> {
        if self.cell_size.or(self.wall_thickness).is_none() {
            return layout;
        }
        let layout = layout.unwrap_or_default();
        let layout = set(layout, self.cell_size, MazeLayout::with_cell_size);
        Some(set(
            layout,
            self.wall_thickness,
            MazeLayout::with_wall_thickness,
        ))
    }
}

impl Destination {
    /// Writes the level with the route that `--solution` asks for.
    pub fn write(self, level: &Level) -> Result<(), Failure> {
        let route =
            (self.output.solution).then(|| progress::during("solving", || level.solution()));
        if let Some(None) = route {
            note("left out: the solution, since there is none");
        }
        self.write_with(level, route.flatten().as_ref())
    }

    pub fn write_with(mut self, level: &Level, route: Option<&Route>) -> Result<(), Failure> {
        let output = &self.output;
        let mut options = WriteOptions::default()
            .with_heat_map(output.look.heat_map)
            .with_tiles(output.solution);
        options = set(options, route, WriteOptions::with_route);
        options = set(options, output.look.scale, WriteOptions::with_scale);
        options = set(options, output.resolution, WriteOptions::with_resolution);
        options = set(
            options,
            output.corridor_width,
            WriteOptions::with_corridor_width,
        );

        let mut write = || level.write(&mut self.sink, self.format, &options);
        let written = match Sink::is_terminal(&self.path) {
            true => write(),
            false => progress::during("writing", write),
        };
        let report = self.sink.check(written)?;
        let left_out = (report.left_out.iter()).map(|what| format!("left out: {what}"));
        let mut notes: Vec<String> = left_out.chain(report.warnings).collect();
        if let (Format::Json | Format::Ron, Some(layout)) = (self.format, level.layout)
            && let Err(error) = match &level.tiled {
                Some(maze) => layout.tiled(maze).map(drop),
                None => layout.check(&level.maze),
            }
        {
            notes.push(format!("a game will refuse this layout: {error}"));
        }
        if let Some((path, sink)) = &mut self.companion {
            let name = self.path.file_name().unwrap_or_default().to_string_lossy();
            let text = if self.format == Format::Ros {
                let map = RosMap::new(level, &options)?;
                notes.push(format!("start: x {} m, y {} m", map.start.x, map.start.y));
                notes.extend(
                    (map.goals.iter()).map(|at| format!("goal: x {} m, y {} m", at.x, at.y)),
                );
                map.to_yaml(&name)
            } else {
                let count = output.problems.unwrap_or(PROBLEMS);
                let pose = || Scenario::new(level, &options, &name, count);
                progress::during("solving problems", pose)?.to_string()
            };
            let written = sink.write_all(text.as_bytes());
            sink.check(written)?;
            notes.push(format!(
                "wrote {} and {}",
                self.path.display(),
                path.display()
            ));
        }
        self.sink.finish()?;
        self.companion.map_or(Ok(()), |(_, sink)| sink.finish())?;
        notes.iter().for_each(note);
        Ok(())
    }
}
