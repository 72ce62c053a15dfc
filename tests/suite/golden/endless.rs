//! The pinned endless mazes. This file needs only `bevy_maze`, and `mazes.rs` as a module beside it.

use bevy_maze::{
    endless::EndlessMaze,
    grid::{Cell, Maze, MazeSize, Passages},
};

/// A seed, the north-west corner of 50×50 cells, and their hash.
pub const CASES: [(u64, Cell, u64); 2] = [
    (7, Cell::new(-25, -25, 0)),
    (u64::MAX, Cell::new(100_000_000, -100_000_000, 0)),
];

pub fn hash(seed: u64, corner: Cell) -> u64 {
    let maze = EndlessMaze::new(seed);
    let cells = MazeSize::new(50, 50, 1)
        .cells()
        .map(|cell| Cell::new(corner.col + cell.col, corner.row + cell.row, 0));
    let nothing = Maze::new(MazeSize::new(1, 1, 1)).unwrap();
    super::mazes::hash(&nothing, cells.map(|cell| maze.open_sides(cell).bits()))
}
