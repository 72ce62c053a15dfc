use std::{convert::Infallible, fmt, path::Path};

use super::{WATER, octile::Octile, reading_of, tile_map};
use crate::{
    format::{
        Format, Level, Reading, WriteOptions,
        decode::{self, Span},
    },
    generate::random::Stream,
    grid::{Cell, MazeError, Passages},
};

/// The problems that share a start, and so one search.
const GOALS_PER_START: usize = 10;

const MAX_PROBLEMS: u32 = 100_000;

pub(super) fn check_count(problems: u32) -> Result<(), MazeError> {
    let allowed = format!("from 1 to {MAX_PROBLEMS}");
    let is_allowed = (1..=MAX_PROBLEMS).contains(&problems);
    (is_allowed.then_some(())).ok_or_else(|| MazeError::setting("problems", problems, allowed))
}

/// The pathfinding problems of a Moving AI `.scen` file. `Display` gives the file's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    problems: Vec<Problem>,
}

/// A start and a goal on a Moving AI map. A cell's column and row are the file's x and y.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// Problems of similar length share a bucket.
    pub bucket: u32,
    /// The name of the map's file.
    pub map: String,
    /// The map's width in tiles.
    pub width: u32,
    /// The map's height in tiles.
    pub height: u32,
    /// The start cell.
    pub start: Cell,
    /// The goal cell.
    pub goal: Cell,
    /// The optimal path length according to the file. A diagonal step costs √2.
    pub length: f64,
    /// The decimals that the file gives it to.
    decimals: usize,
}

impl Problem {
    /// Whether `length` equals the optimal length, to the precision of the file.
    pub fn agrees_with(&self, length: f64) -> bool {
        // Files drop trailing zeros, and some were made with a √2 of single precision.
        let rounding = 0.5 * 0.1_f64.powi(self.decimals.clamp(2, 12) as i32);
        (length - self.length).abs() <= rounding + 2e-6 * length
    }

    fn read<'a>(row: Span<'a>) -> Result<Self, MazeError> {
        let words: Vec<&str> = row.text.split_whitespace().collect();
        // The map's name may have spaces in it.
        let [bucket, _, .., width, height, x, y, goal_x, goal_y, length] = words[..] else {
            let fields = "bucket, map, width, height, start x and y, goal x and y, length";
            let reason = format!("found {} fields for nine: {fields}", words.len());
            return Err(row.error(0, reason));
        };
        let refuse = |word: &'a str, allowed: &str| {
            row.part(word)
                .error(0, format!("found {word:?} for {allowed}"))
        };
        let below = |word: &'a str, bound: u32| match word.parse() {
            Ok(number) if number < bound => Ok(number),
            _ => Err(refuse(word, &format!("a whole number below {bound}"))),
        };
        let any = i32::MAX as u32;
        let (width, height) = (below(width, any)?, below(height, any)?);
        let tile = |x, y| Ok([below(x, width)?, below(y, height)?].map(|it| it as i32));
        let tile = |x, y| tile(x, y).map(|[col, row]| Cell::new(col, row, 0));
        Ok(Self {
            bucket: below(bucket, any)?,
            map: words[1..words.len() - 7].join(" "),
            width,
            height,
            start: tile(x, y)?,
            goal: tile(goal_x, goal_y)?,
            length: (length.parse().ok())
                .filter(|length: &f64| length.is_finite() && *length >= 0.0)
                .ok_or_else(|| refuse(length, "a length, such as 12.41421356"))?,
            decimals: length.split_once('.').map_or(0, |(_, digits)| digits.len()),
        })
    }
}

impl Scenario {
    /// Generates `count` problems for the map that these options write for `level`.
    ///
    /// The first leads from the entrance to the nearest exit, if that can be reached. The others
    /// are deterministic for the maze's seed, and lie in the region connected to the entrance.
    pub fn new(
        level: &Level,
        options: &WriteOptions,
        map_name: &str,
        count: u32,
    ) -> Result<Self, MazeError> {
        check_count(count)?;
        let level = &*level.fitted()?;
        let map = tile_map(level, options)?;
        let [width, height] = map.size().map(|tiles| tiles as u32);
        let (mut octile, mut y) = (Octile::new(width as usize, height as usize), 0);
        let Ok(()) = map.each_line(|line| {
            for (x, &tile) in (0..).zip(line).filter(|(_, tile)| !tile.is_wall()) {
                octile.open(Cell::new(x, y, 0), tile == WATER);
            }
            y += 1;
            Ok::<_, Infallible>(())
        });
        // A tab or a line ending would break the file's fields.
        let name = match map_name.trim() {
            "" => "_".into(),
            name => name.replace(char::is_control, "_"),
        };
        let problem = |octile: &mut Octile, start, goal| {
            octile.start(start);
            octile.length(goal).map(|length| Problem {
                bucket: (length / 4.0) as u32,
                map: name.clone(),
                width,
                height,
                start,
                goal,
                length,
                decimals: 8,
            })
        };
        let mut start = map.center(level.grid.entrance());
        let to_exit = (level.grid.exits().iter())
            .filter_map(|&exit| problem(&mut octile, start, map.center(exit)))
            .min_by(|a, b| a.length.total_cmp(&b.length));
        let mut problems = Vec::from_iter(to_exit);
        let mut random = Stream::new(level.grid.seed().unwrap_or(0), "scenario");
        for number in problems.len()..count as usize {
            if number > 0 && number % GOALS_PER_START == 0 {
                start = octile.any_reached(|count| random.below(count));
                octile.start(start);
            }
            let goal = octile.any_reached(|count| random.below(count));
            problems.extend(problem(&mut octile, start, goal));
        }
        Ok(Self { problems })
    }

    /// Reads the bytes of a `.scen` file.
    pub fn read(bytes: &[u8]) -> Result<Self, MazeError> {
        let text = decode::text(bytes)?;
        let version = |line| super::value(line, "version");
        let lines = Span::whole(&text).filled_lines();
        let mut rows = (lines.skip_while(|line| version(line.text).is_none())).peekable();
        let Some(head) = rows.next() else {
            let reason = "a scenario starts with the line `version 1`";
            return Err(MazeError::syntax(1, 1, reason));
        };
        if version(head.text).and_then(|number| number.parse().ok()) != Some(1.0) {
            return Err(head.error(0, format!("found {:?} for version 1", head.text)));
        } else if rows.peek().is_none() {
            return Err(head.error(0, "no problem follows: is the file cut short?"));
        }
        let problems = rows.map(Problem::read).collect::<Result<_, _>>()?;
        Ok(Self { problems })
    }

    /// Whether every problem names this map's file. Names are kept without their exact white space.
    pub(in crate::format) fn is_for(&self, map: &Path) -> bool {
        let plain = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.replace(|c: char| c <= ' ' || c == '_', "")
        };
        (self.problems.iter()).all(|problem| plain(problem.map.as_ref()) == plain(map))
    }

    /// The problems, in the file's order.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Lazily finds the optimal length of each problem, on a level with one cell per tile.
    ///
    /// Movement is in eight directions, without cutting corners. `None` means there is no route.
    pub fn solve(&self, level: &Level) -> Result<impl Iterator<Item = Option<f64>>, MazeError> {
        let maze = level.flat_maze(Format::MovingAi)?;
        let size = maze.size();
        if reading_of(level, maze) != Reading::Tiles {
            let reason = "a scenario needs a `.map`, or a drawing that is read as tiles";
            return Err(MazeError::file(reason));
        }
        let misfit = |p: &Problem| (p.width, p.height) != (size.cols, size.rows);
        if let Some(at) = self.problems.iter().position(misfit) {
            let Problem { width, height, .. } = self.problems[at];
            return Err(MazeError::file(format!(
                "problem {} is for a map of {width}x{height}, but this one is {size}",
                at + 1
            )));
        }
        let mut octile = Octile::new(size.cols as usize, size.rows as usize);
        for cell in size.cells().filter(|&cell| !maze.is_solid(cell)) {
            octile.open(cell, level.water.get(size.index(cell)));
        }
        Ok(self.problems.iter().map(move |problem| {
            octile.start(problem.start);
            octile.length(problem.goal)
        }))
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version 1")?;
        for p in &self.problems {
            write!(f, "{}\t{}\t{}\t{}\t", p.bucket, p.map, p.width, p.height)?;
            for tile in [p.start, p.goal] {
                write!(f, "{}\t{}\t", tile.col, tile.row)?;
            }
            writeln!(f, "{:.*}", p.decimals.min(12), p.length)?;
        }
        Ok(())
    }
}
