//! Equilateral triangles that point north and south in turn.

use bevy_math::{Vec2, vec2};

use crate::grid::{Cell, Edges, MazeSize, Topology};

/// With a side of this length, a triangle holds about the same circle as a unit square.
const SIDE: f32 = 1.75;
const HEIGHT: f32 = SIDE * 1.732_050_8 / 2.0;

/// The sides are east, west, and the base.
pub(crate) struct Triangles;

fn points_north(col: i32, row: i32) -> bool {
    (col ^ row) & 1 == 0
}

impl Topology for Triangles {
    #[inline]
    fn across(&self, Cell { col, row, .. }: Cell, side: u8) -> Option<(i32, i32)> {
        match side {
            0 => Some((col + 1, row)),
            1 => Some((col - 1, row)),
            2 => Some((col, row + if points_north(col, row) { 1 } else { -1 })),
            _ => None,
        }
    }

    fn opposite(&self, _: Cell, side: u8) -> u8 {
        if side < 2 { side ^ 1 } else { 2 }
    }

    fn is_periodic(&self) -> bool {
        true
    }

    fn outlined_size(&self, side: u32) -> (u32, u32) {
        (side.saturating_mul(2).saturating_sub(side % 2), side)
    }

    fn is_in_outline(&self, side: i32, cell: Cell) -> bool {
        // The tip points north, so it is in an even column.
        (cell.col - side / 2 * 2).abs() <= cell.row
    }

    fn extent(&self, MazeSize { cols, rows, .. }: MazeSize) -> Vec2 {
        vec2(SIDE * (cols as f32 + 1.0) / 2.0, HEIGHT * rows as f32)
    }

    fn center(&self, _: MazeSize, Cell { col, row, .. }: Cell) -> Vec2 {
        let thirds = if points_north(col, row) { 2.0 } else { 1.0 };
        let x = SIDE * (col as f32 + 1.0) / 2.0;
        vec2(x, HEIGHT * (row as f32 + thirds / 3.0))
    }

    fn locate(&self, _: MazeSize, point: Vec2) -> (i32, i32) {
        let place = point / vec2(SIDE / 2.0, HEIGHT);
        let (whole, part) = (place.floor().as_ivec2(), place - place.floor());
        let west_edge = match points_north(whole.x, whole.y) {
            true => 1.0 - part.y,
            false => part.y,
        };
        (whole.x - i32::from(part.x < west_edge), whole.y)
    }

    fn outline(&self, size: MazeSize, cell: Cell) -> Edges {
        let (sign, sides) = match points_north(cell.col, cell.row) {
            true => (1.0, [0, 2, 1]),
            false => (-1.0, [1, 2, 0]),
        };
        let corners = [(0.0, -2.0), (0.5, 1.0), (-0.5, 1.0)]
            .map(|(x, y)| self.center(size, cell) + sign * vec2(SIDE * x, HEIGHT * y / 3.0));
        let edge = |(side, corner)| self.edge(cell, side, corner);
        sides.into_iter().zip(corners).filter_map(edge).collect()
    }
}
