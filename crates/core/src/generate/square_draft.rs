//! A maze of squares while it is carved: a bit for each wall.

use std::hint::{cold_path, select_unpredictable};

use super::{Draft, FORWARD, FlightEnds, LEVEL, RandomWalk, SideWeights, Stream, VERTICAL};
use crate::{
    grid::{Bits, Cancel, Direction, Maze, MazeSize, Planes},
    solve::{Link, Strides, each_side, inner_sides},
};

/// One side opened or closed, in four bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change(u32);

impl Change {
    /// The cell, the side, and whether it was opened.
    pub(super) fn unpack(self) -> (usize, Direction, bool) {
        let link = Link(self.0 >> 1);
        (link.index(), link.side(), self.0 & 1 == 1)
    }
}

/// A maze addressed by index, with none of the checks that a user's edits get.
pub(super) struct SquareDraft {
    pub(super) maze: Maze,
    pub(super) strides: Strides,
    pub(super) weights: SideWeights,
    /// Whether a cell may be opened to the one above it.
    pub(super) has_ladders: bool,
    pub(super) flight_ends: FlightEnds,
    /// Every change in order, if the carving is recorded.
    pub(super) log: Option<Vec<Change>>,
    pub(super) cancel: Cancel,
}

impl SquareDraft {
    /// A maze with every wall standing. `size` must have passed its check.
    pub(super) fn new(size: MazeSize, solid: Bits, recorded: bool, cancel: &Cancel) -> Self {
        let words = size.cell_count().div_ceil(64);
        let plane = |cells: u32| Bits {
            words: vec![0; if cells > 1 { words } else { 0 }],
        };
        let planes = Planes {
            east: plane(size.cols),
            south: plane(size.rows),
            up: plane(size.floors),
            solid,
        };
        Self {
            maze: Maze::from_planes(size, planes),
            strides: Strides::new(size),
            weights: SideWeights::default(),
            has_ladders: size.floors > 1,
            flight_ends: FlightEnds::default(),
            log: recorded.then(Vec::new),
            cancel: cancel.clone(),
        }
    }

    #[inline]
    pub(super) fn open_unrecorded(&mut self, index: usize, side: Direction) -> usize {
        let next = self.strides.step(index, side);
        let bit = index.min(next);
        self.plane(side).words[bit / 64] |= 1 << (bit % 64);
        next
    }

    #[inline]
    pub(super) fn plane(&mut self, side: Direction) -> &mut Bits {
        let planes = &mut *self.maze.planes;
        // Not a `match`, since a random side is a branch that can't be predicted.
        let level = select_unpredictable(side as u8 & 1 == 1, &mut planes.east, &mut planes.south);
        select_unpredictable(side.is_vertical(), &mut planes.up, level)
    }

    /// Opens or closes any side, the outer wall's too.
    pub(super) fn set(&mut self, index: usize, side: Direction, open: bool) {
        self.record(index, side, open);
        self.maze.set_side(self.size().cell(index), side, open);
    }

    #[inline]
    pub(super) fn record(&mut self, index: usize, side: Direction, open: bool) {
        if let Some(log) = &mut self.log {
            log.push(Change(Link::new(index, side).0 << 1 | u32::from(open)));
        }
    }

    /// Takes away every inner wall.
    pub(super) fn clear(&mut self) {
        for (index, sides) in self.neighbors().into_iter().enumerate() {
            for side in each_side(sides & FORWARD) {
                self.open_unrecorded(index, side);
            }
        }
    }
}

impl Draft for SquareDraft {
    type Side = Direction;
    const UP: Direction = Direction::Up;
    const SIDES: u8 = LEVEL | VERTICAL;
    const COUNTS_BLOCKED_DEAD_ENDS: bool = false;

    #[inline]
    fn bit(side: Direction) -> u8 {
        side.bit()
    }

    #[inline]
    fn size(&self) -> MazeSize {
        self.maze.size()
    }

    fn solid(&self) -> &Bits {
        &self.maze.planes.solid
    }

    #[inline]
    fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Solid cells and flights of stairs have no neighbours.
    fn neighbors(&self) -> Vec<u8> {
        let size = self.size();
        let vertical = if self.has_ladders { VERTICAL } else { 0 };
        let mut sides = vec![LEVEL | vertical; size.cell_count()];
        let mut trim = |run: usize, edge: usize, first: Direction| {
            for run in sides.chunks_exact_mut(run) {
                let last = run.len() - edge;
                let close =
                    |cells: &mut [u8], side: u8| cells.iter_mut().for_each(|it| *it &= !side);
                close(&mut run[..edge], first.bit());
                close(&mut run[last..], first.opposite().bit());
            }
        };
        let row = size.cols as usize;
        let floor = row * size.rows as usize;
        trim(row, 1, Direction::West);
        trim(floor, row, Direction::North);
        trim(size.cell_count(), floor, Direction::Down);
        let flights = self.maze.stairs().iter().flat_map(|flight| flight.cells());
        for cell in (self.solid().ones()).chain(flights.map(|cell| size.index(cell))) {
            self.mark_visited(&mut sides, cell);
            sides[cell] = 0;
        }
        sides
    }

    fn passages(&self) -> Vec<u8> {
        inner_sides(&self.maze)
    }

    #[inline]
    fn step(&self, cell: usize, side: Direction) -> usize {
        self.strides.step(cell, side)
    }

    fn back(&self, _: usize, side: Direction) -> Direction {
        side.opposite()
    }

    #[inline]
    fn open(&mut self, cell: usize, side: Direction) -> usize {
        self.record(cell, side, true);
        self.open_unrecorded(cell, side)
    }

    #[inline(always)]
    fn mark_visited(&self, sets: &mut [u8], cell: usize) {
        // A step off the edge lands on the opposite edge, whose bit for that side is clear anyway.
        let mut clear = |side: Direction| {
            if let Some(next) = sets.get_mut(self.step(cell, side)) {
                *next &= !side.opposite().bit();
            }
        };
        Direction::HORIZONTAL.into_iter().for_each(&mut clear);
        if self.has_ladders {
            [Direction::Up, Direction::Down].into_iter().for_each(clear);
        }
    }

    #[inline(always)]
    fn choose(&self, stream: &mut Stream, sides: u8, heading: u8) -> Direction {
        let (random, weights, ahead) = (stream.next(), self.weights, sides & heading & LEVEL);
        let straight = ((random >> 16) as u32 & 0xffff) < weights.straightness.0 && ahead != 0;
        weights.choose(random, if straight { ahead } else { sides })
    }

    /// Sides are drawn without looking at the cell, so no draw waits for memory. Drawing again
    /// when a step hits the edge changes neither Wilson's nor Aldous and Broder's tree.
    #[inline(always)]
    fn walk(
        &self,
        walk: &mut RandomWalk,
        cell: usize,
        sides: impl Fn(usize) -> u8,
    ) -> (usize, Direction) {
        let mut any_side = || match self.has_ladders {
            true => self.weights.choose(walk.stream.next(), Self::SIDES),
            false => walk.horizontal(),
        };
        let Some(far) = self.other_end(cell) else {
            let sides = sides(cell);
            loop {
                let side = any_side();
                if sides & side.bit() != 0 {
                    return (cell, side);
                }
            }
        };
        cold_path();
        loop {
            let (from, side) = ([cell, far][any_side() as usize & 1], any_side());
            if sides(from) & side.bit() != 0 {
                return (from, side);
            }
        }
    }

    fn flight_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        (self.maze.stairs().iter())
            .map(|flight| [flight.approach(), flight.landing()].map(|end| self.size().index(end)))
    }

    #[inline]
    fn other_end(&self, cell: usize) -> Option<usize> {
        self.flight_ends.beyond(cell)
    }
}
