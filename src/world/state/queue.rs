//! The edits and actions that a maze has yet to apply.

use bevy::prelude::*;

/// Commands of one kind, in the order in which they were sent.
#[derive(Component)]
pub(crate) struct Queue<C: Send + Sync + 'static> {
    /// Those from earlier frames or from a save, which wait for a passage to clear or for a build.
    pub(crate) waiting: Vec<C>,
    /// Those sent since the last [`MazeSystems::Build`](crate::world::MazeSystems::Build).
    fresh: Vec<C>,
}

impl<C: Send + Sync> Default for Queue<C> {
    fn default() -> Self {
        let (waiting, fresh) = (Vec::new(), Vec::new());
        Self { waiting, fresh }
    }
}

impl<C: Copy + std::fmt::Debug + Send + Sync> Queue<C> {
    pub(crate) fn send(mut maze: EntityWorldMut, command: C) {
        match maze.get_mut::<Self>() {
            Some(mut queue) => queue.fresh.push(command),
            None => warn!("{command:?} was sent to {}, which is not a maze", maze.id()),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.fresh.is_empty()
    }

    pub(crate) fn to_vec(&self) -> Vec<C> {
        [&self.waiting[..], &self.fresh].concat()
    }

    /// Has all that were sent so far wait, as commands for the level that stands.
    pub(crate) fn defer(&mut self) {
        self.waiting.append(&mut self.fresh);
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&C) -> bool) {
        self.waiting.retain(&is_kept);
        self.fresh.retain(is_kept);
    }

    pub(crate) fn take(&mut self) -> Vec<C> {
        self.defer();
        std::mem::take(&mut self.waiting)
    }
}
