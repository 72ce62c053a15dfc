//! From bytes to a level: which reader to use.

use std::path::Path;

use super::{
    Format, Level, LevelSettings, ReadOptions, decode, faults, json, micromouse::walls, movingai,
    option, picture, recognize::recognize, ros::read::RosYaml, text, tiled, tiling,
};
use crate::grid::MazeError;

/// Gives the bytes of a file that the level's own file refers to, by a path from that one's folder.
pub(crate) type Linked<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<u8>, MazeError>;

impl Level {
    /// Reads a file's bytes. Unless the options name the format, the content tells it.
    ///
    /// If the file is ambiguous, the error names the option to set.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, MazeError> {
        let reason = "it is another file, so open the map's own file by name";
        Self::read_linked(bytes, options, &mut |_| Err(MazeError::file(reason)))
    }

    /// Reads a file, and those that it refers to: a ROS map's picture, or a Tiled map's templates and tile sets.
    ///
    /// Unless the options name the format, the content tells it, or else the extension.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, MazeError> {
        let path = path.as_ref();
        let mut files = vec![path.into()];
        let mut linked = |name: &Path| {
            let file = path.with_file_name(name);
            // A pipe or a terminal would never end.
            let is_file = file.metadata().map_err(MazeError::file)?.is_file();
            (is_file.then(|| files.push(file.clone())))
                .ok_or(MazeError::file("it is not a regular file"))?;
            decode::load(&file)
        };
        let level = Self::read_linked(&decode::load(path)?, &options.for_path(path), &mut linked)?;
        Ok(Self { files, ..level })
    }

    #[doc(hidden)]
    pub fn read_linked(
        bytes: &[u8],
        options: &ReadOptions,
        linked: Linked,
    ) -> Result<Self, MazeError> {
        decode::check_length(bytes.len() as u64)?;
        let (format, mut level) = match options.format {
            _ if decode::is_empty(bytes) => return Err(MazeError::file("the file is empty")),
            _ if let Some(map) = RosYaml::find(bytes, options)? => {
                (Format::Ros, map.read(linked, options)?)
            }
            Some(format) => (format, read_as(format, bytes, options, linked)?),
            None => read_any(bytes, options, linked)?,
        };
        faults::check(&mut level, format, options).map(|()| level)
    }
}

fn read_as(
    format: Format,
    bytes: &[u8],
    options: &ReadOptions,
    linked: Linked,
) -> Result<Level, MazeError> {
    let text = || decode::text(bytes);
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
        Format::Num if let Some(tiles) = text::cell_table::read(&text()?)? => {
            walls::to_level(tiles, options.tiles)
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
        Format::Tmj => tiled::read(&decode::text(bytes)?, options, linked),
        Format::Svg | Format::Glb | Format::Mjcf | Format::Sdf => Err(MazeError::file(format!(
            "the {format} format can be written, but not read"
        ))),
    }
}

fn no_maze() -> MazeError {
    let reason = format!(
        "found no maze: expected rows of characters or numbers such as # or 1, or walls drawn in \
         lines. Tiles that are objects must be written so. If it is there, name its walls with {}",
        option("wall")
    );
    MazeError::syntax(1, 1, reason)
}

/// Tries the format that the content or else the extension points to, and then any drawing.
fn read_any(
    bytes: &[u8],
    options: &ReadOptions,
    linked: Linked,
) -> Result<(Format, Level), MazeError> {
    let shown = recognize(bytes, options.extension)?;
    let named = shown.or(options.extension);
    let Some(format) = named.filter(|&format| format != Format::Text) else {
        return Ok((Format::Text, read_as(Format::Text, bytes, options, linked)?));
    };
    let error = match read_as(format, bytes, options, linked) {
        Ok(level) => return Ok((format, level)),
        Err(error) => error,
    };
    // A list of rows may start as these do, but has none of their fields.
    let fields: &[&str] = match format {
        Format::Json if !options.wall_layer.is_empty() => &[],
        Format::Json => &["\"format\"", "\"floors\""],
        Format::Ron => &["maze:", "dungeon:", "tiling:", "cols:", "format:"],
        _ if shown.is_some() => return Err(error),
        _ => &[],
    };
    let text = decode::text(bytes)?;
    if fields.iter().any(|field| text.contains(field)) {
        return Err(error);
    }
    match text::read(&text, options) {
        Ok(Some(level)) => Ok((Format::Text, level)),
        Err(in_drawing) if format != Format::Num => Err(in_drawing),
        _ if format == Format::Json && text.contains('[') => Err(no_maze()),
        _ => Err(error),
    }
}
