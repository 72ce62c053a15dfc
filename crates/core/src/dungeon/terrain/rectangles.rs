//! Covers squares with few rectangles.

use bevy_math::{IRect, IVec2, ivec2};

use crate::dungeon::interior::bit_grid::BitGrid;

/// The squares of a rectangle, which excludes its `max`, in reading order.
#[inline]
pub(crate) fn squares(IRect { min, max }: IRect) -> impl Iterator<Item = IVec2> + Clone {
    // Nested ranges are much slower when they are stepped one item at a time.
    let (mut next, size) = (min, (max - min).max(IVec2::ZERO));
    (0..size.element_product()).map(move |_| {
        let at = next;
        next = match at.x + 1 < max.x {
            true => at + IVec2::X,
            false => ivec2(min.x, at.y + 1),
        };
        at
    })
}

/// Rectangles that cover the squares of `area` that are wanted, and no others.
#[inline]
pub(crate) fn exactly(area: IRect, is_wanted: impl Fn(IVec2) -> bool) -> Vec<IRect> {
    let wanted = BitGrid::from_fn(area.size(), |at| is_wanted(area.min + at));
    let moved = |it: IRect| IRect::from_corners(area.min + it.min, area.min + it.max);
    wanted.into_rectangles().map(moved).collect()
}

/// Rectangles that cover each square that is needed, and only squares that they may. They can overlap.
pub(crate) fn cover(
    area: IRect,
    is_needed: impl Fn(IVec2) -> bool,
    may_cover: impl Fn(IVec2) -> bool,
) -> Vec<IRect> {
    let (mut done, mut found) = (BitGrid::new(area.size()), Vec::new());
    squares(area).for_each(|min| {
        if !is_needed(min) || done.get(min - area.min) {
            return;
        }
        let may = |x, z| may_cover(ivec2(x, z));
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
