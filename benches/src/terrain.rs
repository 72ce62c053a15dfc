//! Furnished keeps and caves with terrain, against the same levels left bare.

use bevy_maze::{geometry::Shape, prelude::*};

use crate::harness::{Target::AtMost, keep, race, report, wanted};

pub fn run() {
    for style in [DungeonStyle::Keep, DungeonStyle::Caves]
        .into_iter()
        .filter(|it| wanted(it))
    {
        let full = |side, seed| {
            DungeonConfig::keep(side, side)
                .with_style(style)
                .with_seed(seed)
        };
        let bare = |side, seed| {
            DungeonConfig::new(side, side)
                .with_style(style)
                .with_seed(seed)
        };
        for side in [24, 76, 240] {
            let generate =
                |config: DungeonConfig| keep(config.generate().expect("the defaults fit"));
            let [full, bare] = race([&mut |seed| generate(full(side, seed)), &mut |seed| {
                generate(bare(side, seed))
            }]);
            let [a, b] = [&full, &bare].map(|times| times.seconds() * 1e3);
            let what = format!(
                "{side}x{side} {style}, with terrain and props over bare: {a:.2} against {b:.2} ms"
            );
            report(what, full.over(&bare), AtMost(15.0, 15.0));
        }
        let unfurnished = |side, seed| bare(side, seed).with_terrain(true);
        let [[full, triangles], [alone, _], [bare, _]] =
            [&full as &dyn Fn(_, _) -> _, &unfurnished, &bare].map(|config| {
                (0..20)
                    .map(|seed| shapes(&config(24, seed)))
                    .fold([0; 2], |sum, it| [0, 1].map(|at| sum[at] + it[at]))
            });
        let [a, b, c] = [full, bare, triangles].map(|it| it / 20);
        let what = format!(
            "24x24 {style}, collider shapes: {a} against {b}, with {c} triangles in meshes"
        );
        report(what, full as f64 / bare as f64, AtMost(3.0, 3.0));
        report(
            format!("24x24 {style}, collider shapes without props"),
            alone as f64 / bare as f64,
            AtMost(3.0, 3.0),
        );
    }
}

/// The boxes, hulls and triangle meshes of a roofed level's colliders, and the triangles in those meshes.
fn shapes(config: &DungeonConfig) -> [usize; 2] {
    let (maze, dungeon) = config.generate().expect("the defaults fit");
    let pieces = (MazeLayout::default().with_roof(true)).pieces(&maze, Some(&dungeon), &[]);
    pieces
        .expect("the body fits")
        .fold([0; 2], |[shapes, triangles], piece| match &piece.shape {
            Shape::Mesh(mesh) => [shapes + 1, triangles + mesh.triangles.len()],
            other => [shapes + other.convex_parts().len(), triangles],
        })
}
