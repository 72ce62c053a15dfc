//! What is drawn for the walls and slabs of a tiled maze.

use bevy::{math::vec3, prelude::*};

use super::{
    batches::Batches,
    lamps,
    style::{ChunkStyle, Visual},
    themed::{self, relief, trim},
};
use crate::{
    geometry::{ChunkId, Piece, Role, polygon},
    render::{Surface, art::materials::Standard, meshes::quads::Quads},
};

pub(super) fn visuals(chunk: ChunkStyle, piece: &Piece) -> Vec<Visual> {
    let (origin, theme) = (piece.transform.translation, chunk.theme);
    let (layout, place) = (chunk.layout, chunk.snapshot.min);
    let roughness = theme.map_or(0.0, |it| it.relief);
    let material = |surface| chunk.material(surface, &[]);
    let (is_wall, is_floor) = (!piece.role.is_slab(), matches!(piece.role, Role::Floor(_)));
    let main = chunk.main_material(&piece.role);
    let mut batches = Batches::new(chunk, origin, origin);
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
            let corners = [low[0], low[1], high[1], high[0]];
            let before = batches.of(main).vertices.len();
            rounded(&mut batches, main, edge, |quads| match roughness > 0.0 {
                true => relief::add_prism_face(quads, corners),
                false => quads.quad(corners),
            });
            if roughness > 0.0 {
                relief::roughen(
                    chunk,
                    &mut batches.of(main).vertices[before..],
                    origin,
                    roughness,
                );
            }
            if let Some(theme) = theme.filter(|_| is_wall) {
                let trim = |quads: &mut Quads| trim::on_prism(chunk, theme, prism, edge, quads);
                rounded(&mut batches, material(Surface::Trim), edge, trim);
            }
        }
        let mut cap =
            |material, height, up| batches.of(material).polygon(&prism.corners, height, up);
        cap(main, prism.top, 1.0);
        if is_floor && place.floor == 0 {
            cap(main, prism.bottom, -1.0);
        } else if !is_wall {
            cap(material(Surface::Ceiling), prism.bottom, -1.0);
        }
    }
    let cells = is_floor.then(|| layout.chunk_cells(chunk.level.passages(), ChunkId::of(place)));
    let props = (cells.into_iter().flatten())
        .filter_map(|cell| lamps::wall_prop(chunk, cell, origin, None));
    batches.into_visuals().chain(props).collect()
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
