mod dungeon;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use bevy_maze_core::{
    format::{Level, Reading},
    grid::Cell,
    solve::MazeStats,
    tiling::{TiledMaze, Tiling},
};
use serde::Serialize;

use self::dungeon::DungeonReport;
use crate::{count, failure::Failure, input::ReportArgs, progress, sink};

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
    let level = args.read()?;
    let report = Report::new(&level)?;
    sink::print(|out| match args.json {
        true => sink::print_json(out, &report),
        false => report.print(out),
    })?;
    Ok(ExitCode::SUCCESS)
}

pub fn of(level: &Level) -> Result<MazeStats, Failure> {
    Ok(level.stats().ok_or("an endless maze has no statistics")?)
}

impl<'a> Report<'a> {
    fn new(level: &'a Level) -> Result<Self, Failure> {
        Ok(Self {
            stats: progress::during("counting", || of(level))?,
            entrance: level.ends().0,
            exits: level.ends().1,
            reading: level.reading,
            tiling: level.tiled().map(TiledMaze::tiling),
            dungeon: (level.dungeon.as_ref().zip(level.maze())).map(|(dungeon, maze)| {
                progress::during("walking", || DungeonReport::new(dungeon, maze))
            }),
        })
    }

    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let stats = &self.stats;
        let mut line = |name: &str, value: String| writeln!(out, "{name:<12}{value}");
        line(
            "size",
            format!("{}x{}x{}", stats.cols, stats.rows, stats.floors),
        )?;
        if let Some(tiling) = self.tiling {
            line("tiling", tiling.to_string())?;
        }
        if let Some(reading) = self.reading {
            line("read as", reading.to_string())?;
        }
        line("open cells", stats.open_cells.to_string())?;
        let sealed = if stats.regions > 1 {
            ", not connected"
        } else {
            ""
        };
        line("regions", format!("{}{sealed}", stats.regions))?;
        line("loops", stats.loops.to_string())?;
        line("dead ends", stats.dead_ends.to_string())?;
        line("junctions", stats.junctions.to_string())?;
        if stats.floors > 1 {
            line(
                "vertical",
                format!("{:.1} % of passages", 100.0 * stats.vertical_share),
            )?;
        }
        for (name, value) in self.dungeon.iter().flat_map(DungeonReport::lines) {
            line(name, value)?;
        }
        line("entrance", self.entrance.to_string())?;
        let mut exits: Vec<_> =
            (self.exits.iter().take(EXITS_NAMED).map(Cell::to_string)).collect();
        if self.exits.len() > EXITS_NAMED {
            exits.push(format!("and {} more", self.exits.len() - EXITS_NAMED));
        }
        line("exits", exits.join(" "))?;
        match stats.route_steps.zip(stats.route_turns) {
            Some((steps, turns)) => line(
                "route",
                format!("{}, {}", count(steps, "step"), count(turns, "turn")),
            ),
            None => line("route", "none from the entrance to an exit".into()),
        }
    }
}
