//! The cells of a tiled maze on the minimap.

use bevy::prelude::*;

use super::{
    canvas::{CELL, Canvas},
    marks::{self, WALL, WAY},
};
use crate::{
    geometry::{TiledPlan, polygon},
    grid::{Cell, Direction},
};

/// Draws the cells that are `seen` on a canvas whose north-west square of the ground is `first`.
/// Gives the corner of a mark in the `explorer`'s cell.
pub(super) fn draw(
    canvas: &mut Canvas,
    plan: TiledPlan,
    first: Cell,
    explorer: Cell,
    seen: impl Fn(Cell) -> bool,
) -> IVec2 {
    let (size, squares) = (
        plan.layout.cell_size,
        (canvas.side / canvas.scale / CELL) as f32,
    );
    let min = Vec2::new(first.col as f32, first.row as f32) * size;
    let place = |point: Vec2| (point - min) / size * CELL as f32;
    let corner = |cell: Cell| place(plan.cell_center(cell).xz()).round().as_ivec2() - CELL / 2;
    let mut cells = plan.cells_in(Rect::from_corners(min, min + squares * size), first.floor);
    cells.retain(|&cell| plan.maze.contains(cell) && seen(cell));
    let mut walls = Vec::new();
    for &cell in &cells {
        let corners = plan.corners(cell);
        let outline: Vec<Vec2> = corners.iter().map(|it| place(it.point)).collect();
        let hub = place(plan.cell_center(cell).xz());
        for (edge, corner) in polygon::edges(&outline).zip(&corners) {
            let wedge = [hub, edge[0], edge[1]];
            let holds = |point: Vec2| {
                polygon::edges(&wedge).all(|[a, b]| (b - a).perp_dot(point - a) >= -0.5)
            };
            canvas.around(&wedge, WAY, holds);
            walls.extend((!plan.maze.is_open(cell, corner.beyond)).then_some(edge));
        }
    }
    for wall @ [from, to] in walls {
        canvas.around(&wall, WALL, |point| {
            Segment2d::new(from, to)
                .closest_point(point)
                .distance(point)
                < 1.0
        });
    }
    for cell in cells {
        let ways = [cell, cell.neighbor(Direction::Down)].map(|it| plan.maze.leads_up(it));
        marks::ways(
            canvas,
            corner(cell),
            ways,
            plan.maze.exits().contains(&cell),
        );
    }
    corner(explorer)
}
