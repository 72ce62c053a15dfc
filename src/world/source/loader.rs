//! Level files as Bevy assets.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::{
    asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext, io::Reader},
    prelude::*,
};

use crate::{
    format::{MAX_FILE_BYTES, ReadOptions},
    grid::MazeError,
    level::Level,
};

/// Bevy picks it by the handle's type, whatever the file is called. Folders and the asset processor
/// go by extension, and it claims only its own, so a `.png` still loads as an image.
#[derive(TypePath)]
#[type_path = "bevy_maze::world::asset"]
pub(in crate::world) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = ReadOptions;
    type Error = MazeError;

    fn extensions(&self) -> &[&str] {
        &[
            "maze.ron",
            "maze.json",
            "maze.txt",
            "maze.csv",
            "maze.map",
            "maze.png",
            "maze.jpg",
            "maze.tmj",
            "maze.tmx",
        ]
    }

    async fn load(
        &self,
        reader: &mut dyn Reader,
        options: &ReadOptions,
        context: &mut LoadContext<'_>,
    ) -> Result<Level, MazeError> {
        let mut bytes = Vec::new();
        let mut limited = reader.take(MAX_FILE_BYTES as u64 + 1);
        let read = limited.read_to_end(&mut bytes).await;
        read.map_err(MazeError::file)?;
        let options = options.for_path(context.path().path());
        // The reader cannot wait for a file, so it runs again once those that it asked for are here.
        let mut linked = BTreeMap::<PathBuf, Result<Vec<u8>, MazeError>>::new();
        let level = loop {
            let mut missing = Vec::new();
            let level = Level::read_linked(&bytes, &options, &mut |name| {
                linked.get(name).cloned().unwrap_or_else(|| {
                    missing.push(name.to_owned());
                    Err(MazeError::Cancelled)
                })
            });
            if missing.is_empty() {
                break level?;
            }
            for name in missing {
                let file = read_beside(context, &name).await;
                linked.insert(name, file);
            }
        };
        for warning in &level.warnings {
            warn!("{warning}, in {}", context.path());
        }
        Ok(level)
    }
}

/// The bytes of a file that the asset names. Saving that file reloads the asset.
async fn read_beside(context: &mut LoadContext<'_>, name: &Path) -> Result<Vec<u8>, MazeError> {
    let path = context.path().resolve_embed(&AssetPath::from_path(name));
    if name.has_root() || path.is_unapproved() {
        let reason = "an asset must name it by a relative path that stays among the assets";
        return Err(MazeError::file(reason));
    }
    let bytes = context.read_asset_bytes(path).await;
    bytes.map_err(MazeError::file)
}
