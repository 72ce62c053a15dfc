mod dungeon;
mod furnishing;

use std::process::ExitCode;

use bevy_maze_core::{
    format::{Level, Reading},
    grid::Cell,
    solve::MazeStats,
    tiling::{TiledMaze, Tiling},
};
use serde::Serialize;

use self::dungeon::DungeonReport;
use crate::{Failure, count, input::ReportArgs, progress, sink};

/// The exits that the plain report names.
const EXITS_NAMED: usize = 8;

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    stats: MazeStats,
    entrance: Cell,
    exits: &'a [Cell],
    reading: Option<Reading>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiling: Option<Tiling>,
    #[serde(flatten)]
    dungeon: Option<DungeonReport>,
}

pub fn run(args: ReportArgs) -> Result<ExitCode, Failure> {
    let file = &args.input.file;
    if file.to_string_lossy().ends_with(".index.jsonl") {
        return furnishing::of_set(file, args.json);
    }
    let level = args.read()?;
    let report = Report {
        stats: progress::during("counting", || of(&level))?,
        entrance: level.ends().0,
        exits: level.ends().1,
        reading: level.reading,
        tiling: level.tiled().map(TiledMaze::tiling),
        dungeon: (level.dungeon.as_ref().zip(level.maze()))
            .map(|(it, maze)| progress::during("walking", || DungeonReport::new(it, maze))),
    };
    print(args.json.then_some(&report), &report.lines())
}

fn print(json: Option<impl Serialize>, lines: &[(&str, String)]) -> Result<ExitCode, Failure> {
    sink::print(json, |out| {
        (lines.iter()).try_for_each(|(name, value)| writeln!(out, "{name:<12}{value}"))
    })?;
    Ok(ExitCode::SUCCESS)
}

pub fn of(level: &Level) -> Result<MazeStats, Failure> {
    Ok(level.stats().ok_or("an endless maze has no statistics")?)
}

impl Report<'_> {
    /// The names and values of the plain report.
    fn lines(&self) -> Vec<(&'static str, String)> {
        let stats = &self.stats;
        let size = format!("{}x{}x{}", stats.cols, stats.rows, stats.floors);
        let mut lines = vec![("size", size)];
        lines.extend(self.tiling.map(|it| ("tiling", it.to_string())));
        lines.extend(self.reading.map(|it| ("read as", it.to_string())));
        let regions = match stats.regions {
            regions @ 2.. => format!("{regions}, not connected"),
            regions => regions.to_string(),
        };
        lines.extend([
            ("open cells", stats.open_cells.to_string()),
            ("regions", regions),
            ("loops", stats.loops.to_string()),
            ("dead ends", stats.dead_ends.to_string()),
            ("junctions", stats.junctions.to_string()),
        ]);
        if stats.floors > 1 {
            let percent = 100.0 * stats.vertical_share;
            lines.push(("vertical", format!("{percent:.1} % of passages")));
        }
        lines.extend(self.dungeon.iter().flat_map(DungeonReport::lines));
        let mut exits = Vec::from_iter(self.exits.iter().take(EXITS_NAMED).map(Cell::to_string));
        if self.exits.len() > EXITS_NAMED {
            exits.push(format!("and {} more", self.exits.len() - EXITS_NAMED));
        }
        let route = match stats.route_steps.zip(stats.route_turns) {
            Some((steps, turns)) => format!("{}, {}", count(steps, "step"), count(turns, "turn")),
            None => "none from the entrance to an exit".into(),
        };
        lines.push(("entrance", self.entrance.to_string()));
        lines.extend([("exits", exits.join(" ")), ("route", route)]);
        lines
    }
}
