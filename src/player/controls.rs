use bevy::{
    input::mouse::AccumulatedMouseMotion,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};

use super::{Autopilot, PlayerInput};

/// Fills a player's [`PlayerInput`] from the keyboard, the mouse and a gamepad, unless it has an
/// [`Autopilot`]. Change the fields to rebind.
///
/// Gamepads need Bevy's `bevy_gilrs` feature, which its defaults include. The left stick walks and
/// the right one looks.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(PlayerInput)]
#[non_exhaustive]
#[type_path = "bevy_maze::player::controls"]
pub struct PlayerControls {
    /// W and the up arrow by default.
    pub forward: Vec<KeyCode>,
    /// S and the down arrow by default.
    pub back: Vec<KeyCode>,
    /// A by default.
    pub left: Vec<KeyCode>,
    /// D by default.
    pub right: Vec<KeyCode>,
    /// The left arrow by default, so that the arrows need no mouse.
    pub turn_left: Vec<KeyCode>,
    /// The right arrow by default.
    pub turn_right: Vec<KeyCode>,
    /// Either shift key by default.
    pub sprint: Vec<KeyCode>,
    /// The space bar by default.
    pub jump: Vec<KeyCode>,
    /// Pulls a lever, or searches a wall. E by default.
    pub use_at_hand: Vec<KeyCode>,
    /// Releases the cursor. Escape by default.
    pub free_cursor: Vec<KeyCode>,
    /// Whether a click in the window captures the cursor. The mouse looks only while it is captured.
    ///
    /// A click on a UI button does not capture it. The cursor is released when no such controls are left, and
    /// when [`PlayerSystems::Input`](super::PlayerSystems::Input) is paused.
    pub grab_cursor: bool,
    /// Radians per unit of mouse motion, horizontally and vertically. Negate `y` to invert.
    pub mouse_sensitivity: Vec2,
    /// Radians per second for the turning keys and the right stick.
    pub turn_speed: f32,
    /// The gamepad to read. `None`, the default, reads them all.
    pub gamepad: Option<Entity>,
    /// Pressing the left stick, and the left trigger, by default.
    pub gamepad_sprint: Vec<GamepadButton>,
    /// The lower face button by default.
    pub gamepad_jump: Vec<GamepadButton>,
    /// The left face button by default.
    pub gamepad_use_at_hand: Vec<GamepadButton>,
}

impl Default for PlayerControls {
    fn default() -> Self {
        Self {
            forward: vec![KeyCode::KeyW, KeyCode::ArrowUp],
            back: vec![KeyCode::KeyS, KeyCode::ArrowDown],
            left: vec![KeyCode::KeyA],
            right: vec![KeyCode::KeyD],
            turn_left: vec![KeyCode::ArrowLeft],
            turn_right: vec![KeyCode::ArrowRight],
            sprint: vec![KeyCode::ShiftLeft, KeyCode::ShiftRight],
            jump: vec![KeyCode::Space],
            use_at_hand: vec![KeyCode::KeyE],
            free_cursor: vec![KeyCode::Escape],
            grab_cursor: true,
            mouse_sensitivity: Vec2::splat(0.0022),
            turn_speed: 2.6,
            gamepad: None,
            gamepad_sprint: vec![GamepadButton::LeftThumb, GamepadButton::LeftTrigger2],
            gamepad_jump: vec![GamepadButton::South],
            gamepad_use_at_hand: vec![GamepadButton::West],
        }
    }
}

pub(super) fn read(
    mut players: Query<(&PlayerControls, &mut PlayerInput), Without<Autopilot>>,
    keys: Option<Res<ButtonInput<KeyCode>>>,
    mouse: Option<Res<AccumulatedMouseMotion>>,
    cursors: Query<&CursorOptions, With<PrimaryWindow>>,
    gamepads: Query<(Entity, &Gamepad)>,
    time: Res<Time>,
) {
    let captured = cursors
        .iter()
        .any(|cursor| cursor.grab_mode != CursorGrabMode::None);
    let mouse = mouse
        .filter(|_| captured)
        .map_or(Vec2::ZERO, |mouse| mouse.delta * Vec2::new(1.0, -1.0));
    let keys = keys.as_deref();
    // A tap that began and ended within one frame counts too.
    let held = |bound: &[KeyCode]| {
        let bound_keys = || bound.iter().copied();
        keys.is_some_and(|it| it.any_pressed(bound_keys()) || it.any_just_pressed(bound_keys()))
    };
    let axis = |less: &[KeyCode], more: &[KeyCode]| f32::from(held(more)) - f32::from(held(less));
    for (controls, mut input) in &mut players {
        input.movement = Vec2::new(
            axis(&controls.left, &controls.right),
            axis(&controls.back, &controls.forward),
        );
        (input.sprint, input.jump) = (held(&controls.sprint), held(&controls.jump));
        let use_keys = controls.use_at_hand.iter().copied();
        input.use_at_hand |= keys.is_some_and(|keys| keys.any_just_pressed(use_keys));
        let mut turn = Vec2::X * axis(&controls.turn_left, &controls.turn_right);
        let is_own = |pad| controls.gamepad.is_none_or(|own| own == pad);
        for (_, pad) in gamepads.iter().filter(|it| is_own(it.0)) {
            input.movement += past_dead_zone(pad.left_stick());
            turn += past_dead_zone(pad.right_stick());
            input.sprint |= pad.any_pressed(controls.gamepad_sprint.iter().copied());
            input.jump |= pad.any_pressed(controls.gamepad_jump.iter().copied());
            input.use_at_hand |= pad.any_just_pressed(controls.gamepad_use_at_hand.iter().copied());
        }
        input.look +=
            mouse * controls.mouse_sensitivity + turn * controls.turn_speed * time.delta_secs();
    }
}

/// A stick at rest is never quite centred.
fn past_dead_zone(stick: Vec2) -> Vec2 {
    const DEAD: f32 = 0.15;
    stick.normalize_or_zero() * ((stick.length() - DEAD) / (1.0 - DEAD)).clamp(0.0, 1.0)
}
