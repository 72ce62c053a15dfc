//! The files that list each cell's walls: `.num` as text, and `.maz` as a byte a cell.
//!
//! Both count x to the east and y to the north, and go column by column. A line's numbers, and a
//! byte's bits from the lowest, are the walls to the north, east, south and west.

use std::io::Write;

use itertools::Itertools;

use super::{contest_ends, left_out, mark_ends};
use crate::{
    format::{Format, Level, Span, Tile, Tiles, Written, check_area, ends},
    grid::{Cell, Direction, MazeError},
};

const UNLISTED: u8 = u8::MAX;

fn words(line: &str) -> impl Iterator<Item = &str> {
    (line.split([' ', '\t', ',', ';'])).filter(|word| !word.is_empty())
}

/// The lines that start with three numbers. Others are titles, or give the size.
fn rows(text: &str) -> impl Iterator<Item = Span<'_>> {
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    (Span::whole(text).filled_lines())
        .filter(move |line| words(line.text).take(3).filter(is_number).count() == 3)
}

/// A line's x, y and walls.
fn cell(row: Span) -> Result<(usize, usize, u8), MazeError> {
    let mut numbers = [0; 6];
    if words(row.text).count() != numbers.len() {
        let reason = "expected six numbers: x, y, and the walls to the north, east, south and west";
        return Err(row.error(0, reason));
    }
    for (at, word) in words(row.text).enumerate() {
        let (most, allowed) =
            [(i32::MAX as usize, "a column or row number"), (1, "0 or 1")][usize::from(at > 1)];
        let reason = || format!("expected {allowed}, but found {word:?}");
        let number = word.parse().ok().filter(|&number| number <= most);
        numbers[at] = number.ok_or_else(|| row.part(word).error(0, reason()))?;
    }
    let walls = (0..4).map(|side| (numbers[2 + side] as u8) << side).sum();
    Ok((numbers[0], numbers[1], walls))
}

/// Whether text is a `.num`, and not a grid of six columns.
pub(in crate::format) fn is_num(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(4096)];
    let cells = rows(head).take(8).filter_map(|row| cell(row).ok());
    let places = Vec::from_iter(cells.map(|(x, y, _)| (x, y)));
    // Zeros and ones make four places at most.
    let is_whole =
        || num_tiles(text).is_ok_and(|(tiles, agree)| agree && tiles.walled_share() == 1.0);
    places.iter().all_unique() && (places.len() > 4 || !places.is_empty() && is_whole())
}

pub(in crate::format) fn read_num(text: &str, as_tiles: bool) -> Result<Level, MazeError> {
    to_level(num_tiles(text)?.0, as_tiles)
}

fn num_tiles(text: &str) -> Result<(Tiles, bool), MazeError> {
    let (mut cols, mut height, mut count, mut last) = (0, 0, 0_u64, None);
    for row in rows(text) {
        let (x, y, _) = cell(row)?;
        (cols, height, count, last) = (cols.max(x + 1), height.max(y + 1), count + 1, Some(row));
    }
    let Some(last) = last else {
        let reason = "found no maze: a .num has six numbers on each line";
        return Err(MazeError::syntax(1, 1, reason));
    };
    if count < cols as u64 * height as u64 {
        let reason = format!(
            "only {count} cells of a {cols}x{height} maze are listed: is the file cut short?"
        );
        return Err(last.error(0, reason));
    }
    let mut cells = vec![UNLISTED; cols * height];
    for row in rows(text) {
        let (x, y, walls) = cell(row)?;
        if std::mem::replace(&mut cells[x * height + y], walls) != UNLISTED {
            return Err(row.error(0, format!("the cell {x} {y} is listed twice")));
        }
    }
    to_tiles(&cells, height)
}

/// Whether bytes are a `.maz`: not text, a square of them, and walled nearly all round.
pub(in crate::format) fn is_maz(bytes: &[u8]) -> bool {
    let side = bytes.len().isqrt();
    let border = (0..side).flat_map(|n| [n * side + side - 1, (side - 1) * side + n, n * side, n]);
    let sides = border.zip((0..4).cycle());
    let walls = sides.filter(|&(at, wall)| bytes[at] >> wall & 1 == 1);
    side * side == bytes.len()
        && walls.count() > 3 * side
        && (bytes.iter()).any(|byte| byte.is_ascii_control() && !b"\t\n\r".contains(byte))
}

pub(in crate::format) fn read_maz(bytes: &[u8], as_tiles: bool) -> Result<Level, MazeError> {
    let side = bytes.len().isqrt();
    if side == 0 || side * side != bytes.len() {
        return Err(MazeError::file(format!(
            "a .maz has one byte per cell of a square maze, such as 256 for 16x16, \
             but this file has {} bytes: is it cut short?",
            bytes.len()
        )));
    }
    to_level(to_tiles(bytes, side)?.0, as_tiles)
}

pub(in crate::format) fn to_level(mut tiles: Tiles, as_tiles: bool) -> Result<Level, MazeError> {
    if tiles.gaps().filter(|&[x, _]| x + 1 == tiles.width).count() > 1 {
        let reason = "the east wall has several gaps: is the file cut short?";
        return Err(MazeError::file(reason));
    }
    mark_ends(&mut tiles);
    tiles.to_plain_level(as_tiles)
}

/// The tiles for cells' wall bits, and whether all neighbours agree. A disputed wall is kept.
///
/// Higher bits are a simulator's own flags, and are ignored.
pub(in crate::format) fn to_tiles(cells: &[u8], rows: usize) -> Result<(Tiles, bool), MazeError> {
    let (width, height) = (cells.len() / rows * 2 + 1, 2 * rows + 1);
    check_area("the maze", width as u64, height as u64)?;
    let (mut tiles, mut agree) = (Tiles::from_fn([width, height], |_, _| Tile::Wall), true);
    for (index, &walls) in cells.iter().enumerate() {
        let (x, y) = (index / rows, index % rows);
        let at = (2 * (rows - y) - 1) * width + 2 * x + 1;
        tiles.tiles[at] = Tile::Way;
        let sides = [at - width, at + 1, at + width, at - 1];
        for (side, tile) in sides.into_iter().enumerate() {
            let (is_wall, tile) = (walls >> side & 1 == 1, &mut tiles.tiles[tile]);
            // The cells to the south and the west have set the shared wall already.
            let is_set = side == 2 && y > 0 || side == 3 && x > 0;
            if is_set && is_wall != tile.is_wall() {
                (*tile, agree) = (Tile::Wall, false);
            } else if !is_wall {
                *tile = Tile::Way;
            }
        }
    }
    Ok((tiles, agree))
}

/// Writes a `.num` or a `.maz`.
pub(in crate::format) fn write(level: &Level, out: &mut impl Write, format: Format) -> Written {
    let maze = level.square_maze()?;
    let size = maze.size();
    let mut left_out = left_out(maze);
    if (maze.entrance(), ends::sorted(maze.exits().to_vec())) != contest_ends(size) {
        left_out.push("the start and exits: this format implies south-west and the middle".into());
    }
    for (x, y) in (0..size.cols).cartesian_product(0..size.rows) {
        let cell = Cell::new(x as i32, (size.rows - 1 - y) as i32, 0);
        let is_wall = |side| !maze.is_open(cell, side) || !size.contains(cell.neighbor(side));
        let [north, east, south, west] = Direction::HORIZONTAL.map(is_wall).map(u8::from);
        match format {
            Format::Maz => out.write_all(&[north | east << 1 | south << 2 | west << 3]),
            _ => writeln!(out, "{x} {y} {north} {east} {south} {west}"),
        }
        .map_err(MazeError::file)?;
    }
    Ok(left_out)
}
