//! Routes, distances and statistics, all from one breadth-first search.

use std::collections::VecDeque;

use bevy_platform::collections::HashMap;

use super::TiledMaze;
use crate::{
    grid::{Cell, Direction, Passages, UP},
    solve::{MazeStats, Route},
};

/// The steps from each cell of a [`TiledMaze`] to the nearest of some others.
#[derive(Clone, Debug)]
pub struct TiledDistances {
    /// The steps, and the next cell on the way. Only reached cells take memory.
    cells: HashMap<Cell, (u32, Cell)>,
    farthest: Option<Cell>,
}

impl TiledDistances {
    /// The steps from a cell, unless no way leads from it.
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.cells.get(&cell).map(|it| it.0)
    }

    /// The neighbour that is one step nearer, unless the cell is a source or has no way.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.cells
            .get(&cell)
            .map(|it| it.1)
            .filter(|&next| next != cell)
    }

    /// How many cells have a way.
    pub(crate) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// A cell that is as far as any, and its steps.
    pub fn farthest(&self) -> Option<(Cell, u32)> {
        let cell = self.farthest?;
        Some((cell, self.distance(cell)?))
    }
}

impl TiledMaze {
    /// Spreads out from `sources` through the `sides` of each cell. `enter` gets a cell, its steps and
    /// the cell before it, and says whether to go on from there.
    fn spread(
        &self,
        sources: &[Cell],
        sides: impl Fn(Cell) -> u8,
        mut enter: impl FnMut(Cell, u32, Cell) -> bool,
    ) {
        let sources = sources
            .iter()
            .filter(|&&it| self.contains(it) && enter(it, 0, it));
        let mut queue: VecDeque<(Cell, u32)> = sources.map(|&cell| (cell, 0)).collect();
        while let Some((cell, steps)) = queue.pop_front() {
            let onward = self
                .beyond(cell, sides(cell))
                .filter(|it| enter(it.1, steps + 1, cell));
            queue.extend(onward.map(|(_, next)| (next, steps + 1)));
        }
    }

    /// The steps from every cell to the nearest of `sources`.
    pub fn distance_field(&self, sources: &[Cell]) -> TiledDistances {
        self.distances_within(sources, u32::MAX, true)
    }

    /// The same up to `range` steps, with or without ladders.
    pub(crate) fn distances_within(
        &self,
        sources: &[Cell],
        range: u32,
        climbs: bool,
    ) -> TiledDistances {
        let (mut cells, mut farthest) = (HashMap::new(), None);
        let usable = if climbs { u8::MAX } else { (1 << UP) - 1 };
        self.spread(
            sources,
            |cell| self.passage_bits(cell) & usable,
            |cell, steps, last| {
                let is_new = steps <= range && cells.try_insert(cell, (steps, last)).is_ok();
                farthest = is_new.then_some(cell).or(farthest);
                is_new
            },
        );
        TiledDistances { cells, farthest }
    }

    /// A shortest route from a cell to the nearest of `goals`.
    pub fn route(&self, from: Cell, goals: &[Cell]) -> Option<Route> {
        // Searched from the goals, so that each cell keeps the side that leads on.
        const GOAL: u8 = 8;
        const UNSEEN: u8 = 9;
        let (mut onward, mut is_found) = (vec![UNSEEN; self.open.len()], false);
        self.spread(
            goals,
            |cell| self.passage_bits(cell),
            |cell, _, last| {
                let side = &mut onward[self.size.index(cell)];
                if is_found || *side != UNSEEN {
                    return false;
                }
                (*side, is_found) = (
                    self.topology().side_towards(cell, last).unwrap_or(GOAL),
                    cell == from,
                );
                true
            },
        );
        let next = |&cell: &Cell| {
            let side = Some(onward[self.size.index(cell)]).filter(|&side| side != GOAL)?;
            self.topology().neighbor(cell, side)
        };
        is_found.then(|| Route::new(std::iter::successors(Some(from), next).collect()))
    }

    /// A shortest route from a cell to the nearest exit.
    pub fn route_to_exit(&self, from: Cell) -> Option<Route> {
        self.route(from, &self.exits)
    }

    /// The cell that a search from one reaches last.
    pub(super) fn farthest(&self, from: Cell) -> Cell {
        let (mut seen, mut last) = (vec![false; self.open.len()], from);
        self.spread(
            &[from],
            |cell| self.passage_bits(cell),
            |cell, _, _| {
                let is_new = !std::mem::replace(&mut seen[self.size.index(cell)], true);
                last = if is_new { cell } else { last };
                is_new
            },
        );
        last
    }

    /// The first cell of each part that the `sides` of its cells join.
    pub(super) fn regions(&self, sides: impl Fn(Cell) -> u8) -> Vec<Cell> {
        let mut seen = vec![false; self.open.len()];
        let is_first = |&first: &Cell| {
            let is_new = !seen[self.size.index(first)];
            self.spread(&[first], &sides, |cell, _, _| {
                !std::mem::replace(&mut seen[self.size.index(cell)], true)
            });
            is_new
        };
        self.cells().filter(is_first).collect()
    }

    /// Counts its dead ends, loops and so on. A route turns where it bends by over 45°, or takes a ladder.
    pub fn stats(&self) -> MazeStats {
        let count = |test: fn(u8) -> bool| self.open.iter().filter(|&&sides| test(sides)).count();
        let passages = self
            .open
            .iter()
            .map(|it| it.count_ones() as usize)
            .sum::<usize>()
            / 2;
        let (open_cells, route) = (self.cells().count(), self.route_to_exit(self.entrance));
        let regions = self.regions(|cell| self.passage_bits(cell)).len();
        let way = |from: Cell, to: Cell| match from
            .side_towards(to)
            .filter(|it: &Direction| it.is_vertical())
        {
            Some(side) => side.to_vec3(),
            None => {
                let [from, to] = [from, to].map(|it| self.topology().center(self.size, it));
                let level = (to - from).normalize();
                bevy_math::vec3(level.x, 0.0, level.y)
            }
        };
        let turns = |&&[a, b, c]: &&[Cell; 3]| way(a, b).dot(way(b, c)) < 0.7;
        MazeStats {
            cols: self.size.cols,
            rows: self.size.rows,
            floors: self.size.floors,
            open_cells,
            passages,
            regions,
            loops: passages + regions - open_cells,
            dead_ends: count(|sides| sides.count_ones() == 1),
            junctions: count(|sides| sides.count_ones() >= 3),
            route_steps: route.as_ref().map(Route::steps),
            route_turns: route.map(|it| it.cells().array_windows().filter(turns).count()),
            vertical_share: count(|sides| sides >> UP & 1 == 1) as f32 / passages.max(1) as f32,
        }
    }
}
