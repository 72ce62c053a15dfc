//! A custom character controller: `bevy-tnua`, in first person.
//!
//! The character walks to the exit automatically until you press an arrow key. Space jumps. With
//! `--headless`, the example opens no window and quits at the exit.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_maze::{prelude::*, render::Theme, world::StartsAtEntrance};
use bevy_rapier3d::prelude::*;
use bevy_tnua::{
    builtins::{TnuaBuiltinJumpConfig, TnuaBuiltinWalkConfig},
    prelude::*,
};
use bevy_tnua_rapier3d::prelude::*;

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Moves {
    Jump(TnuaBuiltinJump),
}

/// The remaining waypoints, in reverse order.
#[derive(Resource, Default)]
struct Waypoints(Vec<Vec3>);

fn main() -> AppExit {
    let mut app = App::new();
    if std::env::args().any(|flag| flag == "--headless") {
        let frame = Duration::from_secs(1) / 60;
        app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default()))
            .init_resource::<ButtonInput<KeyCode>>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame))
            .add_observer(|_: On<ExitReached>, mut exit: MessageWriter<AppExit>| {
                println!("reached the exit");
                exit.write(AppExit::Success);
            });
    } else {
        app.add_plugins(DefaultPlugins)
            .add_systems(PostStartup, spawn_camera)
            .add_observer(|_: On<ExitReached>, mut maze: ResMut<MazeGenerator>| maze.regenerate());
    }
    let maze = MazeConfig::new(9, 9).with_floors(3).with_stairs(true);
    app.add_plugins((
        RapierPhysicsPlugin::<NoUserData>::default(),
        TnuaRapier3dPlugin::new(Update),
        TnuaControllerPlugin::<Moves>::new(Update),
        MazePlugin::default(),
    ))
    .insert_resource(MazeGenerator::new(maze).with(Theme::chamber()))
    .init_resource::<Waypoints>()
    .add_observer(plan)
    .add_systems(Startup, spawn_body)
    .add_systems(Update, steer.in_set(TnuaUserControlsSystems))
    .run()
}

fn spawn_body(mut commands: Commands, mut configs: ResMut<Assets<MovesConfig>>) {
    let config = MovesConfig {
        basis: TnuaBuiltinWalkConfig {
            speed: 5.0,
            float_height: 1.0,
            turning_angvel: 3.0,
            ..default()
        },
        jump: TnuaBuiltinJumpConfig {
            height: 0.6,
            ..default()
        },
    };
    commands.spawn((
        StartsAtEntrance::default(),
        Keyring::default(),
        RigidBody::Dynamic,
        Collider::capsule_y(0.4, 0.3),
        LockedAxes::ROTATION_LOCKED_X | LockedAxes::ROTATION_LOCKED_Z,
        TnuaController::<Moves>::default(),
        TnuaConfig::<Moves>(configs.add(config)),
    ));
}

fn spawn_camera(mut commands: Commands, body: Single<Entity, With<Explorer>>) {
    commands.entity(*body).insert((
        Visibility::default(),
        children![(Camera3d::default(), Transform::from_xyz(0.0, 0.55, 0.0))],
    ));
    commands.spawn(Minimap::new(*body));
}

fn plan(ready: On<MazeReady>, mazes: Mazes, mut waypoints: ResMut<Waypoints>) {
    if let Some(maze) = mazes.get(ready.entity)
        && let Some(start) = maze.cell_at(ready.start.translation)
        && let Some(route) = maze.route_to_exit(start, Some(Keyring::default()))
    {
        waypoints.0 = maze.waypoints(&route).into_iter().rev().collect();
    }
}

fn steer(
    body: Single<(&Transform, &mut TnuaController<Moves>)>,
    keys: Res<ButtonInput<KeyCode>>,
    mut waypoints: ResMut<Waypoints>,
) {
    let (pose, mut controller) = body.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let ahead = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    let turn = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    if ahead != 0.0 || turn != 0.0 {
        waypoints.0.clear();
    }
    let way_to = |point: &Vec3| (point - pose.translation).with_y(0.0);
    waypoints.0.pop_if(|point| way_to(point).length() < 0.3);
    let (motion, facing) = match waypoints.0.last().map(way_to) {
        Some(way) => (way.normalize_or_zero(), way),
        None => (
            pose.forward() * ahead,
            *pose.forward() + pose.right() * turn,
        ),
    };
    controller.initiate_action_feeding();
    controller.basis = TnuaBuiltinWalk {
        desired_motion: motion,
        desired_forward: Dir3::new(facing).ok(),
    };
    if keys.pressed(KeyCode::Space) {
        controller.action(Moves::Jump(default()));
    }
}
