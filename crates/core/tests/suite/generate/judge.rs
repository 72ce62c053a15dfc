//! Plain counts and floods that know a maze only by `is_open`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy_maze_core::{
    generate::MazeConfig,
    grid::{Cell, Direction, Maze, Passages},
};

/// The cells that are not solid.
pub fn ways(maze: &Maze) -> impl Iterator<Item = Cell> {
    maze.size().cells().filter(|&cell| !maze.is_solid(cell))
}

/// The open sides of a cell that lead to another.
pub fn doors(maze: &Maze, cell: Cell) -> impl Iterator<Item = Direction> {
    let leads_on = move |&side: &Direction| {
        maze.is_open(cell, side) && maze.size().contains(cell.neighbor(side))
    };
    Direction::ALL.into_iter().filter(leads_on)
}

/// Each passage once, by its first cell.
pub fn passages(maze: &Maze) -> BTreeSet<(Cell, Direction)> {
    let all =
        (maze.size().cells()).flat_map(|cell| doors(maze, cell).map(move |side| (cell, side)));
    all.filter(|&(cell, side)| cell < cell.neighbor(side))
        .collect()
}

pub fn dead_ends(maze: &Maze) -> impl Iterator<Item = Cell> {
    ways(maze).filter(|&cell| doors(maze, cell).count() == 1)
}

pub fn vertical_share(maze: &Maze) -> f64 {
    let passages = passages(maze);
    let ladders = passages.iter().filter(|(_, side)| side.is_vertical());
    ladders.count() as f64 / passages.len() as f64
}

/// The steps from `from` to each cell that the rule lets a walker reach.
pub fn distances_by(
    maze: &Maze,
    from: Cell,
    rule: impl Fn(Cell, Direction) -> bool,
) -> BTreeMap<Cell, u32> {
    let mut found = BTreeMap::from([(from, 0)]);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        for side in doors(maze, cell).filter(|&side| rule(cell, side)) {
            found.entry(cell.neighbor(side)).or_insert_with(|| {
                queue.push_back((cell.neighbor(side), steps + 1));
                steps + 1
            });
        }
    }
    found
}

pub fn distances(maze: &Maze, from: Cell) -> BTreeMap<Cell, u32> {
    distances_by(maze, from, |_, _| true)
}

pub fn route_steps(maze: &Maze) -> u32 {
    distances(maze, maze.entrance())[&maze.exits()[0]]
}

/// Generates a maze, asserts that it is one region with no way into rock, and counts its loops.
#[track_caller]
pub fn connected(config: &MazeConfig) -> (Maze, usize) {
    let maze = config.generate().unwrap();
    let size = maze.size();
    let index = |cell: Cell| {
        ((cell.floor * size.rows as i32 + cell.row) * size.cols as i32 + cell.col) as usize
    };
    let mut seen = vec![false; size.cell_count()];
    let (mut stack, mut cells, mut sides) = (vec![maze.entrance()], 0, 0);
    while let Some(cell) = stack.pop() {
        if !std::mem::replace(&mut seen[index(cell)], true) {
            assert!(!maze.is_solid(cell), "{cell} is rock: {config:?}");
            cells += 1;
            stack.extend(
                doors(&maze, cell)
                    .map(|side| cell.neighbor(side))
                    .inspect(|_| sides += 1),
            );
        }
    }
    assert_eq!(cells, ways(&maze).count(), "cells are cut off: {config:?}");
    assert!(seen[index(maze.exits()[0])], "{config:?}");
    (maze, sides / 2 + 1 - cells)
}

/// Generates a maze, and asserts that it has exactly one route between any two cells.
#[track_caller]
pub fn perfect(config: &MazeConfig) -> Maze {
    let (maze, loops) = connected(config);
    assert_eq!(loops, 0, "{config:?}");
    maze
}

/// Asserts that the settings are refused by every way in, with a message that has these words.
#[track_caller]
pub fn refused(config: &MazeConfig, words: &[&str]) {
    let error = config.check().unwrap_err();
    assert_eq!(config.generate().unwrap_err(), error);
    assert_eq!(config.carving().unwrap_err(), error);
    for word in words {
        assert!(error.to_string().contains(word), "no {word:?} in: {error}");
    }
}
