use bevy_math::vec3;
use serde::Serialize;

use super::{Route, inner_sides, regions};
use crate::grid::{Bits, Cell, Maze, MazeSize, Passages, UP, is_walkable};

/// Statistics of a maze, from [`Maze::stats`] or [`TiledMaze::stats`](crate::tiling::TiledMaze::stats).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MazeStats {
    /// Cells from west to east.
    pub cols: u32,
    /// Cells from north to south.
    pub rows: u32,
    /// Cells from the ground up.
    pub floors: u32,
    /// Cells that are not solid.
    pub open_cells: usize,
    /// Open sides between two cells.
    pub passages: usize,
    /// Connected regions. A generated maze has one.
    pub regions: usize,
    /// How many passages could be closed without cutting any cell off. A perfect maze has none.
    pub loops: usize,
    /// Cells with one open side. A gap in the outer wall counts as one.
    pub dead_ends: usize,
    /// Cells with three or more open sides.
    pub junctions: usize,
    /// The length of the shortest route from the entrance to an exit, if there is one.
    pub route_steps: Option<usize>,
    /// How often that route turns by more than 45°, which includes turning up or down.
    pub route_turns: Option<usize>,
    /// The fraction of passages that lead between floors, from 0 to 1.
    pub vertical_share: f32,
}

impl Maze {
    /// Counts the dead ends, loops and so on. This visits every cell, so cache the result.
    pub fn stats(&self) -> MazeStats {
        MazeStats::new(self, self.size(), self.route_to_exit(self.entrance()))
    }
}

impl MazeStats {
    /// `route` leads from the entrance to the nearest exit.
    pub(crate) fn new(maze: &impl Passages, size: MazeSize, route: Option<Route>) -> Self {
        // Each cell's open sides, and the counts of cells, passages and passages between floors.
        let (sides, open_cells, passages, vertical) = if let Some(maze) = maze.as_maze() {
            let (mut sides, planes) = (inner_sides(maze), &*maze.planes);
            for (cell, side) in maze.gaps() {
                sides[size.index(cell)] |= side.bit();
            }
            let [east, south, up] = [&planes.east, &planes.south, &planes.up].map(Bits::count);
            (
                sides,
                size.cell_count() - planes.solid.count(),
                east + south + up,
                up,
            )
        } else {
            let sides = Vec::from_iter(size.cells().map(|cell| maze.passage_bits(cell)));
            let cells = size.cells().filter(|&it| is_walkable(maze, it)).count();
            let ends: usize = sides.iter().map(|open| open.count_ones() as usize).sum();
            let up = sides.iter().filter(|&open| open >> UP & 1 == 1).count();
            (sides, cells, ends / 2, up)
        };
        let (regions, topology) = (regions(maze).count(), maze.topology());
        let heading = |from: Cell, to: Cell| match from.side_towards(to) {
            Some(side) if side.is_vertical() => side.to_vec3(),
            _ => {
                let way = topology.center(size, to) - topology.center(size, from);
                vec3(way.x, 0.0, way.y).normalize()
            }
        };
        let is_square = topology.is_square();
        let is_turn = |&&[a, b, c]: &&[Cell; 3]| match is_square {
            true => a.side_towards(b) != b.side_towards(c),
            false => heading(a, b).dot(heading(b, c)) < 0.7,
        };
        Self {
            cols: size.cols,
            rows: size.rows,
            floors: size.floors,
            open_cells,
            passages,
            regions,
            loops: passages + regions - open_cells,
            dead_ends: sides.iter().filter(|open| open.count_ones() == 1).count(),
            junctions: sides.iter().filter(|open| open.count_ones() >= 3).count(),
            route_steps: route.as_ref().map(Route::steps),
            route_turns: route.map(|it| it.cells().array_windows().filter(is_turn).count()),
            vertical_share: vertical as f32 / passages.max(1) as f32,
        }
    }
}
