use bevy::{
    input::mouse::AccumulatedMouseMotion,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};
use bevy_maze::{prelude::*, world::Used};

use super::game::{Engine, Game};

/// A player at the west end of a corridor, facing east.
fn corridor(controls: PlayerControls) -> (Game, Entity) {
    let mut game = Game::new(Engine::Rapier);
    game.init_resource::<ButtonInput<KeyCode>>()
        .init_resource::<ButtonInput<MouseButton>>();
    game.build(MazeConfig::new(9, 1));
    let player = game.spawn((Player::default(), controls));
    game.frames(10);
    (game, player)
}

fn metres_in_a_second(game: &mut Game, player: Entity, keys: &[KeyCode]) -> f32 {
    let mut input = ButtonInput::default();
    keys.iter().for_each(|&key| input.press(key));
    let before = game.position(player).x;
    game.insert_resource(input);
    game.frames(30);
    ((game.position(player).x - before) * 10.0).round() / 10.0
}

#[test]
fn keys_walk_and_sprint_and_can_be_rebound() {
    let (mut game, player) = corridor(PlayerControls::default());
    assert_eq!(metres_in_a_second(&mut game, player, &[KeyCode::KeyW]), 4.5);
    assert_eq!(
        metres_in_a_second(&mut game, player, &[KeyCode::ArrowUp, KeyCode::ShiftLeft]),
        7.5
    );
    assert_eq!(
        metres_in_a_second(&mut game, player, &[KeyCode::KeyS]),
        -4.5
    );
    game.get_mut::<PlayerControls>(player).forward = vec![KeyCode::KeyI];
    assert_eq!(metres_in_a_second(&mut game, player, &[KeyCode::KeyW]), 0.0);
    assert_eq!(metres_in_a_second(&mut game, player, &[KeyCode::KeyI]), 4.5);
}

#[test]
fn a_gamepad_walks_and_turns_but_not_by_drifting() {
    let (mut game, player) = corridor(PlayerControls::default());
    let pad = game.spawn(Gamepad::default());
    for (tilt, metres) in [(0.1, 0.0), (1.0, 4.5)] {
        game.get_mut::<Gamepad>(pad)
            .analog_mut()
            .set(GamepadAxis::LeftStickY, tilt);
        assert_eq!(metres_in_a_second(&mut game, player, &[]), metres);
    }
    game.get_mut::<Gamepad>(pad)
        .analog_mut()
        .set(GamepadAxis::RightStickX, 1.0);
    game.frames(18);
    assert!(game.get::<Transform>(player).forward().z > 0.99);
}

#[test]
fn a_key_or_a_button_uses_once_for_each_press() {
    let (mut game, _) = corridor(PlayerControls::default());
    let pad = game.spawn(Gamepad::default());
    let mut keys = ButtonInput::default();
    keys.press(KeyCode::KeyE);
    game.insert_resource(keys.clone()).update();
    keys.clear();
    game.insert_resource(keys);
    game.frames(3);
    assert_eq!(game.heard::<Used>().len(), 1);
    game.get_mut::<Gamepad>(pad)
        .digital_mut()
        .press(GamepadButton::West);
    game.update();
    game.get_mut::<Gamepad>(pad).digital_mut().clear();
    game.frames(3);
    assert_eq!(game.heard::<Used>().len(), 2);
}

#[test]
fn the_mouse_looks_only_between_a_click_and_escape() {
    let (mut game, player) = corridor(PlayerControls::default());
    let window = game.spawn((PrimaryWindow, CursorOptions::default()));
    game.insert_resource(AccumulatedMouseMotion {
        delta: Vec2::X * 100.0,
    });
    let turns = |game: &mut Game| {
        let before = game.get::<Transform>(player).rotation;
        game.update();
        game.get::<Transform>(player).rotation != before
    };
    assert!(!turns(&mut game));
    game.world_mut()
        .resource_mut::<ButtonInput<MouseButton>>()
        .press(MouseButton::Left);
    assert!(turns(&mut game));
    game.world_mut()
        .resource_mut::<ButtonInput<KeyCode>>()
        .press(KeyCode::Escape);
    assert!(!turns(&mut game));
    game.world_mut().entity_mut(player).despawn();
    game.insert_resource(ButtonInput::<KeyCode>::default())
        .update();
    assert_eq!(
        game.get::<CursorOptions>(window).grab_mode,
        CursorGrabMode::None
    );
}

/// Whether the cursor is captured after a click in the window.
fn click(game: &mut Game, window: Entity) -> bool {
    let mut buttons = ButtonInput::default();
    buttons.press(MouseButton::Left);
    game.insert_resource(buttons).update();
    game.insert_resource(ButtonInput::<MouseButton>::default());
    game.update();
    is_captured(game, window)
}

fn is_captured(game: &Game, window: Entity) -> bool {
    let cursor = game.get::<CursorOptions>(window);
    assert_eq!(cursor.visible, cursor.grab_mode == CursorGrabMode::None);
    !cursor.visible
}

fn pause(game: &mut Game, set: impl SystemSet) {
    game.configure_sets(Update, set.run_if(|| false));
}

#[test]
fn the_cursor_is_freed_when_the_controls_go_or_are_paused() {
    let ends: [fn(&mut Game, Entity); 4] = [
        |game, player| assert!(game.world_mut().despawn(player)),
        |game, player| {
            game.world_mut()
                .entity_mut(player)
                .remove::<PlayerControls>();
        },
        |game, _| pause(game, MazeSystems::Player),
        |game, _| pause(game, PlayerSystems::Input),
    ];
    for (nth, end) in ends.into_iter().enumerate() {
        let (mut game, player) = corridor(PlayerControls::default());
        let window = game.spawn((PrimaryWindow, CursorOptions::default()));
        let second = game.spawn(PlayerControls::default());
        assert!(click(&mut game, window));
        game.world_mut().despawn(second);
        game.update();
        assert!(is_captured(&game, window));
        end(&mut game, player);
        game.update();
        assert!(!is_captured(&game, window), "end {nth}");
        // From then on it is the game's own.
        let mut cursor = game.get_mut::<CursorOptions>(window);
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
        game.frames(2);
        assert!(is_captured(&game, window));
    }
}

#[test]
fn a_click_on_a_button_leaves_the_cursor_free() {
    let (mut game, _) = corridor(PlayerControls::default());
    let window = game.spawn((PrimaryWindow, CursorOptions::default()));
    let button = game.spawn((Node::default(), Interaction::Pressed));
    assert!(!click(&mut game, window));
    game.insert(button, Interaction::None);
    assert!(click(&mut game, window));
}

#[test]
fn a_player_stops_when_its_controls_are_removed() {
    let (mut game, player) = corridor(PlayerControls::default());
    assert_eq!(metres_in_a_second(&mut game, player, &[KeyCode::KeyW]), 4.5);
    game.world_mut()
        .entity_mut(player)
        .remove::<PlayerControls>();
    assert_eq!(metres_in_a_second(&mut game, player, &[KeyCode::KeyW]), 0.0);
}
