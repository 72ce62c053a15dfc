//! The maps of the Moving AI pathfinding benchmarks.

mod octile;
mod scenario;

use std::io::Write;

pub use scenario::{Problem, Scenario};

use super::{
    Drawing, Format, Level, Reading, Span, Tile, Tiles, WriteOptions, Written, check_area,
    signature::begins_movingai,
    tile_map::{TileMap, WATER, corridor_width},
};
use crate::grid::{Bits, Direction, Maze, MazeError, MazeSize};

/// The words of a header line, if its first is `key`.
fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let line = line.trim();
    let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    word.eq_ignore_ascii_case(key).then(|| value.trim())
}

fn terrain(c: u8) -> Option<Tile> {
    match c.to_ascii_uppercase() {
        b'.' | b'G' | b'S' => Some(Tile::Way),
        b'@' | b'O' | b'T' => Some(Tile::Wall),
        b'W' => Some(WATER),
        _ => None,
    }
}

pub(super) fn read(text: &str) -> Result<Level, MazeError> {
    let lines = Span::whole(text).filled_lines();
    let mut rows = lines.skip_while(|row| !begins_movingai(row.text));
    let header = [(); 4].map(|()| rows.next());
    let [Some(_), Some(mut second), Some(mut third), Some(map)] = header else {
        let reason =
            "a Moving AI map starts with the lines `type octile`, `height`, `width`, `map`";
        return Err(MazeError::syntax(1, 1, reason));
    };
    if value(second.text, "width").is_some() {
        std::mem::swap(&mut second, &mut third);
    }
    let (height, width) = (number(second, "height")?, number(third, "width")?);
    if value(map.text, "map") != Some("") {
        return Err(map.error(0, "expected the line `map`"));
    }
    check_area("the map", width as u64, height as u64)?;

    let known: [Option<Tile>; 256] = std::array::from_fn(|c| terrain(c as u8));
    let (mut tiles, mut last) = (Vec::with_capacity(text.len().min(width * height)), map);
    for row in rows.by_ref().take(height) {
        let bytes = row.text.bytes().map(|c| known[usize::from(c)]);
        if let Some(x) = bytes.clone().position(|tile| tile.is_none()) {
            let c = row.text.chars().nth(x).unwrap_or_default();
            let reason = format!("{c:?} is unknown: the terrain is one of . G S @ O T W");
            return Err(row.error(x, reason));
        } else if row.text.len() != width {
            let reason = format!("this row has {} tiles, but the width is {width}", row.len());
            return Err(row.error(width.min(row.len()), reason));
        }
        tiles.extend(bytes.map(|tile| tile.unwrap_or(Tile::Wall)));
        last = row;
    }
    if tiles.len() < width * height {
        let read = tiles.len() / width;
        let reason =
            format!("the map ends after {read} of its {height} rows: is the file cut short?");
        return Err(last.error(0, reason));
    } else if let Some(extra) = rows.next()
        && extra.text.bytes().all(|c| terrain(c).is_some())
    {
        return Err(extra.error(0, format!("this row is past the map's height of {height}")));
    }
    to_level(Tiles::new([width, height], tiles))
}

/// Water leads to water only. The ends are on land, if there is any.
fn to_level(mut map: Tiles) -> Result<Level, MazeError> {
    let (mut water, count) = (Bits::default(), map.tiles.len());
    let stand_in = Tile::wall_if(map.tiles.contains(&Tile::Way));
    for (at, tile) in (0..).zip(&mut map.tiles).filter(|it| *it.1 == WATER) {
        water.set(at, count, true);
        *tile = stand_in;
    }
    let mut level = map.to_plain_level(true)?;
    let maze = level.square_maze_mut()?;
    for at in water.ones() {
        maze.mark_solid_at(at, false);
        let is_last = (at + 1).is_multiple_of(map.width);
        maze.set_side_at(at, Direction::East, !is_last && water.get(at + 1));
        maze.set_side_at(at, Direction::South, water.get(at + map.width));
    }
    Ok(Level { water, ..level })
}

/// [`Reading::Tiles`] if the level was read so, and has no thin wall but those round its water.
fn reading_of(level: &Level, maze: &Maze) -> Reading {
    level.reading_by_terrain(|cell| level.water.get(maze.size().index(cell)))
}

fn number(row: Span, key: &str) -> Result<usize, MazeError> {
    match value(row.text, key).map(str::parse) {
        Some(Ok(number @ 1..)) => Ok(number),
        _ => Err(row.error(0, format!("expected `{key}` and a whole number from 1 up"))),
    }
}

/// Rejects a map that would be too large, or a bad number of problems.
pub(super) fn check_size(size: MazeSize, options: &WriteOptions) -> Result<(), MazeError> {
    scenario::check_count(options.problems.max(1))?;
    let pitch = corridor_width(options)?.unwrap_or(1) as u64 + 1;
    let [width, height] = [size.cols, size.rows].map(|cells| u64::from(cells) * pitch + 1);
    check_area("the map", width, height)
}

fn tile_map<'a>(level: &'a Level, options: &WriteOptions) -> Result<TileMap<'a>, MazeError> {
    let maze = level.flat_maze(Format::MovingAi)?;
    TileMap::new(level, Drawing::new(maze, reading_of(level, maze)), options)
}

pub(super) fn write(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
    let map = tile_map(level, options)?;
    let [width, height] = map.size();
    writeln!(out, "type octile\nheight {height}\nwidth {width}\nmap").map_err(MazeError::file)?;
    let mut text = Vec::new();
    map.each_line(|line| {
        text.clear();
        text.extend(line.iter().map(|&tile| match tile {
            Tile::Wall => b'@',
            WATER => b'W',
            _ => b'.',
        }));
        text.push(b'\n');
        out.write_all(&text).map_err(MazeError::file)
    })?;
    Ok(map.left_out)
}
