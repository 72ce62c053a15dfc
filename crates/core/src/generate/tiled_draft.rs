//! A maze of any [`Topology`] while it is carved: a byte of open sides for each cell.

use std::cell::OnceCell;

use super::{
    Draft, Share, Stream,
    links::{LinkTable, Links},
    side_weights::nth_side,
};
use crate::{
    grid::{Bits, Cancel, DOWN, MazeSize, Topology, UP, ones},
    solve::Link,
};

/// The sides that stay on one floor, as a set.
pub(super) const HORIZONTAL: u8 = (1 << UP) - 1;

/// Every count of horizontal sides divides this, so one roll chooses evenly among any of them.
pub(super) const ROLLS: usize = 60;

/// The side that each roll takes from each set of horizontal sides.
pub(super) static CHOICES: [[u8; 1 << UP]; ROLLS] = {
    let (mut table, mut entry) = ([[0; 1 << UP]; ROLLS], 0);
    while entry < ROLLS << UP {
        let (roll, sides) = (entry >> UP, entry % (1 << UP));
        table[roll][sides] = nth_side(sides as u8, roll * sides.count_ones() as usize / ROLLS);
        entry += 1;
    }
    table
};

pub(super) struct TiledDraft<'a> {
    pub(super) open: Vec<u8>,
    pub(super) vertical: Share,
    pub(super) topology: &'a dyn Topology,
    pub(super) size: MazeSize,
    pub(super) solid: &'a Bits,
    pub(super) cancel: &'a Cancel,
    /// Built on first use, since the fast depth-first search does without.
    pub(super) links: OnceCell<LinkTable>,
}

impl TiledDraft<'_> {
    #[inline(always)]
    fn links(&self, cell: usize) -> &Links {
        let build = || LinkTable::new(self.topology, self.size);
        self.links.get_or_init(build).get(cell)
    }

    /// The sides of a cell that may be opened, and the cell beyond each.
    #[inline]
    pub(super) fn beyond(&self, cell: usize) -> impl Iterator<Item = (u8, usize)> {
        ones(self.links(cell).sides.into())
            .map(move |side| (side as u8, self.step(cell, side as u8)))
            .filter(|&(_, next)| !self.solid.get(next))
    }

    /// Whether a cell is part of the tree. The first one is not until a side of it opens.
    #[inline]
    pub(super) fn in_tree(&self, cell: usize) -> bool {
        self.open[cell] != 0
    }

    /// Opens a cell to a random neighbour that is in the tree, or is not, and returns that.
    pub(super) fn join(
        &mut self,
        stream: &mut Stream,
        cell: usize,
        in_tree: bool,
    ) -> Option<usize> {
        let ways = (self.beyond(cell)).filter(|way| self.in_tree(way.1) == in_tree);
        let sides = ways.fold(0, |sides, (side, _)| sides | 1 << side);
        (sides != 0).then(|| self.open(cell, self.choose(stream, sides, 0)))
    }

    /// Each closed side between two cells, once.
    pub(super) fn walls(&self) -> impl Iterator<Item = Link> {
        let cells = (0..self.open.len()).filter(|&cell| !self.solid.get(cell));
        self.cancel.interrupt(cells).flat_map(move |cell| {
            (self.beyond(cell))
                .filter(move |&(side, next)| next > cell && self.open[cell] >> side & 1 == 0)
                .map(move |(side, _)| Link::pack(cell, side))
        })
    }
}

impl Draft for TiledDraft<'_> {
    type Side = u8;
    const UP: u8 = UP;
    const SIDES: u8 = u8::MAX;
    const COUNTS_BLOCKED_DEAD_ENDS: bool = true;

    #[inline]
    fn bit(side: u8) -> u8 {
        1 << side
    }

    fn size(&self) -> MazeSize {
        self.size
    }

    fn solid(&self) -> &Bits {
        self.solid
    }

    #[inline]
    fn cancel(&self) -> &Cancel {
        self.cancel
    }

    fn neighbors(&self) -> Vec<u8> {
        let cells = 0..self.open.len();
        let mut sides: Vec<u8> = cells.map(|cell| self.links(cell).sides).collect();
        for cell in self.solid.ones() {
            self.mark_visited(&mut sides, cell);
            sides[cell] = 0;
        }
        sides
    }

    fn passages(&self) -> Vec<u8> {
        self.open.clone()
    }

    #[inline]
    fn step(&self, cell: usize, side: u8) -> usize {
        self.links(cell).follow(cell, side).0
    }

    fn back(&self, cell: usize, side: u8) -> u8 {
        self.links(cell).follow(cell, side).1.trailing_zeros() as u8
    }

    #[inline]
    fn open(&mut self, cell: usize, side: u8) -> usize {
        let (next, back) = self.links(cell).follow(cell, side);
        self.open[cell] |= 1 << side;
        self.open[next] |= back;
        next
    }

    #[inline(always)]
    fn mark_visited(&self, sets: &mut [u8], cell: usize) {
        let links = self.links(cell);
        links.mark(sets, cell, 0..UP);
        if self.size.floors > 1 {
            links.mark(sets, cell, UP..DOWN + 1);
        }
    }

    #[inline(always)]
    fn choose(&self, stream: &mut Stream, sides: u8, _heading: u8) -> u8 {
        if sides >> UP == 0 {
            // The same side as below, but the roll does not wait for the count of sides.
            return CHOICES[stream.below(ROLLS)][usize::from(sides)];
        }
        let (one, vertical) = (Share::ONE as usize, self.vertical.0.max(1) as usize);
        let horizontal = (sides & HORIZONTAL).count_ones() as usize * one;
        let roll = stream.below(horizontal + (sides >> UP).count_ones() as usize * vertical);
        match roll.checked_sub(horizontal) {
            None => nth_side(sides, roll / one),
            Some(rest) => UP + nth_side(sides >> UP, usize::from(rest >= vertical)),
        }
    }
}
