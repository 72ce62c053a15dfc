//! What a player sets off and a monster does not.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::DoorKind,
    prelude::*,
    world::{Chaser, DoorHeld, StartsAtEntrance},
};

use super::{
    game::{Engine, Game, center, chest},
    gates::Tour,
};
use crate::gated::{self, SHORTCUT, at};

#[test]
fn only_a_player_opens_a_shortcut() {
    let explorers: [(fn(&mut Game) -> Entity, bool); 5] = [
        (|game| game.spawn(Explorer), false),
        (
            |game| game.spawn((Explorer, LevelContent, Keyring(1))),
            false,
        ),
        (|game| game.spawn((Explorer, Keyring(1))), true),
        (|game| game.spawn(StartsAtEntrance::default()), true),
        (|game| game.spawn(Player::default()), true),
    ];
    for (nth, (spawn, opens)) in explorers.into_iter().enumerate() {
        let mut tour = Tour::new(Game::new(Engine::None));
        tour.hero = spawn(&mut tour);
        tour.frames(2);
        tour.stand_by(SHORTCUT, -0.8);
        assert_eq!(tour.state().is_open(SHORTCUT), opens, "explorer {nth}");
    }
}

#[test]
fn a_chaser_is_led_through_a_shortcut_only_once_it_is_unbarred() {
    let mut tour = Tour::new(Game::new(Engine::None));
    for is_led in [false, true] {
        for keyring in [None, Some(Keyring(1))] {
            let chaser = Chaser::new(0.3).with_keyring(keyring);
            let way = tour.game.view(tour.maze, move |view| {
                view.direction_to(center(at(3, 3)), center(at(3, 1)), chaser)
            });
            assert_eq!(way.is_some(), is_led);
        }
        tour.act(DungeonAction::UnbarShortcut(SHORTCUT));
    }
}

// The manual's trap.
#[derive(Component)]
#[require(LevelContent)]
struct Sprung(RoomId);

fn spring_trap(
    entered: On<CellEntered>,
    players: Query<(), With<Player>>,
    sprung: Query<&Sprung>,
    mazes: Mazes,
    mut commands: Commands,
) {
    let dungeon = mazes.get(entered.maze).and_then(|maze| maze.dungeon());
    let room = dungeon.and_then(|it| it.room_at(entered.cell));
    let is_armed = |room: &&Room| room.kind == "crypt" && sprung.iter().all(|it| it.0 != room.id);
    let (Some(dungeon), Some(crypt)) = (dungeon, room.filter(is_armed)) else {
        return;
    };
    let doors = dungeon.doors().iter().filter(|door| {
        door.kind != DoorKind::Window && door.between.iter().any(|&cell| crypt.contains(cell))
    });
    let is_inside = doors.clone().all(|it| !it.between.contains(&entered.cell));
    if is_inside && players.contains(entered.entity) {
        let mut maze = commands.entity(entered.maze);
        maze.with_child(Sprung(crypt.id));
        for door in doors {
            maze.queue(DungeonAction::HoldDoor(door.id));
        }
    }
}
// The manual's trap.

#[test]
fn the_manual_s_trap_springs_once_and_only_for_the_player() {
    let code = include_str!("monsters.rs").split("// The manual's trap.\n");
    assert!(include_str!("../../../docs/dungeon-play.md").contains(Vec::from_iter(code)[1]));
    let mut game = Game::new(Engine::None);
    game.add_observer(spring_trap);
    let [player, monster] = [game.spawn(Player::default()), game.spawn(Explorer)];
    let maze = game.build(gated::level());
    let holds_after = |game: &mut Game, explorer, cell| {
        game.teleport(explorer, chest(cell));
        game.frames(2);
        game.heard::<DoorHeld>().len()
    };
    assert_eq!(holds_after(&mut game, monster, at(4, 4)), 0);
    assert_eq!(holds_after(&mut game, player, at(3, 3)), 0);
    assert_eq!(holds_after(&mut game, player, at(4, 4)), 2);
    for door in [SHORTCUT, gated::PORTCULLIS] {
        game.send(maze, DungeonAction::ReleaseDoor(door));
    }
    game.update();
    assert_eq!(holds_after(&mut game, player, at(5, 4)), 2);
}
