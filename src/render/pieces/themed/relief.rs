//! Makes walls and ceilings rough, and rounds the corners of walls.
//!
//! A point's place alone decides how it moves, so faces that met still meet.

use bevy::{math::vec3, prelude::*};

use smallvec::SmallVec;

use super::GAP;
use crate::{
    geometry::{Block, Ladder, MazeLayout, Segment},
    grid::{Cell, Direction},
    render::{
        art::noise::{ramp, solid},
        meshes::quads::{Quads, Vertex},
        pieces::style::ChunkStyle,
    },
};

/// About how far apart the vertices of a rough wall are, in metres.
const STEP: f32 = 0.55;

/// The same on a ceiling.
const CEILING_STEP: f32 = 0.75;

/// The shares at which a length of wall is cut, with 0 and 1.
fn wall_shares(length: f32) -> impl ExactSizeIterator<Item = f32> + Clone {
    let parts = (length / STEP).round().clamp(1.0, 8.0);
    (0..parts as usize + 1).map(move |part| part as f32 / parts)
}

/// Where a tile is cut along X or Z, from its edge. Faces that meet share these, and so leave no crack.
fn tile_cuts(layout: &MazeLayout, is_wide: bool) -> SmallVec<[f32; 16]> {
    let (length, hatch) = (layout.corridor(), layout.hatch_size);
    let span = |from: f32, to: f32| wall_shares(to - from).map(move |share| from.lerp(to, share));
    if !is_wide {
        span(0.0, layout.wall_thickness).collect()
    } else if length > 2.0 * hatch + 0.1 && hatch > 0.1 {
        // The edge of a hatch, in either corner, is a cut too.
        let rest = span(hatch, length - hatch)
            .skip(1)
            .chain(span(length - hatch, length).skip(1));
        span(0.0, hatch).chain(rest).collect()
    } else {
        span(0.0, length).collect()
    }
}

/// The rows of points on one face of a tile, and the number in each row.
pub(super) fn tile_grid(
    layout: &MazeLayout,
    segment: &Segment,
    corners: [Vec3; 4],
    origin: Vec3,
) -> (Vec<Vec3>, usize) {
    let [first, second, _, last] = corners;
    let cuts = |end: Vec3| -> SmallVec<[Vec3; 16]> {
        let (way, axis) = (end - first, (end - first).abs().max_position());
        if axis == 1 {
            return wall_shares(way.y).map(|share| way * share).collect();
        }
        let tile = segment.tile.0[axis / 2];
        let edge = layout.tile_edge(tile) - origin[axis] - first[axis];
        let mut inner = tile_cuts(layout, tile & 1 == 1);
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
    (up.iter().flat_map(row).collect(), across.len())
}

/// Adds a face of a tiled maze's wall, cut finely enough to [`roughen`].
pub(crate) fn add_prism_face(quads: &mut Quads, [a, b, _, d]: [Vec3; 4]) {
    let [across, up] = [b, d].map(|corner| wall_shares(a.distance(corner)));
    let row = |up: f32| across.clone().map(move |x| a.lerp(b, x) + (d - a) * up);
    quads.grid(&Vec::from_iter(up.flat_map(row)), across.len(), |_, _| true);
}

/// The parts into which a rough ceiling cuts each side of a cell.
pub(super) fn ceiling_parts(layout: &MazeLayout) -> f32 {
    (layout.cell_size / CEILING_STEP).round().clamp(1.0, 6.0)
}

/// Lets the underside of a block sag by up to `most`. Walls reach up through it, and its edges stay
/// level, so it depends on no other face.
pub(super) fn sag(vertices: &mut [Vertex], block: Block, origin: Vec3, most: f32) {
    for vertex in vertices {
        let point = vertex.position + origin;
        let inset = (block.size / 2.0 - (vertex.position - block.center).abs()).xz();
        let here = lumps(point);
        let sag = most * (1.3 * here + 0.4).clamp(0.0, 0.99) * f32::from(inset.min_element() > GAP);
        let normal = tilted(Vec3::NEG_Y, point, here, most);
        displace(vertex, Vec3::NEG_Y * sag, normal, vertex.tangent);
    }
}

/// Moves the vertices of a wall in a piece at `origin`, by up to `most` along each axis.
pub(crate) fn roughen(chunk: ChunkStyle, vertices: &mut [Vertex], origin: Vec3, most: f32) {
    let is_square = chunk.level.passages().is_square();
    for vertex in vertices {
        let point = vertex.position + origin;
        let most = chunk.relief_at(point, most);
        let relief = match is_square {
            true => Relief::in_squares(chunk, point, most),
            false => Relief::in_tiling(chunk, point, vertex.normal, most),
        };
        let mut tangent = vertex.tangent;
        if is_square && vertex.normal.y.abs() < 0.5 {
            // Measured so, a texture runs on round a corner. It is mirrored on half of the faces.
            // A slant keeps the two sides of a corner from being each other's image.
            vertex.uv = Vec2::new(point.x + point.z, vertex.uv.y + 0.2 * (point.x - point.z));
            tangent *= (tangent.x + tangent.z).signum();
        }
        let (offset, normal) =
            relief.map_or((Vec3::ZERO, vertex.normal), |it| (it.offset, it.normal));
        displace(vertex, offset, normal, tangent);
    }
}

fn displace(vertex: &mut Vertex, offset: Vec3, normal: Vec3, tangent: Vec4) {
    let along = tangent.truncate().reject_from_normalized(normal);
    vertex.tangent = along.normalize_or(tangent.truncate()).extend(tangent.w);
    (vertex.position, vertex.normal) = (vertex.position + offset, normal);
}

/// The normal of a surface that faces `outward` and has lumps of this height, which are `here` at `point`.
fn tilted(outward: Vec3, point: Vec3, here: f32, height: f32) -> Vec3 {
    let slope = Vec3::AXES.map(|axis| match axis.dot(outward).abs() < 0.99 {
        true => (lumps(point + 0.1 * axis) - here) / 0.1,
        false => 0.0,
    });
    (outward - Vec3::from(slope).reject_from_normalized(outward) * 1.6 * height).normalize()
}

/// How a point on a wall is moved.
struct Relief {
    offset: Vec3,
    normal: Vec3,
}

fn lumps(point: Vec3) -> f32 {
    0.85 * solid(point * vec3(0.7, 1.0, 0.7)) + 0.55 * solid(point * 1.7 + 7.3)
}

/// 0 behind a ladder that leads up from a cell, which a bulge would bury, and 1 away from it.
fn clear_of_ladder(chunk: ChunkStyle, cell: Cell, point: Vec3) -> f32 {
    let ladder = chunk
        .level
        .grid
        .ladder_at(chunk.layout, cell, Direction::Up);
    let away = |ladder: Ladder| (point - ladder.foot).xz().length() / chunk.layout.hatch_size;
    ladder.map_or(1.0, |it| ramp(0.75, 1.4, away(it)))
}

/// The eight vectors whose coordinates are each −1 or 1.
fn octants() -> impl Iterator<Item = Vec3> + Clone {
    (0..8).map(|bits| (IVec3::new(bits, bits >> 1, bits >> 2) & 1).as_vec3() * 2.0 - 1.0)
}

impl Relief {
    /// For a point in the maze's space. `None` where it stays.
    fn in_squares(chunk: ChunkStyle, point: Vec3, most: f32) -> Option<Self> {
        let layout = chunk.layout;
        let floors = chunk.snapshot.bounds.map_or(1, |size| size.floors);
        let top = floors as f32 * layout.floor_height - layout.slab_thickness;
        if point.y < -GAP || point.y > top + GAP {
            return None;
        }
        // Which eighths of the space about it are free says whether it is on a face, an edge or a corner.
        let (mut free, mut layers) = (Vec3::ZERO, [0_u8; 2]);
        for signs in octants() {
            let layer = &mut layers[usize::from(signs.y > 0.0)];
            let is_buried = chunk.secrets_shut.is_buried(point + signs * GAP);
            *layer = *layer << 1 | u8::from(is_buried);
            free += signs * f32::from(!is_buried);
        }
        let is_top = !layout.roof && point.y > top - GAP;
        // The rim of a hatch or a lintel stays on the flat floor or ceiling that it bounds.
        if layers[0] != layers[1] && !layers.contains(&0b1111) && !is_top
            || free.xz() == Vec2::ZERO && !is_top
        {
            return None;
        }
        let (outward, buried) = (
            free.try_normalize()?,
            layers.map(u8::count_ones).iter().sum::<u32>() as f32,
        );
        let cell = layout.cell_at(point + outward * GAP);
        // A wall is flat behind a lamp.
        let is_high = (point.y - layout.cell_center(cell).y - layout.lamp_height()).abs() < 1.2;
        let lamp = is_high.then(|| chunk.level.wall_mount(cell)).flatten();
        let calm = match free.xz() == Vec2::ZERO {
            true => 0.2,
            false => lamp.map_or(1.0, |lamp| ramp(0.6, 1.2, lamp.translation.distance(point))),
        };
        let here = lumps(point);
        // An inner corner is filled and an outer one worn away, both unevenly.
        let corner = ((buried - 4.0) / 2.0_f32).clamp(-1.0, 1.0);
        let share = (here * (1.3 - 0.5 * corner.abs()) + 0.15 + 0.6 * corner).clamp(-0.85, 0.99);
        // Off an outer corner, the three axes together must stay within reach.
        let is_outer = buried != 4.0 && buried < 6.0;
        let amount = most * calm * if is_outer { share.min(0.55) } else { share };
        let amount = amount.min(most * clear_of_ladder(chunk, cell, point));
        // Inwards it stops short of a wall's middle, and never bares the edge of a slab or a rail.
        let in_slab = (point.y + GAP).rem_euclid(layout.floor_height);
        let is_on_slab = !is_top && !(2.0 * GAP..layout.headroom()).contains(&in_slab);
        let may_recede = !is_on_slab && chunk.level.grid.contains(cell);
        let level = amount.max(-0.4 * layout.wall_thickness * f32::from(may_recede));
        let upright = amount.min(0.2 * amount) * f32::from(is_top);
        let signs = Vec3::select(free.cmpeq(Vec3::ZERO), Vec3::ZERO, free.signum());
        Some(Self {
            offset: signs * vec3(level, upright, level),
            normal: tilted(outward, point, here, most * calm),
        })
    }

    /// In a tiled maze, walls sway as a whole, and keep their corners and their tops.
    fn in_tiling(chunk: ChunkStyle, point: Vec3, normal: Vec3, most: f32) -> Option<Self> {
        let layout = chunk.layout;
        let height = point.y - layout.cell_center(layout.cell_at(point)).y;
        // By its place alone, so that faces still meet; lamps hang at one height.
        let lamps = ramp(0.3, 1.0, (height - layout.lamp_height() + 0.15).abs());
        let calm = ramp(0.0, 0.5, height.min(layout.headroom() - height)) * (0.3 + 0.7 * lamps);
        let calm = calm * clear_of_ladder(chunk, chunk.level.grid.locate(layout, point), point);
        let sway = |point: Vec3| vec3(lumps(point), 0.0, lumps(point + 19.0)).clamp_length_max(1.0);
        let slope =
            Vec3::AXES.map(|axis| (sway(point + 0.1 * axis) - sway(point)).dot(normal) / 0.1);
        let tilt = Vec3::from(slope).reject_from_normalized(normal) * 1.6 * most;
        (normal.y.abs() < 0.5).then(|| Self {
            offset: sway(point) * most * calm,
            normal: (normal - tilt).normalize(),
        })
    }
}
