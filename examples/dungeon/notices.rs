//! Tells the player what a lever did, and why a gate stays closed.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::DoorKind,
    prelude::*,
    world::{LeverPulled, SecretFound, ShortcutUnbarred},
};

use crate::hud::News;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, explain.after(MazeSystems::Build))
        .add_observer(tell::<LeverPulled>(
            "Chains rattle: the gate of this colour rises",
        ))
        .add_observer(tell::<SecretFound>("A secret door!"))
        .add_observer(tell::<ShortcutUnbarred>("You lift the bar: a shortcut"));
}

fn tell<E: Event>(text: &'static str) -> impl Fn(On<E>, Commands) {
    move |_, mut commands| commands.trigger(News(text.into()))
}

/// Shows each notice once, when the player reaches the thing that it describes.
fn explain(
    mut commands: Commands,
    player: Single<(&Whereabouts, &Transform, &Keyring), With<Player>>,
    mazes: Mazes,
    mut last: Local<Option<&'static str>>,
) {
    let (place, body, &keyring) = *player;
    let here = mazes.main().zip(place.cell());
    let notice = here.and_then(|(maze, cell)| notice(&maze, cell, body.forward(), keyring));
    if let Some(text) = notice.filter(|_| notice != *last) {
        commands.trigger(News(text.into()));
    }
    *last = notice;
}

fn notice(maze: &MazeView, cell: Cell, ahead: Dir3, keyring: Keyring) -> Option<&'static str> {
    let (dungeon, state) = (maze.dungeon()?, maze.state());
    if dungeon
        .lever_at(cell)
        .is_some_and(|lever| !state.is_pulled(lever))
    {
        return Some("A lever. Press E to pull it");
    }
    let is_faced = |side: &Direction| side.to_vec3().dot(*ahead) > 0.7;
    let side = Direction::HORIZONTAL.into_iter().find(is_faced)?;
    let passes = maze.door_rule(Some(keyring));
    let door = dungeon
        .door_at(cell, side)
        .filter(|_| !passes(cell, side))?;
    match door.kind {
        DoorKind::Plain => Some("Locked. Find the key of this colour"),
        DoorKind::Shortcut => Some("Barred from the other side"),
        DoorKind::Lever => Some("It won't lift. Find the lever of this colour"),
        DoorKind::Window => Some("The bars hold. There must be another way"),
        DoorKind::Secret => Some("You feel a draught. Press E to search the wall"),
        _ => None,
    }
}
