use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    process::ExitCode,
};

use bevy_maze_core::{
    dungeon::Dungeon,
    format::{Level, Scenario},
    grid::{Cell, MazeError},
    solve::Route,
};
use serde::Serialize;
use serde_json::json;

use crate::{
    Failure, count,
    input::{self, ReportArgs},
    output::{Output, PictureFlags},
    progress, sink,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    report: ReportArgs,
    /// The start cell [default: the entrance]
    #[arg(long, value_name = "C,R[,F]", value_parser = cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The goal cell [default: the nearest exit]
    #[arg(long, value_name = "C,R[,F]", value_parser = cell, allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Draw the route in this file, or as text on standard output for -
    #[arg(short = 'o', long = "output", value_name = "PICTURE")]
    picture: Option<PathBuf>,
    /// Solve each problem of a Moving AI scenario, and compare with the length in the file
    #[arg(long, value_name = "FILE.scen", conflicts_with_all = ["from", "to", "picture"])]
    scen: Option<PathBuf>,
    /// Allow -o to overwrite an input, or an unrelated file that has the name of an output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    look: PictureFlags,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|n| n.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[col, row]) => Ok(Cell::new(col, row, 0)),
        Ok(&[col, row, floor]) => Ok(Cell::new(col, row, floor)),
        _ => Err("a cell is COLUMN,ROW or COLUMN,ROW,FLOOR, counted from 0"),
    }
}

/// Names a flag where the library names the setting that it fills.
fn blame(flag: &str) -> impl Fn(MazeError) -> String {
    move |error| match error {
        MazeError::Setting { found, allowed, .. } => {
            format!("{flag} is {found}, but must be {allowed}")
        }
        other => format!("{flag}: {other}"),
    }
}

#[derive(Serialize)]
struct Solution<'a> {
    steps: Option<usize>,
    route: &'a [Cell],
    /// In a dungeon.
    #[serde(flatten)]
    fetched: Option<Fetched>,
}

/// The keys that a walk picks up and the levers that it pulls, each in the walk's order.
#[derive(Default, Serialize)]
struct Fetched {
    keys: Vec<serde_json::Value>,
    levers: Vec<serde_json::Value>,
    /// A line of text for each of both.
    #[serde(skip)]
    lines: Vec<String>,
}

impl Fetched {
    fn on(walk: &[Cell], dungeon: &Dungeon) -> Self {
        let (mut fetched, mut visited) = (Self::default(), HashSet::new());
        let mut locks = HashMap::<_, Vec<_>>::new();
        (dungeon.keys().iter()).for_each(|key| locks.entry(key.cell).or_default().push(key.lock));
        for (step, &cell) in walk.iter().enumerate().filter(|it| visited.insert(it.1)) {
            for &lock in locks.get(&cell).into_iter().flatten() {
                let mut key = json!({"step": step, "cell": cell, "lock": lock.0});
                let mut what = format!("the key to lock {}", lock.0);
                if let Some(name) = dungeon.key_name(lock) {
                    (key["name"], what) = (name.into(), format!("the key {name:?}"));
                }
                fetched.keys.push(key);
                (fetched.lines).push(format!("step {step}: take {what} at {cell}"));
            }
            if let Some(lever) = dungeon.lever_at(cell) {
                let door = dungeon.levers()[lever.0 as usize].door.0;
                let line = format!("step {step}: pull the lever of door {door} at {cell}");
                (fetched.levers).push(json!({"step": step, "cell": cell, "door": door}));
                fetched.lines.push(line);
            }
        }
        fetched
    }
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    let draws_here = args.picture.as_deref().is_some_and(sink::is_stdout);
    if draws_here && args.report.json {
        return Err("--json cannot be combined with -o -: both use standard output".into());
    } else if args.picture.is_none() && args.look.is_given() {
        return Err("--scale and --heat-map need -o PICTURE.png".into());
    }
    let output = Output::picture(args.look, args.force);
    if let Some(path) = &args.picture {
        output.check_settings(&args.report.input.file, path)?;
    }
    let mut level = args.report.read()?;
    if let Some(path) = &args.scen {
        return check_scenario(&level, path, args.report.json);
    }
    input::note_reading(&level);
    if let Some(from) = args.from {
        level.grid.set_entrance(from).map_err(blame("--from"))?;
    }
    if let Some(to) = args.to {
        level.grid.set_exits([to]).map_err(blame("--to"))?;
    }
    let (from, _) = level.ends();
    let route = progress::during("solving", || level.solution());
    if let Some(path) = &args.picture {
        output.open(path, &level)?.write(&level, route.as_ref())?;
    }
    let cells = route.as_ref().map_or(&[][..], Route::cells);
    let solution = Solution {
        steps: route.as_ref().map(Route::steps),
        route: cells,
        fetched: level.dungeon.as_ref().map(|it| Fetched::on(cells, it)),
    };
    sink::print(args.report.json.then_some(&solution), |out| {
        match (solution.steps, cells.last(), args.to) {
            (Some(steps), Some(to), _) => {
                writeln!(out, "{} from {from} to {to}", count(steps, "step"))?;
                let mut lines = solution.fetched.iter().flat_map(|it| &it.lines);
                lines.try_for_each(|line| writeln!(out, "{line}"))
            }
            (.., Some(to)) => writeln!(out, "no route from {from} to {to}"),
            _ => writeln!(out, "no route from {from} to an exit"),
        }
    })?;
    Ok(u8::from(route.is_none()).into())
}

#[derive(Serialize)]
struct Checked {
    start: [i32; 2],
    goal: [i32; 2],
    expected: f64,
    length: Option<f64>,
    agrees: bool,
}

fn check_scenario(level: &Level, path: &Path, json: bool) -> Result<ExitCode, Failure> {
    let in_file = Failure::in_file(input::name(path));
    let scenario = Scenario::read(&input::bytes(path)?).map_err(&in_file)?;
    let lengths = scenario.solve(level).map_err(&in_file)?;
    let checked = (scenario.problems().iter().zip(lengths)).map(|(problem, length)| Checked {
        start: [problem.start.col, problem.start.row],
        goal: [problem.goal.col, problem.goal.row],
        expected: problem.length,
        length,
        agrees: length.is_some_and(|length| problem.agrees_with(length)),
    });
    let problems: Vec<Checked> = progress::during("solving", || checked.collect());
    let agreeing = problems.iter().filter(|problem| problem.agrees).count();
    let json = json.then(|| json!({"agreeing": agreeing, "problems": problems}));
    sink::print(json, |out| {
        writeln!(out, "problem\tstart\tgoal\tfile\tfound")?;
        for (number, problem) in (1..).zip(&problems) {
            let [start, goal] = [problem.start, problem.goal].map(|[x, y]| format!("{x},{y}"));
            let found = (problem.length).map_or("no route".into(), |length| format!("{length:.8}"));
            let file = problem.expected;
            let verdict = if problem.agrees { "" } else { "\tdiffers" };
            let row = format!("{number}\t{start}\t{goal}\t{file:.8}\t{found}{verdict}");
            writeln!(out, "{row}")?;
        }
        writeln!(out, "{agreeing} of {} agree", problems.len())
    })?;
    Ok(u8::from(agreeing < problems.len()).into())
}
