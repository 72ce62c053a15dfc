//! Work that takes longer than a frame may.

use std::pin::Pin;

use bevy::{
    platform::cell::SyncCell,
    tasks::{
        AsyncComputeTaskPool, TaskPool, block_on, cfg, futures::check_ready,
        futures_lite::future::yield_now,
    },
};

/// False in a browser, and without Bevy's `multi_threaded` feature.
const HAS_THREADS: bool = cfg::multi_threaded!();

/// Work on the task pool or, where there are no threads, on the main thread in steps. Dropping it
/// cancels the work.
///
/// A step ends where the future calls [`pause`], which it should do about every millisecond.
pub(crate) struct Job<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(SyncCell::new(match HAS_THREADS {
            true => Box::pin(AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(work)),
            false => Box::pin(work),
        }))
    }

    /// Returns the result, once. Without threads, it works for as long as `has_time` says.
    pub(crate) fn poll(&mut self, mut has_time: impl FnMut() -> bool) -> Option<T> {
        if HAS_THREADS {
            return check_ready(self.0.get());
        }
        std::iter::from_fn(|| has_time().then(|| check_ready(self.0.get()))).find_map(|it| it)
    }

    /// Waits for the result.
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub(crate) fn finish(&mut self) -> T {
        block_on(self.0.get())
    }
}

/// Ends a step of a [`Job`], if there are no threads.
pub(crate) async fn pause() {
    if !HAS_THREADS {
        yield_now().await;
    }
}
