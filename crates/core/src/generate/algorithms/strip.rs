//! Carving 64 cells of a row at a time, with a bit for each.

use super::SquareDraft;
use crate::grid::{Direction, MazeSize};

/// Up to 64 cells in a row. Bit 0 stands for the first.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    /// The index of its first cell.
    pub(super) first: usize,
    /// A bit for each of its cells.
    pub(super) cells: u64,
    /// The bit of the row's last cell, if that is in it.
    pub(super) row_end: u64,
    pub(super) starts_row: bool,
    pub(super) has_north: bool,
    pub(super) has_down: bool,
}

impl Strip {
    /// The strips of a maze, in reading order.
    pub(super) fn all(size: MazeSize) -> impl Iterator<Item = Self> {
        let cols = size.cols as usize;
        (0..size.rows * size.floors).flat_map(move |line| {
            let has_north = line % size.rows > 0;
            (0..cols).step_by(64).map(move |col| Self {
                first: line as usize * cols + col,
                cells: u64::MAX >> 64usize.saturating_sub(cols - col),
                row_end: 1u64.unbounded_shl((cols - 1 - col) as u32),
                starts_row: col == 0,
                has_north,
                has_down: line >= size.rows,
            })
        })
    }

    /// The cells whose bit passes `test`. On the ground floor there are none.
    #[inline]
    pub(super) fn where_above_ground(self, mut test: impl FnMut(u64) -> bool) -> u64 {
        let count = u32::from(self.has_down) * self.cells.trailing_ones();
        (0..count).fold(0, |cells, at| cells | u64::from(test(1 << at)) << at)
    }
}

impl SquareDraft {
    /// Opens each side for its set of the cells from `first` on.
    #[inline]
    pub(super) fn open_strip(&mut self, first: usize, sides: [(Direction, u64); 3]) {
        for (side, cells) in sides {
            self.open_strip_unrecorded(first, side, cells);
        }
        if self.log.is_none() {
            return;
        }
        for at in 0..64 {
            for (side, _) in sides.into_iter().filter(|(_, cells)| cells >> at & 1 == 1) {
                self.record(first + at, side, true);
            }
        }
    }

    #[inline]
    pub(super) fn open_strip_unrecorded(&mut self, first: usize, side: Direction, cells: u64) {
        // The west side of the very first cell would be bit −1, so this is signed.
        let first = (first as isize).min(self.strides.step(first, side) as isize);
        let halves = u128::from(cells) << (first & 63);
        let words = &mut self.plane(side).words;
        for (at, half) in [(first >> 6, halves), ((first >> 6) + 1, halves >> 64)] {
            if let Some(word) = words.get_mut(at as usize) {
                *word |= half as u64;
            }
        }
    }
}
