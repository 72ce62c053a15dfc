//! Walking through squares along a straight line.

use bevy_math::{IVec2, Vec2};

use crate::grid::{Direction, Sides};

/// A straight line from a point of cell (0, 0) to a point of another, measured in cells.
#[derive(Clone, Copy)]
pub(super) struct Line {
    from: Vec2,
    along: Vec2,
    last: IVec2,
}

impl Line {
    #[inline]
    pub(super) fn new(from: Vec2, to: Vec2, last: IVec2) -> Self {
        let along = (to - from).abs();
        Self { from, along, last }
    }

    /// One of `sides` that leads from a cell towards the last, and whether the line leaves by it.
    #[inline]
    pub(super) fn step(&self, at: IVec2, sides: Sides) -> Option<(Direction, bool)> {
        use Direction::*;
        let left = self.last - at;
        let (east, south) = (left.x > 0, left.y > 0);
        let x = if east { East } else { West };
        let z = if south { South } else { North };
        let exit = at + IVec2::new(east.into(), south.into());
        let gap = (exit.as_vec2() - self.from).abs();
        // Below zero if it leaves to the east or west.
        let order = gap.x * self.along.y - gap.y * self.along.x;
        let may_x = left.x != 0 && sides.contains(x);
        let may_z = left.y != 0 && sides.contains(z);
        let (by_x, by_z) = (left.y == 0 || order <= 0.0, left.x == 0 || order >= 0.0);
        if may_x && (by_x || !may_z) {
            Some((x, by_x))
        } else {
            may_z.then_some((z, by_z))
        }
    }
}

/// A horizontal step, in columns and rows.
#[inline]
pub(super) fn offset(side: Direction) -> IVec2 {
    let [col, row, _] = side.offset();
    IVec2::new(col, row)
}
