//! The ground round a maze that is not a rectangle.

use super::sheet::Sheet;
use crate::format::tiles::Tile;

/// An outline with more openings than this is no outer wall.
const MOST_OPENINGS: usize = 4;

/// Makes the cells outside the outer wall solid, and gives the cells behind its openings.
///
/// The ground spreads from the rim through every opening that is wider than a cell.
pub(super) fn fill_outside(sheet: &mut Sheet) -> Vec<[usize; 2]> {
    let [width, height] = sheet.size();
    let around = move |[x, y]: [usize; 2]| {
        let tiles = [
            [x, y.wrapping_sub(1)],
            [x.wrapping_sub(1), y],
            [x + 1, y],
            [x, y + 1],
        ];
        tiles
            .into_iter()
            .filter(move |&[x, y]| x < width && y < height)
    };
    let is_cell = |tile: &[usize; 2]| tile[0] % 2 == 1 && tile[1] % 2 == 1;
    let is_open = |tile: &[usize; 2]| !sheet.get(*tile).is_wall();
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
    let mut openings: Vec<_> = (borders.filter(is_open).flat_map(around))
        .filter(|cell @ [x, y]| is_cell(cell) && !is_outside[y * width + x])
        .take(MOST_OPENINGS + 1)
        .collect();
    let cells = width / 2 * (height / 2);
    if outside.len() < 4 || 5 * outside.len() > 4 * cells || openings.len() > MOST_OPENINGS {
        return Vec::new();
    }
    for cell in outside {
        around(cell)
            .chain([cell])
            .for_each(|tile| sheet.tiles.set(tile, Tile::Wall));
    }
    openings.sort_by_key(|&[x, y]| (y, x));
    openings
}
