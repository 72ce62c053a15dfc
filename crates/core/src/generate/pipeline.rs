//! From settings to a maze: the passes in their order.

use std::ops::RangeInclusive;

use super::{
    Algorithm, Cancel, Carving, Draft, Ends, MazeConfig, Share, SquareDraft, Stream, TiledDraft,
    algorithms,
    passes::{braid, ends, loops, sparseness},
    random::draw_seed,
    route_length::{self, ANY_LENGTH},
    stairs,
};
use crate::grid::{Bits, Maze, MazeError, Topology};

impl MazeConfig {
    /// Generates the maze. The same settings with its [`seed`](Maze::seed) reproduce it.
    pub fn generate(&self) -> Result<Maze, MazeError> {
        self.generate_unless(&Cancel::default())
    }

    /// As [`generate`](Self::generate), but fails soon after `cancel` is set.
    #[doc(hidden)]
    pub fn generate_unless(&self, cancel: &Cancel) -> Result<Maze, MazeError> {
        cancel.check()?;
        self.check_unless(cancel)?;
        let seed = self.seed.unwrap_or_else(draw_seed);
        let make = |seed, wanted: &_| Ok(self.run(self.draft(false, cancel)?, seed, wanted)?.maze);
        match self.route_length {
            None => make(seed, &ANY_LENGTH),
            Some((least, most)) => route_length::meet(self, seed, least..=most, cancel, make),
        }
    }

    /// Generates the same maze as [`generate`](Self::generate), one wall at a time.
    ///
    /// The whole maze is generated up front and recorded, in 4 bytes per step, so steps are cheap.
    pub fn carving(&self) -> Result<Carving, MazeError> {
        self.check()?;
        let seed = match self.route_length {
            None => self.seed,
            Some(_) => self.generate()?.seed,
        };
        let (seed, cancel) = (seed.unwrap_or_else(draw_seed), Cancel::default());
        let done = self.run(self.draft(true, &cancel)?, seed, &ANY_LENGTH)?;
        let mut start = self.draft(false, &cancel)?;
        if self.algorithm == Algorithm::RecursiveDivision {
            start.clear();
        }
        self.place_stairs(&mut start, seed)?;
        stairs::build(&mut start);
        start.maze.seed = done.maze.seed;
        start.maze.set_entrance(done.maze.entrance())?;
        start.maze.set_exits(done.maze.exits().iter().copied())?;
        let (maze, changes) = (start.maze, done.log.unwrap_or_default().into_iter());
        Ok(Carving { maze, changes })
    }

    fn place_stairs(&self, draft: &mut SquareDraft, seed: u64) -> Result<(), MazeError> {
        if !self.has_flights() {
            return Ok(());
        }
        stairs::place(draft, self.ends, seed, Share::new(self.vertical))
    }

    /// Runs the passes. If the route does not have the `wanted` steps, its ends are approximate.
    fn run(
        &self,
        mut draft: SquareDraft,
        seed: u64,
        wanted: &RangeInclusive<u32>,
    ) -> Result<SquareDraft, MazeError> {
        draft.maze.seed = Some(seed);
        self.place_stairs(&mut draft, seed)?;
        algorithms::carve(self, &mut draft, seed)?;
        stairs::build(&mut draft);
        // Loops move the farthest pair, so it is looked for before them only if sparseness needs it.
        let ends_last = self.ends == Ends::Longest && (self.loops > 0.0 || self.braid > 0.0);
        if !ends_last || self.sparseness > 0.0 {
            ends::place(&mut draft, self.ends, &ANY_LENGTH)?;
        }
        // Sparseness goes first, since a braided maze has no dead ends left to fill.
        if let share @ Share(1..) = Share::new(self.sparseness) {
            sparseness::fill(&mut draft, Stream::new(seed, "sparseness"), share)?;
        }
        self.add_loops_and_braid(&mut draft, seed, loops::add)?;
        if ends_last {
            ends::place(&mut draft, self.ends, wanted)?;
        }
        ends::open_gaps(&mut draft);
        Ok(draft)
    }

    /// The open sides of each cell, when cells of another shape are carved with these settings.
    pub(crate) fn carve_tiled(
        &self,
        topology: &dyn Topology,
        solid: &Bits,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Vec<u8>, MazeError> {
        let mut draft = TiledDraft {
            open: vec![0; self.size().cell_count()],
            vertical: Share::new(self.vertical),
            topology,
            size: self.size(),
            solid,
            cancel,
            links: Default::default(),
        };
        algorithms::carve_tiled(self, &mut draft, seed)?;
        self.add_loops_and_braid(&mut draft, seed, loops::add_tiled)?;
        Ok(draft.open)
    }

    fn add_loops_and_braid<D: Draft>(
        &self,
        draft: &mut D,
        seed: u64,
        add_loops: fn(&mut D, Stream, Share) -> Result<(), MazeError>,
    ) -> Result<(), MazeError> {
        if let share @ Share(1..) = Share::new(self.loops) {
            add_loops(draft, Stream::new(seed, "loops"), share)?;
        }
        if let share @ Share(1..) = Share::new(self.braid) {
            braid::add(draft, Stream::new(seed, "braid"), share)?;
        }
        draft.cancel().check()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        generate::Mask,
        grid::{
            MazeSize,
            work_meter::{assert_stops, measure},
        },
    };

    #[test]
    fn every_algorithm_stops_soon_after_it_is_cancelled() {
        for &algorithm in Algorithm::all() {
            // A random walk takes long to cross a large maze.
            let walks = matches!(algorithm, Algorithm::Wilson | Algorithm::AldousBroder);
            let rows = if walks { 100 } else { 900 };
            for size in [MazeSize::new(30, rows, 1), MazeSize::new(30, 30, 3)] {
                // Some poll only once for a stretch of the walk, a batch of walls or a row.
                let slack = match algorithm {
                    Algorithm::AldousBroder if size.floors > 1 => 5000,
                    Algorithm::Kruskal | Algorithm::Eller => 600,
                    Algorithm::Wilson => 50,
                    _ => 200,
                };
                let config = MazeConfig::default()
                    .with_size(size)
                    .with_algorithm(algorithm)
                    .with_seed(1);
                assert_stops(&format!("{algorithm} at {size}"), slack, |cancel| {
                    config.generate_unless(cancel)
                });
            }
        }
    }

    #[test]
    fn every_pass_and_retry_stops_soon_after_it_is_cancelled() {
        let config = || MazeConfig::new(50, 50).with_seed(1);
        let mask = Mask::from_fn(config().size(), |cell| cell.col + cell.row > 9).unwrap();
        for (name, config) in [
            ("mask", config().with_mask(mask)),
            (
                "stairs",
                config().with_floors(3).with_stairs(true).with_vertical(1.0),
            ),
            ("loops", config().with_loops(0.1)),
            (
                "braid",
                config().with_algorithm(Algorithm::Prim).with_braid(1.0),
            ),
            ("sparseness", config().with_sparseness(0.9)),
            ("longest", config().with_ends(Ends::Longest).with_loops(0.1)),
            (
                "route length",
                MazeConfig::new(3, 3).with_seed(1).with_route_length(0..=1),
            ),
        ] {
            assert_stops(name, 200, |cancel| config.generate_unless(cancel));
        }
    }

    #[test]
    fn a_hopeless_route_length_costs_little_work() {
        let config = MazeConfig::new(300, 300)
            .with_loops(0.05)
            .with_ends(Ends::Longest);
        let config = config.with_seed(1).with_route_length(5000..=6000);
        let (result, work) = measure(0, |cancel| config.generate_unless(cancel));
        assert!(result.is_err());
        // All 745 tries would take thousands of units a cell.
        assert!(work / 90_000 < 500, "{work}");
    }
}
