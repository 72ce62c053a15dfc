//! Breadth-first search: the flood behind routes, distance fields and regions.

use super::{
    Link,
    area::{Area, FRESH, Found, STATE, hop, onward, root, seen},
};

/// Floods `area` from `starts`, nearest cells first, until it meets a goal, whose index it gives.
///
/// `reached` gets each cell once, with the side that leads back.
pub(super) fn flood(
    area: &mut Area,
    starts: impl Iterator<Item = usize>,
    mut reached: impl FnMut(Link),
) -> Option<usize> {
    let hops = area.hops();
    let mut queue: Vec<Link> = starts.map(root).collect();
    let (mut head, mut tail) = (0, queue.len());
    while head < tail {
        if tail + 6 > queue.len() {
            queue.copy_within(head..tail, 0);
            (head, tail) = (0, tail - head);
            let room = (queue.len() * 2).min(2048).max(tail * 2 + 6);
            queue.resize(room, Link::default());
        }
        let link = queue[head];
        head += 1;
        let mut mark = area.marks[link.index()];
        if mark & STATE != FRESH {
            match area.inspect(link) {
                Found::Fresh(read) => mark = read,
                Found::Seen => continue,
                Found::Goal => return Some(link.index()),
            }
        }
        area.marks[link.index()] = seen(link);
        reached(link);
        // Whether a cell has no, one or two ways on can't be predicted, so two are always
        // written, and only the real ones kept.
        let mut sides = onward(mark, link);
        loop {
            for _ in 0..2 {
                queue[tail] = hop(link, sides, &hops);
                tail += usize::from(sides != 0);
                sides &= sides.wrapping_sub(1);
            }
            if sides == 0 {
                break;
            }
        }
    }
    None
}
