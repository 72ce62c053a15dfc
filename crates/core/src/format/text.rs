//! Mazes as text: written with `#` for walls and spaces for open tiles, and read in many styles.

mod alphabet;
pub(super) mod cell_table;
mod fields;
mod grid;
mod locate;
mod posts;
mod rows;
mod stated_ends;
mod style;
mod underscores;

use std::{fmt, io::Write};

use itertools::Itertools;
use serde::de::IgnoredAny;

use self::{
    fields::Split,
    locate::{Located, locate},
    rows::{Rows, Source},
    style::Style,
};
use super::{Drawing, Level, ReadOptions, Reading, Span, Tile, WriteOptions, Written};
use crate::grid::{Cell, Direction, Maze, MazeError};

/// The columns drawn at once, so that a line of any length takes the same memory.
const STRETCH: usize = 4096;

/// `None` if nothing in the text looks like a maze.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Option<Level>, MazeError> {
    if let Some(tiles) = cell_table::read(text)? {
        return tiles.to_plain_level(options.tiles).map(Some);
    }
    let plain = unquote_csv(text, options)?;
    let text = plain.as_deref().unwrap_or(text);
    // JSON has its rows in lists, whatever its lines may look like.
    let is_json = || serde_json::from_str::<IgnoredAny>(text).is_ok() && text.contains('{');
    let is_real = |it: &Located| it.rows.source != Source::Lines || !is_json();
    let Some(mut found) = locate(text, options)?.filter(is_real) else {
        return Ok(None);
    };
    found.ends = found.ends.or_else(|| stated_ends::in_json(text));
    match found.style {
        Style::Posts => posts::read(found.rows, options),
        Style::Underscores => underscores::read(found.rows, options),
        _ => grid::read(found, options),
    }
    .map(Some)
}

/// Removes the quotes from CSV, so that each delimiter separates two fields. Keeps line numbers.
fn unquote_csv(text: &str, options: &ReadOptions) -> Result<Option<String>, MazeError> {
    let is_quoted = text.contains('"') && !text.contains(['[', '{']);
    let style = is_quoted.then(|| Style::of(Rows::lines(Span::whole(text)), options));
    let Some(Style::Fields(Split::At(delimiter))) = style else {
        return Ok(None);
    };
    let (mut reader, mut plain) = (csv::ReaderBuilder::new(), String::new());
    reader.has_headers(false).flexible(true);
    reader.delimiter(delimiter as u8);
    reader.terminator(csv::Terminator::Any(b'\n'));
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record.map_err(MazeError::file)?;
        // The reader skips empty lines, which separate floors.
        let rest = &text[record.position().map_or(0, |it| it.byte() as usize)..];
        plain.extend(rest.chars().take_while(|&c| c == '\n'));
        // A comma in one of several fields is a decimal point. A lone field is a whole row.
        let inside = if record.len() > 1 { '.' } else { delimiter };
        let field = |it: &str| it.replace(delimiter, &inside.to_string());
        plain += &(record.iter().map(field).join(&delimiter.to_string()) + "\n");
    }
    Ok(Some(plain))
}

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

pub(super) fn write(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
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
