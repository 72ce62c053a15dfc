//! Generates a dungeon in one of the styles, and tries again with a derived seed if it falls short.

mod corridors;
mod keep;

pub(super) mod draft;
pub(super) mod failure;
pub(super) mod footprint;
mod levers;
mod models;
mod naming;

use super::{
    Draft, Dungeon, DungeonConfig, Failure, Furnishing, ResolvedConfig, RoomId, RoomModel, furnish,
};
use crate::{
    generate::{Cancel, random},
    grid::{Maze, MazeError},
    layout::MazeLayout,
};

/// Small dungeons get more attempts, up to about this many cells in all.
const CELL_BUDGET: usize = 1 << 22;
/// After this many attempts, a dungeon with flaws is accepted.
const STRICT_ATTEMPTS: usize = 12;
/// The cells that are generated in all to meet a route's length, within 16 to 500 tries.
const ROUTE_BUDGET: usize = 1 << 21;
/// How often the count in an error may be lowered, until it is one that works.
const CONFIRMATIONS: usize = 8;

/// A level with no furniture or terrain yet, and its rooms that are caverns.
type Bare = (Maze, Dungeon, Vec<RoomId>);

impl DungeonConfig {
    /// Validates the settings without generating anything.
    ///
    /// [`generate`](Self::generate) can still fail for a seed if the rooms or doors barely fit.
    pub fn check(&self) -> Result<(), MazeError> {
        // A game reads its models later.
        let mut known = std::borrow::Cow::Borrowed(self);
        if !self.room_models().all(RoomModel::is_read) {
            known.to_mut().drop_models();
        }
        known
            .resolve(&MazeLayout::default(), 0, &Cancel::default())
            .map(drop)
    }

    /// Whether it has furniture, terrain or modelled rooms.
    #[doc(hidden)]
    pub fn has_interiors(&self) -> bool {
        self.interiors() != (None, false) || self.room_models().next().is_some()
    }

    fn resolve(
        &self,
        layout: &MazeLayout,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<ResolvedConfig, MazeError> {
        let config = ResolvedConfig::new(self, layout, seed, cancel)?;
        if self.has_interiors() {
            furnish::check_size(config.size.cell_count())?;
        }
        self.furnishing().map_or(Ok(()), Furnishing::check)?;
        Ok(config)
    }

    /// Generates the dungeon, with the entrance in its start room and one exit in its goal room.
    ///
    /// Props are placed for the default layout, on the grid of any room models: see [`Dungeon::fitted`].
    pub fn generate(&self) -> Result<(Maze, Dungeon), MazeError> {
        self.generate_unless(&Cancel::default())
    }

    /// As [`generate`](Self::generate), but fails soon after `cancel` is set.
    #[doc(hidden)]
    pub fn generate_unless(&self, cancel: &Cancel) -> Result<(Maze, Dungeon), MazeError> {
        self.generate_for(&MazeLayout::default(), cancel)
    }

    pub(crate) fn generate_for(
        &self,
        layout: &MazeLayout,
        cancel: &Cancel,
    ) -> Result<(Maze, Dungeon), MazeError> {
        cancel.check()?;
        let seed = self.seed().unwrap_or_else(random::draw_seed);
        let config = self.resolve(layout, seed, cancel)?;
        let furnish = |(maze, bare, caves): Bare| {
            if !self.has_interiors() {
                return Ok((maze, bare));
            }
            let dungeon = bare.furnish(&maze, &config.layout, self.interiors(), &caves, cancel)?;
            Ok((maze, dungeon))
        };
        let Some((least, most)) = self.route_length else {
            return furnish(self.lay_out(&config, seed, seed)?);
        };
        let steps = |maze: &Maze, dungeon: &Dungeon| {
            let route = dungeon.route_to_win(maze, maze.entrance(), |_| false);
            route.map_or(0, |it| it.steps() as u32)
        };
        let tries = (ROUTE_BUDGET / config.size.cell_count()).clamp(16, 500) as u64;
        let (mut shortest, mut longest) = (u32::MAX, 0);
        for nth in 0..tries {
            let own = if nth == 0 {
                seed
            } else {
                random::derive(seed, "route length", nth)
            };
            let bare = match self.lay_out(&config, seed, own) {
                Err(MazeError::NoLevelFound { .. }) if nth > 0 => continue,
                other => other?,
            };
            let mut found = steps(&bare.0, &bare.1);
            if (least..=most).contains(&found) {
                // Furniture may lengthen the way through a room.
                let (maze, dungeon) = furnish(bare)?;
                found = steps(&maze, &dungeon);
                if (least..=most).contains(&found) {
                    return Ok((maze, dungeon));
                }
            }
            (shortest, longest) = (shortest.min(found), longest.max(found));
        }
        let allowed = format!(
            "a length that these settings can generate: none of {tries} tries had it, and their routes had from {shortest} to {longest} steps"
        );
        Err(
            MazeError::setting("route_length", format!("{least} to {most}"), allowed)
                .no_level_found(),
        )
    }

    /// The level of `seed` without its interiors, with the walls that `own` gives.
    fn lay_out(&self, config: &ResolvedConfig, seed: u64, own: u64) -> Result<Bare, MazeError> {
        let mut draft = match &config.zones {
            Some(zoned) => keep::zones::generate(config, zoned, own)?,
            None => best_attempt(config, own)?.or_else(|mut failure| {
                if config.is_planned {
                    failure = self.confirm_fit(failure, &config.layout, own, &config.cancel)?;
                }
                Err(failure.explain(config).no_level_found())
            })?,
        };
        if self.interiors() != (None, false) {
            draft.move_levers_to_walls();
        }
        let caves = std::mem::take(&mut draft.caves);
        let (maze, dungeon) = draft.finish(seed);
        Ok((maze, dungeon, caves))
    }

    /// Asking for fewer changes the plan, so the count that an error offers is tried first.
    fn confirm_fit(
        &self,
        mut failure: Failure,
        layout: &MazeLayout,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Failure, MazeError> {
        for _ in 0..CONFIRMATIONS {
            let fewer = match failure {
                Failure::Rooms(fit) => self.clone().with_rooms(fit as u32),
                Failure::Gates(gate, fit) => self.clone().with_count(gate, fit as u32),
                _ => break,
            };
            let Ok(config) = ResolvedConfig::new(&fewer, layout, seed, cancel) else {
                break;
            };
            failure = match (failure, best_attempt(&config, seed)?) {
                (Failure::Rooms(_), Err(lower @ Failure::Rooms(_))) => lower,
                (Failure::Gates(a, _), Err(lower @ Failure::Gates(b, _))) if a == b => lower,
                _ => break,
            };
        }
        Ok(failure)
    }
}

fn attempts(config: &ResolvedConfig) -> usize {
    (CELL_BUDGET / config.size.cell_count()).clamp(16, 1024)
}

/// The attempt with the fewest flaws, or the failure that got furthest. An error if cancelled.
fn best_attempt(
    config: &ResolvedConfig,
    seed: u64,
) -> Result<Result<Draft<'_>, Failure>, MazeError> {
    let attempts = attempts(config);
    let mut best: Option<Draft> = None;
    let mut furthest = Failure::Pin(0);
    for nth in 0..attempts {
        let flaws = best.as_ref().map_or(usize::MAX, |best| best.flaws);
        if flaws == 0 || best.is_some() && nth >= STRICT_ATTEMPTS {
            break;
        }
        if best.is_none() && nth >= 16 && furthest.is_hopeless(config) {
            break;
        }
        let seed = random::derive(seed, "dungeon", nth as u64);
        let result = match config.is_planned {
            true => keep::attempt(config, seed),
            // Loops make short cuts, which upset the axis's estimate of depth. As a last resort
            // they stay inside its bands, where fewer find a place.
            false => corridors::attempt(config, seed, nth >= attempts / 2),
        };
        // A pass that was interrupted may have failed in any way.
        config.cancel.check()?;
        match result.and_then(|mut draft| draft.fit_models().map(|()| draft)) {
            Ok(draft) if draft.flaws < flaws => best = Some(draft),
            Ok(_) => {}
            Err(failure) => furthest = furthest.max(failure),
        }
    }
    Ok(best.ok_or(furthest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        dungeon::{DungeonStyle, RoomKind},
        grid::work_meter::assert_stops,
    };

    #[test]
    fn every_pass_and_retry_stops_soon_after_it_is_cancelled() {
        let halls = RoomKind::new("hall")
            .with_sizes(3..=4)
            .with_count(150)
            .with_depth(0.01..=1.0);
        let large = || DungeonConfig::new(120, 120);
        let keep = large().with_style(DungeonStyle::Keep);
        for (name, config) in [
            ("plain", large().with_floors(2)),
            ("shaped", large().with_room_kind(halls)),
            ("keep", keep.with_floors(2)),
            ("furnished", DungeonConfig::keep(120, 120)),
            ("too full", DungeonConfig::new(12, 12).with_locks(17)),
        ] {
            let config = config.with_seed(1);
            // The tries for one room are the most that goes unpolled.
            assert_stops(name, 1500, |cancel| config.generate_unless(cancel));
        }
    }
}
