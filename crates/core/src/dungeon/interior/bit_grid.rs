//! A bit for each square of a rectangle, with a flood fill that handles a row at a time.

use bevy_math::{IRect, IVec2, ivec2};

use crate::grid::ones;

#[derive(Clone, Debug, Default)]
pub(crate) struct BitGrid {
    pub(crate) size: IVec2,
    /// The words in a row.
    stride: usize,
    words: Vec<u64>,
}

impl BitGrid {
    pub(crate) fn new(size: IVec2) -> Self {
        let stride = (size.x as usize).div_ceil(64);
        let words = vec![0; stride * size.y as usize];
        Self {
            size,
            stride,
            words,
        }
    }

    /// It is at most 64 wide.
    pub(crate) fn from_rows(width: i32, rows: &[u64]) -> Self {
        Self {
            size: ivec2(width, rows.len() as i32),
            stride: 1,
            words: rows.into(),
        }
    }

    #[inline]
    pub(crate) fn from_fn(size: IVec2, is_set: impl Fn(IVec2) -> bool) -> Self {
        let mut grid = Self::new(size);
        for (words, z) in grid.words.chunks_mut(grid.stride.max(1)).zip(0..) {
            for (word, first) in words.iter_mut().zip((0..).step_by(64)) {
                let bit = |x: i32| u64::from(is_set(ivec2(x, z))) << (x - first);
                *word = (first..size.x.min(first + 64)).fold(0, |all, x| all | bit(x));
            }
        }
        grid
    }

    /// Rectangles that cover just the set bits. Each is as wide as it can be, and then as deep.
    pub(crate) fn into_rectangles(mut self) -> impl Iterator<Item = IRect> {
        let mut index = 0;
        std::iter::from_fn(move || {
            index += self.words[index..].iter().position(|&it| it != 0)?;
            let (word, row) = (self.words[index], index / self.stride);
            let first = 64 * (index - row * self.stride) as i32 + word.trailing_zeros() as i32;
            let min = ivec2(first, row as i32);
            let mut max = min + ivec2((word >> (first % 64)).trailing_ones() as i32, 1);
            while self.get(max - IVec2::Y) {
                max.x += 1;
            }
            let is_full = |z: i32| {
                let mut words = self.each_word(IRect::new(min.x, z, max.x, z + 1));
                words.all(|(at, mask)| self.words[at] & mask == mask)
            };
            max.y = (max.y..self.size.y)
                .find(|&z| !is_full(z))
                .unwrap_or(self.size.y);
            self.fill(IRect { min, max }, false);
            Some(IRect { min, max })
        })
    }

    /// False outside the grid.
    #[inline]
    pub(crate) fn get(&self, at: IVec2) -> bool {
        at.as_uvec2().cmplt(self.size.as_uvec2()).all()
            && self.words[at.y as usize * self.stride + at.x as usize / 64] >> (at.x % 64) & 1 == 1
    }

    /// The index and the mask of each word of a rectangle, which excludes its `max`.
    #[inline]
    fn each_word(&self, rect: IRect) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (min, max, stride) = (
            rect.min.max(IVec2::ZERO),
            rect.max.min(self.size),
            self.stride,
        );
        (min.x / 64..(max.x + 63) / 64).flat_map(move |word| {
            let below = |x: i32| !u64::MAX.unbounded_shl((x - 64 * word).max(0) as u32);
            let mask = below(max.x) & !below(min.x);
            (min.y..max.y).map(move |row| (row as usize * stride + word as usize, mask))
        })
    }

    #[inline]
    pub(crate) fn fill(&mut self, rect: IRect, value: bool) {
        self.each_word(rect).for_each(|(index, mask)| match value {
            true => self.words[index] |= mask,
            false => self.words[index] &= !mask,
        });
    }

    pub(crate) fn any_in(&self, rect: IRect) -> bool {
        (self.each_word(rect)).any(|(index, mask)| self.words[index] & mask != 0)
    }

    /// Sets the bits of a rectangle that are set in `other`.
    pub(crate) fn add(&mut self, other: &Self, rect: IRect) {
        (self.each_word(rect)).for_each(|(at, mask)| self.words[at] |= other.words[at] & mask);
    }

    pub(crate) fn remove(&mut self, other: &Self) {
        (self.words.iter_mut().zip(&other.words)).for_each(|(word, other)| *word &= !other);
    }

    /// Copies a grid of the same size.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
    }

    /// Whether the set bits of the ring around a rectangle are all in one stretch. Then any way
    /// through the rectangle has a way round it, and clearing it parts nothing.
    pub(crate) fn is_bypassed(&self, rect: IRect) -> bool {
        let (mut at, mut changes) = (rect.min - 1, 0);
        let mut last = self.get(at);
        for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            for _ in 0..=rect.size().dot(way.abs()) {
                at += way;
                changes += u32::from(std::mem::replace(&mut last, self.get(at)) != last);
            }
        }
        changes <= 2
    }

    pub(crate) fn whole(&self) -> IRect {
        IRect::from_corners(IVec2::ZERO, self.size)
    }

    pub(crate) fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// The set bits of a rectangle.
    pub(crate) fn iter(&self, rect: IRect) -> impl Iterator<Item = IVec2> {
        self.each_word(rect).flat_map(|(index, mask)| {
            let (first, row) = (64 * (index % self.stride), index / self.stride);
            ones(self.words[index] & mask).map(move |bit| ivec2((first + bit) as i32, row as i32))
        })
    }

    /// The set bits that are joined to `from` by their sides.
    pub(crate) fn region(&self, from: IVec2) -> Self {
        let mut region = Self::new(self.size);
        region.flood(self, from);
        region
    }

    /// Becomes the [region](Self::region) of `free` around `from`, in the memory that it has.
    pub(crate) fn flood(&mut self, free: &Self, from: IVec2) {
        self.words.fill(0);
        if !free.get(from) {
            return;
        }
        let (stride, free, words) = (self.stride, &free.words[..], &mut self.words[..]);
        let first = from.y as usize * stride + from.x as usize / 64;
        words[first] = spread(1 << (from.x % 64), free[first]);
        let mut grow = |index: usize| {
            let word = |at: usize| words.get(at).copied().unwrap_or(0);
            let mut seeds = word(index.wrapping_sub(stride)) | word(index + stride);
            if stride > 1 {
                let column = index % stride;
                seeds |= u64::from(column > 0) * (word(index.wrapping_sub(1)) >> 63);
                seeds |= u64::from(column + 1 < stride) * (word(index + 1) << 63);
            }
            seeds &= free[index] & !words[index];
            if seeds != 0 {
                words[index] |= spread(seeds, free[index]);
            }
            seeds != 0
        };
        (first..free.len()).for_each(|index| _ = grow(index));
        // Up and down in turn, until a sweep adds nothing.
        while (0..free.len()).rfold(false, |grew, index| grow(index) | grew)
            && (0..free.len()).fold(false, |grew, index| grow(index) | grew)
        {}
    }
}

/// The runs of `free` that hold one of `seeds`.
#[inline]
fn spread(seeds: u64, free: u64) -> u64 {
    // A carry runs up to the end of a run, and doubling steps run down to its start.
    let (mut filled, mut open) = ((free.wrapping_add(seeds) ^ free) & free | seeds, free);
    for step in [1, 2, 4, 8, 16, 32] {
        filled |= filled >> step & open;
        open &= open >> step;
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::random::Stream;

    #[test]
    fn a_flood_fills_what_a_textbook_search_does() {
        let mut random = Stream::new(1, "test");
        for width in [1, 7, 63, 64, 65, 130, 200] {
            let mut free = BitGrid::new(ivec2(width, 23));
            let all = (0..23 * width).map(|at| ivec2(at % width, at / width));
            for at in all.clone().filter(|_| random.below(100) < 64) {
                free.fill(IRect::from_corners(at, at + 1), true);
            }
            for from in free.iter(free.whole()).step_by(37) {
                let (mut found, mut stack) = (std::collections::HashSet::new(), vec![from]);
                while let Some(at) = stack.pop() {
                    if free.get(at) && found.insert(at) {
                        stack.extend([IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].map(|it| at + it));
                    }
                }
                let region = free.region(from);
                assert!(all.clone().all(|at| region.get(at) == found.contains(&at)));
            }
        }
    }
}
