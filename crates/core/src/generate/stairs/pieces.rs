//! The pieces that flights must join: each floor, or each part of one that a mask leaves.

use std::{cmp::Reverse, ops::Range};

use super::sites::Sites;
use crate::{
    generate::{DisjointSets, Result, Stream},
    grid::{Cancel, Direction},
};

/// Cells of one run that have cells of another beside or above them.
struct Overlap {
    runs: [usize; 2],
    cells: Range<usize>,
}

/// The result of joining the pieces.
pub(super) struct Pieces {
    /// The runs of cells outside the largest piece.
    lost: Vec<Range<usize>>,
    /// Each floor that lies under another, and how many of its cells have a cell above them.
    pub(super) shared_cells: Vec<(usize, usize)>,
}

impl Pieces {
    /// From the ground up, adds a flight wherever one joins two pieces. It works on runs of cells
    /// from west to east, of which there are few.
    pub(super) fn join(sites: &mut Sites, stream: &mut Stream, cancel: &Cancel) -> Result<Self> {
        let (runs, up) = (sites.runs(), sites.stride(Direction::Up));
        let mut sets = DisjointSets::new(runs.len());
        for Overlap { runs: [a, b], .. } in overlaps(&runs, sites.stride(Direction::South)) {
            sets.join(a, b);
        }
        let floor = |overlap: &Overlap| overlap.cells.start / up;
        let mut under: Vec<_> = overlaps(&runs, up).collect();
        let mut shared_cells = Vec::new();
        for overlaps in under.chunk_by_mut(|a, b| floor(a) == floor(b)) {
            let shared = overlaps.iter().map(|overlap| overlap.cells.len()).sum();
            shared_cells.push((floor(&overlaps[0]), shared));
            stream.shuffle(overlaps);
            for Overlap { runs, cells } in overlaps.iter() {
                cancel.check()?;
                if sets.find(runs[0]) == sets.find(runs[1]) {
                    continue;
                }
                let first = cells.start + stream.below(cells.len());
                let mut feet = (first..cells.end).chain(cells.start..first);
                if feet.any(|foot| sites.try_flight(foot, stream)) {
                    sets.join(runs[0], runs[1]);
                }
            }
        }
        let mut cells = vec![0; runs.len()];
        for (at, run) in runs.iter().enumerate() {
            cells[sets.find(at)] += run.len();
        }
        let largest = (0..cells.len()).min_by_key(|&at| Reverse(cells[at]));
        let lost = (0..runs.len()).filter(|&at| Some(sets.find(at)) != largest);
        let lost = lost.map(|at| runs[at].clone()).collect();
        Ok(Self { lost, shared_cells })
    }

    /// The cells that were left outside the largest piece.
    pub(super) fn lost(&self) -> impl Iterator<Item = usize> {
        self.lost.iter().cloned().flatten()
    }
}

/// Where a run, moved on by `stride`, meets another. In reading order.
fn overlaps(runs: &[Range<usize>], stride: usize) -> impl Iterator<Item = Overlap> {
    let (mut near, mut far) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let (pair, a, b) = ([near, far], runs.get(near)?, runs.get(far)?);
            let (start, end) = ((a.start + stride).max(b.start), (a.end + stride).min(b.end));
            if end == b.end {
                far += 1;
            } else {
                near += 1;
            }
            if start < end {
                let cells = start - stride..end - stride;
                return Some(Overlap { runs: pair, cells });
            }
        }
    })
}
