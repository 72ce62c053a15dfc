//! Divides cells into subcells, and marks those on which a body's middle may be.
//!
//! The body is treated as a square, and so as a point among larger obstacles. Each of those is wider
//! than a subcell, so it cannot lie between two free neighbours.

use bevy_math::{IRect, IVec2, Vec2};

use super::{bit_grid::BitGrid, outline::Outline};

/// The most subcells along a cell.
const MAX_ACROSS: i32 = 31;

#[derive(Clone)]
pub(crate) struct Subcells {
    /// How many lie along a cell. It is odd, so that one is in the middle of each cell and doorway.
    pub(crate) across: i32,
    /// How far the body's middle keeps from everything, in millimetres.
    pub(crate) clearance: i32,
    pub(crate) free: BitGrid,
    pitch: i32,
}

impl Subcells {
    /// The floor between the walls, in subcells of at most `size` millimetres.
    pub(crate) fn new(outline: &Outline, size: i32, clearance: i32) -> Self {
        let (pitch, widest) = (outline.pitch, outline.pitch / 2 - outline.half_wall - 1);
        let size = size.min(widest).max(1);
        let across = ((pitch + size - 1) / size).min(MAX_ACROSS) | 1;
        let mut subcells = Self {
            across,
            clearance: clearance.max(pitch / across / 2 + 1).min(widest),
            free: BitGrid::new(outline.members.size * across),
            pitch,
        };
        for run in outline
            .cells
            .chunk_by(|a, b| a.row == b.row && a.col + 1 == b.col)
        {
            let [first, last] = [run[0], run[run.len() - 1]].map(|it| outline.index(it));
            let rect = IRect::from_corners(first * across, (last + 1) * across);
            subcells.free.fill(rect, true);
        }
        outline.solids(0, 0).for_each(|it| subcells.block(it));
        subcells
    }

    /// The subcells on which the body would touch a rectangle.
    #[inline]
    pub(crate) fn covered(&self, rect: IRect) -> IRect {
        let (across, pitch) = (i64::from(self.across), i64::from(self.pitch));
        // The first subcell whose middle lies beyond a coordinate, or with a bias of 1, on it.
        let first = |at: i32, bias: i64| {
            (2 * across * i64::from(at) + pitch - bias).div_euclid(2 * pitch) as i32
        };
        IRect {
            min: (rect.min - self.clearance).map(|at| first(at, 0)),
            max: (rect.max + self.clearance).map(|at| first(at, 1)),
        }
    }

    #[inline]
    pub(crate) fn block(&mut self, rect: IRect) {
        self.free.fill(self.covered(rect), false);
    }

    /// The subcells of the cell that has this [index](Outline::index).
    pub(crate) fn of_cell(&self, index: IVec2) -> IRect {
        IRect::from_corners(index * self.across, (index + 1) * self.across)
    }

    pub(crate) fn center(&self, subcell: IVec2) -> Vec2 {
        (subcell.as_vec2() + 0.5) * self.pitch as f32 / self.across as f32
    }

    pub(crate) fn at(&self, point: Vec2) -> IVec2 {
        (point * self.across as f32 / self.pitch as f32)
            .floor()
            .as_ivec2()
    }

    /// The one of some subcells that is nearest to a point.
    pub(crate) fn nearest(&self, all: impl Iterator<Item = IVec2>, point: Vec2) -> Option<IVec2> {
        let distance = |it: &IVec2| self.center(*it).distance_squared(point);
        all.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
