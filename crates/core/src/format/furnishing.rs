//! The `.furnishing.ron` file, and the bounds of the glTF models that it names.

use std::path::{Path, PathBuf};

use bevy_math::Vec3;

use super::{Linked, decode, read::open_linked, settings::parse};
use crate::{
    dungeon::{Furnishing, furnishing::entries::Entries},
    grid::MazeError,
    level::Level,
};

impl Furnishing {
    /// Reads the text or the bytes of a `.furnishing.ron` file.
    ///
    /// It reads no model, so a prop that has one needs a `size`. [`open`](Self::open) measures them.
    pub fn from_ron(file: impl AsRef<[u8]>) -> Result<Self, MazeError> {
        let furnishing: Self = parse(file.as_ref())?;
        furnishing.check().map(|()| furnishing)
    }

    /// Reads a file, and measures the models that it names. Their paths are relative to the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MazeError> {
        Self::open_listing(path.as_ref(), &mut Vec::new())
    }

    /// Like [`open`](Self::open), and adds each file that it reads to `files`.
    #[doc(hidden)]
    pub fn open_listing(path: &Path, files: &mut Vec<PathBuf>) -> Result<Self, MazeError> {
        open_linked(path, files, Self::read_linked)
    }

    #[doc(hidden)]
    pub fn read_linked(bytes: &[u8], linked: Linked) -> Result<Self, MazeError> {
        decode::check_length(bytes.len() as u64)?;
        parse::<Self>(bytes)?.measured(linked)
    }

    pub(super) fn measured(&self, linked: Linked) -> Result<Self, MazeError> {
        let (mut entries, mut failure) = (self.entries().clone(), None);
        // Every model is asked for before any error, since a game's loader fetches them together.
        for (name, prop) in &mut entries.props {
            let Some(path) = &mut prop.model else {
                continue;
            };
            // Bevy names the scene, which is the one that is used in any case.
            path.truncate(path.trim_end_matches("#Scene0").len());
            match bounds(Path::new(path), linked) {
                Ok(bounds) => prop.bounds = Some(bounds),
                Err(error) => {
                    let place = format!("the model {path:?} of the prop {name:?} cannot be read");
                    failure.get_or_insert(error.within(place));
                }
            }
        }
        let measured = failure.map_or(Ok(Self::from(entries)), Err)?;
        measured.check().map(|()| measured)
    }

    /// With the path of each model changed, as from relative to its file to relative to the assets.
    #[doc(hidden)]
    pub fn with_model_paths(&self, change: impl Fn(&str) -> String) -> Self {
        let mut entries: Entries = self.entries().clone();
        for path in entries
            .props
            .values_mut()
            .filter_map(|it| it.model.as_mut())
        {
            *path = change(path);
        }
        entries.into()
    }
}

impl Level {
    /// As [`Furnishing::with_model_paths`], and for the models of its rooms too.
    #[doc(hidden)]
    pub fn set_model_paths(&mut self, change: impl Fn(&str) -> String) {
        let Some(dungeon) = &mut self.dungeon else {
            return;
        };
        let own = dungeon
            .furnishing()
            .filter(|it| **it != Furnishing::default());
        if own.is_some() || !dungeon.furniture().models.is_empty() {
            let mut furniture = dungeon.furniture().clone();
            furniture.furnish.0 = (furniture.furnish.0).map(|it| it.with_model_paths(&change));
            (furniture.models.iter_mut()).for_each(|it| it.file = change(&it.file));
            *dungeon = dungeon.with_furniture(dungeon.rooms().into(), furniture);
        }
    }
}

#[cfg(not(feature = "models"))]
fn bounds(_: &Path, _: Linked) -> Result<[Vec3; 2], MazeError> {
    Err(super::room_model::models_are_off())
}

/// The lowest and the highest corner of the first scene of a glTF file.
#[cfg(feature = "models")]
fn bounds(path: &Path, linked: Linked) -> Result<[Vec3; 2], MazeError> {
    use bevy_math::BVec3;
    use gltf::Semantic;

    use super::gltf_file::GltfFile;

    let file = GltfFile::read(&linked(path)?, path, linked)?;
    let [mut low, mut high] = [Vec3::INFINITY, Vec3::NEG_INFINITY];
    GltfFile::walk(file.document.scenes().next(), |node, place, ()| {
        let primitives = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
        for positions in primitives.filter_map(|it| it.get(&Semantic::Positions)) {
            let corner = |it: Option<_>| serde_json::from_value::<Vec3>(it.unwrap_or_default());
            let [min, max] = [positions.min(), positions.max()].map(corner);
            let (min, max) = (min.map_err(MazeError::file)?, max.map_err(MazeError::file)?);
            for bits in 0..8 {
                let is_far = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
                let point = place.transform_point3(Vec3::select(is_far, max, min));
                (low, high) = (low.min(point), high.max(point));
            }
        }
        Ok(())
    })?;
    let is_sound = low.is_finite() && high.is_finite();
    is_sound
        .then_some([low, high])
        .ok_or_else(|| MazeError::file("its first scene has no mesh of a finite size"))
}
