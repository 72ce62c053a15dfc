//! Upright boxes, turned any way, with exact tests of distance, overlap and rays.

use bevy_math::{Vec2, Vec3, Vec3Swizzles};
use bevy_maze_core::{
    geometry::{Piece, Role, Shape},
    prelude::*,
};
use bevy_transform::components::Transform;

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub center: Vec3,
    pub half: Vec3,
    /// Its own X axis, in X and Z.
    pub right: Vec2,
}

/// Whether a piece is out of the way when every door is open. A window never opens.
pub fn opens(piece: &Piece) -> bool {
    matches!(&piece.role, Role::Door(door) if door.kind != DoorKind::Window)
}

impl Solid {
    pub fn new(pose: Transform, center: Vec3, size: Vec3) -> Self {
        Self {
            center: pose * center,
            half: size / 2.0,
            right: (pose.rotation * Vec3::X).xz(),
        }
    }

    pub fn of_prop(prop: &Prop) -> Self {
        Self::new(prop.transform(), Vec3::Y * prop.size.y / 2.0, prop.size)
    }

    /// The boxes of a piece. A ramp has none.
    pub fn of_piece(piece: &Piece) -> Vec<Self> {
        let new = |center, size| Self::new(piece.transform, center, size);
        match &piece.shape {
            Shape::None | Shape::Ramp(_) => Vec::new(),
            Shape::Cuboid(size) => vec![new(Vec3::ZERO, *size)],
            Shape::Blocks(blocks) => blocks.iter().map(|it| new(it.center, it.size)).collect(),
            other => panic!("a level of square cells has no {other:?}"),
        }
    }

    pub fn top(&self) -> f32 {
        self.center.y + self.half.y
    }

    pub fn bottom(&self) -> f32 {
        self.center.y - self.half.y
    }

    /// Half its extent along a level unit vector.
    pub fn extent(&self, way: Vec2) -> f32 {
        self.right.dot(way).abs() * self.half.x + self.right.perp_dot(way).abs() * self.half.z
    }

    fn own(&self, vector: Vec3) -> Vec3 {
        let flat = vector.xz();
        Vec3::new(self.right.dot(flat), vector.y, self.right.perp_dot(flat))
    }

    /// From a point to the box, as seen from above.
    pub fn distance(&self, point: Vec3) -> f32 {
        let outside = self.own(point - self.center).abs() - self.half;
        outside.xz().max(Vec2::ZERO).length()
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.own(point - self.center).abs().cmple(self.half).all()
    }

    /// Whether it is level with some of a body. Feet pass over a centimetre.
    pub fn is_level_with(&self, feet: f32, height: f32) -> bool {
        self.top() > feet + 0.01 && self.bottom() < feet + height
    }

    pub fn touches(&self, feet: Vec3, radius: f32, height: f32) -> bool {
        self.is_level_with(feet.y, height) && self.distance(feet) < radius
    }

    /// Whether the two reach into each other by more than some metres, on every separating axis.
    pub fn overlaps(&self, other: &Self, depth: f32) -> bool {
        let apart = other.center - self.center;
        let on = |way| self.extent(way) + other.extent(way) - apart.xz().dot(way).abs() > depth;
        self.half.y + other.half.y - apart.y.abs() > depth
            && [self.right, other.right]
                .iter()
                .all(|&it| on(it) && on(it.perp()))
    }

    /// How far a ray runs before it is inside the box, grown by a margin. It may be infinite.
    pub fn cast(&self, origin: Vec3, way: Vec3, margin: f32) -> f32 {
        let (origin, way) = (self.own(origin - self.center), self.own(way));
        let (mut enters, mut leaves) = (0.0_f32, f32::INFINITY);
        for axis in 0..3 {
            let half = self.half[axis] + margin;
            if way[axis] != 0.0 {
                let [a, b] = [-half, half].map(|face| (face - origin[axis]) / way[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if origin[axis].abs() > half {
                return f32::INFINITY;
            }
        }
        if enters <= leaves {
            enters
        } else {
            f32::INFINITY
        }
    }
}
