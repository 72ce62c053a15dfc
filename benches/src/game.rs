//! A headless game with Rapier stepping.

use std::time::{Duration, Instant};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy};
use bevy_maze::prelude::*;
use bevy_rapier3d::prelude::*;
use rand::{Rng, SeedableRng, rngs::SmallRng};

thread_local! {
/// Whether apps run their systems one at a time. Where waking a thread is slow, that is most of a short frame.
pub static ONE_THREAD: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

pub fn new() -> App {
    let mut app = without_physics();
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default());
    app
}

/// Each frame has one fixed step.
pub fn without_physics() -> App {
    let (mut app, step) = (App::new(), Duration::from_secs(1) / 60);
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(step))
        .insert_resource(Time::<Fixed>::from_duration(step));
    app
}

/// The plugin is added, and the first frames' one-off work is done.
pub fn with_plugin() -> App {
    let mut app = new();
    app.add_plugins(MazePlugin::default());
    warmed(app)
}

pub fn warmed(mut app: App) -> App {
    if ONE_THREAD.get() {
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    app.finish();
    app.cleanup();
    (0..5).for_each(|_| app.update());
    app
}

/// Runs a frame, and gives its seconds.
pub fn frame(app: &mut App) -> f64 {
    let began = Instant::now();
    app.update();
    began.elapsed().as_secs_f64()
}

/// Whether all that is wanted of a maze is solid.
fn is_done(progress: &MazeProgress) -> bool {
    progress.is_ready() && progress.fraction() == 1.0
}

/// Runs until a maze is done, and gives each frame's seconds.
pub fn build(app: &mut App, maze: Entity) -> Vec<f64> {
    let mut frames = Vec::new();
    while frames.is_empty() || !app.world().get(maze).is_some_and(is_done) {
        frames.push(frame(app));
    }
    frames
}

/// Points at `height` over random places of a maze's floor, the same in every run.
pub fn places(maze: &MazeView, count: usize, height: f32) -> Vec<Vec3> {
    let grid = maze.passages();
    let cells = grid.bounds().unwrap_or(MazeSize::new(16, 16, 1)).cells();
    let cells: Vec<Cell> = cells
        .filter(|&it| !grid.is_solid(it) && grid.stairs_at(it).is_none())
        .collect();
    let mut random = SmallRng::seed_from_u64(1);
    let mut place = || {
        let offset = Vec3::new(
            random.gen_range(-0.9..0.9),
            height,
            random.gen_range(-0.9..0.9),
        );
        maze.cell_center(cells[random.gen_range(0..cells.len())]) + offset
    };
    (0..count).map(|_| place()).collect()
}

/// Sprints the player along the way to the exit, and gives each frame's seconds.
///
/// The route is found beforehand, as a person's would cost the game nothing.
pub fn sprint(app: &mut App, maze: Entity, player: Entity, metres: f32) -> Vec<f64> {
    let grid = app.world().get::<Maze>(maze).expect("it is built");
    let route = grid
        .route_to_exit(grid.entrance())
        .expect("a perfect maze has a route");
    let cells = &route.cells()[..=(metres / 3.0).ceil() as usize];
    let mut frames = Vec::new();
    for point in MazeLayout::default().waypoints(grid, None, cells) {
        loop {
            let mut body = app.world_mut().entity_mut(player);
            let transform = *body.get::<Transform>().expect("a player has one");
            let ahead = transform.rotation.inverse() * (point - transform.translation);
            if ahead.xz().length() < 0.1 {
                break;
            }
            let mut input = body.get_mut::<PlayerInput>().expect("a player has one");
            (input.movement, input.sprint) = (Vec2::new(ahead.x, -ahead.z).normalize(), true);
            frames.push(frame(app));
            assert!((frames.len() as f32) < 20.0 * metres, "the player is stuck");
        }
    }
    frames
}
