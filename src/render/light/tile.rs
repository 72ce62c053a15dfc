//! A tile: the part of a maze whose light is computed and stored together.

use bevy::prelude::*;

use crate::{geometry::MazeLayout, grid::Cell};

/// The side of a tile, in squares.
pub(super) const SIDE: i32 = 8;

/// The squares in a tile.
pub(super) const SQUARES: usize = (SIDE * SIDE) as usize;

/// Tiles begin one square before the maze does, so the first holds its outer faces and landings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TileId {
    pub(super) floor: i32,
    pub(super) z: i32,
    pub(super) x: i32,
}

impl TileId {
    pub(super) fn of(square: Cell) -> Self {
        let [x, z] = [square.col, square.row].map(|it| it.saturating_add(1).div_euclid(SIDE));
        let floor = square.floor;
        Self { floor, z, x }
    }

    /// The tiles of the squares from `min` to `max` and one more around them, on the floor of `min`.
    pub(super) fn around((min, max): (Cell, Cell)) -> impl Iterator<Item = Self> {
        let first = Self::of(Cell::new(min.col - 1, min.row - 1, min.floor));
        let last = Self::of(Cell::new(max.col + 1, max.row + 1, min.floor));
        (first.z..=last.z)
            .flat_map(move |z| (first.x..=last.x).map(move |x| Self { x, z, ..first }))
    }

    /// Its squares are numbered in reading order.
    pub(super) fn square(self, index: usize) -> Cell {
        let (col, row) = (index as i32 % SIDE, index as i32 / SIDE);
        Cell::new(self.x * SIDE - 1 + col, self.z * SIDE - 1 + row, self.floor)
    }

    /// Its north-west corner on the floor, in the maze's space.
    pub(super) fn corner(self, layout: &MazeLayout) -> Vec3 {
        square_corner(layout, self.square(0))
    }

    /// Whether a point lies within `range` metres of it, measured horizontally.
    pub(super) fn is_within(self, layout: &MazeLayout, point: Vec3, range: f32) -> bool {
        let offset = (point - self.corner(layout)).xz();
        let nearest = offset.clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 * layout.cell_size));
        offset.distance(nearest) < range
    }

    /// The square of the distance to another, in tiles. A floor counts for one.
    pub(super) fn distance_squared(self, other: Self) -> u64 {
        let gaps = [
            (self.x, other.x),
            (self.z, other.z),
            (self.floor, other.floor),
        ];
        gaps.iter()
            .map(|&(a, b)| u64::from(a.abs_diff(b)).pow(2))
            .sum()
    }
}

/// The north-west corner of a square's floor.
pub(super) fn square_corner(layout: &MazeLayout, square: Cell) -> Vec3 {
    layout.cell_center(square) - Vec3::new(0.5, 0.0, 0.5) * layout.cell_size
}
