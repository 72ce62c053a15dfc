//! Tells the player where they are, what a key or a lever does, and why a gate stays closed.

use bevy::prelude::*;
use bevy_maze::prelude::*;

use super::News;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, explain.after(MazeSystems::Build))
        .add_observer(tell::<LeverPulled>(
            "Chains rattle: the gate of this colour rises",
        ))
        .add_observer(name_zone)
        .add_observer(name_key)
        .add_observer(tell::<RunCompleted>(
            "You have reached the bottom. The lair is yours!",
        ))
        .add_observer(tell::<SecretFound>("A secret door!"))
        .add_observer(tell::<ShortcutUnbarred>("You lift the bar: a shortcut"));
}

fn tell<E: Event>(text: &'static str) -> impl Fn(On<E>, Commands) {
    move |_, mut commands| commands.trigger(News(text.into()))
}

fn name_zone(
    entered: On<ZoneEntered>,
    mut commands: Commands,
    dungeons: Query<&Dungeon>,
    players: Query<(), With<Player>>,
) -> Result {
    if players.contains(entered.entity) {
        let zone = &dungeons.get(entered.maze)?.zones()[entered.zone.0 as usize];
        commands.trigger(News(format!("The {}", zone.name)));
    }
    Ok(())
}

fn name_key(taken: On<KeyTaken>, mut commands: Commands, dungeons: Query<&Dungeon>) -> Result {
    let name = dungeons.get(taken.entity)?.key_name(taken.lock);
    commands.trigger(News(format!(
        "You take the {} key",
        name.unwrap_or("small")
    )));
    Ok(())
}

/// Shows each notice once, when the player reaches the thing that it describes.
fn explain(
    mut commands: Commands,
    player: Single<(&Whereabouts, &Transform, &Keyring), With<Player>>,
    mazes: Mazes,
    mut last: Local<Option<String>>,
) {
    let (place, body, &keyring) = *player;
    let here = mazes.main().zip(place.cell());
    let notice = here.and_then(|(maze, cell)| notice(&maze, cell, body.forward(), keyring));
    if let Some(text) = notice.clone().filter(|_| notice != *last) {
        commands.trigger(News(text));
    }
    *last = notice;
}

fn notice(maze: &MazeView, cell: Cell, ahead: Dir3, keyring: Keyring) -> Option<String> {
    let (dungeon, state) = (maze.dungeon()?, maze.state());
    if dungeon
        .lever_at(cell)
        .is_some_and(|lever| !state.is_pulled(lever))
    {
        return Some("A lever. Press E to pull it".into());
    }
    let is_faced = |side: &Direction| side.to_vec3().dot(*ahead) > 0.7;
    let side = Direction::HORIZONTAL.into_iter().find(is_faced)?;
    let passes = maze.door_rule(Some(keyring));
    let door = dungeon
        .door_at(cell, side)
        .filter(|_| !passes(cell, side))?;
    let names = Vec::from_iter(door.locks().filter_map(|it| dungeon.key_name(it)));
    Some(match door.kind {
        DoorKind::Plain if !names.is_empty() => {
            format!("Locked. It needs the {} key", names.join(" key and the "))
        }
        DoorKind::Plain => "Locked. Find the key of this colour".into(),
        DoorKind::Shortcut => "Barred from the other side".into(),
        DoorKind::Lever => "It won't lift. Find the lever of this colour".into(),
        DoorKind::Secret => "You feel a draught. Press E to search the wall".into(),
        _ => "The bars hold. There must be another way".into(),
    })
}
