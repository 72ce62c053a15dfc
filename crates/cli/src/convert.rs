use std::{path::PathBuf, process::ExitCode};

use bevy_maze_core::format::Format;

use crate::{
    Failure,
    input::{self, Input},
    note,
    output::{Output, named},
    progress, stats,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The file to write, or - for standard output
    #[arg(required_unless_present = "path")]
    out: Option<PathBuf>,
    /// The same as OUT
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    #[arg(conflicts_with = "out")]
    path: Option<PathBuf>,
    /// The format to read [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = named(Format::ALL))]
    input_format: Option<Format>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    let path = args.out.or(args.path).unwrap_or_default();
    args.output.check_settings(&args.input.file, &path)?;
    let level = args.input.read(args.input_format)?;
    let level = args.output.dimensions.apply(level)?;
    input::note_warnings(&level);
    let destination = args.output.open(&path, &level)?;
    input::note_reading(&level);
    let stats = progress::during("checking", || stats::of(&level))?;
    if let regions @ 2.. = stats.regions {
        note(format!(
            "the maze has {regions} regions that are not connected"
        ));
    }
    if stats.route_steps.is_none() {
        note("the maze has no route from its entrance to an exit");
    }
    destination.write(&level, None)?;
    Ok(ExitCode::SUCCESS)
}
