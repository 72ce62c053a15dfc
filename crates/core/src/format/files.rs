//! Saving a level to a path. Old files are replaced only when all the new ones are complete.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{Format, Level, WriteOptions, WriteReport, codec::Job, overwrite};
use crate::{
    atomic::{Transaction, in_file},
    grid::MazeError,
};

impl Format {
    /// The files that saving to `path` creates. The first is the one that [`Level::write`] writes.
    ///
    /// A ROS map is a `.pgm` and a `.yaml`. Moving AI adds a `.scen`, and Tiled a `.tiles.png`.
    pub fn files(self, path: &Path, options: &WriteOptions) -> Result<Vec<PathBuf>, MazeError> {
        let own = path.extension().unwrap_or_default();
        let has = |extension| own.eq_ignore_ascii_case(extension);
        Ok(match self {
            Self::Ros if has("yaml") || has("yml") => vec![path.with_extension("pgm"), path.into()],
            Self::Ros if has("pgm") => vec![path.into(), path.with_extension("yaml")],
            Self::Ros => Vec::from(["pgm", "yaml"].map(|it| path.with_added_extension(it))),
            Self::MovingAi if has("scen") => {
                let reason = "name the .map, and its .scen is written beside it";
                return Err(MazeError::file(reason));
            }
            Self::MovingAi if options.problems > 0 => {
                vec![path.into(), path.with_extension("scen")]
            }
            Self::Tmj => vec![path.into(), path.with_extension("tiles.png")],
            _ => vec![path.into()],
        })
    }
}

/// Where a level will be saved. Open it first to find a bad path before generating the level.
#[derive(Debug)]
pub struct Destination {
    format: Format,
    /// Their numbers in the transaction.
    files: Vec<usize>,
    transaction: Transaction,
}

impl Destination {
    /// Checks the files as [`Level::save`] does, without changing any.
    pub fn open(path: &Path, format: Format, options: &WriteOptions) -> Result<Self, MazeError> {
        format.codec()?;
        let (paths, mut transaction) = (format.files(path, options)?, Transaction::default());
        if let Some(folder) = path.parent().filter(|it| *it != Path::new("")) {
            let named = |error| in_file(path)(format!("its folder cannot be opened: {error}"));
            folder.metadata().map_err(named)?;
        }
        overwrite::check_level(format, &paths, |file| file == path, true, options)?;
        // A map that is saved without problems must not keep those of the map that it replaces.
        let usual = format.files(path, &WriteOptions::default())?;
        if usual != paths && overwrite::is_pair(format, &usual) {
            overwrite::check(&usual[1], true, options)?;
            transaction.remove(&usual[1])?;
        }
        Ok(Self {
            format,
            files: (paths.iter().map(|it| transaction.replace(it))).try_collect()?,
            transaction,
        })
    }

    /// Writes the level, and then replaces the old files.
    pub fn write(self, level: &Level, options: &WriteOptions) -> Result<WriteReport, MazeError> {
        let report = level.stage(&self.transaction, &self.files, self.format, options)?;
        self.transaction.commit().map(|()| report)
    }
}

impl Level {
    /// Saves [all the files](Format::files) of a format. On failure, no existing file is changed.
    ///
    /// This overwrites the file at `path`, and the second file that belongs to it. Overwriting any
    /// other file is an error, unless the options [force](WriteOptions::with_force) it.
    ///
    /// ```no_run
    /// use bevy_maze_core::{format::{Format, WriteOptions}, prelude::*};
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
        Destination::open(path.as_ref(), format, options)?.write(self, options)
    }

    /// Writes files that a transaction has planned, given by their numbers.
    pub(super) fn stage(
        &self,
        transaction: &Transaction,
        files: &[usize],
        format: Format,
        options: &WriteOptions,
    ) -> Result<WriteReport, MazeError> {
        let open = |&number: &usize| transaction.create(number).map(|it| (it.0.to_owned(), it));
        let mut files: Vec<_> = files.iter().map(open).try_collect()?;
        self.write_files(&mut files, format, options)
    }

    /// Like [`save`](Self::save), but into your own writers: one for each of [`Format::files`].
    pub fn write_files(
        &self,
        files: &mut [(PathBuf, impl Write)],
        format: Format,
        options: &WriteOptions,
    ) -> Result<WriteReport, MazeError> {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        match (files, format.codec()?.companion) {
            ([(_, out)], _) => self.write(out, format, options),
            ([(first, out), (second, beside)], Some(companion)) => {
                let (first, second) = (name(first), name(second));
                let job = Job {
                    level: self,
                    format,
                    options,
                    names: [&first, &second],
                };
                let (report, bytes) = (job.write(out)?, (companion.write)(&job)?);
                let written = beside.write_all(&bytes).and_then(|()| beside.flush());
                written.map_err(MazeError::file)?;
                Ok(report)
            }
            (files, _) => {
                let allowed = format!("that of `Format::files` for {format}");
                let count = files.len();
                Err(MazeError::setting("the number of files", count, allowed))
            }
        }
    }
}
