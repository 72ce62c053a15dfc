//! An infinite maze, with chunks streamed around the player. E knocks down the wall ahead.

mod common;

use bevy::{ecs::resource::IsResource, prelude::*};
use bevy_maze::{prelude::*, render::Theme};
use bevy_rapier3d::prelude::*;
use clap::Parser;
use common::{Display, Status, spawn_status};

const FOG: Color = Color::srgb(0.81, 0.89, 0.96);

const CONTROLS: &str = "WASD or arrows: move   Mouse: look   Shift: sprint   E: knock down the wall ahead\n\
    Click or move: take over   P: autopilot   M: map   Esc: free the cursor";

/// Walks an infinite maze.
#[derive(Parser, Resource)]
struct Flags {
    /// The same seed gives the same maze.
    #[arg(long)]
    seed: Option<u64>,
    /// How far to walk when headless.
    #[arg(long, value_name = "METRES", default_value_t = 1000)]
    distance: u32,
    #[command(flatten)]
    display: Display,
}

#[derive(Resource, Default)]
struct Journey {
    metres: f64,
    last: Option<Vec3>,
    peak_entities: usize,
    peak_colliders: usize,
    /// The stalls in the finished legs of the walk.
    stalls: u32,
}

fn main() -> AppExit {
    let mut flags = Flags::parse();
    flags.display.check();
    let mut app = common::app("endless", &flags.display, AssetPlugin::default());
    if flags.display.headless {
        app.add_systems(PostUpdate, report);
    } else {
        app.add_systems(Startup, spawn_view)
            .add_systems(Update, (knock_down, show_status));
    }
    let maze = flags
        .seed
        .map_or_else(EndlessMaze::default, EndlessMaze::new);
    app.insert_resource(MazeGenerator::new(maze).with((Streaming::new(48.0), Theme::garden())))
        .insert_resource(flags)
        .init_resource::<Journey>()
        .add_systems(Update, (head_east, count_metres).after(MazeSystems::Track))
        .run()
}

/// There is no exit, so whenever the autopilot has no goal, it gets a new one further east.
fn head_east(player: Single<(&mut Autopilot, &Whereabouts)>, mut journey: ResMut<Journey>) {
    let (mut autopilot, place) = player.into_inner();
    if let Some(cell) = place
        .cell()
        .filter(|_| autopilot.status() != AutopilotStatus::Walking)
    {
        journey.stalls += autopilot.stalls();
        *autopilot = Autopilot::to_cell(Cell::new(cell.col + 40, cell.row, 0));
    }
}

fn count_metres(player: Single<(&Transform, &Whereabouts)>, mut journey: ResMut<Journey>) {
    let (transform, place) = *player;
    if place.cell().is_some()
        && let Some(last) = journey.last.replace(transform.translation)
    {
        journey.metres += f64::from(last.xz().distance(transform.translation.xz()));
    }
}

fn knock_down(
    mut commands: Commands,
    player: Single<(&Transform, &Whereabouts)>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let (transform, place) = *player;
    let ahead = Direction::HORIZONTAL
        .into_iter()
        .find(|side| side.to_vec3().dot(*transform.forward()) > 0.7);
    if let (true, Some(maze), Some(cell), Some(side)) = (
        keys.just_pressed(KeyCode::KeyE),
        place.maze(),
        place.cell(),
        ahead,
    ) {
        commands.entity(maze).queue(MazeEdit::Open(cell, side));
    }
}

fn spawn_view(mut commands: Commands, player: Single<Entity, With<Player>>) {
    commands.spawn((
        common::eyes(*player),
        // The fog is opaque before the streaming radius, which hides chunks popping in.
        DistanceFog {
            color: FOG,
            falloff: FogFalloff::Linear {
                start: 12.0,
                end: 46.0,
            },
            ..default()
        },
    ));
    commands.spawn(common::corner_map(*player));
    spawn_status(&mut commands, CONTROLS);
}

fn show_status(
    mut status: Single<&mut Text, With<Status>>,
    journey: Res<Journey>,
    generator: Res<MazeGenerator>,
) {
    let (away, seed) = (
        journey.last.unwrap_or_default().length(),
        generator.seed().unwrap_or_default(),
    );
    status.0 = format!(
        "{:.0} m walked   {away:.0} m from the start\nSeed {seed}",
        journey.metres
    );
}

fn report(
    entities: Query<(), Without<IsResource>>,
    colliders: Query<(), With<Collider>>,
    autopilot: Single<&Autopilot>,
    mut journey: ResMut<Journey>,
    flags: Res<Flags>,
    mut exit: MessageWriter<AppExit>,
) {
    journey.peak_entities = journey.peak_entities.max(entities.count());
    journey.peak_colliders = journey.peak_colliders.max(colliders.count());
    let stuck = autopilot.stalls() >= 3;
    if stuck || journey.metres >= f64::from(flags.distance) {
        let summary = serde_json::json!({
            "metres": journey.metres.round(),
            "peak_entities": journey.peak_entities,
            "peak_colliders": journey.peak_colliders,
            "stalls": journey.stalls + autopilot.stalls(),
        });
        println!("{summary}");
        exit.write(if stuck {
            AppExit::error()
        } else {
            AppExit::Success
        });
    }
}
