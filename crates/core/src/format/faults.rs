//! Checks that apply to every level that is read, whatever its format.

use super::{Format, Level, ReadOptions, option};
use crate::{
    grid::{Maze, MazeError, MazeErrorKind},
    solve::FloodFill,
};

/// Adds warnings about a level's problems, and rejects a level that exceeds a limit.
pub(super) fn check(
    level: &mut Level,
    format: Format,
    options: &ReadOptions,
) -> Result<(), MazeError> {
    use Format::{Gymnasium, Micromouse, Text};
    let is_text = matches!(format, Text | Micromouse | Gymnasium);
    let given = (options.symbols()).filter_map(|(flag, it, _)| (!it.is_empty()).then_some(flag));
    for flag in given.chain(options.wall_layer.given().map(|_| "wall-layer")) {
        if !(is_text || format == Format::Tmj && flag.starts_with("wall")) {
            level.warn(format_args!("{} has no effect on {format}", option(flag)));
        }
    }
    match level.spawn_points() {
        Err(error) if error.kind() == MazeErrorKind::Limit => return Err(error),
        Err(error) => level.warn(format_args!("the spawn rules cannot be met: {error}")),
        Ok(_) => {}
    }
    // A planner's map has no ends of its own, and JSON has exactly those that it was given.
    let is_drawn = level.reading.is_some() && !matches!(format, Format::MovingAi | Format::Ros);
    let Some(maze) = level.maze() else {
        return Ok(());
    };
    if let Some(Err(error)) = (level.dungeon.as_ref()).map(|d| d.check_winnable(maze)) {
        level.warn(error);
    } else if is_drawn && !has_way_out(maze) {
        let start = maze.entrance();
        level.warn(format!("the start at {start} has no way out to an exit"));
    }
    Ok(())
}

pub(super) fn has_way_out(maze: &Maze) -> bool {
    let mut flood = FloodFill::new(maze);
    flood.fill(maze.entrance(), |_| {});
    let reach = flood.finish();
    maze.exits().iter().any(|&exit| reach.contains(exit))
}
