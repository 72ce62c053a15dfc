//! The stages that a maze entity goes through, from a request to a playable level.

use std::any::TypeId;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready},
};

use super::{saved::SavedLevel, settings::Settings};
use crate::{
    generate::Cancel,
    grid::{MazeError, MazeSize},
    level::LevelConfig,
};

/// ```text
/// Empty ─▶ Waiting ─▶ Building ─▶ Playing
///           ▲  │ refused: back to the phase before
///           └──┴─ from any phase, when another level is asked for
/// ```
#[derive(Component, Default)]
pub(crate) enum Phase {
    /// It has no level.
    #[default]
    Empty,
    /// Its next level is on the way. The last one stays whole, in the phase that it had reached.
    Waiting(PendingLevel, Box<Phase>),
    /// Its level is installed, and the chunks around the start are not yet solid.
    Building(Origin),
    /// `MazeReady` has fired.
    Playing,
}

/// Where a level came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It was generated from a config, or read from a file.
    Source,
    Restored,
    /// The game inserted a grid component.
    Inserted,
    /// It is the installed level, after the game changed one of its parts or settings.
    Changed,
}

/// How far the next level has come.
pub(crate) enum PendingLevel {
    /// Its file is being read.
    Loading,
    /// The models that its config names are being read.
    LoadingModels,
    /// It is the level at this depth of the entity's run, or else the first of a new run.
    OfRun(Option<u32>),
    Requested(Box<LevelConfig>),
    Generating(Generation),
    /// The game has inserted a component of this type: `Maze`, `EndlessMaze` or `TiledMaze`.
    Inserted(TypeId),
    /// It exists but has not been checked, and may lack its spawn points.
    Made(Origin, Box<SavedLevel>),
}

pub(crate) type Generated = Result<SavedLevel, MazeError>;

/// A level that is being generated on the task pool. Dropping it cancels the work.
pub(crate) struct Generation {
    task: Task<Generated>,
    cancel: Cancel,
}

impl Generation {
    pub(crate) fn start(job: impl FnOnce(&Cancel) -> Generated + Send + 'static) -> Self {
        let cancel = Cancel::default();
        let shared = cancel.clone();
        let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
        let task = pool.spawn(async move { job(&shared) });
        Self { task, cancel }
    }

    pub(crate) fn poll(&mut self) -> Option<Generated> {
        check_ready(&mut self.task)
    }
}

impl Drop for Generation {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl PendingLevel {
    /// The squares that the level covers, if known and finite. Fails for an invalid config.
    pub(crate) fn footprint(&self) -> Result<Option<MazeSize>, MazeError> {
        match self {
            Self::Requested(config) => config.footprint().map(Some),
            Self::Made(_, made) => Ok(made.level.grid.footprint()),
            _ => Ok(None),
        }
    }

    /// Checks the level against an entity's settings, as far as is possible at this stage.
    pub(crate) fn check(&self, own: Settings) -> Result<(), MazeError> {
        match self {
            Self::Requested(_) => {
                own.layout.check_body(false)?;
                own.check_extent(self.footprint()?)
            }
            Self::Made(_, made) => own.with_layout(made.level.layout).check(&made.level.grid),
            _ => Ok(()),
        }
    }
}

impl Phase {
    /// Waits for `next`, and cancels whatever else was on the way.
    pub(crate) fn wait_for(&mut self, next: PendingLevel) {
        self.take_pending();
        *self = Self::Waiting(next, Box::new(std::mem::take(self)));
    }

    /// Stops waiting.
    pub(crate) fn take_pending(&mut self) -> Option<PendingLevel> {
        let (pending, phase) = match std::mem::take(self) {
            Self::Waiting(pending, before) => (Some(pending), *before),
            other => (None, other),
        };
        *self = phase;
        pending
    }

    /// Stops waiting for a level that the game handed over, since it has asked for another.
    pub(crate) fn drop_given_level(&mut self) {
        if self.has_given_level() {
            self.take_pending();
        }
    }

    /// The same level is built again. One that was never announced still has that to come.
    pub(crate) fn rebuild(&mut self) {
        match self {
            Self::Playing => *self = Self::Building(Origin::Changed),
            Self::Waiting(_, before) => before.rebuild(),
            Self::Empty | Self::Building(_) => {}
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        matches!(self, Self::Playing)
    }

    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting(..))
    }

    /// Whether the installed level has been announced, though another may be on the way.
    pub(crate) fn is_announced(&self) -> bool {
        match self {
            Self::Waiting(_, before) => before.is_playing(),
            other => other.is_playing(),
        }
    }

    /// Whether a restored level has yet to be announced. Until then the game may not have put its
    /// explorers back, so nothing can be told from where they are.
    pub(crate) fn is_restoring(&self) -> bool {
        match self {
            Self::Waiting(_, before) => before.is_restoring(),
            other => matches!(other, Self::Building(Origin::Restored)),
        }
    }

    pub(crate) fn is_loading(&self) -> bool {
        matches!(self, Self::Waiting(PendingLevel::Loading, _))
    }

    /// Whether the game has handed over a whole level, which overrides a config inserted with it.
    pub(crate) fn has_given_level(&self) -> bool {
        use PendingLevel::{Inserted, Made};
        let is_given =
            |next: &PendingLevel| matches!(next, Inserted(_) | Made(Origin::Restored, _));
        matches!(self, Self::Waiting(next, _) if is_given(next))
    }
}
