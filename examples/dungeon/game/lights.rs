//! Gives keys and exits a glow, so that they show from across a dark room.

use bevy::prelude::*;
use bevy_maze::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_observer(light_key).add_observer(light_exit);
}

fn glow(color: Color, height: f32) -> impl Bundle {
    (
        LampLight::new(color.to_linear() * 1.5, 5.0),
        Transform::from_xyz(0.0, height, 0.0),
    )
}

fn light_key(added: On<Add, Key>, mut commands: Commands, keys: Query<&Key>) -> Result {
    let color = keys.get(added.entity)?.lock.color();
    commands.entity(added.entity).with_child(glow(color, 0.7));
    Ok(())
}

fn light_exit(added: On<Add, Exit>, mut commands: Commands) {
    let green = Color::srgb(0.2, 1.0, 0.45);
    commands.entity(added.entity).with_child(glow(green, 1.7));
}
