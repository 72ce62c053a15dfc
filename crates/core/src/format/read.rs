//! Reading a level, with detection of its format.

use std::path::{Path, PathBuf};

use super::{
    Format, Level, Linked, ReadOptions, codec::no_maze, decode, faults, recognize::recognize,
    signature, text,
};
use crate::grid::MazeError;

impl Level {
    /// Reads a level from bytes. Unless the options set the format, it is detected.
    ///
    /// If the file is ambiguous, the error names the option to set.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, MazeError> {
        let reason = "it is a separate file, so open the map by its path";
        Self::read_linked(bytes, options, &mut |_| Err(MazeError::file(reason)))
    }

    /// Reads a file and any that it refers to: a ROS picture, Tiled templates and tile sets, or the
    /// models of props.
    ///
    /// Unless the options set the format, it is detected from the content, or else the extension.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, MazeError> {
        let (path, mut files) = (path.as_ref(), Vec::new());
        let level = open_linked(path, &mut files, |bytes, linked| {
            Self::read_linked(bytes, &options.for_path(path), linked)
        })?;
        Ok(Self { files, ..level })
    }

    #[doc(hidden)]
    pub fn read_linked(
        bytes: &[u8],
        options: &ReadOptions,
        linked: Linked,
    ) -> Result<Self, MazeError> {
        decode::check_length(bytes.len() as u64)?;
        let is_ros = || signature::is_ros_yaml(bytes, options.extension).then_some(Format::Ros);
        let (format, mut level) = match options.format.or_else(is_ros) {
            _ if decode::is_empty(bytes) => return Err(MazeError::file("the file is empty")),
            Some(format) => (format, read_as(format, bytes, options, linked)?),
            None => read_any(bytes, options, linked)?,
        };
        faults::check(&mut level, format, options).map(|()| level)
    }
}

/// Gives `read` a file and a way to load those that it refers to. Adds each to `files`.
pub(super) fn open_linked<T>(
    path: &Path,
    files: &mut Vec<PathBuf>,
    read: impl FnOnce(&[u8], Linked) -> Result<T, MazeError>,
) -> Result<T, MazeError> {
    files.push(path.into());
    read(&decode::load(path)?, &mut |name| {
        let file = path.with_file_name(name);
        // A pipe or a terminal would never end.
        let is_file = file.metadata().map_err(MazeError::file)?.is_file();
        (is_file.then(|| files.push(file.clone())))
            .ok_or(MazeError::file("it is not a regular file"))?;
        decode::load(&file)
    })
}

fn read_as(
    format: Format,
    bytes: &[u8],
    options: &ReadOptions,
    linked: Linked,
) -> Result<Level, MazeError> {
    if options.tiles && matches!(format, Format::Json | Format::Ron) {
        let reason = "only drawings and pictures have tiles";
        return Err(MazeError::conflict("tiles", format, reason));
    } else if format.is_read()
        && let Some(read) = format.codec()?.read
    {
        return read(bytes, options, linked);
    }
    let reason = format!("the {format} format can be written, but not read");
    Err(MazeError::file(reason))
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
