//! Rectangles of pixels or tiles.

use std::ops::Range;

/// A rectangle: its columns and its rows.
pub(super) type Area = [Range<usize>; 2];

/// The number of points in an area.
pub(super) fn len([xs, ys]: &Area) -> usize {
    xs.len() * ys.len()
}

/// The number of points inside an area's border.
pub(super) fn inner_len([xs, ys]: &Area) -> usize {
    xs.len().saturating_sub(2) * ys.len().saturating_sub(2)
}

/// The smallest area that contains two others.
pub(super) fn union(a: &Area, b: &Area) -> Area {
    [0, 1].map(|i| a[i].start.min(b[i].start)..a[i].end.max(b[i].end))
}

/// The number of points that two areas share.
pub(super) fn overlap(a: &Area, b: &Area) -> usize {
    len(&intersection(a, b))
}

pub(super) fn intersection(a: &Area, b: &Area) -> Area {
    [0, 1].map(|i| a[i].start.max(b[i].start)..a[i].end.min(b[i].end))
}

/// Every point, in reading order.
pub(super) fn points([xs, ys]: Area) -> impl Iterator<Item = [usize; 2]> {
    ys.flat_map(move |y| xs.clone().map(move |x| [x, y]))
}

/// Each point of the border once, in reading order.
pub(super) fn border([xs, ys]: Area) -> impl Iterator<Item = [usize; 2]> {
    ys.clone().flat_map(move |y| {
        let is_end = y == ys.start || y == ys.end - 1;
        let step = if is_end { 1 } else { (xs.len() - 1).max(1) };
        xs.clone().step_by(step).map(move |x| [x, y])
    })
}

/// Whether `outer` extends past `inner` on all four sides.
pub(super) fn surrounds(outer: &Area, inner: &Area) -> bool {
    (0..2).all(|i| outer[i].start < inner[i].start && inner[i].end < outer[i].end)
}

/// The area of one point.
pub(super) fn of_point(at: [usize; 2]) -> Area {
    at.map(|at| at..at + 1)
}
