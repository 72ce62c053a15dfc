//! Covers squares with few rectangles.

use bevy_math::{IRect, IVec2, ivec2};

use crate::dungeon::interior::bit_grid::BitGrid;

/// The squares of a rectangle, which excludes its `max`, in reading order.
pub(crate) fn squares(IRect { min, max }: IRect) -> impl Iterator<Item = IVec2> + Clone {
    (min.y..max.y).flat_map(move |z| (min.x..max.x).map(move |x| ivec2(x, z)))
}

/// Rectangles that cover the squares of `area` that are wanted, and no others.
pub(crate) fn exactly(area: IRect, is_wanted: impl Fn(IVec2) -> bool) -> Vec<IRect> {
    cover(area, &is_wanted, |at, is_done| !is_done && is_wanted(at))
}

/// Rectangles that cover each square that is needed. `may_cover` is also told whether an earlier
/// rectangle has the square.
pub(crate) fn cover(
    area: IRect,
    is_needed: impl Fn(IVec2) -> bool,
    may_cover: impl Fn(IVec2, bool) -> bool,
) -> Vec<IRect> {
    let (mut done, mut found) = (BitGrid::new(area.size()), Vec::new());
    squares(area).for_each(|min| {
        if !is_needed(min) || done.get(min - area.min) {
            return;
        }
        let may = |x, z| may_cover(ivec2(x, z), done.get(ivec2(x, z) - area.min));
        let east = (min.x + 1..area.max.x)
            .find(|&x| !may(x, min.y))
            .unwrap_or(area.max.x);
        let south = (min.y + 1..area.max.y).find(|&z| !(min.x..east).all(|x| may(x, z)));
        let max = ivec2(east, south.unwrap_or(area.max.y));
        done.fill(IRect::from_corners(min - area.min, max - area.min), true);
        found.push(IRect { min, max });
    });
    found
}
