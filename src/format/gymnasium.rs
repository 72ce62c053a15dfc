//! The `maze_map` of Gymnasium-Robotics: rows of 1 for wall, 0 for way, "r" for reset and "g" for goal.

use std::io::Write;

use super::{Format, Level, Reading, check_area, drawing::Drawing};
use crate::grid::MazeError;

pub(super) fn write(level: &Level, out: &mut impl Write) -> Result<Vec<String>, MazeError> {
    level.check_flat(Format::Gymnasium)?;
    let drawing = Drawing::new(&level.maze, level.natural_reading()).without_free_posts();
    let (width, height) = (drawing.width, drawing.height);
    check_area("the map", width as u64, height as u64)?;
    let mut tiles: Vec<&str> = (drawing.walls(0).into_iter())
        .map(|wall| if wall { "1" } else { "0" })
        .collect();
    let index = |cell| {
        let (x, y) = drawing.tile_of(cell);
        y * width + x
    };
    level
        .maze
        .exits()
        .iter()
        .for_each(|&exit| tiles[index(exit)] = "\"g\"");
    let start = &mut tiles[index(level.maze.entrance())];
    *start = if *start == "0" { "\"r\"" } else { "\"c\"" };

    // The environments have nothing beyond the map, so its rim must be wall.
    let is_rim = |at: &usize| {
        [0, width - 1].contains(&(at % width)) || [0, height - 1].contains(&(at / width))
    };
    let gaps: Vec<usize> = (0..tiles.len())
        .filter(is_rim)
        .filter(|&at| tiles[at] != "1")
        .collect();
    let is_framed = drawing.reading == Reading::Tiles && !gaps.is_empty();
    gaps.iter()
        .filter(|_| !is_framed)
        .for_each(|&at| tiles[at] = "1");
    let frame = is_framed.then(|| format!("[{}]", vec!["1"; width + 2].join(",")));
    let [left, right] = if is_framed {
        ["[1,", ",1]"]
    } else {
        ["[", "]"]
    };
    let rows = tiles
        .chunks(width)
        .map(|row| format!("{left}{}{right}", row.join(",")));
    let rows: Vec<String> = (frame.clone().into_iter().chain(rows).chain(frame)).collect();
    writeln!(out, "[{}]", rows.join(",\n ")).map_err(MazeError::file)?;
    Ok(Vec::from_iter((!gaps.is_empty()).then(|| {
        "the gaps in the outer wall, which gymnasium needs closed".into()
    })))
}
