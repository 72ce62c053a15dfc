//! The `maze` command. `docs/command.md` describes it.

mod check;
mod convert;
mod destination;
mod draft;
mod failure;
mod generate;
mod input;
mod level_set;
mod output;
mod progress;
mod sink;
mod solve;
mod stats;
mod tiling;

use std::process::ExitCode;

use clap::Parser;
use failure::{Failure, note};

/// Generates, solves, measures, checks and converts mazes and dungeons.
#[derive(Parser)]
#[command(
    name = "maze",
    version,
    after_help = "Exit status: 0 done, 1 no route, a failed check or lengths that disagree, 2 bad settings or input."
)]
enum Command {
    /// Make a maze or a dungeon
    Generate(generate::Args),
    /// Find the shortest route, or check a Moving AI scenario
    Solve(solve::Args),
    /// Count regions, loops, dead ends and more
    Stats(input::Question),
    /// Prove that a level can be won, and every room reached
    Check(input::Question),
    /// Write a maze in another format
    Convert(convert::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Generate(args) => generate::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Check(args) => check::run(args),
        Command::Convert(args) => convert::run(args),
    };
    result.unwrap_or_else(|Failure(message)| {
        note(format_args!("error: {message}"));
        ExitCode::from(2)
    })
}

/// Calls a builder method with a flag's value, if the flag was given.
fn set<S, V>(settings: S, flag: Option<V>, with: impl FnOnce(S, V) -> S) -> S {
    match flag {
        Some(value) => with(settings, value),
        None => settings,
    }
}

/// "1 step", "2 steps".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
