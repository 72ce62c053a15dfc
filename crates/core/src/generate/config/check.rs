//! Validating settings, alone and in combination.

use super::{Algorithm, Ends, MazeConfig};
use crate::{
    generate::stairs,
    grid::{Cancel, MazeError, MazeSize},
};

/// The minimum vertical weight with which a random walk changes floor often enough to finish.
const WALK_MIN_VERTICAL: f32 = 0.01;
/// The largest size for a random walk, which takes the square of a length to cross it.
const WALK_MAX_SIZE: MazeSize = MazeSize::new(16_384, 16_384, 1024);
/// The minimum columns and rows in which a flight up always fits beside the one from below.
const STAIRS_MIN_SIDE: u32 = 5;

impl MazeConfig {
    /// Validates the settings, without generating anything.
    ///
    /// Valid settings fail only if no seed meets their [route length](Self::with_route_length).
    pub fn check(&self) -> Result<(), MazeError> {
        self.check_unless(&Cancel::default())
    }

    pub(in crate::generate) fn check_unless(&self, cancel: &Cancel) -> Result<(), MazeError> {
        self.size().check()?;
        MazeError::check_share("vertical", self.vertical)?;
        MazeError::check_share("straightness", self.straightness)?;
        MazeError::check_share("loops", self.loops)?;
        MazeError::check_share("braid", self.braid)?;
        MazeError::check_share("sparseness", self.sparseness)?;
        if self.growth.is_some_and(|growth| growth.total() == 0) {
            let allowed = "above 0 for newest, random or oldest";
            return Err(MazeError::setting("growth", "all 0", allowed));
        }
        self.check_algorithm()?;
        self.check_mask()?;
        self.check_ends()?;
        self.check_route_length()?;
        self.check_stairs(cancel)
    }

    fn check_algorithm(&self) -> Result<(), MazeError> {
        let (algorithm, size, largest) = (self.algorithm, self.size(), WALK_MAX_SIZE);
        let walks = matches!(algorithm, Algorithm::Wilson | Algorithm::AldousBroder);
        let use_one = |test: fn(Algorithm) -> bool| format!("use {}", Algorithm::names(test));
        let (setting, reason) = if self.straightness > 0.0 && !algorithm.takes_straightness() {
            let reason = use_one(Algorithm::takes_straightness);
            ("straightness".into(), reason)
        } else if self.mask.is_some() && !algorithm.takes_mask() {
            ("a mask".into(), use_one(Algorithm::takes_mask))
        } else if self.stairs && !algorithm.takes_mask() {
            ("stairs".into(), use_one(Algorithm::takes_mask))
        } else if self.growth.is_some() && algorithm != Algorithm::GrowingTree {
            ("growth".into(), "use growing-tree".into())
        } else if self.parallel && algorithm != Algorithm::DepthFirst {
            ("parallel".into(), "use depth-first".into())
        } else if walks && size.floors > 1 && self.vertical < WALK_MIN_VERTICAL {
            let reason =
                format!("a random walk needs {WALK_MIN_VERTICAL} or more to change floors");
            (format!("vertical {}", self.vertical), reason)
        } else if walks && !largest.contains(size.last()) {
            let MazeSize { cols, floors, .. } = largest;
            let reason =
                format!("a random walk is too slow above {cols}x{cols} or {floors} floors");
            (format!("size {size}"), reason)
        } else {
            return Ok(());
        };
        let algorithm = format!("algorithm {algorithm}");
        Err(MazeError::conflict(setting, algorithm, reason))
    }

    fn check_mask(&self) -> Result<(), MazeError> {
        let Some(mask) = &self.mask else {
            return Ok(());
        };
        if self.parallel {
            let reason = "the mask may split a parallel tile into disconnected parts";
            return Err(MazeError::conflict("parallel", "a mask", reason));
        }
        mask.check_fits(self.size())
    }

    fn check_ends(&self) -> Result<(), MazeError> {
        let Ends::Cells { entrance, exit } = self.ends else {
            return Ok(());
        };
        let size = self.size();
        for (name, cell) in [("entrance", entrance), ("exit", exit)] {
            if !size.contains(cell) {
                let allowed = format!("from (0, 0, 0) to {}", size.last());
                return Err(MazeError::setting(name, cell, allowed));
            }
            if (self.mask.as_ref()).is_some_and(|mask| mask.is_solid(size.index(cell))) {
                let end = format!("{name} {cell}");
                return Err(MazeError::conflict(end, "the mask", "that cell is solid"));
            }
        }
        Ok(())
    }

    fn check_stairs(&self, cancel: &Cancel) -> Result<(), MazeError> {
        let (size, least) = (self.size(), STAIRS_MIN_SIDE);
        if self.stairs && self.parallel {
            let reason = "stairs may split a parallel tile into disconnected parts";
            Err(MazeError::conflict("stairs", "parallel", reason))
        } else if self.has_flights() && size.cols.min(size.rows) < least {
            let reason = format!("stairs need at least {least} columns and {least} rows");
            let size = format!("size {size}");
            Err(MazeError::conflict("stairs", size, reason))
        } else if self.has_flights() && self.mask.is_some() {
            stairs::check(&self.draft(false, cancel)?, self.ends)
        } else {
            Ok(())
        }
    }

    fn check_route_length(&self) -> Result<(), MazeError> {
        let Some((min, max)) = self.route_length else {
            return Ok(());
        };
        let longest = self.size().cell_count() - 1;
        let allowed = if min > max {
            "a range with its minimum first".into()
        } else if min as usize > longest {
            format!("at most {longest} steps, the length of a route through every cell")
        } else {
            return Ok(());
        };
        let found = format!("{min} to {max}");
        Err(MazeError::setting("route_length", found, allowed))
    }
}
