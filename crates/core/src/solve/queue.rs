//! The cells that wait to be searched.

use super::{Link, Strides, each_side, reach::ROOT};

/// For each set of sides, the offsets from a cell's link to the links of the neighbours there.
pub(super) struct NeighborTable([Neighbors; 64]);

#[derive(Clone, Copy, Default)]
struct Neighbors {
    offsets: [u32; 6],
    count: usize,
}

impl NeighborTable {
    pub(super) fn new(strides: Strides) -> Self {
        Self(std::array::from_fn(|sides| {
            let mut neighbors = Neighbors::default();
            for side in each_side(sides as u8) {
                neighbors.offsets[neighbors.count] =
                    Link::new(strides.step(0, side), side.opposite()).0;
                neighbors.count += 1;
            }
            neighbors
        }))
    }
}

/// First in, first out.
#[derive(Default)]
pub(super) struct Queue {
    links: Vec<Link>,
    head: usize,
    tail: usize,
}

impl Queue {
    /// Begins with the cells at these indices. Every later link holds the side that leads back.
    pub(super) fn new(starts: impl IntoIterator<Item = usize>) -> Self {
        let links: Vec<_> = starts.into_iter().map(|at| Link::pack(at, ROOT)).collect();
        let (head, tail) = (0, links.len());
        Self { links, head, tail }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Link> {
        (self.head != self.tail).then(|| {
            self.head += 1;
            self.links[self.head - 1]
        })
    }

    /// Adds the neighbours of `link`'s cell beyond `sides`, each with the side that leads back.
    #[inline(always)]
    pub(super) fn push(&mut self, link: Link, sides: u8, table: &NeighborTable) {
        let neighbors = &table.0[usize::from(sides & 63)];
        // How many ways on a cell has can't be predicted, so six are written and the real ones kept.
        loop {
            // The cast tells the compiler that the sum cannot overflow.
            let tail = self.tail as u32 as usize;
            if let Some(room) = self.links.get_mut(tail..tail + 6) {
                let neighbor = |offset| Link((link.0 & !7).wrapping_add(offset));
                room.copy_from_slice(&neighbors.offsets.map(neighbor));
                break;
            }
            *self = std::mem::take(self).grown();
        }
        self.tail += neighbors.count;
    }

    /// Moves the link that was pushed last to the front.
    #[inline]
    pub(super) fn move_last_to_front(&mut self) {
        if self.head > 0 && !self.is_empty() {
            (self.head, self.tail) = (self.head - 1, self.tail - 1);
            self.links[self.head] = self.links[self.tail];
        }
    }

    // By value, so that the caller's copy can stay in registers.
    #[cold]
    fn grown(mut self) -> Self {
        let (count, len) = (self.tail - self.head, self.links.len());
        let room = (len * 4).min(2048).max(len).max(count * 2 + 32);
        self.links.resize(room, Link::default());
        // One place stays free in front, for `move_last_to_front`.
        self.links.copy_within(self.head..self.tail, 1);
        (self.head, self.tail) = (1, 1 + count);
        self
    }
}
