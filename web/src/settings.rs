//! From the words in the page's address to settings.

use bevy_maze::{
    dungeon::DungeonStyle,
    format::LevelSettings,
    prelude::*,
    render::Theme,
    tiling::{Tiling, TilingConfig},
};
use wasm_bindgen::JsError;

/// The most cells, so that a link cannot exhaust a visitor's memory.
const MOST_CELLS: u64 = 250_000;

/// The same level as `maze generate` makes of these words. The rows of the size count the rings.
pub fn level(kind: &str, size: &str, seed: &str) -> Result<LevelSettings, JsError> {
    let size: MazeSize = size.parse()?;
    let seed = (seed.trim().parse()).map_err(|_| {
        JsError::new(&format!(
            "seed is {seed:?}, but must be a whole number from 0"
        ))
    })?;
    let across = if kind == "ring" {
        4.0 * f64::from(size.rows)
    } else {
        size.cols.into()
    };
    if across * f64::from(size.rows) * f64::from(size.floors) > MOST_CELLS as f64 {
        return Err(JsError::new(&format!(
            "size is {size}, but must be at most {MOST_CELLS} cells on this page"
        )));
    }
    let maze = MazeConfig::default().with_size(size).with_seed(seed);
    let dungeon = |style| {
        DungeonConfig::default()
            .with_size(size)
            .with_seed(seed)
            .with_style(style)
            .into()
    };
    let tiled = |tiling| {
        TilingConfig::default()
            .with_tiling(tiling)
            .with_size(size)
            .with_seed(seed)
            .into()
    };
    Ok(match kind {
        "maze" => maze.into(),
        "stairs" => maze.with_stairs(true).into(),
        "hex" => tiled(Tiling::Hex),
        "triangle" => tiled(Tiling::Triangle),
        "ring" => tiled(Tiling::Ring),
        "keep" => dungeon(DungeonStyle::Keep),
        "caves" => dungeon(DungeonStyle::Caves),
        "corridors" => dungeon(DungeonStyle::Corridors),
        _ => {
            return Err(unknown(
                "kind",
                kind,
                "maze, stairs, hex, triangle, ring, keep, caves or corridors",
            ));
        }
    })
}

pub fn theme(name: &str) -> Result<Theme, JsError> {
    Ok(match name {
        "keep" => Theme::keep(),
        "garden" => Theme::garden(),
        "cave" => Theme::cave(),
        "chamber" => Theme::chamber(),
        _ => return Err(unknown("theme", name, "keep, garden, cave or chamber")),
    })
}

fn unknown(name: &str, found: &str, allowed: &str) -> JsError {
    JsError::new(&format!("{name} is {found:?}, but must be {allowed}"))
}
