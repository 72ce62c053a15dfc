//! Where a maze entity is in the life of its level.

use bevy::prelude::*;

use super::{
    new_level::NewLevel,
    recipe::{Generation, Recipe},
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
    Building(BuildKind),
    /// `MazeReady` has fired.
    Playing,
}

/// What `MazeReady` will say of a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuildKind {
    NewLevel,
    Restored,
    Rebuild,
}

/// How far the next level has come.
pub(crate) enum PendingLevel {
    /// Its file is being read.
    Loading,
    Requested(Recipe),
    Generating(Generation),
    /// A game has inserted its `Maze`, `EndlessMaze` or `TiledMaze`.
    Inserted(GridKind),
    Restored(Box<NewLevel>),
}

impl Phase {
    /// Waits for `next`, and cancels whatever else was on the way.
    pub(super) fn wait_for(&mut self, next: PendingLevel) {
        self.take_pending();
        *self = Self::Waiting(next, Box::new(std::mem::take(self)));
    }

    /// Stops waiting.
    pub(super) fn take_pending(&mut self) -> Option<PendingLevel> {
        let (pending, phase) = match std::mem::take(self) {
            Self::Waiting(pending, before) => (Some(pending), *before),
            other => (None, other),
        };
        *self = phase;
        pending
    }

    /// Stops waiting for a level that the game handed over, since it has asked for another.
    pub(super) fn drop_given_level(&mut self) {
        if self.has_given_level() {
            self.take_pending();
        }
    }

    /// The same level is built again. One that was never announced still has that to come.
    pub(crate) fn rebuild(&mut self) {
        match self {
            Self::Playing => *self = Self::Building(BuildKind::Rebuild),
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
            other => matches!(other, Self::Building(BuildKind::Restored)),
        }
    }

    pub(super) fn is_loading(&self) -> bool {
        matches!(self, Self::Waiting(PendingLevel::Loading, _))
    }

    /// Whether the game has handed over a whole level, which goes before settings that came with it.
    pub(crate) fn has_given_level(&self) -> bool {
        use PendingLevel::{Inserted, Restored};
        matches!(self, Self::Waiting(Inserted(_) | Restored(_), _))
    }
}

/// A variant of [`Grid`](crate::level::Grid).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GridKind {
    Maze,
    Endless,
    Tiled,
}
