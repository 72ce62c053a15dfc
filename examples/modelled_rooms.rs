//! A keep with three rooms that were modelled in Blender. Save one of `assets/rooms/*.glb` again,
//! and the level follows. Click to look around.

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
        .add_systems(Startup, start)
        .add_observer(|_: On<ExitReached>, mut generator: ResMut<MazeGenerator>| {
            generator.regenerate()
        })
        .run();
}

fn start(mut commands: Commands) {
    let keep = DungeonConfig::keep(20, 20)
        .with_room_model(RoomModel::new("start", "rooms/chapel.glb"))
        .with_room_model(RoomModel::new("cistern", "rooms/cistern.glb").with_most(2))
        .with_room_model(RoomModel::new("library", "rooms/rotunda.glb"));
    let layout = MazeLayout::default().with_roof(true);
    commands.insert_resource(MazeGenerator::new(keep).with((layout, Theme::keep())));
    let player = commands
        .spawn((Player::default(), PlayerControls::default()))
        .id();
    commands.spawn((Camera3d::default(), PlayerCamera(player), MazeCulling));
}
