//! A set of pixels or tiles, and its connected components (blobs).

use std::{iter, ops::Range};

use super::area::{self, Area};

/// One bit a pixel, in reading order.
#[derive(Clone, Hash)]
pub(super) struct Bitmap {
    pub(super) width: usize,
    pub(super) height: usize,
    words: Vec<u64>,
}

/// A connected component.
#[derive(Clone, Default)]
pub(super) struct Blob {
    /// The first in reading order.
    pub(super) first: [usize; 2],
    pub(super) area: Area,
    pub(super) pixels: usize,
    /// The number of its horizontal runs, which measures its detail.
    pub(super) runs: usize,
}

impl Bitmap {
    pub(super) fn empty([width, height]: [usize; 2]) -> Self {
        let words = vec![0; (width * height).div_ceil(64)];
        Self {
            width,
            height,
            words,
        }
    }

    pub(super) fn from_fn(size: [usize; 2], test: impl Fn([usize; 2]) -> bool) -> Self {
        let mut bitmap = Self::empty(size);
        let pixels = area::points(bitmap.whole()).enumerate();
        pixels.for_each(|(index, at)| bitmap.insert_if(index, test(at)));
        bitmap
    }

    /// Adds the pixel at an index in reading order, without branching.
    #[inline]
    pub(super) fn insert_if(&mut self, index: usize, bit: bool) {
        self.words[index / 64] |= u64::from(bit) << (index % 64);
    }

    pub(super) fn inverted(&self) -> Self {
        let words = self.words.iter().map(|word| !word).collect();
        Self { words, ..*self }
    }

    pub(super) fn whole(&self) -> Area {
        [0..self.width, 0..self.height]
    }

    #[inline]
    pub(super) fn get(&self, x: usize, y: usize) -> bool {
        let at = y * self.width + x;
        self.words[at / 64] >> (at % 64) & 1 == 1
    }

    /// The first index in `at..end` whose bit is `value`, or else `end`.
    #[inline]
    fn find(&self, value: bool, mut at: usize, end: usize) -> usize {
        let flip = if value { 0 } else { !0 };
        while at < end {
            let rest = (self.words[at / 64] ^ flip) >> (at % 64);
            if rest != 0 {
                return end.min(at + rest.trailing_zeros() as usize);
            }
            at = (at / 64 + 1) * 64;
        }
        end
    }

    /// The runs of set pixels in part of a row.
    pub(super) fn runs(&self, y: usize, xs: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let row = y * self.width;
        let (mut at, end) = (row + xs.start, row + xs.end);
        iter::from_fn(move || {
            let start = self.find(true, at, end);
            at = self.find(false, start, end);
            (start < end).then(|| start - row..at - row)
        })
    }

    /// Its pixels, in reading order.
    pub(super) fn pixels(&self) -> impl Iterator<Item = [usize; 2]> {
        let row = |y| self.runs(y, 0..self.width).flatten().map(move |x| [x, y]);
        (0..self.height).flat_map(row)
    }

    /// The runs in all rows of an area.
    pub(super) fn runs_in(&self, [xs, ys]: &Area) -> impl Iterator<Item = Range<usize>> {
        ys.clone().flat_map(|y| self.runs(y, xs.clone()))
    }

    pub(super) fn count(&self, area: &Area) -> usize {
        self.runs_in(area).map(|run| run.len()).sum()
    }

    /// The fraction of pixels that are set.
    pub(super) fn share(&self) -> f64 {
        self.count(&self.whole()) as f64 / (self.width * self.height) as f64
    }

    /// Removes the blob that contains `first`, by a scanline flood fill, and visits its runs.
    /// `reach` is 0 for 4-connectivity, or 1 for 8-connectivity.
    pub(super) fn take(
        &mut self,
        first: [usize; 2],
        reach: usize,
        mut visit: impl FnMut(&Area),
    ) -> Blob {
        let (mut blob, mut seeds) = (Blob::default(), vec![first]);
        (blob.first, blob.area) = (first, area::of_point(first));
        while let Some([x, y]) = seeds.pop() {
            let row = y * self.width;
            let end = self.find(false, row + x, row + self.width) - row;
            if end == x {
                continue;
            }
            let start = (0..x).rfind(|&x| !self.get(x, y)).map_or(0, |x| x + 1);
            (row + start..row + end).for_each(|at| self.words[at / 64] &= !(1 << (at % 64)));
            visit(&[start..end, y..y + 1]);
            blob.area = area::union(&blob.area, &[start..end, y..y + 1]);
            (blob.pixels, blob.runs) = (blob.pixels + end - start, blob.runs + 1);
            let xs = start.saturating_sub(reach)..self.width.min(end + reach);
            for y in y.saturating_sub(1)..self.height.min(y + 2) {
                seeds.extend(self.runs(y, xs.clone()).map(|run| [run.start, y]));
            }
        }
        blob
    }

    /// Its blobs, in the order of their first pixels.
    pub(super) fn blobs(&self, reach: usize) -> impl Iterator<Item = Blob> + use<> {
        let (mut rest, mut at, end) = (self.clone(), 0, self.width * self.height);
        iter::from_fn(move || {
            at = rest.find(true, at, end);
            (at < end).then(|| rest.take([at % rest.width, at / rest.width], reach, |_| {}))
        })
    }

    /// The pixels of the largest 4-connected blob.
    pub(super) fn largest_region(&self) -> Option<Self> {
        let mut rest = self.clone();
        rest.take(self.blobs(0).max_by_key(|it| it.pixels)?.first, 0, |_| {});
        iter::zip(&mut rest.words, &self.words).for_each(|(rest, all)| *rest ^= all);
        Some(rest)
    }

    /// The 8-connected blobs of greatest weight, heaviest first.
    pub(super) fn heaviest_blobs(&self, count: usize, weight: fn(&Blob) -> usize) -> Vec<Blob> {
        let mut blobs = Vec::new();
        for blob in self.blobs(1) {
            let place = blobs.partition_point(|it| weight(it) >= weight(&blob));
            blobs.insert(place, blob);
            blobs.truncate(count);
        }
        blobs
    }
}
