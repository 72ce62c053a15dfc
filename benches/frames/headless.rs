//! The work that needs no renderer: culling itself, and building and lighting a themed level.

use std::time::{Duration, Instant};

use bevy::{
    camera::visibility::{VisibilityPlugin, VisibilitySystems},
    ecs::schedule::SingleThreadedExecutor,
    mesh::MeshPlugin,
    prelude::*,
};
use bevy_maze::{
    dungeon::DungeonStyle,
    prelude::*,
    render::{MazeCulling, Theme},
};

use bevy_rapier3d::prelude::{NoUserData, RapierPhysicsPlugin};

use crate::{
    harness::{Target::AtMost, compare, median, report, wanted},
    stage::{poses, settle},
};

/// When the work that is timed began, and how long it took each time.
#[derive(Resource)]
struct Watch(Instant, Vec<f64>);

// Exclusive, so that nothing else is timed with them.
fn start(world: &mut World) {
    world.resource_mut::<Watch>().0 = Instant::now();
}

fn stop(world: &mut World) {
    let watch = world.resource_mut::<Watch>().into_inner();
    watch.1.push(watch.0.elapsed().as_secs_f64());
}

/// It times culling.
fn app() -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        MeshPlugin,
        VisibilityPlugin,
        MazePlugin::default(),
        RapierPhysicsPlugin::<NoUserData>::default(),
    ))
    .init_asset::<Image>()
    .init_asset::<StandardMaterial>()
    .insert_resource(BuildBudget::UNLIMITED)
    .insert_resource(Watch(Instant::now(), Vec::new()));
    app.edit_schedule(PostUpdate, |schedule| {
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .add_systems((
                (start
                    .after(TransformSystems::Propagate)
                    .after(VisibilitySystems::CalculateBounds))
                .before(MazeSystems::Cull),
                (stop.after(MazeSystems::Cull)).before(VisibilitySystems::VisibilityPropagate),
            ));
    });
    app.finish();
    app.cleanup();
    app
}

pub fn own_time() {
    for walls in [WallEntities::PerRun, WallEntities::PerChunk] {
        let mut worlds = [1000, 32].map(|side| {
            let (mut app, maze) = (app(), MazeConfig::new(side, side).with_seed(1).generate());
            let maze = maze.expect("the settings are good");
            let first = (side as i32 - 32) / 32 * 16;
            let is_central = |cell: Cell| {
                [cell.col, cell.row]
                    .iter()
                    .all(|it| (first..first + 32).contains(it))
            };
            let poses = poses(&maze, 200, is_central);
            let layout = MazeLayout::default()
                .with_roof(true)
                .with_wall_entities(walls);
            let world = app.world_mut();
            let maze = world.spawn((maze, layout)).id();
            // At a run to an entity, so large a maze must be streamed.
            if walls == WallEntities::PerRun {
                world.entity_mut(maze).insert(Streaming::new(300.0));
                world.spawn((Explorer, poses[0]));
            }
            let camera = world
                .spawn((Camera3d::default(), MazeCulling, poses[0]))
                .id();
            settle(&mut app, maze);
            (app, camera, poses)
        });
        // The two take turns. The camera turns on the spot for a few frames at each pose.
        let mut times = [Vec::new(), Vec::new()];
        for pose in 0..200 {
            for ((app, camera, poses), times) in worlds.iter_mut().zip(&mut times) {
                app.world_mut().resource_mut::<Watch>().1.clear();
                for _ in 0..4 {
                    poses[pose].rotate_y(0.3);
                    app.world_mut().entity_mut(*camera).insert(poses[pose]);
                    app.update();
                }
                times.push(app.world().resource::<Watch>().1[1..].iter().sum::<f64>() / 3.0);
            }
        }
        let [large, small] = times.map(|times| median(times) * 1e6);
        let what = format!("{walls:?}, 1000×1000 over 32×32: {large:.0} and {small:.0} µs a frame");
        report(what, large / small, AtMost(1.2, 1.0));
    }
}

/// A game with a camera and the default budget. It also times tracking and building.
fn game() -> (App, Entity) {
    let mut app = app();
    app.edit_schedule(Update, |schedule| {
        let timers = (
            start.before(MazeSystems::Player),
            stop.after(MazeSystems::Build),
        );
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .add_systems(timers);
    });
    let eyes = (
        Explorer,
        Camera3d::default(),
        MazeCulling,
        Transform::from_xyz(1.5, 1.6, 1.5),
    );
    let eyes = app
        .insert_resource(BuildBudget::default())
        .world_mut()
        .spawn(eyes)
        .id();
    (app, eyes)
}

fn themes() -> [(&'static str, Theme, MazeLayout); 4] {
    let roofed = MazeLayout::default().with_roof(true);
    [
        ("keep", Theme::keep(), roofed),
        ("cave", Theme::cave(), roofed),
        ("garden", Theme::garden(), MazeLayout::default()),
        ("chamber", Theme::chamber(), roofed),
    ]
}

/// Runs a frame, and sleeps for what is left of a sixtieth of a second.
fn frame(app: &mut App) {
    let began = Instant::now();
    app.update();
    std::thread::sleep(Duration::from_micros(16_667).saturating_sub(began.elapsed()));
}

pub fn memory() {
    const SIDE: u32 = 64;
    for (name, theme, layout) in themes() {
        let (mut app, config) = (app(), MazeConfig::new(SIDE, SIDE).with_seed(1));
        let maze = app.world_mut().spawn((config, layout, theme)).id();
        settle(&mut app, maze);
        let size = |mesh: &Mesh| {
            mesh.get_vertex_buffer_size() + mesh.get_index_buffer_bytes().map_or(0, <[u8]>::len)
        };
        let meshes = app.world().resource::<Assets<Mesh>>().iter();
        let meshes = meshes.map(|it| size(it.1)).sum::<usize>() as f64 / f64::from(SIDE * SIDE);
        // Two pages of 64×64 texels of 8 bytes light 8×8 cells.
        let what = format!(
            "{name}: kB a cell, {:.1} of meshes and 1.0 of light",
            meshes / 1e3
        );
        report(what, (meshes + 1024.0) / 1e3, AtMost(6.0, 2.0));
    }
}

pub fn ready() {
    let time = |theme: Option<Theme>| {
        let ((mut app, _), began) = (game(), Instant::now());
        let config = DungeonConfig::new(64, 64)
            .with_style(DungeonStyle::Keep)
            .with_seed(1);
        let mut maze = app
            .world_mut()
            .spawn((config, MazeLayout::default().with_roof(true)));
        theme.map(|theme| maze.insert(theme).id());
        let maze = maze.id();
        while !(app.world().get::<MazeProgress>(maze)).is_some_and(MazeProgress::is_ready) {
            frame(&mut app);
        }
        began.elapsed().as_secs_f64()
    };
    let (ratio, times) = compare((0..5).map(|_| (time(Some(Theme::keep())), time(None))));
    println!("  a themed 64×64 keep is ready in {ratio:.1}× the time of a plain one: {times}");
}

/// How long a player waits at each exit of the descent, against building the same level from its settings.
pub fn descent() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels/descent.run.ron");
    let run = RunConfig::open(file).expect("it is valid").with_seed(1);
    let wait = |app: &mut App, maze: Entity| {
        let began = Instant::now();
        frame(app);
        while !(app.world().get::<MazeProgress>(maze)).is_some_and(MazeProgress::is_ready) {
            frame(app);
        }
        began.elapsed().as_secs_f64()
    };
    let start = |run: RunConfig| {
        let (mut app, eyes) = game();
        let world = app.world_mut();
        world.entity_mut(eyes).insert(StartsAtEntrance::default());
        let maze = world.spawn((run, Streaming::new(60.0))).id();
        (wait(&mut app, maze), app, maze)
    };
    let (_, mut app, maze) = start(run.clone());
    let times = Vec::from_iter((1..run.level_count()).map(|depth| {
        (0..300).for_each(|_| frame(&mut app));
        GoToDepth(depth).apply(app.world_mut().entity_mut(maze));
        let alone = RunConfig::default().with_level(run.level(depth).expect("it has so many"));
        (wait(&mut app, maze), start(alone).0)
    }));
    let (ratio, times) = compare(times.into_iter());
    println!("  going down takes {ratio:.2}× the time of building the level alone: {times}");
}

/// The plugin's time on the main thread in each frame of a walk through an endless maze, and
/// through dungeons.
pub fn streaming() {
    let walk = |theme: Option<Theme>, layout: MazeLayout, dungeon: Option<DungeonConfig>| {
        let (mut app, eyes) = game();
        let mut maze = app.world_mut().spawn((Streaming::new(60.0), layout));
        let is_keep = dungeon.is_some();
        match dungeon {
            Some(config) => maze.insert(config.with_seed(1)),
            None => maze.insert(EndlessMaze::new(1)),
        };
        theme.map(|theme| maze.insert(theme).id());
        let maze = maze.id();
        settle(&mut app, maze);
        let keep = (app.world().get::<Maze>(maze)).zip(app.world().get::<Dungeon>(maze));
        let route = keep.and_then(|(maze, it)| it.route_to_win(maze, maze.entrance(), |_| false));
        // 300 m at 20 m/s, from the middle of one cell to the next: along a keep's route, or else
        // in a straight line, whatever is between them.
        let mut step = |count: i32| {
            let straight = layout.cell_at(Vec3::new(0.8, 0.0, 0.6) * count as f32 / 3.0);
            let cell = route.as_ref().map_or(straight, |it| {
                it.cells()[(count as usize / 9).min(it.steps())]
            });
            let at = layout.cell_center(cell) + Vec3::Y * 1.6;
            app.world_mut()
                .entity_mut(eyes)
                .insert(Transform::from_translation(at));
            app.world_mut().resource_mut::<Watch>().1.clear();
            frame(&mut app);
            app.world().resource::<Watch>().1.iter().sum::<f64>() * 1e3
        };
        // A keep's walk begins far from the origin, so the chunks there must arrive first.
        for _ in 0..if is_keep { 400 } else { 30 } {
            step(0);
        }
        Vec::from_iter((0..900).map(step))
    };
    // The better of two walks, since the machine may interrupt any one frame.
    let worst = |theme: Option<Theme>, layout, dungeon: Option<DungeonConfig>| {
        let walks = [theme.clone(), theme].map(|it| {
            walk(it, layout, dungeon.clone())
                .into_iter()
                .fold(0.0, f64::max)
        });
        walks[0].min(walks[1])
    };
    let plain = worst(None, MazeLayout::default(), None);
    println!("  plain: {plain:.1} ms");
    let (roofed, keep) = (
        MazeLayout::default().with_roof(true),
        DungeonConfig::keep(100, 80),
    );
    let dungeons = [
        (
            ("furnished", Theme::keep(), roofed),
            Some(keep.clone().with_terrain(false)),
        ),
        (("terrain", Theme::keep(), roofed), Some(keep)),
        (
            ("caverns", Theme::cave(), roofed),
            Some(DungeonConfig::caves(100, 80)),
        ),
    ];
    let walks = themes().into_iter().map(|it| (it, None)).chain(dungeons);
    for ((name, theme, layout), dungeon) in walks.filter(|it| wanted(it.0.0)) {
        let themed = worst(Some(theme), layout, dungeon);
        report(
            format!(
                "{name}: ms in the worst frame, {:.1}× plain",
                themed / plain
            ),
            themed,
            AtMost(4.0, 2.0),
        );
    }
}
