//! Choosing one of a cell's sides at random.

use super::{
    board::{LEVEL, VERTICAL},
    random::{Share, Stream},
};
use crate::grid::{Direction, MazeSize};

/// One, two, three and four all divide it, so one roll chooses evenly among any sides of a floor.
pub(super) const ROLLS: usize = 12;

/// The side that each roll takes from each set of up to four. With up and down, see [`Steering`].
pub(super) static CHOICES: [[Direction; 64]; ROLLS] = {
    let mut table = [[Direction::North; 64]; ROLLS];
    let mut entry = 0;
    while entry < ROLLS * 64 {
        let (roll, sides) = (entry / 64, entry % 64);
        if sides != 0 {
            let (mut rest, mut skip) = (sides, roll % sides.count_ones() as usize);
            while skip > 0 {
                rest &= rest - 1;
                skip -= 1;
            }
            table[roll][sides] = Direction::ALL[rest.trailing_zeros() as usize];
        }
        entry += 1;
    }
    table
};

/// A number below [`ROLLS`], from the upper half of a random word.
#[inline]
pub(super) fn roll(random: u64) -> usize {
    (((random >> 32) * ROLLS as u64) >> 32) as usize
}

/// How much an algorithm favours each side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    /// The weight of up and of down, where each other side has 1.
    pub(super) vertical: Share,
    /// The chance of going straight on where that is possible, before any other choice.
    pub(super) straightness: Share,
}

impl Steering {
    /// One of `sides`, which must not be empty, for one random word.
    #[inline]
    pub(super) fn choose(self, random: u64, sides: u8) -> Direction {
        let (level, vertical) = (sides & LEVEL, sides & VERTICAL);
        let climb = vertical != 0 && {
            let count = |sides: u8| sides.count_ones() as usize;
            self.climbs(random, count(level), count(vertical))
        };
        CHOICES[roll(random)][usize::from(if climb { vertical } else { level })]
    }

    /// The same, for a walk that came in by `heading`, a side's bit or 0.
    #[inline]
    pub(super) fn steer(self, random: u64, sides: u8, heading: u8) -> Direction {
        let ahead = sides & heading & LEVEL;
        let straight = ((random >> 16) as u32 & 0xffff) < self.straightness.0 && ahead != 0;
        self.choose(random, if straight { ahead } else { sides })
    }

    /// Whether to take one of so many vertical ways rather than a level one. Uses the low 16 bits.
    #[inline]
    pub(super) fn climbs(self, random: u64, level: usize, vertical: usize) -> bool {
        let weight = vertical as u64 * u64::from(self.vertical.0);
        let total = level as u64 * u64::from(Share::ONE) + weight;
        level == 0 || (random & 0xffff) * total < weight << 16
    }
}

/// A random walk. Its steps are drawn without looking at the cell, so none waits for memory.
///
/// Staying put when a step hits the edge changes neither Wilson's nor Aldous and Broder's tree.
pub(super) struct Wander {
    stream: Stream,
    steering: Steering,
    flat: bool,
    /// Steps not yet taken, two bits each, under a leading 1.
    steps: u64,
}

impl Wander {
    /// The least vertical weight with which a walk changes floor often enough to finish.
    pub(super) const LEAST_VERTICAL: f32 = 0.01;
    /// The largest size. Crossing a maze takes a walk the square of its length.
    pub(super) const REACH: MazeSize = MazeSize::new(16_384, 16_384, 1024);

    pub(super) fn new(stream: Stream, steering: Steering, size: MazeSize) -> Self {
        Self {
            stream,
            steering,
            flat: size.floors == 1,
            steps: 1,
        }
    }

    /// One of `sides`, which must not be empty.
    #[inline]
    pub(super) fn step(&mut self, sides: u8) -> Direction {
        loop {
            let side = if self.flat {
                if self.steps == 1 {
                    self.steps = self.stream.next() >> 2 | 1 << 62;
                }
                let side = Direction::HORIZONTAL[self.steps as usize & 3];
                self.steps >>= 2;
                side
            } else {
                self.steering.choose(self.stream.next(), LEVEL | VERTICAL)
            };
            if sides & side.bit() != 0 {
                return side;
            }
        }
    }
}
