//! Drawings that take more than one character a tile.

use super::sheet::{Sheet, Symbol, is_blank};
use crate::format::{area, gcd};

/// The maximum width of a tile, in characters.
const MAX_WIDTH: usize = 4;

/// Drops the spaces between tiles, as in `# # . #`.
pub(super) fn remove_spacing(sheet: &mut Sheet) {
    let (drawn, mut pitch) = (sheet.drawn(), 0);
    for line in sheet.lines_in(&drawn) {
        for x in (0..line.len()).filter(|&x| !is_blank(line[x])) {
            pitch = gcd(pitch, x);
            if pitch == 1 {
                return;
            }
        }
    }
    // The posts of one or two cells with gaps above and below look the same.
    let ([xs, ys], corners) = (&drawn, sheet.corners(&drawn));
    let post = corners[0];
    let is_plain = || sheet.tiles.iter().all(|&it| it == post || is_blank(it));
    let is_wide = xs.len() > 3 * pitch || xs.len() > 2 * pitch && !is_plain();
    // A few tiles in an open field may fall on even columns by chance.
    let has_blank = |line: &[Symbol]| line.iter().step_by(pitch).any(|&it| is_blank(it));
    let is_full = || !sheet.lines_in(&drawn).any(has_blank);
    let has_corners = !is_blank(post) && corners == [post; 4];
    let may_be_spaced = (2..=MAX_WIDTH).contains(&pitch) && is_wide && ys.len() > 1;
    if may_be_spaced && (has_corners || sheet.has(b'.') || is_full()) {
        let area = [xs.start % pitch..sheet.width, 0..sheet.height];
        sheet.resample(&area, [pitch, 1]);
    }
}

/// Makes one tile of each block, in a framed drawing whose tiles are doubled, as in `██  ██`.
pub(super) fn downscale(sheet: &mut Sheet) {
    let is_wall = |symbol: &Symbol| sheet.is_wall(*symbol);
    let is_mixed = |line: &[Symbol]| line.iter().any(is_wall) && !line.iter().all(is_wall);
    if !sheet.lines().any(is_mixed) {
        return;
    }
    let divides = |step: usize, length: usize| length.is_multiple_of(step) && length >= 3 * step;
    let steps = |most: usize, length| (2..=most).rev().filter(move |&it| divides(it, length));
    let is_one_tile = |block: &[Symbol]| {
        let mut marks = block.iter().filter(|&&symbol| weight(symbol) > 1);
        let first = marks.next();
        let is_alike = block.iter().all(|it| is_wall(it) == is_wall(&block[0]));
        is_alike && marks.all(|mark| Some(mark) == first)
    };
    let divides_tiles = |&step: &usize| sheet.tiles.chunks(step).all(is_one_tile);
    let Some(across) = steps(MAX_WIDTH, sheet.width).find(divides_tiles) else {
        return;
    };
    let row = |y| sheet.line(y).iter().map(is_wall);
    let repeats = |step| (0..sheet.height).all(|y| y % step == 0 || row(y).eq(row(y - 1)));
    let down = steps(across, sheet.height).find(|&step| repeats(step));
    let down = down.unwrap_or(1);
    for [x, y] in area::points(sheet.whole()) {
        let (first, symbol) = ([x - x % across, y - y % down], sheet.get([x, y]));
        if weight(symbol) > weight(sheet.get(first)) {
            sheet.grid.set(first, symbol);
        }
    }
    sheet.resample(&sheet.whole(), [across, down]);
}

/// A symbol's priority within a block: a mark overrides a floor or a route, and those a space.
fn weight(symbol: Symbol) -> u8 {
    match symbol {
        _ if is_blank(symbol) => 0,
        b'.' | b'+' | b'*' | b'o' | b'O' | b'0' | b'1' | b'-' | b'_' | 128.. => 1,
        _ => 2,
    }
}
