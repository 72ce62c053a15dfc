//! What is amiss with a level that was read, whichever reader made it.

use std::ops::Range;

use super::{Format, Level, ReadOptions, Reading, options::option};
use crate::{
    grid::{Cell, Maze, Passages},
    solve::FloodFill,
};

/// The most cells in which a route is followed to see if it leaves the walls.
const MOST_FOLLOWED: usize = 1 << 23;

pub(super) fn raise(level: &mut Level, format: Format, options: &ReadOptions) {
    let is_text = matches!(
        format,
        Format::Text | Format::Micromouse | Format::Gymnasium
    );
    for (flag, symbols, _) in options.symbols() {
        if !is_text && !symbols.is_empty() && (format, flag) != (Format::Tmj, "wall") {
            level.warn(format_args!("{} has no effect on {format}", option(flag)));
        }
    }
    if let Some(Err(error)) = (level.dungeon.as_ref()).map(|d| d.check_winnable(&level.maze)) {
        level.warn(error);
    }
    if let Err(error) = level.spawn_points() {
        level.warn(format_args!("the spawn rules cannot be met: {error}"));
    }
    // A planner's map has no ends of its own, and JSON has exactly those that it was given.
    if level.reading.is_none() || matches!(format, Format::MovingAi | Format::Ros) {
        return;
    }
    let remedy = match format {
        _ if is_text => format!(
            "if it is misread, use {}, --start and --exit",
            option("wall")
        ),
        Format::Png => format!(
            "if it is misread, paint the start green and the exit red, or use {}",
            option("wall-shade")
        ),
        Format::Tmj => "name objects `start` and `exit`, and leave the ways empty".into(),
        _ => "a contest maze runs from the south-west to the middle".into(),
    };
    let start = level.maze.entrance();
    if !has_way_out(&level.maze) {
        level.warn(format_args!(
            "the start at {start} has no way out to an exit: {remedy}"
        ));
    } else if level.reading == Some(Reading::Tiles) && leaves_the_walls(&level.maze) {
        level.warn(format_args!("the route from {start} leaves the walls and goes round the outside of the maze: {remedy}"));
    }
}

fn has_way_out(maze: &Maze) -> bool {
    let mut flood = FloodFill::new(maze);
    flood.fill(maze.entrance(), |_| {});
    let reach = flood.finish();
    maze.exits().iter().any(|&exit| reach.contains(exit))
}

/// Whether the walls of a maze of tiles have an outline, and a third of its route is beyond that.
fn leaves_the_walls(maze: &Maze) -> bool {
    let size = maze.size();
    let (cols, rows) = (size.cols as i32, size.rows as i32);
    let is_solid = |col, row| maze.is_solid(Cell::new(col, row, 0));
    let fills_its_corners = [0, cols - 1]
        .into_iter()
        .all(|col| is_solid(col, 0) && is_solid(col, rows - 1));
    if fills_its_corners || size.floors > 1 || size.cell_count() > MOST_FOLLOWED {
        return false;
    }
    let across: Vec<_> = (0..rows)
        .map(|row| extent(cols, |col| is_solid(col, row)))
        .collect();
    let down: Vec<_> = (0..cols)
        .map(|col| extent(rows, |row| is_solid(col, row)))
        .collect();
    let is_outside = |cell: &&Cell| {
        !across[cell.row as usize].contains(&cell.col)
            && !down[cell.col as usize].contains(&cell.row)
    };
    is_outline(&across)
        && is_outline(&down)
        && maze.route_to_exit(maze.entrance()).is_some_and(|route| {
            let outside = route.cells().iter().filter(is_outside).count();
            outside > 4 && 3 * outside > route.steps()
        })
}

/// From the first solid cell of a line to its last.
fn extent(length: i32, is_solid: impl Fn(i32) -> bool) -> Range<i32> {
    let first = (0..length).find(|&at| is_solid(at)).unwrap_or(length);
    first
        ..(first..length)
            .rfind(|&at| is_solid(at))
            .map_or(first, |last| last + 1)
}

/// Whether most lines start and end beside their neighbours. Scattered obstacles don't.
fn is_outline(lines: &[Range<i32>]) -> bool {
    let (mut pairs, mut joined) = (0, 0);
    for [a, b] in lines
        .array_windows()
        .filter(|[a, b]| !a.is_empty() || !b.is_empty())
    {
        pairs += 2;
        joined +=
            usize::from(a.start.abs_diff(b.start) < 2) + usize::from(a.end.abs_diff(b.end) < 2);
    }
    pairs >= 10 && 2 * joined > pairs
}
