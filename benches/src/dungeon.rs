//! A default dungeon, against a plain depth-first maze of as many cells.

use bevy_maze::{dungeon::DungeonConfig, generate::MazeConfig, grid::MazeSize};

use crate::harness::{Target::AtMost, keep, race, report, wanted};

pub fn run() {
    for side in [48, 480].into_iter().filter(|&side| wanted(side)) {
        let size = MazeSize::new(side, side, 3);
        let [dungeon, maze] = race([
            &mut |seed| {
                let config = DungeonConfig::default().with_size(size).with_seed(seed);
                keep(config.generate().expect("the defaults fit"));
            },
            &mut |seed| {
                let config = MazeConfig::default().with_size(size).with_seed(seed);
                keep(config.generate().expect("the defaults fit"));
            },
        ]);
        let [a, b] = [&dungeon, &maze].map(|times| times.per(size.cell_count()).seconds() * 1e9);
        report(
            format!("{size}, times a depth-first maze: {a:.1} against {b:.1} ns a cell"),
            dungeon.over(&maze),
            AtMost(10.0, 10.0),
        );
    }
}
