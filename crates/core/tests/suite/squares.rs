//! A short way to the maze of a level that a test knows to have square cells.

use bevy_maze_core::{grid::Maze, level::Level};

pub trait Squares {
    fn squares(&self) -> &Maze;
}

impl Squares for Level {
    fn squares(&self) -> &Maze {
        self.maze().expect("the level has square cells")
    }
}
