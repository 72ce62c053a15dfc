//! The outer wall, and what lies outside it.

use super::sheet::{BySymbol, Sheet, Symbol, is_blank};
use crate::format::{
    Area, ReadOptions, Tile, area,
    text::alphabet::{self, FLOORS},
};

/// With more marks than this outside the walls, the outside is a part of the level.
const MAX_MARKS_OUTSIDE: usize = 64;

/// The number of tiles on an area's border that are not wall, and the number of all.
fn count_border(sheet: &Sheet, area: &Area, is_wall: impl Fn(Symbol) -> bool) -> (usize, usize) {
    let border = || area::border(area.clone());
    let gaps = border().filter(|&at| !is_wall(sheet.get(at)));
    (gaps.count(), border().count())
}

/// The number of gaps in an area's border, if that border is an outer wall.
pub(super) fn gaps(sheet: &Sheet, area: &Area, is_wall: impl Fn(Symbol) -> bool) -> Option<usize> {
    let (gaps, all) = count_border(sheet, area, &is_wall);
    (sheet.corners(area).into_iter().all(is_wall) && 3 * gaps <= all).then_some(gaps)
}

/// Crops to the outer wall, if there is one and only margin lies outside it. Returns whether so.
pub(super) fn crop_to_frame(sheet: &mut Sheet, options: &ReadOptions) -> bool {
    let is_wall = |symbol| sheet.is_wall(symbol);
    let is_large = |[xs, ys]: &Area| xs.len() > 2 && ys.len() > 1;
    let Some(frame) = sheet.bounds(is_wall).filter(is_large) else {
        return false;
    };
    let ([xs, ys], gaps) = (&frame, gaps(sheet, &frame, is_wall));
    let has_posts = |y| sheet.has_posts(&sheet.line(y)[xs.clone()]);
    if gaps.is_none() && !(has_posts(ys.start) && has_posts(ys.end - 1)) {
        return false;
    }
    let ways = sheet.named_by(options.way);
    let meanings: BySymbol<_> = std::array::from_fn(|symbol| match ways[symbol] {
        true => Some(Tile::Way),
        false => alphabet::meaning(sheet.character(symbol as Symbol)?, options),
    });
    let is_way = |it: Symbol| !is_wall(it) && meanings[usize::from(it)] == Some(Tile::Way);
    // A block of wall in an open field is not a maze with a margin.
    let has_way = sheet.lines_in(&frame).flatten().any(|&it| !is_wall(it));
    let is_hollow = has_way || ys.clone().skip(1).any(|y| sheet.is_below_blank(y));
    // Walls with many gaps are a frame only if open tiles surround them. Else they are obstacles.
    let drawn = sheet.drawn();
    let is_surrounded = area::surrounds(&drawn, &frame);
    let has_few_gaps =
        gaps.is_some_and(|it| it <= 2 || 4 * it <= area::border(frame.clone()).count());
    let has_margin = is_hollow && (has_few_gaps || is_surrounded) && area::inner_len(&frame) > 0;
    let mut marks = Vec::new();
    for y in 0..sheet.height {
        let inside = if ys.contains(&y) { xs.clone() } else { 0..0 };
        for x in (0..inside.start).chain(inside.end..sheet.width) {
            let symbol = sheet.get([x, y]);
            if is_blank(symbol) || has_margin && is_way(symbol) {
                continue;
            }
            // A mark that faces a gap belongs in it.
            let gap = [x.clamp(xs.start, xs.end - 1), y.clamp(ys.start, ys.end - 1)];
            let is_end = meanings[usize::from(symbol)].is_some_and(Tile::is_end);
            let is_taken = marks.iter().any(|&(at, mark)| at == gap && mark != symbol);
            if !is_end || !is_way(sheet.get(gap)) || is_taken || marks.len() == MAX_MARKS_OUTSIDE {
                return false;
            }
            marks.push((gap, symbol));
        }
    }
    for (gap, symbol) in marks {
        sheet.grid.set(gap, symbol);
    }
    sheet.resample(&frame, [1; 2]);
    true
}

/// Whether spaces are open tiles, and not only indentation.
pub(super) fn has_open_spaces(sheet: &Sheet, options: &ReadOptions) -> bool {
    if options.meaning(' ').or(options.meaning('.')).is_some() {
        return options.meaning(' ').is_some();
    }
    sheet.has_in(&sheet.drawn(), b' ') || !sheet.find_each(FLOORS).any(|floor| sheet.has(floor))
}

/// Drops the blank columns beside a drawing with no outer wall, unless they are open tiles.
pub(super) fn crop_open_sides(sheet: &mut Sheet, options: &ReadOptions) {
    let drawn = sheet.drawn();
    let blanks = [drawn[0].start, sheet.width - drawn[0].end];
    if blanks == [0; 2] || options.meaning(' ').is_some() {
        return;
    }
    // An outer wall may have gaps at its corners.
    let (gaps, all) = count_border(sheet, &drawn, |symbol| sheet.is_wall(symbol));
    let is_walled = area::inner_len(&drawn) >= 9 && 5 * gaps < all;
    let is_open = !is_walled && has_open_spaces(sheet, options);
    // One column is more likely to be open tiles, and several to be indentation.
    let [left, right] = blanks.map(|columns| usize::from(is_open && columns == 1));
    let xs = drawn[0].start - left..drawn[0].end + right;
    sheet.resample(&[xs, 0..sheet.height], [1; 2]);
}
