//! A headless game to test in.

use std::time::Duration;

use bevy::{
    app::Plugins,
    ecs::{
        query::QueryFilter, resource::IsResource, schedule::SingleThreadedExecutor,
        system::RunSystemOnce,
    },
    prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_maze::{
    prelude::*,
    world::{DoorClosed, DoorHeld, DoorReleased, LeverPulled, SecretFound, ShortcutUnbarred, Used},
};
use bevy_rapier3d::prelude as rapier;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    None,
    Rapier,
    #[cfg(feature = "avian")]
    Avian,
}

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    pub app: App,
    engine: Engine,
}

/// Every event of one kind so far.
#[derive(Resource)]
struct Heard<E>(Vec<E>);

fn listen<E: Event + Clone>(app: &mut App) {
    app.insert_resource(Heard::<E>(Vec::new())).add_observer(
        |event: On<E>, mut heard: ResMut<Heard<E>>| heard.0.push(event.event().clone()),
    );
}

impl Game {
    /// Its systems run one at a time, which is several times quicker while other tests run too.
    pub fn new(engine: Engine) -> Self {
        Self::with(engine, AssetPlugin::default(), |app| {
            for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        })
    }

    /// With the assets that drawing needs, though nothing is drawn.
    pub fn with_art(engine: Engine) -> Self {
        Self::with(engine, AssetPlugin::default(), |app| {
            app.init_asset::<Mesh>()
                .init_asset::<Image>()
                .init_asset::<StandardMaterial>()
                .init_asset::<WorldAsset>();
        })
    }

    /// With Bevy's renderer and no window. Time stands still, so that no flame flickers.
    pub fn with_renderer() -> Self {
        let window = WindowPlugin {
            primary_window: None,
            exit_condition: bevy::window::ExitCondition::DontExit,
            ..default()
        };
        let render = bevy::render::RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        };
        let plugins = (DefaultPlugins.set(window).set(render))
            .disable::<bevy::log::LogPlugin>()
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
        let mut game = Self::with_plugins(Engine::None, plugins, |_| {});
        game.insert_resource(BuildBudget::UNLIMITED)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        game
    }

    pub fn with(engine: Engine, assets: AssetPlugin, prepare: impl FnOnce(&mut App)) -> Self {
        Self::with_plugins(engine, (MinimalPlugins, TransformPlugin, assets), prepare)
    }

    fn with_plugins<M>(
        engine: Engine,
        plugins: impl Plugins<M>,
        prepare: impl FnOnce(&mut App),
    ) -> Self {
        let mut app = App::new();
        app.add_plugins(MazePlugin::default()).add_plugins(plugins);
        match engine {
            Engine::None => &mut app,
            Engine::Rapier => {
                app.add_plugins(rapier::RapierPhysicsPlugin::<rapier::NoUserData>::default())
            }
            #[cfg(feature = "avian")]
            Engine::Avian => app
                .add_plugins(avian3d::PhysicsPlugins::default())
                .insert_resource(avian3d::prelude::SubstepCount(1)),
        };
        listen::<MazeReady>(&mut app);
        listen::<MazeFailed>(&mut app);
        listen::<MazeEdited>(&mut app);
        listen::<EditFailed>(&mut app);
        listen::<CellEntered>(&mut app);
        listen::<ExitReached>(&mut app);
        listen::<RoomEntered>(&mut app);
        listen::<KeyTaken>(&mut app);
        listen::<DoorOpened>(&mut app);
        listen::<DoorClosed>(&mut app);
        listen::<DoorHeld>(&mut app);
        listen::<DoorReleased>(&mut app);
        listen::<LeverPulled>(&mut app);
        listen::<SecretFound>(&mut app);
        listen::<ShortcutUnbarred>(&mut app);
        listen::<Used>(&mut app);
        listen::<PropRemoved>(&mut app);
        listen::<ZoneEntered>(&mut app);
        listen::<LevelLeft>(&mut app);
        listen::<RunCompleted>(&mut app);
        listen::<LevelChanged>(&mut app);
        listen::<WaterEntered>(&mut app);
        listen::<WaterLeft>(&mut app);
        listen::<FellIntoPit>(&mut app);
        prepare(&mut app);
        app.finish();
        app.cleanup();
        let mut game = Self { app, engine };
        game.set_fps(30);
        game.update();
        game
    }

    /// Avian steps in the fixed schedule, at this rate but never faster than its default.
    pub fn set_fps(&mut self, fps: u32) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / fps,
        ));
        self.world_mut()
            .resource_mut::<Time<Fixed>>()
            .set_timestep(Duration::from_secs(1) / fps.min(64));
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        for frame in 0..20_000 {
            self.update();
            if done(self) {
                return;
            }
            // Lets a busy machine get on with the background tasks.
            if frame > 5000 {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        panic!("never came to pass: {what}");
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    /// A dynamic ball of 0.3 m radius.
    pub fn ball(&mut self, at: Vec3) -> Entity {
        let ball = self.collider(at);
        match self.engine {
            #[cfg(feature = "avian")]
            Engine::Avian => self.insert(ball, avian3d::prelude::RigidBody::Dynamic),
            _ => self.insert(ball, rapier::RigidBody::Dynamic),
        }
        ball
    }

    /// The same with no body.
    pub fn collider(&mut self, at: Vec3) -> Entity {
        let at = Transform::from_translation(at);
        match self.engine {
            #[cfg(feature = "avian")]
            Engine::Avian => self.spawn((at, avian3d::prelude::Collider::sphere(0.3))),
            _ => self.spawn((at, rapier::Collider::ball(0.3))),
        }
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn send(&mut self, maze: Entity, command: impl EntityCommand<Out = ()>) {
        command.apply(self.world_mut().entity_mut(maze));
    }

    /// Spawns a maze, and runs until all of it stands.
    #[track_caller]
    pub fn build(&mut self, bundle: impl Bundle) -> Entity {
        let maze = self.spawn(bundle);
        self.settle(maze);
        maze
    }

    #[track_caller]
    pub fn settle(&mut self, maze: Entity) {
        let failures = self.heard::<MazeFailed>().len();
        self.until("the maze is built", |game| {
            assert_eq!(
                game.heard::<MazeFailed>().len(),
                failures,
                "{:?}",
                game.heard::<MazeFailed>()
            );
            let progress = game.get::<MazeProgress>(maze);
            progress.is_ready() && progress.fraction() == 1.0
        });
        self.frames(2);
    }

    #[track_caller]
    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub fn get_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }

    pub fn teleport(&mut self, entity: Entity, to: Vec3) {
        self.get_mut::<Transform>(entity).translation = to;
    }

    pub fn heard<E: Event>(&self) -> &[E] {
        &self.world().resource::<Heard<E>>().0
    }

    pub fn all<C: Component + Clone>(&mut self) -> Vec<(Entity, C)> {
        let world = self.world_mut();
        world
            .query::<(Entity, &C)>()
            .iter(world)
            .map(|(entity, it)| (entity, it.clone()))
            .collect()
    }

    pub fn count<F: QueryFilter>(&mut self) -> usize {
        let world = self.world_mut();
        world.query_filtered::<(), F>().iter(world).count()
    }

    pub fn view<T: Send + 'static>(
        &mut self,
        maze: Entity,
        read: impl Fn(MazeView) -> T + Send + Sync + 'static,
    ) -> T {
        self.world_mut()
            .run_system_once(move |mazes: Mazes| read(mazes.get(maze).unwrap()))
            .unwrap()
    }

    /// Entities, colliders in Rapier's own world, and meshes.
    pub fn census(&mut self) -> [usize; 3] {
        self.frames(3);
        let world = self.world_mut();
        let colliders = world
            .query::<&rapier::RapierContextColliders>()
            .iter(world)
            .map(|set| set.colliders.len())
            .sum();
        let meshes = world.get_resource::<Assets<Mesh>>().map_or(0, Assets::len);
        [self.count::<Without<IsResource>>(), colliders, meshes]
    }

    /// Whether the physics engine finds anything along each line.
    pub fn blocked(&mut self, lines: Vec<[Vec3; 2]>) -> Vec<bool> {
        let engine = self.engine;
        let world = self.world_mut();
        match engine {
            Engine::None => panic!("there is no engine to ask"),
            Engine::Rapier => world.run_system_once(move |context: rapier::ReadRapierContext| {
                let (context, fixed) =
                    (context.single().unwrap(), rapier::QueryFilter::only_fixed());
                lines
                    .iter()
                    .map(|&[from, to]| {
                        context
                            .cast_ray(from, to - from, 1.0, true, fixed)
                            .is_some()
                    })
                    .collect::<Vec<_>>()
            }),
            #[cfg(feature = "avian")]
            Engine::Avian => world.run_system_once(
                move |query: avian3d::prelude::SpatialQuery, players: Query<(), With<Player>>| {
                    let cast = |&[from, to]: &[Vec3; 2]| {
                        let (ahead, length) = Dir3::new_and_length(to - from).unwrap();
                        query
                            .cast_ray_predicate(from, ahead, length, true, &default(), &|hit| {
                                !players.contains(hit)
                            })
                            .is_some()
                    };
                    lines.iter().map(cast).collect::<Vec<_>>()
                },
            ),
        }
        .unwrap()
    }
}

/// The floor in the middle of a cell, with the default layout.
pub fn center(cell: Cell) -> Vec3 {
    Vec3::new(
        3.0 * cell.col as f32 + 1.5,
        3.0 * cell.floor as f32,
        3.0 * cell.row as f32 + 1.5,
    )
}

/// Where a standing body's middle is.
pub fn chest(cell: Cell) -> Vec3 {
    center(cell) + Vec3::Y * 0.9
}
