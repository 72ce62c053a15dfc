//! Everything that generates a level.

use super::{Level, LevelConfig};
use crate::{
    dungeon::{DungeonConfig, SpawnRules},
    generate::MazeConfig,
    geometry::MazeLayout,
    grid::{Cancel, MazeError},
    tiling::TilingConfig,
};

/// Everything that generates a level: a [`LevelConfig`], a layout and spawn rules.
///
/// This is the content of a `.maze.ron` file.
///
/// ```
/// use bevy_maze_core::level::LevelSettings;
///
/// let settings = LevelSettings::from_ron("(maze: (cols: 8, rows: 5), layout: (roof: true))")?;
/// assert_eq!(settings.generate()?.size().map(|size| size.cols), Some(8));
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct LevelSettings {
    pub(crate) config: LevelConfig,
    pub(crate) layout: Option<MazeLayout>,
    pub(crate) spawns: SpawnRules,
    pub(crate) theme: Option<String>,
}

impl<C: Into<LevelConfig>> From<C> for LevelSettings {
    fn from(config: C) -> Self {
        Self {
            config: config.into(),
            layout: None,
            spawns: SpawnRules::default(),
            theme: None,
        }
    }
}

impl LevelSettings {
    /// Sets the level's dimensions.
    pub fn with_layout(self, layout: MazeLayout) -> Self {
        let layout = Some(layout);
        Self { layout, ..self }
    }

    /// Sets the rules that place spawn points.
    pub fn with_spawns(self, spawns: SpawnRules) -> Self {
        Self { spawns, ..self }
    }

    /// Sets the name of the level's theme, such as `"crypt"`.
    pub fn with_theme(self, theme: impl Into<String>) -> Self {
        let theme = Some(theme.into());
        Self { theme, ..self }
    }

    /// The name of the level's theme, if it was set.
    pub fn theme(&self) -> Option<&str> {
        self.theme.as_deref()
    }

    /// How the maze is generated.
    pub fn config(&self) -> &LevelConfig {
        &self.config
    }

    /// The config, if the level is a maze of square cells.
    pub fn maze(&self) -> Option<&MazeConfig> {
        match &self.config {
            LevelConfig::Maze(config) => Some(config),
            _ => None,
        }
    }

    /// The config, if the level is a dungeon.
    pub fn dungeon(&self) -> Option<&DungeonConfig> {
        match &self.config {
            LevelConfig::Dungeon(config) => Some(config),
            _ => None,
        }
    }

    /// The config, if the level is a tiling.
    pub fn tiling(&self) -> Option<&TilingConfig> {
        match &self.config {
            LevelConfig::Tiling(config) => Some(config),
            _ => None,
        }
    }

    /// The level's dimensions, if they were set.
    pub fn layout(&self) -> Option<MazeLayout> {
        self.layout
    }

    /// The rules that place spawn points.
    pub fn spawns(&self) -> &SpawnRules {
        &self.spawns
    }

    pub(crate) fn with_seed(self, seed: u64) -> Self {
        let config = self.config.with_seed(seed);
        Self { config, ..self }
    }

    /// Generates the level. Without a seed, each call gives a different one.
    pub fn generate(&self) -> Result<Level, MazeError> {
        self.generate_unless(&self.layout.unwrap_or_default(), &Cancel::default())
    }

    /// Like [`generate`](Self::generate), but furnishes for a layout, and fails soon after
    /// `cancel` is set.
    #[doc(hidden)]
    pub fn generate_unless(
        &self,
        layout: &MazeLayout,
        cancel: &Cancel,
    ) -> Result<Level, MazeError> {
        if let Some(layout) = &self.layout {
            layout.check_plan()?;
        }
        if !self.spawns.is_empty() {
            self.spawns.check_work(self.config.size()?)?;
        }
        let level = self.config.generate_unless(layout, cancel)?;
        Ok(Level {
            layout: level.layout.or(self.layout),
            spawns: self.spawns.clone(),
            theme: self.theme.clone(),
            ..level
        })
    }
}
