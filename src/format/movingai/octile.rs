//! Shortest lengths by the benchmarks' rules: eight directions, and no corner cut.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::grid::Cell;

/// Lengths are whole multiples of 2^-32, so that every platform adds them alike.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = 6_074_001_000;
const UNREACHED: u64 = u64::MAX;

/// A map, and a search's memory, which the next search reuses.
pub(super) struct Octile {
    /// A line's length, with the blocked tile that is added at each end.
    stride: usize,
    passable: Vec<bool>,
    lengths: Vec<u64>,
    reached: Vec<u32>,
}

impl Octile {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let count = (width + 2) * (height + 2);
        Self {
            stride: width + 2,
            passable: vec![false; count],
            lengths: vec![UNREACHED; count],
            reached: Vec::new(),
        }
    }

    pub(super) fn open(&mut self, tile: Cell) {
        let at = self.index(tile);
        self.passable[at] = true;
    }

    fn index(&self, tile: Cell) -> usize {
        (tile.row as usize + 1) * self.stride + tile.col as usize + 1
    }

    fn tile(&self, at: usize) -> Cell {
        Cell::new(
            (at % self.stride) as i32 - 1,
            (at / self.stride) as i32 - 1,
            0,
        )
    }

    /// How many tiles the last search reached.
    pub(super) fn reached_count(&self) -> usize {
        self.reached.len()
    }

    /// The tile that the last search reached as its `nth`, counting its start as 0.
    pub(super) fn reached(&self, nth: usize) -> Cell {
        self.tile(self.reached[nth] as usize)
    }

    /// The length from the last search's start to its goal, or to any tile if it had no goal.
    pub(super) fn length(&self, tile: Cell) -> Option<f64> {
        let length = self.lengths[self.index(tile)];
        (length != UNREACHED).then(|| length as f64 / STRAIGHT as f64)
    }

    /// A* to the goal, or Dijkstra's search to everywhere.
    pub(super) fn search(&mut self, start: Cell, goal: Option<Cell>) {
        for at in self.reached.drain(..) {
            self.lengths[at as usize] = UNREACHED;
        }
        let (start, stride) = (self.index(start), self.stride as isize);
        if !self.passable[start] {
            return;
        }
        let least_left = |tile: Cell| {
            goal.map_or(0, |goal| {
                let (dx, dy) = (tile.col.abs_diff(goal.col), tile.row.abs_diff(goal.row));
                u64::from(dx.min(dy)) * DIAGONAL + u64::from(dx.abs_diff(dy)) * STRAIGHT
            })
        };
        self.lengths[start] = 0;
        self.reached.push(start as u32);
        // Among equal estimates the longer way comes first, being nearer the goal.
        let mut queue = BinaryHeap::from([(Reverse(0), 0, start)]);
        while let Some((_, length, at)) = queue.pop() {
            let tile = self.tile(at);
            if length > self.lengths[at] {
                continue;
            } else if Some(tile) == goal {
                return;
            }
            for (dx, dy) in [
                (0, -1),
                (1, 0),
                (0, 1),
                (-1, 0),
                (1, -1),
                (1, 1),
                (-1, 1),
                (-1, -1),
            ] {
                let beside =
                    |dx: i32, dy: i32| at.wrapping_add_signed(dy as isize * stride + dx as isize);
                let next = beside(dx, dy);
                let length = length + if dx * dy == 0 { STRAIGHT } else { DIAGONAL };
                let is_clear = [next, beside(dx, 0), beside(0, dy)].map(|at| self.passable[at]);
                if is_clear == [true; 3] && length < self.lengths[next] {
                    if self.lengths[next] == UNREACHED {
                        self.reached.push(next as u32);
                    }
                    self.lengths[next] = length;
                    let left = least_left(Cell::new(tile.col + dx, tile.row + dy, 0));
                    queue.push((Reverse(length + left), length, next));
                }
            }
        }
    }
}
