use bevy_math::{IVec2, Vec2};

use crate::grid::{Cell, MazeSize};

/// The side of a chunk, in cells.
#[doc(hidden)]
pub const CHUNK_CELLS: i32 = 16;

/// A square of cells on one floor: the unit in which mazes are built and dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct ChunkId {
    pub floor: i32,
    pub z: i32,
    pub x: i32,
}

impl ChunkId {
    pub fn of(cell: Cell) -> Self {
        Self {
            floor: cell.floor,
            z: cell.row.div_euclid(CHUNK_CELLS),
            x: cell.col.div_euclid(CHUNK_CELLS),
        }
    }

    /// The chunk that holds `cell`, or the nearest that the maze has.
    pub fn nearest(cell: Cell, bounds: Option<MazeSize>) -> Self {
        Self::of(clamp(cell, bounds))
    }

    /// Its north-west and south-east cells.
    pub fn corners(self, bounds: Option<MazeSize>) -> (Cell, Cell) {
        let min = Cell::new(self.x * CHUNK_CELLS, self.z * CHUNK_CELLS, self.floor);
        let far = CHUNK_CELLS - 1;
        let max = Cell::new(min.col + far, min.row + far, self.floor);
        (min, clamp(max, bounds))
    }

    /// Every chunk that holds a cell of the box from `min` to `max`, or is nearest to one.
    pub fn spanning(min: Cell, max: Cell, bounds: Option<MazeSize>) -> impl Iterator<Item = Self> {
        let (min, max) = (Self::nearest(min, bounds), Self::nearest(max, bounds));
        (min.floor..=max.floor).flat_map(move |floor| {
            (min.z..=max.z).flat_map(move |z| (min.x..=max.x).map(move |x| Self { floor, z, x }))
        })
    }

    /// How many chunks a maze has.
    pub fn count(size: MazeSize) -> u64 {
        let across = |cells: u32| u64::from(cells.div_ceil(CHUNK_CELLS as u32));
        (across(size.cols) * across(size.rows)).saturating_mul(size.floors.into())
    }

    /// The level distance from `cell` to the nearest of its cells, in cells.
    pub fn distance(self, cell: Cell) -> f32 {
        let min = IVec2::new(self.x, self.z) * CHUNK_CELLS;
        let point = IVec2::new(cell.col, cell.row);
        let nearest = point.clamp(min, min + (CHUNK_CELLS - 1));
        Vec2::length(point.saturating_sub(nearest).as_vec2())
    }
}

/// The cell of the maze that is nearest to `cell`.
#[doc(hidden)]
pub fn clamp(cell: Cell, bounds: Option<MazeSize>) -> Cell {
    // Far beyond where positions are sound, and far enough from overflow for any sum of cells.
    const FARTHEST: i32 = 1 << 28;
    let (min, max) = bounds.map_or(
        (
            Cell::new(-FARTHEST, -FARTHEST, 0),
            Cell::new(FARTHEST, FARTHEST, 0),
        ),
        |size| (Cell::default(), size.last()),
    );
    Cell::new(
        cell.col.clamp(min.col, max.col),
        cell.row.clamp(min.row, max.row),
        cell.floor.clamp(min.floor, max.floor),
    )
}
