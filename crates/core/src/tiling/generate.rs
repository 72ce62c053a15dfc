//! From settings to a maze: a tree, then loops, braid and the ends.

use super::{TiledMaze, TilingConfig, algorithms::Carver};
use crate::{
    generate::{
        Ends, Growth,
        random::{Share, Stream, draw_seed},
    },
    grid::{Cancel, Cell, MazeError, MazeSize, Passages, UP},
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
        let mut carver = Carver {
            maze: &mut maze,
            random: Stream::new(seed, "tiling"),
            vertical: Share::new(self.vertical),
            cancel,
        };
        carver.carve(self.algorithm, self.growth.unwrap_or(Growth::DEFAULT))?;
        if let share @ Share(1..) = Share::new(self.loops) {
            carver.random = Stream::new(seed, "loops");
            carver.add_loops(share);
        }
        if let share @ Share(1..) = Share::new(self.braid) {
            carver.random = Stream::new(seed, "braid");
            carver.braid(share);
        }
        cancel.check()?;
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

impl Carver<'_> {
    /// Between floors the share is multiplied by the vertical weight.
    fn add_loops(&mut self, share: Share) {
        let (level, upright): (Vec<u32>, Vec<u32>) =
            self.walls().into_iter().partition(|&it| it as u8 % 8 < UP);
        let counts = [
            share.of(level.len()),
            self.vertical.of(share.of(upright.len())),
        ];
        for (mut walls, count) in [level, upright].into_iter().zip(counts) {
            self.random.shuffle(&mut walls);
            for &wall in &walls[..count] {
                let (cell, step) = self.wall(wall);
                self.maze.join(cell, step);
            }
        }
    }

    fn braid(&mut self, share: Share) {
        let is_dead_end = |maze: &TiledMaze, cell| maze.passage_bits(cell).count_ones() == 1;
        let mut dead_ends: Vec<Cell> = self
            .maze
            .cells()
            .filter(|&it| is_dead_end(self.maze, it))
            .collect();
        self.random.shuffle(&mut dead_ends);
        let mut wanted = share.of(dead_ends.len());
        for cell in self.cancel.interrupt(dead_ends.into_iter()) {
            if wanted > 0
                && is_dead_end(self.maze, cell)
                && let Some(step) = self.pick(cell, |maze, (side, _)| {
                    maze.passage_bits(cell) >> side & 1 == 0
                })
            {
                wanted = wanted.saturating_sub(1 + usize::from(is_dead_end(self.maze, step.1)));
                self.maze.join(cell, step);
            }
        }
    }
}
