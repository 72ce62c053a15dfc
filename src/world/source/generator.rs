use std::any::TypeId;

use bevy::prelude::*;

use super::{file::LevelHandle, requests::MazeRoot, run::RunHandle};
use crate::{
    dungeon::DungeonConfig,
    endless::EndlessMaze,
    generate::MazeConfig,
    level::{Level, LevelConfig, RunConfig},
    tiling::TilingConfig,
    world::level::{installed::InstalledLevel, phase::Phase, saved::SavedLevel},
};

/// Where a [`MazeGenerator`] gets its level: any [`LevelConfig`], an [`EndlessMaze`], a [`RunConfig`], or the handle
/// of a [`Level`] or of a run. Each of these, and each variant's own config, converts into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MazeSource {
    /// Generate a maze of square cells.
    Maze(MazeConfig),
    /// Generate a dungeon.
    Dungeon(DungeonConfig),
    /// Stream an endless maze.
    Endless(EndlessMaze),
    /// Load a level file.
    Level(Handle<Level>),
    /// Generate a maze of hexagons, triangles or rings.
    Tiling(TilingConfig),
    /// Play a run of levels.
    Run(RunConfig),
    /// Play the run in a file.
    RunFile(Handle<RunConfig>),
}

macro_rules! impl_from {
    ($($variant:ident($source:ty)),*) => {$(
        impl From<$source> for MazeSource {
            fn from(source: $source) -> Self {
                Self::$variant(source)
            }
        }
    )*};
}

impl_from!(Maze(MazeConfig), Dungeon(DungeonConfig));
impl_from!(Tiling(TilingConfig), Endless(EndlessMaze));
impl_from!(Level(Handle<Level>));
impl_from!(Run(RunConfig), RunFile(Handle<RunConfig>));

impl From<LevelConfig> for MazeSource {
    fn from(config: LevelConfig) -> Self {
        match config {
            LevelConfig::Maze(config) => config.into(),
            LevelConfig::Dungeon(config) => config.into(),
            LevelConfig::Tiling(config) => config.into(),
        }
    }
}

/// Controls the app's main maze. Inserting this resource spawns a maze entity, and removing it
/// despawns the entity.
///
/// The generator only puts components on that entity. Read the maze through
/// [`Mazes`](crate::world::Mazes).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn first_level(mut commands: Commands) {
///     let layout = MazeLayout::default().with_roof(true);
///     commands.insert_resource(MazeGenerator::new(MazeConfig::new(11, 11)).with(layout));
/// }
///
/// fn next_level(_: On<ExitReached>, mut generator: ResMut<MazeGenerator>) {
///     generator.set_config(DungeonConfig::new(24, 24));
/// }
/// ```
#[derive(Resource)]
pub struct MazeGenerator {
    source: MazeSource,
    extras: Vec<Extra>,
    /// What has yet to be put on the entity.
    next: Option<Next>,
    /// Whether this resource has yet to take the entity over.
    fresh: bool,
    entity: Option<Entity>,
    seed: Option<u64>,
}

enum Next {
    Source,
    Saved(Box<SavedLevel>),
}

type Undo = fn(&mut EntityWorldMut);

/// Components that the generator keeps on its maze.
struct Extra {
    id: TypeId,
    insert: Box<dyn Fn(&mut EntityCommands) + Send + Sync>,
    remove: Undo,
    pending: bool,
}

/// Marks the generator's entity, and knows how to take off what a replaced generator put on.
#[derive(Component, Default)]
#[require(MazeRoot, Name::new("Maze"))]
pub(crate) struct MainMaze(Vec<Undo>);

impl MazeGenerator {
    /// Creates a generator that makes levels from `source`.
    pub fn new(source: impl Into<MazeSource>) -> Self {
        Self {
            source: source.into(),
            extras: Vec::new(),
            next: Some(Next::Source),
            fresh: true,
            entity: None,
            seed: None,
        }
    }

    /// Adds components to the maze entity: a layout, materials, streaming, spawn rules, a
    /// transform, `DespawnOnExit`, or your own.
    pub fn with(mut self, components: impl Bundle + Clone) -> Self {
        self.set(components);
        self
    }

    /// Adds or replaces components of the maze entity. This may rebuild, but never regenerates.
    pub fn set<B: Bundle + Clone>(&mut self, components: B) {
        self.extras.retain(|extra| extra.id != TypeId::of::<B>());
        self.extras.push(Extra {
            id: TypeId::of::<B>(),
            insert: Box::new(move |maze| _ = maze.try_insert(components.clone())),
            remove: |maze| _ = maze.remove::<B>(),
            pending: true,
        });
    }

    /// Replaces the level with one from `source`. Components added with [`set`](Self::set), such as
    /// the layout and spawn rules, stay.
    pub fn set_config(&mut self, source: impl Into<MazeSource>) {
        self.source = source.into();
        self.regenerate();
    }

    /// The source of the level.
    pub fn config(&self) -> &MazeSource {
        &self.source
    }

    /// Generates the level again, or begins a new run. The result is the same if the config has a seed, and new if not.
    pub fn regenerate(&mut self) {
        self.next = Some(Next::Source);
    }

    /// Replaces the level with a saved one. The source is kept for later levels.
    pub fn restore(&mut self, saved: SavedLevel) {
        self.next = Some(Next::Saved(saved.into()));
    }

    /// The maze entity, which stays the same from level to level.
    pub fn entity(&self) -> Option<Entity> {
        self.entity
    }

    /// The seed of the current maze, whether you set it or it was chosen at random.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }
}

/// Whether the generator has a save that it has yet to hand to its maze. The bodies that a game has
/// spawned or moved for that save must not meet the level that still stands.
pub(crate) fn restore_is_due(generator: Option<Res<MazeGenerator>>) -> bool {
    generator.is_some_and(|it| matches!(it.next, Some(Next::Saved(_))))
}

pub(in crate::world) fn drive(
    mut commands: Commands,
    generator: Option<ResMut<MazeGenerator>>,
    mut main: Query<(Entity, &mut MainMaze)>,
) {
    let main = main.single_mut().ok();
    let Some(mut generator) = generator else {
        if let Some((entity, _)) = main {
            commands.entity(entity).try_despawn();
        }
        return;
    };
    let generator = generator.bypass_change_detection();
    let asked = generator.next.is_some() || generator.extras.iter().any(|extra| extra.pending);
    let undo = || MainMaze(generator.extras.iter().map(|extra| extra.remove).collect());
    let (mut maze, spawned) = match main {
        Some((entity, mut main)) if asked => {
            let old = std::mem::replace(&mut *main, undo());
            let mut maze = commands.entity(entity);
            if generator.fresh {
                maze.queue_silenced(move |mut maze: EntityWorldMut| {
                    old.0.iter().for_each(|remove| remove(&mut maze));
                    // Brings back the defaults of whichever required components just went.
                    maze.insert_if_new(MazeRoot);
                });
            }
            (maze, false)
        }
        // A maze that the game despawned comes back only when one is asked for.
        None if generator.next.is_some() => (commands.spawn(undo()), true),
        _ => return,
    };
    if matches!(generator.next, Some(Next::Source)) {
        maze.entry::<Phase>()
            .and_modify(|mut it| it.drop_given_level());
    }
    for extra in &mut generator.extras {
        if std::mem::take(&mut extra.pending) || spawned {
            (extra.insert)(&mut maze);
        }
    }
    match generator.next.take() {
        Some(Next::Source) => match generator.source.clone() {
            MazeSource::Run(config) => maze.try_insert(config),
            MazeSource::RunFile(handle) => maze.try_insert(RunHandle(handle)),
            MazeSource::Maze(config) => maze.try_insert(config),
            MazeSource::Dungeon(config) => maze.try_insert(config),
            MazeSource::Tiling(config) => maze.try_insert(config),
            MazeSource::Endless(endless) => maze.try_insert(endless),
            MazeSource::Level(handle) => maze.try_insert(LevelHandle(handle)),
        },
        Some(Next::Saved(saved)) => {
            // A saved run goes on with the generator's settings, which the entity may not have yet.
            match generator.source.clone() {
                MazeSource::Run(config) => maze.try_insert(config),
                MazeSource::RunFile(handle) => maze.try_insert(RunHandle(handle)),
                _ => &mut maze,
            };
            maze.queue_silenced(*saved)
        }
        None => &mut maze,
    };
    generator.fresh = false;
}

pub(in crate::world) fn read_back(
    generator: Option<ResMut<MazeGenerator>>,
    main: Query<(Entity, Option<&InstalledLevel>), With<MainMaze>>,
) {
    let Some(mut generator) = generator else {
        return;
    };
    let (generator, main) = (generator.bypass_change_detection(), main.single().ok());
    generator.entity = main.map(|(entity, _)| entity);
    generator.seed = main.and_then(|(_, level)| level?.grid.seed());
}
