//! From shapes to flat-shaded triangles.

use bevy_math::{Vec2, Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;

use crate::geometry::{Block, Prism, Shape, polygon};

/// A shape, and where it lies in its mesh.
pub(super) type Part<'a> = (&'a Shape, Transform);

/// Triangles, whose texture coordinates are in metres.
#[derive(Default)]
pub(super) struct Faces {
    pub(super) positions: Vec<Vec3>,
    pub(super) normals: Vec<Vec3>,
    pub(super) uvs: Vec<Vec2>,
    pub(super) indices: Vec<u32>,
}

impl Faces {
    pub(super) fn of(&(shape, pose): &Part) -> Self {
        let mut faces = Self::default();
        let footprint = |it: &Block| polygon::rectangle(it.min().xz(), it.max().xz());
        let blocks = (shape.blocks()).map(|it| Prism::new(footprint(&it), it.min().y, it.size.y));
        for prism in blocks.chain(shape.prisms().iter().cloned()) {
            let (corners, bottom, top) = (&prism.corners, prism.bottom, prism.top);
            let at = |y| Vec::from_iter(corners.iter().map(|it| pose * Vec3::new(it.x, y, it.y)));
            faces.add_extrusion(&at(bottom), &at(top));
        }
        if let Shape::Ramp(_) = shape {
            let corners = Vec::from_iter(shape.convex_parts().concat().iter().map(|&it| pose * it));
            faces.add_extrusion(&corners[3..], &corners[..3]);
        }
        for corners in shape.mesh().iter().flat_map(|it| it.corners()) {
            faces.add_face(&corners.map(|it| pose * it));
        }
        faces
    }

    /// The solid between a convex polygon, counterclockwise as seen from outside, and a copy of it.
    fn add_extrusion(&mut self, near: &[Vec3], far: &[Vec3]) {
        self.add_face(near);
        self.add_face(&Vec::from_iter(far.iter().rev().copied()));
        for (at, next) in (0..near.len()).map(|at| (at, (at + 1) % near.len())) {
            self.add_face(&[near[next], near[at], far[at], far[next]]);
        }
    }

    fn add_face(&mut self, corners: &[Vec3]) {
        let fan =
            (corners[1..].array_windows()).map(|[a, b]| (a - corners[0]).cross(b - corners[0]));
        let Some(normal) = fan.sum::<Vec3>().try_normalize() else {
            return;
        };
        let level = Vec3::Y.cross(normal).try_normalize();
        let right = level.filter(|_| normal.y.abs() < 0.999).unwrap_or(Vec3::X);
        let (first, down) = (self.positions.len() as u32, right.cross(normal));
        self.indices
            .extend((2..corners.len() as u32).flat_map(|at| [first, first + at - 1, first + at]));
        self.positions.extend(corners);
        self.normals.resize(self.positions.len(), normal);
        let uv = |it: &Vec3| Vec2::new(it.dot(right), it.dot(down));
        self.uvs.extend(corners.iter().map(uv));
    }
}
