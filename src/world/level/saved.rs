use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{content::SpawnPoints, settings::Settings};
use crate::{
    dungeon::{Furnishing, SpawnRules},
    geometry::MazeLayout,
    grid::{Cell, MazeError},
    level::Level,
    world::state::{
        action::DungeonAction,
        dungeon::DungeonState,
        edit::MazeEdit,
        lamps::{LampId, SavedLamps},
        seen::SeenCells,
    },
};

/// A snapshot of a level in play, which you can store in any serde format.
///
/// It holds the edited walls, the state of doors, keys, props and lamps, the spawn points, the layout, the
/// explored cells, the shown floor in 2D, and any pending edits and actions. In a run it holds every level that has been visited. It shares the walls
/// and rooms with the running level, so making or cloning one is cheap.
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
/// To restore any other maze, use it as a command: `commands.entity(maze).queue(saved)`.
/// [`MazeReady`](crate::world::MazeReady) then has `restored` set instead of `new_level`. Edits and
/// actions sent in the same frame as a restore apply to the restored level, once it is ready.
// New levels are installed in this form too, with the default play state.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "stored::SavedLevel", into = "stored::SavedLevel")]
pub struct SavedLevel {
    pub(crate) level: Arc<Level>,
    pub(crate) play: PlayState,
}

/// What a maze entity keeps beside its [`Level`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PlayState {
    pub(crate) state: DungeonState,
    /// `None` until they are placed.
    pub(crate) points: Option<SpawnPoints>,
    pub(crate) seen: SeenCells,
    /// The shown floor of a 2D level that has several.
    pub(crate) floor: Option<i32>,
    /// The commands that have not been applied yet.
    pub(crate) edits: Vec<MazeEdit>,
    pub(crate) actions: Vec<DungeonAction>,
    pub(crate) lamps: SavedLamps,
    pub(crate) run: Option<RunState>,
    /// Where players are put though the level is restored. It is not stored, and neither is the next.
    pub(crate) arrival: Option<Cell>,
    pub(crate) revisited: bool,
    /// Where a snapshot of a shared level lies among its changes. It is not stored.
    pub(crate) stamp: Option<Stamp>,
}

/// How far a run has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunState {
    pub(crate) seed: u64,
    pub(crate) depth: u32,
    /// The other levels as they were left, by depth.
    pub(crate) visited: BTreeMap<u32, SavedLevel>,
}

/// Says which level a change is for, and how many changes came before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    /// The checksum that the level began with.
    pub(crate) level: u64,
    pub(crate) number: u64,
}

/// A level that has not been played yet.
impl From<Level> for SavedLevel {
    fn from(mut level: Level) -> Self {
        level.share();
        let (level, play) = (Arc::new(level), PlayState::default());
        Self { level, play }
    }
}

/// Compares what is stored.
impl PartialEq for SavedLevel {
    fn eq(&self, other: &Self) -> bool {
        stored::SavedLevel::from(self.clone()) == other.clone().into()
    }
}

impl SavedLevel {
    /// Checks that the level's parts fit together, furnishes it for the entity's settings, and places
    /// its spawn points unless it has them. Its own spawn rules override `entity_rules`.
    pub(crate) fn complete(
        &mut self,
        own: Settings,
        entity_rules: &SpawnRules,
        furnishing: Option<&Furnishing>,
    ) -> Result<(), MazeError> {
        self.level.check_dungeon()?;
        self.play.lamps.check()?;
        self.furnish(
            &own.with_layout(self.level.layout).built_layout(),
            furnishing,
        )?;
        let level = &*self.level;
        match (&mut self.play.points, &level.dungeon) {
            (Some(points), Some(dungeon)) => dungeon.turn_spots(&mut points.0),
            (Some(_), None) => {}
            (points, _) => *points = Some(SpawnPoints(level.spawn_points_or(entity_rules)?)),
        }
        Ok(())
    }

    /// What is known of the old props goes with them, and spawn points make way for the new.
    fn furnish(
        &mut self,
        layout: &MazeLayout,
        furnishing: Option<&Furnishing>,
    ) -> Result<(), MazeError> {
        let Some((old, maze)) = self.level.dungeon.as_ref().zip(self.level.maze()) else {
            return Ok(());
        };
        let new = match furnishing.filter(|&it| old.furnishing() != Some(it)) {
            Some(furnishing) => old.furnished(maze, layout, furnishing)?,
            None => old.fitted(maze, layout)?,
        };
        if !new.has_props_of(old) {
            self.play.points = None;
            self.play.state.removed_props.clear();
            self.play
                .lamps
                .changed
                .retain(|it| matches!(it.0, LampId::Wall(_)));
            self.play
                .actions
                .retain(|it| !matches!(it, DungeonAction::RemoveProp(_)));
        }
        if new != *old {
            Arc::make_mut(&mut self.level).dungeon = Some(new);
        }
        Ok(())
    }
}

/// The serde form. It has the public type's name, which RON may spell out.
mod stored {
    use bevy_maze_core::migrate::Version;

    use super::*;
    use crate::{dungeon::Dungeon, level::Grid};

    #[derive(PartialEq)]
    pub(super) struct SavedLevel {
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
        lamps: SavedLamps,
        theme: Option<String>,
        run: Option<RunState>,
    }

    bevy_maze_core::impl_versioned! {
        #[serde(deny_unknown_fields)]
        SavedLevel {
            format: Version,
            grid: Grid, dungeon: Option<Dungeon>, state: DungeonState, points: SpawnPoints,
            layout: MazeLayout, seen: SeenCells;
            // Binary saves of format 2 have no tag, so any tagged save has these fields.
            since 2:
            #[serde(default)] floor: Option<i32> = None,
            #[serde(default)] edits: Vec<MazeEdit> = Vec::new(),
            #[serde(default)] actions: Vec<DungeonAction> = Vec::new();
            since 3:
            #[serde(default)] lamps: SavedLamps = SavedLamps::default(),
            #[serde(default)] theme: Option<String> = None,
            #[serde(default)] run: Option<RunState> = None
        }
    }

    impl From<super::SavedLevel> for SavedLevel {
        fn from(super::SavedLevel { level, play }: super::SavedLevel) -> Self {
            let level = Arc::unwrap_or_clone(level);
            Self {
                format: Version::CURRENT,
                grid: level.grid,
                dungeon: level.dungeon,
                state: play.state,
                points: play.points.unwrap_or_default(),
                layout: level.layout.unwrap_or_default(),
                seen: play.seen,
                floor: play.floor,
                edits: play.edits,
                actions: play.actions,
                lamps: play.lamps,
                theme: level.theme,
                run: play.run,
            }
        }
    }

    impl From<SavedLevel> for super::SavedLevel {
        fn from(stored: SavedLevel) -> Self {
            let mut level = Level::from(stored.grid);
            (level.dungeon, level.layout) = (stored.dungeon, Some(stored.layout));
            level.theme = stored.theme;
            let play = PlayState {
                state: stored.state,
                points: Some(stored.points),
                seen: stored.seen,
                floor: stored.floor,
                edits: stored.edits,
                actions: stored.actions,
                lamps: stored.lamps,
                run: stored.run,
                ..PlayState::default()
            };
            Self {
                play,
                ..level.into()
            }
        }
    }
}
