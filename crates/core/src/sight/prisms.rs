//! Raycasts in a tiled maze: step through the squares that cover it, and test the prisms in each.

use std::sync::{Arc, OnceLock};

use bevy_math::{IVec2, IVec3, UVec3, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::{
    geometry::{CHUNK_CELLS, ChunkId, MazeLayout, Prism, footprint},
    grid::{Cell, Passages},
};

/// A ray that ends or begins no deeper than this in a prism has not met it, in metres.
const SKIN: f32 = 0.002;

/// How far prisms are widened, so that rounding leaves no gap between two, in metres.
const OVERLAP: f32 = 1e-4;

/// The prisms of a tiled maze, worked out for each chunk when a ray first comes to it.
#[derive(Clone)]
pub(super) struct PrismIndex {
    layout: MazeLayout,
    /// The last square, as X, floor and Z.
    last: IVec3,
    chunks: Arc<[OnceLock<Box<Squares>>]>,
}

struct Squares {
    /// Each prism's faces, as a normal and its distance from the origin.
    prisms: Vec<Vec<Vec4>>,
    /// For each of the chunk's squares, the prisms that reach into it.
    within: Vec<Vec<u32>>,
}

impl PrismIndex {
    /// `None` in a square maze, which needs no prisms.
    pub(super) fn new(maze: &dyn Passages, layout: &MazeLayout) -> Option<Self> {
        let size = footprint(maze).filter(|_| !maze.is_square())?;
        Some(Self {
            layout: *layout,
            last: UVec3::new(size.cols, size.floors, size.rows).as_ivec3() - 1,
            chunks: (0..ChunkId::count(size)).map(|_| OnceLock::new()).collect(),
        })
    }

    /// The square of a point, as X, floor and Z. Those at the edge go on for ever.
    fn square(&self, point: Vec3) -> IVec3 {
        let offset = (point + Vec3::Y * self.layout.slab_thickness) / self.pitch();
        offset.floor().as_ivec3().clamp(IVec3::ZERO, self.last)
    }

    fn pitch(&self) -> Vec3 {
        Vec3::splat(self.layout.cell_size).with_y(self.layout.floor_height)
    }

    fn prisms(&self, maze: &dyn Passages, square: IVec3) -> impl Iterator<Item = &[Vec4]> {
        let chunk = ChunkId::of(Cell::new(square.x, square.z, square.y));
        let (across, place) = (self.last / CHUNK_CELLS + 1, square % CHUNK_CELLS);
        let index = (chunk.floor * across.z + chunk.z) * across.x + chunk.x;
        let squares = self.chunks[index as usize].get_or_init(|| self.sort(maze, chunk).into());
        let within = &squares.within[(place.z * CHUNK_CELLS + place.x) as usize];
        within.iter().map(|&it| &squares.prisms[it as usize][..])
    }

    fn sort(&self, maze: &dyn Passages, chunk: ChunkId) -> Squares {
        let prisms = self.layout.prisms_near(maze, chunk);
        let mut within = vec![Vec::new(); (CHUNK_CELLS * CHUNK_CELLS) as usize];
        let first = IVec2::new(chunk.x, chunk.z) * CHUNK_CELLS;
        for (number, prism) in (0..).zip(&prisms) {
            let bounds = prism.bounds();
            let [min, max] =
                [bounds.min() - SKIN, bounds.max() + SKIN].map(|it| self.square(it).xz() - first);
            for z in min.y.max(0)..=max.y.min(CHUNK_CELLS - 1) {
                (min.x.max(0)..=max.x.min(CHUNK_CELLS - 1))
                    .for_each(|x| within[(z * CHUNK_CELLS + x) as usize].push(number));
            }
        }
        let faces = |prism: &Prism| {
            // A point on a floor is not in it.
            let margin = |normal: Vec3| if normal.y == 0.0 { OVERLAP } else { -OVERLAP };
            let plane = |(normal, distance): (Vec3, f32)| normal.extend(distance + margin(normal));
            prism.faces().map(plane).collect()
        };
        Squares {
            prisms: prisms.iter().map(faces).collect(),
            within,
        }
    }

    pub(super) fn contains(&self, maze: &dyn Passages, point: Vec3) -> bool {
        (self.prisms(maze, self.square(point)))
            .any(|faces| faces.iter().all(|face| face.xyz().dot(point) < face.w))
    }

    /// When `origin + along * time` first meets a prism, up to the time `end`, and that face's normal.
    pub(super) fn cast(
        &self,
        maze: &dyn Passages,
        origin: Vec3,
        along: Vec3,
        end: f32,
    ) -> Option<(f32, Vec3)> {
        let (mut square, skin) = (self.square(origin), SKIN / along.length().max(SKIN));
        let step = IVec3::select(along.cmpgt(Vec3::ZERO), IVec3::ONE, IVec3::NEG_ONE);
        loop {
            let edges = (square + step.max(IVec3::ZERO)).as_vec3() * self.pitch()
                - Vec3::Y * self.layout.slab_thickness;
            let goes_on = (square + step).cmpge(IVec3::ZERO)
                & (square + step).cmple(self.last)
                & along.cmpne(Vec3::ZERO);
            let leaves = Vec3::select(goes_on, (edges - origin) / along, Vec3::INFINITY);
            let (axis, time) = (leaves.min_position(), leaves.min_element());
            let hits = (self.prisms(maze, square)).filter_map(|it| meet(it, origin, along, skin));
            let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some(hit) = first.filter(|hit| hit.0 <= time && hit.0 < end - skin) {
                return Some((hit.0.max(0.0), hit.1));
            } else if time >= end {
                return None;
            }
            square[axis] += step[axis];
        }
    }
}

/// When a line enters a convex solid and by which face, if it is still inside at the time `skin`.
#[inline]
fn meet(faces: &[Vec4], origin: Vec3, along: Vec3, skin: f32) -> Option<(f32, Vec3)> {
    let (mut enters, mut leaves, mut normal) = (f32::NEG_INFINITY, f32::INFINITY, Vec3::Y);
    for face in faces {
        let (depth, pace) = (face.w - face.xyz().dot(origin), face.xyz().dot(along));
        if depth < 0.0 && pace >= 0.0 {
            return None;
        } else if pace > 0.0 {
            leaves = leaves.min(depth / pace);
        } else if pace < 0.0 && depth / pace > enters {
            (enters, normal) = (depth / pace, face.xyz());
        }
    }
    let normal = if enters < -skin {
        -along.normalize_or(Vec3::Y)
    } else {
        normal
    };
    (enters <= leaves && leaves > skin).then_some((enters, normal))
}
