//! A maze of several floors, walked to its exit in first person: by the autopilot, or by you.

mod common;

use bevy::prelude::*;
use bevy_maze::prelude::*;
use common::{Flags, Status, ThemeName, label, minutes, spawn_status};

const CONTROLS: &str = "WASD or arrows: move   Mouse: look   Shift: sprint   Space: jump   Find the green light\n\
    Click or move: take over   P: autopilot   R: new maze   M: map   H: hint   Esc: free the cursor";

/// When this maze was started, and how long it took once it is won.
#[derive(Resource, Default)]
struct Run {
    began: f32,
    won_in: Option<f32>,
}

#[derive(Component)]
struct Banner;

fn main() -> AppExit {
    let flags = Flags::read();
    let mut app = common::app("fps_maze", &flags.display, flags.assets());
    if flags.display.headless {
        app.add_plugins(common::walk_to_exit);
    } else {
        app.init_resource::<Run>()
            .add_systems(Startup, (spawn_view, spawn_text))
            .add_systems(
                Update,
                (
                    next_maze.before(MazeSystems::Build),
                    show_status.after(MazeSystems::Build),
                ),
            )
            .add_observer(start_clock)
            .add_observer(stop_clock);
    }
    app.insert_resource(flags)
        .add_systems(Startup, first_maze)
        .run()
}

/// A garden lies under the sky.
fn floors(theme: ThemeName) -> u32 {
    if theme == ThemeName::Garden { 1 } else { 3 }
}

fn first_maze(mut commands: Commands, flags: Res<Flags>, assets: Res<AssetServer>) {
    let theme = flags.theme.unwrap_or(ThemeName::Keep);
    let mut config = MazeConfig::default()
        .with_size(flags.size.unwrap_or(MazeSize::new(7, 7, floors(theme))))
        .with_stairs(flags.stairs);
    if let Some(seed) = flags.seed {
        config = config.with_seed(seed);
    }
    let source = flags.level(&assets).unwrap_or(config.into());
    // Streaming changes nothing for a small maze, and lets `--size` be any.
    let streaming = Streaming::new(70.0).with_floors(2);
    let layout = MazeLayout::default().with_floor_height(3.6);
    commands.insert_resource(
        MazeGenerator::new(source)
            .with((streaming, layout))
            .with(theme.theme()),
    );
}

/// The theme brings the light and the sky.
fn spawn_view(mut commands: Commands, player: Single<Entity, With<Player>>) {
    commands.spawn(common::eyes(*player));
    commands.spawn(common::corner_map(*player));
}

fn spawn_text(mut commands: Commands) {
    spawn_status(&mut commands, CONTROLS);

    let middle = Node {
        align_self: AlignSelf::Center,
        justify_self: JustifySelf::Center,
        ..default()
    };
    commands.spawn((Banner, label("", 44.0, middle), Visibility::Hidden));
}

fn start_clock(_: On<MazeReady>, mut run: ResMut<Run>, time: Res<Time>) {
    *run = Run {
        began: time.elapsed_secs(),
        won_in: None,
    };
}

fn stop_clock(_: On<ExitReached>, mut run: ResMut<Run>, time: Res<Time>) {
    run.won_in = run.won_in.or(Some(time.elapsed_secs() - run.began));
}

/// R makes a new maze, and three seconds after a win comes a larger one, each in the next theme. A
/// level file starts again.
fn next_maze(
    mut generator: ResMut<MazeGenerator>,
    mut run: ResMut<Run>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    flags: Res<Flags>,
    mut last: Local<Option<ThemeName>>,
) {
    let elapsed = time.elapsed_secs() - run.began;
    let won = run
        .won_in
        .take_if(|seconds| elapsed > *seconds + 3.0)
        .is_some();
    if !won && !keys.just_pressed(KeyCode::KeyR) {
        return;
    }
    let next = last.unwrap_or(ThemeName::Keep).next();
    let theme = *last.insert(flags.theme.unwrap_or(next));
    generator.set(theme.theme());
    let MazeSource::Maze(config) = generator.config() else {
        return generator.regenerate();
    };
    let (size, more) = (config.size(), if won { 2 } else { 0 });
    let next = MazeConfig::new(size.cols + more, size.rows + more)
        .with_floors(flags.size.map_or(floors(theme), |size| size.floors))
        .with_stairs(config.stairs());
    generator.set_config(next);
}

fn show_status(
    mut status: Single<&mut Text, (With<Status>, Without<Banner>)>,
    mut banner: Single<(&mut Text, &mut Visibility), With<Banner>>,
    player: Single<(&Whereabouts, Option<&Autopilot>)>,
    level: Single<(&Maze, &MazeProgress)>,
    run: Res<Run>,
    time: Res<Time>,
) {
    let ((place, autopilot), (maze, progress)) = (*player, *level);
    let floor = place
        .cell()
        .map_or("-".into(), |cell| (cell.floor + 1).to_string());
    let seconds = run.won_in.unwrap_or(time.elapsed_secs() - run.began);
    let seed = maze.seed().map_or("none".into(), |seed| seed.to_string());
    let is_at_ladder = place.cell().is_some_and(|cell| {
        let leads = |side| maze.is_open(cell, side);
        (leads(Direction::Up) || leads(Direction::Down)) && maze.stairs_at(cell).is_none()
    });
    let driver = match autopilot.map(Autopilot::status) {
        _ if !progress.is_ready() => "Building",
        Some(AutopilotStatus::NoRoute) => "No route to the exit",
        Some(_) => "Autopilot",
        None if is_at_ladder => "Walk into the ladder to climb",
        None => "You have the controls",
    };
    let size = maze.size();
    status.0 = format!(
        "Floor {floor} of {}   {}\nSize {size}   Seed {seed}\n{driver}",
        size.floors,
        minutes(seconds)
    );
    banner.0.0 = format!("Out in {}!", minutes(seconds));
    *banner.1 = if run.won_in.is_some() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    };
}
