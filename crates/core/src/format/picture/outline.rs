//! The open ground around a lattice maze that is not a rectangle.

use super::Sheet;
use crate::format::{Tile, enclosure::MAX_OPENINGS};

/// Makes the cells outside the outer wall solid, and gives the cells behind its openings.
///
/// The ground spreads from the border through every opening that is wider than a cell.
pub(super) fn fill_outside(sheet: &mut Sheet) -> Vec<[usize; 2]> {
    let [width, height] = sheet.size();
    let around = |at| sheet.around(at);
    let is_cell = |tile: &[usize; 2]| tile[0] % 2 == 1 && tile[1] % 2 == 1;
    let is_open = |tile: &[usize; 2]| sheet.is_open(*tile);
    let is_wide = |side: &[usize; 2]| {
        let mut posts = around(*side).filter(|tile| !is_cell(tile));
        posts.any(|post| around(post).all(|side| is_open(&side)))
    };
    let mut sides: Vec<_> = sheet.gaps().filter(is_wide).collect();
    let (mut is_outside, mut outside) = (vec![false; width * height], Vec::new());
    while let Some(side) = sides.pop() {
        for cell @ [x, y] in around(side).filter(is_cell) {
            if !std::mem::replace(&mut is_outside[y * width + x], true) {
                outside.push(cell);
                sides.extend(around(cell).filter(|side| is_open(side) && is_wide(side)));
            }
        }
    }
    let borders = (outside.iter().flat_map(|&cell| around(cell))).chain(sheet.gaps());
    let is_inside = |cell @ [x, y]: &[usize; 2]| is_cell(cell) && !is_outside[y * width + x];
    let behind = borders.filter(is_open).flat_map(around).filter(is_inside);
    let mut openings = Vec::from_iter(behind.take(MAX_OPENINGS + 1));
    let cells = width / 2 * (height / 2);
    if outside.len() < 4 || 5 * outside.len() > 4 * cells || openings.len() > MAX_OPENINGS {
        return Vec::new();
    }
    for cell in outside {
        (sheet.around(cell).chain([cell])).for_each(|tile| sheet.tiles.set(tile, Tile::Wall));
    }
    openings.sort_by_key(|&[x, y]| (y, x));
    openings
}
