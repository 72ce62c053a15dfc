//! A furnished keep and caves, against the same levels left bare.

use bevy_maze::dungeon::{DungeonConfig, DungeonStyle, Furnishing};

use crate::harness::{Target::AtMost, keep, race, report, wanted};

pub fn run() {
    for style in [DungeonStyle::Keep, DungeonStyle::Caves]
        .into_iter()
        .filter(|it| wanted(it))
    {
        // The usual size, ten times its cells, and ten times its side.
        let per_cell = [24, 76, 240].map(|side| {
            let bare = |seed| {
                DungeonConfig::new(side, side)
                    .with_style(style)
                    .with_seed(seed)
            };
            let generate =
                |config: DungeonConfig| keep(config.generate().expect("the defaults fit"));
            let [furnished, bare] = race([
                &mut |seed| generate(bare(seed).with_furnishing(Furnishing::default())),
                &mut |seed| generate(bare(seed)),
            ]);
            let [a, b] = [&furnished, &bare].map(|times| times.seconds() * 1e3);
            let what =
                format!("{side}x{side} {style}, furnished over bare: {a:.2} against {b:.2} ms");
            report(what, furnished.over(&bare), AtMost(10.0, 3.0));
            furnished.per((side * side) as usize)
        });
        for (times, what) in per_cell[1..].iter().zip(["cells", "side"]) {
            let what = format!("{style}, time a cell with ten times the {what}, over the usual");
            report(what, times.over(&per_cell[0]), AtMost(1.5, 1.0));
        }
    }
}
