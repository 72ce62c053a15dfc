//! The outer wall, and what lies outside it.

use std::ops::Range;

use super::{
    legend::named,
    sheet::{Area, BySymbol, Sheet, Symbol, is_blank},
};
use crate::format::{
    ReadOptions, Tile,
    text::alphabet::{self, FLOORS},
};

/// More marks than this outside the walls make that a part of the level.
const MARKS_OUTSIDE: usize = 64;

/// The tiles that are not wall in the rim of an area, if that rim is an outer wall.
pub(super) fn gaps(sheet: &Sheet, area: &Area, is_wall: impl Fn(Symbol) -> bool) -> Option<usize> {
    let is_wall = |at| is_wall(sheet.at(at));
    let (all, gaps) = (area.rim()).fold((0, 0), |(all, gaps), at| {
        (all + 1, gaps + usize::from(!is_wall(at)))
    });
    (area.corners().into_iter().all(is_wall) && 3 * gaps <= all).then_some(gaps)
}

/// Drops what lies outside the outer wall, if there is one and that is only margin.
pub(super) fn crop_to_frame(
    sheet: &mut Sheet,
    walls: &BySymbol<bool>,
    options: &ReadOptions,
) -> bool {
    let is_wall = |symbol: Symbol| walls[usize::from(symbol)];
    let is_large = |it: &Area| it.xs.len() > 2 && it.ys.len() > 1;
    let Some(frame) = sheet.bounds(is_wall).filter(is_large) else {
        return false;
    };
    let posts = || frame.xs.clone().step_by(2);
    let has_posts = |y| frame.xs.len() % 2 == 1 && posts().all(|x| is_wall(sheet.at((x, y))));
    if gaps(sheet, &frame, is_wall).is_none()
        && !(has_posts(frame.ys.start) && has_posts(frame.ys.end - 1))
    {
        return false;
    }
    let ways = named(sheet, options.way);
    let meanings: BySymbol<_> =
        std::array::from_fn(|symbol| match sheet.character(symbol as Symbol) {
            _ if ways[symbol] => Some(Tile::Way),
            c => c.and_then(|c| options.meaning(c).or_else(|| alphabet::usual(c))),
        });
    let is_way =
        |symbol: Symbol| !is_wall(symbol) && meanings[usize::from(symbol)] == Some(Tile::Way);
    // A block of wall in an open field is no maze with a margin.
    let has_way = sheet.lines(&frame).flatten().any(|&it| !is_wall(it));
    let is_hollow = has_way || frame.ys.clone().skip(1).any(|y| sheet.is_apart(y));
    // Walls with many gaps are a frame only if the ways go all round them. Else they stand in a field.
    let drawn = sheet.drawn();
    let is_surrounded = drawn.xs.start < frame.xs.start
        && drawn.ys.start < frame.ys.start
        && frame.xs.end < drawn.xs.end
        && frame.ys.end < drawn.ys.end;
    let is_sound = gaps(sheet, &frame, is_wall)
        .is_some_and(|gaps| gaps <= 2 || 4 * gaps <= frame.rim().count());
    let is_hollow = is_hollow && (is_sound || is_surrounded);
    let mut marks = Vec::new();
    for y in 0..sheet.height() {
        let inside = [0..0, frame.xs.clone()][usize::from(frame.ys.contains(&y))].clone();
        for x in (0..inside.start).chain(inside.end..sheet.width) {
            let symbol = sheet.at((x, y));
            if is_blank(symbol) || is_hollow && frame.inside() > 0 && is_way(symbol) {
                continue;
            }
            // A mark that faces a gap belongs in it.
            let clamp = |at: usize, to: &Range<usize>| at.clamp(to.start, to.end - 1);
            let gap = (clamp(x, &frame.xs), clamp(y, &frame.ys));
            let meaning = meanings[usize::from(symbol)];
            let is_end = matches!(meaning, Some(Tile::Start | Tile::Exit));
            let at = gap.1 * sheet.width + gap.0;
            let is_taken = marks
                .iter()
                .any(|&(other, mark)| other == at && mark != symbol);
            if !is_end || !is_way(sheet.at(gap)) || is_taken || marks.len() == MARKS_OUTSIDE {
                return false;
            }
            marks.push((at, symbol));
        }
    }
    marks
        .into_iter()
        .for_each(|(at, symbol)| sheet.symbols[at] = symbol);
    sheet.resample(&frame, [1; 2]);
    true
}

/// Whether spaces are ways, and not only indentation.
pub(super) fn has_open_spaces(sheet: &Sheet, options: &ReadOptions) -> bool {
    if options.meaning(' ').or(options.meaning('.')).is_some() {
        return options.meaning(' ').is_some();
    }
    sheet.lines(&sheet.drawn()).any(|line| line.contains(&b' '))
        || !(sheet.find_each(FLOORS)).any(|floor| sheet.symbols.contains(&floor))
}

/// Decides on the blank columns beside a drawing that has no outer wall.
pub(super) fn crop_open_sides(sheet: &mut Sheet, walls: &BySymbol<bool>, options: &ReadOptions) {
    let drawn = sheet.drawn();
    let blanks = [drawn.xs.start, sheet.width - drawn.xs.end];
    if blanks == [0; 2] || options.meaning(' ').is_some() {
        return;
    }
    // An outer wall may have gaps at its corners.
    let ways = drawn.rim().filter(|&at| !walls[usize::from(sheet.at(at))]);
    let is_walled = drawn.inside() >= 9 && 5 * ways.count() < drawn.rim().count();
    let is_open = !is_walled && has_open_spaces(sheet, options);
    // One column is likelier to be a way, and more to be indentation.
    let [left, right] = blanks.map(|columns| usize::from(is_open && columns == 1));
    let mut area = sheet.whole();
    area.xs = drawn.xs.start - left..drawn.xs.end + right;
    sheet.resample(&area, [1; 2]);
}
