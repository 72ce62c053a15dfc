//! What a [`Theme`] does to the meshes. First of all, it cuts faces finely
//! enough for baked light and relief, and leaves out the parts that are buried.

pub(super) mod light;
mod relief;
pub(super) mod trim;

use bevy::prelude::*;
use smallvec::SmallVec;

use super::style::ChunkStyle;
use crate::{
    geometry::{MazeLayout, Segment},
    grid::Direction,
    render::{
        Theme,
        meshes::quads::{Quads, shares},
    },
};

/// About how far apart the points of baked light are, in metres.
const STEP: f32 = 0.7;

/// The same where the points are also moved.
const RELIEF_STEP: f32 = 0.48;

/// The same along trim and props.
pub(super) const TRIM_STEP: f32 = 1.2;

/// How far in front of a face it is asked what stands there, in metres.
pub(super) const GAP: f32 = 0.01;

pub(super) fn step(theme: &Theme) -> f32 {
    match theme.relief > 0.0 {
        true => RELIEF_STEP,
        false => STEP,
    }
}

/// Where a tile is cut along X or Z, from its edge. Faces that meet share these, and so leave no crack.
fn tile_cuts(layout: &MazeLayout, theme: &Theme, is_wide: bool) -> SmallVec<[f32; 16]> {
    let (length, hatch) = (layout.corridor(), layout.hatch_size);
    let step = step(theme);
    let span = |from: f32, to: f32| shares(to - from, step).map(move |share| from.lerp(to, share));
    if !is_wide {
        span(0.0, layout.wall_thickness).collect()
    } else if theme.relief > 0.0 && length > 2.0 * hatch + 0.1 && hatch > 0.1 {
        // The edge of a hatch, in either corner, is a cut too.
        let rest = span(hatch, length - hatch)
            .skip(1)
            .chain(span(length - hatch, length).skip(1));
        span(0.0, hatch).chain(rest).collect()
    } else {
        span(0.0, length).collect()
    }
}

/// Adds one face of a segment, in the space of a piece at `origin`.
pub(super) fn add_face(
    chunk: ChunkStyle,
    theme: &Theme,
    quads: &mut Quads,
    (segment, side): (&Segment, Direction),
    origin: Vec3,
) {
    let layout = chunk.layout;
    let [first, second, _, last] = Quads::corners(segment.block, side);
    let cuts = |end: Vec3| -> SmallVec<[Vec3; 16]> {
        let (way, axis) = (end - first, (end - first).abs().max_position());
        if axis == 1 {
            return shares(way.y, step(theme))
                .map(|share| way * share)
                .collect();
        }
        let tile = segment.tile.0[axis / 2];
        let edge = layout.tile_edge(tile) - origin[axis] - first[axis];
        let mut inner = tile_cuts(layout, theme, tile & 1 == 1);
        for cut in &mut inner {
            *cut = (edge + *cut) / way[axis];
        }
        inner.retain(|share| share.min(1.0 - *share) * way[axis].abs() > 2.0 * GAP);
        inner.extend([0.0, 1.0]);
        inner.sort_by(f32::total_cmp);
        inner.into_iter().map(|share| way * share).collect()
    };
    let (across, up) = (cuts(second), cuts(last));
    let row = |&up: &Vec3| across.iter().map(move |&along| first + along + up);
    let points: Vec<Vec3> = up.iter().flat_map(row).collect();
    let shift = origin + side.to_vec3() * GAP;
    quads.grid(&points, across.len(), |a, b| {
        let shows = |share| !chunk.doors_open.is_buried(a.lerp(b, share) + shift);
        shows(0.95) || shows(0.05)
    });
}
