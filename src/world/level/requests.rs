//! What a game has put on a maze entity.

use bevy::prelude::*;

use super::{
    content::SpawnPoints,
    grid::GridKind,
    phase::{PendingLevel, Phase},
    recipe::Recipe,
    settings::{Settings, same},
};
use crate::{
    dungeon::{Dungeon, SpawnRules},
    endless::EndlessMaze,
    geometry::MazeLayout,
    grid::Maze,
    tiling::TiledMaze,
    world::play::state::DungeonState,
};

/// What a maze entity remembers of the game's requests, so that each is answered once.
#[derive(Component, Default)]
pub(crate) struct Requests {
    pub(super) inserted: InsertedParts,
    /// Whether a part of the level has been written to since it was compared with the installed one.
    pub(super) written: bool,
    /// The entity's settings when they were last tried, whether or not they worked.
    pub(super) settings: Settings,
    /// The same for its spawn rules.
    pub(super) rules: SpawnRules,
    /// The entity's own layout, while the component shows one that came with the level.
    pub(super) own_layout: Option<MazeLayout>,
    /// A level that only the settings stood in the way of. It is installed once they are mended.
    pub(super) refused: Option<Recipe>,
}

/// The parts of a level that the game inserted this frame. They belong to a grid inserted with them.
#[derive(Clone, Copy, Default)]
pub(super) struct InsertedParts {
    pub(super) dungeon: bool,
    pub(super) state: bool,
    pub(super) points: bool,
}

pub(in crate::world) fn observe_inserts(app: &mut App) {
    on_insert::<Maze>(app, |phase, _| {
        phase.wait_for(PendingLevel::Inserted(GridKind::Maze))
    });
    on_insert::<TiledMaze>(app, |phase, _| {
        phase.wait_for(PendingLevel::Inserted(GridKind::Tiled))
    });
    on_insert::<EndlessMaze>(app, |phase, _| {
        phase.wait_for(PendingLevel::Inserted(GridKind::Endless))
    });
    on_insert::<Dungeon>(app, |_, requests| requests.inserted.dungeon = true);
    on_insert::<DungeonState>(app, |_, requests| requests.inserted.state = true);
    on_insert::<SpawnPoints>(app, |_, requests| requests.inserted.points = true);
    on_insert::<MazeLayout>(app, |_, requests| requests.own_layout = None);
}

fn on_insert<C: Component>(app: &mut App, note: fn(&mut Phase, &mut Requests)) {
    app.add_observer(
        move |insert: On<Insert, C>, mut mazes: Query<(&mut Phase, &mut Requests)>| {
            if let Ok((mut phase, mut requests)) = mazes.get_mut(insert.entity) {
                note(&mut phase, &mut requests);
            }
        },
    );
}

impl Requests {
    /// Whether these are the rules that were last tried.
    pub(super) fn has_tried(&self, rules: Option<&SpawnRules>) -> bool {
        rules.map_or(self.rules.is_empty(), |rules| same(rules, &self.rules))
    }
}
