//! Skirting, cornices, pillars and beams. None stands more than 15 cm off the colliders.

use bevy::{
    math::{vec2, vec3},
    prelude::*,
};

use super::GAP;
use crate::{
    geometry::{Block, Face, Prism, Segment, polygon},
    grid::Direction,
    render::{
        Surface, Theme,
        meshes::quads::Quads,
        pieces::{batches::Batches, style::ChunkStyle},
    },
};

/// How far a beam hangs under the ceiling, in metres.
const BEAM: f32 = 0.145;

/// Profiles are a depth and a height, in metres.
const SKIRTING: [Vec2; 3] = [vec2(0.045, 0.0), vec2(0.045, 0.2), vec2(0.0, 0.26)];

/// Adds what belongs on one upright face of a wall.
pub(crate) fn on_wall(batches: &mut Batches, theme: &Theme, wall: &Segment, face: &Face) {
    let chunk = batches.chunk;
    let [left, right, _, top] = Quads::corners(wall.block, face.side);
    let (height, front, origin) = (top.y - left.y, face.side.to_vec3(), batches.origin);
    let is_free =
        |point: Vec3| !(chunk.secrets_shut).is_buried(origin + point + Vec3::Y * height / 2.0);
    let material = chunk.material(Surface::Trim, &face.cells);
    let is_capped = chunk.is_under_sky() || wall.is_rail;
    // Under open sky its last point closes it over the wall's middle.
    let cap = is_capped.then(|| vec2(-chunk.layout.wall_thickness / 2.0, height + 0.03));
    if theme.pillars && wall.tile.is_post() && has_pillar(chunk, wall, is_free) {
        let (quads, profile) = (batches.of(material), pillar(height));
        if let Some(cap) = cap {
            quads.moulding([left, right], [1.0; 2], &[profile[5], cap + Vec2::Y * 0.1]);
        }
        if is_free(left.midpoint(right) + front * GAP) {
            return quads.moulding([left, right], [1.0; 2], &profile);
        }
        // One face through the wall that stands here would carry light to its other side.
        let hair = (right - left).normalize() * 0.0008;
        quads.moulding([left, left + hair], [1.0, 0.0], &profile);
        return quads.moulding([right - hair, right], [0.0, 1.0], &profile);
    }
    if !theme.mouldings || !is_free(left.midpoint(right) + front * GAP) {
        return;
    }
    let along = (right - left).normalize() * GAP;
    let mitres = [left - along, right + along].map(|end| f32::from(is_free(end - front * GAP)));
    let quads = batches.of(material);
    if !chunk.snapshot.is_hollow(face.cells[0]) {
        quads.moulding([left, right], mitres, &SKIRTING);
    }
    // In a tall room it is a ledge, and needs a top.
    let is_ledge = (chunk.room(face.cells[0])).is_some_and(|room| room.height > 1);
    let top = cap.or(is_ledge.then_some(vec2(0.0, height + 0.05)));
    quads.moulding([left, right], mitres, &cornice(height, top));
}

/// Adds what belongs on one face of a tiled maze's wall.
pub(crate) fn on_prism(
    chunk: ChunkStyle,
    theme: &Theme,
    prism: &Prism,
    [right, left]: [Vec2; 2],
    quads: &mut Quads,
) {
    let (layout, height) = (chunk.layout, prism.top - prism.bottom);
    let is_capped = chunk.is_under_sky();
    let hub = polygon::middle(&prism.corners);
    let is_post = (prism.corners.iter()).all(|it| it.distance(hub) <= 1.05 * layout.wall_thickness);
    let foot = |corner: Vec2| vec3(corner.x, prism.bottom, corner.y);
    if theme.pillars && is_post {
        // Each face of a pillar is a face of the post, moved out from its middle.
        let depth = (right - hub).dot(polygon::outward([right, left]));
        let mitres = [left, right]
            .map(|end| (end - hub).dot((end - left.midpoint(right)).normalize()) / depth);
        let slim = (std::f32::consts::SQRT_2 / mitres[0].max(mitres[1]).hypot(1.0)).min(1.3);
        let cap = is_capped.then_some(vec2(-depth, height + 0.13));
        let slimmed = pillar(height).map(|it| it * vec2(slim, 1.0));
        let profile: Vec<Vec2> = slimmed.into_iter().chain(cap).collect();
        quads.moulding([foot(left), foot(right)], mitres, &profile);
    } else if theme.mouldings {
        let cap = is_capped.then_some(vec2(-layout.wall_thickness / 2.0, height + 0.03));
        // Enough to close the joints of an arc.
        let (ends, mitres) = ([foot(left), foot(right)], [0.09; 2]);
        quads.moulding(ends, mitres, &SKIRTING);
        quads.moulding(ends, mitres, &cornice(height, cap));
    }
}

fn pillar(height: f32) -> [Vec2; 6] {
    let (base, shaft) = (0.104, 0.066);
    let lower = [(base, 0.0), (base, 0.34), (shaft, 0.42)];
    let upper = [(shaft, height - 0.4), (base, height - 0.3), (base, height)];
    std::array::from_fn(|at| [lower, upper][at / 3][at % 3].into())
}

/// The profile of a cornice, which `top` closes if it can be seen from above.
fn cornice(height: f32, top: Option<Vec2>) -> Vec<Vec2> {
    let below_top = [(0.0, 0.24), (0.06, 0.15), (0.06, 0.0)];
    let profile = below_top.map(|(depth, drop)| vec2(depth, height - drop));
    profile.into_iter().chain(top).collect()
}

/// Whether a wall ends or turns at a post, or the post is in a room.
fn has_pillar(chunk: ChunkStyle, post: &Segment, is_free: impl Fn(Vec3) -> bool) -> bool {
    let [north, east, south, west] = Direction::HORIZONTAL
        .map(|side| !is_free(post.foot() + side.to_vec3() * (post.block.size.x / 2.0 + GAP)));
    !(north && south || east && west) || post.cells().iter().any(|&it| chunk.room(it).is_some())
}

/// Adds the beams under one tile of a ceiling: a deep one on each line between cells, and joists between.
pub(crate) fn under_ceiling(batches: &mut Batches, slab: &Segment, face: &Face) {
    let (chunk, size, tile) = (batches.chunk, slab.block.size, slab.tile.0);
    let (ceiling, layout) = (slab.foot(), chunk.layout);
    if (chunk.secrets_shut).is_buried(batches.origin + ceiling - Vec3::Y * GAP) {
        return;
    }
    let quads = batches.of(chunk.material(Surface::Beam, &face.cells));
    quads.is_timber = true;
    let mut beam = |middle: Vec3, size: Vec3, sides: &[Direction]| {
        let center = middle - Vec3::Y * size.y / 2.0;
        for &side in sides.iter().chain(&[Direction::Down]) {
            quads.face(Block { center, size }, side);
        }
    };
    let across = [Direction::North, Direction::South];
    let along = [Direction::East, Direction::West];
    match (tile.x & 1, tile.y & 1) {
        (0, 0) => beam(ceiling, size.with_y(BEAM), &[]),
        (1, 0) => beam(ceiling, size.with_y(BEAM), &across),
        (0, _) => beam(ceiling, size.with_y(BEAM), &along),
        // A tile that a hatch has cut has none.
        _ if size.x.min(size.z) > layout.corridor() - GAP => {
            for z in [-0.18, 0.18] {
                let middle = ceiling + Vec3::Z * z * size.z;
                beam(middle, vec3(size.x, 0.1, 0.13), &across);
            }
        }
        _ => {}
    }
    quads.is_timber = false;
}
