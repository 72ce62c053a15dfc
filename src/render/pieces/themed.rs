//! What a [`Theme`] does to the meshes: it adds trim and relief, and leaves out buried faces.

pub(super) mod relief;
pub(super) mod trim;

use bevy::prelude::*;

use super::style::ChunkStyle;
use crate::{
    geometry::Segment,
    grid::Direction,
    render::{Theme, meshes::quads::Quads},
};

/// How far in front of a face it is asked what stands there, in metres.
pub(super) const GAP: f32 = 0.01;

/// Adds one face of a tile, unless it is buried, in the space of a piece at `origin`.
pub(super) fn add_face(
    chunk: ChunkStyle,
    theme: &Theme,
    quads: &mut Quads,
    (segment, side): (&Segment, Direction),
    origin: Vec3,
) {
    let corners = Quads::corners(segment.block, side);
    let shift = origin + side.to_vec3() * GAP;
    let shows = |a: Vec3, b: Vec3| {
        [0.95, 0.05]
            .iter()
            .any(|&share| !chunk.doors_open.is_buried(a.lerp(b, share) + shift))
    };
    if theme.relief > 0.0 {
        let (before, (points, across)) = (
            quads.vertices.len(),
            relief::tile_grid(chunk.layout, segment, corners, origin),
        );
        quads.grid(&points, across, shows);
        relief::roughen(chunk, &mut quads.vertices[before..], origin, theme.relief);
    } else if shows(corners[0], corners[2]) {
        quads.quad(corners);
    }
}
