//! Reading the maze that a command is given.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use bevy_maze_core::format::{
    Format, LayerNames, Level, MAX_FILE_BYTES, ReadOptions, Shade, Symbols,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    Failure, WithFlag, dimensions::Dimensions, note, output::named, progress, sink::is_standard,
};

#[derive(clap::Args)]
pub struct Input {
    /// The maze, or - for standard input
    pub file: PathBuf,
    /// Make every tile or pixel a cell, even if the maze has thin walls between its cells
    #[arg(long)]
    pub tiles: bool,
    /// Whether a picture's walls are dark or light [default: detected]
    #[arg(long, value_name = "SHADE", value_parser = shades())]
    wall_shade: Option<Shade>,
    /// The characters or the number that stand for wall [default: those of the drawing's border]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    wall: Option<Symbols>,
    /// The Tiled layers, or the list in a JSON file, that hold the walls [default: detected]
    #[arg(long, value_name = "NAME[,NAME]")]
    wall_layer: Option<LayerNames>,
    /// Extra characters that stand for open floor
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    way: Option<Symbols>,
    /// The character that marks the start [default: S, P, A or r]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    start: Option<Symbols>,
    /// The characters that mark exits [default: G, E, B or F]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    exit: Option<Symbols>,
}

fn shades() -> impl TypedValueParser<Value = Shade> {
    PossibleValuesParser::new(["dark", "light"]).map(|name| match name.as_str() {
        "dark" => Shade::Dark,
        _ => Shade::Light,
    })
}

impl Input {
    pub fn read(&self, format: Option<Format>) -> Result<Level, Failure> {
        let options = ReadOptions::default()
            .with_tiles(self.tiles)
            .flag(format, ReadOptions::with_format)
            .flag(self.wall_shade, ReadOptions::with_wall_shade)
            .flag(self.wall, ReadOptions::with_wall)
            .flag(self.wall_layer, ReadOptions::with_wall_layer)
            .flag(self.way, ReadOptions::with_way)
            .flag(self.start, ReadOptions::with_start)
            .flag(self.exit, ReadOptions::with_exit);
        let level = if is_standard(&self.file) {
            let bytes = bytes(&self.file)?;
            progress::during("reading", || Level::read(&bytes, &options))
        } else {
            progress::during("reading", || Level::open(&self.file, &options))
        };
        let mut level = level.map_err(Failure::in_file(name(&self.file)))?;
        if is_standard(&self.file) {
            level.files.push(self.file.clone());
        }
        Ok(level)
    }
}

/// The flags of the commands that report on a maze.
#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub input: Input,
    /// The format to read [default: detected]
    #[arg(long, value_parser = named(Format::ALL))]
    format: Option<Format>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    dimensions: Dimensions,
}

impl ReportArgs {
    pub fn read(&self) -> Result<Level, Failure> {
        self.read_quietly().inspect(note_warnings)
    }

    /// Leaves the level's warnings to the caller.
    pub fn read_quietly(&self) -> Result<Level, Failure> {
        if let Some(format) = self.format.filter(|it| !it.is_read()) {
            let reason = format!("--format is the format to read here, and {format} is write-only");
            return Err(reason.into());
        }
        self.dimensions.apply(self.input.read(self.format)?)
    }
}

/// What messages call an input.
pub fn name(path: &Path) -> &Path {
    match is_standard(path) {
        true => Path::new("standard input"),
        false => path,
    }
}

/// An input's bytes, up to one past the limit: enough for the library to refuse it.
pub fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let (limit, mut bytes) = (MAX_FILE_BYTES as u64 + 1, Vec::new());
    let read = if is_standard(path) {
        io::stdin().take(limit).read_to_end(&mut bytes)
    } else if path.metadata().is_ok_and(|file| file.len() >= limit) {
        let most = MAX_FILE_BYTES >> 20;
        Err(io::Error::other(format!("it is over {most} MiB long")))
    } else {
        File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes))
    };
    read.map(|_| bytes).map_err(Failure::in_file(name(path)))
}

pub fn note_warnings(level: &Level) {
    level.warnings.iter().for_each(note);
}

/// Tells the user how a drawing or a picture became cells.
pub fn note_reading(level: &Level) {
    if let Some((size, reading)) = level.size().zip(level.reading) {
        note(format_args!("read {size} as {reading}"));
    }
}
