//! Makes a level from what was asked for, on this thread or another.

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

use super::{new_level::NewLevel, settings::Settings};
use crate::{
    dungeon::{DungeonConfig, SpawnRules},
    generate::{Cancel, MazeConfig},
    grid::{MazeError, MazeSize},
    level::Level,
    tiling::TilingConfig,
};

/// What a level is made from.
pub(crate) enum Recipe {
    Maze(Box<MazeConfig>),
    Dungeon(Box<DungeonConfig>),
    Tiling(Box<TilingConfig>),
    /// It lacks at most its spawn points.
    Made(Box<NewLevel>),
}

impl Recipe {
    /// The size that it will have, if its own settings can work.
    pub(super) fn size(&self) -> Result<Option<MazeSize>, MazeError> {
        match self {
            Self::Maze(config) => config.check().map(|()| Some(config.size())),
            Self::Dungeon(config) => config.check().map(|()| Some(config.size())),
            Self::Tiling(config) => config.ground().map(Some),
            Self::Made(level) => Ok(level.grid.passages().bounds()),
        }
    }

    /// Checks it against an entity's settings, as far as can be told before it is made.
    pub(super) fn check(&self, own: Settings) -> Result<(), MazeError> {
        if let Self::Made(level) = self {
            return level.settings(own).check(&level.grid);
        }
        own.layout.check_body(false)?;
        own.check_extent(self.size()?)
    }

    pub(super) fn make(self, rules: &SpawnRules, cancel: &Cancel) -> Result<NewLevel, MazeError> {
        let mut level = match self {
            Self::Maze(config) => Level::from(config.generate_unless(cancel)?).into(),
            Self::Dungeon(config) => Level::from(config.generate_unless(cancel)?).into(),
            Self::Tiling(config) => Level::from(config.generate_unless(cancel)?).into(),
            Self::Made(level) => *level,
        };
        level.complete(rules)?;
        Ok(level)
    }
}

/// A level that is being made on the task pool. Dropping it stops the work.
pub(crate) struct Generation {
    task: Task<Result<NewLevel, MazeError>>,
    cancel: Cancel,
}

impl Generation {
    pub(super) fn start(recipe: Recipe, rules: SpawnRules) -> Self {
        let (cancel, pool) = (
            Cancel::default(),
            AsyncComputeTaskPool::get_or_init(TaskPool::default),
        );
        let shared = cancel.clone();
        let task = pool.spawn(async move { recipe.make(&rules, &shared) });
        Self { task, cancel }
    }

    pub(super) fn poll(&mut self) -> Option<Result<NewLevel, MazeError>> {
        check_ready(&mut self.task)
    }
}

impl Drop for Generation {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
