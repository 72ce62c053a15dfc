use bevy_math::{IVec2, Vec2};
use itertools::Itertools;

use crate::grid::{Cell, MazeSize, Passages};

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

    /// Every chunk of a maze, from the ground floor up.
    pub(crate) fn all(size: MazeSize) -> impl Iterator<Item = Self> {
        Self::spanning(Cell::default(), size.last(), Some(size))
    }

    /// How many chunks a maze has.
    pub fn count(size: MazeSize) -> u64 {
        let across = |cells: u32| u64::from(cells.div_ceil(CHUNK_CELLS as u32));
        (across(size.cols) * across(size.rows)).saturating_mul(size.floors.into())
    }

    /// The horizontal distance from `cell` to the chunk's nearest cell, in cells.
    pub fn distance(self, cell: Cell) -> f32 {
        let min = IVec2::new(self.x, self.z) * CHUNK_CELLS;
        let point = IVec2::new(cell.col, cell.row);
        let nearest = point.clamp(min, min + (CHUNK_CELLS - 1));
        Vec2::length(point.saturating_sub(nearest).as_vec2())
    }
}

/// The size of the grid of squares that chunks are cut from, or `None` in an endless maze.
///
/// In a square maze these are its cells. A tiled maze is covered by squares of one `cell_size`.
pub(crate) fn footprint(maze: &(impl Passages + ?Sized)) -> Option<MazeSize> {
    let size = maze.bounds()?;
    if maze.is_square() {
        return Some(size);
    }
    let squares = maze.topology().extent(size).ceil().as_uvec2();
    Some(MazeSize::new(squares.x, squares.y, size.floors))
}

/// The squares from `min` to `max` with a margin around them, on the floor of `min`.
pub(super) fn rectangle(min: Cell, max: Cell, margin: i32) -> impl Iterator<Item = Cell> {
    (min.row - margin..max.row + margin + 1).flat_map(move |row| {
        (min.col - margin..max.col + margin + 1).map(move |col| Cell::new(col, row, min.floor))
    })
}

/// The cells over the squares from `min` to `max` and a margin, in reading order. The maze may
/// lack some of them, and in a tiling some lie just outside.
#[doc(hidden)]
pub fn cells_over(maze: &dyn Passages, [min, max]: [Cell; 2], margin: i32) -> Vec<Cell> {
    // Each cell holds a circle that is wider than the diagonal between samples this far apart.
    const STEP: f32 = 0.55;
    let Some(size) = maze.bounds().filter(|_| !maze.is_square()) else {
        return rectangle(min, max, margin).collect();
    };
    let first = IVec2::new(min.col, min.row).as_vec2() - margin as f32 - 1.5;
    let last = IVec2::new(max.col, max.row).as_vec2() + margin as f32 + 2.5;
    let counts = ((last - first) / STEP).ceil().as_ivec2() + 1;
    let topology = maze.topology();
    let sample = |at: i32| first + IVec2::new(at % counts.x, at / counts.x).as_vec2() * STEP;
    let cells = (0..counts.x * counts.y).map(|at| topology.cell_at(size, sample(at), min.floor));
    cells.sorted_unstable().dedup().collect()
}

/// The cell of the maze that is nearest to `cell`.
#[doc(hidden)]
pub fn clamp(cell: Cell, bounds: Option<MazeSize>) -> Cell {
    // Far beyond where positions are sound, and far enough from overflow for any sum of cells.
    const FARTHEST: i32 = 1 << 28;
    let endless = [-FARTHEST, FARTHEST].map(|far| Cell::new(far, far, 0));
    let [min, max] = bounds.map_or(endless, |size| [Cell::default(), size.last()]);
    Cell::new(
        cell.col.clamp(min.col, max.col),
        cell.row.clamp(min.row, max.row),
        cell.floor.clamp(min.floor, max.floor),
    )
}
