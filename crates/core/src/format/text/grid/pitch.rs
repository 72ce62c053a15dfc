//! Drawings that take more than one character a tile.

use super::sheet::{BySymbol, Sheet, Symbol, is_blank};
use crate::format::gcd;

/// The most characters across a tile.
const WIDEST: usize = 4;

/// Drops the spaces between tiles, as in `# # . #`.
pub(super) fn close_up(sheet: &mut Sheet) {
    let (drawn, mut pitch) = (sheet.drawn(), 0);
    for line in sheet.lines(&drawn) {
        for x in (0..line.len()).filter(|&x| !is_blank(line[x])) {
            pitch = gcd(pitch, x);
            if pitch == 1 {
                return;
            }
        }
    }
    // The posts of one or two cells with gaps above and below look the same.
    let post = sheet.at((drawn.xs.start, drawn.ys.start));
    let is_plain = || sheet.symbols.iter().all(|&it| it == post || is_blank(it));
    let is_wide = drawn.xs.len() > 3 * pitch || drawn.xs.len() > 2 * pitch && !is_plain();
    // A few tiles in an open field may fall on even columns by chance.
    let has_blank = |line: &[Symbol]| line.iter().step_by(pitch).any(|&it| is_blank(it));
    let is_full = || !sheet.lines(&drawn).any(has_blank);
    let has_corners = !is_blank(post) && drawn.corners().map(|at| sheet.at(at)) == [post; 4];
    let has_dots = || sheet.symbols.contains(&b'.');
    let may_be_spaced = (2..=WIDEST).contains(&pitch) && is_wide && drawn.ys.len() > 1;
    if may_be_spaced && (has_corners || has_dots() || is_full()) {
        let mut area = sheet.whole();
        area.xs.start = drawn.xs.start % pitch;
        sheet.resample(&area, [pitch, 1]);
    }
}

/// Makes one tile of each block, in a framed drawing whose tiles are doubled, as in `██  ██`.
pub(super) fn undouble(sheet: &mut Sheet, walls: &BySymbol<bool>) {
    let is_wall = |symbol: &Symbol| walls[usize::from(*symbol)];
    let whole = sheet.whole();
    let is_mixed = |line: &[Symbol]| line.iter().any(is_wall) && !line.iter().all(is_wall);
    if !sheet.lines(&whole).any(is_mixed) {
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
    let Some(across) =
        steps(WIDEST, sheet.width).find(|&step| sheet.symbols.chunks(step).all(is_one_tile))
    else {
        return;
    };
    let row = |y| sheet.line(y).iter().map(is_wall);
    let repeats = |step| (whole.ys.clone()).all(|y| y % step == 0 || row(y).eq(row(y - 1)));
    let down = steps(across, sheet.height()).find(|&step| repeats(step));
    let down = down.unwrap_or(1);
    for y in whole.ys.clone() {
        for x in whole.xs.clone() {
            let first = (y - y % down) * sheet.width + x - x % across;
            let symbol = sheet.at((x, y));
            if weight(symbol) > weight(sheet.symbols[first]) {
                sheet.symbols[first] = symbol;
            }
        }
    }
    sheet.resample(&whole, [across, down]);
}

/// In a block, a mark counts for more than a floor or a route, and those for more than a space.
fn weight(symbol: Symbol) -> u8 {
    match symbol {
        _ if is_blank(symbol) => 0,
        b'.' | b'+' | b'*' | b'o' | b'O' | b'0' | b'1' | b'-' | b'_' | 128.. => 1,
        _ => 2,
    }
}
