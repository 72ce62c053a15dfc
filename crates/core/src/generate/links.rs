//! A [`Topology`] read into tables, so that a step to a neighbour is one addition.

use std::ops::Range;

use crate::grid::{Cell, DOWN, MazeSize, Topology};

/// Where the sides of a cell lead. A side without a neighbour leads to the cell itself.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(super) struct Links {
    /// The set of sides that have a neighbour, solid or not.
    pub(super) sides: u8,
    /// What each side adds to the cell's index.
    strides: [i32; 8],
    /// Each neighbour's sides, except the one that leads back.
    keeps: [u8; 8],
}

impl Links {
    pub(super) fn new(topology: &dyn Topology, size: MazeSize, cell: Cell) -> Self {
        let mut links = Self {
            sides: 0,
            strides: [0; 8],
            keeps: [u8::MAX; 8],
        };
        for side in (0..=DOWN).take_while(|_| topology.has_cell(cell)) {
            if let Some(next) = topology.neighbor(cell, side)
                && size.contains(next)
            {
                links.sides |= 1 << side;
                links.strides[side as usize] = size.index(next) as i32 - size.index(cell) as i32;
                links.keeps[side as usize] = !(1 << topology.back(cell, side));
            }
        }
        links
    }

    /// The cell beyond a side, and the bit of its side that leads back.
    #[inline]
    pub(super) fn follow(&self, cell: usize, side: u8) -> (usize, u8) {
        let side = usize::from(side % 8);
        let next = cell.wrapping_add_signed(self.strides[side] as isize);
        (next, !self.keeps[side])
    }

    /// Removes the sides that lead to `cell` from the sets of the neighbours beyond `sides`.
    #[inline(always)]
    pub(super) fn mark(&self, sets: &mut [u8], cell: usize, sides: Range<u8>) {
        for (next, back) in sides.map(|side| self.follow(cell, side)) {
            sets[next] &= !back;
        }
    }
}

/// The links of every cell. Most cells share theirs with many others.
pub(super) struct LinkTable {
    links: Vec<Links>,
    /// Each cell's index in `links`.
    kinds: Vec<u32>,
}

impl LinkTable {
    pub(super) fn new(topology: &dyn Topology, size: MazeSize) -> Self {
        let (mut links, mut kinds) = (Vec::new(), Vec::with_capacity(size.cell_count()));
        let (cols, is_periodic) = (size.cols as usize, topology.is_periodic());
        // Away from the border, a floor, row or cell is like the second before it.
        let repeats = |at: i32, count: u32| (3..count as i32 - 1).contains(&at);
        for first in (MazeSize { cols: 1, ..size }).cells() {
            if repeats(first.floor, size.floors) {
                let start = kinds.len() - 2 * cols * size.rows as usize;
                kinds.extend_from_within(start..start + cols);
            } else if is_periodic && repeats(first.row, size.rows) {
                kinds.extend_from_within(kinds.len() - 2 * cols..kinds.len() - cols);
            } else {
                for col in 0..cols as i32 {
                    if is_periodic && repeats(col, size.cols) {
                        kinds.push(kinds[kinds.len() - 2]);
                        continue;
                    }
                    let own = Links::new(topology, size, Cell { col, ..first });
                    links.extend((links.last() != Some(&own)).then_some(own));
                    kinds.push(links.len() as u32 - 1);
                }
            }
        }
        Self { links, kinds }
    }

    #[inline]
    pub(super) fn get(&self, cell: usize) -> &Links {
        &self.links[self.kinds[cell] as usize]
    }
}
