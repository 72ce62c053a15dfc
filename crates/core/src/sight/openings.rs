//! Field of view in a tiled maze: a wedge spreads from the eye, and each opening narrows it.

use std::f32::consts::TAU;

use bevy_math::{Vec2, Vec3, Vec3Swizzles};

use super::Sight;
use crate::{
    compat::shapes::Segment2d,
    geometry::CellEdge,
    grid::{Cell, Direction, is_walkable},
};

/// A wedge that is narrower than this is only rounding.
const SLIVER: f32 = 1e-5;

/// The rays from the first of two unit vectors clockwise to the second, less than half a turn on.
type Wedge = [Vec2; 2];

impl Sight<'_> {
    /// The cells of the eye's floor, and those that their ladders lead to. Walls count as thin, so
    /// it lacks none on that floor, and may have one that is only nearly in view.
    pub(super) fn tiled_view(&self, eye: Vec3, forward: Vec3, angle: f32, range: f32) -> Vec<Cell> {
        let (maze, layout) = (self.grid, &self.index.layout);
        let first = layout.locate(maze, eye);
        if !is_walkable(maze, first) {
            return Vec::new();
        }
        // Off the line between two cells, on which it would be behind neither's edge.
        let eye = eye.xz().lerp(layout.center_in(maze, first).xz(), 0.02);
        let (middle, angle) = match forward.xz().try_normalize() {
            Some(forward) if angle < TAU => (forward.to_angle(), angle.max(8.0 * SLIVER)),
            _ => (0.0, TAU),
        };
        let ray = |quarter: u8| Vec2::from_angle(middle + angle * (f32::from(quarter) / 4.0 - 0.5));
        // Each with the line that it came in by.
        let mut beams: Vec<(Cell, Wedge, Option<[Vec2; 2]>)> = (0..4)
            .map(|it| (first, [ray(it), ray(it + 1)], None))
            .collect();
        let mut cells = Vec::new();
        while let Some((cell, wedge, entry)) = beams.pop() {
            cells.push(cell);
            let stacked = [Direction::Up, Direction::Down].map(|side| cell.neighbor(side));
            cells.extend(stacked.into_iter().filter(|&it| maze.connects(cell, it)));
            for CellEdge { line, beyond, .. } in layout.edges(maze, cell) {
                let edge = line.map(|end| end - eye);
                let Some(narrowed) = through(wedge, edge).filter(|_| maze.connects(cell, beyond))
                else {
                    continue;
                };
                let reach = |[a, b]: [Vec2; 2], ray: Vec2| a.perp_dot(b) / ray.perp_dot(b - a);
                let [left, right] = narrowed.map(|ray| ray * reach(edge, ray));
                // An arc's cells are not convex, so an edge may face away yet lie behind the entry.
                let is_onward = entry
                    .is_none_or(|entry| reach(entry, left + right) < reach(edge, left + right));
                let nearest = Segment2d::new(left, right).closest_point(Vec2::ZERO);
                if is_onward && nearest.length() <= range {
                    beams.push((beyond, narrowed, Some(edge)));
                }
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

/// The part of a wedge that leaves a cell through an edge, given from the eye.
fn through(wedge: Wedge, edge: [Vec2; 2]) -> Option<Wedge> {
    let ends = edge.map(Vec2::normalize_or_zero);
    let holds =
        |[first, last]: Wedge, ray: Vec2| first.perp_dot(ray) >= 0.0 && ray.perp_dot(last) >= 0.0;
    let inner = |at: usize| match (holds(wedge, ends[at]), holds(ends, wedge[at])) {
        (true, _) => Some(ends[at]),
        (_, is_held) => is_held.then_some(wedge[at]),
    };
    let (first, last) = (inner(0)?, inner(1)?);
    (ends[0].perp_dot(ends[1]) > 0.0 && first.perp_dot(last) > SLIVER).then_some([first, last])
}
