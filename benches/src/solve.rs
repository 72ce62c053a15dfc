//! Breadth-first search and A* against the `pathfinding` crate, from corner to corner.

use bevy_maze::{
    generate::MazeConfig,
    grid::{Cell, Direction, Maze},
    solve::Search,
};
use pathfinding::prelude::{astar, bfs};

use crate::harness::{Target::AtLeast, keep, race, report_speedup, wanted};

/// Our search and the peer's. Each gives the steps that it found.
type Pair = [fn(&Maze) -> Option<usize>; 2];

const BREADTH_FIRST: Pair = [
    |maze| {
        Some(
            Search::new(maze)
                .breadth_first(maze.entrance(), maze.exits())?
                .steps(),
        )
    },
    |maze| {
        let exit = maze.exits()[0];
        Some(
            bfs(
                &maze.entrance(),
                |&cell| successors(maze, cell),
                |&cell| cell == exit,
            )?
            .len()
                - 1,
        )
    },
];

const A_STAR: Pair = [
    |maze| {
        Some(
            Search::new(maze)
                .a_star(maze.entrance(), maze.exits())?
                .steps(),
        )
    },
    |maze| {
        let exit = maze.exits()[0];
        let steps = |&cell: &Cell| successors(maze, cell).map(|next| (next, 1));
        let estimate = |cell: &Cell| cell.col.abs_diff(exit.col) + cell.row.abs_diff(exit.row);
        Some(astar(&maze.entrance(), steps, estimate, |&cell| cell == exit)?.1 as usize)
    },
];

/// Allocates nothing, and looks only at the four sides that a flat maze has.
fn successors(maze: &Maze, cell: Cell) -> impl Iterator<Item = Cell> {
    (Direction::HORIZONTAL.into_iter())
        .filter(move |&side| maze.is_open(cell, side))
        .map(move |side| cell.neighbor(side))
}

pub fn run() {
    // Enough mazes in each turn that the processor can't learn their branches.
    for (side, count) in [(100, 50), (1000, 2), (3000, 1)]
        .into_iter()
        .filter(|&(side, _)| wanted(side))
    {
        for (kind, loops) in [("perfect", 0.0), ("looped", 0.1)] {
            let config = MazeConfig::new(side, side).with_loops(loops);
            let generate = |seed| {
                config
                    .clone()
                    .with_seed(seed)
                    .generate()
                    .expect("good settings")
            };
            let mazes: Vec<Maze> = (0..count).map(generate).collect();
            for (name, pair) in [("breadth-first", BREADTH_FIRST), ("A*", A_STAR)] {
                assert_eq!(pair[0](&mazes[0]), pair[1](&mazes[0]));
                let solve_all =
                    |search: fn(&Maze) -> Option<usize>| mazes.iter().map(search).for_each(keep);
                let [ours, peer] = race([&mut |_| solve_all(pair[0]), &mut |_| solve_all(pair[1])]);
                let cells = mazes.len() * config.size().cell_count();
                report_speedup(
                    format!("{side}² {kind}, {name}"),
                    cells,
                    &ours,
                    &peer,
                    AtLeast(10.0, 20.0),
                );
            }
        }
    }
}
