//! Flood fills, and the connected regions of a maze.

use super::{
    area::{Area, Source},
    breadth_first::flood,
    reach::{Reach, Window},
};
use crate::grid::{Cell, MazeSize, Passages, is_walkable};

/// A flood fill that can be continued from more cells. It visits each cell at most once.
pub(crate) struct FloodFill<'a, P> {
    maze: &'a P,
    area: Area<'a>,
}

impl<'a, P: Passages> FloodFill<'a, P> {
    /// `maze` is a `Maze` or a `TiledMaze`.
    pub(crate) fn new(maze: &'a P) -> Self {
        let window = Window::whole(maze.bounds().unwrap_or(MazeSize::new(0, 0, 0)));
        let source = match maze.as_maze() {
            Some(maze) => Source::Planes(maze),
            None => Source::Cells(Box::new(|cell| maze.passage_bits(cell))),
        };
        let area = Area::new(Reach::new(window, maze.topology(), false), source);
        Self { maze, area }
    }

    /// Fills every cell that `from` leads to, nearest first. Calls `filled` with the index of each
    /// new cell.
    pub(crate) fn fill(&mut self, from: Cell, mut filled: impl FnMut(usize)) {
        if is_walkable(self.maze, from) {
            flood(&mut self.area, &[from], |index, _| filled(index));
        }
    }

    pub(crate) fn finish(self) -> Reach {
        self.area.reach
    }
}

/// The first cell of each connected region, in reading order.
pub(crate) fn regions(maze: &impl Passages) -> impl Iterator<Item = Cell> {
    let mut fill = FloodFill::new(maze);
    let size = fill.area.reach.window.size;
    (0..size.cell_count()).filter_map(move |index| {
        let cell = (!fill.area.reach.is_reached(index)).then(|| size.cell(index));
        cell.filter(|&cell| is_walkable(maze, cell))
            .inspect(|&cell| fill.fill(cell, |_| {}))
    })
}
