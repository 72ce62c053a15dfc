//! The files of micromouse contests and simulators. The drawing is read as any other text is.

pub(super) mod walls;

use std::io::{self, Write};

use super::{Drawing, Level, Reading, Tile, Tiles, WriteOptions, Written};
use crate::grid::{Cell, Maze, MazeError, MazeSize};

pub(super) fn write(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
    let maze = level.square_maze()?;
    let mut drawing = Drawing::new(maze, Reading::Lattice)
        .with_ends_beyond(&[])
        .with_route(&options.route);
    for (cell, side) in maze.gaps() {
        drawing.mark_side(cell, side, Tile::Wall);
    }
    draw(&drawing, out).map_err(MazeError::file)?;
    Ok([drawing.left_out, left_out(maze)].concat())
}

fn draw(drawing: &Drawing, out: &mut impl Write) -> io::Result<()> {
    let mut line = Vec::new();
    for y in 0..drawing.height {
        drawing.line(0, y, &mut line);
        for (x, &tile) in line.iter().enumerate() {
            match (x % 2, y % 2, tile) {
                (0, 0, _) => out.write_all(b"o"),
                (0, _, Tile::Wall) => out.write_all(b"|"),
                (0, _, _) => out.write_all(b" "),
                (_, 0, Tile::Wall) => out.write_all(b"---"),
                (_, 0, _) | (_, _, Tile::Wall) => out.write_all(b"   "),
                _ => out.write_all(&[b' ', tile as u8, b' ']),
            }?;
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// A contest starts in the south-west cell, and ends in the one to four cells in the middle.
fn contest_ends(size: MazeSize) -> (Cell, Vec<Cell>) {
    let middle = |count: u32| (count as i32 - 1) / 2..=count as i32 / 2;
    let start = Cell::new(0, size.rows as i32 - 1, 0);
    let goals =
        middle(size.rows).flat_map(|row| middle(size.cols).map(move |col| Cell::new(col, row, 0)));
    (start, goals.filter(|&goal| goal != start).collect())
}

/// Marks the contest's start and goal in an enclosed maze on the lattice, unless it has its own.
pub(super) fn mark_ends(tiles: &mut Tiles) {
    if tiles.walled_share() < 1.0 {
        return;
    }
    let [cols, rows] = tiles.size().map(|it| it as u32 / 2);
    let (start, goals) = contest_ends(MazeSize::new(cols, rows, 1));
    let tile = |cell: Cell| [cell.col, cell.row].map(|it| 2 * it as usize + 1);
    tiles.mark_if_missing(Tile::Start, &[tile(start)]);
    tiles.mark_if_missing(Tile::Exit, &Vec::from_iter(goals.into_iter().map(tile)));
}

/// The parts of a level that micromouse files cannot store.
fn left_out(maze: &Maze) -> Vec<String> {
    let gaps = "the gaps in the outer wall, since a micromouse maze is enclosed";
    let solid = "which cells are solid: they are drawn walled in";
    let has_gaps = maze.gaps().next().is_some();
    let notes = [(has_gaps, gaps), (maze.has_solid_cells(), solid)];
    Vec::from_iter(notes.into_iter().filter(|it| it.0).map(|it| it.1.into()))
}
