//! Dungeons with zones, judged by their JSON.

mod checker;

mod contents;
mod files;
mod refusals;
mod trees;

use bevy_maze_core::{
    format::{Format, LevelSettings, WriteOptions},
    prelude::*,
};
use serde_json::Value;

const SAMPLE: &str = r#"(dungeon: (cols: 40, rows: 40, style: keep, zones: [
    (name: "hub", rooms: 4),
    (name: "crypt", from: "hub", rooms: 8, holds: ["bone"]),
    (name: "mines", from: "hub", rooms: 6, style: caves, holds: ["iron"]),
    (name: "lair", from: "hub", rooms: 2, needs: ["bone", "iron"]),
]))"#;

fn config(text: &str) -> DungeonConfig {
    LevelSettings::from_ron(text)
        .unwrap()
        .dungeon()
        .unwrap()
        .clone()
}

fn generate(config: &DungeonConfig, seed: u64) -> Level {
    let settings = LevelSettings::from(config.clone().with_seed(seed));
    settings
        .generate()
        .unwrap_or_else(|it| panic!("{it}: {}", settings.to_ron()))
}

fn written(level: &Level, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    level
        .write(&mut file, format, &WriteOptions::default())
        .unwrap();
    file
}

fn json(level: &Level) -> Value {
    serde_json::from_slice(&written(level, Format::Json)).unwrap()
}
