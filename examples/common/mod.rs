//! Shared by the first-person examples: flags, windowed or headless set-up, and input.

#![allow(dead_code, unused_imports, reason = "each example uses a part")]

mod flags;
mod headless;
mod screenshot;
mod text;
mod themes;
mod window;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_maze::prelude::*;
use bevy_rapier3d::prelude::*;
pub use flags::{Display, Flags, refuse};
pub use headless::walk_to_exit;
pub use text::{Status, label, spawn_status};
pub use themes::ThemeName;
pub use window::{corner_map, eyes, minutes};

/// Bevy, Rapier and the maze plugin, with a player on autopilot.
pub fn app(title: &str, display: &Display, assets: AssetPlugin) -> App {
    let mut app = App::new();
    if display.headless {
        headless::add_plugins(&mut app, assets);
    } else {
        window::add_plugins(&mut app, title, display, assets);
    }
    app.add_plugins((
        RapierPhysicsPlugin::<NoUserData>::default(),
        MazePlugin::default(),
    ));
    if display.headless {
        // These frames are so short that a second thread would not wake up in time to help.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    app.world_mut().spawn((
        Player::default(),
        PlayerControls::default(),
        Autopilot::to_exit(),
    ));
    app
}
