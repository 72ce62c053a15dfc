//! Choosing sides at random, with less weight for up and down.

use super::random::{Share, Stream};
use crate::{grid::Direction, solve::Link};

/// The four sides that stay on one floor, as bits.
pub(super) const LEVEL: u8 = 0x0f;
/// Up and down, as bits.
pub(super) const VERTICAL: u8 = 0x30;
/// East, south and up: the sides whose bit a cell holds itself.
pub(super) const FORWARD: u8 = 0x16;

/// One, two, three and four all divide it, so one roll chooses evenly among any sides of a floor.
pub(super) const ROLLS: usize = 12;

/// The side that each roll takes from each set of up to four. With up and down, see [`SideWeights`].
pub(super) static CHOICES: [[Direction; 64]; ROLLS] = {
    let mut table = [[Direction::North; 64]; ROLLS];
    let mut entry = 0;
    while entry < ROLLS * 64 {
        let (roll, sides) = (entry / 64, entry % 64);
        if sides != 0 {
            let side = nth_side(sides as u8, roll % sides.count_ones() as usize);
            table[roll][sides] = Direction::ALL[side as usize];
        }
        entry += 1;
    }
    table
};

/// The number of the side that has `nth` others before it in a set.
#[inline]
pub(super) const fn nth_side(mut sides: u8, mut nth: usize) -> u8 {
    while nth > 0 {
        (sides, nth) = (sides & (sides - 1), nth - 1);
    }
    sides.trailing_zeros() as u8
}

/// A number below [`ROLLS`], from the upper half of a random word.
#[inline]
pub(super) fn roll(random: u64) -> usize {
    (((random >> 32) * ROLLS as u64) >> 32) as usize
}

/// How much an algorithm favours each side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SideWeights {
    /// The weight of up and of down, where each other side has 1.
    pub(super) vertical: Share,
    /// The chance of going straight on where that is possible, before any other choice.
    pub(super) straightness: Share,
}

impl SideWeights {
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

    /// Whether to take one of so many vertical ways rather than a level one. Uses the low 16 bits.
    #[inline]
    pub(super) fn climbs(self, random: u64, level: usize, vertical: usize) -> bool {
        let weight = vertical as u64 * u64::from(self.vertical.0);
        let total = level as u64 * u64::from(Share::ONE) + weight;
        level == 0 || (random & 0xffff) * total < weight << 16
    }
}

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

/// Cells or walls that wait to be drawn at random, the vertical ones with less weight.
#[derive(Default)]
pub(super) struct RandomPool {
    /// Those with a level side, then those with a vertical one.
    lists: [Vec<Link>; 2],
}

impl RandomPool {
    #[inline]
    pub(super) fn add(&mut self, link: Link) {
        self.lists[usize::from(link.side().is_vertical())].push(link);
    }

    #[inline]
    pub(super) fn draw(&mut self, stream: &mut Stream, weights: SideWeights) -> Option<Link> {
        let [level, vertical] = &mut self.lists;
        let climb =
            !vertical.is_empty() && weights.climbs(stream.next(), level.len(), vertical.len());
        let list = if climb { vertical } else { level };
        (!list.is_empty()).then(|| list.swap_remove(stream.below(list.len())))
    }
}
