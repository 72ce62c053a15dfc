//! What each symbol of a grid stands for, once its walls are known.

use super::sheet::{BySymbol, CHOSEN_START, PAD, Sheet, Symbol, is_blank};
use crate::{
    format::text::alphabet::{self, FLOORS},
    format::{ReadOptions, Tile, ambiguous},
    grid::MazeError,
};

struct Legend {
    tiles: BySymbol<Option<Tile>>,
    counts: BySymbol<usize>,
}

/// The tile that each symbol stands for. Of several possible starts, the first is chosen.
pub(super) fn meanings(
    sheet: &mut Sheet,
    options: &ReadOptions,
) -> Result<BySymbol<Tile>, MazeError> {
    let tiles = sheet.walls.map(|is_wall| is_wall.then_some(Tile::Wall));
    let counts = sheet.counts();
    let mut legend = Legend { tiles, counts };
    legend.apply_options(sheet, options)?;
    legend.find_way(sheet);
    if sheet.is_wall(b'*') {
        // DeepMind Lab's doors.
        legend.assign("HI", Tile::Way);
    }
    if options.exit.is_empty() {
        legend.find_exits(sheet.is_wall(b'%'));
    }
    let start = options.start.is_empty().then(|| legend.find_start());
    // A level may have several starts of any kind but these.
    if !matches!(start, Some("S" | "A" | "")) {
        legend.choose_start(sheet);
    }
    if matches!(start, Some("R" | "C")) {
        // Gymnasium's cells that are a start or a goal.
        legend.assign("C", options.unless_named(Tile::Exit));
    }
    if sheet.is_wall(b'%') {
        // Pacman's ghosts.
        legend.assign("1234", Tile::Way);
    }
    for symbol in 0..CHOSEN_START {
        let usual = sheet.character(symbol).and_then(alphabet::default_meaning);
        let usual = usual.map(|tile| options.unless_named(tile));
        let tile = &mut legend.tiles[usize::from(symbol)];
        *tile = tile.or(usual.filter(|usual| !usual.is_end()));
    }
    legend.tiles[usize::from(PAD)] = legend.tiles[usize::from(b' ')];
    legend.tiles[usize::from(CHOSEN_START)] = Some(Tile::Start);
    if (0..=Symbol::MAX).any(|symbol| legend.free(symbol) > 0)
        && let Some(at) = sheet.tiles.iter().position(|&it| legend.free(it) > 0)
    {
        let reason = alphabet::unknown(&sheet.name(sheet.tiles[at]));
        return Err(sheet.error(at % sheet.width, at / sheet.width, reason));
    }
    Ok(legend.tiles.map(|tile| tile.unwrap_or(Tile::Way)))
}

fn both_cases(letters: &str) -> impl Iterator<Item = Symbol> {
    let small = |c: u8| c.is_ascii_uppercase().then(|| c.to_ascii_lowercase());
    let cases = move |c: u8| [Some(c), small(c)];
    letters.bytes().flat_map(cases).flatten()
}

impl Legend {
    /// How often a symbol occurs, if it has no meaning yet.
    fn free(&self, symbol: Symbol) -> usize {
        let symbol = usize::from(symbol);
        self.tiles[symbol].map_or(self.counts[symbol], |_| 0)
    }

    fn count(&self, letters: &str) -> usize {
        both_cases(letters).map(|symbol| self.free(symbol)).sum()
    }

    /// Assigns a tile to each of the letters that has none yet.
    fn assign(&mut self, letters: &str, tile: Tile) {
        for symbol in both_cases(letters) {
            self.tiles[usize::from(symbol)].get_or_insert(tile);
        }
    }

    fn total(&self, tile: Tile) -> usize {
        let all = self.tiles.iter().zip(self.counts);
        let meant = all.filter(|(meaning, _)| **meaning == Some(tile));
        meant.map(|(_, count)| count).sum()
    }

    fn apply_options(&mut self, sheet: &Sheet, options: &ReadOptions) -> Result<(), MazeError> {
        let mut owners = [None; 256];
        for (flag, symbols, tile) in options.symbols() {
            let set = sheet.named_by(symbols);
            for symbol in (0..256).filter(|&symbol| set[symbol]) {
                if let Some(first) = owners[symbol].replace(flag) {
                    let reason = format!("both include {:?}", sheet.name(symbol as Symbol));
                    return Err(MazeError::conflict(first, flag, reason));
                }
                self.tiles[symbol] = Some(tile);
            }
            if !symbols.is_empty() && tile != Tile::Way && self.total(tile) == 0 {
                let cause = format!("the drawing has no {symbols:?}: check the value of");
                return Err(ambiguous(cause, flag));
            }
        }
        Ok(())
    }

    /// If no default symbol for open tiles is used, the commonest unassigned symbol is open.
    fn find_way(&mut self, sheet: &Sheet) {
        if self.tiles[usize::from(b'0')] == Some(Tile::Wall) {
            self.assign("1", Tile::Way);
        }
        let drawn = || (0..CHOSEN_START).filter(|&symbol| !is_blank(symbol));
        let commonest = drawn().max_by_key(|&symbol| self.free(symbol)).unwrap_or(0);
        let count = self.free(commonest);
        let mut floors = sheet.find_each(FLOORS).chain([b' ']);
        let has_way = self.total(Tile::Way) > 0 || floors.any(|floor| 2 * self.free(floor) > count);
        let is_most = 2 * count >= drawn().map(|symbol| self.free(symbol)).sum();
        // Gymnasium's marks may fill a grid of numbers, and half a block is half a wall.
        let is_numbers = self.counts[usize::from(b'1')] > 0;
        let marks = if is_numbers { "SGCR<>%" } else { "SG<>%▀▄" };
        let capital = commonest.to_ascii_uppercase();
        let is_mark = sheet.find_each(marks).any(|mark| mark == capital);
        if !has_way && is_most && count > 2 && !is_mark {
            self.tiles[usize::from(commonest)] = Some(Tile::Way);
        }
    }

    fn find_exits(&mut self, is_pacman_wall: bool) {
        let dots = self.count(".");
        let is_pacman = self.count("P") > 0 && self.count("S") == 0 && dots > 0;
        if is_pacman && is_pacman_wall && self.count("G") > 0 {
            // Pacman's ghosts.
            self.assign("G", Tile::Way);
        }
        // Where there is an exit already, `F` is floor.
        let has_exit = self.count("GE") > 0;
        self.assign("F", if has_exit { Tile::Way } else { Tile::Exit });
        self.assign("GE", Tile::Exit);
        if self.count("A") > 0 || self.count("B") == 1 && self.total(Tile::Exit) == 0 {
            self.assign("B", Tile::Exit);
        }
        if is_pacman && self.total(Tile::Exit) == 0 && dots == 1 {
            self.assign(".", Tile::Exit);
        }
    }

    /// The letter that marks the start, if one does.
    fn find_start(&mut self) -> &'static str {
        let mut letters = ["S", "P", "A", "R", "C"].into_iter();
        let letter = letters.find(|letter| self.count(letter) > 0);
        match letter {
            Some("S") => self.assign("SP", Tile::Start),
            Some(letter) => self.assign(letter, Tile::Start),
            None if self.count("2") == 1 && self.count("3") == 1 && self.total(Tile::Exit) == 0 => {
                self.assign("2", Tile::Start);
                self.assign("3", Tile::Exit);
            }
            None => {}
        }
        letter.unwrap_or("")
    }

    /// Keeps the first of several starts. The others become open tiles, but a `C` may be an exit.
    fn choose_start(&mut self, sheet: &mut Sheet) {
        let is_start = |tile: Option<Tile>| tile == Some(Tile::Start);
        let mut symbols = sheet.grid.tiles.iter_mut();
        let Some(first) = symbols.find(|symbol| is_start(self.tiles[usize::from(**symbol)])) else {
            return;
        };
        *first = CHOSEN_START;
        let tiles = self.tiles.iter_mut().zip(0..=Symbol::MAX);
        for (tile, symbol) in tiles.filter(|it| is_start(*it.0)) {
            *tile = Some(Tile::Way).filter(|_| !symbol.eq_ignore_ascii_case(&b'c'));
        }
    }
}
