//! The pinned endless mazes. This file needs only `bevy_maze`, and `mazes.rs` as a module beside it.

use bevy_maze_core::{
    endless::EndlessMaze,
    generate::MazeConfig,
    grid::{Cell, MazeSize, Passages},
};

/// A seed, the north-west corner of 50×50 cells, and their hash.
pub const CASES: [(u64, Cell, u64); 2] = [
    (7, Cell::new(-25, -25, 0), 0xcbd4_5d5d_a628_bff3),
    (
        u64::MAX,
        Cell::new(100_000_000, -100_000_000, 0),
        0x90a8_8ff2_2b37_dcae,
    ),
];

pub fn hash(seed: u64, corner: Cell) -> u64 {
    let maze = EndlessMaze::new(seed);
    let cells = MazeSize::new(50, 50, 1)
        .cells()
        .map(|cell| Cell::new(corner.col + cell.col, corner.row + cell.row, 0));
    let nothing = MazeConfig::new(1, 1).with_seed(0).generate().unwrap();
    super::mazes::hash(&nothing, cells.map(|cell| maze.open_sides(cell).bits()))
}
