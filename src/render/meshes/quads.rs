use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use crate::{geometry::Block, grid::Direction};

/// The most parts that an edge is cut into.
const MOST_PARTS: f32 = 8.0;

/// A mesh of flat faces, with tangents, and texture coordinates in metres.
pub(crate) struct Quads {
    /// Added to positions before they become texture coordinates, so that neighbours line up.
    phase: Vec3,
    /// About how long an edge may be.
    step: f32,
    /// Whether a texture's V runs along the longer side of each face, as the grain of timber does.
    pub(crate) is_timber: bool,
    pub(crate) vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) tangent: Vec4,
    pub(crate) uv: Vec2,
}

/// The shares at which a length is cut into parts of about `step`, with 0 and 1.
pub(crate) fn shares(length: f32, step: f32) -> impl ExactSizeIterator<Item = f32> + Clone {
    let parts = (length / step).round().clamp(1.0, MOST_PARTS);
    (0..parts as usize + 1).map(move |part| part as f32 / parts)
}

impl Quads {
    /// Its faces are cut into parts about `step` long, for light to be baked at their corners.
    pub(crate) fn new(phase: Vec3, step: f32) -> Self {
        Self {
            phase,
            step,
            is_timber: false,
            vertices: Vec::new(),
            indices: Vec::new(),
        }
    }

    /// Adds a face whose corners run anticlockwise from its lower left, seen from the front.
    pub(crate) fn quad(&mut self, [a, b, c, d]: [Vec3; 4]) {
        let [across, up] = [b, d].map(|corner| shares(a.distance(corner), self.step));
        let row = |up: f32| (across.clone()).map(move |x| a.lerp(d, up).lerp(b.lerp(c, up), x));
        let points: Vec<Vec3> = up.flat_map(row).collect();
        self.grid(&points, across.len(), |_, _| true);
    }

    /// Adds a flat face from rows of `across` points, which start at its lower left. It has the
    /// parts that `keep` allows, given their lower left and upper right corners.
    pub(crate) fn grid(
        &mut self,
        points: &[Vec3],
        across: usize,
        keep: impl Fn(Vec3, Vec3) -> bool,
    ) {
        let (first, before) = (self.vertices.len(), self.indices.len());
        for at in (0..points.len() - across).filter(|at| (at + 1) % across != 0) {
            if keep(points[at], points[at + across + 1]) {
                let corners = [0, 1, across + 1, 0, across + 1, across];
                (self.indices).extend(corners.map(|corner| (first + at + corner) as u32));
            }
        }
        if self.indices.len() == before {
            return;
        }
        let [width, height] = [across - 1, points.len() - across].map(|it| points[it] - points[0]);
        let mut right = width.normalize_or(Vec3::X);
        let normal = right.cross(height).normalize_or(Vec3::Y);
        if self.is_timber && width.length() > height.length() {
            right = right.cross(normal);
        }
        let (down, phase) = (right.cross(normal), self.phase);
        self.vertices.extend(points.iter().map(|&position| Vertex {
            position,
            normal,
            tangent: right.extend(1.0),
            uv: Vec2::new((position + phase).dot(right), (position + phase).dot(down)),
        }));
    }

    /// Adds a level, convex face that looks `up`, 1, or down, −1. Its corners are X and Z, and run
    /// clockwise as seen from above.
    pub(crate) fn polygon(&mut self, corners: &[Vec2], height: f32, up: f32) {
        let (first, phase) = (self.vertices.len() as u32, self.phase.xz());
        for at in first + 1..first + corners.len() as u32 - 1 {
            self.indices.extend(if up > 0.0 {
                [first, at + 1, at]
            } else {
                [first, at, at + 1]
            });
        }
        self.vertices.extend(corners.iter().map(|&corner| Vertex {
            position: Vec3::new(corner.x, height, corner.y),
            normal: Vec3::Y * up,
            tangent: Vec4::new(1.0, 0.0, 0.0, 1.0),
            uv: (corner + phase) * Vec2::new(1.0, up),
        }));
    }

    /// Adds one face of a block.
    pub(crate) fn face(&mut self, block: Block, side: Direction) {
        self.quad(Self::corners(block, side));
    }

    pub(crate) fn corners(block: Block, side: Direction) -> [Vec3; 4] {
        let normal = side.to_vec3();
        let right = if side.is_vertical() {
            Vec3::X
        } else {
            Vec3::Y.cross(normal)
        };
        let [out, right, up] =
            [normal, right, normal.cross(right)].map(|axis| axis * block.size / 2.0);
        let middle = block.center + out;
        let (left, right) = (middle - right, middle + right);
        [left - up, right - up, right + up, left + up]
    }

    pub(crate) fn block(&mut self, center: Vec3, size: Vec3) {
        for side in Direction::ALL {
            self.face(Block { center, size }, side);
        }
    }

    pub(crate) fn turned_block(&mut self, center: Vec3, size: Vec3, turn: Quat) {
        for side in Direction::ALL {
            let corners = Self::corners(Block { center, size }, side);
            self.quad(corners.map(|at| center + turn * (at - center)));
        }
    }

    /// Runs a profile along a line from left to right, as seen from the front. Its points are
    /// a depth to the front and a height, from the bottom up. Each end runs on by its
    /// mitre times the depth: 1 where it turns a right angle away.
    pub(crate) fn moulding(&mut self, line: [Vec3; 2], mitres: [f32; 2], profile: &[Vec2]) {
        let ([left, right], [first, last]) = (line, mitres);
        let along = (right - left).normalize_or(Vec3::X);
        let front = along.cross(Vec3::Y);
        let ends = |point: Vec2| {
            let offset = front * point.x + Vec3::Y * point.y;
            let mitre = along * point.x;
            [left + offset - first * mitre, right + offset + last * mitre]
        };
        for &[lower, upper] in profile.array_windows() {
            let ([a, b], [d, c]) = (ends(lower), ends(upper));
            self.quad([a, b, c, d]);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.vertices.is_empty()
    }

    pub(crate) fn into_mesh(self) -> Mesh {
        fn column<T>(vertices: &[Vertex], field: fn(&Vertex) -> T) -> Vec<T> {
            vertices.iter().map(field).collect()
        }
        let vertices = &self.vertices;
        // Finely cut meshes are many, and no two are alike.
        let indices = match u16::try_from(vertices.len()) {
            Ok(_) if self.step.is_finite() => {
                Indices::U16(self.indices.iter().map(|&index| index as u16).collect())
            }
            _ => Indices::U32(self.indices),
        };
        Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, column(vertices, |it| it.position))
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, column(vertices, |it| it.normal))
            .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, column(vertices, |it| it.tangent))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, column(vertices, |it| it.uv))
            .with_inserted_indices(indices)
    }
}
