//! Positions on a floor in whole millimetres, so that a seed places props alike on every platform.

use std::ops::Mul;

use bevy_math::{IRect, IVec2, ivec2};

use crate::grid::Direction;

/// The unit of [`sine`].
const ONE: i64 = 1 << 16;

/// X and Z, and a turn about +Y: counterclockwise as seen from above, in degrees from 0 to 359.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) at: IVec2,
    pub(crate) turn: i32,
}

/// Bhaskara's approximation, for 0° to 359°. It is exact at right angles, and else within 0.002.
fn sine(degrees: i32) -> i64 {
    let product = i64::from(degrees % 180 * (180 - degrees % 180));
    ONE * 4 * product / (40_500 - product) * if degrees < 180 { 1 } else { -1 }
}

impl Pose {
    pub(crate) fn new(at: IVec2, turn: i32) -> Self {
        let turn = turn.rem_euclid(360);
        Self { at, turn }
    }

    /// With its front towards a side.
    pub(crate) fn facing(at: IVec2, side: Direction) -> Self {
        Self::new(at, -90 * side as i32)
    }

    #[inline]
    fn rotate(self, IVec2 { x, y }: IVec2) -> IVec2 {
        match self.turn {
            0 => ivec2(x, y),
            90 => ivec2(y, -x),
            180 => ivec2(-x, -y),
            270 => ivec2(-y, x),
            turn => {
                let (sin, cos) = (sine(turn), sine((turn + 90) % 360));
                let [x, y] = [x, y].map(i64::from);
                IVec2::from([x * cos + y * sin, y * cos - x * sin].map(|it| (it / ONE) as i32))
            }
        }
    }

    /// The rectangle around one that is given in its own space.
    #[inline]
    pub(crate) fn rect(self, IRect { min, max }: IRect) -> IRect {
        let corner = |point: IVec2| self.at + self.rotate(point);
        let rect = IRect::from_corners(corner(min), corner(max));
        if self.turn % 90 == 0 {
            return rect;
        }
        let other = IRect::from_corners(corner(min.with_x(max.x)), corner(max.with_x(min.x)));
        rect.union(other)
            .inflate(2 + (max - min).element_sum() / 400)
    }

    /// The rectangle around one of a size that is centred on it.
    pub(crate) fn around(self, size: IVec2) -> IRect {
        let max = (size + 1) / 2;
        self.rect(IRect { min: -max, max })
    }
}

impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self::new(self.at + self.rotate(inner.at), self.turn + inner.turn)
    }
}

/// Whether two rectangles share more than an edge.
#[inline]
pub(crate) fn overlaps(a: IRect, b: IRect) -> bool {
    (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y)
}

/// One step towards a horizontal side.
#[inline]
pub(crate) fn step(side: Direction) -> IVec2 {
    let [col, row, _] = side.offset();
    ivec2(col, row)
}
