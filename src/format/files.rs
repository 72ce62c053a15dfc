//! Saving a level under a name: the files that a format has, each replaced only by a whole one.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use super::{Format, Level, RosMap, Scenario, WriteOptions, WriteReport, tiled};
use crate::grid::MazeError;

impl Format {
    /// The files of a level that is saved as `path`. The first is what [`Level::write`] writes.
    ///
    /// A ROS map has a `.pgm` and a `.yaml`, a Moving AI map a `.scen`, and a Tiled map a `.tiles.png`.
    pub fn files(self, path: &Path, options: &WriteOptions) -> Result<Vec<PathBuf>, MazeError> {
        let has = |extension| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(extension))
        };
        Ok(match self {
            Self::Ros if has("yaml") || has("yml") => vec![path.with_extension("pgm"), path.into()],
            Self::Ros if has("pgm") => vec![path.into(), path.with_extension("yaml")],
            Self::Ros => ["pgm", "yaml"]
                .map(|it| path.with_added_extension(it))
                .into(),
            Self::MovingAi if has("scen") => {
                return Err(MazeError::file(
                    "name the .map, and its .scen is written beside it",
                ));
            }
            Self::MovingAi if options.problems > 0 => {
                vec![path.into(), path.with_extension("scen")]
            }
            Self::Tmj => vec![path.into(), path.with_extension("tiles.png")],
            _ => vec![path.into()],
        })
    }
}

/// Puts a file's name before an error.
pub(super) fn in_file<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> MazeError {
    move |error| MazeError::file(format!("{}: {error}", path.display()))
}

impl Level {
    /// Writes [all the files](Format::files) of a format. If one fails, no old file has been touched.
    ///
    /// ```no_run
    /// use bevy_maze::{format::{Format, WriteOptions}, prelude::*};
    ///
    /// let level = Level::from(MazeConfig::new(9, 9).generate()?);
    /// level.save("maze.tmj", Format::Tmj, &WriteOptions::default())?;
    /// # Ok::<(), MazeError>(())
    /// ```
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        format: Format,
        options: &WriteOptions,
    ) -> Result<WriteReport, MazeError> {
        let draft = |path: PathBuf| {
            // Made by `File`, so that it gets the permissions of any new file and not a secret's.
            let draft = (tempfile::Builder::new().prefix(".maze-"))
                .make_in(path.parent().unwrap_or(&path), |draft| {
                    File::create_new(draft)
                })
                .map_err(in_file(&path))?;
            Ok((path, draft))
        };
        let files = format.files(path.as_ref(), options)?.into_iter().map(draft);
        let mut drafts = files.collect::<Result<Vec<_>, MazeError>>()?;
        let report = self.write_files(&mut drafts, format, options)?;
        for (path, draft) in drafts {
            draft
                .persist(&path)
                .map_err(|failed| in_file(&path)(failed.error))?;
        }
        Ok(report)
    }

    /// The same into writers of your own: one for each of the format's [files](Format::files), with its path.
    pub fn write_files(
        &self,
        files: &mut [(PathBuf, impl Write)],
        format: Format,
        options: &WriteOptions,
    ) -> Result<WriteReport, MazeError> {
        let name = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        match (files, format) {
            ([(_, out)], _) => self.write(out, format, options),
            ([(first, out), (second, beside)], Format::Ros | Format::MovingAi | Format::Tmj) => {
                let report = self.write_first(out, format, options, &name(second))?;
                let bytes = match format {
                    Format::Ros => RosMap::new(self, options)?.to_yaml(&name(first)).into(),
                    Format::Tmj => tiled::tile_picture()?,
                    _ => Scenario::new(self, options, &name(first), options.problems)?
                        .to_string()
                        .into(),
                };
                beside
                    .write_all(&bytes)
                    .and_then(|()| beside.flush())
                    .map_err(MazeError::file)?;
                Ok(report)
            }
            (files, _) => {
                let allowed = format!("that of `Format::files` for {format}");
                Err(MazeError::setting(
                    "the number of files",
                    files.len(),
                    allowed,
                ))
            }
        }
    }
}
