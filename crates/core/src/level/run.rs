//! The settings of a run: a sequence of levels.

use super::{LevelConfig, LevelSettings};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    generate::random,
    grid::{MazeError, MazeSize},
};

/// A sequence of levels from one seed, with settings that change by depth. See `docs/runs.md`.
///
/// This is the content of a `.run.ron` file. As a component, it plays the run on its entity.
///
/// ```
/// use bevy_maze_core::prelude::*;
///
/// let run = RunConfig::default()
///     .with_levels(DungeonConfig::keep(20, 20), 3, 4)
///     .with_level(DungeonConfig::caves(32, 32))
///     .with_seed(7);
/// assert_eq!(run.level_count(), 4);
/// let third = run.level(2).expect("it has four").generate()?;
/// assert_eq!(third.size().map(|it| it.cols), Some(28));
/// # Ok::<(), MazeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Asset, Component, TypePath))]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::level::run")]
pub struct RunConfig {
    seed: Option<u64>,
    pub(crate) stages: Vec<Stage>,
}

/// Consecutive levels that differ only in their seeds and sizes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stage {
    pub(crate) settings: LevelSettings,
    count: u32,
    grow: u32,
}

impl RunConfig {
    /// Adds a level after the others.
    pub fn with_level(self, settings: impl Into<LevelSettings>) -> Self {
        self.with_levels(settings, 1, 0)
    }

    /// Adds `count` levels, each `grow` columns and rows larger than the one before.
    pub fn with_levels(
        mut self,
        settings: impl Into<LevelSettings>,
        count: u32,
        grow: u32,
    ) -> Self {
        let settings = settings.into();
        self.stages.push(Stage {
            settings,
            count,
            grow,
        });
        self
    }

    /// Sets the seed that each level's is derived from. Without one, a game draws one for each run.
    pub fn with_seed(self, seed: u64) -> Self {
        let seed = Some(seed);
        Self { seed, ..self }
    }

    /// The seed, if one was set.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Its seed, or else a random one.
    #[doc(hidden)]
    pub fn draw_seed(&self) -> u64 {
        self.seed.unwrap_or_else(random::draw_seed)
    }

    /// How many levels it has.
    pub fn level_count(&self) -> u32 {
        self.stages
            .iter()
            .fold(0, |sum, it| sum.saturating_add(it.count))
    }

    /// The settings of the level at a depth, which counts from 0. A level keeps a seed of its own.
    pub fn level(&self, depth: u32) -> Option<LevelSettings> {
        let mut left = depth;
        let stage = (self.stages.iter())
            .find(|it| left.checked_sub(it.count).map(|rest| left = rest).is_none())?;
        let settings = stage.level(left);
        Some(
            match self.seed.filter(|_| settings.config.seed().is_none()) {
                Some(seed) => settings.with_seed(random::derive(seed, "run", depth.into())),
                None => settings,
            },
        )
    }

    /// Validates the settings of the first and the last level of each entry, without generating any.
    pub fn check(&self) -> Result<(), MazeError> {
        if self.stages.is_empty() {
            return Err(MazeError::setting("levels", "empty", "at least one level"));
        }
        for (stage, number) in self.stages.iter().zip(1..) {
            let check = || {
                let last = stage.count.checked_sub(1).ok_or(MazeError::setting(
                    "count",
                    0,
                    "at least 1",
                ))?;
                stage.settings.layout.map_or(Ok(()), |it| it.check_plan())?;
                stage.settings.config.check()?;
                let grown = (stage.grow > 0).then(|| stage.level(last).config.check());
                grown
                    .transpose()
                    .map_err(|it| it.within("the last level that `count` and `grow` give"))
            };
            check()
                .map_err(|it| it.in_entry(format_args!("entry {number} of the run's levels")))?;
        }
        Ok(())
    }
}

impl Stage {
    fn level(&self, nth: u32) -> LevelSettings {
        let (mut settings, more) = (self.settings.clone(), self.grow.saturating_mul(nth));
        if let Some(size) = settings.config.size().ok().filter(|_| more > 0) {
            let size = MazeSize::new(
                size.cols.saturating_add(more),
                size.rows.saturating_add(more),
                size.floors,
            );
            settings.config = match settings.config {
                LevelConfig::Maze(it) => it.with_size(size).into(),
                LevelConfig::Dungeon(it) => it.with_size(size).into(),
                LevelConfig::Tiling(it) => it.with_size(size).into(),
            };
        }
        settings
    }
}
