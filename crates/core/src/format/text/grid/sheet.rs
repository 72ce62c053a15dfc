//! A grid of symbols, before it is known what they stand for.

use std::{fmt::Display, ops::Range};

use crate::{
    format::{
        Span, check_area,
        text::{
            alphabet::is_space,
            fields::{self, Split},
            rows::Rows,
        },
        tiles::rim,
    },
    grid::{Bits, MazeError},
};

/// An ASCII character as itself, and anything else as a number from 128 up.
pub(super) type Symbol = u8;

/// Fills out a short row.
pub(super) const PAD: Symbol = 0xff;

/// Stands for the one start that was chosen among several.
pub(super) const CHOSEN_START: Symbol = 0xfe;

const FIRST_NAMED: usize = 128;

pub(super) fn is_blank(symbol: Symbol) -> bool {
    symbol == b' ' || symbol == PAD
}

/// A value for each symbol.
pub(super) type BySymbol<T> = [T; 256];

/// A box of tiles.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) xs: Range<usize>,
    pub(super) ys: Range<usize>,
}

impl Area {
    /// Each tile of its edge, once.
    pub(super) fn rim(&self) -> impl Iterator<Item = (usize, usize)> {
        rim([self.xs.len(), self.ys.len()]).map(|[x, y]| (self.xs.start + x, self.ys.start + y))
    }

    pub(super) fn corners(&self) -> [(usize, usize); 4] {
        let (left, right) = (self.xs.start, self.xs.end - 1);
        let (top, bottom) = (self.ys.start, self.ys.end - 1);
        [(left, top), (right, top), (left, bottom), (right, bottom)]
    }

    /// The tiles within its rim.
    pub(super) fn inside(&self) -> usize {
        self.xs.len().saturating_sub(2) * self.ys.len().saturating_sub(2)
    }
}

/// The rows of a grid, and how they part into tiles.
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
        let numbers = filled()
            .take(4)
            .map(|row| split.tiles(row.text).next()?.parse::<u8>().ok());
        let numbers: Vec<u8> = numbers.flatten().collect();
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

pub(super) struct Sheet<'a> {
    pub(super) table: Table<'a>,
    pub(super) width: usize,
    pub(super) symbols: Vec<Symbol>,
    names: Vec<String>,
    /// The length of every row with its trailing spaces, if they all have one.
    pub(super) even_length: Option<usize>,
    /// Which of the table's rows are here.
    taken: Bits,
    /// Which of those lie below a blank row that is not.
    apart: Bits,
    /// Where the first tile lay before any was dropped, across and down.
    origin: [usize; 2],
    /// How far it was from there to the next.
    pitch: [usize; 2],
}

impl<'a> Sheet<'a> {
    /// Takes the rows that are not blank, and the blank ones that `keeps` says yes to. It is
    /// given the row, and how many that are not blank lie above it.
    pub(super) fn new(
        table: Table<'a>,
        mut keeps: impl FnMut(Span, usize) -> bool,
    ) -> Result<Self, MazeError> {
        // No table has more rows than bytes.
        let (split, count) = (table.split, table.rows.span.text.len() + 1);
        let (mut taken, mut apart) = (Bits::default(), Bits::default());
        let (mut filled, mut height, mut width, mut lengths) = (0, 0, 0, (usize::MAX, 0));
        for (number, row) in table.iter().enumerate() {
            let text = split.trim_end(row.text);
            if !text.is_empty() {
                let length = split.count(row.text);
                lengths = (lengths.0.min(length), lengths.1.max(length));
                (filled, width) = (filled + 1, width.max(split.count(text)));
            } else if !keeps(row, filled) {
                apart.set(height, count + 1, height > 0);
                continue;
            }
            taken.set(number, count, true);
            height += 1;
        }
        if width == 0 {
            let reason = "found no maze: these rows are all blank";
            return Err(table.rows.span.error(0, reason));
        }
        let even_length = Some(lengths.0).filter(|&length| length == lengths.1);
        let width = even_length.unwrap_or(width);
        check_area("the drawing", width as u64, height as u64)?;
        let mut sheet = Self {
            table,
            width,
            symbols: vec![PAD; width * height],
            names: Vec::new(),
            even_length,
            taken,
            apart,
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
            self.symbols[at..][..row.text.len()].copy_from_slice(row.text.as_bytes());
            return Ok(());
        }
        for (at, tile) in (at..).zip(split.tiles(row.text)) {
            if let &[ascii] = tile.as_bytes() {
                self.symbols[at] = ascii;
                continue;
            }
            let name = fields::symbol(tile).unwrap_or(tile.into());
            self.symbols[at] = match name.chars().all(is_space) {
                true => b' ',
                false => self
                    .find(&name)
                    .or_else(|| self.add(&name))
                    .ok_or_else(|| {
                        row.part(tile)
                            .error(0, "there are too many kinds of tile here for a maze")
                    })?,
            };
        }
        Ok(())
    }

    fn add(&mut self, name: &str) -> Option<Symbol> {
        self.names.push(name.into());
        Some((FIRST_NAMED + self.names.len() - 1) as Symbol).filter(|&symbol| symbol < CHOSEN_START)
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

    /// Its spelling, cut short if it is a whole sentence.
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

    pub(super) fn height(&self) -> usize {
        self.symbols.len() / self.width
    }

    pub(super) fn whole(&self) -> Area {
        let (xs, ys) = (0..self.width, 0..self.height());
        Area { xs, ys }
    }

    pub(super) fn at(&self, (x, y): (usize, usize)) -> Symbol {
        self.symbols[y * self.width + x]
    }

    pub(super) fn line(&self, y: usize) -> &[Symbol] {
        &self.symbols[y * self.width..][..self.width]
    }

    /// The lines of an area.
    pub(super) fn lines(&self, area: &Area) -> impl Iterator<Item = &[Symbol]> {
        area.ys.clone().map(|y| &self.line(y)[area.xs.clone()])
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
    pub(super) fn is_apart(&self, y: usize) -> bool {
        y > 0 && self.apart.get(self.number(y))
    }

    /// How often each symbol occurs.
    pub(super) fn counts(&self) -> BySymbol<usize> {
        // Several tables, so that a run of one symbol does not wait on one counter.
        let mut tables = [[0; 256]; 4];
        for (at, &symbol) in self.symbols.iter().enumerate() {
            tables[at % 4][usize::from(symbol)] += 1;
        }
        std::array::from_fn(|symbol| tables.iter().map(|table| table[symbol]).sum())
    }

    /// The smallest box that holds every symbol that is `wanted`.
    pub(super) fn bounds(&self, wanted: impl Fn(Symbol) -> bool) -> Option<Area> {
        let is_wanted = |symbol: &Symbol| wanted(*symbol);
        let top = self.symbols.iter().position(is_wanted)? / self.width;
        let bottom = self.symbols.iter().rposition(is_wanted)? / self.width;
        let (mut left, mut right) = (self.width, 0);
        for line in (top..=bottom).map(|y| self.line(y)) {
            left = line[..left].iter().position(is_wanted).unwrap_or(left);
            let last = line[right..].iter().rposition(is_wanted);
            right += last.map_or(0, |x| x + 1);
        }
        let (xs, ys) = (left..right, top..bottom + 1);
        Some(Area { xs, ys })
    }

    /// The box of all that is not blank.
    pub(super) fn drawn(&self) -> Area {
        (self.bounds(|symbol| !is_blank(symbol))).unwrap_or(self.whole())
    }

    /// Keeps the first tile of each block of `step` tiles, across and down, in an area.
    pub(super) fn resample(&mut self, area: &Area, step: [usize; 2]) {
        if *area == self.whole() && step == [1; 2] {
            return;
        }
        let mut count = 0;
        for y in area.ys.clone().step_by(step[1]) {
            for x in area.xs.clone().step_by(step[0]) {
                self.symbols[count] = self.symbols[y * self.width + x];
                count += 1;
            }
        }
        self.symbols.truncate(count);
        self.width = area.xs.len().div_ceil(step[0]);
        for (axis, first) in [area.xs.start, area.ys.start].into_iter().enumerate() {
            self.origin[axis] += first * self.pitch[axis];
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
        let tile = self.table.split.tiles(row.text).nth(x);
        match tile {
            Some(tile) => row.part(tile).error(0, reason),
            None => row.error(row.len(), reason),
        }
    }
}
