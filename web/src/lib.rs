//! The game behind the page. The page's scripts call the functions that are exported here.

#[path = "../../examples/dungeon/game/mod.rs"]
mod descent;
mod game;
mod settings;
mod touch;

use bevy_maze::format::{Format, Level, ReadOptions, WriteOptions};
use wasm_bindgen::prelude::*;

use self::game::{ORDERS, Order, STATE};

/// The level of the page's settings, as JSON. It needs no game, so a worker can make it.
#[wasm_bindgen]
pub fn generate(kind: &str, size: &str, seed: &str) -> Result<String, JsError> {
    Ok(to_json(&settings::level(kind, size, seed)?.generate()?)?)
}

/// Starts the game on the page's canvas.
#[wasm_bindgen]
pub fn start() {
    game::run();
}

/// Builds a level that [`generate`] gave.
#[wasm_bindgen]
pub fn show(level: &str, theme: &str) -> Result<(), JsError> {
    let level = Level::read(level.as_bytes(), &ReadOptions::default())?;
    replace_level(Order::Show(Box::new((level, settings::theme(theme)?))));
    Ok(())
}

/// Begins the run of the `dungeon` example.
#[wasm_bindgen]
pub fn descend(seed: &str) -> Result<(), JsError> {
    replace_level(Order::Descend(settings::seed(seed)?));
    Ok(())
}

fn replace_level(order: Order) {
    ORDERS.with_borrow_mut(|orders| orders.push(order));
    STATE.with_borrow_mut(|state| *state = Default::default());
}

/// Hands the controls to the autopilot, or takes them back.
#[wasm_bindgen]
pub fn set_autopilot(is_on: bool) {
    ORDERS.with_borrow_mut(|orders| orders.push(Order::Autopilot(is_on)));
}

/// Says whether the canvas has the pointer. The browser may take it away, which Bevy does not hear.
#[wasm_bindgen]
pub fn set_pointer_locked(is_locked: bool) {
    ORDERS.with_borrow_mut(|orders| orders.push(Order::PointerLocked(is_locked)));
}

/// Shows the map of the whole floor, or puts the minimap back.
#[wasm_bindgen]
pub fn set_map_open(is_open: bool) {
    ORDERS.with_borrow_mut(|orders| orders.push(Order::MapOpen(is_open)));
}

/// How the game stands, as JSON.
#[wasm_bindgen]
pub fn state() -> Result<String, JsError> {
    Ok(STATE.with_borrow(serde_json::to_string)?)
}

/// The level that stands in the game, as JSON.
#[wasm_bindgen]
pub fn standing_level() -> Result<Option<String>, JsError> {
    Ok(STATE.with_borrow(|state| state.level.as_ref().map(to_json).transpose())?)
}

fn to_json(level: &Level) -> Result<String, bevy_maze::grid::MazeError> {
    let mut json = Vec::new();
    level.write(&mut json, Format::Json, &WriteOptions::default())?;
    Ok(String::from_utf8_lossy(&json).into())
}
