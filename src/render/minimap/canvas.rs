//! The pixels of the minimap, and shapes on them.

use bevy::{math::ivec2, prelude::*};

use crate::{geometry::polygon, grid::Direction};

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
        let first = min.max(IVec2::ZERO);
        let end = (min + size).min(IVec2::splat(self.side));
        for y in first.y..end.y {
            for x in first.x..end.x {
                if inside(((ivec2(x, y) - min).as_vec2() + 0.5 - size.as_vec2() / 2.0) / scale) {
                    self.pixels[(y * self.side + x) as usize] = color;
                }
            }
        }
    }

    /// Fills the pixels near some points for which `inside` holds, given their own place.
    fn around(&mut self, points: &[Vec2], color: Color, inside: impl Fn(Vec2) -> bool) {
        let bounds = (points.iter()).fold(Rect::EMPTY, |all, &it| all.union_point(it));
        let (min, max) = (bounds.min.floor() - 1.0, bounds.max.ceil() + 1.0);
        let middle = min.midpoint(max);
        self.shape(min.as_ivec2(), (max - min).as_ivec2(), color, |offset| {
            inside(middle + offset)
        });
    }

    pub(super) fn rectangle(&mut self, min: Vec2, max: Vec2, color: Color) {
        self.around(&[min, max], color, |point| {
            Rect { min, max }.contains(point)
        });
    }

    /// Fills a convex polygon.
    pub(super) fn convex(&mut self, corners: &[Vec2], color: Color) {
        self.around(corners, color, |point| {
            polygon::edges(corners).all(|[a, b]| (b - a).perp_dot(point - a) >= -0.5)
        });
    }

    /// A line at any angle, one unit to each side.
    pub(super) fn line(&mut self, [from, to]: [Vec2; 2], color: Color) {
        let line = Segment2d::new(from, to);
        self.around(&[from, to], color, |point| {
            line.closest_point(point).distance(point) < 1.0
        });
    }

    pub(super) fn cell(&mut self, corner: IVec2, color: Color, inside: impl Fn(Vec2) -> bool) {
        self.shape(corner, IVec2::splat(CELL), color, inside);
    }

    /// A line along one side of a cell, `width` units to each side of it.
    pub(super) fn edge(&mut self, corner: IVec2, side: Direction, width: i32, color: Color) {
        let out = side.to_vec3().xz().as_ivec2();
        let (along, across) = (out.yx().abs(), out.abs());
        let min = corner + CELL * out.max(IVec2::ZERO) - along - across * width;
        let size = along * (CELL + 2) + across * 2 * width;
        self.shape(min, size, color, |_| true);
    }
}
