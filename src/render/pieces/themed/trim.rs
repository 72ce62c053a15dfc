//! Skirting, cornices, pillars and beams. None stands more than 15 cm off the colliders.

use bevy::{
    math::{vec2, vec3},
    platform::collections::HashMap,
    prelude::*,
};

use super::GAP;
use crate::{
    geometry::{Block, Face, Prism, Segment, polygon},
    grid::Direction,
    render::{
        Surface, Theme,
        art::materials::Standard,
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
        // In the middle of a run the post has no side faces, but its pillar does.
        let (back, across) = (-front * wall.block.size.x / 2.0, right - left);
        if !wall.faces().any(|it| it.side.to_vec3().dot(across) > GAP) {
            quads.moulding([right, right + back], [1.0, 0.0], &profile);
        }
        if !wall.faces().any(|it| it.side.to_vec3().dot(across) < -GAP) {
            quads.moulding([left + back, left], [0.0, 1.0], &profile);
        }
        return quads.moulding([left, right], [1.0; 2], &profile);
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

/// The beams under a ceiling: a deep one on each line between cells, and joists between those.
///
/// Each is one box for as far as it runs, straight through any walls, so edits do not change it.
#[derive(Default)]
pub(crate) struct Beams<'a> {
    beams: Vec<(Block, &'a Standard)>,
    /// The latest beam on each line, by its direction, its row or column of tiles and its number there.
    open: HashMap<(usize, i32, u8), usize>,
}

impl<'a> Beams<'a> {
    /// Adds the parts that lie under one tile. Tiles must come in reading order.
    pub(crate) fn add(&mut self, chunk: ChunkStyle<'a>, slab: &Segment, face: &Face) {
        let (size, tile, layout) = (slab.block.size, slab.tile.0, chunk.layout);
        let material = chunk.material(Surface::Beam, &face.cells);
        let mut beam = |line: (usize, i32, u8), offset: Vec3, size: Vec3| {
            let (axis, center) = (line.0, slab.foot() + offset - Vec3::Y * size.y / 2.0);
            let block = Block { center, size };
            match self.open.get(&line).map(|&at| &mut self.beams[at]) {
                Some((last, own))
                    if *own == material && (last.max() - block.min())[axis].abs() < GAP =>
                {
                    *last = Block::between(last.min(), block.max());
                }
                _ => {
                    self.open.insert(line, self.beams.len());
                    self.beams.push((block, material));
                }
            }
        };
        // No face may lie in the plane of a wall's, or of the beam that it crosses.
        let width = 0.9 * layout.wall_thickness;
        if tile.y & 1 == 0 {
            beam((0, tile.y, 0), Vec3::ZERO, vec3(size.x, BEAM, width));
        }
        if tile.x & 1 == 0 {
            beam((2, tile.x, 0), Vec3::ZERO, vec3(width, BEAM - 0.01, size.z));
        }
        // A tile that a hatch has cut has no joists.
        let is_whole = |length: f32| length > layout.corridor() - GAP;
        if tile.y & 1 == 1 && is_whole(size.z) && (tile.x & 1 == 0 || is_whole(size.x)) {
            for (number, z) in [(1, -0.18), (2, 0.18)] {
                beam(
                    (0, tile.y, number),
                    Vec3::Z * z * size.z,
                    vec3(size.x, 0.1, 0.13),
                );
            }
        }
    }

    pub(crate) fn draw(self, batches: &mut Batches) {
        for (mut block, material) in self.beams {
            // Its ends stop short of a wall's far face.
            block.size -= vec3(GAP, 0.0, GAP);
            let quads = batches.of(material);
            quads.is_timber = true;
            let sides = Direction::ALL.into_iter().filter(|&it| it != Direction::Up);
            sides.for_each(|side| quads.face(block, side));
            quads.is_timber = false;
        }
    }
}
