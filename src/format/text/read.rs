use super::floors::Sheet;
use crate::{
    format::{
        Level, check_area,
        decode::{self, Row},
        micromouse,
        tiles::Tile,
    },
    grid::MazeError,
};

/// A drawing uses one of these. The others may mean anything there: `*` often shows a route.
const WALLS: [char; 3] = ['#', '█', '*'];

/// The wall of DeepMind Lab's levels.
const LAB_WALL: char = '*';

pub(in crate::format) fn read(text: &str, as_tiles: bool) -> Result<Level, MazeError> {
    let rows = decode::rows(text, |line| begins(line) || micromouse::begins(line));
    let Some(first) = rows.first() else {
        let reason = "found no maze: a drawing has walls of #, █ or *, or posts of o or +";
        return Err(MazeError::syntax(1, 1, reason));
    };
    if micromouse::begins(first.text.trim_start()) {
        return micromouse::read_rows(&rows, as_tiles);
    }
    let wall = (rows.iter().flat_map(|row| row.text.chars()))
        .find(|c| WALLS.contains(c))
        .unwrap_or('#');
    let width = rows.iter().map(Row::len).max().unwrap_or(0);
    check_area("the drawing", width as u64, rows.len() as u64)?;

    let ascii: [Option<Tile>; 128] = std::array::from_fn(|c| tile(c as u8 as char, wall));
    let mut tiles = vec![Tile::Way; width * rows.len()];
    for (row, line) in rows.iter().zip(tiles.chunks_exact_mut(width)) {
        for (x, (c, place)) in row.text.chars().zip(line).enumerate() {
            let known = ascii.get(c as usize).map_or_else(|| tile(c, wall), |&t| t);
            *place = known.ok_or_else(|| {
                let reason = format!(
                    "{c:?} is unknown: use {wall} for wall, a space or . for way, \
                     S for the start, G for an exit, and <, > or % between floors"
                );
                row.error(x, reason)
            })?;
        }
    }
    Sheet { rows, width, tiles }.into_level(as_tiles, wall == LAB_WALL)
}

fn tile(c: char, wall: char) -> Option<Tile> {
    Some(match c.to_ascii_uppercase() {
        _ if c == wall => Tile::Wall,
        ' ' | '\u{a0}' | '.' | 'D' | 'K' => Tile::Way,
        // DeepMind Lab's doors.
        'H' | 'I' if wall == LAB_WALL => Tile::Way,
        'S' | 'P' => Tile::Start,
        'G' | 'E' => Tile::Exit,
        '<' => Tile::Up,
        '>' => Tile::Down,
        '%' => Tile::UpAndDown,
        _ => return None,
    })
}

/// Whether a line is a row and not a title.
///
/// Two signs of three decide, so that a row with a typing slip is reported, not skipped.
fn begins(line: &str) -> bool {
    let all_known = (line.chars()).all(|c| WALLS.contains(&c) || tile(c, '#').is_some());
    let drawn = line.chars().filter(|c| WALLS.contains(c) || *c == '.');
    let mostly_drawn = 2 * drawn.count() > line.chars().filter(|&c| c != ' ').count();
    let no_word = (line.split(|c: char| !c.is_alphabetic())).all(|word| word.chars().count() < 3);
    u8::from(all_known) + u8::from(mostly_drawn) + u8::from(no_word) >= 2
}
