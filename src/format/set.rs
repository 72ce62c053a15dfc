//! A numbered set of levels from consecutive seeds, with an index.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    thread,
};

use serde::Serialize;

use super::{Format, Level, LevelSettings, WriteOptions, WriteReport, files::in_file, json::Seed};
use crate::{
    dungeon::DungeonStats,
    grid::{Cell, MazeError},
    solve::MazeStats,
};

/// The most levels in a set.
const MOST_LEVELS: u32 = 1_000_000;

/// The most lines of each kind in a set's report.
const MOST_NOTES: usize = 10;

/// Levels from consecutive seeds, for training and testing. They are made and written on every core.
///
/// ```no_run
/// use bevy_maze::{format::{Format, LevelSet, WriteOptions}, prelude::*};
///
/// let set = LevelSet::new(MazeConfig::new(9, 9).with_seed(0), 1000);
/// set.save("train/maze.xml", Format::Mjcf, &WriteOptions::default())?;
/// # Ok::<(), MazeError>(())
/// ```
///
/// That writes `maze-0000.xml` to `maze-0999.xml`, and `maze.index.jsonl`: a line of JSON for each,
/// with its file, seed and statistics.
#[derive(Debug)]
pub struct LevelSet {
    settings: LevelSettings,
    count: u32,
    is_cancelled: AtomicBool,
}

/// A line of the index.
#[derive(Serialize)]
struct Entry<'a> {
    file: &'a str,
    seed: Option<Seed>,
    entrance: Cell,
    exits: &'a [Cell],
    #[serde(flatten)]
    stats: MazeStats,
    #[serde(flatten)]
    dungeon: Option<DungeonStats>,
}

/// A name before and after the place for a number. `.maze.ron` is one extension.
fn split_name(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let at = (name.rfind(".maze.").or(name.rfind('.'))).filter(|&at| at > 0);
    let (stem, extension) = name.split_at(at.unwrap_or(name.len()));
    (stem.into(), extension.into())
}

impl LevelSet {
    /// `count` levels, a million at most. The first has the settings' seed, or one that is drawn.
    pub fn new(settings: impl Into<LevelSettings>, count: u32) -> Self {
        Self {
            settings: settings.into(),
            count,
            is_cancelled: AtomicBool::new(false),
        }
    }

    /// Makes [`save`](Self::save) give up, from another thread.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The index of a set that is saved as `path`.
    pub fn index(path: &Path) -> PathBuf {
        path.with_file_name(split_name(path).0 + ".index.jsonl")
    }

    /// Writes every level as [`Level::save`] does, with its number before the extension, and then
    /// the index. It makes the folder. If a level fails, no old file has been touched.
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        format: Format,
        options: &WriteOptions,
    ) -> Result<WriteReport, MazeError> {
        let path = path.as_ref();
        if !(1..=MOST_LEVELS).contains(&self.count) {
            return Err(MazeError::setting(
                "count",
                self.count,
                format!("from 1 to {MOST_LEVELS}"),
            )
            .past_limit());
        }
        // Bad settings are found before any folder is made.
        let first_seed = self.settings.generate()?.seed().unwrap_or_default();
        let folder = path
            .parent()
            .filter(|it| *it != Path::new(""))
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(in_file(folder))?;
        let drafts = (tempfile::Builder::new().prefix(".maze-").tempdir_in(folder))
            .map_err(in_file(folder))?;
        let ((stem, extension), digits) =
            (split_name(path), (self.count - 1).to_string().len().max(4));
        let mut written = self.on_every_core(|number| {
            let (seed, name) = (
                first_seed.wrapping_add(number.into()),
                format!("{stem}-{number:0digits$}{extension}"),
            );
            let level = self.settings.with_seed(seed).generate();
            let level = level.and_then(|level| level.spawn_points().map(|_| level));
            let level = level.map_err(|error| error.at_seed(seed))?;
            write(&level, &drafts.path().join(name), format, options)
        })?;
        written.sort_unstable_by_key(|it| it.0);
        let index: String = written.iter().map(|(_, (line, _))| line.as_str()).collect();
        let index_path = Self::index(path);
        let draft = drafts
            .path()
            .join(index_path.file_name().unwrap_or_default());
        fs::write(draft, index).map_err(in_file(&index_path))?;
        let names: Result<Vec<_>, _> = fs::read_dir(drafts.path()).and_then(Iterator::collect);
        for draft in names.map_err(in_file(folder))? {
            let path = folder.join(draft.file_name());
            fs::rename(draft.path(), &path).map_err(in_file(&path))?;
        }
        let distinct = |lines: fn(&WriteReport) -> &Vec<String>| {
            let all: BTreeSet<&String> = written
                .iter()
                .flat_map(|(_, (_, report))| lines(report))
                .collect();
            let more = (all.len() > MOST_NOTES)
                .then(|| format!("and {} more such", all.len() - MOST_NOTES));
            all.into_iter()
                .take(MOST_NOTES)
                .cloned()
                .chain(more)
                .collect()
        };
        Ok(WriteReport {
            left_out: distinct(|it| &it.left_out),
            warnings: distinct(|it| &it.warnings),
        })
    }

    /// Each number with its result, in no order. The first error stops them all.
    fn on_every_core<T: Send>(
        &self,
        work: impl Fn(u32) -> Result<T, MazeError> + Sync,
    ) -> Result<Vec<(u32, T)>, MazeError> {
        let next = AtomicU32::new(0);
        let share = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&it| it < self.count);
            let results = numbers.map(|number| match self.is_cancelled.load(Relaxed) {
                true => Err(MazeError::Cancelled),
                false => work(number).map(|result| (number, result)),
            });
            results
                .collect::<Result<Vec<_>, _>>()
                .inspect_err(|_| next.store(self.count, Relaxed))
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(share)).collect();
            let shares = threads.into_iter().map(|it| {
                it.join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            Ok(shares
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .flatten()
                .collect())
        })
    }
}

/// Writes a level's files, and gives its line of the index.
fn write(
    level: &Level,
    path: &Path,
    format: Format,
    options: &WriteOptions,
) -> Result<(String, WriteReport), MazeError> {
    let create = |path: PathBuf| Ok((path.clone(), File::create(&path).map_err(in_file(&path))?));
    let files = format.files(path, options)?.into_iter().map(create);
    let report = level.write_files(
        &mut files.collect::<Result<Vec<_>, MazeError>>()?,
        format,
        options,
    )?;
    let (entrance, exits) = level.ends();
    let entry = Entry {
        file: &path.file_name().unwrap_or_default().to_string_lossy(),
        seed: level.seed().map(Seed),
        entrance,
        exits,
        stats: level.stats(),
        dungeon: level.dungeon.as_ref().map(|it| it.stats(&level.maze)),
    };
    Ok((
        serde_json::to_string(&entry).map_err(MazeError::file)? + "\n",
        report,
    ))
}
