//! Which settings can work, alone and together.

use super::{Algorithm, Ends, MazeConfig};
use crate::{
    generate::stairs,
    grid::{Cancel, MazeError, MazeSize},
};

/// The least vertical weight with which a random walk changes floor often enough to finish.
const WALK_LEAST_VERTICAL: f32 = 0.01;
/// The largest size for a random walk, which takes the square of a length to cross it.
const WALK_LARGEST: MazeSize = MazeSize::new(16_384, 16_384, 1024);
/// The least columns and rows in which a flight up always fits beside the one from below.
const STAIRS_LEAST_SIDE: u32 = 5;

impl MazeConfig {
    /// Finds what is wrong with the settings, without generating anything.
    ///
    /// Settings that pass can fail only by a [route length](Self::with_route_length) that no seed meets.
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
            return Err(MazeError::setting(
                "growth",
                "all 0",
                "above 0 for newest, random or oldest",
            ));
        }
        self.check_algorithm()?;
        self.check_mask()?;
        self.check_ends()?;
        self.check_route_length()?;
        self.check_stairs(cancel)
    }

    fn check_algorithm(&self) -> Result<(), MazeError> {
        let (algorithm, size, largest) = (self.algorithm, self.size(), WALK_LARGEST);
        let walks = matches!(algorithm, Algorithm::Wilson | Algorithm::AldousBroder);
        let use_another = |test: fn(Algorithm) -> bool| format!("use {}", Algorithm::names(test));
        let (setting, reason) = if self.straightness > 0.0 && !algorithm.takes_straightness() {
            (
                "straightness".into(),
                use_another(Algorithm::takes_straightness),
            )
        } else if self.mask.is_some() && !algorithm.takes_mask() {
            ("a mask".into(), use_another(Algorithm::takes_mask))
        } else if self.stairs && !algorithm.takes_mask() {
            ("stairs".into(), use_another(Algorithm::takes_mask))
        } else if self.growth.is_some() && algorithm != Algorithm::GrowingTree {
            ("growth".into(), "use growing-tree".into())
        } else if self.parallel && algorithm != Algorithm::DepthFirst {
            ("parallel".into(), "use depth-first".into())
        } else if walks && size.floors > 1 && self.vertical < WALK_LEAST_VERTICAL {
            let least = WALK_LEAST_VERTICAL;
            let reason = format!("its random walk needs at least {least} to reach every floor");
            (format!("vertical {}", self.vertical), reason)
        } else if walks && !largest.contains(size.last()) {
            let MazeSize { cols, floors, .. } = largest;
            let reason = format!(
                "its random walk is too slow beyond {cols} cells a side or {floors} floors"
            );
            (format!("size {size}"), reason)
        } else {
            return Ok(());
        };
        Err(MazeError::conflict(
            setting,
            format!("algorithm {algorithm}"),
            reason,
        ))
    }

    fn check_mask(&self) -> Result<(), MazeError> {
        let Some(mask) = &self.mask else {
            return Ok(());
        };
        if self.parallel {
            return Err(MazeError::conflict(
                "parallel",
                "a mask",
                "a shape's tiles may not be in one piece",
            ));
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
                return Err(MazeError::setting(
                    name,
                    cell,
                    format!("from (0, 0, 0) to {}", size.last()),
                ));
            }
            if (self.mask.as_ref()).is_some_and(|mask| mask.is_solid(size.index(cell))) {
                return Err(MazeError::conflict(
                    format!("{name} {cell}"),
                    "the mask",
                    "that cell is solid",
                ));
            }
        }
        Ok(())
    }

    fn check_stairs(&self, cancel: &Cancel) -> Result<(), MazeError> {
        let (size, least) = (self.size(), STAIRS_LEAST_SIDE);
        if self.stairs && self.parallel {
            let reason = "flights may cut a tile in pieces";
            Err(MazeError::conflict("stairs", "parallel", reason))
        } else if self.has_flights() && size.cols.min(size.rows) < least {
            let reason = format!("flights need at least {least} columns and {least} rows");
            Err(MazeError::conflict(
                "stairs",
                format!("size {size}"),
                reason,
            ))
        } else if self.has_flights() && self.mask.is_some() {
            stairs::check(&self.draft(false, cancel)?, self.ends)
        } else {
            Ok(())
        }
    }

    fn check_route_length(&self) -> Result<(), MazeError> {
        let longest = self.size().cell_count() - 1;
        let (least, most, allowed) = match self.route_length {
            Some((least, most)) if least > most => {
                (least, most, "a range with its least first".into())
            }
            Some((least, most)) if least as usize > longest => (
                least,
                most,
                format!("within reach of the {longest} steps that visit every cell"),
            ),
            _ => return Ok(()),
        };
        Err(MazeError::setting(
            "route_length",
            format!("{least} to {most}"),
            allowed,
        ))
    }
}
