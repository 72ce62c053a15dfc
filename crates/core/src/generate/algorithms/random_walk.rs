use super::{LEVEL, MazeDraft, SideWeights, Stream, VERTICAL};
use crate::grid::Direction;

/// A random walk. Its steps are drawn without looking at the cell, so none waits for memory.
///
/// Staying put when a step hits the edge changes neither Wilson's nor Aldous and Broder's tree.
pub(super) struct RandomWalk {
    stream: Stream,
    weights: SideWeights,
    flat: bool,
    /// Steps not yet taken, two bits each, under a leading 1.
    steps: u64,
}

impl RandomWalk {
    pub(super) fn new(stream: Stream, weights: SideWeights, draft: &MazeDraft) -> Self {
        Self {
            stream,
            weights,
            flat: !draft.has_ladders,
            steps: 1,
        }
    }

    /// One of `sides`, which must not be empty.
    #[inline]
    pub(super) fn step(&mut self, sides: u8) -> Direction {
        loop {
            let side = self.any_side();
            if sides & side.bit() != 0 {
                return side;
            }
        }
    }

    /// A step from either end of a flight: the end that it leaves, the other, and the side.
    pub(super) fn step_off(&mut self, ends: [usize; 2], sides: &[u8]) -> ([usize; 2], Direction) {
        loop {
            let (which, side) = (self.any_side() as usize & 1, self.any_side());
            if sides[ends[which]] & side.bit() != 0 {
                return ([ends[which], ends[1 - which]], side);
            }
        }
    }

    #[inline]
    fn any_side(&mut self) -> Direction {
        if !self.flat {
            return self.weights.choose(self.stream.next(), LEVEL | VERTICAL);
        }
        if self.steps == 1 {
            self.steps = self.stream.next() >> 2 | 1 << 62;
        }
        let side = Direction::HORIZONTAL[self.steps as usize & 3];
        self.steps >>= 2;
        side
    }
}
