//! Drawings in which each character or field is a tile, whatever their alphabet and pitch.

mod floors;
mod frame;
mod legend;
mod pitch;
mod sheet;
mod wall;

use std::mem;

use floors::{Leeway, Walled};
use sheet::{BySymbol, Sheet, Table};

use super::{Rows, Split, locate::StatedEnds};
use crate::{
    format::{
        Enclosure, Level, ReadOptions, Reading, Span, Tiles, ambiguous, faults::has_way_out, option,
    },
    grid::{Bits, MazeError},
};

/// The wall of DeepMind Lab's levels.
const LAB_WALL: u8 = b'*';

/// A sheet with one symbol a tile and no margin.
struct Grid<'a> {
    sheet: Sheet<'a>,
    walls: BySymbol<bool>,
    is_framed: bool,
}

/// The blank lines that are rows.
enum OpenRows {
    /// One above each of the rows with these numbers.
    Above(Bits),
    /// Those with this many spaces, or empty fields.
    OfLength(usize),
    All,
}

pub(super) fn read(
    rows: Rows,
    split: Split,
    options: &ReadOptions,
    ends: Option<StatedEnds>,
) -> Result<Level, MazeError> {
    let table = Table::new(rows, split);
    let mut grid = Grid::new(table, options, ends, |_, _| false)?;
    if let Some(open_rows) = grid.open_rows(options).transpose()? {
        drop(grid);
        let filled = table.iter().filter(|row| !split.is_blank(row.text)).count();
        let mut last = 0;
        grid = Grid::new(table, options, ends, |row, above| match &open_rows {
            OpenRows::Above(rows) => rows.get(above) && mem::replace(&mut last, above) != above,
            OpenRows::OfLength(length) => split.count(row.text) == *length,
            OpenRows::All => (1..filled).contains(&above),
        })?;
    }
    grid.into_level(options)
}

/// Marks the ends that numbers give.
fn mark_ends(
    sheet: &mut Sheet,
    walls: &BySymbol<bool>,
    (points, is_ordered): StatedEnds,
) -> Result<(), MazeError> {
    let is_wall = |symbol: u8| walls[usize::from(symbol)];
    let is_way = |x, y| x < sheet.width && y < sheet.height() && !is_wall(sheet.at((x, y)));
    let place = |[y, x]: [usize; 2]| is_way(x, y).then(|| y * sheet.width + x);
    let places = |[start, exit]: [[usize; 2]; 2]| place(start).zip(place(exit));
    let swapped = places(points.map(|[a, b]| [b, a])).filter(|_| !is_ordered);
    let cause = "the numbers for the start and the exit are on no way, or could be in either \
                 order: mark those with S and G, or read the rows alone with";
    let (start, exit) = match (places(points), swapped) {
        (Some(ends), None) | (None, Some(ends)) => ends,
        (Some(ends), other) if other == Some(ends) => ends,
        _ => return Err(ambiguous(cause, "wall")),
    };
    (sheet.symbols[exit], sheet.symbols[start]) = (b'G', b'S');
    Ok(())
}

impl<'a> Grid<'a> {
    fn new(
        table: Table<'a>,
        options: &ReadOptions,
        ends: Option<StatedEnds>,
        keeps: impl FnMut(Span, usize) -> bool,
    ) -> Result<Self, MazeError> {
        let mut sheet = Sheet::new(table, keeps)?;
        let is_characters = table.split == Split::Characters;
        if is_characters {
            pitch::close_up(&mut sheet);
        }
        let walls = wall::find(&sheet, options);
        let is_mark = |&it: &u8| it.is_ascii_alphabetic() && !walls[usize::from(it)];
        let is_named = !options.wall.is_empty() || !options.start.is_empty();
        if let Some(ends) = ends.filter(|_| !is_named && !sheet.symbols.iter().any(is_mark)) {
            mark_ends(&mut sheet, &walls, ends)?;
        }
        let is_framed = frame::crop_to_frame(&mut sheet, &walls, options);
        if !is_framed {
            frame::crop_open_sides(&mut sheet, &walls, options);
        } else if is_characters && !Walled::new(&sheet, &walls).is_lattice() {
            pitch::undouble(&mut sheet, &walls);
        }
        Ok(Self {
            sheet,
            walls,
            is_framed,
        })
    }

    fn walled(&self) -> Walled<'_> {
        Walled::new(&self.sheet, &self.walls)
    }

    /// Which of the blank lines, all left out so far, belong to the drawing.
    fn open_rows(&self, options: &ReadOptions) -> Option<Result<OpenRows, MazeError>> {
        let (sheet, walled) = (&self.sheet, self.walled());
        let split = sheet.table.split;
        let rows = sheet.table.iter();
        let mut blanks = rows.filter(|row| split.is_blank(row.text)).peekable();
        if blanks.peek().is_none() || walled.floors().nth(1).is_some() {
            return None;
        } else if let Some(rows) = walled.rows_below_open_ones() {
            let is_needed = rows.ones().next().is_some();
            return is_needed.then_some(Ok(OpenRows::Above(rows)));
        } else if !frame::has_open_spaces(sheet, options) {
            return None;
        } else if let Some(length) = sheet.even_length
            && blanks.any(|row| split.count(row.text) == length)
        {
            return Some(Ok(OpenRows::OfLength(length)));
        }
        let (first, breaks) = (walled.breaks().next()?, walled.breaks().count());
        let is_all_wall = sheet.symbols.iter().all(|&it| self.walls[usize::from(it)]);
        if is_all_wall || options.meaning(' ').is_some() {
            return Some(Ok(OpenRows::All));
        } else if self.is_framed || breaks + 1 == sheet.height() && breaks > 1 {
            // An open row would cut the frame. Some line endings put an empty line after every row.
            return None;
        }
        let line = sheet.row(first).line();
        let cause = format_args!(
            "the empty line above line {line} could be an open row: skip it with --way . or keep it with"
        );
        Some(Err(ambiguous(cause, "way ' '")))
    }

    fn into_level(mut self, options: &ReadOptions) -> Result<Level, MazeError> {
        let is_ragged = self.walls[usize::from(LAB_WALL)];
        let short_row = (0..self.sheet.height()).find(|&y| self.sheet.length(y) < self.sheet.width);
        let has_open_spaces = short_row.is_some() && frame::has_open_spaces(&self.sheet, options);
        // Our own drawing of a row that is open from gap to gap.
        let is_dot = |y| self.sheet.length(y) == 1 && self.sheet.at((0, y)) == b'.';
        let has_dotted_row = short_row.is_some_and(is_dot);
        let meanings = legend::meanings(&mut self.sheet, &self.walls, options)?;
        let has = |symbol| self.sheet.symbols.contains(&symbol);
        let has_fields = self.sheet.table.split != Split::Characters;
        if has_fields && has(b'0') && has(b' ') && options.meaning(' ').is_none() {
            let cause = "some fields are empty: fill them in, or read them as way with";
            return Err(ambiguous(cause, "way ' '"));
        }
        // Grids of numbers are drawn both ways round, and with no frame only a route can tell.
        let is_guess =
            !self.is_framed && has(b'0') && options.wall.is_empty() && options.way.is_empty();
        let is_wall = |symbol: Option<&u8>| symbol.is_some_and(|&it| self.walls[usize::from(it)]);
        let has_walls_at_ends =
            is_wall(self.sheet.symbols.first()) && is_wall(self.sheet.symbols.last());
        let leeway = Leeway {
            as_tiles: options.tiles,
            is_ragged,
            has_open_spaces,
        };
        let walled = self.walled();
        let height = walled.floors().next().map_or(1, |floor| floor.len());
        walled
            .floors()
            .try_for_each(|floor| walled.check_floor(floor, height, leeway))?;

        let (mut sheet, tile) = (self.sheet, |symbol: u8| meanings[usize::from(symbol)]);
        let width = sheet.width;
        if is_ragged && short_row.is_some() {
            let tiles = sheet.symbols.iter().copied().map(tile).collect();
            if !Tiles::new([width, height], tiles).is_on_lattice() {
                floors::wall_up_short_rows(&mut sheet, height, LAB_WALL);
            }
        } else if let Some(y) = short_row.filter(|_| !has_open_spaces && !has_dotted_row) {
            // Where spaces are not ways, none can have been trimmed.
            let length = sheet.length(y);
            let reason = format!(
                "this row has {length} tiles, but another has {width}: fill it out, or read the rest as way with {}",
                option("way ' '")
            );
            return Err(sheet.error(length, y, reason));
        }
        // This reuses the sheet's memory.
        let tiles = Vec::from_iter(mem::take(&mut sheet.symbols).into_iter().map(tile));
        let mut tiles = Tiles::new([width, height], tiles);
        if !self.is_framed && !options.tiles {
            Enclosure::find(&tiles, &tiles.whole()).inspect(|it| it.apply(&mut tiles));
        }
        let level = tiles.to_level(options.tiles, |x, y, reason| sheet.error(x, y, reason))?;
        let is_guess =
            is_guess && tiles.walled_share() < 0.67 && level.reading == Some(Reading::Tiles);
        if is_guess && (has_walls_at_ends || !has_way_out(level.square_maze()?)) {
            let cause = "the grid has no outer wall, and either number could be it: name it with";
            return Err(ambiguous(cause, "wall 0|1"));
        }
        Ok(level)
    }
}
