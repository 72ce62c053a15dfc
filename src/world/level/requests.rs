//! What a game has put on a maze entity.

use bevy::prelude::*;

use super::{
    content::SpawnPoints,
    file::LevelHandle,
    phase::{GridKind, PendingLevel, Phase},
    recipe::Recipe,
    settings::{Settings, same},
};
use crate::{
    dungeon::{Dungeon, DungeonConfig, SpawnRules},
    endless::EndlessMaze,
    generate::MazeConfig,
    geometry::MazeLayout,
    grid::Maze,
    tiling::{TiledMaze, TilingConfig},
    world::play::{action::Actions, edit::Edits, state::DungeonState},
};

/// What a maze entity remembers of the game's requests, so that each is answered once.
#[derive(Component, Default)]
pub(crate) struct Requests {
    pub(super) inserted: InsertedParts,
    /// The source that was inserted last, of those inserted in this frame.
    pub(super) source: Option<SourceKind>,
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

/// A component that a level is made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SourceKind {
    Maze,
    Dungeon,
    Tiling,
    File,
}

pub(in crate::world) fn observe_inserts(app: &mut App) {
    on_grid::<Maze>(app, GridKind::Maze);
    on_grid::<TiledMaze>(app, GridKind::Tiled);
    on_grid::<EndlessMaze>(app, GridKind::Endless);
    on_insert::<MazeConfig>(app, |phase, it| it.note(SourceKind::Maze, phase));
    on_insert::<DungeonConfig>(app, |phase, it| it.note(SourceKind::Dungeon, phase));
    on_insert::<TilingConfig>(app, |phase, it| it.note(SourceKind::Tiling, phase));
    on_insert::<LevelHandle>(app, |phase, it| it.note(SourceKind::File, phase));
    on_insert::<Dungeon>(app, |_, requests| requests.inserted.dungeon = true);
    on_insert::<DungeonState>(app, |_, requests| requests.inserted.state = true);
    on_insert::<SpawnPoints>(app, |_, requests| requests.inserted.points = true);
    on_insert::<MazeLayout>(app, |_, requests| requests.own_layout = None);
}

fn on_grid<C: Component>(app: &mut App, kind: GridKind) {
    app.add_observer(
        move |insert: On<Insert, C>, mut mazes: Query<(&mut Phase, &mut Edits, &mut Actions)>| {
            if let Ok((mut phase, mut edits, mut actions)) = mazes.get_mut(insert.entity) {
                phase.wait_for(PendingLevel::Inserted(kind));
                edits.defer();
                actions.defer();
            }
        },
    );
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
    /// A source overrides a level that was handed over before it, unless it could have made that
    /// level: a scene inserts a grid and its settings one by one, in any order.
    fn note(&mut self, source: SourceKind, phase: &mut Phase) {
        self.source = Some(source);
        let is_its_own = match phase {
            Phase::Waiting(PendingLevel::Inserted(GridKind::Maze), _) => {
                source != SourceKind::Tiling
            }
            Phase::Waiting(PendingLevel::Inserted(GridKind::Tiled), _) => {
                matches!(source, SourceKind::Tiling | SourceKind::File)
            }
            _ => false,
        };
        if !is_its_own {
            phase.drop_given_level();
        }
    }

    /// Whether these are the rules that were last tried.
    pub(super) fn has_tried(&self, rules: Option<&SpawnRules>) -> bool {
        rules.map_or(self.rules.is_empty(), |rules| same(rules, &self.rules))
    }
}
