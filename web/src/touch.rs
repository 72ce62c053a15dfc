//! Adds what `page/touch.js` reads from the screen to the player's input.

use std::cell::Cell;

use bevy::prelude::*;
use bevy_maze::prelude::*;
use wasm_bindgen::prelude::*;

/// How far the stick is dragged to sprint: well past its rim, so that it is easy to walk at full speed.
const SPRINT: f32 = 1.6;

thread_local! {
    static TOUCH: Cell<PlayerInput> = Cell::default();
}

/// Holds the virtual joystick, to the right and forwards. Its rim is at 1.
#[wasm_bindgen]
pub fn set_stick(right: f32, forward: f32) {
    edit(|touch| touch.movement = Vec2::new(right, forward));
}

/// Turns the view, in radians.
#[wasm_bindgen]
pub fn look(right: f32, up: f32) {
    edit(|touch| touch.look += Vec2::new(right, up));
}

/// Pulls a lever, or searches a wall.
#[wasm_bindgen]
pub fn use_at_hand() {
    edit(|touch| touch.use_at_hand = true);
}

fn edit(change: impl FnOnce(&mut PlayerInput)) {
    let mut touch = TOUCH.get();
    change(&mut touch);
    TOUCH.set(touch);
}

pub fn add_to_input(mut input: Single<&mut PlayerInput>) {
    let touch = TOUCH.take();
    // Only the stick holds from frame to frame.
    edit(|next| next.movement = touch.movement);
    input.movement += touch.movement;
    input.sprint |= touch.movement.length() > SPRINT;
    input.look += touch.look;
    input.use_at_hand |= touch.use_at_hand;
}
