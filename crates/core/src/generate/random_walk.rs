//! The random numbers of a random walk.

use super::random::Stream;
use crate::grid::Direction;

/// A stream that can also be spent two bits at a time, for steps on one floor of squares.
pub(super) struct RandomWalk {
    pub(super) stream: Stream,
    /// Steps not yet taken, two bits each, under a leading 1.
    steps: u64,
}

impl RandomWalk {
    pub(super) fn new(stream: Stream) -> Self {
        Self { stream, steps: 1 }
    }

    #[inline]
    pub(super) fn horizontal(&mut self) -> Direction {
        if self.steps == 1 {
            self.steps = self.stream.next() >> 2 | 1 << 62;
        }
        let side = Direction::HORIZONTAL[self.steps as usize & 3];
        self.steps >>= 2;
        side
    }
}
