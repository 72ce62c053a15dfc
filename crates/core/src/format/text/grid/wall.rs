//! Which symbols are the wall.

use super::{
    frame::gaps,
    sheet::{BySymbol, PAD, Sheet, Symbol, is_blank},
};
use crate::format::{
    Area, ReadOptions, area,
    text::alphabet::{FLOORS, ROUTES, WALLS, default_meaning},
};

/// The symbols that the options name, or else the symbol of the outer wall.
pub(super) fn find(sheet: &Sheet, options: &ReadOptions) -> BySymbol<bool> {
    let mut walls = sheet.named_by(options.wall);
    walls[usize::from(PAD)] = walls[usize::from(b' ')];
    if !options.wall.is_empty() {
        return walls;
    }
    let taken = [options.way, options.start, options.exit].map(|symbols| sheet.named_by(symbols));
    let is_free =
        |symbol: Symbol| !is_blank(symbol) && !taken.iter().any(|set| set[usize::from(symbol)]);
    let is_drawn = |symbol| is_free(symbol) && symbol != b'.';
    let drawn = sheet.bounds(is_drawn);
    let chosen = (drawn.as_ref()).and_then(|area| choose(sheet, area, is_drawn));
    if let Some((wall, area)) = chosen.zip(drawn) {
        walls[usize::from(wall)] = true;
        // Posts may have a symbol of their own, as in `+#+#+`.
        walls[usize::from(b'+')] |= sheet.corners(&area) == [b'+'; 4];
    } else if !options.way.is_empty() && is_free(b'0') && sheet.has(b'0') {
        walls[usize::from(b'0')] = true;
    } else if let Some(dots) = sheet.bounds(|symbol| symbol == b'.' && is_free(symbol)) {
        walls[usize::from(b'.')] =
            sheet.has_in(&dots, b' ') && gaps(sheet, &dots, |symbol| symbol == b'.').is_some();
    }
    walls
}

fn choose(sheet: &Sheet, area: &Area, is_drawn: impl Fn(Symbol) -> bool) -> Option<Symbol> {
    let commonest = |counts: &BySymbol<usize>, wanted: &dyn Fn(Symbol) -> bool| {
        let found =
            (0..=Symbol::MAX).filter(|&s| counts[usize::from(s)] > 0 && is_drawn(s) && wanted(s));
        found.max_by_key(|&symbol| counts[usize::from(symbol)])
    };
    let is_in = |set: &str, symbol| sheet.character(symbol).is_some_and(|c| set.contains(c));
    let has_plain_ways = || sheet.has_in(area, b' ') || sheet.has_in(area, b'.');
    let is_unusual = |it: Symbol| sheet.character(it).and_then(default_meaning).is_none();

    let border = || area::border(area.clone()).map(|at| sheet.get(at));
    let mut on_border = [0; 256];
    border().for_each(|symbol| on_border[usize::from(symbol)] += 1);
    let outer = commonest(&on_border, &|_| true)?;
    // Two lines may be all that is left of a corridor.
    let is_large = area[0].len() > 2 && area[1].len() > 1;
    let is_framed = is_large && gaps(sheet, area, |symbol| symbol == outer).is_some();
    if is_framed && (!is_in(FLOORS, outer) || has_plain_ways()) {
        return Some(outer);
    }
    let counts = sheet.counts();
    let count = |symbol: Symbol| counts[usize::from(symbol)];
    // A lone `X` marks a spot, if something else could be the wall.
    let is_enough = |symbol| count(symbol) > usize::from(is_unusual(outer) && symbol != outer);
    let is_outline = is_in(ROUTES, outer) && on_border[usize::from(outer)] > 4 && has_plain_ways();
    // In a drawing with spaces, even a symbol that is usually open is the wall.
    let has_space = |line: &[Symbol]| line.trim_ascii().contains(&b' ');
    let is_outline = is_outline || is_in(FLOORS, outer) && sheet.lines_in(area).any(has_space);
    let mut usual = sheet.find_each(WALLS);
    let wall = (usual.find(|&symbol| is_drawn(symbol) && is_enough(symbol)))
        .or(Some(outer).filter(|_| is_unusual(outer) || is_outline))
        .or(commonest(&counts, &is_unusual))?;
    let is_number = sheet.name(wall).parse::<f64>().is_ok();
    if wall == b'0' || !is_drawn(b'0') || count(b'0') == 0 || !is_number {
        return Some(wall);
    }
    // Grids of numbers are drawn both ways round, and a frame of zeros may be a margin.
    let inner = sheet.bounds(|symbol| symbol == wall)?;
    let is_closed = border().all(|symbol| symbol == b'0');
    let is_margin =
        is_closed && matches!(gaps(sheet, &inner, |symbol| symbol == wall), Some(0 | 2));
    let others = area::len(area) - count(b'0');
    let is_dense = || 2 * others >= area::inner_len(area) && is_connected(sheet, area, others);
    let is_zero = is_framed && outer == b'0' && !is_margin && is_dense();
    Some(if is_zero { b'0' } else { wall })
}

/// Whether the `others`, the non-zero tiles, have enough adjacent pairs to be connected passages.
/// Obstacles in an open field do not.
fn is_connected(sheet: &Sheet, area: &Area, others: usize) -> bool {
    let is_other =
        |[x, y]: [usize; 2]| x < area[0].end && y < area[1].end && sheet.get([x, y]) != b'0';
    let neighbors = |[x, y]: [usize; 2]| [[x + 1, y], [x, y + 1]];
    let tiles = area::points(area.clone()).filter(|&at| is_other(at));
    let joints = tiles.flat_map(neighbors).filter(|&at| is_other(at)).count();
    // A large maze may have a few sealed regions.
    joints + 1 + others / 20 >= others
}
