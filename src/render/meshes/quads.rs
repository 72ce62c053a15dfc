use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat},
    prelude::*,
};

use crate::{geometry::Block, grid::Direction};

/// A mesh of flat faces, with tangents, and texture coordinates in metres.
#[derive(Clone)]
pub(crate) struct Quads {
    /// Added to positions before they become texture coordinates, so that neighbours line up.
    phase: Vec3,
    /// Whether a texture's V runs along the longer side of each face, as the grain of timber does.
    pub(crate) is_timber: bool,
    pub(crate) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) tangent: Vec4,
    pub(crate) uv: Vec2,
}

impl Quads {
    pub(crate) fn new(phase: Vec3) -> Self {
        Self {
            phase,
            is_timber: false,
            vertices: Vec::new(),
            indices: Vec::new(),
        }
    }

    /// Adds a face whose corners run anticlockwise from its lower left, seen from the front.
    pub(crate) fn quad(&mut self, [a, b, c, d]: [Vec3; 4]) {
        self.grid(&[a, b, d, c], 2, |_, _| true);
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

    /// Adds a position and a normal, with the texture coordinates of a face that looks along an axis.
    pub(crate) fn projected_vertex(&mut self, [position, normal]: [Vec3; 2], facing: Vec3) -> u32 {
        let right = Vec3::Y.cross(facing).normalize_or(Vec3::X);
        let (down, normal) = (right.cross(facing), normal.normalize_or(facing));
        self.vertices.push(Vertex {
            position,
            normal,
            tangent: right
                .reject_from_normalized(normal)
                .normalize_or(right)
                .extend(1.0),
            uv: Vec2::new(
                (position + self.phase).dot(right),
                (position + self.phase).dot(down),
            ),
        });
        self.vertices.len() as u32 - 1
    }

    pub(crate) fn triangle(&mut self, vertices: [u32; 3]) {
        self.indices.extend(vertices);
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

    fn column<T>(&self, field: impl Fn(&Vertex) -> T) -> Vec<T> {
        self.vertices.iter().map(field).collect()
    }

    pub(crate) fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.column(|it| it.position))
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.column(|it| it.normal))
            .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, self.column(|it| it.tangent))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.column(|it| it.uv))
            .with_inserted_indices(Indices::U32(self.indices))
    }

    /// The same in 28 bytes per vertex instead of 48, and stored only on the GPU.
    pub(crate) fn into_compact_mesh(self) -> Mesh {
        let bytes = |it: Vec4| (it * 127.0).round().to_array().map(|it| it as i8);
        let format = VertexFormat::Snorm8x4;
        let [normal, tangent] =
            [Mesh::ATTRIBUTE_NORMAL, Mesh::ATTRIBUTE_TANGENT].map(|attribute| {
                MeshVertexAttribute {
                    format,
                    ..attribute
                }
            });
        let normals = self.column(|it| bytes(it.normal.extend(0.0)));
        let tangents = self.column(|it| bytes(it.tangent));
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::RENDER_WORLD,
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.column(|it| it.position))
        .with_inserted_attribute(normal, VertexAttributeValues::Snorm8x4(normals))
        .with_inserted_attribute(tangent, VertexAttributeValues::Snorm8x4(tangents))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.column(|it| it.uv))
        .with_inserted_indices(match u16::try_from(self.vertices.len()) {
            Ok(_) => Indices::U16(self.indices.iter().map(|&it| it as u16).collect()),
            Err(_) => Indices::U32(self.indices),
        })
    }
}
