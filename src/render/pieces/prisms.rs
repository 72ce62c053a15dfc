//! What is drawn for the walls and slabs of a tiled maze.

use bevy::{math::vec3, prelude::*};

use super::{
    batches::Batches,
    lamps,
    style::{ChunkStyle, Visual},
    themed::{faces, trim},
};
use crate::{
    geometry::{ChunkId, Piece, Prism, Role, TiledPlan, polygon},
    grid::Passages,
    render::{Surface, meshes::quads::Quads},
};

pub(super) fn visuals(
    chunk: ChunkStyle,
    plan: TiledPlan,
    piece: &Piece,
    prisms: &[Prism],
) -> Vec<Visual> {
    let (origin, theme, place) = (
        piece.transform.translation,
        chunk.theme(),
        chunk.snapshot.min,
    );
    let step = theme.map_or(f32::INFINITY, faces::step);
    let material = |surface| chunk.material(surface, place, &[]);
    let (is_wall, is_floor) = (!piece.role.is_slab(), matches!(piece.role, Role::Floor(_)));
    let main = material(if is_floor {
        Surface::Floor
    } else {
        Surface::Wall
    });
    let mut batches = Batches::new(origin, origin, step);
    batches.of(main);
    let shows = |point: Vec3| !chunk.doors_open.is_buried(origin + point);
    for prism in prisms {
        let at = |corner: Vec2, height: f32| vec3(corner.x, height, corner.y);
        for edge @ [right, left] in polygon::edges(&prism.corners) {
            // A hatch may lay only a part of a slab's face bare.
            let has_hatches = is_floor && place.floor > 0;
            let parts = if has_hatches {
                (2.0 * left.distance(right) / plan.layout.hatch_size)
                    .clamp(1.0, 64.0)
                    .ceil()
            } else {
                1.0
            };
            let front = |part: u8| {
                left.lerp(right, (f32::from(part) + 0.5) / parts)
                    + polygon::outward(edge) * faces::GAP
            };
            if (0..parts as u8).any(|part| shows(at(front(part), prism.bottom.midpoint(prism.top))))
            {
                let [low, high] = [prism.bottom, prism.top].map(|y| [at(left, y), at(right, y)]);
                rounded(plan, origin, edge, batches.of(main), |it| {
                    it.quad([low[0], low[1], high[1], high[0]])
                });
                if let Some(theme) = theme.filter(|_| is_wall) {
                    let quads = batches.of(material(Surface::Trim));
                    rounded(plan, origin, edge, quads, |it| {
                        trim::on_prism(chunk, theme, prism, edge, it)
                    });
                }
            }
        }
        // Only what is seen from inside is cut finely.
        let mut cap = |material, height: f32, up: f32, is_inside: bool| {
            let is_fine = is_inside
                && shows(at(
                    polygon::middle(&prism.corners),
                    height + up * faces::GAP,
                ));
            for part in cut(
                &prism.corners,
                origin.xz(),
                if is_fine { step } else { f32::INFINITY },
            ) {
                batches.of(material).polygon(&part, height, up);
            }
        };
        cap(main, prism.top, 1.0, is_floor);
        if !is_wall {
            let is_ceiling = !is_floor || place.floor > 0;
            cap(
                if is_ceiling {
                    material(Surface::Ceiling)
                } else {
                    main
                },
                prism.bottom,
                -1.0,
                is_ceiling,
            );
        }
    }
    let cells = is_floor.then(|| plan.chunk_cells(ChunkId::of(place)));
    let lamp = |cell| lamps::hang(chunk, cell, chunk.lamp(cell)?, &mut batches);
    let lamps: Vec<Visual> = cells.into_iter().flatten().filter_map(lamp).collect();
    batches
        .into_visuals(chunk.theme().is_some())
        .chain(lamps)
        .collect()
}

/// Adds faces along an edge. On an arc of a ring, their normals and texture follow the circle.
fn rounded(
    plan: TiledPlan,
    origin: Vec3,
    edge: [Vec2; 2],
    quads: &mut Quads,
    add: impl FnOnce(&mut Quads),
) {
    let before = quads.vertices.len();
    add(quads);
    let (size, front) = (plan.layout.cell_size, polygon::outward(edge));
    let hub = Vec2::splat(plan.maze.size().rows as f32 * size) - origin.xz();
    let (outwards, radius) = (edge[0].midpoint(edge[1]) - hub).normalize_and_length();
    if !plan.maze.topology().is_concentric() || outwards.dot(front).abs() < 0.95 {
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
            let (least, most) = (
                places().fold(f32::MAX, f32::min),
                places().fold(f32::MIN, f32::max),
            );
            // No cell of any size has more than some hundreds of parts.
            let step = step * ((most - least) / (16.0 * step)).ceil().max(1.0);
            let line = |at: i32| axis * at as f32 * step - origin;
            let strip = |at| {
                polygon::behind(
                    &polygon::behind(&corners, line(at), -axis)?,
                    line(at + 1),
                    axis,
                )
            };
            ((least / step).floor() as i32..=(most / step).floor() as i32)
                .filter_map(strip)
                .collect::<Vec<_>>()
        };
        parts = parts.into_iter().flat_map(strips).collect();
    }
    parts
}
