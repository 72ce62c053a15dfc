//! Disjoint sets, for the algorithms that join pieces of maze.

use std::hint::select_unpredictable;

/// Each item's parent, or for a root the negated size of its set.
pub(crate) struct DisjointSets(Vec<i32>);

impl DisjointSets {
    /// Every item in a set of its own.
    pub(crate) fn new(items: usize) -> Self {
        Self(vec![-1; items])
    }

    /// Parts every set again.
    pub(super) fn reset(&mut self) {
        self.0.fill(-1);
    }

    /// The item that stands for the whole set.
    #[inline]
    pub(crate) fn find(&mut self, item: usize) -> usize {
        // Nearly every root is within two steps, and taking them blindly beats guessing how many.
        let mut root = self.up(self.up(item));
        while let Ok(parent) = usize::try_from(self.0[root]) {
            root = parent;
        }
        self.0[item] = select_unpredictable(root == item, self.0[item], root as i32);
        root
    }

    /// An item's parent, or the item if it is a root.
    #[inline]
    fn up(&self, item: usize) -> usize {
        let parent = self.0[item];
        select_unpredictable(parent < 0, item, parent as usize)
    }

    /// Merges the sets of two items. False if they were one already.
    #[inline]
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            let large = select_unpredictable(self.0[a] <= self.0[b], a, b);
            self.0[large] = self.0[a] + self.0[b];
            self.0[a ^ b ^ large] = large as i32;
        }
        a != b
    }
}
