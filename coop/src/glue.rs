//! All that it takes to keep a level in step. The server's maze has `LevelSync::Authority`, and each
//! client has an entity with `LevelSync::Replica`.

use bevy::prelude::*;
use bevy_maze::prelude::*;
use bevy_replicon::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_server_event::<LevelChange>(Channel::Ordered);
    app.add_observer(send)
        .add_observer(greet)
        .add_observer(apply);
}
fn send(changed: On<LevelChanged>, mut commands: Commands) {
    let (targets, message) = (SendTargets::CLIENTS_ONLY, changed.change.clone());
    commands.server_trigger(ToClients { targets, message });
}
fn greet(joined: On<Add, AuthorizedClient>, mazes: Mazes, mut commands: Commands) {
    for message in mazes.iter().filter_map(|maze| maze.snapshot()) {
        let targets = SendTargets::Single(joined.entity.into());
        commands.server_trigger(ToClients { targets, message });
    }
}
fn apply(change: On<LevelChange>, maze: Single<Entity, With<LevelSync>>, mut commands: Commands) {
    commands.entity(*maze).queue(change.clone());
}
