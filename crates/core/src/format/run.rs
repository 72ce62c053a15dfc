//! The `.run.ron` file.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{
    Linked,
    read::open_linked,
    settings::{self, parse},
};
use crate::{
    dungeon::SpawnRules,
    geometry::MazeLayout,
    grid::MazeError,
    level::{LevelConfig, LevelSettings, RunConfig},
    migrate::Version,
};

/// The file. Its `layout`, `spawns` and `theme` are for the levels that have none.
#[derive(Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
struct Stored {
    format: Option<u32>,
    seed: Option<u64>,
    layout: Option<MazeLayout>,
    #[serde(default)]
    spawns: SpawnRules,
    theme: Option<String>,
    levels: Vec<settings::Stored>,
}

impl RunConfig {
    /// Reads the text or the bytes of a `.run.ron` file.
    pub fn from_ron(file: impl AsRef<[u8]>) -> Result<Self, MazeError> {
        let stored: Stored = parse(file.as_ref())?;
        Version::check(stored.format.unwrap_or(1))?;
        let mut run = stored
            .seed
            .into_iter()
            .fold(Self::default(), Self::with_seed);
        for (mut level, number) in stored.levels.into_iter().zip(1..) {
            level.layout = level.layout.or(stored.layout);
            level.theme = level.theme.or_else(|| stored.theme.clone());
            if level.spawns.is_empty() {
                level.spawns = stored.spawns.clone();
            }
            let (count, grow) = (level.count.unwrap_or(1), level.grow.unwrap_or(0));
            let within =
                |it: MazeError| it.within(format_args!("entry {number} of the run's levels"));
            run = run.with_levels(
                LevelSettings::from_stored(level).map_err(within)?,
                count,
                grow,
            );
        }
        Ok(run)
    }

    /// Reads and [checks](Self::check) a `.run.ron` file, with the models that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MazeError> {
        Self::open_listing(path.as_ref(), &mut Vec::new())
    }

    /// Whether a path ends in `.run.ron`, in any letter case.
    pub fn is_file_name(path: &Path) -> bool {
        path.to_string_lossy().to_lowercase().ends_with(".run.ron")
    }

    /// Like [`open`](Self::open), and adds each file that it reads to `files`.
    #[doc(hidden)]
    pub fn open_listing(path: &Path, files: &mut Vec<PathBuf>) -> Result<Self, MazeError> {
        open_linked(path, files, Self::read_linked)
    }

    #[doc(hidden)]
    pub fn read_linked(bytes: &[u8], linked: Linked) -> Result<Self, MazeError> {
        let mut run = Self::from_ron(bytes)?;
        // Every model is asked for before any error, since a game's loader fetches them together.
        let results = Vec::from_iter(
            run.stages
                .iter_mut()
                .map(|it| it.settings.read_models(linked)),
        );
        results.into_iter().collect::<Result<(), _>>()?;
        run.check().map(|()| run)
    }

    /// Changes the path of each model, as from relative to its file to relative to the assets.
    #[doc(hidden)]
    pub fn set_model_paths(&mut self, change: impl Fn(&str) -> String) {
        for stage in &mut self.stages {
            if let LevelConfig::Dungeon(config) = &mut stage.settings.config {
                config
                    .room_models_mut()
                    .for_each(|it| it.file = change(&it.file));
                if let Some(furnishing) = config.furnishing() {
                    *config = config
                        .clone()
                        .with_furnishing(furnishing.with_model_paths(&change));
                }
            }
        }
    }
}
