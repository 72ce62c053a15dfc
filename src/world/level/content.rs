//! A game's own entities in a level, and the spawn points for them.

use std::ops::Deref;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::dungeon::SpawnPoint;

/// Marks your own child of a maze entity, such as a pickup, as part of the current level.
///
/// The entity is despawned when a level is installed or restored. Other children stay. Its
/// `Transform` is in the maze's local space: see
/// [`MazeView::to_local`](crate::world::MazeView::to_local).
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::world::site"]
pub struct LevelContent;

/// All spawn points placed by a maze's [`SpawnRules`](crate::dungeon::SpawnRules) and room
/// templates, including those in chunks that are not streamed in. Inserted with a
/// [`Maze`](crate::grid::Maze), they override the rules.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[serde(transparent)]
#[type_path = "bevy_maze::world::site"]
pub struct SpawnPoints(pub(crate) Vec<SpawnPoint>);

impl Deref for SpawnPoints {
    type Target = [SpawnPoint];

    fn deref(&self) -> &[SpawnPoint] {
        &self.0
    }
}
