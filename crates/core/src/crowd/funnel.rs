//! The funnel algorithm (string pulling), through a chain of square cells.
//!
//! The body is treated as a square, and so as a point among thicker walls and posts. Lengths are
//! in cells, from the north-west corner of the body's own cell.

use bevy_math::{IVec2, Vec2, Vec2Swizzles};

use super::cell_flags::{CellFlags, HATCH, POST};
use crate::{
    geometry::{CLEARANCE, MazeLayout},
    grid::Direction,
};

/// A corner that is less far ahead than this has been passed.
const PASSED: f32 = 3e-4;

/// A step from one cell to the next.
#[derive(Clone, Copy)]
pub(super) struct Portal {
    /// The cell that it leaves.
    pub(super) at: IVec2,
    pub(super) side: Direction,
    /// The flags of that cell and the next.
    pub(super) flags: [CellFlags; 2],
}

/// How far a body's middle keeps from the lines between cells.
#[derive(Clone, Copy)]
pub(super) struct Clearance {
    /// For each thing that a corner may hold. A wall gets the same as a post.
    widths: [f32; 4],
    /// How much of that is to spare.
    pub(super) margin: f32,
}

impl Clearance {
    /// A body too wide for a corridor keeps to its middle.
    #[inline]
    pub(super) fn new(layout: &MazeLayout, radius: f32) -> Self {
        let (half, per_cell) = (layout.corridor() / 2.0, layout.cell_size.recip());
        let radius = radius.max(0.0).min(0.98 * half);
        let margin = CLEARANCE.min((half - radius) / 2.0);
        let wall = layout.wall_thickness / 2.0;
        let mut widths = [0.0; 4];
        widths[POST] = (wall + radius + margin) * per_cell;
        widths[HATCH] = ((wall + layout.hatch_size + CLEARANCE) * per_cell).max(widths[POST]);
        let margin = margin * per_cell;
        Self { widths, margin }
    }

    /// The nearest place for the body's middle to a point of cell (0, 0).
    #[inline]
    pub(super) fn nearest(&self, flags: CellFlags, point: Vec2) -> Vec2 {
        use Direction::*;
        let far = point.cmpgt(Vec2::splat(0.5));
        let sides = [
            if far.x { East } else { West },
            if far.y { South } else { North },
        ];
        let (open, wall) = (flags.open(), self.widths[POST]);
        let walls = sides.map(|side| if open.contains(side) { 0.0 } else { wall });
        // From the nearest corner.
        let was = Vec2::select(far, 1.0 - point, point);
        let mut now = was.max(walls.into());
        let corner = self.widths[flags.corner([far.x.into(), far.y.into()])];
        if now.max_element() < corner {
            let nearer_out = usize::from(now.y > now.x);
            now[nearer_out] = corner;
        }
        point + Vec2::select(far, was - now, now - was)
    }

    /// The point to head for, on the way from `from` to `aim` through some portals.
    ///
    /// `first` is the cell of `from`, and `last` that of an aim which may be near its corners. From
    /// the far end back, each corner that the line would cut becomes the aim, so in the end it cuts none.
    #[inline]
    pub(super) fn funnel(
        &self,
        (first, from): (CellFlags, Vec2),
        portals: &[Portal],
        (last, aim): (Option<(IVec2, CellFlags)>, Vec2),
    ) -> Vec2 {
        let mut funnel = Funnel { from, aim };
        // Either point may lie between two posts, and not in the square that its cell's posts bound.
        if let Some((at, last)) = last {
            for axis in 0..2 {
                let end = usize::from(aim[axis] - at[axis] as f32 > 0.5);
                let side = Side::new(at, axis, end, 2.0 * end as f32 - 1.0);
                // An aim that lies against a post is not beyond it.
                funnel.narrow(side, self.corners(last, axis, end) - 2.0 * PASSED, -1.0);
            }
        }
        for &Portal { at, side, flags } in portals.iter().rev() {
            let axis = usize::from(matches!(side, Direction::North | Direction::South));
            let end = usize::from(matches!(side, Direction::East | Direction::South));
            let side = Side::new(at, axis, end, 2.0 * end as f32 - 1.0);
            let before = self.corners(flags[0], axis, end);
            let after = self.corners(flags[1], axis, 1 - end);
            funnel.narrow(side, after, 1.0);
            if before != after {
                funnel.narrow(side, before.max(after), 0.0);
            } else if before == Vec2::ZERO {
                // With no posts, the corners before the side are those after it.
                continue;
            }
            funnel.narrow(side, before, -1.0);
        }
        for axis in 0..2 {
            let end = usize::from(from[axis] > 0.5);
            let side = Side::new(IVec2::ZERO, axis, end, 1.0 - 2.0 * end as f32);
            funnel.narrow(side, self.corners(first, axis, end), 1.0);
        }
        // An aim that is itself a corner stays as it is, whatever the rounding.
        if funnel.aim.abs_diff_eq(aim, PASSED) {
            aim
        } else {
            funnel.aim
        }
    }

    /// The clearances of the two corners at one end of a cell.
    #[inline(always)]
    fn corners(&self, flags: CellFlags, axis: usize, end: usize) -> Vec2 {
        let corner = |other| match axis {
            0 => flags.corner([end, other]),
            _ => flags.corner([other, end]),
        };
        Vec2::new(self.widths[corner(0)], self.widths[corner(1)])
    }
}

/// A side of a cell, and the way that it is crossed.
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    /// 1 or −1 along that axis.
    sign: f32,
    /// Its north or west end, along the axis and across it.
    start: Vec2,
}

impl Side {
    #[inline(always)]
    fn new(cell: IVec2, axis: usize, end: usize, sign: f32) -> Self {
        let start = turned(cell.as_vec2(), axis) + Vec2::X * end as f32;
        Self { axis, sign, start }
    }
}

struct Funnel {
    from: Vec2,
    aim: Vec2,
}

impl Funnel {
    /// Keeps the line between two squares at the ends of a side, by those of their corners that
    /// are before it, on it or after it: at a `depth` of −1, 0 or 1.
    #[inline(always)]
    fn narrow(&mut self, side: Side, widths: Vec2, depth: f32) {
        let (from, mut aim) = (turned(self.from, side.axis), turned(self.aim, side.axis));
        let along = widths * depth * side.sign;
        let mut corners = [
            (side.start + Vec2::new(along.x, widths.x), 1.0),
            (side.start + Vec2::new(along.y, 1.0 - widths.y), -1.0),
        ];
        if widths.x * depth < widths.y * depth {
            corners.reverse();
        }
        for (corner, inward) in corners {
            let (to_corner, to_aim) = (corner - from, aim - from);
            let (ahead, reach) = (to_corner.x * side.sign, to_aim.x * side.sign);
            let cuts = (to_aim.y * ahead - to_corner.y * reach) * inward < 0.0;
            if cuts & (ahead > PASSED) & (ahead < reach + PASSED) {
                aim = corner;
            }
        }
        self.aim = turned(aim, side.axis);
    }
}

/// Swaps the coordinates if need be, so that `axis` comes first.
#[inline(always)]
fn turned(point: Vec2, axis: usize) -> Vec2 {
    if axis == 0 { point } else { point.yx() }
}
