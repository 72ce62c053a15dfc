//! Tiled mazes in files and pictures.

use bevy_math::{Vec3, Vec3Swizzles};
use bevy_maze_core::{
    format::{Format, LevelSettings, WriteOptions},
    prelude::*,
    tiling::{Tiling, TilingConfig},
};

pub fn bytes(level: &Level, format: Format, options: &WriteOptions) -> Vec<u8> {
    let mut bytes = Vec::new();
    level.write(&mut bytes, format, options).unwrap();
    bytes
}

#[test]
fn json_and_ron_give_the_maze_back() {
    for &tiling in Tiling::all() {
        let settings = LevelSettings::from(
            TilingConfig::outlined(tiling, 4)
                .with_floors(2)
                .with_loops(0.1),
        )
        .with_layout(MazeLayout::default().with_roof(true))
        .with_spawns(SpawnRule::new("coin", 2).into());
        let level = settings.generate().unwrap();
        for format in [Format::Json, Format::Ron] {
            let read = Level::read(
                &bytes(&level, format, &Default::default()),
                &Default::default(),
            )
            .unwrap();
            assert_eq!(
                (read.tiled(), read.layout, &read.spawns),
                (level.tiled(), level.layout, &level.spawns)
            );
            assert!(read.warnings.is_empty() && read.tiled().is_some());
        }
    }
}

#[test]
fn stored_tilings_open_and_a_damaged_one_names_its_fault() {
    let file = include_str!("../../../../../tests/fixtures/tiling-2.json");
    let level = Level::read(file.as_bytes(), &Default::default()).unwrap();
    let settings = Level::read(
        include_bytes!("../../../../../tests/fixtures/tiling-2.maze.ron"),
        &Default::default(),
    )
    .unwrap();
    assert!(level.tiled().is_some() && level.tiled() == settings.tiled());
    assert_eq!(
        bytes(&level, Format::Json, &Default::default()),
        file.replace("\"format\":2", "\"format\":3").as_bytes()
    );
    let small = r#"{"format": 2, "tiling": "hex", "cols": 3, "rows": 1, "floors": 1, "seed": "7",
        "entrance": [0, 0, 0], "exits": [[1, 0, 0]], "passages": [[[0, 0, 0], [1, 0, 0]]]}"#;
    assert_eq!(
        Level::read(small.as_bytes(), &Default::default())
            .unwrap()
            .stats()
            .unwrap()
            .regions,
        2
    );
    for (old, new, cause) in [
        ("[1, 0, 0]]]", "[2, 0, 0]]]", "neighbours"),
        ("[1, 0, 0]]]", "[2147483647, 0, 0]]]", "passage"),
        ("\"hex\"", "\"pentagon\"", "pentagon"),
        ("\"cols\": 3", "\"cols\": 4000000000", "2^26"),
        ("\"format\": 2", "\"format\": 9", "newer"),
        ("[[1, 0, 0]],", "[],", "exits"),
        ("\"tiling\": \"hex\",", "", "needs `cells`"),
        ("\"seed\"", "\"cells\": [], \"seed\"", "no `cells`"),
        ("\"seed\"", "\"stairs\": [], \"seed\"", "`stairs`"),
        ("\"seed\"", "\"rooms\": [], \"seed\"", "square cells"),
    ] {
        let message = Level::read(small.replace(old, new).as_bytes(), &Default::default())
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn both_pictures_are_black_just_where_a_side_is_closed_and_show_the_route() {
    for &tiling in Tiling::all() {
        let level = Level::from(
            TilingConfig::new(tiling, 7, 5)
                .with_seed(2)
                .generate()
                .unwrap(),
        );
        let (maze, route) = (level.tiled().unwrap(), level.solution().unwrap());
        let plan = MazeLayout::default().tiled(maze).unwrap();
        let options = WriteOptions::default().with_route(&route).with_scale(20);
        let png = image::load_from_memory(&bytes(&level, Format::Png, &options))
            .unwrap()
            .into_rgba8();
        let tree = resvg::usvg::Tree::from_data(
            &bytes(&level, Format::Svg, &options),
            &Default::default(),
            &Default::default(),
        )
        .unwrap();
        let mut svg = resvg::tiny_skia::Pixmap::new(png.width(), png.height()).unwrap();
        resvg::render(
            &tree,
            resvg::tiny_skia::Transform::from_scale(2.0, 2.0),
            &mut svg.as_mut(),
        );
        for pixels in [png.as_raw(), svg.data()] {
            let color = |point: Vec3| {
                let at = ((point.xz() / 3.0 + 1.0) * 40.0).as_uvec2();
                &pixels[4 * (at.y * png.width() + at.x) as usize..][..3]
            };
            for cell in maze.cells() {
                assert_eq!(
                    color(plan.cell_center(cell)) == [0xf5, 0x7c, 0],
                    route.cells().contains(&cell)
                );
                let outline = plan.outline(cell);
                for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                    let middle = from.midpoint(to);
                    if let Some(next) =
                        plan.cell_at(middle + 0.1 * (to - from).normalize().cross(Vec3::NEG_Y))
                    {
                        assert_eq!(
                            color(middle) == [0; 3],
                            !maze.is_open(cell, next),
                            "{tiling} {cell} {next}"
                        );
                    }
                }
            }
        }
    }
}
