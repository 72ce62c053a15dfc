//! Stopping long work from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use super::MazeError;

/// A flag that long loops poll. Clones share it.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), MazeError> {
        if self.is_set() {
            Err(MazeError::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Ends `items` early once it is set. Follow that with a [`check`](Self::check).
    pub(crate) fn interrupt<T>(&self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.take_while(|_| !self.is_set())
    }
}
