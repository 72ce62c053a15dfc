//! From settings to a maze: a tree, then loops, braid and the ends.

use super::{TiledMaze, TilingConfig};
use crate::{
    generate::{Ends, random::draw_seed},
    grid::{Cancel, Cell, MazeError, MazeSize, Passages},
};

impl TilingConfig {
    /// Makes the maze. These settings with its [`seed`](TiledMaze::seed) make it again.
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
        let mut maze = TiledMaze::walled(
            self.shape,
            size,
            (self.outline || self.has_mask()).then_some(is_part),
        );
        maze.seed = Some(seed);
        self.check_one_piece(&maze)?;
        maze.open = (self.shared(size)).carve_tiled(maze.topology(), &maze.solid, seed, cancel)?;
        let (entrance, exit) = match self.ends {
            Ends::Cells { entrance, exit } => (entrance, exit),
            Ends::Longest => {
                let farthest = |from| maze.farthest(from);
                let entrance = farthest(corners(&maze).0);
                (entrance, farthest(entrance))
            }
            _ => corners(&maze),
        };
        maze.set_entrance(entrance)?;
        maze.set_exits([exit])?;
        Ok(maze)
    }

    fn check_one_piece(&self, maze: &TiledMaze) -> Result<(), MazeError> {
        // A column of triangles has no more than two that touch.
        if !self.has_mask() && maze.size.cols > 1 {
            return Ok(());
        }
        let firsts = maze.regions(|_| u8::MAX);
        let reason = match firsts[..] {
            [_] => return Ok(()),
            [] => "it keeps no cell".into(),
            [first, second, ..] => format!(
                "the maze must be in one piece, and no way can lead from {first} to {second}"
            ),
        };
        let setting = if self.has_mask() {
            "this mask"
        } else {
            "one column"
        };
        Err(MazeError::conflict(
            setting,
            format!("tiling {}", self.shape),
            reason,
        ))
    }
}

/// The maze has a cell.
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
