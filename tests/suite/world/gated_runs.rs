//! The autopilot among gates, and games saved among them.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::LeverId,
    prelude::*,
    world::{LeverPulled, SavedLevel, SecretFound},
};

use super::{
    game::{Engine, Game, chest},
    gates::Tour,
};
use crate::gated::{self, LEVER, LOCKED, PLAIN, PORTCULLIS, SECRET, SHORTCUT, at};

on_each_engine!(
    the_autopilot_pulls_the_lever_and_takes_the_shortcut,
    the_autopilot_waits_for_a_held_door,
    a_game_saved_with_every_gate_half_used_is_restored_and_won,
);

fn win(game: &mut Game, player: Entity) {
    game.until("it is won", |game| {
        let pilot = game.get::<Autopilot>(player);
        assert_eq!(pilot.stalls(), 0, "at {}", game.position(player));
        !game.heard::<ExitReached>().is_empty()
    });
}

fn opened(game: &Game) -> Vec<DoorId> {
    game.heard::<DoorOpened>()
        .iter()
        .map(|it| it.door)
        .collect()
}

fn the_autopilot_pulls_the_lever_and_takes_the_shortcut(engine: Engine) {
    // In the small cells, a stride at 10 frames a second is longer than half a cell.
    for (fps, cell_size) in [(30, 3.0), (10, 1.2)] {
        let mut game = Game::new(engine);
        game.set_fps(fps);
        game.build((
            gated::level(),
            MazeLayout::default().with_cell_size(cell_size),
        ));
        let player = game.spawn(Autopilot::to_exit().with_sprint(true));
        win(&mut game, player);
        assert_eq!(opened(&game), [PLAIN, PORTCULLIS, SHORTCUT, LOCKED]);
        assert_eq!(game.heard::<LeverPulled>()[0].explorer, Some(player));
        assert!(game.heard::<SecretFound>().is_empty());
    }
}

fn the_autopilot_waits_for_a_held_door(engine: Engine) {
    let mut game = Game::new(engine);
    let maze = game.build(gated::level());
    let player = game.spawn(Autopilot::to_exit());
    game.until("it is in the hall's doorway", |game| {
        game.heard::<RoomEntered>().len() == 2
    });
    for door in [PLAIN, PORTCULLIS] {
        game.send(maze, DungeonAction::HoldDoor(door));
    }
    game.frames(60);
    assert_eq!(
        game.get::<Autopilot>(player).status(),
        AutopilotStatus::NoRoute
    );
    assert!(!game.get::<DungeonState>(maze).is_open(PLAIN));
    let doorway = [chest(at(6, 1)), chest(at(5, 1))];
    assert_eq!(game.blocked(vec![doorway]), [true]);
    game.send(maze, DungeonAction::ReleaseDoor(PORTCULLIS));
    win(&mut game, player);
}

/// A secret found and shut again, a shortcut unbarred, a lever pulled for a door that is held, and
/// the key still on the floor.
fn half_used() -> SavedLevel {
    let mut tour = Tour::new(Game::new(Engine::None));
    tour.act(DungeonAction::HoldDoor(PORTCULLIS));
    tour.use_in(at(8, 1));
    tour.use_in(LEVER);
    tour.act(DungeonAction::CloseDoor(SECRET));
    tour.act(DungeonAction::UnbarShortcut(SHORTCUT));
    tour.stand_by(PLAIN, 0.1);
    tour.act(DungeonAction::HoldDoor(PLAIN));
    tour.game.view(tour.maze, |view| view.save())
}

const STORED: &str = include_str!("../../fixtures/saved-level-2.json");

#[test]
fn a_save_of_format_2_opens_and_is_written_as_format_3() {
    let saved = half_used();
    assert!(STORED.starts_with("{\"format\":2,"));
    assert_eq!(serde_json::from_str::<SavedLevel>(STORED).unwrap(), saved);
    let current = STORED
        .trim_end()
        .replacen("\"format\":2", "\"format\":3", 1);
    assert_eq!(serde_json::to_string(&saved).unwrap(), current);
    assert_eq!(
        ron::from_str(&ron::to_string(&saved).unwrap()),
        Ok(saved.clone())
    );
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(saved));
}

#[test]
fn the_stored_level_with_every_gate_is_the_hand_made_one() {
    let level = Level::read(include_bytes!("../../fixtures/gates-2.json"), &default()).unwrap();
    assert_eq!(
        (level.maze().unwrap().clone(), level.dungeon.unwrap()),
        gated::level()
    );
}

#[test]
fn a_state_and_an_input_in_the_binary_form_of_format_1_open() {
    let old = (
        (vec![1_u32], vec![(0_u32, 7_u32)]),
        (Vec2::Y, Vec2::ZERO, false, true),
        "next",
    );
    let bytes = postcard::to_allocvec(&old).unwrap();
    let new: (DungeonState, PlayerInput, &str) = postcard::from_bytes(&bytes).unwrap();
    assert!(new.0.is_open(DoorId(1)) && new.0.holder(KeyId(0)) == Some(Keyring(7)) && new.1.jump);
    assert_eq!(new.2, "next");
}

#[test]
fn a_state_and_an_input_in_the_binary_form_of_format_2_open() {
    let state = (
        vec![1_u32],
        vec![(0_u32, 7_u32)],
        vec![3_u32],
        vec![0_u32],
        vec![(2_u32, true)],
    );
    let input = (Vec2::Y, Vec2::ZERO, false, true, true);
    let old = ((vec![u32::MAX], state), (Vec2::MAX, input), "next");
    let bytes = postcard::to_allocvec(&old).unwrap();
    let (state, input, next): (DungeonState, PlayerInput, &str) =
        postcard::from_bytes(&bytes).unwrap();
    assert!(state.is_open(DoorId(1)) && state.is_found(DoorId(3)) && state.is_held(DoorId(2)));
    assert!(input.movement == Vec2::Y && input.use_at_hand && next == "next");
}

fn a_game_saved_with_every_gate_half_used_is_restored_and_won(engine: Engine) {
    let mut game = Game::new(engine);
    let maze = game.spawn(());
    game.send(maze, serde_json::from_str::<SavedLevel>(STORED).unwrap());
    game.settle(maze);
    let state = game.get::<DungeonState>(maze);
    assert!(state.is_found(SECRET) && state.is_pulled(LeverId(0)) && state.is_held(PORTCULLIS));
    assert_eq!(
        game.count::<With<DoorOpen>>(),
        0,
        "nobody is in the held doorway now"
    );

    let player = game.spawn(Autopilot::to_exit().with_sprint(true));
    win(&mut game, player);
    assert_eq!(opened(&game), [SHORTCUT, LOCKED]);
    game.send(maze, DungeonAction::ReleaseDoor(PORTCULLIS));
    game.update();
    assert!(game.get::<DungeonState>(maze).is_open(PORTCULLIS));
    assert!(game.heard::<LeverPulled>().is_empty() && game.heard::<SecretFound>().is_empty());
}

#[test]
fn in_a_large_level_that_changes_every_frame_the_autopilot_goes_to_its_latest_goal() {
    let mut maze = Maze::new(MazeSize::new(200, 100, 1)).unwrap();
    for side in [Direction::East, Direction::South] {
        let mut cell = at(0, 0);
        for _ in 0..6 {
            maze.open(cell, side).unwrap();
            cell = cell.neighbor(side);
        }
    }
    maze.set_exits([at(6, 0)]).unwrap();
    let mut game = Game::new(Engine::Rapier);
    let maze = game.build((maze, Streaming::new(20.0)));
    let player = game.spawn(Autopilot::to_cell(at(0, 6)));
    game.update();
    game.insert(player, Autopilot::to_exit().with_sprint(true));
    let mut edits = [MazeEdit::Open, MazeEdit::Close].into_iter().cycle();
    let (mut run, mut longest_run) = (0, 0);
    game.until("it arrives", |game| {
        let is_walking = game.get::<PlayerInput>(player).movement != Vec2::ZERO;
        run = if is_walking { run + 1 } else { 0 };
        longest_run = longest_run.max(run);
        game.send(maze, edits.next().unwrap()(at(150, 80), Direction::East));
        game.get::<Autopilot>(player).status() == AutopilotStatus::Arrived
    });
    assert_eq!(game.get::<Whereabouts>(player).cell(), Some(at(6, 0)));
    assert!(
        game.heard::<CellEntered>()
            .iter()
            .all(|it| it.cell.row == 0)
    );
    assert!(game.heard::<MazeEdited>().len() > 60 && longest_run >= 10);
}
