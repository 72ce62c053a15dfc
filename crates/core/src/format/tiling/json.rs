//! A tiled maze as JSON.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::{
    dungeon::SpawnRules,
    format::{
        Level, WriteOptions,
        json::{Seed, syntax},
    },
    geometry::MazeLayout,
    grid::{Cell, MazeError, MazeSize},
    migrate::{FORMAT, Version},
    tiling::{StoredTiling, TiledMaze, Tiling},
};

/// The file. Levels are kept in it, so a field may be added but never changed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    tiling: Tiling,
    cols: u32,
    rows: u32,
    floors: u32,
    seed: Option<Seed>,
    entrance: Cell,
    exits: Vec<Cell>,
    passages: Vec<[Cell; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    solid: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<MazeLayout>,
    #[serde(default, skip_serializing_if = "SpawnRules::is_empty")]
    spawns: SpawnRules,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    route: Vec<Cell>,
}

/// The field that tells it from a square maze's file.
#[derive(Deserialize)]
struct Marked {
    format: u32,
    #[serde(rename = "tiling")]
    _tiling: serde::de::IgnoredAny,
}

pub(in crate::format) fn write(
    level: &Level,
    maze: &TiledMaze,
    out: &mut impl Write,
    options: &WriteOptions,
) -> io::Result<()> {
    let StoredTiling {
        tiling,
        size,
        seed,
        entrance,
        exits,
        solid,
        passages,
    } = maze.into();
    let stored = Stored {
        format: FORMAT,
        tiling,
        cols: size.cols,
        rows: size.rows,
        floors: size.floors,
        seed: seed.map(Seed),
        entrance,
        exits,
        passages,
        solid,
        layout: level.layout,
        spawns: level.spawns.clone(),
        route: options.route.clone(),
    };
    serde_json::to_writer(&mut *out, &stored)?;
    out.write_all(b"\n")
}

/// `None` unless the text names a tiling.
pub(in crate::format) fn read(text: &str) -> Option<Result<Level, MazeError>> {
    text.contains("\"tiling\"").then_some(())?;
    match serde_json::from_str(text) {
        Ok(Marked { format, .. }) => Some(Version::check(format).and_then(|()| read_tiled(text))),
        Err(error) if error.is_data() => None,
        Err(error) => Some(Err(syntax(text, &error))),
    }
}

fn read_tiled(text: &str) -> Result<Level, MazeError> {
    let stored: Stored = serde_json::from_str(text).map_err(|error| syntax(text, &error))?;
    (stored.layout.as_ref()).map_or(Ok(()), MazeLayout::check_plan)?;
    let maze = TiledMaze::try_from(StoredTiling {
        tiling: stored.tiling,
        size: MazeSize::new(stored.cols, stored.rows, stored.floors),
        seed: stored.seed.map(|seed| seed.0),
        entrance: stored.entrance,
        exits: stored.exits,
        solid: stored.solid,
        passages: stored.passages,
    })?;
    let mut level = Level::from(maze);
    (level.layout, level.spawns) = (stored.layout, stored.spawns);
    Ok(level)
}
