//! Finds an autopilot's way: at once in a small level, and on the task pool in a large one.

use std::sync::{Arc, OnceLock};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, TaskPool},
};

use crate::{
    grid::{Cell, Passages},
    solve::Search,
    world::{DungeonState, Keyring, LevelSnapshot, MazeView},
};

/// The most cells that are searched on the main thread. That takes far less than the frame that
/// waiting for another thread would lose, and makes a run through such a level repeat exactly.
const SMALL: u64 = 128 * 128;

/// The waypoints of a trip, which may not have been found yet. Dropping it calls off a search that
/// has not begun.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan(Arc<OnceLock<Option<Vec<Vec3>>>>);

impl Plan {
    /// With no `goal`, the trip is to the nearest exit.
    pub(super) fn start(
        maze: &MazeView,
        (from, feet): (Cell, Vec3),
        goal: Option<Cell>,
        keyring: Option<Keyring>,
    ) -> Self {
        let find_way = move |level: &LevelSnapshot, state: &DungeonState| {
            let (grid, dungeon) = (level.grid.passages(), level.dungeon.as_ref());
            let (doors, interior) = (state.door_rule(dungeon, keyring.into()), level.interior());
            let route = match (level.tiled(), goal) {
                (Some(maze), Some(goal)) => maze.route(from, &[goal]),
                (None, Some(goal)) => Search::new(grid)
                    .with_rule(|cell, side| doors(cell, side) && interior.allows(cell, side))
                    .a_star(from, &[goal]),
                (_, None) => state.route_to_exit(level, interior, from, keyring),
            };
            Some(interior.waypoints(route?.cells(), Some(feet)))
        };
        if cells_to_search(maze.passages(), from, goal.unwrap_or(from)) <= SMALL {
            return Self(Arc::new(find_way(maze.level, maze.state()).into()));
        }
        let plan = Self::default();
        let wanted = Arc::downgrade(&plan.0);
        let (level, state) = (maze.level.snapshot.clone(), maze.state().clone());
        let search = async move {
            if wanted.strong_count() > 0 {
                let way = find_way(&level, &state);
                wanted.upgrade().map(|result| result.set(way));
            }
        };
        let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
        pool.spawn(search).detach();
        plan
    }

    pub(super) fn is_done(&self) -> bool {
        self.0.get().is_some()
    }

    /// In the maze's own space. `None` if there is no way.
    pub(super) fn into_waypoints(self) -> Option<Vec<Vec3>> {
        Arc::unwrap_or_clone(self.0).into_inner().flatten()
    }
}

fn cells_to_search(grid: &dyn Passages, from: Cell, to: Cell) -> u64 {
    // A search of an endless maze keeps to a box a little larger than the trip.
    let across = |a: i32, b: i32| u64::from(a.abs_diff(b)) + 64;
    let in_box = across(from.col, to.col).saturating_mul(across(from.row, to.row));
    grid.bounds().map_or(in_box, |it| it.cell_count() as u64)
}
