//! For tests: counts this thread's random draws and searched cells, in place of a clock.

use std::cell::RefCell;

use super::{Cancel, MazeError};

thread_local! {
    /// The work so far, and the count at which to set the flag.
    static METER: RefCell<(u64, u64, Cancel)> = RefCell::default();
}

pub(crate) fn count() {
    METER.with_borrow_mut(|(done, at, cancel)| {
        *done += 1;
        if done == at {
            cancel.cancel();
        }
    });
}

/// Runs `job`, cancels it after `at` units of work unless that is 0, and gives the units it took.
pub(crate) fn measure<T>(at: u64, job: impl Fn(&Cancel) -> T) -> (T, u64) {
    let cancel = Cancel::default();
    METER.set((0, at, cancel.clone()));
    (job(&cancel), METER.take().0)
}

/// Cancels `job` at twelve points of its work. It must stop within `slack` units of each.
pub(crate) fn assert_stops<T>(
    name: &str,
    slack: u64,
    job: impl Fn(&Cancel) -> Result<T, MazeError>,
) {
    let (_, total) = measure(0, &job);
    assert!(total > 4 * slack, "{name} is too small to tell: {total}");
    for at in (0..12).map(|nth| 1 + (total - slack) * nth / 12) {
        let (result, done) = measure(at, &job);
        assert_eq!(result.err(), Some(MazeError::Cancelled), "{name} at {at}");
        assert!(done - at <= slack, "{name} went on from {at} to {done}");
    }
}
