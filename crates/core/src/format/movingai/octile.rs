//! Shortest lengths by the benchmarks' rules: eight directions, and no corner cut.

use std::collections::VecDeque;

use crate::grid::Cell;

/// A step never leads from one terrain to another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Terrain {
    Blocked,
    Land,
    Water,
}

/// A straight step and a diagonal one, in units of 2^-32, so that every platform adds them alike.
const STEPS: [u64; 2] = [1 << 32, 6_074_001_000];
const UNREACHED: u64 = u64::MAX;

/// A map, and Dijkstra's search on it, which goes only as far as it is asked to.
pub(super) struct Octile {
    /// A line's length, with the blocked tile that is added at each end.
    stride: usize,
    terrain: Vec<Terrain>,
    /// That of the start.
    passable: Terrain,
    lengths: Vec<u64>,
    /// The start first.
    reached: Vec<u32>,
    /// Tiles by the kind of their last step. Each queue stays sorted, so no heap is needed.
    queues: [VecDeque<(u64, usize)>; 2],
}

impl Octile {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let count = (width + 2) * (height + 2);
        Self {
            stride: width + 2,
            terrain: vec![Terrain::Blocked; count],
            passable: Terrain::Land,
            lengths: vec![UNREACHED; count],
            reached: Vec::new(),
            queues: Default::default(),
        }
    }

    pub(super) fn open(&mut self, tile: Cell, is_water: bool) {
        use Terrain::{Land, Water};
        let at = self.index(tile);
        self.terrain[at] = if is_water { Water } else { Land };
    }

    fn index(&self, tile: Cell) -> usize {
        (tile.row as usize + 1) * self.stride + tile.col as usize + 1
    }

    /// Begins a search. One that has this start already is kept.
    pub(super) fn start(&mut self, tile: Cell) {
        let start = self.index(tile);
        if self.reached.first() != Some(&(start as u32)) {
            for at in self.reached.drain(..) {
                self.lengths[at as usize] = UNREACHED;
            }
            self.queues.iter_mut().for_each(VecDeque::clear);
            self.passable = self.terrain[start];
            if self.passable != Terrain::Blocked {
                self.offer(start, 0, 0);
            }
        }
    }

    /// The length from the start to a tile, if there is a route.
    pub(super) fn length(&mut self, goal: Cell) -> Option<f64> {
        let goal = self.index(goal);
        self.settle(goal);
        let length = self.lengths[goal];
        (length != UNREACHED).then(|| length as f64 / STEPS[0] as f64)
    }

    /// One of the tiles that the start reaches, itself only if there is no other.
    ///
    /// `choose` is given how many there are, and answers with a number below that.
    pub(super) fn any_reached(&mut self, choose: impl FnOnce(usize) -> usize) -> Cell {
        // Nothing reaches the border, so this goes everywhere.
        self.settle(0);
        let others = self.reached.len() - 1;
        let at = self.reached[others - choose(others)] as usize;
        let (x, y) = (at % self.stride, at / self.stride);
        Cell::new(x as i32 - 1, y as i32 - 1, 0)
    }

    fn settle(&mut self, goal: usize) {
        loop {
            let front = |kind: usize| self.queues[kind].front().map_or((UNREACHED, 0), |&it| it);
            let kind = usize::from(front(1) < front(0));
            let (length, at) = front(kind);
            if length >= self.lengths[goal] {
                return;
            }
            self.queues[kind].pop_front();
            if length > self.lengths[at] {
                continue;
            }
            let (beside, over) = ([at - 1, at + 1], [at - self.stride, at + self.stride]);
            for next in beside.into_iter().chain(over) {
                self.offer(next, length + STEPS[0], 0);
            }
            for a in beside {
                for b in over {
                    if (self.terrain[a] == self.passable) & (self.terrain[b] == self.passable) {
                        self.offer(a + b - at, length + STEPS[1], 1);
                    }
                }
            }
        }
    }

    #[inline]
    fn offer(&mut self, at: usize, length: u64, kind: usize) {
        if self.terrain[at] == self.passable && length < self.lengths[at] {
            if self.lengths[at] == UNREACHED {
                self.reached.push(at as u32);
            }
            self.lengths[at] = length;
            self.queues[kind].push_back((length, at));
        }
    }
}
