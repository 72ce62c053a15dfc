//! Seeded numbers for the tests' own choices, by a generator that the crate doesn't use.

use bevy_maze_core::grid::{Cell, MazeSize};

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    /// A number from `least` to `most`, both included.
    pub fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.below((most - least + 1) as usize) as u32
    }

    /// A number from `least` up to `most`.
    pub fn real(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn cell(&mut self, size: MazeSize) -> Cell {
        let [col, row, floor] =
            [size.cols, size.rows, size.floors].map(|count| self.below(count as usize) as i32);
        Cell::new(col, row, floor)
    }
}
