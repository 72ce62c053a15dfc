//! The rules of the game, with no window or text of their own. The web page uses them too.

mod ghost;
mod ghost_model;
mod lights;
mod loot;
mod notices;

use bevy::prelude::*;

pub const DESCENT: &str = "levels/descent.run.ron";

#[derive(Resource, Default)]
pub struct Gold(pub u32);

/// A message that is shown to the player briefly.
#[derive(Event)]
pub struct News(pub String);

/// Something that ghosts may hear: where it happened, and how many metres it carries.
#[derive(Event)]
struct Noise(Vec3, f32);

pub fn plugin(app: &mut App) {
    app.init_resource::<Gold>().add_plugins((
        ghost::plugin,
        lights::plugin,
        loot::plugin,
        notices::plugin,
    ));
    if app.world().contains_resource::<Assets<StandardMaterial>>() {
        app.add_plugins(ghost_model::plugin);
    }
}
