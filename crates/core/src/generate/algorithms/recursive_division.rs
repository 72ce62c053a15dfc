//! Recursive division: split a box by a wall with one door, then each half, down to corridors.
//!
//! Only the doors and corridors are written, into a maze of all walls. A recording shows the
//! same maze come about the usual way, by walls that go up in an empty box.

mod small;

use super::{Draft, Result, Share, SquareDraft, Stream};
use crate::grid::Direction;

/// The side that leads along each axis.
const AXES: [Direction; 3] = [Direction::East, Direction::South, Direction::Up];

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream) -> Result {
    let size = draft.size();
    let strides = AXES.map(|side| draft.strides.step(0, side));
    // Each box's first cell, and its columns, rows and floors.
    let mut boxes = vec![(0, [size.cols, size.rows, size.floors].map(|n| n as usize))];
    while let Some((first, extent)) = boxes.pop() {
        draft.cancel.check()?;
        let [cols, rows, floors] = extent;
        if floors == 1 && cols.min(rows) == 1 {
            let axis = usize::from(cols == 1);
            for step in 0..cols * rows - 1 {
                draft.cancel.check()?;
                draft.open_unrecorded(first + step * strides[axis], AXES[axis]);
            }
            continue;
        }
        if floors == 1 && cols.max(rows) <= 8 {
            small::divide(draft, &mut stream, first, [cols, rows]);
            continue;
        }
        // The sooner floors are parted, the fewer ladders join them.
        let weighed_area = (cols * rows) as u64 * u64::from(draft.weights.vertical.0);
        let axis = if floors > 1 && floors as u64 * u64::from(Share::ONE) >= weighed_area {
            2
        } else if cols == rows {
            stream.below(2)
        } else {
            usize::from(rows > cols)
        };
        let near = 1 + stream.below(extent[axis] - 1);
        let (u, v) = [(1, 2), (0, 2), (0, 1)][axis];
        let beside_wall = |i: usize, j: usize| {
            first + (near - 1) * strides[axis] + i * strides[u] + j * strides[v]
        };
        let door = beside_wall(stream.below(extent[u]), stream.below(extent[v]));
        draft.open_unrecorded(door, AXES[axis]);
        if draft.log.is_some() {
            (0..extent[v])
                .flat_map(|j| (0..extent[u]).map(move |i| beside_wall(i, j)))
                .filter(|&cell| cell != door)
                .for_each(|cell| draft.record(cell, AXES[axis], false));
        }
        let cut = |length| std::array::from_fn(|at| if at == axis { length } else { extent[at] });
        boxes.push((first + near * strides[axis], cut(extent[axis] - near)));
        boxes.push((first, cut(near)));
    }
    Ok(())
}
