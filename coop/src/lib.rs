//! Co-op with no window: each client has a bot that walks the shared dungeon, and the server plays the
//! dungeon's rules for all of them.

mod bots;
mod glue;

use bevy::{prelude::*, state::app::StatesPlugin};
use bevy_maze::prelude::*;
use bevy_replicon::prelude::*;

/// The server, with the dungeon of a seed.
pub fn server(seed: u64) -> App {
    let mut app = app();
    let dungeon = DungeonConfig::keep(30, 30)
        .with_zone(ZoneConfig::new("hub", 3))
        .with_zone(ZoneConfig::new("crypt", 5).holding("bone").with_levers(1))
        .with_zone(
            ZoneConfig::new("armoury", 3)
                .with_from("hub")
                .holding("iron"),
        )
        .with_zone(
            ZoneConfig::new("lair", 2)
                .with_from("hub")
                .needing("bone")
                .needing("iron"),
        );
    app.world_mut()
        .spawn((dungeon.with_seed(seed), LevelSync::Authority));
    app
}

/// A client. It gets its level from the server.
pub fn client() -> App {
    let mut app = app();
    app.world_mut().spawn(LevelSync::Replica);
    app
}

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        StatesPlugin,
        MazePlugin::default(),
    ))
    .add_plugins((
        RepliconPlugins.set(ServerPlugin::new(PostUpdate)),
        glue::plugin,
        bots::plugin,
    ));
    app
}
