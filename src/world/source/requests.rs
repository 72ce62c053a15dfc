//! Notices the components that a game puts on a maze entity to request a level.

use std::any::TypeId;

use bevy::{
    ecs::{component::ComponentId, system::entity_command::remove_by_id},
    prelude::*,
};

use super::{
    file::LevelHandle,
    run::{RunHandle, Runner},
};
use crate::{
    compat::{OnInsert, OnRemove},
    dungeon::{Dungeon, DungeonConfig, Furnishing, SpawnRules},
    endless::EndlessMaze,
    generate::MazeConfig,
    geometry::MazeLayout,
    grid::Maze,
    level::{LevelConfig, RunConfig},
    tiling::{TiledMaze, TilingConfig},
    world::{
        chunks::{announce::MazeProgress, chunk_map::ChunkMap},
        level::{
            content::SpawnPoints,
            phase::{Origin, PendingLevel, Phase},
            saved::SavedLevel,
            settings::Settings,
        },
        schedule::{BuildStage, Building},
        state::{action::Actions, dungeon::DungeonState, edit::Edits, seen::SeenCells},
    },
};

/// Makes an entity a maze. Every component that requests a level requires it.
#[derive(Component, Default)]
#[require(Transform, MazeLayout, MazeProgress, SpawnPoints, DungeonState)]
#[require(Phase, Requests, ChunkMap, Edits, Actions, SeenCells)]
pub(crate) struct MazeRoot;

/// What a maze entity remembers of the game's requests, so that each is handled once.
#[derive(Component, Default)]
pub(crate) struct Requests {
    pub(super) inserted: InsertedParts,
    /// The configs and file handles on the entity, in order of insertion. Only the last counts.
    sources: Vec<ComponentId>,
    /// Whether a part of the level may differ from the installed one.
    pub(super) written: bool,
    /// The entity's settings when they were last tried, whether or not they worked.
    pub(super) settings: Settings,
    /// The same for its spawn rules.
    pub(super) rules: SpawnRules,
    /// The same for its furnishing.
    pub(super) furnishing: Option<Furnishing>,
    /// The entity's own layout, while the component holds one that came with the level.
    pub(super) own_layout: Option<MazeLayout>,
    /// A level that failed only because of the settings. It is retried when they change.
    pub(super) refused: Option<PendingLevel>,
}

/// The parts of a level that the game inserted this frame. They belong to a grid inserted with them.
#[derive(Clone, Copy, Default)]
pub(super) struct InsertedParts {
    pub(super) dungeon: bool,
    pub(super) state: bool,
    pub(super) points: bool,
}

pub(in crate::world) fn plugin(app: &mut App) {
    let [maze, tiled] = [TypeId::of::<Maze>(), TypeId::of::<TiledMaze>()];
    add_source::<MazeConfig>(app, vec![maze], generate);
    add_source::<DungeonConfig>(app, vec![maze], generate);
    add_source::<TilingConfig>(app, vec![tiled], generate);
    add_source::<LevelHandle>(app, vec![maze, tiled], |_| PendingLevel::Loading);
    add_source::<RunConfig>(app, Vec::new(), |_| PendingLevel::OfRun(None));
    add_source::<RunHandle>(app, Vec::new(), |_| PendingLevel::OfRun(None));
    app.register_required_components::<RunConfig, Runner>()
        .register_required_components::<RunHandle, Runner>();
    add_grid::<Maze>(app);
    add_grid::<TiledMaze>(app);
    add_grid::<EndlessMaze>(app);
    on_insert::<Dungeon>(app, |it, _| it.inserted.dungeon = true);
    on_insert::<DungeonState>(app, |it, _| it.inserted.state = true);
    on_insert::<SpawnPoints>(app, |it, _| it.inserted.points = true);
    on_insert::<MazeLayout>(app, |it, _| it.own_layout = None);
}

fn generate(config: &(impl Clone + Into<LevelConfig>)) -> PendingLevel {
    PendingLevel::Requested(Box::new(config.clone().into()))
}

/// Registers a component that describes how to make a level, and the grid types that it `makes`.
fn add_source<C: Component>(app: &mut App, makes: Vec<TypeId>, request: fn(&C) -> PendingLevel) {
    let id = app.world_mut().register_component::<C>();
    app.add_observer(
        move |removal: OnRemove<C>, mut mazes: Query<&mut Requests>| {
            if let Ok(mut it) = mazes.get_mut(removal.entity) {
                it.sources.retain(|&other| other != id);
            }
        },
    );
    on_insert::<C>(app, move |it, phase| {
        it.sources.retain(|&other| other != id);
        it.sources.push(id);
        // A source overrides a level that was handed over before it, unless it could have made
        // that level: a scene inserts a grid and its config one by one, in any order.
        if !matches!(phase, Phase::Waiting(PendingLevel::Inserted(grid), _) if makes.contains(grid))
        {
            phase.drop_given_level();
        }
    });
    let watch =
        move |mut commands: Commands,
              mazes: Query<(Entity, &C, &mut Phase, &Requests), Changed<C>>| {
            for (entity, source, mut phase, requests) in mazes {
                if requests.sources.last() == Some(&id) {
                    requests.remove_sources(&mut commands.entity(entity), 1);
                    if !phase.has_given_level() {
                        phase.wait_for(request(source));
                    }
                }
            }
        };
    let stage = BuildStage::ReadSources;
    app.register_required_components::<C, MazeRoot>()
        .add_systems(Building, watch.in_set(stage).ambiguous_with(stage));
}

/// Registers a component that holds a level's walls.
fn add_grid<C: Component>(app: &mut App) {
    let record = |insert: OnInsert<C>, mut mazes: Query<(&mut Phase, &mut Edits, &mut Actions)>| {
        if let Ok((mut phase, mut edits, mut actions)) = mazes.get_mut(insert.entity) {
            phase.wait_for(PendingLevel::Inserted(TypeId::of::<C>()));
            edits.defer();
            actions.defer();
        }
    };
    app.register_required_components::<C, MazeRoot>()
        .add_observer(record);
}

fn on_insert<C: Component>(
    app: &mut App,
    record: impl Fn(&mut Requests, &mut Phase) + Send + Sync + 'static,
) {
    app.add_observer(
        move |insert: OnInsert<C>, mut mazes: Query<(&mut Requests, &mut Phase)>| {
            if let Ok((mut requests, mut phase)) = mazes.get_mut(insert.entity) {
                record(&mut requests, &mut phase);
            }
        },
    );
}

impl Requests {
    /// Removes all configs and file handles from the entity, except the last `keep`.
    pub(super) fn remove_sources(&self, maze: &mut EntityCommands, keep: usize) {
        for &id in self.sources.iter().rev().skip(keep) {
            maze.queue_silenced(remove_by_id(id));
        }
    }
}

impl EntityCommand for SavedLevel {
    type Out = ();

    fn apply(self, mut maze: EntityWorldMut) {
        if let Some(mut phase) = maze.insert_if_new(MazeRoot).get_mut::<Phase>() {
            phase.wait_for(PendingLevel::Made(Origin::Restored, self.into()));
        }
    }
}
