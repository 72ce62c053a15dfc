use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{
    content::SpawnPoints,
    installed::InstalledLevel,
    new_level::{NewLevel, Origin},
    phase::{PendingLevel, Phase},
    root::MazeRoot,
};
use crate::{
    dungeon::{Dungeon, impl_stored},
    geometry::MazeLayout,
    level::Grid,
    world::{
        play::{action::DungeonAction, edit::MazeEdit, seen::SeenCells, state::DungeonState},
        view::MazeView,
    },
};

/// The newest version of its stored form.
const FORMAT: u32 = 3;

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
    format: Format,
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

impl_stored! {
    #[serde(deny_unknown_fields)]
    SavedLevel {
        format: Format = Format::MARKER,
        grid: Grid, dungeon: Option<Dungeon>, state: DungeonState, points: SpawnPoints,
        layout: MazeLayout, seen: SeenCells;
        #[serde(default)] floor: Option<i32> = None,
        #[serde(default)] edits: Vec<MazeEdit> = Vec::new(),
        #[serde(default)] actions: Vec<DungeonAction> = Vec::new(),
    } => Self { format, grid, dungeon, state, points, layout, seen, floor, edits, actions }
}

/// The version of a save. It is read first, so a newer one is refused before anything else is misread.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
struct Format(u32);

impl Format {
    /// In a binary form, it comes before the version of a save that has the fields of format 3.
    const MARKER: Self = Self(u32::MAX);
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let is_binary = !input.is_human_readable();
        match Self(u32::deserialize(input)?) {
            known @ Self(1..=FORMAT) => Ok(known),
            Self::MARKER if is_binary => Ok(Self::MARKER),
            Self(other) => Err(D::Error::custom(format!(
                "the saved level has format {other}, and this bevy_maze reads up to format {FORMAT}"
            ))),
        }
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
    pub(in crate::world) fn new(maze: &MazeView) -> Self {
        let (level, edits, actions) = (maze.level, maze.edits.to_vec(), maze.actions.to_vec());
        let has_floors = level.plane.is_some() && level.bounds().is_some_and(|it| it.floors > 1);
        let format = match has_floors || !edits.is_empty() || !actions.is_empty() {
            true => 3,
            false => 1 + u32::from(needs_format_2(level)),
        };
        Self {
            format: Format(format),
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
