//! Opens the glTF files of modelled rooms.

#[cfg(feature = "models")]
mod nodes;
mod report;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

#[cfg(feature = "models")]
use self::nodes::read;
pub use self::report::RoomReport;
use super::{Linked, decode, read::open_linked};
use crate::{
    dungeon::{DungeonConfig, ModelGeometry, RoomModel, model::in_model},
    grid::MazeError,
};

impl RoomModel {
    /// Reads a `.glb` file, or a `.gltf` file and its buffers.
    ///
    /// A game draws the room from the same path among its assets, so it should use [`new`](Self::new).
    pub fn open(kind: impl Into<String>, path: impl AsRef<Path>) -> Result<Self, MazeError> {
        Self::open_listing(kind.into(), path.as_ref(), &mut Vec::new())
    }

    /// Like [`open`](Self::open), and adds each file that it reads to `files`.
    #[doc(hidden)]
    pub fn open_listing(
        kind: String,
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, MazeError> {
        let mut model = Self::new(kind, path.to_string_lossy());
        let geometry = open_linked(path, files, ModelGeometry::read_linked);
        model.geometry = Some(geometry.map_err(in_model(&model.file))?);
        Ok(model)
    }
}

impl ModelGeometry {
    pub fn read_linked(bytes: &[u8], linked: Linked) -> Result<Self, MazeError> {
        decode::check_length(bytes.len() as u64)?;
        read(bytes, Path::new("model"), linked)
    }
}

impl DungeonConfig {
    /// Reads each room model's file once.
    pub(super) fn read_models(&mut self, linked: Linked) -> Result<(), MazeError> {
        let (mut known, mut failure) = (BTreeMap::new(), None);
        // Every model is asked for before any error, since a game's loader fetches them together.
        for model in self.room_models_mut() {
            let file = Path::new(&model.file);
            let fresh = || linked(file).and_then(|bytes| read(&bytes, file, linked));
            match known.entry(model.file.clone()).or_insert_with(fresh) {
                Ok(geometry) => model.geometry = Some(geometry.clone()),
                Err(error) => {
                    _ = failure.get_or_insert_with(|| in_model(&model.file)(error.clone()))
                }
            }
        }
        failure.map_or(Ok(()), Err)
    }
}

#[cfg(not(feature = "models"))]
pub(super) fn models_are_off() -> MazeError {
    MazeError::file("it needs the cargo feature `models`, which is turned off")
}

#[cfg(not(feature = "models"))]
fn read(_: &[u8], _: &Path, _: Linked) -> Result<ModelGeometry, MazeError> {
    Err(models_are_off())
}
