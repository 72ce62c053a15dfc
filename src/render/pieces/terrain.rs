//! What is drawn for terrain. Rock and vaults are the triangles of their colliders.

use bevy::{light::NotShadowCaster, math::vec3, platform::collections::HashMap, prelude::*};
use smallvec::SmallVec;

use super::{
    batches::Batches,
    style::{ChunkStyle, Visual},
};
use crate::{
    dungeon::Heightfield,
    geometry::{Block, Piece, Terrain, TerrainPart, TriMesh, polygon},
    grid::{Cell, Direction},
    render::Surface,
};

/// The least upward part of the normal of a cave's floor, and the least downward part of its ceiling's.
const FLOOR: f32 = 0.86;
const CEILING: f32 = 0.62;

/// A position and a normal.
type Corner = [Vec3; 2];

pub(super) fn visuals(chunk: ChunkStyle, piece: &Piece, terrain: &Terrain) -> Vec<Visual> {
    let Some(field) = chunk.level.obstacles.terrain() else {
        return Vec::new();
    };
    let origin = piece.transform.translation;
    let mut batches = Batches::new(chunk, origin, origin);
    // The corner of a room's bounds need not be one of its cells.
    let room = terrain
        .room
        .and_then(|it| chunk.level.dungeon.as_ref()?.rooms().get(it.0 as usize));
    let near = |it: &Cell| {
        (terrain.min.col..=terrain.max.col).contains(&it.col)
            && (terrain.min.row..=terrain.max.row).contains(&it.row)
    };
    let in_zone = || {
        let dungeon = chunk
            .level
            .dungeon
            .as_ref()
            .filter(|_| chunk.has_zone_looks())?;
        let (min, max) = (terrain.min, terrain.max);
        let mut cells = itertools::iproduct!(min.row..=max.row, min.col..=max.col)
            .map(|(row, col)| Cell { col, row, ..min });
        cells.find(|&it| field.is_rock(it) && dungeon.zone_at(it).is_some())
    };
    let cell = (room.and_then(|it| it.cells().find(near)).or_else(in_zone)).unwrap_or(terrain.min);
    match (terrain.part, piece.shape.mesh()) {
        (TerrainPart::Floor, _) => built_floor(&mut batches, field, piece, terrain, cell),
        (TerrainPart::Ceiling, Some(mesh)) => built_ceiling(&mut batches, mesh, cell),
        (TerrainPart::Rock, Some(mesh)) => rock(&mut batches, field, mesh, cell),
        (TerrainPart::Water, _) => {
            let quads = batches.of(chunk.material(Surface::Water, &[cell]));
            for (rect, level) in field.water(terrain) {
                quads.polygon(
                    &polygon::rectangle(rect.min - origin.xz(), rect.max - origin.xz()),
                    level,
                    1.0,
                );
            }
            return batches
                .into_visuals()
                .map(|it| it.with((NotShadowCaster, super::animation::Rippling)))
                .collect();
        }
        _ => {}
    }
    batches.into_visuals().collect()
}

fn built_floor(
    batches: &mut Batches,
    field: &Heightfield,
    piece: &Piece,
    terrain: &Terrain,
    cell: Cell,
) {
    let (chunk, origin) = (batches.chunk, batches.origin.with_y(0.0));
    let [floor, trim, wall] =
        [Surface::Floor, Surface::Trim, Surface::Wall].map(|it| chunk.material(it, &[cell]));
    batches.of(floor);
    for block in piece.shape.blocks() {
        let (bottom, top) = (block.min().y, block.max().y);
        let is_pillar = top > chunk.layout.headroom() - 0.01;
        batches
            .of(if is_pillar { trim } else { floor })
            .face(block, Direction::Up);
        let sides = batches.of(if bottom < -1.0 && !is_pillar {
            wall
        } else {
            trim
        });
        Direction::HORIZONTAL
            .into_iter()
            .for_each(|side| sides.face(block, side));
        if is_pillar {
            // A base and a capital.
            for (y, height) in [(0.15, 0.3), (top.min(chunk.layout.headroom()) - 0.3, 0.3)] {
                sides.block(block.center.with_y(y), (block.size + 0.14).with_y(height));
            }
        }
    }
    // From above, a step down would not show without it.
    for Block { center, size } in field.nosings(terrain) {
        batches.of(trim).block(center - origin, size);
    }
}

fn built_ceiling(batches: &mut Batches, mesh: &TriMesh, cell: Cell) {
    let chunk = batches.chunk;
    for [a, b, c] in mesh.corners() {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::NEG_Y);
        let surface = match normal.y {
            _ if a.min(b).min(c).y < chunk.layout.headroom() - 0.01 => Surface::Beam,
            ..-0.9999 => Surface::Ceiling,
            ..-0.01 => Surface::Trim,
            _ => Surface::Wall,
        };
        let quads = batches.of(chunk.material(surface, &[cell]));
        let facing = if normal.y < -0.01 {
            Vec3::NEG_Y
        } else {
            normal
        };
        // A strip of the roof's slab lies in a beam, and its edge would flicker through an upright side.
        let leans = |it: Vec3| {
            surface == Surface::Beam
                && normal.y.abs() < 0.01
                && it.y > chunk.layout.headroom() + 0.01
        };
        let corners = [a, b, c].map(|it| it + normal * if leans(it) { 0.03 } else { 0.0 });
        let numbers = corners.map(|it| quads.projected_vertex([it, normal], facing));
        quads.triangle(numbers);
    }
}

/// The parts of a convex polygon in which a function of the normal is positive, and negative.
fn split(polygon: &[Corner], side: impl Fn(Vec3) -> f32) -> [SmallVec<[Corner; 6]>; 2] {
    let mut parts = [SmallVec::new(), SmallVec::new()];
    for (at, &corner) in polygon.iter().enumerate() {
        let next = polygon[(at + 1) % polygon.len()];
        let [here, there] = [corner, next].map(|it| side(it[1]));
        parts[usize::from(here < 0.0)].push(corner);
        if (here < 0.0) != (there < 0.0) {
            // From the same end in both triangles that have this edge, so that no crack opens.
            let ([from, to], share) = match here < 0.0 {
                true => ([corner, next], here / (here - there)),
                false => ([next, corner], there / (there - here)),
            };
            parts
                .iter_mut()
                .for_each(|it| it.push([0, 1].map(|it| from[it].lerp(to[it], share))));
        }
    }
    parts
}

/// Textures are projected along the nearest axis. Triangles are cut where that changes, so that the
/// seams are smooth curves and do not show the mesh's grid.
fn rock(batches: &mut Batches, field: &Heightfield, mesh: &TriMesh, cell: Cell) {
    let (chunk, origin) = (batches.chunk, batches.origin);
    let normals = Vec::from_iter(
        mesh.vertices
            .iter()
            .map(|&it| field.rock_normal(it + origin, cell.floor)),
    );
    let [floor, wall, ceiling] =
        [Surface::Floor, Surface::Wall, Surface::Ceiling].map(|it| chunk.material(it, &[cell]));
    let mut known = HashMap::<_, u32>::with_capacity(2 * normals.len());
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
        let face = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let corners = triangle.map(|it| it as usize).map(|at| {
            let is_smooth = normals[at].dot(face) > 0.6;
            [
                mesh.vertices[at],
                if is_smooth { normals[at] } else { face },
            ]
        });
        let is_top = a.y > chunk.layout.headroom() - 0.5;
        let [ground, rest] = split(&corners, |it| it.y - FLOOR);
        let [roof, rest] = split(&rest, |it| -it.y - CEILING);
        let [gentle, rest] = split(&rest, |it| it.y - CEILING);
        let [across, along] = split(&rest, |it| it.x.abs() - it.z.abs());
        let sign = |it: &[Corner]| it.first().map_or(Vec3::ONE, |it| it[1].signum());
        let parts = [
            (if is_top { wall } else { floor }, Vec3::Y, ground),
            (ceiling, Vec3::NEG_Y, roof),
            (wall, Vec3::Y, gentle),
            (wall, vec3(sign(&across).x, 0.0, 0.0), across),
            (wall, vec3(0.0, 0.0, sign(&along).z), along),
        ];
        for (material, facing, part) in parts.into_iter().filter(|it| it.2.len() > 2) {
            let quads = batches.of(material);
            let number = |corner: Corner| {
                let key = (
                    material.id(),
                    [corner[0], corner[1], facing].map(|it| it.to_array().map(f32::to_bits)),
                );
                *known
                    .entry(key)
                    .or_insert_with(|| quads.projected_vertex(corner, facing))
            };
            let numbers = SmallVec::<[u32; 6]>::from_iter(part.into_iter().map(number));
            numbers[1..]
                .array_windows()
                .for_each(|&[b, c]| quads.triangle([numbers[0], b, c]));
        }
    }
}
