//! What a map with no fog leaves out: all that only an unfound secret door leads to.

use crate::{
    dungeon::{DoorId, Fact},
    grid::Cell,
    solve::Reach,
    world::{LevelVersion, MazeView},
};

#[derive(Default)]
pub(super) struct BehindSecrets {
    version: Option<LevelVersion>,
    /// What can be reached through every door, and without the hidden ones.
    reached: Option<[Reach; 2]>,
}

impl BehindSecrets {
    /// Fills the level again, if it has changed and has a hidden door.
    pub(super) fn update(&mut self, maze: &MazeView) {
        if self.version.replace(maze.level.version) == Some(maze.level.version) {
            return;
        }
        let level = maze.passages().as_maze().zip(maze.dungeon());
        self.reached = level.and_then(|(grid, dungeon)| {
            let hides = |id: DoorId| maze.state().hides(&dungeon.doors()[id.0 as usize]);
            let reach = |with_hidden: bool| {
                let holds = |fact| matches!(fact, Fact::Open(door) if with_hidden || !hides(door));
                dungeon.reach(grid, grid.entrance(), holds)
            };
            let has_hidden = dungeon.doors().iter().any(|door| hides(door.id));
            has_hidden.then(|| [reach(true), reach(false)])
        });
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        (self.reached.as_ref())
            .is_some_and(|[all, known]| all.contains(cell) && !known.contains(cell))
    }
}
