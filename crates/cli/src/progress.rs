//! A spinner for long work. It shows only on a terminal, and is erased afterwards.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);

/// Runs `work` beside a spinner that names it.
pub fn during<T>(activity: &'static str, work: impl FnOnce() -> T) -> T {
    let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    if bar.is_hidden() {
        return work();
    }
    let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed}");
    let bar = (bar.with_message(activity)).with_style(style.expect("the template is fixed"));
    let (working, watch) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut wait = DELAY;
            while watch.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                bar.tick();
                wait = DELAY / 3;
            }
        });
        let _working = working;
        work()
    })
}
