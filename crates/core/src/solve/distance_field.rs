use super::{
    Link,
    area::{Area, Window, is_reached, way_back},
    breadth_first::{flood, flood_until},
};
use crate::grid::{Cell, Direction, MazeSize};

/// The way to the nearest goal from every cell, for any number of agents to share.
///
/// Made by [`Search::distance_field`](super::Search::distance_field). It takes 5 bytes a cell, and
/// does not follow later changes to the maze.
#[derive(Clone, Debug)]
pub struct DistanceField {
    window: Window,
    marks: Vec<u8>,
    distances: Vec<u32>,
    farthest: Option<usize>,
}

impl DistanceField {
    /// With `most`, the flood ends at the first cell that is more steps away than that.
    pub(super) fn new(
        mut area: Area,
        goals: impl Iterator<Item = usize>,
        most: Option<u32>,
    ) -> Self {
        let mut distances = vec![0; area.marks.len()];
        let (strides, mut farthest) = (area.strides, None);
        let mut reach = |link: Link| {
            if let Some(&side) = Direction::ALL.get(link.0 as usize & 7) {
                distances[link.index()] = distances[strides.step(link.index(), side)] + 1;
            }
            farthest = Some(link.index());
            distances[link.index()]
        };
        if let Some(most) = most {
            let steps = std::cell::Cell::new(0);
            flood_until(
                &mut area,
                goals,
                |link| steps.set(reach(link)),
                || steps.get() > most,
            );
        } else {
            flood(&mut area, goals, |link| _ = reach(link));
        }
        Self {
            window: area.window,
            marks: area.marks,
            distances,
            farthest,
        }
    }

    /// The field in which no cell has a route.
    pub(super) fn empty() -> Self {
        Self {
            window: Window::whole(MazeSize::new(0, 0, 0)),
            marks: Vec::new(),
            distances: Vec::new(),
            farthest: None,
        }
    }

    /// The steps from `cell` to the nearest goal, if there is a route.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.distance_at(self.window.index(cell)?)
    }

    /// The neighbour that is one step nearer. `None` on a goal, and where there is no route.
    #[inline]
    pub fn next_step(&self, cell: Cell) -> Option<Cell> {
        way_back(self.marks[self.window.index(cell)?]).map(|side| cell.neighbor(side))
    }

    /// A cell with the longest route, and its distance. `None` if there was no goal to reach.
    pub fn farthest(&self) -> Option<(Cell, u32)> {
        self.farthest
            .map(|index| (self.window.cell(index), self.distances[index]))
    }

    /// How many cells it spans.
    pub(crate) fn cell_count(&self) -> usize {
        self.marks.len()
    }

    /// A cell's index among those, if it is one.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        self.window.index(cell)
    }

    /// The distance by a cell's index, which in a field of a whole maze is the maze's own.
    #[inline]
    pub(crate) fn distance_at(&self, index: usize) -> Option<u32> {
        is_reached(self.marks[index]).then(|| self.distances[index])
    }
}
