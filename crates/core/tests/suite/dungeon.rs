//! Generating dungeons, without an `App`.

mod by_hand;
mod checker;
mod contents;
#[allow(dead_code, reason = "the plugin's tests use the rest")]
pub mod gated;
mod gates;
mod keep_checker;
mod keep_kinds;
mod keep_refusals;
mod keeps;
mod kinds;
mod levels;
mod poses;
mod refusals;
mod room_graph;
mod spawning;
mod stats;
mod templates;
mod winnable;

use bevy_maze_core::{
    dungeon::{Dungeon, DungeonConfig},
    grid::{Maze, MazeError},
};

/// Generates a dungeon that must succeed and pass the checker.
fn checked(config: &DungeonConfig) -> (Maze, Dungeon) {
    let (maze, dungeon) = config
        .generate()
        .unwrap_or_else(|error| panic!("{error}: {config:?}"));
    if let Err(fault) = checker::judge(&maze, &dungeon) {
        panic!("{fault}: {config:?}");
    }
    (maze, dungeon)
}

/// The number after "at most" in an error.
fn would_fit(error: &MazeError) -> u32 {
    let text = error.to_string();
    let (_, rest) = text
        .split_once("at most ")
        .unwrap_or_else(|| panic!("{text}"));
    rest.split([' ', ',']).next().unwrap().parse().unwrap()
}
