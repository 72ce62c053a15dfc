//! From settings to a maze: its cells, then their passages, then the entrance and the exit.

use super::{TiledMaze, TilingConfig};
use crate::{
    generate::{Ends, random::draw_seed},
    grid::{Cancel, Cell, MazeError, MazeSize, Passages},
    solve::{FloodFill, regions},
};

impl TilingConfig {
    /// Generates the maze. The same settings with its [`seed`](TiledMaze::seed) reproduce it.
    pub fn generate(&self) -> Result<TiledMaze, MazeError> {
        self.generate_unless(&Cancel::default())
    }

    /// The squares that it will stand on, if the settings can work.
    #[doc(hidden)]
    pub fn ground(&self) -> Result<MazeSize, MazeError> {
        self.check().map(|size| self.shape.ground(size))
    }

    /// As [`generate`](Self::generate), but fails soon after `cancel` is set.
    #[doc(hidden)]
    pub fn generate_unless(&self, cancel: &Cancel) -> Result<TiledMaze, MazeError> {
        let (size, seed) = (self.check()?, self.seed.unwrap_or_else(draw_seed));
        let is_part: &dyn Fn(Cell) -> bool = &|cell| self.is_part(cell);
        let is_part = (self.outline || self.mask.is_some()).then_some(is_part);
        let mut maze = TiledMaze::walled(self.shape, size, is_part);
        maze.seed = Some(seed);
        self.check_one_piece(&maze)?;
        *maze.open = (self.shared(size)).carve_tiled(maze.topology(), &maze.solid, seed, cancel)?;
        let (entrance, exit) = match self.ends {
            Ends::Cells { entrance, exit } => (entrance, exit),
            Ends::Longest => {
                let entrance = farthest(&maze, corners(&maze).0);
                (entrance, farthest(&maze, entrance))
            }
            _ => corners(&maze),
        };
        maze.set_entrance(entrance)?;
        maze.set_exits([exit])?;
        Ok(maze)
    }

    fn check_one_piece(&self, maze: &TiledMaze) -> Result<(), MazeError> {
        // A column of triangles has no more than two that touch.
        if self.mask.is_none() && maze.size.cols > 1 {
            return Ok(());
        }
        let mut opened = maze.clone();
        for cell in maze.cells() {
            (maze.beyond(cell, u8::MAX)).for_each(|step| opened.join(cell, step));
        }
        let reason = match regions(&opened).take(2).collect::<Vec<_>>()[..] {
            [_] => return Ok(()),
            [] => "no cell is left".into(),
            [a, b, ..] => format!("the maze must be in one piece, but {a} is cut off from {b}"),
        };
        let setting = self.mask.as_ref().map_or("one column", |_| "this mask");
        Err(self.conflict(setting, reason))
    }
}

/// The cells of [`Ends::Corners`]. The maze must have at least one cell.
fn corners(maze: &TiledMaze) -> (Cell, Cell) {
    let mut cells = (0..maze.open.len())
        .filter(|&it| !maze.solid.get(it))
        .map(|it| maze.size.cell(it));
    let first = cells.next().unwrap_or_default();
    let last = cells.next_back().unwrap_or(first);
    if !maze.topology().is_concentric() {
        return (first, last);
    }
    let on = |floor: i32| maze.cells().filter(move |cell| cell.floor == floor);
    let rim = on(first.floor).min_by_key(|cell| -cell.row);
    (rim.unwrap_or(first), on(last.floor).next().unwrap_or(last))
}

/// The cell that a breadth-first search from `from` reaches last.
fn farthest(maze: &TiledMaze, from: Cell) -> Cell {
    let mut last = None;
    FloodFill::new(maze).fill(from, |index| last = Some(index));
    last.map_or(from, |index| maze.size.cell(index))
}
