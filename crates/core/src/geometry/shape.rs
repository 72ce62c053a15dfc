use bevy_math::{BVec3, Rect, Vec2, Vec3, vec3};

use super::polygon;
#[cfg(feature = "bevy")]
use crate::derives::*;

/// How far the convex part of a triangle reaches behind it, in metres.
const BACKING: f32 = 0.1;

/// A collision shape, in metres and in the local space of its [`Piece`](super::Piece) or entity.
///
/// [`convex_parts`](Self::convex_parts) covers every variant, including any that later releases
/// add. In a [`Maze2d`](super::Maze2d) the shape is in the game's units, and Z is ignored.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect), reflect(Component))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::shape")]
pub enum Shape {
    /// No collider: a ladder, a key or another marker.
    None,
    /// One box of this full size, centred on the origin.
    Cuboid(Vec3),
    /// At least one box.
    Blocks(Vec<Block>),
    /// A ramp of this width, rise and run. It starts at the origin and climbs towards −Z.
    Ramp(Vec3),
    /// At least one prism: a wall or a slab of a [tiled maze](crate::tiling).
    Prisms(Vec<Prism>),
    /// At least one convex polygon, counterclockwise in the XY plane: a tiled maze's wall in 2D.
    Polygons(Vec<Vec<Vec2>>),
    /// At least one triangle: a cave's rock, or a vault.
    Mesh(TriMesh),
}

impl Shape {
    /// The vertices of each convex part. Build a collider from their convex hulls.
    pub fn convex_parts(&self) -> Vec<Vec<Vec3>> {
        match self {
            Self::Ramp(size) => {
                let profile = [(0.0, 0.0), (0.0, -size.z), (size.y, -size.z)];
                let side = |x: f32| profile.map(|(y, z)| Vec3::new(x * size.x, y, z));
                vec![[side(-0.5), side(0.5)].concat()]
            }
            Self::Prisms(prisms) => prisms.iter().map(Prism::points).collect(),
            Self::Polygons(polygons) => (polygons.iter())
                .map(|corners| corners.iter().map(|it| it.extend(0.0)).collect())
                .collect(),
            Self::Mesh(mesh) => {
                let backed = |[a, b, c]: [Vec3; 3]| {
                    let behind = (c - a).cross(b - a).normalize_or_zero() * BACKING;
                    vec![a, b, c, (a + b + c) / 3.0 + behind]
                };
                mesh.corners().map(backed).collect()
            }
            Self::None | Self::Cuboid(_) | Self::Blocks(_) => {
                self.blocks().map(Block::corners).collect()
            }
        }
    }

    /// A point inside a wall or a slab.
    #[doc(hidden)]
    pub fn inner_point(&self) -> Option<Vec3> {
        let prism = (self.prisms().first())
            .map(|it| it.points().iter().sum::<Vec3>() / (2 * it.corners.len()) as f32);
        let flat = self.polygons().first();
        (prism.or(flat.map(|it| polygon::middle(it).extend(0.0))))
            .or_else(|| self.blocks().next().map(|block| block.center))
    }

    #[doc(hidden)]
    pub fn mesh(&self) -> Option<&TriMesh> {
        match self {
            Self::Mesh(mesh) => Some(mesh),
            _ => None,
        }
    }

    /// In 2D, the corners of each of its parts, counterclockwise.
    #[doc(hidden)]
    pub fn outlines(&self) -> impl Iterator<Item = Vec<Vec2>> + '_ {
        let outline =
            |block: Block| polygon::rectangle(block.min().truncate(), block.max().truncate());
        (self.blocks().map(outline)).chain(self.polygons().iter().cloned())
    }

    #[doc(hidden)]
    pub fn polygons(&self) -> &[Vec<Vec2>] {
        match self {
            Self::Polygons(polygons) => polygons,
            _ => &[],
        }
    }

    #[doc(hidden)]
    pub fn prisms(&self) -> &[Prism] {
        match self {
            Self::Prisms(prisms) => prisms,
            _ => &[],
        }
    }

    /// Those of its parts that are boxes.
    #[doc(hidden)]
    pub fn blocks(&self) -> impl Iterator<Item = Block> + '_ {
        let (one, many) = match self {
            &Self::Cuboid(size) => {
                let center = Vec3::ZERO;
                (Some(Block { center, size }), &[][..])
            }
            Self::Blocks(blocks) => (None, &blocks[..]),
            _ => (None, &[][..]),
        };
        one.into_iter().chain(many.iter().copied())
    }
}

/// An axis-aligned box in the space of its [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::shape")]
pub struct Block {
    /// Its centre, in metres.
    pub center: Vec3,
    /// Its full size along each axis, in metres.
    pub size: Vec3,
}

impl Block {
    #[doc(hidden)]
    pub fn between(min: Vec3, max: Vec3) -> Self {
        Self {
            center: min.midpoint(max),
            size: max - min,
        }
    }

    #[doc(hidden)]
    pub fn min(self) -> Vec3 {
        self.center - self.size / 2.0
    }

    #[doc(hidden)]
    pub fn max(self) -> Vec3 {
        self.center + self.size / 2.0
    }

    /// The box around some blocks.
    pub(super) fn around(blocks: &[Self]) -> Option<Self> {
        let min = blocks.iter().map(|block| block.min()).reduce(Vec3::min)?;
        let max = blocks.iter().map(|block| block.max()).reduce(Vec3::max)?;
        Some(Self::between(min, max))
    }

    fn corners(self) -> Vec<Vec3> {
        (0..8)
            .map(|bits| BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0))
            .map(|far| Vec3::select(far, self.max(), self.min()))
            .collect()
    }
}

/// A vertical, convex prism in the space of its [`Shape`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::shape")]
pub struct Prism {
    /// The X and Z of its corners, in metres and clockwise as seen from above.
    pub corners: Vec<Vec2>,
    /// The Y of its underside.
    pub bottom: f32,
    /// The Y of its top.
    pub top: f32,
}

impl Prism {
    pub(crate) fn new(corners: Vec<Vec2>, bottom: f32, height: f32) -> Self {
        let top = bottom + height;
        Self {
            corners,
            bottom,
            top,
        }
    }

    /// Each face's normal, and how far along that it lies from the origin.
    #[doc(hidden)]
    pub fn faces(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let sides = polygon::edges(&self.corners).map(|edge| {
            let normal = polygon::outward(edge);
            (Vec3::new(normal.x, 0.0, normal.y), normal.dot(edge[0]))
        });
        itertools::chain([(Vec3::Y, self.top), (Vec3::NEG_Y, -self.bottom)], sides)
    }

    pub(crate) fn bounds(&self) -> Block {
        let corners = self.corners.iter().copied();
        let Rect { min, max } = corners.fold(Rect::EMPTY, |all, it| all.union_point(it));
        Block::between(
            vec3(min.x, self.bottom, min.y),
            vec3(max.x, self.top, max.y),
        )
    }

    fn points(&self) -> Vec<Vec3> {
        let level = |y: f32| self.corners.iter().map(move |it| Vec3::new(it.x, y, it.y));
        level(self.bottom).chain(level(self.top)).collect()
    }
}

/// A surface of triangles in the space of its [`Shape`]. What lies behind them is solid.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[non_exhaustive]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::geometry::shape")]
pub struct TriMesh {
    /// In metres.
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`, counterclockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

impl TriMesh {
    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        (self.triangles.iter()).map(|it| it.map(|at| self.vertices[at as usize]))
    }

    /// One that has no area is left out, since it has no normal.
    pub(super) fn add_triangle(&mut self, triangle: [u32; 3]) {
        let [a, b, c] = triangle.map(|it| self.vertices[it as usize]);
        if (b - a).cross(c - a).length_squared() > 1e-9 {
            self.triangles.push(triangle);
        }
    }

    pub(super) fn add_quad(&mut self, corners: [Vec3; 4]) {
        let (first, count) = (self.vertices.len(), self.triangles.len());
        self.vertices.extend(corners);
        for triangle in [[0, 1, 2], [0, 2, 3]] {
            self.add_triangle(triangle.map(|it| first as u32 + it));
        }
        if self.triangles.len() == count {
            self.vertices.truncate(first);
        }
    }
}
