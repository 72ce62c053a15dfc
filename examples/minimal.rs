//! A minimal game: the plugin, a themed maze, a player and a camera. Click to look around.

use bevy::prelude::*;
use bevy_maze::{
    prelude::*,
    render::{MazeCulling, Theme},
};
use bevy_rapier3d::prelude::*;

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            RapierPhysicsPlugin::<NoUserData>::default(),
            MazePlugin::default(),
        ))
        .add_systems(Startup, |mut commands: Commands| {
            let maze = MazeConfig::new(11, 11).with_floors(3).with_seed(7);
            commands.insert_resource(MazeGenerator::new(maze).with(Theme::keep()));
            let player = commands
                .spawn((Player::default(), PlayerControls::default()))
                .id();
            commands.spawn((Camera3d::default(), PlayerCamera(player), MazeCulling));
        })
        .run();
}
