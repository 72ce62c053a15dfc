//! Disjoint sets, for the algorithms that join pieces of maze.

/// Each item's parent, or for a root the negated size of its set.
pub(super) struct Sets(Vec<i32>);

impl Sets {
    /// Every item in a set of its own.
    pub(super) fn new(items: usize) -> Self {
        Self(vec![-1; items])
    }

    /// Parts every set again.
    pub(super) fn reset(&mut self) {
        self.0.fill(-1);
    }

    /// The item that stands for the whole set.
    #[inline]
    pub(super) fn find(&mut self, item: usize) -> usize {
        let mut root = item;
        while let Ok(parent) = usize::try_from(self.0[root]) {
            root = parent;
        }
        if root != item {
            self.0[item] = root as i32;
        }
        root
    }

    /// Merges the sets of two items. False if they were one already.
    #[inline]
    pub(super) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            let (large, small) = if self.0[a] <= self.0[b] {
                (a, b)
            } else {
                (b, a)
            };
            self.0[large] += self.0[small];
            self.0[small] = large as i32;
        }
        a != b
    }
}
