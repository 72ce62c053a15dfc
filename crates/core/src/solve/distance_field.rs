use std::fmt;

use super::{
    area::Area,
    breadth_first::{flood, flood_until},
    reach::{Reach, Window},
};
use crate::grid::{Cell, MazeSize, Squares};

/// The distance and the next step to the nearest goal, for every cell: a flow field that any
/// number of agents can share.
///
/// Made by [`Search::distance_field`](super::Search::distance_field). It takes 5 bytes per cell,
/// and is not updated when the maze changes.
#[derive(Clone)]
pub struct DistanceField {
    reach: Reach,
    distances: Vec<u32>,
    farthest: Option<usize>,
}

impl DistanceField {
    /// With `max_steps`, the flood ends at the first cell that is farther away than that.
    pub(super) fn new(mut area: Area, goals: &[Cell], max_steps: Option<u32>) -> Self {
        let (mut distances, mut farthest) = (vec![0; area.reach.marks.len()], None);
        let mut reach = |index: usize, previous: Option<usize>| {
            let distance = previous.map_or(0, |previous| distances[previous] + 1);
            match distances.get_mut(index) {
                Some(slot) => *slot = distance,
                None => extend(&mut distances, index, distance),
            }
            farthest = Some(index);
            distance
        };
        if let Some(max_steps) = max_steps {
            let steps = std::cell::Cell::new(0);
            let reached = |index, previous| steps.set(reach(index, previous));
            flood_until(&mut area, goals, reached, || steps.get() > max_steps);
        } else {
            flood(&mut area, goals, |index, from| _ = reach(index, from));
        }
        Self {
            reach: area.reach,
            distances,
            farthest,
        }
    }

    /// The field in which no cell has a route.
    pub(super) fn empty() -> Self {
        Self {
            reach: Reach::new(Window::whole(MazeSize::new(0, 0, 0)), &Squares, false),
            distances: Vec::new(),
            farthest: None,
        }
    }

    /// The number of steps from `cell` to the nearest goal, or `None` if there is no route.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.distance_at(self.index(cell)?)
    }

    /// The neighbour that is one step nearer to a goal. `None` on a goal, or if there is no route.
    #[inline]
    pub fn next_step(&self, cell: Cell) -> Option<Cell> {
        self.reach.previous(cell)
    }

    /// A cell with the longest route, and its distance. `None` if no goal was valid.
    pub fn farthest(&self) -> Option<(Cell, u32)> {
        self.farthest
            .map(|index| (self.reach.cell(index), self.distances[index]))
    }

    /// How many cells it has memory for.
    pub(crate) fn cell_count(&self) -> usize {
        self.reach.marks.len()
    }

    /// A cell's index among those, if it is one.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        self.reach.index(cell)
    }

    /// The distance by a cell's index, which in a field of a whole maze is the maze's own.
    #[inline]
    pub(crate) fn distance_at(&self, index: usize) -> Option<u32> {
        self.reach.is_reached(index).then(|| self.distances[index])
    }
}

/// In a tiling, cells get their indices as the search reaches them.
#[cold]
fn extend(distances: &mut Vec<u32>, index: usize, distance: u32) {
    distances.resize(index, 0);
    distances.push(distance);
}

impl fmt::Debug for DistanceField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("DistanceField");
        fields.field("farthest", &self.farthest());
        fields.finish_non_exhaustive()
    }
}
