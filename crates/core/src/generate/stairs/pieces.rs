//! The pieces that flights must join: each floor, or each part of one that a mask leaves.

use std::{cmp::Reverse, ops::Range};

use super::sites::Sites;
use crate::{
    generate::{DisjointSets, Stream},
    grid::{Cancel, Direction, MazeError},
};

/// Cells of one run that have cells of another beside or above them.
struct Overlap {
    runs: [usize; 2],
    cells: Range<usize>,
}

/// It works on runs of cells from west to east, of which there are few.
pub(super) struct Pieces {
    runs: Vec<Range<usize>>,
    sets: DisjointSets,
    /// For each floor that has any, where it lies under the next.
    under: Vec<(usize, Vec<Overlap>)>,
    /// The runs outside the largest piece.
    lost: Vec<usize>,
}

impl Pieces {
    pub(super) fn new(sites: &Sites) -> Self {
        let runs = sites.runs();
        let mut sets = DisjointSets::new(runs.len());
        for Overlap { runs: [a, b], .. } in overlaps(&runs, sites.stride(Direction::South)) {
            sets.join(a, b);
        }
        let mut under: Vec<(usize, Vec<Overlap>)> = Vec::new();
        for overlap in overlaps(&runs, sites.stride(Direction::Up)) {
            let floor = sites.cell(overlap.cells.start).floor as usize;
            match under.last_mut() {
                Some((last, overlaps)) if *last == floor => overlaps.push(overlap),
                _ => under.push((floor, vec![overlap])),
            }
        }
        Self {
            runs,
            sets,
            under,
            lost: Vec::new(),
        }
    }

    /// From the ground up, adds a flight wherever one joins two pieces.
    pub(super) fn join(
        &mut self,
        sites: &mut Sites,
        stream: &mut Stream,
        cancel: &Cancel,
    ) -> Result<(), MazeError> {
        for (_, overlaps) in &mut self.under {
            stream.shuffle(overlaps);
            for Overlap { runs, cells } in overlaps.iter() {
                cancel.check()?;
                if self.sets.find(runs[0]) == self.sets.find(runs[1]) {
                    continue;
                }
                let first = cells.start + stream.below(cells.len());
                let mut feet = (first..cells.end).chain(cells.start..first);
                if feet.any(|foot| sites.try_flight(foot, stream)) {
                    self.sets.join(runs[0], runs[1]);
                }
            }
        }
        let mut cells = vec![0; self.runs.len()];
        for (at, run) in self.runs.iter().enumerate() {
            cells[self.sets.find(at)] += run.len();
        }
        let largest = (0..cells.len()).min_by_key(|&at| Reverse(cells[at]));
        self.lost = (0..self.runs.len())
            .filter(|&at| Some(self.sets.find(at)) != largest)
            .collect();
        Ok(())
    }

    /// The cells that [`join`](Self::join) left outside the largest piece.
    pub(super) fn lost(&self) -> impl Iterator<Item = usize> {
        self.lost.iter().flat_map(|&at| self.runs[at].clone())
    }

    /// Each floor, and how many of its cells have a cell above them.
    pub(super) fn shared_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = |overlaps: &[Overlap]| overlaps.iter().map(|part| part.cells.len()).sum();
        (self.under.iter()).map(move |(floor, overlaps)| (*floor, cells(overlaps)))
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
