//! The `maze` command. `docs/command.md` describes it.

mod check;
mod convert;
mod destination;
mod dimensions;
mod generate;
mod input;
mod output;
mod progress;
mod rebase;
mod room;
mod sink;
mod size;
mod solve;
mod stats;

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::{self, ExitCode},
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

use bevy_maze_core::format::cancel_saves;
use clap::Parser;

/// Generates, solves, measures, checks and converts mazes and dungeons.
#[derive(Parser)]
#[command(
    name = "maze",
    version,
    after_help = "Exit status: 0 for success, 1 for no route or a failed check, 2 for invalid settings or input."
)]
enum Command {
    /// Generate a maze or a dungeon
    Generate(generate::Args),
    /// Find the shortest route (with keys, in a dungeon), or check a Moving AI scenario
    Solve(solve::Args),
    /// Count regions, loops, dead ends, props and more, or sum up the props of a set from its index
    Stats(input::ReportArgs),
    /// Check that a level can be won, and that every room can be reached
    Check(input::ReportArgs),
    /// Convert a maze to another format
    Convert(convert::Args),
    /// Check the glTF model of a room, and draw what was understood of it
    Room(room::Args),
}

/// What shells report for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Whether a signal came, which also makes a save in progress fail.
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn main() -> ExitCode {
    // This is refused where a signal is ignored, as under `nohup`, and it should stay so.
    let _ = ctrlc::try_set_handler(|| {
        IS_INTERRUPTED.store(true, SeqCst);
        cancel_saves();
        process::exit(INTERRUPTED.into())
    });
    let result = match Command::parse() {
        Command::Generate(args) => generate::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Check(args) => check::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Room(args) => room::run(args),
    };
    result.unwrap_or_else(|Failure(message)| {
        if IS_INTERRUPTED.load(SeqCst) {
            cancel_saves();
            return INTERRUPTED.into();
        }
        note(format_args!("error: {message}"));
        ExitCode::from(2)
    })
}

/// Why the command stops with status 2.
struct Failure(String);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl Failure {
    /// Puts the file's name before an error.
    fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |error| Self(format!("{}: {error}", path.display()))
    }
}

/// Prints to standard error. `eprintln!` would panic on a closed pipe.
fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

trait WithFlag: Sized {
    /// Calls a builder method with a flag's value, if the flag was given.
    fn flag<V>(self, value: Option<V>, with: impl FnOnce(Self, V) -> Self) -> Self {
        match value {
            Some(value) => with(self, value),
            None => self,
        }
    }
}

impl<T> WithFlag for T {}

/// "1 step", "2 steps".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
