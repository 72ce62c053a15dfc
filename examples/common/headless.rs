use std::{
    io::{Write, stdout},
    time::Duration,
};

use bevy::{log::LogPlugin, prelude::*, time::TimeUpdateStrategy};
use bevy_maze::{
    format::{Format, WriteOptions},
    prelude::*,
};

/// Uses a fixed time step of 1/60 s, however fast the frames run.
pub fn add_plugins(app: &mut App, assets: AssetPlugin) {
    app.add_plugins((
        MinimalPlugins,
        LogPlugin::default(),
        TransformPlugin,
        assets,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / 60,
    ))
    .add_observer(|_: On<MazeFailed>, mut exit: MessageWriter<AppExit>| {
        exit.write(AppExit::from_code(2));
    });
}

#[derive(Resource, Default)]
struct Walk {
    cells: usize,
    began: f32,
}

/// Prints each level, and ends the app when the autopilot has won the last or is stuck.
pub fn walk_to_exit(app: &mut App) {
    app.init_resource::<Walk>()
        .add_observer(begin)
        .add_observer(
            |entered: On<CellEntered>, players: Query<(), With<Player>>, mut walk: ResMut<Walk>| {
                walk.cells += usize::from(players.contains(entered.entity));
            },
        )
        .add_observer(
            |reached: On<ExitReached>, mut commands: Commands, mazes: Mazes| {
                if mazes
                    .get(reached.maze)
                    .is_some_and(|it| it.depth().is_none())
                {
                    commands.run_system_cached(finish);
                }
            },
        )
        .add_observer(|_: On<RunCompleted>, mut commands: Commands| {
            commands.run_system_cached(finish)
        })
        .add_systems(PostUpdate, give_up);
}

fn begin(
    _: On<MazeReady>,
    level: Option<Single<(&Maze, Option<&Dungeon>)>>,
    mut walk: ResMut<Walk>,
    time: Res<Time>,
) {
    if walk.cells == 0 {
        walk.began = time.elapsed_secs();
    }
    // A maze with non-square cells cannot be printed as text.
    let Some(&(maze, dungeon)) = level.as_deref() else {
        return;
    };
    let mut level = Level::from(maze.clone());
    level.dungeon = dungeon.cloned();
    // Keep running even if the output pipe is closed.
    let _ = level.write(stdout(), Format::Text, &WriteOptions::default());
}

fn finish(walk: Res<Walk>, time: Res<Time>, mut exit: MessageWriter<AppExit>) {
    let seconds = time.elapsed_secs() - walk.began;
    let _ = writeln!(
        stdout(),
        "reached the exit through {} cells in {seconds:.1} simulated seconds",
        walk.cells
    );
    exit.write(AppExit::Success);
}

fn give_up(
    player: Single<(&Autopilot, &Whereabouts, &Transform)>,
    mut exit: MessageWriter<AppExit>,
) {
    let (autopilot, place, transform) = *player;
    let reason = match autopilot.status() {
        AutopilotStatus::NoRoute => "no route leads to the exit",
        _ if autopilot.stalls() >= 3 => "it gets no further",
        _ => return,
    };
    let cell = place
        .cell()
        .map_or("no cell".into(), |cell| format!("cell {cell}"));
    let _ = writeln!(
        stdout(),
        "stuck in {cell}, at {:.2}: {reason}",
        transform.translation
    );
    exit.write(AppExit::error());
}
