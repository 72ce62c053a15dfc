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
const MOST_CELLS: f64 = 250_000.0;

/// The same level as `maze generate` makes of these words. The rows of the size count the rings.
pub fn level(kind: &str, size: &str, seed: &str) -> Result<LevelSettings, JsError> {
    let size = checked_size(kind, size)?;
    let seed = self::seed(seed)?;
    let maze = MazeConfig::default().with_size(size).with_seed(seed);
    let dungeon = |style| {
        DungeonConfig::default()
            .with_size(size)
            .with_seed(seed)
            .with_style(style)
            .with_furnishing(Furnishing::default())
            .with_terrain(true)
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
            return Err(refusal(
                "kind",
                kind,
                "descent, maze, stairs, hex, triangle, ring, keep, caves or corridors",
            ));
        }
    })
}

pub fn seed(text: &str) -> Result<u64, JsError> {
    let allowed = || format!("a whole number from 0 to {}", u64::MAX);
    (text.trim().parse()).map_err(|_| refusal("seed", text, &allowed()))
}

/// Tests the page's limit first, in numbers that cannot overflow, so that any size past it names it.
fn checked_size(kind: &str, size: &str) -> Result<MazeSize, JsError> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side: &f64| side >= 1.0);
    let sides: Option<Vec<f64>> = size.split(['x', 'X', '×']).map(side).collect();
    let (cols, rows, floors) = match sides.as_deref() {
        Some(&[cols, rows]) => (cols, rows, 1.0),
        Some(&[cols, rows, floors]) => (cols, rows, floors),
        _ => return Ok(size.parse()?),
    };
    let (cells, counting) = match kind {
        "ring" => (cols.max(4.0 * rows) * rows, ", where n rings count as 4n²"),
        _ => (cols * rows, ""),
    };
    if cells * floors > MOST_CELLS {
        let allowed = format!("at most {MOST_CELLS} cells on this page{counting}");
        return Err(refusal("size", size, &allowed));
    }
    Ok(size.parse()?)
}

pub fn theme(name: &str) -> Result<Theme, JsError> {
    let refuse = || refusal("theme", name, "keep, garden, cave, crypt, sewer or chamber");
    Themes::default().get(name).cloned().ok_or_else(refuse)
}

fn refusal(name: &str, found: &str, allowed: &str) -> JsError {
    JsError::new(&format!("{name} is {found:?}, but must be {allowed}"))
}
