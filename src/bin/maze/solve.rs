use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use bevy_maze::{
    format::{Level, Scenario},
    grid::{Cell, MazeError},
    solve::{Route, Search},
};
use serde::Serialize;

use crate::{
    count,
    failure::{Failure, note},
    input::{self, Question},
    output::{Look, Output},
    progress,
    sink::{self, print_json},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Question,
    /// The cell to start in [default: the entrance]
    #[arg(long, value_name = "C,R[,F]", value_parser = cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The cell to get to [default: the nearest exit]
    #[arg(long, value_name = "C,R[,F]", value_parser = cell, allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Draw the route, in the format of the extension, or as text for -
    #[arg(short = 'o', long = "output", value_name = "PICTURE")]
    picture: Option<PathBuf>,
    /// Work out each problem of a Moving AI scenario, and compare it with the file's length
    #[arg(long, value_name = "FILE.scen", conflicts_with_all = ["from", "to", "picture"])]
    scen: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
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
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    let draws_here = args.picture.as_deref().is_some_and(sink::is_stdout);
    if draws_here && args.question.json {
        return Err("--json cannot be combined with -o -: both use standard output".into());
    } else if args.picture.is_none() && args.look.is_given() {
        return Err("--scale and --heat-map need -o PICTURE.png".into());
    }
    let mut level = args.question.read()?;
    if let Some(path) = &args.scen {
        return check_scenario(&level, path, args.question.json);
    }
    if let Some(reading) = level.reading {
        note(format_args!("read {} as {reading}", level.maze.size()));
    }
    let (maze, tiled) = (&mut level.maze, &mut level.tiled);
    if let Some(from) = args.from {
        (tiled
            .as_mut()
            .map_or_else(|| maze.set_entrance(from), |it| it.set_entrance(from)))
        .map_err(blame("--from"))?;
    }
    if let Some(to) = args.to {
        (tiled
            .as_mut()
            .map_or_else(|| maze.set_exits([to]), |it| it.set_exits([to])))
        .map_err(blame("--to"))?;
    }
    let (from, exits) = level.ends();
    let route = progress::during("solving", || match &level.tiled {
        Some(maze) => maze.route(from, exits),
        None => Search::new(&level.maze).breadth_first(from, exits),
    });
    if let Some(path) = &args.picture {
        (Output::picture(args.look).open(path, level.tiled.is_some())?)
            .write_with(&level, route.as_ref())?;
    }
    let solution = Solution {
        steps: route.as_ref().map(Route::steps),
        route: route.as_ref().map_or(&[], Route::cells),
    };
    sink::print(
        |out| match (solution.steps, solution.route.last(), args.to) {
            _ if args.question.json => print_json(out, &solution),
            (Some(steps), Some(to), _) => {
                writeln!(out, "{} from {from} to {to}", count(steps, "step"))
            }
            (.., Some(to)) => writeln!(out, "no route from {from} to {to}"),
            _ => writeln!(out, "no route from {from} to an exit"),
        },
    )?;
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
    sink::print(|out| {
        if json {
            return print_json(
                out,
                &serde_json::json!({"agreeing": agreeing, "problems": problems}),
            );
        }
        writeln!(out, "problem\tstart\tgoal\tfile\tfound")?;
        for (number, problem) in (1..).zip(&problems) {
            let ([x, y], [goal_x, goal_y]) = (problem.start, problem.goal);
            let found = (problem.length).map_or("no route".into(), |length| format!("{length:.8}"));
            let (file, verdict) = (
                problem.expected,
                if problem.agrees { "" } else { "\tdiffers" },
            );
            writeln!(
                out,
                "{number}\t{x},{y}\t{goal_x},{goal_y}\t{file:.8}\t{found}{verdict}"
            )?;
        }
        writeln!(out, "{agreeing} of {} agree", problems.len())
    })?;
    Ok(u8::from(agreeing < problems.len()).into())
}
