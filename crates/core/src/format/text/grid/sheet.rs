//! A grid of symbols, before it is known what they stand for.

use std::fmt::Display;

use derive_more::Deref;

use crate::{
    format::text::{Rows, Split, alphabet::is_space, fields},
    format::{Area, Span, Symbols, Tiles, check_area, tiles::has_posts},
    grid::{Bits, MazeError},
};

/// An ASCII character as itself, and anything else as a number from 128 up.
pub(super) type Symbol = u8;

/// Pads a short row.
pub(super) const PAD: Symbol = 0xff;

/// Stands for the one start that was chosen among several.
pub(super) const CHOSEN_START: Symbol = 0xfe;

const FIRST_NAMED: usize = 128;

pub(super) fn is_blank(symbol: Symbol) -> bool {
    symbol == b' ' || symbol == PAD
}

/// A value for each symbol.
pub(super) type BySymbol<T> = [T; 256];

/// The rows of a grid, and how they split into tiles.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    rows: Rows<'a>,
    pub(super) split: Split,
    /// The bytes of indentation up to its last tab. Spaces may be tiles.
    tabs: usize,
    /// Whether each row starts with its number, as pandas writes it.
    is_numbered: bool,
}

impl<'a> Table<'a> {
    pub(super) fn new(rows: Rows<'a>, split: Split) -> Self {
        let filled = || rows.iter().filter(|row| !split.is_blank(row.text));
        let first = filled().next().map_or("", |row| row.text);
        let tabs = match split {
            Split::Characters if first.contains('\t') => {
                first[..rows.indent()].rfind('\t').map_or(0, |at| at + 1)
            }
            _ => 0,
        };
        let number = |row: Span| split.tiles(row.text).next()?.parse::<u8>().ok();
        let numbers = Vec::from_iter(filled().take(4).filter_map(number));
        let counts_up = matches!(
            numbers[..],
            [0, 1, 2] | [1, 2, 3] | [0, 1, 2, 3] | [1, 2, 3, 4]
        );
        Self {
            rows,
            split,
            tabs,
            is_numbered: counts_up && split != Split::Characters,
        }
    }

    /// Every row, blank ones too.
    pub(super) fn iter(self) -> impl Iterator<Item = Span<'a>> {
        self.rows.iter().map(move |row| {
            let rest = match self.split {
                _ if !self.is_numbered => row.text.get(self.tabs..),
                Split::At(between) => row.text.split_once(between).map(|(_, rest)| rest),
                _ => (row.text.trim_start().split_once(char::is_whitespace)).map(|(_, rest)| rest),
            };
            row.part(rest.unwrap_or(row.text))
        })
    }
}

#[derive(Deref)]
pub(super) struct Sheet<'a> {
    pub(super) table: Table<'a>,
    /// The lines of all floors.
    #[deref]
    pub(super) grid: Tiles<Symbol>,
    /// The symbols that are wall, once they are known.
    pub(super) walls: BySymbol<bool>,
    /// Whether it has been cropped to an outer wall.
    pub(super) is_framed: bool,
    names: Vec<String>,
    /// The length of every row with its trailing spaces, if they all have one.
    pub(super) even_length: Option<usize>,
    /// Which of the table's rows are here.
    taken: Bits,
    /// Which of those rows lie below a dropped blank row.
    below_blank: Bits,
    /// The column and row of the first tile before cropping, for error messages.
    origin: [usize; 2],
    /// The columns and rows from one tile to the next before resampling.
    pitch: [usize; 2],
}

impl<'a> Sheet<'a> {
    /// Takes every non-blank row, and each blank row for which `keeps` returns true, given the
    /// row and the number of non-blank rows above it.
    pub(super) fn new(
        table: Table<'a>,
        mut keeps: impl FnMut(Span, usize) -> bool,
    ) -> Result<Self, MazeError> {
        // No table has more rows than bytes.
        let (split, count) = (table.split, table.rows.span.text.len() + 1);
        let (mut taken, mut below_blank) = (Bits::default(), Bits::default());
        let (mut filled, mut height, mut width, mut lengths) = (0, 0, 0, (usize::MAX, 0));
        for (number, row) in table.iter().enumerate() {
            let text = split.trim_end(row.text);
            if !text.is_empty() {
                let length = split.count(row.text);
                lengths = (lengths.0.min(length), lengths.1.max(length));
                (filled, width) = (filled + 1, width.max(split.count(text)));
            } else if !keeps(row, filled) {
                below_blank.set(height, count + 1, height > 0);
                continue;
            }
            taken.set(number, count, true);
            height += 1;
        }
        if width == 0 {
            let reason = "found no maze: all of these rows are blank";
            return Err(table.rows.span.error(0, reason));
        }
        let even_length = Some(lengths.0).filter(|&length| length == lengths.1);
        let width = even_length.unwrap_or(width);
        check_area("the drawing", width as u64, height as u64)?;
        let mut sheet = Self {
            table,
            grid: Tiles::new([width, height], vec![PAD; width * height]),
            walls: [false; 256],
            is_framed: false,
            names: Vec::new(),
            even_length,
            taken,
            below_blank,
            origin: [0; 2],
            pitch: [1; 2],
        };
        let mut at = 0;
        for (number, row) in table.iter().enumerate() {
            if sheet.taken.get(number) {
                sheet.fill(row.part(split.trim_end(row.text)), at)?;
                at += width;
            }
        }
        Ok(sheet)
    }

    fn fill(&mut self, row: Span, at: usize) -> Result<(), MazeError> {
        let split = self.table.split;
        if row.text.is_empty() || split == Split::Characters && row.text.is_ascii() {
            self.grid.tiles[at..][..row.text.len()].copy_from_slice(row.text.as_bytes());
            return Ok(());
        }
        for (at, tile) in (at..).zip(split.tiles(row.text)) {
            self.grid.tiles[at] = match tile.as_bytes() {
                &[ascii] => ascii,
                _ => self.intern(row.part(tile))?,
            };
        }
        Ok(())
    }

    /// The symbol for a tile's text, which is added if it is new.
    fn intern(&mut self, tile: Span) -> Result<Symbol, MazeError> {
        let name = fields::symbol(tile.text).unwrap_or(tile.text.into());
        let new = (FIRST_NAMED + self.names.len()) as Symbol;
        if name.chars().all(is_space) {
            return Ok(b' ');
        } else if let Some(known) = self.find(&name) {
            return Ok(known);
        } else if new == CHOSEN_START {
            return Err(tile.error(0, "found more than 126 kinds of tile: is this a maze?"));
        }
        self.names.push(name.into());
        Ok(new)
    }

    /// The symbol of this spelling, if it is ASCII or on the sheet.
    pub(super) fn find(&self, name: &str) -> Option<Symbol> {
        match name.as_bytes() {
            &[ascii] => Some(ascii),
            _ => (self.names.iter().position(|known| known == name))
                .map(|at| (FIRST_NAMED + at) as Symbol),
        }
    }

    /// The symbols of those characters that may be on the sheet.
    pub(super) fn find_each(&self, characters: &str) -> impl Iterator<Item = Symbol> {
        (characters.matches(|_| true)).filter_map(|c| self.find(c))
    }

    /// The symbols that an option names: a number of several characters, or else each character.
    pub(super) fn named_by(&self, option: Symbols) -> BySymbol<bool> {
        let mut set = [false; 256];
        let mut add = |symbol| set[usize::from(symbol)] = true;
        match self.find(option.as_str()) {
            Some(whole) => add(whole),
            None => self.find_each(option.as_str()).for_each(add),
        }
        set
    }

    /// A symbol's text, truncated for error messages.
    pub(super) fn name(&self, symbol: Symbol) -> String {
        match usize::from(symbol).checked_sub(FIRST_NAMED) {
            None => char::from(symbol).into(),
            Some(at) => format!("{:.24}", self.names.get(at).map_or(" ", String::as_str)),
        }
    }

    /// The symbol's character, unless it is a number of several.
    pub(super) fn character(&self, symbol: Symbol) -> Option<char> {
        match usize::from(symbol).checked_sub(FIRST_NAMED) {
            None => Some(symbol.into()),
            Some(at) => self.names.get(at).map_or(Some(' '), |it| it.parse().ok()),
        }
    }

    pub(super) fn is_wall(&self, symbol: Symbol) -> bool {
        self.walls[usize::from(symbol)]
    }

    pub(super) fn has_posts(&self, line: &[Symbol]) -> bool {
        has_posts(line, |symbol| self.is_wall(symbol))
    }

    pub(super) fn has(&self, symbol: Symbol) -> bool {
        self.tiles.contains(&symbol)
    }

    pub(super) fn has_in(&self, area: &Area, symbol: Symbol) -> bool {
        self.lines_in(area).any(|line| line.contains(&symbol))
    }

    pub(super) fn corners(&self, [xs, ys]: &Area) -> [Symbol; 4] {
        let (left, right, top, bottom) = (xs.start, xs.end - 1, ys.start, ys.end - 1);
        [[left, top], [right, top], [left, bottom], [right, bottom]].map(|at| self.get(at))
    }

    /// A row's length without its trailing spaces.
    pub(super) fn length(&self, y: usize) -> usize {
        let last = self.line(y).iter().rposition(|&symbol| symbol != PAD);
        last.map_or(0, |x| x + 1)
    }

    /// The number of a row among those that were taken.
    pub(super) fn number(&self, y: usize) -> usize {
        self.origin[1] + y * self.pitch[1]
    }

    /// Whether a blank line was dropped between this row and the one above.
    pub(super) fn is_below_blank(&self, y: usize) -> bool {
        y > 0 && self.below_blank.get(self.number(y))
    }

    /// The rows that lie below a dropped blank line.
    pub(super) fn breaks(&self) -> impl Iterator<Item = usize> + Clone {
        (1..self.height).filter(|&y| self.is_below_blank(y))
    }

    /// How often each symbol occurs.
    pub(super) fn counts(&self) -> BySymbol<usize> {
        // Several tables, so that a run of one symbol does not wait on one counter.
        let mut tables = [[0; 256]; 4];
        for (at, &symbol) in self.tiles.iter().enumerate() {
            tables[at % 4][usize::from(symbol)] += 1;
        }
        std::array::from_fn(|symbol| tables.iter().map(|table| table[symbol]).sum())
    }

    /// The bounding box of the tiles that are not blank.
    pub(super) fn drawn(&self) -> Area {
        (self.bounds(|symbol| !is_blank(symbol))).unwrap_or(self.whole())
    }

    /// Keeps the first tile of each block of `step` tiles, across and down, in an area.
    pub(super) fn resample(&mut self, area: &Area, step: [usize; 2]) {
        if *area == self.whole() && step == [1; 2] {
            return;
        }
        self.grid = self.sampled(area, step);
        for axis in 0..2 {
            self.origin[axis] += area[axis].start * self.pitch[axis];
            self.pitch[axis] *= step[axis];
        }
    }

    /// The text of a row.
    pub(super) fn row(&self, y: usize) -> Span<'a> {
        let number = self.taken.ones().nth(self.number(y)).unwrap_or(0);
        let row = self.table.iter().nth(number);
        row.unwrap_or(self.table.rows.span)
    }

    /// An error at a tile.
    pub(super) fn error(&self, x: usize, y: usize, reason: impl Display) -> MazeError {
        let row = self.row(y);
        let x = self.origin[0] + x * self.pitch[0];
        match self.table.split.tiles(row.text).nth(x) {
            Some(tile) => row.part(tile).error(0, reason),
            None => row.error(row.len(), reason),
        }
    }
}
