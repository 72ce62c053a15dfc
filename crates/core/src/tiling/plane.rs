//! Where cells lie, in units of `cell_size`: X to the east, and Y to the south.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, TAU};

use bevy_math::{Vec2, vec2};
use smallvec::SmallVec;

use super::kind::{Tiling, ring_cells, splits};
use crate::grid::{Cell, MazeSize};

const ROOT_3: f32 = 1.732_050_8;

/// A triangle's side, at which it holds about the circle that a square does.
const SIDE: f32 = 1.75;
const HEIGHT: f32 = SIDE * ROOT_3 / 2.0;

/// A straight part of a cell's outline. It ends where the next begins.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) from: Vec2,
    /// The cell beyond it, which the maze may lack.
    pub(crate) beyond: Cell,
}

impl Tiling {
    /// The width and depth of a maze.
    pub(crate) fn extent(self, size: MazeSize) -> Vec2 {
        let (cols, rows) = (size.cols as f32, size.rows as f32);
        match self {
            Self::Hex => vec2(ROOT_3 * (cols + 0.5), 1.5 * rows + 0.5),
            Self::Triangle => vec2(SIDE * (cols + 1.0) / 2.0, HEIGHT * rows),
            Self::Ring => Vec2::splat(2.0 * rows),
        }
    }

    /// The unit squares that hold a maze.
    pub(super) fn ground(self, size: MazeSize) -> MazeSize {
        let squares = self.extent(size).ceil().as_uvec2();
        MazeSize::new(squares.x, squares.y, size.floors)
    }

    pub(crate) fn center(self, size: MazeSize, cell: Cell) -> Vec2 {
        let (col, row) = (cell.col as f32, cell.row as f32);
        match self {
            Self::Hex => vec2(
                ROOT_3 * (col + 0.5 + 0.5 * (cell.row & 1) as f32),
                1.0 + 1.5 * row,
            ),
            Self::Triangle => {
                let down = if (cell.col ^ cell.row) & 1 == 0 {
                    2.0
                } else {
                    1.0
                };
                vec2(SIDE * (col + 1.0) / 2.0, HEIGHT * (row + down / 3.0))
            }
            Self::Ring if cell.row <= 0 => on_ring(size, 0.0, 0.0),
            Self::Ring => on_ring(
                size,
                row + 0.5,
                (col + 0.5) / ring_cells(cell.row.min(1 << 20)) as f32,
            ),
        }
    }

    /// The cell on a floor that holds a point, whether or not the maze has it.
    pub(crate) fn cell_at(self, size: MazeSize, point: Vec2, floor: i32) -> Cell {
        // `max` and `min` also take a point that is not a number far away.
        let point = point.max(Vec2::splat(-1e6)).min(Vec2::splat(2e8));
        let (col, row) = match self {
            Self::Hex => {
                // The nearest centre lies in one of the two nearest rows.
                let upper = ((point.y - 1.0) / 1.5).floor() as i32;
                let in_row = |row: i32| {
                    let col = (point.x / ROOT_3 - 0.5 * (row & 1) as f32).floor() as i32;
                    let far = self
                        .center(size, Cell::new(col, row, floor))
                        .distance_squared(point);
                    (far, (col, row))
                };
                let [a, b] = [upper, upper + 1].map(in_row);
                if a.0 <= b.0 { a.1 } else { b.1 }
            }
            Self::Triangle => {
                let place = point / vec2(SIDE / 2.0, HEIGHT);
                let (whole, part) = (place.floor().as_ivec2(), place - place.floor());
                let west_edge = if (whole.x ^ whole.y) & 1 == 0 {
                    1.0 - part.y
                } else {
                    part.y
                };
                (whole.x - i32::from(part.x < west_edge), whole.y)
            }
            Self::Ring => {
                let offset = point - size.rows as f32;
                let ring = (offset.length() as i32).min(1 << 20);
                let turn = ((offset.to_angle() + FRAC_PI_2) / TAU).rem_euclid(1.0);
                (
                    (turn * ring_cells(ring) as f32) as i32 % ring_cells(ring),
                    ring,
                )
            }
        };
        Cell::new(col, row, floor)
    }

    /// A cell's outline, clockwise as seen from above. An arc is cut into several edges, at the same
    /// points for the cells on both sides of it.
    pub(crate) fn outline(self, size: MazeSize, cell: Cell) -> SmallVec<[Edge; 8]> {
        let (center, mut edges) = (self.center(size, cell), SmallVec::new());
        let mut add = |from: Vec2, side: u8| {
            edges.extend(
                self.neighbor(cell, side)
                    .map(|beyond| Edge { from, beyond }),
            );
        };
        match self {
            Self::Hex => {
                (0..6).for_each(|side| {
                    add(
                        center + Vec2::from_angle(FRAC_PI_3 * (f32::from(side) - 0.5)),
                        side,
                    )
                });
            }
            Self::Triangle => {
                let is_up = (cell.col ^ cell.row) & 1 == 0;
                let (sign, sides) = if is_up {
                    (1.0, [0, 2, 1])
                } else {
                    (-1.0, [1, 2, 0])
                };
                for ((x, y), side) in [(0.0, -2.0), (0.5, 1.0), (-0.5, 1.0)]
                    .into_iter()
                    .zip(sides)
                {
                    add(center + sign * vec2(SIDE * x, HEIGHT * y / 3.0), side);
                }
            }
            Self::Ring => {
                let (ring, parts) = (cell.row, arc_parts(cell.row + 1));
                let point = |circle: i32, at: i32| {
                    let points = ring_cells(circle) * arc_parts(circle);
                    on_ring(size, circle as f32, (at % points) as f32 / points as f32)
                };
                let outer = splits(ring) * parts;
                for at in 0..outer {
                    add(
                        point(ring + 1, cell.col * outer + at),
                        (at / parts) as u8 + 3 * u8::from(ring > 0),
                    );
                }
                if ring > 0 {
                    let inner = arc_parts(ring);
                    add(point(ring + 1, (cell.col + 1) * outer), 0);
                    (1..=inner)
                        .rev()
                        .for_each(|at| add(point(ring, cell.col * inner + at), 2));
                    add(point(ring, cell.col * inner), 1);
                }
            }
        }
        edges
    }

    /// Where a body passes from a cell to a neighbour on its floor.
    pub(crate) fn doorway(self, size: MazeSize, from: Cell, to: Cell) -> Vec2 {
        let middle = self.center(size, from).midpoint(self.center(size, to));
        if self != Self::Ring {
            return middle;
        }
        // Along a ring it keeps to the inside, away from the hatches in the outer corners.
        let (towards, radius) = match from.row == to.row {
            true => (middle, from.row as f32 + 0.42),
            false => (self.center(size, from.max(to)), from.row.max(to.row) as f32),
        };
        size.rows as f32 + (towards - size.rows as f32).normalize_or_zero() * radius
    }
}

/// How many straight parts the inner arc of one of a ring's cells has: enough to look round.
fn arc_parts(ring: i32) -> i32 {
    match ring_cells(ring) {
        6 => 6,
        cells => 59 / cells + 1,
    }
}

/// The point at a share of a turn, clockwise from north.
fn on_ring(size: MazeSize, radius: f32, turn: f32) -> Vec2 {
    size.rows as f32 + Vec2::from_angle(TAU * turn - FRAC_PI_2) * radius
}
