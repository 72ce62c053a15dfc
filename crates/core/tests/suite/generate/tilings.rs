//! Depth-first search has a fast path for one floor of hexagons or triangles.

use bevy_maze_core::{
    generate::Mask,
    grid::{Cell, MazeSize},
    tiling::{TiledMaze, Tiling, TilingConfig},
};

fn passages(maze: &TiledMaze) -> Vec<(Cell, Vec<Cell>)> {
    let of = |cell| (cell, maze.passages(cell).collect());
    maze.cells().map(of).collect()
}

#[test]
fn a_solid_upper_floor_does_not_change_the_maze() {
    for tiling in [Tiling::Hex, Tiling::Triangle] {
        for seed in 0..64 {
            let (cols, rows) = (5 + seed % 8, 3 + seed / 8);
            let [fast, general] = [1, 2].map(|floors| {
                let size = MazeSize::new(cols, rows, floors);
                let is_part = |cell: Cell| cell.floor == 0 && (cell.col, cell.row) != (2, 1);
                let config = TilingConfig::new(tiling, cols, rows).with_floors(floors);
                let config = config.with_mask(Mask::from_fn(size, is_part).unwrap());
                passages(&config.with_seed(seed.into()).generate().unwrap())
            });
            assert_eq!(fast, general, "{tiling} with seed {seed}");
        }
    }
}
