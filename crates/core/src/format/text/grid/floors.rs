//! What empty lines and short lines mean, since editors add and trim both.

use std::{iter, ops::Range};

use super::sheet::{Sheet, Symbol};
use crate::{
    format::{ReadOptions, option},
    grid::{Bits, MazeError},
};

/// The wall of DeepMind Lab's levels, whose rows may omit the walls at their end.
pub(super) const LAB_WALL: Symbol = b'*';

/// The number of gaps in a line, if it could be an outer wall. A row of cells has too many.
fn gaps_as_outer_wall(sheet: &Sheet, line: &[Symbol]) -> Option<usize> {
    let gaps = line.iter().filter(|&&it| !sheet.is_wall(it)).count();
    let has_corners = sheet.is_wall(*line.first()?) && sheet.is_wall(*line.last()?);
    (has_corners && 4 * gaps <= line.len() + 1).then_some(gaps)
}

/// Whether the first of these lines, and every second one, has the posts of the lattice.
fn has_posts(sheet: &Sheet, lines: Range<usize>) -> bool {
    lines.step_by(2).all(|y| sheet.has_posts(sheet.line(y)))
}

/// Whether every floor has the posts of the lattice.
pub(super) fn is_lattice(sheet: &Sheet) -> bool {
    find(sheet).all(|floor| floor.len() % 2 == 1 && has_posts(sheet, floor))
}

/// The lines of each floor. A floor starts at an empty line between two outer walls.
pub(super) fn find(sheet: &Sheet) -> impl Iterator<Item = Range<usize>> {
    let mut breaks = sheet.breaks();
    let (count, parts) = (sheet.height, breaks.clone().count() + 1);
    let is_ladder = |&it: &Symbol| matches!(it, b'<' | b'>' | b'%') && !sheet.is_wall(it);
    let climbs = parts > 1 && sheet.tiles.iter().any(is_ladder);
    // Equal blocks with ladders between them are floors, however many gaps their walls have.
    let pitch = count / parts;
    let is_even = climbs && (pitch..count).step_by(pitch).eq(breaks.clone());
    let (mut top, mut first_height) = (0, None);
    iter::from_fn(move || {
        let gaps = |y| gaps_as_outer_wall(sheet, sheet.line(y));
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

/// A row that is open from gap to gap is an empty line. If restoring such rows completes the
/// lattice, returns the numbers of the rows below them.
pub(super) fn rows_below_open_ones(sheet: &Sheet) -> Option<Bits> {
    let (count, mut below, mut lines) = (sheet.height, Bits::default(), 0);
    if count % 2 == 1 && has_posts(sheet, 0..count) {
        return Some(below);
    }
    for y in 0..count {
        let posts = sheet.has_posts(sheet.line(y));
        if lines % 2 == 1 && posts && sheet.is_below_blank(y) {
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

/// Rejects a floor that is truncated, or does not have `height` lines.
pub(super) fn check(
    sheet: &Sheet,
    floor: Range<usize>,
    height: usize,
    has_open_spaces: bool,
    options: &ReadOptions,
) -> Result<(), MazeError> {
    let (first, last) = (floor.start, floor.end - 1);
    let (width, length) = (sheet.width, sheet.length(last));
    let top = &sheet.line(first)[..sheet.length(first)];
    let lattice_so_far = || has_posts(sheet, first..last);
    let closes_a_shape = || !lattice_so_far() && first < last && sheet.length(last - 1) <= length;
    // With no wall on top, the spaces that end the last row are open tiles like any others.
    let has_top_wall = || top.len() > 2 && gaps_as_outer_wall(sheet, top).is_some();
    let is_trimmed = || sheet.even_length.is_some() || has_open_spaces && !has_top_wall();
    if length < width && !is_trimmed() && !(sheet.is_wall(LAB_WALL) && closes_a_shape()) {
        let longer = floor.clone().find(|&y| sheet.length(y) > length);
        if let Some(y) = longer.filter(|_| top.len() == length) {
            let reason = "this row is longer than the top and bottom rows of its floor: shorten it";
            return Err(sheet.error(length, y, reason));
        }
        let reason = format!("the last row has {length} of {width} tiles: is the file cut short?");
        return Err(sheet.error(length, last, reason));
    }
    if floor.len() != height {
        let lines = floor.len();
        let reason = format!("this floor has {lines} lines, but must have {height} like the first");
        return Err(sheet.error(0, first, reason));
    }
    let is_outer_wall = |y| gaps_as_outer_wall(sheet, sheet.line(y)).is_some();
    let is_cut = || lattice_so_far() && is_outer_wall(first) && !is_outer_wall(last);
    if !options.tiles && height.is_multiple_of(2) && is_cut() {
        let cause = "the drawing has no bottom wall below this row: is the file cut short?";
        let reason = format!("{cause} If not, use {}", option("tiles"));
        return Err(sheet.error(0, last, reason));
    }
    Ok(())
}

/// Fills short rows with wall, as DeepMind Lab does, unless a passage leads into the missing part.
pub(super) fn fill_short_rows(sheet: &mut Sheet, height: usize) {
    let width = sheet.width;
    // The length of the row above, from before it was filled.
    let mut above = 0;
    for y in 0..sheet.height {
        let end = sheet.length(y);
        let is_open = |y, length| (end..length).any(|x| sheet.get([x, y]) != LAB_WALL);
        let reached = !y.is_multiple_of(height) && is_open(y - 1, above)
            || !(y + 1).is_multiple_of(height) && is_open(y + 1, sheet.length(y + 1));
        if !reached && sheet.line(y)[..end].ends_with(&[LAB_WALL]) {
            sheet.grid.tiles[y * width + end..(y + 1) * width].fill(LAB_WALL);
        }
        above = end;
    }
}
