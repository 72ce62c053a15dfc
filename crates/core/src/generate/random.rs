//! The random streams. Every seed that users keep depends on this file, so its output never changes.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

/// A seed for settings that have none.
pub(crate) fn draw_seed() -> u64 {
    getrandom::u64().expect("the platform has a source of entropy")
}

/// The seed for the `index`th use of `name`. Hashed, so neighbouring seeds share nothing.
#[doc(hidden)]
pub fn derive(seed: u64, name: &str, index: u64) -> u64 {
    let named = name
        .bytes()
        .fold(mix(seed), |hash, byte| mix(hash ^ u64::from(byte)));
    mix(mix(named) ^ index)
}

/// SplitMix64's step.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A share from 0 to 1, turned into an integer once so that no float decides a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Share(pub(crate) u32);

impl Share {
    /// The whole.
    pub(crate) const ONE: u32 = 1 << 16;

    pub(crate) fn new(share: f32) -> Self {
        // Scaling by a power of two is exact on every platform.
        Self((share * Self::ONE as f32).round() as u32)
    }

    /// This share of `count`, to the nearest whole.
    pub(crate) fn of(self, count: usize) -> usize {
        ((count as u64 * u64::from(self.0) + u64::from(Self::ONE / 2)) >> 16) as usize
    }
}

/// One pass's random numbers, drawn from the generator's raw output alone.
#[derive(Clone, Debug)]
pub(crate) struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream of the pass called `name`.
    pub(crate) fn new(seed: u64, name: &str) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(derive(seed, name, 0)))
    }

    #[inline]
    pub(crate) fn next(&mut self) -> u64 {
        #[cfg(test)]
        crate::grid::work_meter::count();
        self.0.next_u64()
    }

    /// A number below `bound`. The bias is under 2^-32.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    /// A number from `min` to `max`, both included.
    #[inline]
    pub(crate) fn between(&mut self, min: i32, max: i32) -> i32 {
        min + self.below((max - min) as usize + 1) as i32
    }

    /// True for that share of calls.
    #[inline]
    pub(crate) fn chance(&mut self, share: Share) -> bool {
        ((self.next() >> 48) as u32) < share.0
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.swaps(items.len()).for_each(|(a, b)| items.swap(a, b));
    }

    /// The swaps that shuffle so many items.
    pub(crate) fn swaps(&mut self, items: usize) -> impl Iterator<Item = (usize, usize)> {
        (1..items).rev().map(|last| (last, self.below(last + 1)))
    }
}
