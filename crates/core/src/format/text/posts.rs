//! Drawings whose walls are lines between posts: `+--+`, `o---o` and Unicode's boxes.

use itertools::{Itertools, chain};

use super::{
    Rows, Source,
    alphabet::{self, EAST, NORTH, SOUTH, WEST, arms, is_box, is_post, is_space},
};
use crate::{
    format::tiles::{SECOND_START, Tile, Tiles},
    format::{Level, ReadOptions, Span, check_area, gcd, micromouse, option},
    grid::MazeError,
};

const HORIZONTAL: u8 = EAST | WEST;
const VERTICAL: u8 = NORTH | SOUTH;

struct Reader<'a> {
    options: &'a ReadOptions,
    is_boxes: bool,
    /// The first character of the top wall, which is a post whatever it is.
    corner: char,
    /// The characters from one post to the next.
    pitch: usize,
    cols: usize,
    tiles: Vec<Tile>,
    has_start: bool,
}

pub(super) fn read(rows: Rows, options: &ReadOptions) -> Result<Level, MazeError> {
    let is_boxes = !rows.span.text.is_ascii() && rows.span.text.contains(is_box);
    let indent = rows.indent();
    let has_blank = |(a, b): (Span, Span)| a.trim().text.is_empty() || b.trim().text.is_empty();
    let is_double_spaced = is_boxes && rows.iter().tuple_windows().all(has_blank);
    let lines = || numbered(rows, indent, !is_double_spaced);
    let top = lines().next().map_or(rows.span, |(_, row)| row);
    if !is_boxes && !is_wall_line(top.text) {
        let reason = format!(
            "expected a top wall such as +---+ or o---o. \
             If each character is a tile, name the wall characters with {}",
            option("wall")
        );
        return Err(top.error(0, reason));
    }
    let corner = (top.text.chars().next()).filter(|&c| !is_space(c) && arms(c) == 0);
    let mut reader = Reader {
        options,
        is_boxes,
        corner: corner.unwrap_or('+'),
        pitch: 0,
        cols: 0,
        tiles: Vec::new(),
        has_start: false,
    };
    let length = match is_boxes {
        true => lines().map(|(_, row)| row.len()).max().unwrap_or(0),
        false => top.len(),
    };
    reader.pitch = reader.find_pitch(top, || lines().map(|(_, row)| row.text));
    if reader.pitch == 0 || length < 2 {
        let reason = "the top wall ends before its second corner: is the file cut short?";
        return Err(top.error(length, reason));
    }
    reader.cols = (length - 1).div_ceil(reader.pitch);
    let wall_lines = lines().filter(|(_, row)| is_wall_line(row.text));
    let down = match wall_lines.fold(0, |pitch, (y, _)| gcd(pitch, y)) {
        1 if is_boxes => 1,
        pitch => pitch.max(2),
    };
    let (last_y, last) = lines().last().unwrap_or((0, top));
    let (width, height) = (2 * reader.cols + 1, last_y.div_ceil(down) * 2 + 1);
    check_area("the drawing", width as u64, height as u64)?;
    reader.tiles = vec![Tile::Way; width * height];

    let (mut above, reach) = (top, reader.cols * reader.pitch + 1);
    for (y, row) in lines() {
        let at = y / down * 2 * width;
        if row.len() > reach {
            return Err(row.error(reach, "this row is longer than the top wall"));
        } else if y % down > 0 {
            reader.read_cells(row, at + width)?;
            continue;
        }
        // A box whose corner has no wall in it ends early.
        let spare = if is_boxes { reader.pitch } else { 0 };
        if y == last_y && row.len() + spare < reach {
            let reason = "the bottom wall ends before its last corner: is the file cut short?";
            return Err(row.error(row.len(), reason));
        }
        reader.read_walls(row, at)?;
        if down == 1 && y > 0 {
            reader.join_posts(above, row, at - width);
        }
        above = row;
    }
    // The bottom wall of a box has no arm that hangs down.
    let hangs_down = |c| is_box(c) && arms(c) & SOUTH != 0 && arms(c) != VERTICAL;
    let hangs = is_boxes && last.text.contains(hangs_down);
    if last_y == 0 || last_y % down > 0 || !is_wall_line(last.text) || hangs {
        let reason = "the drawing has no bottom wall below this row: is the file cut short?";
        return Err(last.error(0, reason));
    }
    if rows.source == Source::Lines {
        let above = top.before().lines().rev().nth(usize::from(indent > 0));
        let beside = [above, last.after().lines().nth(1)];
        for (line, at) in beside.into_iter().zip([0, (height - 1) * width]) {
            line.map_or(Ok(()), |line| reader.read_mark_outside(line, indent, at))?;
        }
    }
    let mut tiles = Tiles::new([width, height], reader.tiles);
    if !is_boxes {
        micromouse::mark_ends(&mut tiles);
    }
    tiles.to_level(options.tiles, |_, _, reason| top.error(0, reason))
}

/// Whether a line has posts or horizontal walls, and is not a line of cells.
fn is_wall_line(line: &str) -> bool {
    let is_posts = || line.starts_with(is_post) && line.ends_with(is_post) && line.len() > 1;
    line.contains(|c| !matches!(arms(c), 0 | VERTICAL))
        || is_posts() && !line.contains(|c| arms(c) != 0)
}

/// The rows with their numbers. A blank line counts only for a row of cells with no wall in it.
fn numbered(
    rows: Rows<'_>,
    indent: usize,
    counts_blanks: bool,
) -> impl Iterator<Item = (usize, Span<'_>)> {
    let (mut next, mut above, mut is_apart) = (0, "", false);
    rows.iter().filter_map(move |row| {
        let text = row.text.trim_end();
        if text.is_empty() {
            is_apart = counts_blanks;
            return None;
        }
        let row = row.part(&text[indent..]);
        let y = next + usize::from(is_apart && is_wall_line(above) && is_wall_line(row.text));
        (next, above, is_apart) = (y + 1, row.text, false);
        Some((y, row))
    })
}

/// The greatest common divisor of the columns at which a character and its neighbours are `wanted`.
fn step(line: &str, wanted: impl Fn([char; 3]) -> bool) -> usize {
    let triples = chain!([' '], line.chars(), [' ']).tuple_windows();
    let columns = triples.positions(|(before, c, after)| wanted([before, c, after]));
    columns.fold(0, gcd)
}

impl Reader<'_> {
    fn is_post(&self, c: char) -> bool {
        is_post(c) || c == self.corner
    }

    /// 0 if there is one post across.
    fn find_pitch<'a, L: Iterator<Item = &'a str>>(
        &self,
        top: Span,
        lines: impl Fn() -> L,
    ) -> usize {
        let over_all = |wanted: &dyn Fn([char; 3]) -> bool| {
            lines().map(|line| step(line, wanted)).fold(0, gcd)
        };
        if self.is_boxes {
            return over_all(&|[_, c, _]| is_box(c) && arms(c) != HORIZONTAL);
        }
        // A post that no wall touches may be a step of a drawn route.
        let is_walled =
            |[before, c, after]: [char; 3]| self.is_post(c) && (before == '-' || after == '-');
        let by_top = step(top.text, |[_, c, _]| self.is_post(c));
        match over_all(&is_walled) {
            0 => by_top,
            // With a post out of line, the top wall decides, and the row at fault is named.
            1 => by_top.max(2),
            // Posts at the corners only.
            pitch if pitch + 1 == top.len() => match gcd(pitch, over_all(&|[_, c, _]| c == '|')) {
                1 => pitch,
                by_bars => by_bars,
            },
            pitch => pitch,
        }
    }

    /// Reads a line of posts and horizontal walls into the tiles from `at`.
    fn read_walls(&mut self, row: Span, at: usize) -> Result<(), MazeError> {
        (0..=self.cols).for_each(|post| self.tiles[at + 2 * post] = Tile::Wall);
        let (pitch, mut before) = (self.pitch, ' ');
        for (x, c) in row.text.chars().enumerate() {
            let (side, along) = (at + x / pitch * 2 + 1, x % pitch);
            let is_wall = arms(c) & HORIZONTAL == HORIZONTAL;
            if along == 0 {
                if pitch == 1 && arms(before) & EAST != 0 && arms(c) & WEST != 0 {
                    self.tiles[side - 2] = Tile::Wall;
                } else if arms(c) == 0 && !self.is_post(c) && self.meaning(c) != Some(Tile::Way) {
                    return Err(row.error(x, format!("expected a corner post, but found {c:?}")));
                }
            } else if is_wall && along == pitch / 2 {
                self.tiles[side] = Tile::Wall;
            } else if !is_wall && !is_box(c) {
                self.put(row, x, c, side)?;
            }
            // The middle decides, as in `+ - +` and `+- -+`, but the two ends must be alike.
            if !self.is_boxes && along > 1 && along + 1 == pitch && is_wall != (before == '-') {
                return Err(row.error(x, "this wall is half drawn: use all - or all spaces"));
            }
            if along < 2 {
                before = c;
            }
        }
        Ok(())
    }

    /// Reads a line of cells and vertical walls into the tiles from `at`.
    fn read_cells(&mut self, row: Span, at: usize) -> Result<(), MazeError> {
        for (x, c) in row.text.chars().enumerate().filter(|&(_, c)| c != ' ') {
            let side = at + x / self.pitch * 2;
            match x % self.pitch {
                0 if arms(c) == VERTICAL => self.tiles[side] = Tile::Wall,
                _ if arms(c) != 0 => {
                    return Err(row.error(x, format!("{c:?} is not aligned with the corner posts")));
                }
                0 => self.put(row, x, c, side)?,
                _ => self.put(row, x, c, side + 1)?,
            }
        }
        Ok(())
    }

    /// Moves a single mark above or below the drawing into the gap that it faces.
    fn read_mark_outside(&mut self, line: Span, indent: usize, at: usize) -> Result<(), MazeError> {
        let first = line.text.find(|c| c != ' ' && c != '\t');
        let (Ok(mark), Some(x)) = (line.text.trim().parse(), first) else {
            return Ok(());
        };
        let col = x.checked_sub(indent).map(|x| x / self.pitch);
        let col = col.filter(|&col| col < self.cols);
        match col.map(|col| at + 2 * col + 1) {
            Some(gap) if self.tiles[gap] == Tile::Way && self.meaning(mark).is_some() => {
                self.put(line, x, mark, gap)
            }
            _ => Ok(()),
        }
    }

    /// Where boxes have no lines of cells, a vertical wall is two arms that meet.
    fn join_posts(&mut self, above: Span, below: Span, at: usize) {
        let pairs = above.text.chars().zip(below.text.chars());
        for (col, (upper, lower)) in pairs.step_by(self.pitch).enumerate() {
            if arms(upper) & SOUTH != 0 && arms(lower) & NORTH != 0 {
                self.tiles[at + 2 * col] = Tile::Wall;
            }
        }
    }

    fn meaning(&self, c: char) -> Option<Tile> {
        alphabet::inside_lines(c, self.options)
    }

    /// Puts the character at `x` in a tile, if it is a mark.
    fn put(&mut self, row: Span, x: usize, c: char, at: usize) -> Result<(), MazeError> {
        let reason = match self.meaning(c) {
            None => &alphabet::unknown(&c.to_string()),
            Some(mark) if mark == Tile::Way || mark == self.tiles[at] => return Ok(()),
            Some(_) if self.tiles[at] != Tile::Way => "found a second mark in one cell: remove one",
            Some(Tile::Start) if self.has_start => SECOND_START,
            Some(mark) => {
                self.has_start |= mark == Tile::Start;
                self.tiles[at] = mark;
                return Ok(());
            }
        };
        Err(row.error(x, reason))
    }
}
