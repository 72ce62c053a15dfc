//! Stands in for the players. A client tells the server which cell its bot is in, and the server moves
//! an explorer there, which takes keys and opens doors.

use bevy::prelude::*;
use bevy_maze::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

/// All players share their keys.
const TEAM: Keyring = Keyring(0);

pub fn plugin(app: &mut App) {
    app.add_client_event::<StepTo>(Channel::Ordered)
        .add_observer(move_body)
        .add_systems(FixedUpdate, walk.run_if(in_state(ClientState::Connected)))
        .insert_resource(Time::<Fixed>::from_hz(6.0));
}

/// A client's bot stands in a cell, and reaches for the next.
#[derive(Event, Serialize, Deserialize)]
struct StepTo([Cell; 2]);

/// Each step is planned on the client's own copy of the level, so it waits for each door to open there.
fn walk(mut commands: Commands, mazes: Mazes, mut place: Local<Option<Cell>>) -> Result {
    let Some(maze) = mazes.iter().find(MazeView::is_ready) else {
        return Ok(());
    };
    let (squares, dungeon) = maze
        .maze()
        .zip(maze.dungeon())
        .ok_or("the level is no dungeon")?;
    let here = place.unwrap_or(squares.entrance());
    let route = maze.route_to_exit(here, Some(TEAM));
    let next = route
        .and_then(|it| it.cells().get(1).copied())
        .unwrap_or(here);
    let door = here
        .side_towards(next)
        .and_then(|it| dungeon.door_at(here, it));
    *place = Some(if door.is_none_or(|it| maze.state().is_open(it.id)) {
        next
    } else {
        here
    });
    commands.client_trigger(StepTo([here, next]));
    Ok(())
}

/// A game would check here that the step is possible.
fn move_body(step: On<FromClient<StepTo>>, mut commands: Commands, mazes: Mazes) {
    if let Some((maze, client)) = mazes.iter().next().zip(step.client_id.entity()) {
        let [here, next] = step.message.0.map(|it| maze.cell_center(it));
        let body = Transform::from_translation(here.lerp(next, 0.4) + Vec3::Y);
        commands
            .entity(client)
            .insert((Explorer, TEAM, body))
            .queue(UseAtHand);
    }
}
