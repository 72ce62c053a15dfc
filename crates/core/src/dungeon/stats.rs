//! What a dungeon is like to play, in numbers.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Dungeon, Room};
use crate::{
    generate::DisjointSets,
    grid::{Cell, Direction, Maze},
    solve::Route,
};

/// What a dungeon is like to play, in numbers. From [`Dungeon::stats`].
///
/// The walk is [`Dungeon::route_to_win`] from the entrance. Where there is none, its figures are 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DungeonStats {
    /// The length of the walk, if the dungeon can be won.
    pub walk_steps: Option<usize>,
    /// The share of those steps that end in no room, from 0 to 1.
    pub outside_share: f32,
    /// The most such steps in a row.
    pub longest_outside: usize,
    /// The share of the steps that end on a cell already walked, from 0 to 1.
    pub repeated_share: f32,
    /// The loops among the rooms and the stretches of passage between them.
    ///
    /// Every door but a window is a way, and so is an opening of any width. Going round a pillar is
    /// no loop, and nor is a second way between the same two places.
    pub room_loops: usize,
    /// The same, for every ten rooms.
    pub loops_per_ten_rooms: f32,
    /// The share of rooms whose floor is not a whole rectangle, by its outline or by pillars.
    pub shaped_share: f32,
}

impl Dungeon {
    /// Measures it, in the `maze` that it belongs to. That visits every cell, so keep the result.
    ///
    /// ```
    /// use bevy_maze_core::dungeon::DungeonConfig;
    ///
    /// let (maze, dungeon) = DungeonConfig::new(24, 24).with_seed(7).generate()?;
    /// let stats = dungeon.stats(&maze);
    /// println!("{:.0} % of the walk is corridor", 100.0 * stats.outside_share);
    /// # Ok::<(), bevy_maze_core::grid::MazeError>(())
    /// ```
    pub fn stats(&self, maze: &Maze) -> DungeonStats {
        let walk = self.route_to_win(maze, maze.entrance(), |_| false);
        let stepped_on = walk.as_ref().map_or(&[][..], |walk| &walk.cells()[1..]);
        let stretches = stepped_on.split(|&cell| self.room_at(cell).is_some());
        let stretches: Vec<usize> = stretches.map(<[Cell]>::len).collect();
        let mut walked = BTreeSet::from([maze.entrance()]);
        let repeated = stepped_on.iter().filter(|&&cell| !walked.insert(cell));
        let is_shaped =
            |room: &&Room| !room.is_rectangle() || !room.cells().all(|cell| maze.is_walkable(cell));
        let (rooms, room_loops) = (self.rooms(), self.room_loops(maze));
        let share = |part: usize, whole: usize| part as f32 / whole.max(1) as f32;
        DungeonStats {
            walk_steps: walk.as_ref().map(Route::steps),
            outside_share: share(stretches.iter().sum(), stepped_on.len()),
            longest_outside: stretches.into_iter().max().unwrap_or(0),
            repeated_share: share(repeated.count(), stepped_on.len()),
            room_loops,
            loops_per_ten_rooms: share(10 * room_loops, rooms.len()),
            shaped_share: share(rooms.iter().filter(is_shaped).count(), rooms.len()),
        }
    }

    fn room_loops(&self, maze: &Maze) -> usize {
        let size = maze.size();
        // A room stands for its cells, and is numbered after the last of those.
        let place = |cell: Cell| match self.room_at(cell) {
            Some(room) => size.cell_count() + room.id.0 as usize,
            None => size.index(cell),
        };
        let mut places = DisjointSets::new(size.cell_count() + self.rooms().len());
        let mut ways = Vec::new();
        for cell in size.cells() {
            for side in [Direction::East, Direction::South, Direction::Up] {
                if maze.is_open_at(size.index(cell), side) {
                    match [cell, cell.neighbor(side)].map(place) {
                        [a, b] if a.max(b) < size.cell_count() => _ = places.join(a, b),
                        [a, b] if a != b => ways.push([a, b]),
                        _ => {}
                    }
                }
            }
        }
        let ways = ways.into_iter().map(|way| way.map(|end| places.find(end)));
        let ways: BTreeSet<_> = ways.map(|[a, b]| (a.min(b), a.max(b))).collect();
        ways.iter().filter(|&&(a, b)| !places.join(a, b)).count()
    }
}
