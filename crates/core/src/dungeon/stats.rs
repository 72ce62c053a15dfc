//! Statistics of a dungeon.

mod furnishing;
mod terrain;

use std::collections::BTreeSet;

use serde::Serialize;

pub use self::{furnishing::FurnishingStats, terrain::TerrainStats};
use super::{Area, Dungeon, Room, RoomId};
use crate::{
    generate::DisjointSets,
    grid::{Cell, Maze},
    solve::Route,
};

/// Statistics that describe how a dungeon plays. From [`Dungeon::stats`].
///
/// The walk is [`Dungeon::route_to_win`] from the entrance. Without one, its figures are 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DungeonStats {
    /// The length of the walk in steps, if the dungeon can be won.
    pub walk_steps: Option<usize>,
    /// The fraction of those steps that end outside rooms, from 0 to 1.
    pub outside_share: f32,
    /// The longest run of consecutive steps outside rooms.
    pub longest_outside: usize,
    /// The fraction of the steps that revisit a cell, from 0 to 1.
    pub repeated_share: f32,
    /// The number of independent cycles in the [room graph](Dungeon::room_graph).
    ///
    /// Windows are not connections, and all doorways between the same two areas count as one.
    pub room_loops: usize,
    /// [`room_loops`](Self::room_loops) per 10 rooms.
    pub loops_per_ten_rooms: f32,
    /// The fraction of rooms that are not rectangular or that have pillars.
    pub shaped_share: f32,
    /// How full the rooms are, if the dungeon is furnished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub furnishing: Option<FurnishingStats>,
    /// How varied the floors are, if the dungeon has terrain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrain: Option<TerrainStats>,
}

impl Dungeon {
    /// Computes the statistics of this dungeon in `maze`. It visits every cell, so keep the result.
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
            furnishing: FurnishingStats::new(self, maze),
            terrain: TerrainStats::new(self, maze),
        }
    }

    fn room_loops(&self, maze: &Maze) -> usize {
        let graph = self.room_graph(maze);
        let index = |area| match area {
            Area::Room(RoomId(id)) => id as usize,
            Area::Corridor(id) => self.rooms().len() + id as usize,
        };
        let mut edges = BTreeSet::new();
        for from in graph.areas() {
            let later = graph.adjacent(from).filter(|&to| to > from);
            edges.extend(later.map(|to| (index(from), index(to))));
        }
        let mut joined = DisjointSets::new(graph.areas().count());
        edges.iter().filter(|&&(a, b)| !joined.join(a, b)).count()
    }
}
