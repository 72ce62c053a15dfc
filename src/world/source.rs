//! From settings or a level file to a `Maze` component, in the background if it is large.

use std::sync::Arc;

use bevy::{
    ecs::query::QueryData,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready},
};

use super::{
    DungeonState, LevelHandle, SpawnPoints, Streaming,
    events::fail_build,
    streaming::{SMALL_CHUNKS, Settings},
};
use crate::{
    dungeon::{DungeonConfig, SpawnRules},
    endless::EndlessMaze,
    format::Level,
    generate::MazeConfig,
    geometry::{ChunkId, MazeLayout},
    grid::{Maze, MazeError, MazeSize},
};

/// Which kind of grid was put on an entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Maze,
    Endless,
}

/// What a maze entity is waiting for.
#[derive(Component, Default)]
pub(crate) struct Intake {
    /// A grid that was inserted and not yet adopted.
    pub(super) arrival: Option<Arrival>,
    /// The settings that were last tried, whether or not they worked.
    pub(super) tried: Settings,
    /// Whether the spawn rules changed since points were last placed.
    pub(super) new_rules: bool,
    /// Whether a level file is on its way.
    pub(super) loading: bool,
    /// Whether the level file could not be read, so that it is taken up once it can.
    pub(super) load_failed: bool,
    /// A level file that has come.
    pub(super) loaded: Option<Level>,
    task: Option<Task<Made>>,
    /// A recipe that only the layout or streaming stood in the way of.
    refused: Option<Recipe>,
    recipe: Option<Recipe>,
}

impl Intake {
    pub(super) fn is_busy(&self) -> bool {
        self.loading || self.task.is_some()
    }

    fn cancel(&mut self) {
        (self.task, self.recipe, self.refused) = (None, None, None);
    }
}

#[derive(Clone)]
enum Recipe {
    Maze(MazeConfig),
    Dungeon(DungeonConfig),
    Level(Arc<Level>),
}

impl Recipe {
    /// The size that it will have, if its own settings can work.
    fn size(&self) -> Result<MazeSize, MazeError> {
        match self {
            Self::Maze(config) => config.check().map(|()| config.size()),
            Self::Dungeon(config) => config.check().map(|()| config.size()),
            Self::Level(level) => Ok(level.maze.size()),
        }
    }

    /// A level file's own layout goes before the entity's.
    fn settings(&self, own: Settings) -> Settings {
        match self {
            Self::Level(level) => Settings {
                layout: level.layout.unwrap_or(own.layout),
                ..own
            },
            _ => own,
        }
    }

    fn make(&self, rules: &SpawnRules) -> Made {
        let level: Level = match self {
            Self::Maze(config) => config.generate()?.into(),
            Self::Dungeon(config) => config.generate()?.into(),
            Self::Level(level) => Level::clone(level),
        };
        let rules = if level.spawns.is_empty() {
            rules
        } else {
            &level.spawns
        };
        let points = rules.place(&level.maze, level.dungeon.as_ref())?;
        Ok((level, SpawnPoints(points)))
    }
}

pub(super) fn note_maze(insert: On<Insert, Maze>, mut intakes: Query<&mut Intake>) {
    if let Ok(mut intake) = intakes.get_mut(insert.entity) {
        intake.arrival = Some(Arrival::Maze);
    }
}

pub(super) fn note_endless(insert: On<Insert, EndlessMaze>, mut intakes: Query<&mut Intake>) {
    if let Ok(mut intake) = intakes.get_mut(insert.entity) {
        intake.arrival = Some(Arrival::Endless);
    }
}

#[derive(QueryData)]
pub(super) struct Sources {
    maze: Option<Ref<'static, MazeConfig>>,
    dungeon: Option<Ref<'static, DungeonConfig>>,
    handle: Option<Ref<'static, LevelHandle>>,
    rules: Option<Ref<'static, SpawnRules>>,
    layout: &'static MazeLayout,
    streaming: Option<&'static Streaming>,
}

pub(super) fn generate(
    mut commands: Commands,
    mut mazes: Query<(Entity, &mut Intake, Sources)>,
    mut removed_rules: RemovedComponents<SpawnRules>,
) {
    let removed_rules: Vec<Entity> = removed_rules.read().collect();
    for (entity, mut intake, sources) in &mut mazes {
        intake.new_rules |=
            sources.rules.as_ref().is_some_and(Ref::is_changed) || removed_rules.contains(&entity);
        let settings = Settings::new(sources.layout, sources.streaming);
        let asked = request(
            &mut commands.entity(entity),
            &mut intake,
            &sources,
            &settings,
        );
        let outcome = match asked {
            Some(recipe) => {
                let rules = sources.rules.as_deref().cloned().unwrap_or_default();
                start(&mut intake, recipe, rules, settings)
            }
            None => Ok(intake.task.as_mut().and_then(check_ready)),
        };
        let outcome = outcome.and_then(|made| {
            made.map_or(Ok(()), |made| {
                finish(&mut commands.entity(entity), &mut intake, made, settings)
            })
        });
        if let Err(error) = outcome {
            fail_build(&mut commands, entity, error);
        }
    }
}

/// What is newly asked for. An entity has one source: the last put on it removes the others.
fn request(
    maze: &mut EntityCommands,
    intake: &mut Intake,
    sources: &SourcesItem,
    settings: &Settings,
) -> Option<Recipe> {
    intake.loading &= sources.handle.is_some();
    if let Some(arrival) = intake.arrival {
        // A grid put in by hand goes before settings that came with it, as from a saved game.
        intake.cancel();
        (intake.loading, intake.loaded) = (false, None);
        if arrival == Arrival::Endless {
            maze.try_remove::<(MazeConfig, DungeonConfig, LevelHandle)>();
        }
        return None;
    }
    if let Some(config) = sources.maze.as_ref().filter(|config| config.is_changed()) {
        maze.try_remove::<(DungeonConfig, LevelHandle)>();
        return Some(Recipe::Maze(MazeConfig::clone(config)));
    }
    if let Some(config) = sources
        .dungeon
        .as_ref()
        .filter(|config| config.is_changed())
    {
        maze.try_remove::<(MazeConfig, LevelHandle)>();
        return Some(Recipe::Dungeon(DungeonConfig::clone(config)));
    }
    if sources.handle.as_ref().is_some_and(Ref::is_changed) {
        maze.try_remove::<(MazeConfig, DungeonConfig)>();
        intake.cancel();
    }
    let loaded = intake
        .loaded
        .take()
        .map(|level| Recipe::Level(level.into()));
    loaded.or_else(|| intake.refused.take_if(|_| !settings.same(&intake.tried)))
}

type Made = Result<(Level, SpawnPoints), MazeError>;

/// Makes a small level now, and sends a large one to a task. Dropping the old task cancels it.
fn start(
    intake: &mut Intake,
    recipe: Recipe,
    rules: SpawnRules,
    own: Settings,
) -> Result<Option<Made>, MazeError> {
    intake.cancel();
    intake.loading = false;
    let size = recipe.size()?;
    let settings = recipe.settings(own);
    let fits = settings
        .layout
        .check_body(false)
        .and_then(|()| settings.check_extent(Some(size)));
    if let Err(error) = fits {
        (intake.refused, intake.tried) = (Some(recipe), own);
        return Err(error);
    }
    intake.new_rules = false;
    intake.recipe = Some(recipe.clone());
    if ChunkId::count(size) <= SMALL_CHUNKS {
        return Ok(Some(recipe.make(&rules)));
    }
    let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
    intake.task = Some(pool.spawn(async move { recipe.make(&rules) }));
    Ok(None)
}

/// Inserts a level as a user would, unless it cannot be built: then the old one stays.
fn finish(
    maze: &mut EntityCommands,
    intake: &mut Intake,
    made: Made,
    own: Settings,
) -> Result<(), MazeError> {
    let recipe = intake.recipe.take();
    intake.task = None;
    let (level, points) = made?;
    let settings = recipe.as_ref().map_or(own, |recipe| recipe.settings(own));
    if let Err(error) = settings.check(&level.maze) {
        (intake.refused, intake.tried) = (recipe, own);
        return Err(error);
    }
    if let Some(dungeon) = level.dungeon {
        maze.try_insert(dungeon);
    }
    if let Some(layout) = level.layout {
        maze.try_insert(layout);
    }
    maze.try_insert((level.maze, points, DungeonState::default()));
    Ok(())
}
