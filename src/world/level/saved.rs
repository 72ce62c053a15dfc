use bevy::prelude::*;
use bevy_maze_core::migrate::Version;

use super::{
    content::SpawnPoints,
    new_level::{NewLevel, Origin},
    phase::{PendingLevel, Phase},
    root::MazeRoot,
};
use crate::{
    dungeon::Dungeon,
    geometry::MazeLayout,
    level::Grid,
    world::{
        play::{action::DungeonAction, edit::MazeEdit, seen::SeenCells, state::DungeonState},
        view::MazeView,
    },
};

/// A whole level in play: its walls as edited, its doors and keys, its spawn points, its layout,
/// what the minimaps have seen, the floor that shows in 2D, and the edits and actions that it has
/// yet to apply. Store it in any serde format.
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
/// [`MazeReady`](crate::world::MazeReady) then says `restored`, and not `new_level`. Edits and
/// actions that are sent in the frame of a restore are applied to the restored level, once it is ready.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedLevel {
    format: Version,
    grid: Grid,
    dungeon: Option<Dungeon>,
    state: DungeonState,
    points: SpawnPoints,
    layout: MazeLayout,
    seen: SeenCells,
    floor: Option<i32>,
    edits: Vec<MazeEdit>,
    actions: Vec<DungeonAction>,
}

bevy_maze_core::impl_versioned! {
    #[serde(deny_unknown_fields)]
    SavedLevel {
        format: Version,
        grid: Grid, dungeon: Option<Dungeon>, state: DungeonState, points: SpawnPoints,
        layout: MazeLayout, seen: SeenCells;
        since 3:
        #[serde(default)] floor: Option<i32> = None,
        #[serde(default)] edits: Vec<MazeEdit> = Vec::new(),
        #[serde(default)] actions: Vec<DungeonAction> = Vec::new()
    }
}

impl SavedLevel {
    pub(in crate::world) fn new(maze: &MazeView) -> Self {
        let (level, edits, actions) = (maze.level, maze.edits.to_vec(), maze.actions.to_vec());
        let has_floors = level.plane.is_some() && level.bounds().is_some_and(|it| it.floors > 1);
        Self {
            format: Version::CURRENT,
            grid: level.grid.clone(),
            dungeon: level.dungeon.clone(),
            state: level.state.clone(),
            points: level.points.clone(),
            layout: level.given_layout,
            seen: maze.seen.clone(),
            floor: has_floors.then_some(level.shown_floor),
            edits,
            actions,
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
            floor: self.floor,
            edits: self.edits,
            actions: self.actions,
            ..NewLevel::new(Origin::Restored, self.grid)
        };
        if let Some(mut phase) = maze.insert_if_new(MazeRoot).get_mut::<Phase>() {
            phase.wait_for(PendingLevel::Restored(level.into()));
        }
    }
}
