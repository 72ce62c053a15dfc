use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{
    content::SpawnPoints,
    grid::Grid,
    installed::InstalledLevel,
    new_level::{NewLevel, Origin},
    phase::{PendingLevel, Phase},
    root::MazeRoot,
};
use crate::{
    dungeon::Dungeon,
    geometry::MazeLayout,
    world::play::{seen::SeenCells, state::DungeonState},
};

/// The newest version of its stored form.
const FORMAT: u32 = 2;

/// A whole level in play: its walls as edited, its doors and keys, its spawn points, its layout,
/// and what the minimaps have seen. Store it in any serde format.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::{prelude::*, world::SavedLevel};
/// #[derive(Resource)]
/// struct Slot(SavedLevel);
///
/// fn save(mazes: Mazes, mut commands: Commands) {
///     if let Some(maze) = mazes.main() {
///         commands.insert_resource(Slot(maze.save()));
///     }
/// }
///
/// fn load(slot: Res<Slot>, mut generator: ResMut<MazeGenerator>) {
///     generator.restore(slot.0.clone());
/// }
/// ```
///
/// For any other maze it is a command: `commands.entity(maze).queue(saved)`.
/// [`MazeReady`](crate::world::MazeReady) then says `restored`, and not `new_level`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedLevel {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    grid: Grid,
    dungeon: Option<Dungeon>,
    state: DungeonState,
    points: SpawnPoints,
    layout: MazeLayout,
    seen: SeenCells,
}

fn known_format<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        known @ 1..=FORMAT => Ok(known),
        other => Err(D::Error::custom(format!(
            "the saved level has format {other}, and this bevy_maze reads up to format {FORMAT}"
        ))),
    }
}

/// Whether a level has anything that a reader of format 1 does not know.
fn needs_format_2(level: &InstalledLevel) -> bool {
    level.state.needs_format_2()
        || level.grid.tiled().is_some()
        || level.dungeon.as_ref().is_some_and(Dungeon::needs_format_2)
        || level.points.iter().any(|point| point.pose.is_some())
}

impl SavedLevel {
    pub(in crate::world) fn new(level: &InstalledLevel, seen: &SeenCells) -> Self {
        Self {
            format: if needs_format_2(level) { 2 } else { 1 },
            grid: level.grid.clone(),
            dungeon: level.dungeon.clone(),
            state: level.state.clone(),
            points: level.points.clone(),
            layout: level.given_layout,
            seen: seen.clone(),
        }
    }
}

impl EntityCommand for SavedLevel {
    type Out = ();

    fn apply(self, mut maze: EntityWorldMut) {
        let level = NewLevel {
            dungeon: self.dungeon,
            state: self.state,
            points: Some(self.points),
            layout: Some(self.layout),
            seen: self.seen,
            ..NewLevel::new(Origin::Restored, self.grid)
        };
        if let Some(mut phase) = maze.insert_if_new(MazeRoot).get_mut::<Phase>() {
            phase.wait_for(PendingLevel::Restored(level.into()));
        }
    }
}
