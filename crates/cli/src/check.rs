use std::process::ExitCode;

use bevy_maze_core::{
    format::Level,
    grid::{MazeError, MazeErrorKind},
};
use serde::Serialize;

use crate::{
    Failure,
    input::{self, ReportArgs},
    progress, sink,
};

#[derive(Serialize)]
struct Verdict {
    winnable: bool,
    /// Whether it can be won, and every room reached.
    complete: bool,
    /// Why it is not complete.
    reason: Option<String>,
}

pub fn run(args: ReportArgs) -> Result<ExitCode, Failure> {
    let mut level = args.read_quietly()?;
    let verdict = progress::during("checking", || Verdict::new(&level))?;
    if let Some(reason) = &verdict.reason {
        level.warnings.retain(|it| !it.ends_with(reason));
    }
    input::note_warnings(&level);
    let passed = match level.dungeon {
        Some(_) => "the dungeon can be won, and every room can be reached",
        None => "an exit can be reached",
    };
    let line = verdict.reason.as_deref().unwrap_or(passed);
    sink::print(args.json.then_some(&verdict), |out| writeln!(out, "{line}"))?;
    Ok(ExitCode::from(u8::from(!verdict.complete)))
}

impl Verdict {
    fn new(level: &Level) -> Result<Self, MazeError> {
        let dungeon = level.dungeon.as_ref().zip(level.maze());
        let entrance = level.grid.entrance();
        let (winnable, reason) = match dungeon.map(|(it, maze)| it.check_complete(maze)) {
            None if level.solution().is_none() => {
                let reason = format!("walls cut off every exit from the entrance at {entrance}");
                (false, Some(reason))
            }
            None | Some(Ok(())) => (true, None),
            Some(Err(error)) => match error.kind() {
                MazeErrorKind::Unwinnable => (false, Some(error.to_string())),
                MazeErrorKind::Unreachable => (true, Some(error.to_string())),
                _ => return Err(error),
            },
        };
        Ok(Self {
            winnable,
            complete: reason.is_none(),
            reason,
        })
    }
}
