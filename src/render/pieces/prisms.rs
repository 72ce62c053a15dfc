//! What is drawn for the walls and slabs of a tiled maze.

use bevy::{math::vec3, prelude::*};

use super::{
    batches::Batches,
    lamps,
    style::{ChunkStyle, Visual},
    themed::{self, trim},
};
use crate::{
    geometry::{ChunkId, Piece, Role, polygon},
    render::{Surface, art::materials::Standard, meshes::quads::Quads},
};

pub(super) fn visuals(chunk: ChunkStyle, piece: &Piece) -> Vec<Visual> {
    let (origin, theme) = (piece.transform.translation, chunk.theme);
    let (layout, place) = (chunk.layout, chunk.snapshot.min);
    let step = theme.map_or(f32::INFINITY, themed::step);
    let material = |surface| chunk.material(surface, &[]);
    let (is_wall, is_floor) = (!piece.role.is_slab(), matches!(piece.role, Role::Floor(_)));
    let main = chunk.main_material(&piece.role);
    let mut batches = Batches::new(chunk, origin, origin, step);
    batches.of(main);
    let shows = |point: Vec3| !chunk.doors_open.is_buried(origin + point);
    for prism in piece.shape.prisms() {
        let at = |corner: Vec2, height: f32| vec3(corner.x, height, corner.y);
        for edge @ [right, left] in polygon::edges(&prism.corners) {
            // A hatch may expose only a part of a slab's face.
            let may_have_hatch = is_floor && place.floor > 0;
            let most = if may_have_hatch { 64.0 } else { 1.0 };
            let half_hatches = 2.0 * left.distance(right) / layout.hatch_size;
            let parts = half_hatches.clamp(1.0, most).ceil();
            let is_exposed = |part: u8| {
                let point = left.lerp(right, (f32::from(part) + 0.5) / parts);
                let front = point + polygon::outward(edge) * themed::GAP;
                shows(at(front, prism.bottom.midpoint(prism.top)))
            };
            if !(0..parts as u8).any(is_exposed) {
                continue;
            }
            let [low, high] = [prism.bottom, prism.top].map(|y| [at(left, y), at(right, y)]);
            let face = |quads: &mut Quads| quads.quad([low[0], low[1], high[1], high[0]]);
            rounded(&mut batches, main, edge, face);
            if let Some(theme) = theme.filter(|_| is_wall) {
                let trim = |quads: &mut Quads| trim::on_prism(chunk, theme, prism, edge, quads);
                rounded(&mut batches, material(Surface::Trim), edge, trim);
            }
        }
        // Only what is seen from inside is cut finely.
        let mut cap = |material, height: f32, up: f32, is_inside: bool| {
            let front = at(polygon::middle(&prism.corners), height + up * themed::GAP);
            let is_fine = is_inside && shows(front);
            let step = if is_fine { step } else { f32::INFINITY };
            for part in cut(&prism.corners, origin.xz(), step) {
                batches.of(material).polygon(&part, height, up);
            }
        };
        cap(main, prism.top, 1.0, is_floor);
        if is_floor && place.floor == 0 {
            cap(main, prism.bottom, -1.0, false);
        } else if !is_wall {
            cap(material(Surface::Ceiling), prism.bottom, -1.0, true);
        }
    }
    let cells = is_floor.then(|| layout.chunk_cells(chunk.level.passages(), ChunkId::of(place)));
    let lamp = |cell| lamps::hang(&mut batches, cell, chunk.lamp(cell)?);
    let lamps: Vec<Visual> = cells.into_iter().flatten().filter_map(lamp).collect();
    batches.into_visuals().chain(lamps).collect()
}

/// Adds faces along an edge. On an arc of a ring, their normals and texture follow the circle.
fn rounded(batches: &mut Batches, material: &Standard, edge: [Vec2; 2], add: impl Fn(&mut Quads)) {
    let (chunk, origin) = (batches.chunk, batches.origin);
    let quads = batches.of(material);
    let before = quads.vertices.len();
    add(quads);
    let (maze, layout) = (chunk.level.passages(), chunk.layout);
    let (size, front) = (layout.cell_size, polygon::outward(edge));
    let hub = (layout.center_in(maze, default()) - origin).xz();
    let (outwards, radius) = (edge[0].midpoint(edge[1]) - hub).normalize_and_length();
    if !maze.topology().is_concentric() || outwards.dot(front).abs() < 0.95 {
        return;
    }
    let sign = outwards.dot(front).signum();
    for vertex in &mut quads.vertices[before..] {
        let own = (vertex.position.xz() - hub).normalize_or(outwards);
        let turn = Quat::from_rotation_y((own * sign).angle_to(front));
        vertex.normal = turn * vertex.normal;
        vertex.tangent = (turn * vertex.tangent.truncate()).extend(vertex.tangent.w);
        vertex.uv.x =
            -sign * (outwards.to_angle() + outwards.angle_to(own)) * (radius / size).round() * size;
    }
}

/// A convex polygon at `origin`, cut along the lines of the world that are `step` apart.
fn cut(corners: &[Vec2], origin: Vec2, step: f32) -> Vec<Vec<Vec2>> {
    let mut parts = vec![corners.to_vec()];
    for axis in Vec2::AXES.into_iter().filter(|_| step.is_finite()) {
        let strips = |corners: Vec<Vec2>| {
            let places = || corners.iter().map(|it| (origin + *it).dot(axis));
            let least = places().fold(f32::MAX, f32::min);
            let most = places().fold(f32::MIN, f32::max);
            // No cell of any size has more than some hundreds of parts.
            let step = step * ((most - least) / (16.0 * step)).ceil().max(1.0);
            let line = |at: i32| axis * at as f32 * step - origin;
            let strip = |at| {
                let rest = polygon::behind(&corners, line(at), -axis)?;
                polygon::behind(&rest, line(at + 1), axis)
            };
            let [first, last] = [least, most].map(|it| (it / step).floor() as i32);
            Vec::from_iter((first..=last).filter_map(strip))
        };
        parts = parts.into_iter().flat_map(strips).collect();
    }
    parts
}
