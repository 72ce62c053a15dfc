//! Breadth-first search: the flood behind routes, distance fields and regions.

use std::collections::VecDeque;

use super::{
    area::{Area, Source},
    indices::each_bit,
    queue::Queue,
    reach::{GOAL, ROOT, Reach, SEEN, TILED},
};
use crate::grid::{Cell, Direction};

/// Floods `area` from `starts`, nearest cells first, until it meets a goal. Returns that goal's
/// index. Sides are tried in the order of their numbers, which seeds depend on.
///
/// `reached` is called once for each cell, with its index and that of the cell before it.
pub(super) fn flood(
    area: &mut Area,
    starts: &[Cell],
    reached: impl FnMut(usize, Option<usize>),
) -> Option<usize> {
    // Compiled twice, so that a search which nobody can cancel pays nothing for it.
    match area.cancel {
        None => flood_until(area, starts, reached, || false),
        Some(cancel) => flood_until(area, starts, reached, || cancel.is_set()),
    }
}

/// As [`flood`], but ends as soon as `stop` is true.
#[inline(never)]
pub(super) fn flood_until(
    area: &mut Area,
    starts: &[Cell],
    mut reached: impl FnMut(usize, Option<usize>),
    stop: impl Fn() -> bool,
) -> Option<usize> {
    if let Source::Cells(sides) = &area.source
        && !area.reach.topology.is_square()
    {
        return flood_tiling(&mut area.reach, sides, starts, reached, stop);
    }
    let starts = starts.iter().filter_map(|&cell| area.reach.index(cell));
    let (mut queue, strides) = (Queue::new(starts), area.strides);
    let (mut marks, table) = area.parts();
    while let Some(link) = queue.pop() {
        if stop() {
            break;
        }
        #[cfg(test)]
        crate::grid::work_meter::count();
        let Some((onward, is_new)) = marks.enter(link) else {
            return Some(link.index());
        };
        if is_new {
            let back = Direction::ALL.get(link.0 as usize & 7);
            let previous = back.map(|&side| strides.step(link.index(), side));
            reached(link.index(), previous);
        }
        queue.push(link, onward, table);
    }
    None
}

/// The same flood where a cell's neighbours are not at fixed offsets from its index.
#[inline(never)]
fn flood_tiling(
    reach: &mut Reach,
    sides: impl Fn(Cell) -> u8,
    starts: &[Cell],
    mut reached: impl FnMut(usize, Option<usize>),
    stop: impl Fn() -> bool,
) -> Option<usize> {
    let topology = reach.topology;
    let mut queue: VecDeque<_> = starts.iter().map(|&cell| (cell, ROOT, None)).collect();
    while let Some((cell, back, previous)) = queue.pop_front().filter(|_| !stop()) {
        let Some(index) = reach.insert(cell).filter(|&it| !reach.is_reached(it)) else {
            continue;
        };
        if std::mem::replace(&mut reach.marks[index], SEEN | back) == GOAL {
            return Some(index);
        }
        reached(index, previous);
        queue.extend(each_bit(sides(cell)).filter_map(|side| {
            let next = topology.neighbor(cell, side)?;
            (TILED + side != back).then(|| (next, TILED + topology.back(cell, side), Some(index)))
        }));
    }
    None
}
