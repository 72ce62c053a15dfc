//! Plays a run: makes the next level ahead of time, and keeps those that were left.

use bevy::{
    asset::{AssetLoadFailedEvent, AssetLoader, LoadContext, LoadState, io::Reader},
    prelude::*,
};

use super::{
    file::explain,
    loader::{asset_path, read_linked},
    pipeline::{Completion, MazeEntity, MazeEntityItem},
};
use crate::{
    grid::MazeError,
    level::RunConfig,
    world::{
        events::{ExitReached, LevelLeft, RunCompleted, Used, fail_build, fail_edit},
        explorer::IsPlayer,
        level::{
            installed::InstalledLevel,
            phase::{Generated, Generation, Origin, PendingLevel, Phase},
            saved::{RunState, SavedLevel},
            settings::same,
        },
        state::{
            action::{Actions, DungeonAutomation},
            change::LevelSync,
            edit::Edits,
            seen::SeenCells,
        },
    },
};

/// Plays the run in a `.run.ron` file. See `docs/runs.md`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn start(mut commands: Commands, assets: Res<AssetServer>) {
///     let run = assets.load::<RunConfig>("levels/descent.run.ron");
///     commands.insert_resource(MazeGenerator::new(run));
/// }
/// ```
///
/// When the file is hot reloaded, the current level is generated again from the same seed, and the
/// others are forgotten.
#[derive(Component, Clone, Debug, Default)]
pub struct RunHandle(pub Handle<RunConfig>);

/// The seed of each new run on this maze entity. It overrides the one in the run's settings.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunSeed(pub u64);

/// A command on the maze entity of a run: goes to the level at a depth, which counts from 0.
///
/// Players arrive at its entrance, or at its exit if they come from below. A depth that the run does not
/// have triggers [`EditFailed`](crate::world::EditFailed).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoToDepth(pub u32);

impl EntityCommand for GoToDepth {
    type Out = ();

    fn apply(self, mut maze: EntityWorldMut) {
        let depth = maze
            .get::<InstalledLevel>()
            .and_then(|it| Some(it.run.as_ref()?.depth));
        let count = maze
            .get::<Runner>()
            .and_then(|it| it.config.as_ref())
            .map_or(0, RunConfig::level_count);
        let (entity, name) = (maze.id(), "the depth to go to");
        let allowed = match depth.filter(|_| count > 0) {
            None => "that of a level of a run, but this maze plays none".into(),
            Some(_) if self.0 >= count => format!("below {count}, the number of the run's levels"),
            Some(depth) => {
                let phase = maze.get_mut::<Phase>().filter(|_| depth != self.0);
                return phase
                    .into_iter()
                    .for_each(|mut it| it.wait_for(PendingLevel::OfRun(Some(self.0))));
            }
        };
        maze.world_scope(|world| {
            fail_edit(
                &mut world.commands(),
                entity,
                MazeError::setting(name, self.0, allowed),
            )
        });
    }
}

/// On a maze whose source is a run.
#[derive(Component, Default)]
pub(crate) struct Runner {
    /// `None` until its file has loaded.
    pub(crate) config: Option<RunConfig>,
    /// The seed of a run that is about to begin.
    first_seed: Option<u64>,
    /// Whether the settings have changed under the run.
    is_outdated: bool,
    ahead: Option<Ahead>,
}

/// A level that is made in the background.
struct Ahead {
    /// The run's seed, and the depth.
    place: (u64, u32),
    completion: Completion,
    generation: Generation,
}

#[derive(TypePath)]
#[type_path = "bevy_maze::world::asset"]
pub(in crate::world) struct RunLoader;

impl AssetLoader for RunLoader {
    type Asset = RunConfig;
    type Settings = ();
    type Error = MazeError;

    fn extensions(&self) -> &[&str] {
        &["run.ron"]
    }

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<RunConfig, MazeError> {
        let mut run = read_linked(reader, context, |bytes, linked| {
            RunConfig::read_linked(bytes, linked)
        })
        .await?;
        run.set_model_paths(|name| asset_path(context, name.as_ref()).to_string());
        Ok(run)
    }
}

/// Gives each runner the settings in its file, once that has loaded or changed.
pub(in crate::world) fn watch(
    mut commands: Commands,
    mazes: Query<(
        Entity,
        Ref<RunHandle>,
        &mut Runner,
        &mut Phase,
        Option<&InstalledLevel>,
    )>,
    mut events: MessageReader<AssetEvent<RunConfig>>,
    mut failures: MessageReader<AssetLoadFailedEvent<RunConfig>>,
    (assets, server): (Res<Assets<RunConfig>>, Res<AssetServer>),
) {
    let (has_events, failures) = (events.read().count() > 0, Vec::from_iter(failures.read()));
    for (entity, handle, mut runner, mut phase, level) in mazes {
        let id = handle.0.id();
        if handle.is_changed() {
            *runner = Runner::default();
        }
        let failure = match server.load_state(id) {
            LoadState::Failed(error) if handle.is_changed() => Some(explain(&error)),
            _ => failures
                .iter()
                .find(|it| it.id == id)
                .map(|it| explain(&it.error)),
        };
        if let Some(error) = failure {
            if runner.config.is_none()
                && matches!(*phase, Phase::Waiting(PendingLevel::OfRun(_), _))
            {
                phase.take_pending();
            }
            fail_build(&mut commands, entity, error);
        } else if let Some(config) = assets
            .get(id)
            .filter(|_| has_events || runner.config.is_none())
            && runner.config.as_ref().is_none_or(|old| !same(old, config))
        {
            let depth = level
                .and_then(|it| it.run.as_ref())
                .map(|it| it.depth.min(config.level_count() - 1));
            let is_outdated = runner.config.is_some();
            *runner = Runner {
                config: Some(config.clone()),
                is_outdated,
                ..default()
            };
            // A save that was restored while the file loaded stays.
            if !phase.is_waiting() && (is_outdated || depth.is_none()) {
                phase.wait_for(PendingLevel::OfRun(depth));
            }
        }
    }
}

/// Hands the pipeline the level that is wanted, or else makes the next one ahead of time.
pub(in crate::world) fn advance(
    mut commands: Commands,
    mazes: Query<(
        MazeEntity,
        &mut Runner,
        Option<Ref<RunConfig>>,
        Has<RunHandle>,
        Option<&RunSeed>,
        (&SeenCells, &Edits, &Actions),
    )>,
) {
    for (mut maze, mut runner, own, has_file, seed, (seen, edits, actions)) in mazes {
        let checked = match &own {
            Some(own) if own.is_changed() => own.check().map(|()| {
                *runner = Runner {
                    config: Some((**own).clone()),
                    ..default()
                }
            }),
            None if !has_file => {
                commands.entity(maze.entity).try_remove::<Runner>();
                if matches!(*maze.phase, Phase::Waiting(PendingLevel::OfRun(_), _)) {
                    maze.phase.take_pending();
                }
                continue;
            }
            _ => Ok(()),
        };
        let run = maze.installed.and_then(|it| it.run.as_ref());
        let Phase::Waiting(PendingLevel::OfRun(wanted), _) = *maze.phase else {
            if let Some(run) = run.filter(|it| {
                maze.phase.is_playing() && !it.visited.contains_key(&(it.depth.saturating_add(1)))
            }) {
                runner.prepare((run.seed, run.depth.saturating_add(1)), &maze);
            }
            continue;
        };
        let last = maze.installed.filter(|_| wanted.is_some());
        let save = || last.map(|it| it.save(seen, (edits, actions)));
        match checked.map_or_else(
            |error| Some(Err(error)),
            |()| runner.level(wanted, seed.map(|it| it.0), &maze, save),
        ) {
            Some(Ok((origin, level))) => {
                if let Some(run) = run.filter(|it| wanted.is_some_and(|depth| depth != it.depth)) {
                    commands.trigger(LevelLeft {
                        entity: maze.entity,
                        depth: run.depth,
                    });
                }
                maze.phase
                    .wait_for(PendingLevel::Made(origin, level.into()));
            }
            Some(Err(error)) => {
                maze.phase.take_pending();
                fail_build(&mut commands, maze.entity, error);
            }
            None => {}
        }
    }
}

impl Runner {
    /// Starts to make a level, unless that has begun with the entity's present settings.
    fn prepare(
        &mut self,
        place @ (seed, depth): (u64, u32),
        maze: &MazeEntityItem,
    ) -> Option<&mut Generation> {
        let completion = maze.completion()?;
        if (self.ahead.as_ref())
            .is_none_or(|it| it.place != place || !same(&it.completion, &completion))
        {
            let config = self.config.as_ref().filter(|it| depth < it.level_count())?;
            let settings = config.clone().with_seed(seed).level(depth)?;
            let (own, rules, furnishing) = completion.clone();
            let generation = Generation::start(move |cancel| -> Generated {
                let layout = own.with_layout(settings.layout()).built_layout();
                let mut level = SavedLevel::from(settings.generate_unless(&layout, cancel)?);
                level
                    .complete(own, &rules, furnishing.as_ref())
                    .map(|()| level)
            });
            self.ahead = Some(Ahead {
                place,
                completion,
                generation,
            });
        }
        Some(&mut self.ahead.as_mut()?.generation)
    }

    /// The level at a depth or the first of a new run, once it is there. `save` gives the one that stands.
    fn level(
        &mut self,
        wanted: Option<u32>,
        given_seed: Option<u64>,
        maze: &MazeEntityItem,
        save: impl FnOnce() -> Option<SavedLevel>,
    ) -> Option<Result<(Origin, SavedLevel), MazeError>> {
        let run = maze
            .installed
            .and_then(|it| it.run.as_ref())
            .filter(|_| wanted.is_some());
        let (config, depth) = (self.config.as_ref()?, wanted.unwrap_or(0));
        let seed = match run {
            Some(run) => {
                (given_seed.or(config.seed()).filter(|_| self.is_outdated)).unwrap_or(run.seed)
            }
            None => {
                given_seed.unwrap_or(*self.first_seed.get_or_insert_with(|| config.draw_seed()))
            }
        };
        let run = run.filter(|_| !self.is_outdated);
        let (origin, mut level) = match run.and_then(|it| it.visited.get(&depth)) {
            Some(left) => (Origin::Restored, left.clone()),
            None => {
                let made = self.prepare((seed, depth), maze)?.poll()?;
                (self.ahead, self.first_seed) = (None, None);
                match made {
                    Ok(level) => (Origin::Source, level),
                    Err(error) => {
                        return Some(Err(
                            error.in_entry(format_args!("the run's level at depth {depth}"))
                        ));
                    }
                }
            }
        };
        let mut visited = run.map(|it| it.visited.clone()).unwrap_or_default();
        visited.remove(&depth);
        if let Some((run, mut left)) = run.zip(save()) {
            left.play.run = None;
            visited.insert(run.depth, left);
        }
        let (entrance, exits) = level.level.ends();
        let exit = exits
            .first()
            .filter(|_| run.is_some_and(|it| it.depth > depth));
        level.play.revisited = origin == Origin::Restored;
        level.play.arrival = Some(*exit.unwrap_or(&entrance));
        (level.play.run, self.is_outdated) = (
            Some(RunState {
                seed,
                depth,
                visited,
            }),
            false,
        );
        Some(Ok((origin, level)))
    }
}

type Runs<'w, 's> = Query<
    'w,
    's,
    (
        &'static InstalledLevel,
        &'static Runner,
        Option<&'static DungeonAutomation>,
        Option<&'static LevelSync>,
    ),
>;

/// The depth of a maze's level, the number of levels, and whether players take its stairs by themselves.
fn place_in_run(runs: &Runs, maze: Entity) -> Option<(u32, u32, bool)> {
    let (level, runner, automation, sync) = runs.get(maze).ok()?;
    let is_automatic = DungeonAutomation::of(automation, sync).change_levels;
    Some((
        level.run.as_ref()?.depth,
        runner.config.as_ref()?.level_count(),
        is_automatic,
    ))
}

pub(in crate::world) fn descend(
    reached: On<ExitReached>,
    mut commands: Commands,
    runs: Runs,
    players: Query<(), IsPlayer>,
) {
    match place_in_run(&runs, reached.maze).filter(|_| players.contains(reached.entity)) {
        Some((depth, count, _)) if depth >= count - 1 => commands.trigger(RunCompleted {
            entity: reached.maze,
        }),
        Some((depth, _, true)) => drop(
            commands
                .entity(reached.maze)
                .queue_silenced(GoToDepth(depth + 1)),
        ),
        _ => {}
    }
}

/// A player who arrives stands on one of the ends already, so leaving by it takes the use key.
pub(in crate::world) fn use_end(
    used: On<Used>,
    mut commands: Commands,
    runs: Runs,
    players: Query<(), IsPlayer>,
) {
    if let Some((depth, count, true)) =
        place_in_run(&runs, used.maze).filter(|_| players.contains(used.entity))
        && let Ok((level, ..)) = runs.get(used.maze)
    {
        let up = depth
            .checked_sub(1)
            .filter(|_| level.grid.entrance() == used.cell);
        let down = depth
            .checked_add(1)
            .filter(|&it| it < count && level.grid.exits().contains(&used.cell));
        if let Some(depth) = up.or(down) {
            commands.entity(used.maze).queue_silenced(GoToDepth(depth));
        }
    }
}
