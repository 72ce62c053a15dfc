//! Rings around one cell, each one unit wide.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy_math::Vec2;

use crate::grid::{Cell, Edges, MazeSize, Topology};

/// The sides are clockwise, anticlockwise, inwards, and one or two outwards. The centre has six.
pub(crate) struct Rings;

impl Topology for Rings {
    #[inline]
    fn across(&self, Cell { col, row, .. }: Cell, side: u8) -> Option<(i32, i32)> {
        match i32::from(side) {
            side if row == 0 => Some((side, 1)),
            0 => Some(((col + 1) % ring_cells(row), row)),
            1 => Some(((col - 1).rem_euclid(ring_cells(row)), row)),
            2 => Some((col / splits(row - 1), row - 1)),
            side => (side - 3 < splits(row)).then(|| (col * splits(row) + side - 3, row + 1)),
        }
    }

    fn opposite(&self, cell: Cell, side: u8) -> u8 {
        match side {
            _ if cell.row == 0 || side > 2 => 2,
            0 | 1 => side ^ 1,
            _ if cell.row == 1 => cell.col as u8,
            _ => 3 + (cell.col % splits(cell.row - 1)) as u8,
        }
    }

    fn row_length(&self, row: i32) -> Option<i32> {
        Some(ring_cells(row))
    }

    fn is_concentric(&self) -> bool {
        true
    }

    fn extent(&self, size: MazeSize) -> Vec2 {
        Vec2::splat(2.0 * size.rows as f32)
    }

    fn center(&self, size: MazeSize, Cell { col, row, .. }: Cell) -> Vec2 {
        let radius = if row > 0 { row as f32 + 0.5 } else { 0.0 };
        on_circle(size, radius, (col as f32 + 0.5) / ring_cells(row) as f32)
    }

    fn locate(&self, size: MazeSize, point: Vec2) -> (i32, i32) {
        let offset = point - size.rows as f32;
        let ring = (offset.length() as i32).min(LAST_RING);
        let turn = ((offset.to_angle() + FRAC_PI_2) / TAU).rem_euclid(1.0);
        let count = ring_cells(ring);
        ((turn * count as f32) as i32 % count, ring)
    }

    fn outline(&self, size: MazeSize, cell: Cell) -> Edges {
        let (ring, parts, mut edges) = (cell.row, arc_parts(cell.row + 1), Edges::new());
        let mut add = |circle: i32, at: i32, side: u8| {
            let points = ring_cells(circle) * arc_parts(circle);
            let from = on_circle(size, circle as f32, (at % points) as f32 / points as f32);
            edges.extend(self.edge(cell, side, from));
        };
        let (outer, inner) = (splits(ring) * parts, arc_parts(ring));
        for at in 0..outer {
            let side = (at / parts) as u8 + 3 * u8::from(ring > 0);
            add(ring + 1, cell.col * outer + at, side);
        }
        if ring > 0 {
            add(ring + 1, (cell.col + 1) * outer, 0);
            for at in (1..=inner).rev() {
                add(ring, cell.col * inner + at, 2);
            }
            add(ring, cell.col * inner, 1);
        }
        edges
    }

    fn doorway(&self, size: MazeSize, from: Cell, to: Cell) -> Vec2 {
        let middle = self.center(size, from).midpoint(self.center(size, to));
        // Along a ring it keeps to the inside, away from the hatches in the outer corners.
        let (towards, radius) = match from.row == to.row {
            true => (middle, from.row as f32 + 0.42),
            false => (self.center(size, from.max(to)), from.row.max(to.row) as f32),
        };
        size.rows as f32 + (towards - size.rows as f32).normalize_or_zero() * radius
    }
}

/// Far beyond the largest maze. Counting no further keeps the sums from overflowing.
const LAST_RING: i32 = 1 << 20;

/// How many cells a ring has. Each is from one to two times as long as the ring is wide.
#[inline]
fn ring_cells(ring: i32) -> i32 {
    (ring.min(LAST_RING).checked_ilog2()).map_or(1, |doublings| 6 << doublings)
}

/// How many cells of the next ring lie against each cell of this one.
#[inline]
fn splits(ring: i32) -> i32 {
    ring_cells(ring + 1) / ring_cells(ring)
}

/// How many straight edges the inner arc of a cell has: enough to look round.
fn arc_parts(ring: i32) -> i32 {
    match ring_cells(ring) {
        6 => 6,
        cells => 59 / cells + 1,
    }
}

/// The point at a fraction of a turn, clockwise from north.
fn on_circle(size: MazeSize, radius: f32, turn: f32) -> Vec2 {
    size.rows as f32 + Vec2::from_angle(TAU * turn - FRAC_PI_2) * radius
}
