//! Terrain, judged by its pieces.

pub mod checker;

mod files;
mod patterns;
mod reaching;
mod sight;

use bevy_maze_core::{
    dungeon::Heightfield,
    format::{Format, ReadOptions, WriteOptions},
    prelude::*,
};
use serde_json::Value;

use crate::furnishing::Furnished;

impl Furnished {
    /// As [`varied`](Self::varied), with terrain. Every other one has a roof, and one in seven no props.
    fn landscaped(seed: u64) -> Self {
        let (config, layout) = Self::settings(seed);
        let config = match seed % 7 {
            6 => DungeonConfig::new(24, 24)
                .with_style(config.style())
                .with_seed(seed),
            _ => config,
        };
        Self::new(config.with_terrain(true), layout.with_roof(seed % 8 < 4))
    }

    fn roofed(config: DungeonConfig) -> Self {
        Self::new(config, MazeLayout::default().with_roof(true))
    }

    pub fn field(&self) -> Heightfield {
        Heightfield::new(&self.maze, &self.dungeon, &self.layout).unwrap()
    }

    pub fn level(&self) -> Level {
        let mut level = Level::from(self.maze.clone());
        (level.dungeon, level.layout) = (Some(self.dungeon.clone()), Some(self.layout));
        level
    }

    pub fn written(&self, format: Format) -> Vec<u8> {
        let mut file = Vec::new();
        (self
            .level()
            .write(&mut file, format, &WriteOptions::default()))
        .unwrap();
        file
    }

    /// The level after a change to its JSON.
    pub fn edited(&self, change: impl FnOnce(&mut Value)) -> Result<Self, MazeError> {
        let mut json: Value = serde_json::from_slice(&self.written(Format::Json)).unwrap();
        change(&mut json);
        let level = Level::read(json.to_string().as_bytes(), &ReadOptions::default())?;
        Ok(Self::of(&self.name, level))
    }
}

/// A room of 4×5 cells between two doorways, with a key in its north-east corner, that is painted with
/// one pattern and has no props.
fn hall(layers: &str) -> Furnished {
    let (mut maze, cell) = (Maze::new(MazeSize::new(4, 7, 1)).unwrap(), |col, row| {
        Cell::new(col, row, 0)
    });
    let builder = (Dungeon::builder().with_room("hall", cell(0, 1), cell(3, 5)))
        .with_key(cell(3, 1), LockId(0));
    let builder = builder.with_locked_door(cell(0, 1), Direction::North, LockId(0));
    builder.carve(&mut maze).unwrap();
    maze.open(cell(0, 5), Direction::South).unwrap();
    maze.open(cell(0, 1), Direction::North).unwrap();
    maze.set_entrance(cell(0, 6)).unwrap();
    maze.set_exits([cell(0, 0)]).unwrap();
    let text = format!(
        r#"(built_in_purposes: false, built_in_patterns: false, patterns: {{"own": (size: (12, 15), layers: [{layers}])}})"#
    );
    let (layout, furnishing) = (
        MazeLayout::default().with_roof(true),
        Furnishing::from_ron(text).unwrap(),
    );
    let dungeon = builder
        .build(&maze)
        .unwrap()
        .with_terrain(&maze, &layout)
        .unwrap();
    let dungeon = dungeon.furnished(&maze, &layout, &furnishing).unwrap();
    assert_eq!(dungeon.patterns_of(&dungeon.rooms()[0]), ["own"]);
    Furnished {
        name: "hall".into(),
        maze,
        dungeon,
        layout,
    }
}
