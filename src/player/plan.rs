//! Finds an autopilot's way: at once in a small level, and on the task pool in a large one.

use std::sync::{Arc, OnceLock};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, TaskPool},
};

use crate::{
    geometry::MazeLayout,
    grid::{Cell, Passages},
    level::Level,
    solve::Search,
    world::{DungeonState, Keyring, MazeView},
};

/// The most cells that are searched on the main thread. That takes far less than the frame that
/// waiting for another thread would lose, and makes a run through such a level repeat exactly.
const SMALL: u64 = 128 * 128;

/// Where an autopilot wants to go.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub(super) from: Cell,
    /// `None` for the nearest exit.
    pub(super) goal: Option<Cell>,
    pub(super) keyring: Option<Keyring>,
}

/// The waypoints of a trip, which may not have been found yet. Dropping it calls off a search that
/// has not begun.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan(Arc<OnceLock<Option<Vec<Vec3>>>>);

impl Plan {
    pub(super) fn start(maze: &MazeView, trip: Trip) -> Self {
        let layout = *maze.layout();
        if trip.is_small(maze.passages()) {
            let way = trip.waypoints(maze.level, maze.state(), &layout);
            return Self(Arc::new(way.into()));
        }
        let plan = Self::default();
        let wanted = Arc::downgrade(&plan.0);
        let (level, state) = (maze.level.level.clone(), maze.state().clone());
        let search = async move {
            if wanted.strong_count() > 0 {
                let way = trip.waypoints(&level, &state, &layout);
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

impl Trip {
    fn is_small(self, grid: &dyn Passages) -> bool {
        // A search of an endless maze keeps to a box a little larger than the trip.
        let (from, to) = (self.from, self.goal.unwrap_or(self.from));
        let across = |a: i32, b: i32| u64::from(a.abs_diff(b)) + 64;
        let in_box = across(from.col, to.col).saturating_mul(across(from.row, to.row));
        grid.bounds()
            .map_or(in_box, |size| size.cell_count() as u64)
            <= SMALL
    }

    fn waypoints(
        self,
        level: &Level,
        state: &DungeonState,
        layout: &MazeLayout,
    ) -> Option<Vec<Vec3>> {
        let (grid, dungeon) = (&level.grid, level.dungeon.as_ref());
        let route = match (grid.tiled(), self.goal) {
            (Some(maze), Some(goal)) => maze.route(self.from, &[goal]),
            (None, Some(goal)) => Search::new(grid.passages())
                .with_rule(state.door_rule(dungeon, self.keyring.into()))
                .a_star(self.from, &[goal]),
            (_, None) => state.route_to_exit(level, self.from, self.keyring),
        };
        Some(grid.waypoints(layout, dungeon, route?.cells()))
    }
}
