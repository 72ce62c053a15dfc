//! From bytes to a level: which reader to use.

use std::path::Path;

use super::{
    Format, Level, LevelSettings, ReadOptions, RosYaml, decode, doubts, json, micromouse::walls,
    movingai, options::option, picture, recognize::recognize, text, tiling,
};
use crate::grid::MazeError;

impl Level {
    /// Reads a file's bytes. Unless the options name the format, the content tells it.
    ///
    /// What was doubtful in the reading is in [`Self::warnings`].
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, MazeError> {
        decode::check_length(bytes.len() as u64)?;
        if decode::is_empty(bytes) {
            return Err(MazeError::file("the file is empty"));
        } else if RosYaml::find(bytes, options)?.is_some() {
            let reason = "a ROS map's picture is in another file, so open its YAML file by name";
            return Err(MazeError::file(reason));
        }
        let (format, mut level) = match options.format {
            Some(format) => (format, read_as(format, bytes, options)?),
            None => read_any(bytes, options)?,
        };
        doubts::raise(&mut level, format, options);
        Ok(level)
    }

    /// Reads a file. Unless the options name the format, the content tells it, or else the extension.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, MazeError> {
        let path = path.as_ref();
        let (bytes, options) = (decode::load(path)?, options.for_path(path));
        match RosYaml::find(&bytes, &options)? {
            Some(map) => map.read(decode::load(&path.with_file_name(&map.image)), &options),
            None => Self::read(&bytes, &options),
        }
    }
}

fn read_as(format: Format, bytes: &[u8], options: &ReadOptions) -> Result<Level, MazeError> {
    let text = || decode::lines(bytes);
    match format {
        Format::Png => {
            tiling::pen::check_not_own(bytes).and_then(|()| picture::read(bytes, options))
        }
        // What is not a picture is refused as the YAML file that it was meant to be.
        Format::Ros => RosYaml::find(bytes, &options.with_format(format))
            .and_then(|_| picture::read(bytes, options)),
        Format::Text | Format::Micromouse | Format::Gymnasium => {
            text::read(&text()?, options)?.ok_or_else(no_maze)
        }
        Format::Num => walls::read_num(&text()?, options.tiles),
        Format::Maz => walls::read_maz(bytes, options.tiles),
        Format::MovingAi => movingai::read(&text()?),
        Format::Json | Format::Ron if options.tiles => {
            let reason = "only drawings and pictures have tiles";
            Err(MazeError::conflict("tiles", format, reason))
        }
        Format::Json => json::read(&decode::text(bytes)?),
        Format::Ron => LevelSettings::from_ron(bytes)?.generate(),
        Format::Tmj => super::tiled::read(&decode::text(bytes)?, options),
        Format::Svg | Format::Glb | Format::Mjcf | Format::Sdf => Err(MazeError::file(format!(
            "the {format} format can be written, but not read"
        ))),
    }
}

fn no_maze() -> MazeError {
    let reason = format!(
        "found no maze: expected rows of tiles such as # or 1, or walls drawn in lines. \
         If it is there, name its walls with {}",
        option("wall")
    );
    MazeError::syntax(1, 1, reason)
}

/// Tries the format that the content or else the extension points to, and then any drawing.
fn read_any(bytes: &[u8], options: &ReadOptions) -> Result<(Format, Level), MazeError> {
    let shown = recognize(bytes, options.extension)?;
    let Some(format) = shown
        .or(options.extension)
        .filter(|&format| format != Format::Text)
    else {
        return Ok((Format::Text, read_as(Format::Text, bytes, options)?));
    };
    let error = match read_as(format, bytes, options) {
        Ok(level) => return Ok((format, level)),
        Err(error) => error,
    };
    // A list of rows may start as these do, but has none of their fields.
    let fields: &[&str] = match format {
        Format::Json => &["\"format\"", "\"cells\"", "\"cols\""],
        Format::Ron => &["maze:", "dungeon:", "tiling:", "cols:", "format:"],
        _ if shown.is_some() => return Err(error),
        _ => &[],
    };
    let text = decode::lines(bytes)?;
    if fields.iter().any(|field| text.contains(field)) {
        return Err(error);
    }
    let mut level = match text::read(&text, options) {
        Ok(Some(level)) => level,
        Err(in_drawing) if format != Format::Num => return Err(in_drawing),
        _ => return Err(error),
    };
    if format == Format::Json && text.matches("\":").nth(1).is_some() {
        level.warn("only the list of rows is read, and no other field: mark the start and the exit in it with S and G");
    }
    Ok((Format::Text, level))
}
