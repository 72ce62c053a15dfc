//! Generates a level in the background.

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

use super::saved::SavedLevel;
use crate::{generate::Cancel, grid::MazeError};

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
