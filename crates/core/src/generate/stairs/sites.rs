//! Where a flight can stand.

use std::ops::Range;

use crate::{
    generate::{Stream, flight_ends::FLIGHT_LENGTH},
    grid::{Cell, Direction, Maze, MazeSize, Stairs},
    solve::Strides,
};

/// What a cell may still become.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// Nothing: it is rock, a flight or a flight's headroom.
    Blocked,
    /// Nothing, but a corridor may cross it.
    FlightEnd,
    /// The end of a flight: it is the entrance or the exit.
    Kept,
    Free,
}

/// The floors with the flights so far. Each has a border of rock, which its indices count.
pub(super) struct Sites {
    size: MazeSize,
    strides: Strides,
    cells: Vec<Use>,
    /// Each flight's foot and facing.
    flights: Vec<(u32, Direction)>,
}

impl Sites {
    /// No flight will cover the `kept` cells.
    pub(super) fn new(maze: &Maze, kept: &[Cell]) -> Self {
        let inner = maze.size();
        let size = MazeSize::new(inner.cols + 2, inner.rows + 2, inner.floors);
        let index = |cell: Cell| size.index(Cell::new(cell.col + 1, cell.row + 1, cell.floor));
        let mut cells = vec![Use::Blocked; size.cell_count()];
        for first in MazeSize::new(1, inner.rows, inner.floors).cells() {
            cells[index(first)..][..inner.cols as usize].fill(Use::Free);
        }
        for solid in maze.planes.solid.ones() {
            cells[index(inner.cell(solid))] = Use::Blocked;
        }
        kept.iter().for_each(|&cell| cells[index(cell)] = Use::Kept);
        Self {
            size,
            strides: Strides::new(size),
            cells,
            flights: Vec::new(),
        }
    }

    /// The maze's cell at an index.
    pub(super) fn cell(&self, index: usize) -> Cell {
        let cell = self.size.cell(index);
        Cell::new(cell.col - 1, cell.row - 1, cell.floor)
    }

    /// What `side` adds to an index.
    pub(super) fn stride(&self, side: Direction) -> usize {
        self.strides.step(0, side)
    }

    /// The stretches of cells from west to east that are not blocked, in reading order.
    pub(super) fn runs(&self) -> Vec<Range<usize>> {
        let next = |from: usize, blocked: bool| {
            let mut rest = self.cells[from..].iter();
            Some(from + rest.position(|&cell| (cell == Use::Blocked) == blocked)?)
        };
        let run = |from| next(from, false).and_then(|start| Some(start..next(start, true)?));
        std::iter::successors(run(0), |last| run(last.end)).collect()
    }

    /// Makes a cell rock. A flight that has its foot there is dropped.
    pub(super) fn fill(&mut self, index: usize) {
        if std::mem::replace(&mut self.cells[index], Use::Blocked) == Use::Blocked {
            self.flights.retain(|&(foot, _)| foot as usize != index);
        }
    }

    /// Adds a flight with its foot here, below the top floor, if one fits that faces any way.
    pub(super) fn try_flight(&mut self, foot: usize, stream: &mut Stream) -> bool {
        let over = self.strides.step(foot, Direction::Up);
        if self.cells[foot] != Use::Free || self.cells[over] != Use::Free {
            return false;
        }
        let first = stream.below(4);
        (first..first + 4).any(|turn| self.try_facing(foot, over, turn % 4))
    }

    fn try_facing(&mut self, foot: usize, over: usize, turn: usize) -> bool {
        let facing = Direction::HORIZONTAL[turn];
        let ahead = |index| self.strides.step(index, facing);
        let well = [foot, over, ahead(foot), ahead(over)];
        let ends = [self.strides.step(foot, facing.opposite()), ahead(well[3])];
        let fits = well[2..].iter().all(|&cell| self.cells[cell] == Use::Free)
            && (ends.iter()).all(|&cell| matches!(self.cells[cell], Use::Free | Use::Kept))
            && self.has_way_past(foot, turn)
            && self.has_way_past(over, turn);
        if fits {
            (well.iter()).for_each(|&cell| self.cells[cell] = Use::Blocked);
            (ends.iter()).for_each(|&cell| self.cells[cell] = Use::FlightEnd);
            self.flights.push((foot as u32, facing));
        }
        fits
    }

    /// Whether the cells beside `first` and the one ahead of it stay joined, by the ring of ten
    /// around the two. Then so does the whole floor.
    fn has_way_past(&self, first: usize, turn: usize) -> bool {
        let [ahead, right] =
            [turn, turn + 1].map(|turn| self.stride(Direction::HORIZONTAL[turn % 4]) as isize);
        let is_way = |along: isize, across: isize| {
            self.cells[first.wrapping_add_signed(along * ahead + across * right)] != Use::Blocked
        };
        // Clockwise from behind, and after each the corner that leads to the next.
        let beside = [(-1, 0), (0, 1), (1, 1), (2, 0), (1, -1), (0, -1)].map(|(a, b)| is_way(a, b));
        let [a, b, c, d] = [(-1, 1), (2, 1), (2, -1), (-1, -1)].map(|(a, b)| is_way(a, b));
        let corners = [a, true, b, c, true, d];
        let ends_arc = |at: usize| beside[at] & !(corners[at] & beside[(at + 1) % 6]);
        (0..6).filter(|&at| ends_arc(at)).count() <= 1
    }

    /// The flights, sorted by foot.
    pub(super) fn into_flights(mut self) -> Vec<Stairs> {
        self.flights.sort_unstable_by_key(|&(foot, _)| foot);
        let flight = |&(foot, facing)| Stairs::new(self.cell(foot as usize), facing, FLIGHT_LENGTH);
        self.flights.iter().map(flight).collect()
    }
}
