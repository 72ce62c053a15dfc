//! A tiled maze's routes, distances and statistics, by the searches that all mazes share.

use super::TiledMaze;
use crate::{
    grid::Cell,
    solve::{DistanceField, MazeStats, Route, Search},
};

impl TiledMaze {
    /// The distance and the next step from every cell to the nearest of `goals`.
    pub fn distance_field(&self, goals: &[Cell]) -> DistanceField {
        Search::new(self).distance_field(goals)
    }

    /// A shortest route from a cell to the nearest of `goals`. [`Search`] has more options.
    pub fn route(&self, from: Cell, goals: &[Cell]) -> Option<Route> {
        Search::new(self).breadth_first(from, goals)
    }

    /// A shortest route from a cell to the nearest exit.
    pub fn route_to_exit(&self, from: Cell) -> Option<Route> {
        self.route(from, self.exits())
    }

    /// Counts the dead ends, loops and so on. This visits every cell, so cache the result.
    pub fn stats(&self) -> MazeStats {
        MazeStats::new(self, self.size, self.route_to_exit(self.entrance()))
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        solve::Search,
        tiling::{Tiling, TilingConfig},
    };

    #[test]
    fn the_memory_of_a_search_with_a_range_does_not_grow_with_the_maze() {
        for &tiling in Tiling::all() {
            let config = TilingConfig::outlined(tiling, 200).with_loops(1.0);
            let maze = config.with_seed(1).generate().unwrap();
            let search = Search::new(&maze).with_range(5);
            let field = search.distance_field(&[maze.entrance()]);
            assert!(field.farthest().unwrap().1 >= 3, "{tiling}");
            assert!(field.cell_count() <= 1024, "{tiling}");
        }
    }
}
