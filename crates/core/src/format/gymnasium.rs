//! The `maze_map` of Gymnasium-Robotics: rows of 1 for wall, 0 for way, "r" for reset and "g" for goal.

use std::{convert::Infallible, io::Write};

use super::{Drawing, Level, Reading, WriteOptions, Written, area, tile_map::TileMap};
use crate::grid::MazeError;

pub(super) fn write(level: &Level, out: &mut impl Write, options: &WriteOptions) -> Written {
    let (maze, reading) = (level.square_maze()?, level.natural_reading());
    let drawing = Drawing::new(maze, reading).without_free_posts();
    let map = TileMap::new(level, drawing, options)?;
    let [width, height] = map.size().map(|it| it as usize);
    let mut tiles = Vec::with_capacity(width * height);
    let Ok(()) = map.each_line(|line| {
        tiles.extend(line.iter().map(|tile| b'0' + u8::from(tile.is_wall())));
        Ok::<_, Infallible>(())
    });
    let index = |cell| {
        let tile = map.center(cell);
        tile.row as usize * width + tile.col as usize
    };
    (maze.exits().iter()).for_each(|&exit| tiles[index(exit)] = b'g');
    let start = &mut tiles[index(maze.entrance())];
    *start = if *start == b'0' { b'r' } else { b'c' };

    // The environments have nothing beyond the map, so its rim must be wall.
    let rim = area::border([0..width, 0..height]).map(|[x, y]| y * width + x);
    let gaps: Vec<usize> = rim.filter(|&at| tiles[at] != b'1').collect();
    let is_framed = reading == Reading::Tiles && !gaps.is_empty();
    if !is_framed {
        gaps.iter().for_each(|&at| tiles[at] = b'1');
    }
    let (side, top) = (&b"1"[..usize::from(is_framed)], vec![b'1'; width]);
    let frame = || is_framed.then_some(&top[..]).into_iter();
    let rows = frame().chain(tiles.chunks(width)).chain(frame());
    for (y, row) in rows.enumerate() {
        let mut line = Vec::from(if y == 0 { "[[" } else { "],\n [" });
        for &tile in side.iter().chain(row).chain(side) {
            match tile {
                b'0' | b'1' => line.extend([tile, b',']),
                mark => line.extend([b'"', mark, b'"', b',']),
            }
        }
        line.pop();
        out.write_all(&line).map_err(MazeError::file)?;
    }
    writeln!(out, "]]").map_err(MazeError::file)?;
    let closed = "the gaps in the outer wall, which gymnasium needs closed";
    let closed = (!gaps.is_empty()).then(|| closed.into());
    Ok(map.left_out.into_iter().chain(closed).collect())
}
