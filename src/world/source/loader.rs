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
    format::{Linked, MAX_FILE_BYTES, ReadOptions},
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
        let options = options.for_path(context.path().path());
        let read = |bytes: &[u8], linked: Linked| Level::read_linked(bytes, &options, linked);
        let mut level = read_linked(reader, context, read).await?;
        level.set_model_paths(|name| asset_path(context, name.as_ref()).to_string());
        for warning in &level.warnings {
            warn!("{warning}, in {}", context.path());
        }
        Ok(level)
    }
}

/// Reads an asset that may name other files.
pub(super) async fn read_linked<T>(
    reader: &mut dyn Reader,
    context: &mut LoadContext<'_>,
    read: impl Fn(&[u8], Linked) -> Result<T, MazeError>,
) -> Result<T, MazeError> {
    let (mut bytes, mut limited) = (Vec::new(), reader.take(MAX_FILE_BYTES as u64 + 1));
    (limited.read_to_end(&mut bytes).await).map_err(MazeError::file)?;
    // `read` cannot wait for a file, so it runs again once those that it asked for are here.
    let mut linked = BTreeMap::<PathBuf, Result<Vec<u8>, MazeError>>::new();
    loop {
        let mut missing = Vec::new();
        let asset = read(&bytes, &mut |name| {
            linked.get(name).cloned().unwrap_or_else(|| {
                missing.push(name.to_owned());
                Err(MazeError::Cancelled)
            })
        });
        if missing.is_empty() {
            return asset;
        }
        for name in missing {
            let file = read_beside(context, &name).await;
            linked.insert(name, file);
        }
    }
}

/// The path among the assets of a file that the asset names.
pub(super) fn asset_path(context: &LoadContext, name: &Path) -> AssetPath<'static> {
    context.path().resolve_embed(&AssetPath::from_path(name))
}

/// The bytes of a file that the asset names. Saving that file reloads the asset.
async fn read_beside(context: &mut LoadContext<'_>, name: &Path) -> Result<Vec<u8>, MazeError> {
    let path = asset_path(context, name);
    if name.has_root() || path.is_unapproved() {
        let reason = "an asset must name it by a relative path that stays among the assets";
        return Err(MazeError::file(reason));
    }
    let bytes = context.read_asset_bytes(path).await;
    bytes.map_err(MazeError::file)
}
