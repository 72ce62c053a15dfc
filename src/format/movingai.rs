//! The maps of the Moving AI pathfinding benchmarks.

mod octile;
mod scenario;

use std::{io::Write, iter};

pub use scenario::{Problem, Scenario};

use super::{
    Format, Level, Reading, WriteOptions, check_area,
    decode::{self, Row},
    drawing::Drawing,
    tiles::{Tile, Tiles},
};
use crate::grid::{Cell, MazeError};

/// The words of a header line, if its first is `key`.
fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let line = line.trim();
    let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    word.eq_ignore_ascii_case(key).then(|| value.trim())
}

pub(super) fn begins(line: &str) -> bool {
    value(line, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("octile"))
}

pub(super) fn read(text: &str) -> Result<Level, MazeError> {
    let mut rows = decode::rows(text, begins);
    let [_, second, third, map, body @ ..] = &mut rows[..] else {
        let reason =
            "a Moving AI map starts with the lines `type octile`, `height`, `width`, `map`";
        return Err(MazeError::syntax(1, 1, reason));
    };
    if value(second.text, "width").is_some() {
        std::mem::swap(second, third);
    }
    let (height, width) = (number(second, "height")?, number(third, "width")?);
    if value(map.text, "map") != Some("") {
        return Err(map.error(0, "expected the line `map`"));
    }
    check_area("the map", width as u64, height as u64)?;
    if let Some(extra) = body.get(height) {
        return Err(extra.error(0, format!("this row is past the map's height of {height}")));
    }
    decode::unindent(body);

    let terrain: [Option<Tile>; 128] = std::array::from_fn(|c| {
        match (c as u8).to_ascii_uppercase() {
            b'.' | b'G' | b'S' => Some(Tile::Way),
            // Water cannot be entered from land.
            b'@' | b'O' | b'T' | b'W' => Some(Tile::Wall),
            _ => None,
        }
    });
    let mut tiles = Vec::with_capacity(text.len().min(width * height));
    for row in &*body {
        for (x, c) in row.text.chars().enumerate() {
            let tile = terrain.get(c as usize).copied().flatten();
            tiles.push(tile.ok_or_else(|| {
                row.error(
                    x,
                    format!("{c:?} is unknown: the terrain is one of . G S @ O T W"),
                )
            })?);
        }
        if row.text.len() != width {
            let reason = format!("this row has {} tiles, but the width is {width}", row.len());
            return Err(row.error(width.min(row.len()), reason));
        }
    }
    if body.len() < height {
        let reason = format!(
            "the map ends after {} of its {height} rows: is the file cut short?",
            body.len()
        );
        return Err(body.last().unwrap_or(map).error(0, reason));
    }
    let tiles = Tiles {
        width,
        height,
        tiles,
    };
    tiles.to_level(true, |x, y, reason| body[y].error(x, reason))
}

fn number(row: &Row, key: &str) -> Result<usize, MazeError> {
    match value(row.text, key).map(str::parse) {
        Some(Ok(number @ 1..)) => Ok(number),
        _ => Err(row.error(0, format!("expected `{key}` and a whole number from 1 up"))),
    }
}

/// A level as the tiles of a map, with corridors widened and thin walls one tile thick.
struct Map<'a> {
    drawing: Drawing<'a>,
    reading: Reading,
    corridor: usize,
}

impl<'a> Map<'a> {
    fn new(level: &'a Level, options: &WriteOptions) -> Result<Self, MazeError> {
        level.check_flat(Format::MovingAi)?;
        if !(1..=1024).contains(&options.corridor_width) {
            let (name, found) = ("corridor_width", options.corridor_width);
            return Err(MazeError::setting(name, found, "from 1 to 1024 tiles"));
        }
        let reading = level.natural_reading();
        let map = Self {
            drawing: Drawing::new(&level.maze, reading),
            reading,
            corridor: options.corridor_width as usize,
        };
        let [width, height] = map.size();
        check_area("the map", width, height).map(|()| map)
    }

    /// Where a tile of the drawing starts in the map, along either axis.
    fn start(&self, tile: usize) -> u64 {
        let (tile, corridor) = (tile as u64, self.corridor as u64);
        match self.reading {
            Reading::Lattice => tile / 2 * corridor + tile.div_ceil(2),
            Reading::Tiles => tile * corridor,
        }
    }

    fn size(&self) -> [u64; 2] {
        [self.drawing.width, self.drawing.height].map(|tiles| self.start(tiles))
    }

    /// The map's tile in the middle of a cell.
    fn center(&self, cell: Cell) -> Cell {
        let (x, y) = self.drawing.tile_of(cell);
        let [x, y] = [x, y].map(|tile| self.start(tile) as i32 + self.corridor as i32 / 2);
        Cell::new(x, y, 0)
    }

    fn each_line<E>(&self, mut put: impl FnMut(&[Tile]) -> Result<(), E>) -> Result<(), E> {
        let span = |tile| (self.start(tile + 1) - self.start(tile)) as usize;
        let (mut line, mut widened) = (Vec::new(), Vec::new());
        for y in 0..self.drawing.height {
            self.drawing.line(0, y, &mut line);
            widened.clear();
            for (x, &tile) in line.iter().enumerate() {
                widened.extend(iter::repeat_n(tile, span(x)));
            }
            (0..span(y)).try_for_each(|_| put(&widened))?;
        }
        Ok(())
    }
}

pub(super) fn write(
    level: &Level,
    out: &mut impl Write,
    options: &WriteOptions,
) -> Result<(), MazeError> {
    let map = Map::new(level, options)?;
    let [width, height] = map.size();
    writeln!(out, "type octile\nheight {height}\nwidth {width}\nmap").map_err(MazeError::file)?;
    let mut text = Vec::new();
    map.each_line(|line| {
        text.clear();
        text.extend(line.iter().map(|t| if t.is_wall() { b'@' } else { b'.' }));
        text.push(b'\n');
        out.write_all(&text).map_err(MazeError::file)
    })
}
