//! The pixels of the minimap, and shapes on them.

use bevy::{math::ivec2, prelude::*};

use crate::grid::Direction;

/// The side of a cell, in the units that shapes are given in.
pub(super) const CELL: i32 = 12;

pub(super) struct Canvas {
    /// In pixels.
    pub(super) side: i32,
    /// Pixels to a unit.
    pub(super) scale: i32,
    pub(super) pixels: Vec<[u8; 4]>,
}

impl Canvas {
    /// Fills the pixels of a box for which `inside` holds, given their offset from the box's middle.
    pub(super) fn shape(
        &mut self,
        min: IVec2,
        size: IVec2,
        color: Color,
        inside: impl Fn(Vec2) -> bool,
    ) {
        let color = color.to_srgba().to_u8_array();
        let (min, size, scale) = (min * self.scale, size * self.scale, self.scale as f32);
        let (first, end) = (
            min.max(IVec2::ZERO),
            (min + size).min(IVec2::splat(self.side)),
        );
        for y in first.y..end.y {
            for x in first.x..end.x {
                if inside(((ivec2(x, y) - min).as_vec2() + 0.5 - size.as_vec2() / 2.0) / scale) {
                    self.pixels[(y * self.side + x) as usize] = color;
                }
            }
        }
    }

    /// Fills the pixels near some points for which `inside` holds, given their own place.
    pub(super) fn around(&mut self, points: &[Vec2], color: Color, inside: impl Fn(Vec2) -> bool) {
        let bounds = points
            .iter()
            .fold(Rect::EMPTY, |all, &it| all.union_point(it));
        let (min, max) = (bounds.min.floor() - 1.0, bounds.max.ceil() + 1.0);
        let middle = min.midpoint(max);
        self.shape(min.as_ivec2(), (max - min).as_ivec2(), color, |offset| {
            inside(middle + offset)
        });
    }

    pub(super) fn cell(&mut self, corner: IVec2, color: Color, inside: impl Fn(Vec2) -> bool) {
        self.shape(corner, IVec2::splat(CELL), color, inside);
    }

    /// A line along one side of a cell, `width` units to each side of it.
    pub(super) fn edge(&mut self, corner: IVec2, side: Direction, width: i32, color: Color) {
        let far = CELL
            * ivec2(
                i32::from(side == Direction::East),
                i32::from(side == Direction::South),
            );
        let level = matches!(side, Direction::North | Direction::South);
        let (along, across) = if level {
            (IVec2::X, IVec2::Y)
        } else {
            (IVec2::Y, IVec2::X)
        };
        self.shape(
            corner + far - along - across * width,
            along * (CELL + 2) + across * 2 * width,
            color,
            |_| true,
        );
    }
}
