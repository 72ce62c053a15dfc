//! The files of micromouse contests and simulators. The drawing is read as any other text is.

mod contest;
pub(super) mod walls;

use std::io::{self, Write};

pub(super) use contest::mark_ends;

use super::{Drawing, Level, Reading, Tile, WriteOptions};
use crate::grid::MazeError;

pub(super) fn write(
    level: &Level,
    out: &mut impl Write,
    options: &WriteOptions,
) -> Result<Vec<String>, MazeError> {
    let maze = level.square_maze()?;
    let left_out = contest::left_out(maze);
    let mut drawing = Drawing::new(maze, Reading::Lattice)
        .with_ends_beyond(&[])
        .with_route(&options.route);
    for (cell, side) in maze.gaps() {
        drawing.mark_side(cell, side, Tile::Wall);
    }
    draw(&drawing, out).map_err(MazeError::file)?;
    Ok([drawing.left_out, left_out].concat())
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
