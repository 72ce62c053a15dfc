//! A*, guided by the distance along the axes to the box around the goals.

use super::{
    Link,
    area::{Area, FRESH, Found, STATE, hop, onward, root, seen},
};
use crate::grid::Cell;

/// Searches `area` from `start` until it meets a goal, whose index it gives.
///
/// `low` and `high` are the corners of the box around the goals.
pub(super) fn search(area: &mut Area, start: usize, [low, high]: [Cell; 2]) -> Option<usize> {
    let hops = area.hops();
    // A step adds 0, 1 or 2 to the estimate of the whole route, so three stacks do for a heap.
    let mut stacks: [Vec<Link>; 3] = [vec![root(start)], Vec::new(), Vec::new()];
    while stacks.iter().any(|stack| !stack.is_empty()) {
        while let Some(link) = stacks[0].pop() {
            let mut mark = area.marks[link.index()];
            if mark & STATE != FRESH {
                match area.inspect(link) {
                    Found::Fresh(read) => mark = read,
                    Found::Seen => continue,
                    Found::Goal => return Some(link.index()),
                }
            }
            area.marks[link.index()] = seen(link);
            let cell = area.window.cell(link.index());
            let costs = [
                cost(cell.row > high.row, cell.row <= low.row),
                cost(cell.col < low.col, cell.col >= high.col),
                cost(cell.row < low.row, cell.row >= high.row),
                cost(cell.col > high.col, cell.col <= low.col),
                cost(cell.floor < low.floor, cell.floor >= high.floor),
                cost(cell.floor > high.floor, cell.floor <= low.floor),
            ];
            let mut sides = onward(mark, link);
            while sides != 0 {
                stacks[costs[sides.trailing_zeros() as usize]].push(hop(link, sides, &hops));
                sides &= sides - 1;
            }
        }
        stacks.rotate_left(1);
    }
    None
}

#[inline]
fn cost(nearer: bool, farther: bool) -> usize {
    1 + usize::from(farther) - usize::from(nearer)
}
