//! Drawings in which each character or field is a tile, whatever their alphabet and pitch.

mod floors;
mod frame;
mod legend;
mod pitch;
mod sheet;
mod wall;

use std::mem;

use self::{floors::LAB_WALL, sheet::Sheet, sheet::Table};
use super::{Located, Split, stated_ends::StatedEnds};
use crate::{
    format::{Enclosure, Level, ReadOptions, Reading, Span, Tiles},
    format::{ambiguous, faults::has_way_out, option},
    grid::{Bits, MazeError},
};

/// Which blank lines are rows of open tiles.
enum OpenRows {
    /// One above each of the rows with these numbers.
    Above(Bits),
    /// Those with this many spaces, or empty fields.
    OfLength(usize),
    All,
}

pub(super) fn read(found: Located, options: &ReadOptions) -> Result<Level, MazeError> {
    let (split, ends) = (found.style.split(), found.ends);
    let table = Table::new(found.rows, split);
    let mut sheet = load(table, options, ends, |_, _| false)?;
    if let Some(open_rows) = open_rows(&sheet, options).transpose()? {
        drop(sheet);
        let filled = table.iter().filter(|row| !split.is_blank(row.text)).count();
        let mut last = 0;
        sheet = load(table, options, ends, |row, above| match &open_rows {
            OpenRows::Above(rows) => rows.get(above) && mem::replace(&mut last, above) != above,
            OpenRows::OfLength(length) => split.count(row.text) == *length,
            OpenRows::All => (1..filled).contains(&above),
        })?;
    }
    into_level(sheet, options)
}

/// A sheet with known walls, one symbol per tile and no margin. See [`Sheet::new`] for `keeps`.
fn load<'a>(
    table: Table<'a>,
    options: &ReadOptions,
    ends: Option<StatedEnds>,
    keeps: impl FnMut(Span, usize) -> bool,
) -> Result<Sheet<'a>, MazeError> {
    let mut sheet = Sheet::new(table, keeps)?;
    let is_characters = table.split == Split::Characters;
    if is_characters {
        pitch::remove_spacing(&mut sheet);
    }
    sheet.walls = wall::find(&sheet, options);
    let is_mark = |&it: &u8| it.is_ascii_alphabetic() && !sheet.is_wall(it);
    let is_named = !options.wall.is_empty() || !options.start.is_empty();
    if let Some(ends) = ends.filter(|_| !is_named && !sheet.tiles.iter().any(is_mark)) {
        mark_ends(&mut sheet, ends)?;
    }
    sheet.is_framed = frame::crop_to_frame(&mut sheet, options);
    if !sheet.is_framed {
        frame::crop_open_sides(&mut sheet, options);
    } else if is_characters && !floors::is_lattice(&sheet) {
        pitch::downscale(&mut sheet);
    }
    Ok(sheet)
}

/// Marks a start and an exit that the file gives as coordinates.
fn mark_ends(sheet: &mut Sheet, (points, is_ordered): StatedEnds) -> Result<(), MazeError> {
    let place = |[y, x]: [usize; 2]| {
        Some([x, y]).filter(|&at| sheet.contains(at) && !sheet.is_wall(sheet.get(at)))
    };
    let places = |[start, exit]: [[usize; 2]; 2]| place(start).zip(place(exit));
    let swapped = places(points.map(|[a, b]| [b, a])).filter(|_| !is_ordered);
    let cause = "the coordinates of the start and the exit are not on open tiles, or their order \
                 is ambiguous: mark them with S and G, or ignore them by naming the walls with";
    let (start, exit) = match (places(points), swapped) {
        (Some(ends), None) | (None, Some(ends)) => ends,
        (Some(ends), other) if other == Some(ends) => ends,
        _ => return Err(ambiguous(cause, "wall")),
    };
    sheet.grid.set(exit, b'G');
    sheet.grid.set(start, b'S');
    Ok(())
}

/// Which of the blank lines, all skipped so far, belong to the drawing.
fn open_rows(sheet: &Sheet, options: &ReadOptions) -> Option<Result<OpenRows, MazeError>> {
    let (split, rows) = (sheet.table.split, sheet.table.iter());
    let mut blanks = rows.filter(|row| split.is_blank(row.text)).peekable();
    if blanks.peek().is_none() || floors::find(sheet).nth(1).is_some() {
        return None;
    } else if let Some(rows) = floors::rows_below_open_ones(sheet) {
        let is_needed = rows.ones().next().is_some();
        return is_needed.then_some(Ok(OpenRows::Above(rows)));
    } else if !frame::has_open_spaces(sheet, options) {
        return None;
    } else if let Some(length) = sheet.even_length
        && blanks.any(|row| split.count(row.text) == length)
    {
        return Some(Ok(OpenRows::OfLength(length)));
    }
    let (first, breaks) = (sheet.breaks().next()?, sheet.breaks().count());
    if sheet.tiles.iter().all(|&it| sheet.is_wall(it)) || options.meaning(' ').is_some() {
        return Some(Ok(OpenRows::All));
    } else if sheet.is_framed || breaks + 1 == sheet.height && breaks > 1 {
        // An open row would cut the frame. Some line endings put an empty line after every row.
        return None;
    }
    let line = sheet.row(first).line();
    let cause = format_args!(
        "the empty line above line {line} may be an open row: skip it with `--way .`, \
         or keep it with"
    );
    Some(Err(ambiguous(cause, "way ' '")))
}

fn into_level(mut sheet: Sheet, options: &ReadOptions) -> Result<Level, MazeError> {
    let width = sheet.width;
    let short_row = (0..sheet.height).find(|&y| sheet.length(y) < width);
    let has_open_spaces = short_row.is_some() && frame::has_open_spaces(&sheet, options);
    // Our writer draws a row that is open from gap to gap as one dot.
    let has_dotted_row = short_row.is_some_and(|y| sheet.line(y)[..sheet.length(y)] == *b".");
    let meanings = legend::meanings(&mut sheet, options)?;
    let has_fields = sheet.table.split != Split::Characters;
    if has_fields && sheet.has(b'0') && sheet.has(b' ') && options.meaning(' ').is_none() {
        let cause = "some fields are empty: fill them in, or read them as open tiles with";
        return Err(ambiguous(cause, "way ' '"));
    }
    // Either 0 or 1 may be the wall of a grid of numbers. With no frame, only a route can tell.
    let is_guess =
        !sheet.is_framed && sheet.has(b'0') && options.wall.is_empty() && options.way.is_empty();
    let is_wall = |symbol: Option<&u8>| symbol.is_some_and(|&it| sheet.is_wall(it));
    let has_walls_at_ends = is_wall(sheet.tiles.first()) && is_wall(sheet.tiles.last());
    let height = floors::find(&sheet).next().map_or(1, |floor| floor.len());
    for floor in floors::find(&sheet) {
        floors::check(&sheet, floor, height, has_open_spaces, options)?;
    }

    let tile = |symbol: u8| meanings[usize::from(symbol)];
    if sheet.is_wall(LAB_WALL) && short_row.is_some() {
        let tiles = sheet.tiles.iter().copied().map(tile).collect();
        if !Tiles::new([width, height], tiles).is_on_lattice() {
            floors::fill_short_rows(&mut sheet, height);
        }
    } else if let Some(y) = short_row.filter(|_| !has_open_spaces && !has_dotted_row) {
        // Where spaces are not open tiles, none can have been trimmed.
        let length = sheet.length(y);
        let reason = format!(
            "this row has {length} tiles, but another has {width}: complete the row, \
             or read the missing tiles as open with {}",
            option("way ' '")
        );
        return Err(sheet.error(length, y, reason));
    }
    // This reuses the sheet's memory.
    let tiles = Vec::from_iter(mem::take(&mut sheet.grid.tiles).into_iter().map(tile));
    let mut tiles = Tiles::new([width, height], tiles);
    if !sheet.is_framed && !options.tiles {
        Enclosure::find(&tiles, &tiles.whole()).inspect(|it| it.apply(&mut tiles));
    }
    let level = tiles.to_level(options.tiles, |x, y, reason| sheet.error(x, y, reason))?;
    let is_guess = is_guess && tiles.walled_share() < 0.67 && level.reading == Some(Reading::Tiles);
    if is_guess && (has_walls_at_ends || !has_way_out(level.square_maze()?)) {
        let cause = "the grid has no outer wall, so either 0 or 1 could mean wall: choose with";
        return Err(ambiguous(cause, "wall 0|1"));
    }
    Ok(level)
}
