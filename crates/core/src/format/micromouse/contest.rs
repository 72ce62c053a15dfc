//! What contests and their simulators ask of a maze.

use crate::{
    format::{Tile, Tiles},
    grid::{Cell, Maze, MazeSize},
};

/// The south-west cell, and the one to four cells in the middle.
pub(super) fn ends(size: MazeSize) -> (Cell, Vec<Cell>) {
    let middle = |count: u32| (count as i32 - 1) / 2..=count as i32 / 2;
    let start = Cell::new(0, size.rows as i32 - 1, 0);
    let goals =
        middle(size.rows).flat_map(|row| middle(size.cols).map(move |col| Cell::new(col, row, 0)));
    (start, goals.filter(|&goal| goal != start).collect())
}

/// Marks the contest's start and goal in an enclosed maze on the lattice, unless it has its own.
pub(in crate::format) fn mark_ends(tiles: &mut Tiles) {
    if tiles.walled_share() < 1.0 {
        return;
    }
    let [cols, rows] = tiles.size().map(|it| it as u32 / 2);
    let (start, goals) = ends(MazeSize::new(cols, rows, 1));
    let tile = |cell: Cell| [cell.col, cell.row].map(|it| 2 * it as usize + 1);
    tiles.mark_if_missing(Tile::Start, [tile(start)]);
    tiles.mark_if_missing(Tile::Exit, goals.into_iter().map(tile));
}

/// The parts of a level that micromouse files cannot store.
pub(super) fn left_out(maze: &Maze) -> Vec<String> {
    let gaps = "the gaps in the outer wall, since a micromouse maze is enclosed";
    let solid = "which cells are solid: they are drawn walled in";
    let has_gaps = maze.gaps().next().is_some();
    let notes = [(has_gaps, gaps), (maze.has_solid_cells(), solid)];
    Vec::from_iter(notes.into_iter().filter(|it| it.0).map(|it| it.1.into()))
}
