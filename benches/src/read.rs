//! Reading and solving large files, to show that the time grows with the tiles and no faster.

use bevy_maze::{
    format::{Format, Level, ReadOptions, WriteOptions},
    generate::MazeConfig,
};

use crate::harness::{keep, race, wanted};

/// Cells along a side, which draw as 2001 and 6325 tiles.
const SIDES: [u32; 2] = [1000, 3162];

pub fn run() {
    let levels = SIDES.map(|side| {
        let maze = MazeConfig::new(side, side).with_seed(1).generate();
        Level::from(maze.expect("good settings"))
    });
    for (name, format, tiles) in [
        ("png", Format::Png, false),
        ("png-tiles", Format::Png, true),
        ("text", Format::Text, false),
        ("movingai", Format::MovingAi, false),
        ("json", Format::Json, false),
    ] {
        if !wanted(name) {
            continue;
        }
        let options = ReadOptions::default().with_tiles(tiles);
        for (level, side) in levels.iter().zip(SIDES.map(|side| 2 * side as usize + 1)) {
            let mut file = Vec::new();
            let written = level.write(&mut file, format, &WriteOptions::default().with_scale(1));
            written.expect("a flat maze fits every format");
            let read = || Level::read(&file, &options).expect("it was just written");
            let maze = read().maze().expect("it has square cells").clone();
            let times = race([&mut |_| keep(read()), &mut |_| {
                keep(maze.route_to_exit(maze.entrance()).expect("a route"));
            }]);
            let [read, solve] = times.each_ref().map(|times| times.seconds() * 1e3);
            let each = (read + solve) * 1e6 / (side * side) as f64;
            println!(
                "  {name:<9} {side}²: read {read:.0} ms, solve {solve:.0} ms, {each:.1} ns a tile"
            );
        }
    }
}
