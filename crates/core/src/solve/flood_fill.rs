use super::{
    area::{Area, Source, Window, is_reached},
    breadth_first::flood,
};
use crate::grid::{Cell, Maze};

/// A flood fill that can go on from more cells later. In all, it visits each cell once.
#[doc(hidden)]
pub struct FloodFill<'a> {
    maze: &'a Maze,
    area: Area<'a>,
}

impl<'a> FloodFill<'a> {
    pub(crate) fn new(maze: &'a Maze) -> Self {
        let area = Area::new(Window::whole(maze.size()), Source::Planes(maze));
        Self { maze, area }
    }

    /// Fills all that `from` leads to, and gives `filled` the index of each new cell.
    pub(crate) fn fill(&mut self, from: Cell, mut filled: impl FnMut(usize)) {
        if self.maze.is_walkable(from) {
            let start = [self.maze.size().index(from)].into_iter();
            flood(&mut self.area, start, |link| filled(link.index()));
        }
    }

    pub(crate) fn finish(self) -> Reach {
        let Area { window, marks, .. } = self.area;
        Reach { window, marks }
    }
}

/// The cells that a [`FloodFill`] got to.
#[doc(hidden)]
pub struct Reach {
    window: Window,
    marks: Vec<u8>,
}

impl Reach {
    pub fn contains(&self, cell: Cell) -> bool {
        (self.window.index(cell)).is_some_and(|index| is_reached(self.marks[index]))
    }
}
