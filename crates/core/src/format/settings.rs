//! The `.maze.ron` file.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Linked, Written, decode, read::open_linked};
use crate::{
    dungeon::{DungeonConfig, SpawnRules},
    generate::MazeConfig,
    geometry::MazeLayout,
    grid::{Cancel, MazeError},
    level::{Level, LevelConfig, LevelSettings},
    migrate::{FORMAT, Header, Version},
    tiling::TilingConfig,
};

/// The file. Levels are kept in it, so a field may be added but never changed.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct Stored {
    format: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<MazeConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dungeon: Option<DungeonConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiling: Option<TilingConfig>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) layout: Option<MazeLayout>,
    #[serde(default, skip_serializing_if = "SpawnRules::is_empty")]
    pub(super) spawns: SpawnRules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) theme: Option<String>,
    /// Only a level of a run has these two.
    #[serde(skip_serializing)]
    pub(super) count: Option<u32>,
    #[serde(skip_serializing)]
    pub(super) grow: Option<u32>,
}

fn ron() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads a file of ours that is in RON.
pub(super) fn parse<T: DeserializeOwned>(file: &[u8]) -> Result<T, MazeError> {
    let text = decode::text(file)?;
    ron().from_str(&text).or_else(|error: SpannedError| {
        // A newer file may well have fields that are unknown here.
        if let Ok(Header { format }) = ron().from_str(&text) {
            Version::check(format)?;
        }
        let at = error.span.start;
        let reason = match error.code {
            ron::Error::ExpectedIdentifier => "Expected a name, with no quotes".into(),
            ron::Error::NoSuchStructField { found, .. } if found == "levels" => {
                "`levels` makes this a run, not one level. Name it `.run.ron`, and open it as a `RunConfig` \
                 or with `maze generate --config`".into()
            }
            ron::Error::NoSuchStructField { found, outer, .. }
                if outer.as_deref() == Some("Run") && ["maze", "dungeon", "tiling"].contains(&&*found) =>
            {
                format!("`{found}` makes this one level, not a run, which lists its `levels`")
            }
            code => code.to_string(),
        };
        Err(MazeError::syntax(at.line, at.col, reason))
    })
}

impl LevelSettings {
    /// Reads the text or the bytes of a `.maze.ron` file.
    pub fn from_ron(file: impl AsRef<[u8]>) -> Result<Self, MazeError> {
        let stored: Stored = parse(file.as_ref())?;
        if stored.count.or(stored.grow).is_some() {
            return Err(MazeError::file(
                "`count` and `grow` are only for the levels of a run",
            ));
        }
        Self::from_stored(stored)
    }

    pub(super) fn from_stored(stored: Stored) -> Result<Self, MazeError> {
        Version::check(stored.format.unwrap_or(1))?;
        let config = match (stored.maze, stored.dungeon, stored.tiling) {
            (Some(maze), None, None) => LevelConfig::Maze(maze),
            (None, Some(dungeon), None) => LevelConfig::Dungeon(dungeon),
            (None, None, Some(tiling)) => LevelConfig::Tiling(tiling),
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
        Ok(Self {
            config,
            layout: stored.layout,
            spawns: stored.spawns,
            theme: stored.theme,
        })
    }

    /// Reads a `.maze.ron` file, and the models of its rooms and its furnishing.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MazeError> {
        Self::open_listing(path.as_ref(), &mut Vec::new())
    }

    /// Like [`open`](Self::open), and adds each file that it reads to `files`.
    #[doc(hidden)]
    pub fn open_listing(path: &Path, files: &mut Vec<PathBuf>) -> Result<Self, MazeError> {
        open_linked(path, files, Self::read_linked)
    }

    pub(super) fn read_linked(bytes: &[u8], linked: Linked) -> Result<Self, MazeError> {
        let mut settings = Self::from_ron(bytes)?;
        settings.read_models(linked).map(|()| settings)
    }

    pub(super) fn read_models(&mut self, linked: Linked) -> Result<(), MazeError> {
        if let LevelConfig::Dungeon(config) = &mut self.config {
            let models = config.read_models(linked);
            if let Some(furnishing) = config.furnishing() {
                *config = config.clone().with_furnishing(furnishing.measured(linked)?);
            }
            models?;
        }
        Ok(())
    }

    /// The text of a `.maze.ron` file.
    pub fn to_ron(&self) -> String {
        let stored = Stored {
            format: Some(FORMAT),
            maze: self.maze().cloned(),
            dungeon: self.dungeon().cloned(),
            tiling: self.tiling().cloned(),
            layout: self.layout,
            spawns: self.spawns.clone(),
            theme: self.theme.clone(),
            count: None,
            grow: None,
        };
        let pretty = PrettyConfig::new().new_line("\n").escape_strings(false);
        let text = ron().to_string_pretty(&stored, pretty);
        text.expect("settings are numbers, names and shallow lists") + "\n"
    }
}

pub(super) fn write(level: &Level, out: &mut impl Write) -> Written {
    // The maze may have been edited since it was generated, and then the config describes another.
    let still_generates_it = |config: &&LevelConfig| {
        let again = config.generate_unless(&level.measures(), &Cancel::default());
        again.is_ok_and(|again| again.grid == level.grid && again.dungeon == level.dungeon)
    };
    let Some(config) = level.config.as_ref().filter(still_generates_it) else {
        return Err(MazeError::file(
            "ron stores settings, and no known settings generate this maze: use json to store its walls",
        ));
    };
    let settings = LevelSettings {
        config: config.clone(),
        layout: level.layout,
        spawns: level.spawns.clone(),
        theme: level.theme.clone(),
    };
    (out.write_all(settings.to_ron().as_bytes())).map_err(MazeError::file)?;
    Ok(Vec::new())
}
