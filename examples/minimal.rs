//! The least that a game needs: the plugin, a player, a camera and a light. Click to look around.

use bevy::prelude::*;
use bevy_maze::prelude::*;
use bevy_rapier3d::prelude::*;

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            RapierPhysicsPlugin::<NoUserData>::default(),
            MazePlugin::new(MazeConfig::new(11, 11).with_floors(3).with_seed(7)),
        ))
        .add_systems(Startup, |mut commands: Commands| {
            let player = commands
                .spawn((Player::default(), PlayerControls::default()))
                .id();
            let lamp = PointLight {
                intensity: 200_000.0,
                ..default()
            };
            commands.spawn((Camera3d::default(), PlayerCamera(player), children![lamp]));
        })
        .run();
}
