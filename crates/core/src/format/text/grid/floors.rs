//! What empty lines and short lines mean, since editors add and trim both.

use std::{iter, ops::Range};

use super::sheet::{BySymbol, Sheet, Symbol};
use crate::{
    format::option,
    grid::{Bits, MazeError},
};

/// A sheet whose walls are known.
#[derive(Clone, Copy)]
pub(super) struct Walled<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    pub(super) walls: &'a BySymbol<bool>,
}

/// What lets a floor end otherwise than in a whole wall.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    pub(super) as_tiles: bool,
    /// The walls that end a row may be left out.
    pub(super) is_ragged: bool,
    pub(super) has_open_spaces: bool,
}

impl<'a> Walled<'a> {
    pub(super) fn new(sheet: &'a Sheet, walls: &'a BySymbol<bool>) -> Self {
        Self { sheet, walls }
    }

    fn is_wall(self, symbol: Symbol) -> bool {
        self.walls[usize::from(symbol)]
    }

    /// The ways through a line that could be an outer wall. A row of cells has too many.
    fn gaps_as_outer_wall(self, line: &[Symbol]) -> Option<usize> {
        let gaps = line.iter().filter(|&&symbol| !self.is_wall(symbol)).count();
        let has_corners = self.is_wall(*line.first()?) && self.is_wall(*line.last()?);
        (has_corners && 4 * gaps <= line.len() + 1).then_some(gaps)
    }

    /// Whether the first of these lines, and every second one, has the posts of the lattice.
    fn has_posts(self, lines: Range<usize>) -> bool {
        let posts = |y| self.sheet.line(y).iter().step_by(2);
        let has_posts = |y| self.sheet.width % 2 == 1 && posts(y).all(|&it| self.is_wall(it));
        lines.step_by(2).all(has_posts)
    }

    /// Whether every floor has the posts of the lattice.
    pub(super) fn is_lattice(self) -> bool {
        (self.floors()).all(|floor| floor.len() % 2 == 1 && self.has_posts(floor))
    }

    /// The rows that lie below an empty line.
    pub(super) fn breaks(self) -> impl Iterator<Item = usize> + Clone {
        (1..self.sheet.height()).filter(move |&y| self.sheet.is_apart(y))
    }

    /// The lines of each floor. One starts at an empty line between two outer walls.
    pub(super) fn floors(self) -> impl Iterator<Item = Range<usize>> {
        let (sheet, mut breaks) = (self.sheet, self.breaks());
        let (count, parts) = (sheet.height(), breaks.clone().count() + 1);
        let is_ladder =
            |&symbol: &Symbol| matches!(symbol, b'<' | b'>' | b'%') && !self.is_wall(symbol);
        let climbs = parts > 1 && sheet.symbols.iter().any(is_ladder);
        // Even blocks with ways between them are floors, however many gaps their walls have.
        let pitch = count / parts;
        let is_even = climbs && (pitch..count).step_by(pitch).eq(breaks.clone());
        let (mut top, mut first_height) = (0, None);
        iter::from_fn(move || {
            let gaps = |y| self.gaps_as_outer_wall(sheet.line(y));
            let starts = |&y: &usize| {
                y - top >= first_height.unwrap_or(3)
                    && match (gaps(y - 1), gaps(y)) {
                        _ if is_even => true,
                        (Some(_), _) if y + 1 == count && sheet.length(y) < sheet.width => climbs,
                        (None, _) | (_, None) => false,
                        _ if count - y < 3 => climbs,
                        (Some(0), Some(0)) => true,
                        (Some(0), _) | (_, Some(0)) => (y - top) % 2 == 1 || climbs,
                        _ => climbs,
                    }
            };
            let floor = top..breaks.find(starts).unwrap_or(count);
            top = floor.end;
            first_height.get_or_insert(floor.len());
            Some(floor).filter(|floor| !floor.is_empty())
        })
    }

    /// A row that is open from gap to gap is an empty line. These are the numbers of the rows
    /// below those that the lattice needs, if it is whole with them.
    pub(super) fn rows_below_open_ones(self) -> Option<Bits> {
        let (sheet, mut below, mut lines) = (self.sheet, Bits::default(), 0);
        let count = sheet.height();
        if count % 2 == 1 && self.has_posts(0..count) {
            return Some(below);
        }
        for y in 0..count {
            let posts = self.has_posts(y..y + 1);
            if lines % 2 == 1 && posts && sheet.is_apart(y) {
                below.set(sheet.number(y), sheet.number(count), true);
                lines += 1;
            }
            if lines % 2 == 0 && !posts {
                return None;
            }
            lines += 1;
        }
        (lines % 2 == 1).then_some(below)
    }

    /// Refuses a floor that is cut short.
    pub(super) fn check_floor(
        self,
        floor: Range<usize>,
        height: usize,
        leeway: Leeway,
    ) -> Result<(), MazeError> {
        let (sheet, first, last) = (self.sheet, floor.start, floor.end - 1);
        let (width, length) = (sheet.width, sheet.length(last));
        let lattice_so_far = || self.has_posts(first..last);
        let closes_a_shape =
            || !lattice_so_far() && first < last && sheet.length(last - 1) <= length;
        // With no wall on top, the spaces that end the last row are ways like any others.
        let top = &sheet.line(first)[..sheet.length(first)];
        let has_top_wall = || top.len() > 2 && self.gaps_as_outer_wall(top).is_some();
        let is_trimmed =
            || sheet.even_length.is_some() || leeway.has_open_spaces && !has_top_wall();
        if length < width && !is_trimmed() && !(leeway.is_ragged && closes_a_shape()) {
            return Err(match floor.clone().find(|&y| sheet.length(y) > length) {
                Some(y) if top.len() == length => sheet.error(
                    length,
                    y,
                    "this row reaches past the top and bottom rows of its floor",
                ),
                _ => {
                    let reason = format!(
                        "the last row ends here, in a drawing {width} wide: is the file cut short?"
                    );
                    sheet.error(length, last, reason)
                }
            });
        }
        if floor.len() != height {
            let lines = floor.len();
            let reason = format!("this floor has {lines} lines, but the first has {height}");
            return Err(sheet.error(0, first, reason));
        }
        let is_outer_wall = |y| self.gaps_as_outer_wall(sheet.line(y)).is_some();
        let is_cut = || lattice_so_far() && is_outer_wall(first) && !is_outer_wall(last);
        if !leeway.as_tiles && height.is_multiple_of(2) && is_cut() {
            let cause = "no wall closes the drawing below this row: is the file cut short?";
            let reason = format!("{cause} If not, use {}", option("tiles"));
            return Err(sheet.error(0, last, reason));
        }
        Ok(())
    }
}

/// DeepMind Lab takes what a row leaves out for wall. Where a way leads there, it was trimmed.
pub(super) fn wall_up_short_rows(sheet: &mut Sheet, height: usize, wall: Symbol) {
    let width = sheet.width;
    // The length of the row above, from before it was filled.
    let mut above = 0;
    for y in 0..sheet.height() {
        let end = sheet.length(y);
        let is_open = |y, length| (end..length).any(|x| sheet.at((x, y)) != wall);
        let reached = !y.is_multiple_of(height) && is_open(y - 1, above)
            || !(y + 1).is_multiple_of(height) && is_open(y + 1, sheet.length(y + 1));
        if !reached && end > 0 && sheet.at((end - 1, y)) == wall {
            sheet.symbols[y * width + end..(y + 1) * width].fill(wall);
        }
        above = end;
    }
}
