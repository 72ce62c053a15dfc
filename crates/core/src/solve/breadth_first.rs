//! Breadth-first search: the flood behind routes, distance fields and regions.

use super::{
    Link,
    area::{Area, Found, root},
    queue::Queue,
};

/// Floods `area` from `starts`, nearest cells first, until it meets a goal, whose index it gives.
///
/// `reached` gets each cell once, with the side that leads back.
pub(super) fn flood(
    area: &mut Area,
    starts: impl Iterator<Item = usize>,
    reached: impl FnMut(Link),
) -> Option<usize> {
    // Compiled twice, so that a search which nobody can cancel pays nothing for it.
    match area.cancel {
        None => flood_until(area, starts, reached, || false),
        Some(cancel) => flood_until(area, starts, reached, || cancel.is_set()),
    }
}

#[inline(never)]
pub(super) fn flood_until(
    area: &mut Area,
    starts: impl Iterator<Item = usize>,
    mut reached: impl FnMut(Link),
    stop: impl Fn() -> bool,
) -> Option<usize> {
    let mut queue = Queue::new(starts.map(root).collect());
    let (mut marks, table) = area.parts();
    while let Some(link) = queue.pop() {
        if stop() {
            break;
        }
        #[cfg(test)]
        crate::grid::work_meter::count();
        let Found::Way { onward, is_new } = marks.enter(link) else {
            return Some(link.index());
        };
        if is_new {
            reached(link);
        }
        queue.push(link, onward, table);
    }
    None
}
