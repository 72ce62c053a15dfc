//! Depth-first search against itself: on more cores, and at the smallest and largest sizes.

use bevy_maze::generate::MazeConfig;

use crate::harness::{
    Target::{AtLeast, AtMost},
    keep, race, report, report_speedup,
};

pub fn run() {
    let carve = |config: MazeConfig| {
        move |seed| {
            keep(
                config
                    .clone()
                    .with_seed(seed)
                    .generate()
                    .expect("good settings"),
            )
        }
    };
    let square = |side| MazeConfig::new(side, side);

    let [one, all] = race([
        &mut carve(square(3000)),
        &mut carve(square(3000).with_parallel(true)),
    ]);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let what = format!("3000², {cores} cores against one thread");
    report_speedup(what, 3000 * 3000, &all, &one, AtLeast(1.7, 1.95));

    let [small, large] = race([&mut carve(square(1000)), &mut carve(square(10_000))]);
    let [small, large] = [small.per(1000 * 1000), large.per(10_000 * 10_000)];
    let [a, b] = [&large, &small].map(|times| times.seconds() * 1e9);
    let what = format!("time for each cell, 10,000² over 1000²: {a:.1} against {b:.1} ns");
    report(what, large.over(&small), AtMost(1.5, 1.2));

    for config in [
        square(16),
        square(11).with_floors(3),
        square(300).with_floors(10),
    ] {
        let size = config.size();
        let [times] = race([&mut carve(config)]);
        let (whole, each) = (
            times.seconds() * 1e6,
            times.per(size.cell_count()).seconds() * 1e9,
        );
        println!("  {size}: {whole:.1} µs, {each:.1} ns a cell");
    }
}
