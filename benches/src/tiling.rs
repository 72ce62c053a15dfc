//! Depth-first search on hexagons, against `bevy_knossos`.

use bevy_knossos::maze::{HexMazeBuilder, RecursiveBacktracking};
use bevy_maze::tiling::{TiledMaze, Tiling, TilingConfig};

use crate::{
    harness::{
        Target::{AtLeast, AtMost},
        keep, race, report, report_speedup, wanted,
    },
    memory::resident_bytes,
};

fn ours(side: usize, seed: u64) -> TiledMaze {
    let config = TilingConfig::new(Tiling::Hex, side as u32, side as u32);
    config.with_seed(seed).generate().expect("good settings")
}

pub fn run() {
    if let (Some(before), maze, Some(after)) = (resident_bytes(), ours(6000, 1), resident_bytes()) {
        let each = (after - before) / maze.size().cell_count() as f64;
        report(
            "6000² hexagons: bytes a cell when finished",
            each,
            AtMost(2.0, 2.0),
        );
    }
    for side in [100, 1000].into_iter().filter(|&side| wanted(side)) {
        let [ours, knossos] = race([&mut |seed| keep(ours(side, seed)), &mut |seed| {
            let builder = HexMazeBuilder::new().width(side).height(side).seed(seed);
            keep(
                builder
                    .algorithm(Box::new(RecursiveBacktracking))
                    .build()
                    .expect("good settings"),
            );
        }]);
        let what = format!("{side}² hexagons, bevy_knossos");
        report_speedup(what, side * side, &ours, &knossos, AtLeast(10.0, 12.0));
    }
}
