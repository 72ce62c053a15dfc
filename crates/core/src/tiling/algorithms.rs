//! The algorithms that need only a cell's neighbours. Each carves a spanning tree.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::TiledMaze;
use crate::{
    generate::{
        Algorithm, DisjointSets, Growth,
        random::{Share, Stream},
    },
    grid::{Cancel, Cell, DOWN, MazeError, Passages, UP},
};

/// A side of a cell, and the cell beyond it.
pub(super) type Step = (u8, Cell);

pub(super) struct Carver<'a> {
    pub(super) maze: &'a mut TiledMaze,
    pub(super) random: Stream,
    pub(super) vertical: Share,
    pub(super) cancel: &'a Cancel,
}

type Done = Result<(), MazeError>;

impl Carver<'_> {
    /// The maze is all walls, and its cells are in one piece.
    pub(super) fn carve(&mut self, algorithm: Algorithm, growth: Growth) -> Done {
        let count = self.maze.size.cell_count() - self.maze.solid.ones().count();
        let place = self.random.below(count);
        // Each solid cell before it moves it on by one.
        let index = (self.maze.solid.ones())
            .fold(place, |index, solid| index + usize::from(solid <= index));
        let Some(start) = (count > 1).then(|| self.maze.size.cell(index)) else {
            return Ok(());
        };
        match algorithm {
            Algorithm::GrowingTree => self.growing_tree(start, growth),
            Algorithm::Prim => self.prim(start),
            Algorithm::Kruskal => self.kruskal(),
            Algorithm::Wilson => self.wilson(start),
            Algorithm::AldousBroder => self.aldous_broder(start, count),
            Algorithm::HuntAndKill => self.hunt_and_kill(start),
            _ => self.depth_first(start),
        }
    }

    /// Whether a cell is part of the tree. The first is not until its first side opens.
    #[inline]
    fn is_reached(maze: &TiledMaze, cell: Cell) -> bool {
        maze.open[maze.size.index(cell)] != 0
    }

    /// One of the steps from a cell that `allows`, with up and down at their weight.
    #[inline]
    pub(super) fn pick(
        &mut self,
        cell: Cell,
        allows: impl Fn(&TiledMaze, Step) -> bool,
    ) -> Option<Step> {
        let (mut steps, mut count, mut total) = ([(0, (0, cell)); DOWN as usize + 1], 0, 0);
        for step in self
            .maze
            .beyond(cell, u8::MAX)
            .filter(|&it| allows(self.maze, it))
        {
            total += if step.0 < UP {
                Share::ONE
            } else {
                self.vertical.0.max(1)
            } as usize;
            (steps[count], count) = ((total, step), count + 1);
        }
        let roll = (count > 0).then(|| self.random.below(total))?;
        steps.iter().find(|it| roll < it.0).map(|it| it.1)
    }

    /// Carves from a cell to a neighbour that is not yet reached.
    #[inline]
    fn advance(&mut self, cell: Cell) -> Option<Cell> {
        let step = self.pick(cell, |maze, (_, next)| !Self::is_reached(maze, next))?;
        self.maze.join(cell, step);
        Some(step.1)
    }

    /// Joins a cell to a neighbour that is reached.
    fn attach(&mut self, cell: Cell) {
        if let Some(step) = self.pick(cell, |maze, (_, next)| Self::is_reached(maze, next)) {
            self.maze.join(cell, step);
        }
    }

    fn growing_tree(&mut self, start: Cell, growth: Growth) -> Done {
        let (size, mut live) = (self.maze.size, 1);
        // A cell that is done leaves a gap, so that the others keep their order.
        let mut active = VecDeque::from([Some(size.index(start) as u32)]);
        while live > 0 {
            self.cancel.check()?;
            if active.len() > 2 * live {
                active.retain(Option::is_some);
            }
            while active
                .pop_back_if(|it| it.is_none())
                .or_else(|| active.pop_front_if(|it| it.is_none()))
                .is_some()
            {}
            let roll = self.random.below(growth.total());
            let at = match roll.checked_sub(growth.newest.into()) {
                None => active.len() - 1,
                Some(roll) if roll >= growth.random.into() => 0,
                Some(_) => loop {
                    let at = self.random.below(active.len());
                    if active[at].is_some() {
                        break at;
                    }
                },
            };
            if let Some(next) = active[at].and_then(|index| self.advance(size.cell(index as usize)))
            {
                active.push_back(Some(size.index(next) as u32));
                live += 1;
            } else {
                (active[at], live) = (None, live - 1);
            }
        }
        Ok(())
    }

    fn prim(&mut self, start: Cell) -> Done {
        // The second frontier has the cells that only an unlucky ladder leads to.
        let (mut frontiers, mut listed) =
            ([Vec::new(), Vec::new()], vec![false; self.maze.open.len()]);
        let mut fresh = vec![start];
        fresh.extend(self.advance(start));
        loop {
            self.cancel.check()?;
            for cell in fresh.drain(..) {
                for (side, next) in self.maze.beyond(cell, u8::MAX) {
                    if side >= UP && !self.random.chance(self.vertical) {
                        frontiers[1].push(next);
                    } else if !std::mem::replace(&mut listed[self.maze.size.index(next)], true) {
                        frontiers[0].push(next);
                    }
                }
            }
            let Some(frontier) = frontiers.iter_mut().find(|it| !it.is_empty()) else {
                return Ok(());
            };
            let cell = frontier.swap_remove(self.random.below(frontier.len()));
            if !Self::is_reached(self.maze, cell) {
                self.attach(cell);
                fresh.push(cell);
            }
        }
    }

    /// The closed sides between two cells, each once, as `8 × index + side`.
    pub(super) fn walls(&self) -> Vec<u32> {
        let maze = &*self.maze;
        let of = |cell: Cell| {
            let onward = maze
                .beyond(cell, !maze.passage_bits(cell))
                .filter(move |it| it.1 > cell);
            onward.map(move |(side, _)| 8 * maze.size.index(cell) as u32 + u32::from(side))
        };
        self.cancel.interrupt(maze.cells()).flat_map(of).collect()
    }

    /// One of [`Self::walls`], as a cell and a step.
    pub(super) fn wall(&self, wall: u32) -> (Cell, Step) {
        let (cell, side) = (self.maze.size.cell(wall as usize / 8), wall as u8 % 8);
        (
            cell,
            (
                side,
                self.maze.topology().neighbor(cell, side).unwrap_or(cell),
            ),
        )
    }

    fn kruskal(&mut self) -> Done {
        let (mut walls, size) = (self.walls(), self.maze.size);
        self.random.shuffle(&mut walls);
        // A ladder that loses its roll is used only where nothing else joins two pieces.
        let is_early = |wall: &u32| *wall as u8 % 8 < UP || self.random.chance(self.vertical);
        let (early, late): (Vec<u32>, Vec<u32>) = walls.into_iter().partition(is_early);
        let mut sets = DisjointSets::new(size.cell_count());
        for wall in self.cancel.interrupt(early.into_iter().chain(late)) {
            let (cell, step) = self.wall(wall);
            if sets.join(size.index(cell), size.index(step.1)) {
                self.maze.join(cell, step);
            }
        }
        self.cancel.check()
    }

    /// One step of a random walk.
    fn wander(&mut self, cell: Cell) -> Result<Step, MazeError> {
        self.cancel.check()?;
        Ok(self.pick(cell, |_, _| true).unwrap_or((0, cell)))
    }

    fn wilson(&mut self, root: Cell) -> Done {
        let size = self.maze.size;
        let is_tree = |maze: &TiledMaze, cell| cell == root || Self::is_reached(maze, cell);
        // The side by which a walk last left each cell, which erases its loops.
        let mut exits = vec![0; size.cell_count()];
        for first in size.cells() {
            let (mut cell, mut path) = (first, Vec::new());
            while self.maze.contains(cell) && !is_tree(self.maze, cell) {
                (exits[size.index(cell)], cell) = self.wander(cell)?;
            }
            cell = first;
            while self.maze.contains(cell) && !is_tree(self.maze, cell) {
                let (from, step) =
                    self.wall(8 * size.index(cell) as u32 + u32::from(exits[size.index(cell)]));
                path.push((from, step));
                cell = step.1;
            }
            path.into_iter()
                .for_each(|(cell, step)| self.maze.join(cell, step));
        }
        Ok(())
    }

    fn aldous_broder(&mut self, mut cell: Cell, mut count: usize) -> Done {
        while count > 1 {
            let step = self.wander(cell)?;
            if !Self::is_reached(self.maze, step.1) {
                self.maze.join(cell, step);
                count -= 1;
            }
            cell = step.1;
        }
        Ok(())
    }

    fn hunt_and_kill(&mut self, start: Cell) -> Done {
        // The cells beside the tree, so that a hunt finds the first in reading order at once. Those
        // that only a ladder leads to come last.
        let (size, mut beside) = (self.maze.size, BinaryHeap::new());
        let mut walker = Some(start);
        while let Some(cell) = walker {
            self.cancel.check()?;
            walker = self.advance(cell);
            let others = self
                .maze
                .beyond(cell, u8::MAX)
                .filter(|it| !Self::is_reached(self.maze, it.1));
            beside
                .extend(others.map(|(side, next)| Reverse((side >= UP, size.index(next) as u32))));
            while walker.is_none()
                && let Some(Reverse((_, index))) = beside.pop()
            {
                walker =
                    Some(size.cell(index as usize)).filter(|&it| !Self::is_reached(self.maze, it));
                walker.inspect(|&found| self.attach(found));
            }
        }
        Ok(())
    }
}
