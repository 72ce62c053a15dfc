//! A drawing's entrance and exits: its marks, or else its gaps, or else its first and last cells.

use crate::grid::{Cell, Direction, Maze, MazeError, Passages};

/// The column and line of a cell's side in the lattice drawing of its floor.
pub(super) fn side_tile(cell: Cell, side: Direction) -> (usize, usize) {
    let [east, south, _] = side.offset();
    let [x, y] = [2 * cell.col + 1 + east, 2 * cell.row + 1 + south];
    (x as usize, y as usize)
}

/// The cell behind each gap, in the order in which a reader of the drawing meets the gaps.
pub(super) fn gap_cells(maze: &Maze) -> Vec<Cell> {
    let mut gaps: Vec<_> = maze.gaps().collect();
    gaps.sort_by_key(|&(cell, side)| {
        let (x, y) = side_tile(cell, side);
        (cell.floor, y, x)
    });
    gaps.into_iter().map(|(cell, _)| cell).collect()
}

/// The exits that gaps imply, sorted: all but the entrance.
pub(super) fn exits_by_gaps(gaps: &[Cell], entrance: Cell) -> Vec<Cell> {
    let mut exits: Vec<Cell> = gaps.iter().copied().filter(|&c| c != entrance).collect();
    if exits.is_empty() && gaps.len() > 1 {
        exits.push(entrance);
    }
    sorted(exits)
}

pub(super) fn sorted(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Sets the entrance and exits of a maze that was read, given those that were marked.
pub(super) fn place(
    maze: &mut Maze,
    start: Option<Cell>,
    exits: Vec<Cell>,
    gaps: &[Cell],
) -> Result<(), MazeError> {
    let size = maze.size();
    let cells = (0..size.cell_count()).map(|index| size.cell(index));
    let mut ways = cells.filter(|&cell| !maze.is_solid(cell));
    let all_wall = || MazeError::file("the maze is all wall: it needs at least one open tile");
    let first = ways.next().ok_or_else(all_wall)?;
    let last = ways.next_back().unwrap_or(first);

    let mut exits = sorted(exits);
    let is_free = |cell: &Cell| exits.binary_search(cell).is_err();
    let entrance = start
        .or_else(|| gaps.iter().copied().chain([first, last]).find(is_free))
        .unwrap_or(first);
    if exits.is_empty() {
        exits = exits_by_gaps(gaps, entrance);
    }
    if exits.is_empty() {
        exits.push(if entrance == last { first } else { last });
    }
    maze.set_entrance(entrance)?;
    maze.set_exits(exits)
}
