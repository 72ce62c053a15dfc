//! Mazes as text: written with `#` for walls and spaces for open tiles, and read in many styles.

mod alphabet;
pub(super) mod cell_table;
mod fields;
mod grid;
mod locate;
mod posts;
mod quoted;
mod read;
mod rows;
mod stated_ends;
mod style;
mod underscores;

use std::{fmt, io::Write};

pub(super) use read::read;

use self::{
    fields::Split,
    rows::{Rows, Source},
    style::Style,
};
use super::{Drawing, Level, Reading, Tile, WriteOptions};
use crate::grid::{Cell, Direction, Maze, MazeError};

/// The columns drawn at once, so that a line of any length takes the same memory.
const STRETCH: usize = 4096;

/// The text form, with no line ending after the last line.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut drawing = Drawing::new(self, Reading::Lattice).with_ends();
        dot_empty_lines(self, &mut drawing);
        draw(self, &drawing, |text| {
            f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)
        })
    }
}

pub(super) fn write(
    level: &Level,
    out: &mut impl Write,
    options: &WriteOptions,
) -> Result<Vec<String>, MazeError> {
    let maze = level.square_maze()?;
    let reading = match options.tiles {
        true => level.natural_reading(),
        false => Reading::Lattice,
    };
    let mut drawing = Drawing::new(maze, reading)
        .with_ends()
        .with_dungeon(level.dungeon.as_ref())
        .with_route(&options.route);
    if reading == Reading::Lattice {
        dot_empty_lines(maze, &mut drawing);
    }
    draw(maze, &drawing, |text| out.write_all(text))
        .and_then(|()| out.write_all(b"\n"))
        .map_err(MazeError::file)?;
    Ok(drawing.left_out)
}

fn draw<E>(
    maze: &Maze,
    drawing: &Drawing,
    mut put: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let cols = maze.size().cols as usize;
    let (mut tiles, mut text) = (Vec::new(), Vec::new());
    for floor in 0..maze.size().floors as usize {
        for y in 0..drawing.height {
            match (floor, y) {
                (0, 0) => {}
                (_, 0) => put(b"\n\n")?,
                _ => put(b"\n")?,
            }
            for col in (0..cols).step_by(STRETCH) {
                drawing.stretch(floor, y, col..cols.min(col + STRETCH), &mut tiles);
                text.clear();
                text.extend(tiles.iter().map(|&tile| tile as u8));
                put(&text)?;
            }
        }
    }
    Ok(())
}

/// A row that is open from gap to gap would be an empty line, and could pass for a new floor.
fn dot_empty_lines(maze: &Maze, drawing: &mut Drawing) {
    let size = maze.size();
    if size.rows == 1 && size.floors == 1 {
        return;
    }
    for (cell, side) in maze.gaps() {
        let is_open = |col| maze.is_open(Cell { col, ..cell }, Direction::East);
        if side == Direction::West && (0..size.cols as i32).all(is_open) {
            drawing.mark_side(cell, side, Tile::Route);
        }
    }
}
