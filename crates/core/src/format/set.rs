//! A numbered set of levels from consecutive seeds, with an index.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{BufReader, Write},
    panic::resume_unwind,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    thread,
    time::Duration,
};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Format, Level, LevelSettings, WriteOptions, WriteReport,
    json::{self, Seed},
    overwrite,
};
use crate::{
    atomic::Transaction,
    dungeon::DungeonStats,
    generate::random::draw_seed,
    grid::{Cell, Maze, MazeError},
    level::Grid,
    solve::MazeStats,
};

/// The maximum number of levels in a set.
const MAX_LEVELS: u32 = 1_000_000;

/// The maximum number of lines of each kind in a set's report.
const MAX_NOTES: usize = 10;

/// A data set of levels from consecutive seeds, generated and written in parallel.
///
/// ```no_run
/// use bevy_maze_core::{format::{Format, LevelSet, WriteOptions}, prelude::*};
///
/// let set = LevelSet::new(MazeConfig::new(9, 9).with_seed(0), 1000);
/// set.save("train/maze.xml", Format::Mjcf, &WriteOptions::default())?;
/// # Ok::<(), MazeError>(())
/// ```
///
/// That writes `maze-0000.xml` to `maze-0999.xml`, and `maze.index.jsonl`: a line of JSON for each,
/// with its file, seed, hash and statistics.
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
    hash: &'a str,
    entrance: Cell,
    exits: &'a [Cell],
    #[serde(flatten)]
    stats: Option<MazeStats>,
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

/// The files that the index of an earlier set lists, if that set was saved under the same name.
fn earlier_members(path: &Path) -> Option<BTreeSet<PathBuf>> {
    #[derive(Deserialize)]
    struct Listed {
        file: String,
    }
    let (stem, extension) = split_name(path);
    let index = File::open(Some(LevelSet::index(path)).filter(|it| it.is_file())?).ok()?;
    let member = |line: serde_json::Result<Listed>| {
        let name = line.ok()?.file;
        let number = name.strip_prefix(&stem)?.strip_prefix('-')?;
        number.strip_suffix(&extension)?.parse::<u32>().ok()?;
        Some(path.with_file_name(name))
    };
    let lines = serde_json::Deserializer::from_reader(BufReader::new(index)).into_iter();
    (lines.map(member).collect::<Option<BTreeSet<_>>>()).filter(|it| !it.is_empty())
}

impl LevelSet {
    /// A set of `count` levels, at most a million. The first has the settings' seed, or a random one.
    pub fn new(settings: impl Into<LevelSettings>, count: u32) -> Self {
        Self {
            settings: settings.into(),
            count,
            is_cancelled: AtomicBool::new(false),
        }
    }

    /// Cancels [`save`](Self::save) from another thread.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// The path of the index file of a set that is saved as `path`.
    pub fn index(path: &Path) -> PathBuf {
        path.with_file_name(split_name(path).0 + ".index.jsonl")
    }

    /// Writes every level as [`Level::save`] does, with its number before the extension, and then
    /// the index. The folder is created if needed. On failure, no existing file is changed.
    ///
    /// An earlier set of the same name is replaced, and its extra files are removed.
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        format: Format,
        options: &WriteOptions,
    ) -> Result<WriteReport, MazeError> {
        let path = path.as_ref();
        if !(1..=MAX_LEVELS).contains(&self.count) {
            let allowed = format!("from 1 to {MAX_LEVELS}");
            return Err(MazeError::setting("count", self.count, allowed).past_limit());
        }
        self.settings.check_format(format, options)?;
        let mut transaction = Transaction::default();
        let (members, index) = self.plan(&mut transaction, path, format, options)?;
        let first_seed = self.settings.config.seed().unwrap_or_else(draw_seed);
        let written = self.on_every_core(|number| {
            let seed = first_seed.wrapping_add(number.into());
            let level = self.settings.clone().with_seed(seed).generate();
            let level = level.and_then(|level| level.spawn_points().map(|_| level));
            let level = level.map_err(|error| error.at_seed(seed))?;
            let report = level.stage(&transaction, &members[number as usize], format, options)?;
            Ok((index_line(&level, &self.member(path, number))?, report))
        })?;
        let lines: String = written.iter().map(|(line, _)| line.as_str()).collect();
        (transaction.create(index)?.write_all(lines.as_bytes())).map_err(MazeError::file)?;
        transaction.commit()?;
        let distinct = |lines: fn(&WriteReport) -> &Vec<String>| {
            let all = BTreeSet::from_iter(written.iter().flat_map(|(_, it)| lines(it)));
            let more = all.len().saturating_sub(MAX_NOTES);
            let more = (more > 0).then(|| format!("and {more} more"));
            Vec::from_iter(all.into_iter().take(MAX_NOTES).cloned().chain(more))
        };
        let (left_out, warnings) = (distinct(|it| &it.left_out), distinct(|it| &it.warnings));
        Ok(WriteReport { left_out, warnings })
    }

    /// The name that a level is saved under.
    fn member(&self, path: &Path, number: u32) -> PathBuf {
        let (stem, extension) = split_name(path);
        let digits = (self.count - 1).to_string().len().max(4);
        path.with_file_name(format!("{stem}-{number:0digits$}{extension}"))
    }

    /// Checks and plans every change. Gives the files of each level, and the index's number.
    fn plan(
        &self,
        transaction: &mut Transaction,
        path: &Path,
        format: Format,
        options: &WriteOptions,
    ) -> Result<(Vec<Vec<usize>>, usize), MazeError> {
        let (index, earlier) = (Self::index(path), earlier_members(path));
        overwrite::check(&index, earlier.is_some(), options)?;
        let (mut earlier, mut members) = (earlier.unwrap_or_default(), Vec::new());
        for member in (0..self.count).map(|number| self.member(path, number)) {
            let (files, is_own) = (format.files(&member, options)?, earlier.remove(&member));
            overwrite::check_level(format, &files, |it| is_own && it == member, is_own, options)?;
            let numbers = files.iter().map(|file| transaction.replace(file));
            members.push(numbers.try_collect()?);
        }
        // A file that is newer than the index is the user's by now. Copying a set takes a moment.
        let time = |file: &Path| file.metadata().and_then(|it| it.modified()).ok();
        let written = time(&index).map(|it| it + Duration::from_secs(2));
        for member in earlier.into_iter().filter(|it| time(it) <= written) {
            let files = format.files(&member, &WriteOptions::default())?;
            let is_pair = overwrite::is_pair(format, &files);
            let is_own = |&file: &&PathBuf| is_pair || *file == member && file.is_file();
            for file in files.iter().filter(is_own) {
                overwrite::check(file, true, options)?;
                transaction.remove(file)?;
            }
        }
        Ok((members, transaction.replace(&index)?))
    }

    /// The result for each number, in order. The first error stops them all.
    fn on_every_core<T: Send>(
        &self,
        work: impl Fn(u32) -> Result<T, MazeError> + Sync,
    ) -> Result<Vec<T>, MazeError> {
        let next = AtomicU32::new(0);
        let share = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&it| it < self.count);
            let results = numbers.map(|number| match self.is_cancelled.load(Relaxed) {
                true => Err(MazeError::Cancelled),
                false => work(number).map(|result| (number, result)),
            });
            let results: Result<Vec<_>, _> = results.collect();
            results.inspect_err(|_| next.store(self.count, Relaxed))
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(share)).collect();
            let mut all = BTreeMap::new();
            for thread in threads {
                all.extend(thread.join().unwrap_or_else(|it| resume_unwind(it))?);
            }
            Ok(all.into_values().collect())
        })
    }
}

/// A hash of the walls, the ends and a dungeon's parts, which leaves out the seed.
fn content_hash(level: &Level) -> serde_json::Result<String> {
    let sides: Vec<u8> = match &level.grid {
        Grid::Maze(maze) => Vec::from_iter(maze.size().cells().map(|cell| json::sum(maze, cell))),
        Grid::Endless(maze) => serde_json::to_vec(maze)?,
        Grid::Tiled(maze) => {
            let passages = |cell| (cell, Vec::from_iter(maze.passages(cell)));
            serde_json::to_vec(&(maze.tiling(), Vec::from_iter(maze.cells().map(passages))))?
        }
    };
    let stairs = level.maze().map_or(&[][..], Maze::stairs);
    let rest = (level.size(), level.ends(), stairs, &level.dungeon);
    let mut hasher = blake3::Hasher::new();
    hasher.update(&serde_json::to_vec(&rest)?).update(&sides);
    Ok(hasher.finalize().to_hex()[..32].into())
}

fn index_line(level: &Level, path: &Path) -> Result<String, MazeError> {
    let (entrance, exits) = level.ends();
    let entry = Entry {
        file: &path.file_name().unwrap_or_default().to_string_lossy(),
        seed: level.seed().map(Seed),
        hash: &content_hash(level).map_err(MazeError::file)?,
        entrance,
        exits,
        stats: level.stats(),
        dungeon: (level.dungeon.as_ref().zip(level.maze())).map(|(it, maze)| it.stats(maze)),
    };
    Ok(serde_json::to_string(&entry).map_err(MazeError::file)? + "\n")
}
