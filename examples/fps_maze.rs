//! A first-person maze with several floors. The autopilot walks to the exit, or you take over.

mod common;

use bevy::prelude::*;
use bevy_maze::{prelude::*, tiling::TilingConfig};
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

/// The settings for a number of wins. A garden has no roof, so it has only one floor.
fn maze(flags: &Flags, theme: ThemeName, wins: u32, seed: Option<u64>) -> MazeSource {
    let floors = if theme == ThemeName::Garden || flags.tiling.is_some() {
        1
    } else {
        3
    };
    let size = flags.size.unwrap_or(MazeSize::new(7, 7, floors));
    let size = MazeSize::new(size.cols + 2 * wins, size.rows + 2 * wins, size.floors);
    if let Some(tiling) = flags.tiling {
        let config = TilingConfig::default().with_tiling(tiling).with_size(size);
        return seed
            .into_iter()
            .fold(config, TilingConfig::with_seed)
            .into();
    }
    let config = MazeConfig::default()
        .with_size(size)
        .with_stairs(flags.stairs);
    seed.into_iter().fold(config, MazeConfig::with_seed).into()
}

fn first_maze(mut commands: Commands, flags: Res<Flags>, assets: Res<AssetServer>) {
    let theme = flags.theme.unwrap_or(ThemeName::Keep);
    let source = (flags.level(&assets)).unwrap_or_else(|| maze(&flags, theme, 0, flags.seed));
    // Streaming has no effect on a small maze, and allows any `--size`.
    let streaming = Streaming::new(70.0).with_floors(2);
    let layout = MazeLayout::default().with_floor_height(3.6);
    commands.insert_resource(
        MazeGenerator::new(source)
            .with((streaming, layout))
            .with(theme.theme()),
    );
}

/// The theme provides the lighting and the sky.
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

/// R generates a new maze, and a larger maze follows three seconds after a win. Each uses the next
/// theme. A level file restarts instead.
fn next_maze(
    mut generator: ResMut<MazeGenerator>,
    mut run: ResMut<Run>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    flags: Res<Flags>,
    (mut last, mut wins): (Local<Option<ThemeName>>, Local<u32>),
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
    *wins += u32::from(won);
    match flags.level {
        Some(_) => generator.regenerate(),
        None => generator.set_config(maze(&flags, theme, *wins, None)),
    }
}

fn show_status(
    mut status: Single<&mut Text, (With<Status>, Without<Banner>)>,
    mut banner: Single<(&mut Text, &mut Visibility), With<Banner>>,
    player: Single<(&Whereabouts, Option<&Autopilot>, &Transform)>,
    mazes: Mazes,
    run: Res<Run>,
    time: Res<Time>,
) {
    let (place, autopilot, body) = *player;
    let Some(maze) = mazes.main() else { return };
    let tiled = maze.tiled().map(|it| (it.size(), it.seed()));
    let Some((size, seed)) = tiled.or(maze.maze().map(|it| (it.size(), it.seed()))) else {
        return;
    };
    let floor = place
        .cell()
        .map_or("-".into(), |cell| (cell.floor + 1).to_string());
    let seconds = run.won_in.unwrap_or(time.elapsed_secs() - run.began);
    let seed = seed.map_or("none".into(), |seed| seed.to_string());
    let driver = match autopilot.map(Autopilot::status) {
        _ if !maze.is_ready() => "Building",
        Some(AutopilotStatus::NoRoute) => "No route to the exit",
        Some(_) => "Autopilot",
        None if maze.ladder_at(body.translation).is_some() => "Walk into the ladder to climb",
        None => "You have the controls",
    };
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
