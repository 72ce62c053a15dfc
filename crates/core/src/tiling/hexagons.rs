//! Hexagons with a corner to the north. A side is one unit long.

use std::f32::consts::FRAC_PI_3;

use bevy_math::{Vec2, vec2};

use crate::grid::{Cell, Edges, MazeSize, Topology};

const ROOT_3: f32 = 1.732_050_8;

/// The sides are numbered clockwise from the east.
pub(crate) struct Hexagons;

impl Topology for Hexagons {
    #[inline]
    fn across(&self, Cell { col, row, .. }: Cell, side: u8) -> Option<(i32, i32)> {
        let offsets = [(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)];
        let (cols, rows) = offsets.get(usize::from(side))?;
        Some((col + cols + (row & rows & 1), row + rows))
    }

    fn opposite(&self, _: Cell, side: u8) -> u8 {
        (side + 3) % 6
    }

    fn is_periodic(&self) -> bool {
        true
    }

    fn outlined_size(&self, side: u32) -> (u32, u32) {
        let across = side.saturating_mul(2).saturating_sub(1);
        (across, across)
    }

    fn is_in_outline(&self, side: i32, cell: Cell) -> bool {
        // Axial coordinates, from the middle cell.
        let middle = side - 1;
        let south = cell.row - middle;
        let east = cell.col - (cell.row >> 1) - (middle - (middle >> 1));
        south.abs().max(east.abs()).max((south + east).abs()) <= middle
    }

    fn extent(&self, MazeSize { cols, rows, .. }: MazeSize) -> Vec2 {
        vec2(ROOT_3 * (cols as f32 + 0.5), 1.5 * rows as f32 + 0.5)
    }

    fn center(&self, _: MazeSize, Cell { col, row, .. }: Cell) -> Vec2 {
        let x = ROOT_3 * (col as f32 + 0.5 + 0.5 * (row & 1) as f32);
        vec2(x, 1.0 + 1.5 * row as f32)
    }

    fn locate(&self, size: MazeSize, point: Vec2) -> (i32, i32) {
        // The nearest centre lies in one of the two nearest rows.
        let upper = ((point.y - 1.0) / 1.5).floor() as i32;
        let [a, b] = [upper, upper + 1].map(|row| {
            let col = (point.x / ROOT_3 - 0.5 * (row & 1) as f32).floor() as i32;
            let center = self.center(size, Cell::new(col, row, 0));
            (center.distance_squared(point), (col, row))
        });
        if a.0 <= b.0 { a.1 } else { b.1 }
    }

    fn outline(&self, size: MazeSize, cell: Cell) -> Edges {
        let center = self.center(size, cell);
        let corner = |side| center + Vec2::from_angle(FRAC_PI_3 * (f32::from(side) - 0.5));
        let edge = |side| self.edge(cell, side, corner(side));
        (0..6).filter_map(edge).collect()
    }
}
