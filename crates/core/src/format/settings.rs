//! The `.maze.ron` file.

use std::io::Write;

use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use super::{Level, Version, check_version, decode, version_to_write};
use crate::{
    dungeon::{DungeonConfig, SpawnRules},
    generate::MazeConfig,
    geometry::MazeLayout,
    grid::{MazeError, MazeSize},
    tiling::TilingConfig,
};

/// What generates a level: the settings of a maze, a dungeon or a tiling, its layout and its spawn rules.
///
/// ```
/// use bevy_maze_core::format::LevelSettings;
///
/// let settings = LevelSettings::from_ron("(maze: (cols: 8, rows: 5), layout: (roof: true))")?;
/// assert_eq!(settings.generate()?.maze.size().cols, 8);
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct LevelSettings {
    config: Config,
    layout: Option<MazeLayout>,
    spawns: SpawnRules,
}

#[derive(Clone, Debug, PartialEq)]
enum Config {
    Maze(MazeConfig),
    Dungeon(DungeonConfig),
    Tiling(TilingConfig),
}

/// The file. Levels are kept in it, so a field may be added but never changed.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct Stored {
    format: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<MazeConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dungeon: Option<DungeonConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiling: Option<TilingConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<MazeLayout>,
    #[serde(default, skip_serializing_if = "SpawnRules::is_empty")]
    spawns: SpawnRules,
}

fn ron() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

impl From<MazeConfig> for LevelSettings {
    fn from(config: MazeConfig) -> Self {
        Self::new(Config::Maze(config))
    }
}

impl From<DungeonConfig> for LevelSettings {
    fn from(config: DungeonConfig) -> Self {
        Self::new(Config::Dungeon(config))
    }
}

impl From<TilingConfig> for LevelSettings {
    fn from(config: TilingConfig) -> Self {
        Self::new(Config::Tiling(config))
    }
}

impl LevelSettings {
    fn new(config: Config) -> Self {
        Self {
            config,
            layout: None,
            spawns: SpawnRules::default(),
        }
    }

    /// Gives the level its measures.
    pub fn with_layout(self, layout: MazeLayout) -> Self {
        let layout = Some(layout);
        Self { layout, ..self }
    }

    /// Says what to place in the level.
    pub fn with_spawns(self, spawns: SpawnRules) -> Self {
        Self { spawns, ..self }
    }

    /// The maze's settings, unless it is a dungeon or a tiling.
    pub fn maze(&self) -> Option<&MazeConfig> {
        match &self.config {
            Config::Maze(config) => Some(config),
            _ => None,
        }
    }

    /// The dungeon's settings, if it is one.
    pub fn dungeon(&self) -> Option<&DungeonConfig> {
        match &self.config {
            Config::Dungeon(config) => Some(config),
            _ => None,
        }
    }

    /// The tiling's settings, if it is one.
    pub fn tiling(&self) -> Option<&TilingConfig> {
        match &self.config {
            Config::Tiling(config) => Some(config),
            _ => None,
        }
    }

    /// The measures, if any were given.
    pub fn layout(&self) -> Option<MazeLayout> {
        self.layout
    }

    /// What to place in the level.
    pub fn spawns(&self) -> &SpawnRules {
        &self.spawns
    }

    /// Reads the text or the bytes of a `.maze.ron` file.
    pub fn from_ron(file: impl AsRef<[u8]>) -> Result<Self, MazeError> {
        let text = decode::text(file.as_ref())?;
        let stored: Stored = ron().from_str(&text).or_else(|error: SpannedError| {
            // A newer file may well have fields that are unknown here.
            if let Ok(Version { format }) = ron().from_str(&text) {
                check_version(format)?;
            }
            let at = error.span.start;
            Err(match error.code {
                ron::Error::ExpectedIdentifier => {
                    MazeError::syntax(at.line, at.col, "Expected a name, with no quotes")
                }
                code => MazeError::syntax(at.line, at.col, code),
            })
        })?;
        check_version(stored.format.unwrap_or(1))?;
        let config = match (stored.maze, stored.dungeon, stored.tiling) {
            (Some(maze), None, None) => Config::Maze(maze),
            (None, Some(dungeon), None) => Config::Dungeon(dungeon),
            (None, None, Some(tiling)) => Config::Tiling(tiling),
            (None, None, None) => {
                let reason =
                    "the settings need `maze: (…)` or `dungeon: (…)`, or else `tiling: (…)`";
                return Err(MazeError::file(reason));
            }
            (maze, _, tiling) => {
                let first = if maze.is_some() { "maze" } else { "dungeon" };
                let second = tiling.map_or("dungeon", |_| "tiling");
                let reason = "a level is one or the other";
                return Err(MazeError::conflict(first, second, reason));
            }
        };
        let mut settings = Self::new(config).with_spawns(stored.spawns);
        settings.layout = stored.layout;
        Ok(settings)
    }

    /// Whether it has a setting that a reader of format 1 does not know.
    fn needs_format_2(&self) -> bool {
        self.tiling().is_some()
            || self.maze().is_some_and(MazeConfig::stairs)
            || self.dungeon().is_some_and(DungeonConfig::needs_format_2)
            || self.spawns.needs_format_2()
    }

    /// The text of a `.maze.ron` file.
    pub fn to_ron(&self) -> String {
        let stored = Stored {
            format: Some(version_to_write(self.needs_format_2())),
            maze: self.maze().cloned(),
            dungeon: self.dungeon().cloned(),
            tiling: self.tiling().cloned(),
            layout: self.layout,
            spawns: self.spawns.clone(),
        };
        let pretty = PrettyConfig::new().new_line("\n").escape_strings(false);
        let text = ron().to_string_pretty(&stored, pretty);
        text.expect("settings are numbers, names and shallow lists") + "\n"
    }

    pub(super) fn seed(&self) -> Option<u64> {
        match &self.config {
            Config::Maze(config) => config.seed(),
            Config::Dungeon(config) => config.seed(),
            Config::Tiling(config) => config.seed(),
        }
    }

    pub(super) fn size(&self) -> Result<MazeSize, MazeError> {
        match &self.config {
            Config::Maze(config) => config.size().check().map(|()| config.size()),
            Config::Dungeon(config) => config.size().check().map(|()| config.size()),
            Config::Tiling(config) => config.check(),
        }
    }

    pub(super) fn with_seed(&self, seed: u64) -> Self {
        let config = match self.config.clone() {
            Config::Maze(config) => Config::Maze(config.with_seed(seed)),
            Config::Dungeon(config) => Config::Dungeon(config.with_seed(seed)),
            Config::Tiling(config) => Config::Tiling(config.with_seed(seed)),
        };
        let settings = self.clone();
        Self { config, ..settings }
    }

    /// Makes the level. Settings with no seed give another each time.
    pub fn generate(&self) -> Result<Level, MazeError> {
        if let Some(layout) = &self.layout {
            layout.check_plan()?;
        }
        if !self.spawns.is_empty() {
            self.spawns.check_work(self.size()?)?;
        }
        let mut level: Level = match &self.config {
            Config::Maze(config) => config.generate()?.into(),
            Config::Dungeon(config) => config.generate()?.into(),
            Config::Tiling(config) => config.generate()?.into(),
        };
        let seeded = level.seed().map(|seed| self.with_seed(seed));
        level.settings = Some(Self::new(seeded.unwrap_or_else(|| self.clone()).config));
        (level.layout, level.spawns) = (self.layout, self.spawns.clone());
        Ok(level)
    }
}

pub(super) fn write(level: &Level, out: &mut impl Write) -> Result<(), MazeError> {
    // A level's maze may have been edited since, and then its settings would give another.
    let still_makes_it = |settings: &&LevelSettings| {
        let again = settings.generate();
        again.is_ok_and(|again| {
            (&again.maze, &again.dungeon, &again.tiled)
                == (&level.maze, &level.dungeon, &level.tiled)
        })
    };
    let Some(settings) = level.settings.as_ref().filter(still_makes_it) else {
        return Err(MazeError::file(
            "ron holds settings, and none are known to give this maze: json holds its walls",
        ));
    };
    let mut settings = settings.clone().with_spawns(level.spawns.clone());
    settings.layout = level.layout;
    (out.write_all(settings.to_ron().as_bytes())).map_err(MazeError::file)
}
