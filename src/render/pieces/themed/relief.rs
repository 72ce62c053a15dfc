//! Makes walls rough and rounds their corners.
//!
//! A point's place alone decides how it moves, so faces that met still meet.

use bevy::{math::vec3, prelude::*};

use super::GAP;
use crate::render::{
    art::noise::{ramp, solid},
    meshes::quads::Vertex,
    pieces::style::ChunkStyle,
};

/// How a point on a wall, a floor or a ceiling is moved.
pub(super) struct Relief {
    offset: Vec3,
    /// Out of the colliders: across the corner, if it is on one.
    pub(super) outward: Vec3,
    normal: Vec3,
}

fn lumps(point: Vec3) -> f32 {
    0.85 * solid(point * vec3(0.7, 1.0, 0.7)) + 0.55 * solid(point * 1.7 + 7.3)
}

/// The eight vectors whose coordinates are each −1 or 1.
pub(super) fn octants() -> impl Iterator<Item = Vec3> + Clone {
    (0..8).map(|bits| (IVec3::new(bits, bits >> 1, bits >> 2) & 1).as_vec3() * 2.0 - 1.0)
}

impl Relief {
    /// For a point in the maze's space, moved by `most` along each axis. `None` off the colliders.
    pub(super) fn new(chunk: ChunkStyle, point: Vec3, normal: Vec3, most: f32) -> Option<Self> {
        match chunk.level.passages().is_square() {
            true => Self::in_squares(chunk, point, most),
            false => Self::in_tiling(chunk, point, normal, most),
        }
    }

    fn in_squares(chunk: ChunkStyle, point: Vec3, most: f32) -> Option<Self> {
        let layout = chunk.layout;
        let floors = chunk.snapshot.bounds.map_or(1, |size| size.floors);
        let top = floors as f32 * layout.floor_height - layout.slab_thickness;
        if point.y < -GAP || point.y > top + GAP {
            return None;
        }
        // Which eighths of the space about it are free says whether it is on a face, an edge or a corner.
        let (mut free, mut buried) = (Vec3::ZERO, 0.0);
        for signs in octants() {
            match chunk.secrets_shut.is_buried(point + signs * GAP) {
                true => buried += 1.0,
                false => free += signs,
            }
        }
        let outward = free.try_normalize()?;
        let is_top = !layout.roof && point.y > top - GAP;
        let cell = layout.cell_at(point + outward * GAP);
        let lamp = chunk.lamp(cell).map(|lamp| lamp.translation);
        // A wall is flat behind a lamp, and a floor nearly so.
        let calm = match free.x == 0.0 && free.z == 0.0 && free.y > 0.0 {
            true => 0.2,
            false => lamp.map_or(1.0, |lamp| ramp(0.6, 1.2, lamp.distance(point))),
        };
        let here = lumps(point);
        // An inner corner is filled and an outer one worn away, both unevenly.
        let corner = ((buried - 4.0) / 2.0_f32).clamp(-1.0, 1.0);
        let share = (here * (1.3 - 0.5 * corner.abs()) + 0.15 + 0.6 * corner).clamp(-0.85, 0.99);
        // Off an outer corner, the three axes together must stay within reach.
        let is_outer = buried != 4.0 && buried < 6.0;
        let amount = most * calm * if is_outer { share.min(0.55) } else { share };
        // Inwards it stops short of a wall's middle, and never thins a slab.
        let level = amount.max(-0.4 * layout.wall_thickness);
        let upright = if is_top {
            amount.min(0.2 * amount)
        } else {
            amount.max(0.0)
        };
        let signs = Vec3::select(free.cmpeq(Vec3::ZERO), Vec3::ZERO, free.signum());
        let slope = Vec3::AXES.map(|axis| (lumps(point + 0.1 * axis) - here) / 0.1);
        let tilt = Vec3::from(slope).reject_from_normalized(outward) * 1.6 * most * calm;
        Some(Self {
            offset: signs * vec3(level, upright, level),
            outward,
            normal: (outward - tilt).normalize(),
        })
    }

    /// In a tiled maze, walls sway as a whole, and keep their corners and their tops.
    fn in_tiling(chunk: ChunkStyle, point: Vec3, normal: Vec3, most: f32) -> Option<Self> {
        let layout = chunk.layout;
        let height = point.y - layout.cell_center(layout.cell_at(point)).y;
        // By its place alone, so that faces still meet; lamps hang at one height.
        let lamps = ramp(0.3, 1.0, (height - chunk.lamp_height() + 0.15).abs());
        let calm = ramp(0.0, 0.5, height.min(layout.headroom() - height)) * (0.3 + 0.7 * lamps);
        let sway = |point: Vec3| vec3(lumps(point), 0.0, lumps(point + 19.0)).clamp_length_max(1.0);
        let slope =
            Vec3::AXES.map(|axis| (sway(point + 0.1 * axis) - sway(point)).dot(normal) / 0.1);
        let tilt = Vec3::from(slope).reject_from_normalized(normal) * 1.6 * most;
        (normal.y.abs() < 0.5).then(|| Self {
            offset: sway(point) * most * calm,
            outward: normal,
            normal: (normal - tilt).normalize(),
        })
    }

    /// Moves a vertex, which was at `point` in the maze's space.
    pub(super) fn apply(&self, vertex: &mut Vertex, point: Vec3, is_square: bool) {
        let mut tangent = vertex.tangent;
        if is_square && vertex.normal.y.abs() < 0.5 {
            // Measured so, a texture runs on round a corner. It is mirrored on half of the faces.
            // A slant keeps the two sides of a corner from being each other's image.
            vertex.uv = Vec2::new(point.x + point.z, vertex.uv.y + 0.2 * (point.x - point.z));
            tangent *= (tangent.x + tangent.z).signum();
        }
        let along = tangent.truncate().reject_from_normalized(self.normal);
        vertex.tangent = along.normalize_or(tangent.truncate()).extend(tangent.w);
        (vertex.position, vertex.normal) = (vertex.position + self.offset, self.normal);
    }
}
