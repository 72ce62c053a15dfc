//! Skirting, cornices, pillars and beams. None stands more than 15 cm off the colliders.

use bevy::{
    math::{vec2, vec3},
    prelude::*,
};

use super::faces::GAP;
use crate::{
    geometry::{Block, Face, Segment},
    grid::Direction,
    render::{
        Surface, Theme,
        meshes::quads::Quads,
        pieces::{batches::Batches, style::ChunkStyle},
    },
};

/// How far a beam hangs under the ceiling, in metres.
const BEAM: f32 = 0.145;

/// Adds what belongs on one upright face of a wall.
pub(in crate::render::pieces) fn on_wall<'a>(
    chunk: ChunkStyle<'a>,
    theme: &Theme,
    (wall, face): (&Segment, &Face),
    batches: &mut Batches<'a>,
) {
    let [left, right, _, top] = Quads::corners(wall.block, face.side);
    let (height, front, origin) = (top.y - left.y, face.side.to_vec3(), batches.origin);
    let is_free =
        |point: Vec3| !(chunk.secrets_shut).is_buried(origin + point + Vec3::Y * height / 2.0);
    let material = chunk.material(Surface::Trim, face.cells[0], &face.cells);
    // Under open sky its last point closes it over the wall's middle.
    let is_capped = chunk.snapshot.is_top_floor() && !chunk.snapshot.layout.roof || wall.is_rail;
    let cap = is_capped.then(|| vec2(-chunk.snapshot.layout.wall_thickness / 2.0, height + 0.03));
    let from_top = |depth: f32, below: f32| vec2(depth, height - below);
    if theme.pillars && wall.tile.is_post() && has_pillar(chunk, wall, is_free) {
        let (base, shaft) = (0.104, 0.066);
        let mut profile = vec![
            vec2(base, 0.0),
            vec2(base, 0.34),
            vec2(shaft, 0.42),
            from_top(shaft, 0.4),
            from_top(base, 0.3),
            from_top(base, 0.0),
        ];
        profile.extend(cap.map(|cap| cap + Vec2::Y * 0.1));
        return (batches.of(material)).moulding([left, right], [true; 2], &profile);
    }
    if !theme.mouldings || !is_free(left.midpoint(right) + front * GAP) {
        return;
    }
    let along = (right - left).normalize() * GAP;
    let mitred = [left - along, right + along].map(|end| is_free(end - front * GAP));
    let quads = batches.of(material);
    if !chunk.snapshot.is_hollow(face.cells[0]) {
        let skirting = [vec2(0.045, 0.0), vec2(0.045, 0.2), vec2(0.0, 0.26)];
        quads.moulding([left, right], mitred, &skirting);
    }
    let mut cornice = vec![
        from_top(0.0, 0.24),
        from_top(0.06, 0.15),
        from_top(0.06, 0.0),
    ];
    // In a tall room it is a ledge, and needs a top.
    let is_ledge = chunk
        .room(face.cells[0])
        .is_some_and(|room| room.height > 1);
    cornice.extend(cap.or(is_ledge.then_some(from_top(0.0, -0.05))));
    quads.moulding([left, right], mitred, &cornice);
}

/// Whether a wall ends or turns at a post, or the post is in a room.
fn has_pillar(chunk: ChunkStyle, post: &Segment, is_free: impl Fn(Vec3) -> bool) -> bool {
    let foot = post.block.center.with_y(post.block.min().y);
    let [north, east, south, west] = Direction::HORIZONTAL
        .map(|side| !is_free(foot + side.to_vec3() * (post.block.size.x / 2.0 + GAP)));
    !(north && south || east && west) || post.cells().iter().any(|&it| chunk.room(it).is_some())
}

/// Adds the beams under one tile of a ceiling: a deep one on each line between cells, and joists between.
pub(in crate::render::pieces) fn under_ceiling<'a>(
    chunk: ChunkStyle<'a>,
    (slab, face): (&Segment, &Face),
    batches: &mut Batches<'a>,
) {
    let (Block { center, size }, tile) = (slab.block, slab.tile.0);
    let (ceiling, layout) = (center.with_y(slab.block.min().y), &chunk.snapshot.layout);
    if (chunk.secrets_shut).is_buried(batches.origin + ceiling - Vec3::Y * GAP) {
        return;
    }
    let quads = batches.of(chunk.material(Surface::Beam, face.cells[0], &face.cells));
    quads.is_timber = true;
    let mut beam = |middle: Vec3, size: Vec3, sides: &[Direction]| {
        let center = middle - Vec3::Y * size.y / 2.0;
        for &side in sides.iter().chain(&[Direction::Down]) {
            quads.face(Block { center, size }, side);
        }
    };
    let [across, along] = [
        [Direction::North, Direction::South],
        [Direction::East, Direction::West],
    ];
    match (tile.x & 1, tile.y & 1) {
        (0, 0) => beam(ceiling, size.with_y(BEAM), &[]),
        (1, 0) => beam(ceiling, size.with_y(BEAM), &across),
        (0, _) => beam(ceiling, size.with_y(BEAM), &along),
        // A tile that a hatch has cut has none.
        _ if size.x.min(size.z) > layout.corridor() - GAP => {
            for z in [-0.18, 0.18] {
                beam(
                    ceiling + Vec3::Z * z * size.z,
                    vec3(size.x, 0.1, 0.13),
                    &across,
                );
            }
        }
        _ => {}
    }
    quads.is_timber = false;
}
