//! What a [`Theme`] does to the meshes: it adds trim and relief, and leaves out buried faces.

pub(super) mod relief;
pub(super) mod trim;

use bevy::prelude::*;

use super::style::ChunkStyle;
use crate::{
    geometry::{Block, Segment},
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

/// Adds a floor or a ceiling, in the space of a piece at `origin`.
///
/// It leaves out what lies in rock, since a wall's pixels would otherwise be shaded twice.
pub(super) fn add_level_face(
    chunk: ChunkStyle,
    theme: &Theme,
    quads: &mut Quads,
    (block, side): (Block, Direction),
    origin: Vec3,
) {
    let (layout, is_rough) = (chunk.layout, theme.relief > 0.0 && side == Direction::Down);
    let step = layout.cell_size
        / if is_rough {
            relief::ceiling_parts(layout)
        } else {
            1.0
        };
    let [first, second, _, last] = Quads::corners(block, side);
    // The two ends, and the lines of the maze between them.
    let cuts = |axis: usize, end: Vec3| {
        let [low, high] = [first.min(end), first.max(end)].map(|it| it[axis]);
        let [from, to] =
            [low + GAP, high - GAP].map(|it| ((it + origin[axis]) / step).ceil() as i32);
        let inner = (from..to).map(|line| line as f32 * step - origin[axis]);
        let mut cuts = Vec::from_iter([low].into_iter().chain(inner).chain([high]));
        if end[axis] < first[axis] {
            cuts.reverse();
        }
        cuts
    };
    let (across, along) = (cuts(0, second), cuts(2, last));
    let row = |&z: &f32| across.iter().map(move |&x| Vec3::new(x, first.y, z));
    let (points, before) = (
        Vec::from_iter(along.iter().flat_map(row)),
        quads.vertices.len(),
    );
    let shift = origin + side.to_vec3() * GAP;
    quads.grid(&points, across.len(), |a, b| {
        !chunk.is_hidden(layout.cell_at(a.midpoint(b) + shift))
    });
    if is_rough {
        relief::sag(&mut quads.vertices[before..], block, origin, theme.relief);
    }
}
