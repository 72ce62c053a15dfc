//! Rooms that an artist has modelled. `docs/modelled-rooms.md` describes them.
//!
//! 1. `geometry` is what was read from the file: solid triangles and markers.
//! 2. `raster` turns the triangles into a heightfield.
//! 3. `floor_plan` finds the doorways on it for one layout, and proves that they are joined.
//! 4. `pool` draws the models of a level, and gives each to the generator as a room template.
//! 5. `placed` is a floor plan in one room of a level.

mod check;
pub(crate) mod floor_plan;
pub(crate) mod geometry;
pub(crate) mod placed;
mod pool;
mod raster;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::{floor_plan::FloorPlan, geometry::ModelGeometry};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{grid::MazeError, layout::MazeLayout, optional};

/// A room that is modelled in a glTF file. Its size, floor and doorways come from its geometry.
///
/// The models of one kind are a pool. If the dungeon has a [`RoomKind`](super::RoomKind) of that
/// name, its rooms are drawn from the pool. Otherwise each model adds one room.
///
/// ```no_run
/// use bevy_maze_core::prelude::*;
///
/// let hall = RoomModel::open("hall", "assets/rooms/hall.glb")?;
/// let (maze, dungeon) = DungeonConfig::keep(24, 24).with_room_model(hall).generate()?;
/// # Ok::<(), MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Clone, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::model")]
#[serde(deny_unknown_fields)]
pub struct RoomModel {
    kind: String,
    pub(crate) file: String,
    #[serde(default = "one")]
    weight: u32,
    #[serde(default, deserialize_with = "optional::deserialize")]
    least: Option<u32>,
    #[serde(default, deserialize_with = "optional::deserialize")]
    most: Option<u32>,
    #[serde(default)]
    pub(crate) furnish: bool,
    /// `None` until the file has been read.
    #[serde(skip)]
    pub(crate) geometry: Option<ModelGeometry>,
}

fn one() -> u32 {
    1
}

impl RoomModel {
    /// A model for a game, which loads `file` from its assets, and again when that is hot reloaded.
    ///
    /// Without an `App`, use [`open`](Self::open).
    pub fn new(kind: impl Into<String>, file: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            file: file.into(),
            weight: one(),
            least: None,
            most: None,
            furnish: false,
            geometry: None,
        }
    }

    /// Sets its relative chance among the models of its kind. The default is 1.
    pub fn with_weight(self, weight: u32) -> Self {
        Self { weight, ..self }
    }

    /// Sets the least number of rooms that have this model.
    pub fn with_least(self, rooms: u32) -> Self {
        Self {
            least: Some(rooms),
            ..self
        }
    }

    /// Sets the greatest number of rooms that have this model.
    pub fn with_most(self, rooms: u32) -> Self {
        Self {
            most: Some(rooms),
            ..self
        }
    }

    /// Furnishes its rooms, as a `furnish` marker in the file does.
    pub fn furnished(self) -> Self {
        Self {
            furnish: true,
            ..self
        }
    }

    /// The kind of its rooms.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The path of its file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Checks that it lies on a layout's grid, and that the layout's body gets from each doorway to
    /// every other, and to every marker.
    pub fn check(&self, layout: &MazeLayout) -> Result<(), MazeError> {
        self.plan(layout).map(drop)
    }

    /// The same model for rooms of another kind. Its file is not read again.
    pub fn with_kind(self, kind: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            ..self
        }
    }

    #[doc(hidden)]
    pub fn is_read(&self) -> bool {
        self.geometry.is_some()
    }

    #[doc(hidden)]
    pub fn set_geometry(&mut self, geometry: ModelGeometry) {
        self.geometry = Some(geometry);
    }

    #[doc(hidden)]
    pub fn set_file(&mut self, file: String) {
        self.file = file;
    }

    /// The most rooms that it adds, if no room kind says.
    pub(crate) fn most_rooms(&self) -> u32 {
        self.most.or(self.least).unwrap_or(1).max(1)
    }

    pub(crate) fn geometry(&self) -> Result<&ModelGeometry, MazeError> {
        let reason =
            "it has not been read: use `RoomModel::open`, or open the level's file by its path";
        (self.geometry.as_ref()).ok_or_else(|| in_model(&self.file)(MazeError::file(reason)))
    }

    pub(crate) fn plan(&self, layout: &MazeLayout) -> Result<Arc<FloorPlan>, MazeError> {
        self.geometry()?
            .proved_plan(layout)
            .map_err(in_model(&self.file))
    }
}

/// Puts a model's name before an error.
pub(crate) fn in_model(file: &str) -> impl Fn(MazeError) -> MazeError {
    move |error| error.within(format_args!("the room model {file:?}"))
}
