//! Fits the mesh to terrain: it is cut where the floor changes, and then laid on the floor.

use bevy_math::{IRect, IVec2, Rect, Vec2, Vec3, Vec3Swizzles};

use super::mesh::NavMesh;
use crate::dungeon::{FloorKind, Heightfield, terrain::rectangles::squares};

/// How much the floor may vary under one polygon, in metres.
const TOLERANCE: f32 = 0.12;

/// Calls `keep` with the parts of a rectangle, each of which is nearly level, and all wet or all dry.
pub(super) fn split(field: &Heightfield, rect: Rect, storey: f32, keep: &mut impl FnMut(Rect)) {
    let (pitch, inside) = (field.pitch(), rect.inflate(-0.01));
    let area = IRect::from_corners(
        (inside.min / pitch).floor().as_ivec2(),
        (inside.max / pitch).floor().as_ivec2() + 1,
    );
    let [first, last] =
        [inside.min, inside.max].map(|it| field.layout.cell_at(it.extend(storey).xzy()));
    let mut cells = itertools::iproduct!(first.col..=last.col, first.row..=last.row);
    if !cells.any(|(col, row)| field.has(crate::grid::Cell::new(col, row, first.floor))) {
        return keep(rect);
    }
    // Water counts as a drop, so that its edge is cut.
    let depth = |at: IVec2| {
        let floor = field.floor_at(
            ((at.as_vec2() + 0.5) * pitch)
                .clamp(inside.min, inside.max)
                .extend(storey)
                .xzy(),
        );
        floor.height - f32::from(floor.kind == FloorKind::ShallowWater)
    };
    let depths = Vec::from_iter(squares(area).map(depth));
    let depth = |at: IVec2| depths[(at - area.min).dot(IVec2::new(1, area.width())) as usize];
    let mut parts = vec![(area, rect)];
    while let Some((area, rect)) = parts.pop() {
        let range = squares(area)
            .map(depth)
            .fold([f32::MAX, f32::MIN], |[low, high], it| {
                [low.min(it), high.max(it)]
            });
        if range[1] - range[0] <= TOLERANCE {
            keep(rect);
            continue;
        }
        // The line across which the floor changes most, with a liking for the middle.
        let score = |&(axis, line): &(usize, i32)| {
            let mut row = area;
            (row.min[axis], row.max[axis]) = (line, line + 1);
            let change: f32 = squares(row)
                .map(|at| (depth(at) - depth(at - IVec2::AXES[axis])).abs())
                .sum();
            change / row.size()[1 - axis] as f32
                * (line - area.min[axis]).min(area.max[axis] - line) as f32
        };
        let lines = (0..2)
            .flat_map(|axis| (area.min[axis] + 1..area.max[axis]).map(move |line| (axis, line)));
        if let Some(((axis, line), _)) = lines
            .map(|it| (it, score(&it)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
        {
            let [mut before, mut after] = [(area, rect); 2];
            (before.0.max[axis], before.1.max[axis]) = (line, line as f32 * pitch);
            (after.0.min[axis], after.1.min[axis]) = (line, line as f32 * pitch);
            parts.extend([before, after]);
        }
    }
}

/// Moves a mesh that lies at the level of its storeys onto the floor, and lists its wet polygons.
pub(super) fn drape(field: &Heightfield, mesh: &mut NavMesh) {
    let is_wet = |polygon: &Vec<usize>| {
        let middle =
            polygon.iter().map(|&it| mesh.vertices[it]).sum::<Vec3>() / polygon.len() as f32;
        field.floor_at(middle).kind == FloorKind::ShallowWater
    };
    mesh.in_water = (0..mesh.polygons.len())
        .filter(|&it| is_wet(&mesh.polygons[it]))
        .collect();
    let ends = (mesh.links.iter_mut()).flat_map(|it| it.from.iter_mut().chain(&mut it.to));
    for point in mesh.vertices.iter_mut().chain(ends) {
        // On the edge of a step it takes the upper side.
        let around = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|it| (0.004 * Vec2::from(it)).extend(0.0).xzy());
        point.y = around
            .map(|it| field.on_floor(*point + it).y)
            .into_iter()
            .fold(f32::MIN, f32::max);
    }
}
