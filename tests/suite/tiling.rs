//! Hexagons, triangles and rings, as data.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_maze::{
    format::{Format, LevelSettings, WriteOptions},
    prelude::*,
    tiling::{TiledMaze, Tiling, TilingConfig},
};

use crate::dice::Dice;

fn algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.into_iter().filter(|it| it.takes_mask())
}

fn passages(maze: &TiledMaze) -> BTreeSet<[Cell; 2]> {
    let both = |from: Cell| {
        maze.passages(from)
            .map(move |to| [from.min(to), from.max(to)])
    };
    maze.cells().flat_map(both).collect()
}

/// The steps from a cell, by relaxing every passage until nothing changes.
fn steps_from(maze: &TiledMaze, first: Cell) -> BTreeMap<Cell, u32> {
    let (mut steps, all) = (BTreeMap::from([(first, 0)]), passages(maze));
    loop {
        let before = steps.clone();
        for [from, to] in all.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            if let Some(next) = steps.get(&from).map(|it| it + 1) {
                steps
                    .entry(to)
                    .and_modify(|it| *it = next.min(*it))
                    .or_insert(next);
            }
        }
        if steps == before {
            return steps;
        }
    }
}

#[test]
fn each_algorithm_gives_a_spanning_tree_at_every_small_size() {
    for (&tiling, algorithm) in Tiling::all()
        .iter()
        .flat_map(|it| algorithms().map(move |other| (it, other)))
    {
        for Cell { col, row, floor } in MazeSize::new(7, 5, 3).cells() {
            let (rows, seed) = (row as u32 + 1, (col + 9 * row) as u64);
            let config = match col {
                0 => TilingConfig::outlined(tiling, rows),
                _ => TilingConfig::new(tiling, col as u32, rows),
            };
            let made = config
                .with_floors(floor as u32 + 1)
                .with_algorithm(algorithm)
                .with_seed(seed)
                .generate();
            if tiling == Tiling::Triangle && col == 1 && rows > 2 {
                assert!(made.unwrap_err().to_string().contains("one piece"));
                continue;
            }
            let (maze, name) = (
                made.unwrap(),
                format!("{tiling} {algorithm} {col} {row} {floor}"),
            );
            let count = maze.cells().count();
            assert_eq!(passages(&maze).len() + 1, count, "{name}");
            assert_eq!(steps_from(&maze, maze.entrance()).len(), count, "{name}");
            assert!(
                passages(&maze)
                    .iter()
                    .all(|&[a, b]| maze.is_open(a, b) && maze.is_open(b, a))
            );
        }
    }
}

#[test]
fn outlines_have_their_counts_and_rings_lead_from_the_rim_to_the_centre() {
    for side in 1..9 {
        let count = |tiling| {
            TilingConfig::outlined(tiling, side)
                .generate()
                .unwrap()
                .cells()
                .count() as u32
        };
        assert_eq!(
            [Tiling::Hex, Tiling::Triangle].map(count),
            [3 * side * (side - 1) + 1, side * side]
        );
    }
    let maze = TilingConfig::rings(9).with_floors(2).generate().unwrap();
    let ring = |row| {
        maze.cells()
            .filter(|it| (it.row, it.floor) == (row, 0))
            .count()
    };
    assert_eq!(
        (0..9).map(ring).collect::<Vec<_>>(),
        [1, 6, 12, 12, 24, 24, 24, 24, 48]
    );
    assert_eq!(
        (maze.entrance(), maze.exits()),
        (Cell::new(0, 8, 0), &[Cell::new(0, 0, 1)][..])
    );
}

#[test]
fn wilson_s_and_aldous_broder_s_mazes_are_uniform() {
    // A wheel of six spokes has 320 spanning trees, and six triangles round a corner have six.
    let tiny = [
        (TilingConfig::rings(2), 320),
        (TilingConfig::outlined(Tiling::Hex, 2), 320),
        (TilingConfig::new(Tiling::Triangle, 3, 2), 6),
    ];
    for (config, trees) in tiny {
        let spread = |algorithm| {
            let mut counts: BTreeMap<_, f64> = BTreeMap::new();
            for seed in 0..60 * trees {
                let maze = config
                    .clone()
                    .with_algorithm(algorithm)
                    .with_seed(seed)
                    .generate()
                    .unwrap();
                *counts.entry(passages(&maze)).or_default() += 1.0;
            }
            let missing = (trees as usize - counts.len()) as f64;
            let chi_squared = counts
                .values()
                .map(|it| (it - 60.0).powi(2) / 60.0)
                .sum::<f64>()
                + 60.0 * missing;
            // In standard deviations from what chance gives.
            (chi_squared - trees as f64) / (2.0 * trees as f64).sqrt()
        };
        assert!(spread(Algorithm::Wilson) < 3.5 && spread(Algorithm::AldousBroder) < 3.5);
        assert!(trees == 6 || spread(Algorithm::DepthFirst) > 10.0);
    }
}

#[test]
fn neighbours_share_an_edge_and_the_look_up_finds_every_cell() {
    let mut dice = Dice(1);
    for &tiling in Tiling::all() {
        let maze = TilingConfig::new(tiling, 13, 18)
            .with_floors(2)
            .generate()
            .unwrap();
        let plan = MazeLayout::default().tiled(&maze).unwrap();
        for cell in maze.cells() {
            let (center, outline) = (plan.cell_center(cell), plan.outline(cell));
            assert_eq!(plan.cell_at(center), Some(cell));
            let mut beyond = BTreeSet::new();
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let (point, out) = (
                    from.lerp(to, dice.real(0.2, 0.8)),
                    (to - from).normalize().cross(Vec3::NEG_Y),
                );
                assert_eq!(plan.cell_at(point - 0.08 * out), Some(cell));
                beyond.extend(plan.cell_at(point + 0.08 * out));
            }
            assert_eq!(
                beyond,
                maze.neighbors(cell)
                    .filter(|it| it.floor == cell.floor)
                    .collect()
            );
        }
        for point in [Vec3::NAN, Vec3::MAX, Vec3::MIN, Vec3::X * -2.0] {
            assert_eq!(plan.cell_at(point), None);
        }
    }
}

#[test]
fn routes_distances_and_statistics_agree_with_a_plain_search() {
    for (seed, &tiling) in (0..12).zip(Tiling::all().iter().cycle()) {
        let config = TilingConfig::new(tiling, 9, 6)
            .with_floors(2)
            .with_seed(seed);
        let (tree, maze) = (
            config.generate().unwrap(),
            config.clone().with_loops(0.2).generate().unwrap(),
        );
        let (steps, field) = (
            steps_from(&maze, maze.entrance()),
            maze.distance_field(&[maze.entrance()]),
        );
        for (&cell, &steps) in &steps {
            let route = maze.route(maze.entrance(), &[cell]).unwrap();
            assert_eq!(
                (field.distance(cell), route.steps() as u32),
                (Some(steps), steps)
            );
            assert!(
                route
                    .cells()
                    .windows(2)
                    .all(|it| maze.is_open(it[0], it[1]))
            );
        }
        let stats = maze.stats();
        assert!(passages(&tree).is_subset(&passages(&maze)) && stats.loops > 0);
        assert_eq!(stats.loops, passages(&maze).len() - passages(&tree).len());
        assert_eq!(stats.route_steps, Some(steps[&maze.exits()[0]] as usize));
        assert_eq!(
            stats.dead_ends,
            maze.cells()
                .filter(|&it| maze.passages(it).count() == 1)
                .count()
        );
        assert_eq!(
            config
                .clone()
                .with_braid(1.0)
                .generate()
                .unwrap()
                .stats()
                .dead_ends,
            0
        );
        let longest = config
            .with_ends(Ends::Longest)
            .generate()
            .unwrap()
            .stats()
            .route_steps;
        let farthest = |cell| tree.distance_field(&[cell]).farthest().unwrap().1 as usize;
        assert_eq!(longest, tree.cells().map(farthest).max());
    }
}

#[test]
fn a_low_vertical_weight_gives_fewer_ladders() {
    for algorithm in algorithms() {
        let config = TilingConfig::new(Tiling::Hex, 12, 12)
            .with_floors(3)
            .with_algorithm(algorithm)
            .with_seed(1);
        let share = |weight| {
            config
                .clone()
                .with_vertical(weight)
                .generate()
                .unwrap()
                .stats()
                .vertical_share
        };
        assert!(share(0.02) < 0.75 * share(1.0), "{algorithm}");
    }
}

#[test]
fn masks_spawn_rules_and_chosen_ends_are_kept() {
    let mask = Mask::from_text("......\n......\n..##..\n......\n......").unwrap();
    let (entrance, exit) = (Cell::new(1, 1, 0), Cell::new(4, 4, 0));
    for (tiling, cells) in [
        (Tiling::Hex, 28),
        (Tiling::Triangle, 28),
        (Tiling::Ring, 51),
    ] {
        let config = TilingConfig::new(tiling, 6, 5)
            .with_mask(mask.clone())
            .with_seed(3);
        let maze = config
            .with_ends(Ends::Cells { entrance, exit })
            .generate()
            .unwrap();
        assert_eq!((maze.cells().count(), maze.stats().regions), (cells, 1));
        assert_eq!((maze.entrance(), maze.exits()), (entrance, &[exit][..]));
        let rules = SpawnRules::from(SpawnRule::new("coin", 3).with_spacing(3))
            .with(SpawnRule::up_to("chest", 9).in_dead_ends());
        let points = rules.place_tiled(&maze).unwrap();
        let steps = steps_from(&maze, points[0].cell);
        assert!(points[1..3].iter().all(|it| steps[&it.cell] >= 3));
        assert!(
            points.len() > 3
                && points[3..]
                    .iter()
                    .all(|it| maze.passages(it.cell).count() == 1)
        );
        assert!(
            points
                .iter()
                .all(|it| it.cell != entrance && it.cell != exit)
        );
    }
}

#[test]
fn what_cannot_work_is_refused_by_name() {
    let hex = TilingConfig::default;
    let outside = Cell::new(6, 1, 0);
    for (config, cause) in [
        (hex().with_algorithm(Algorithm::Eller), "eller"),
        (
            hex().with_algorithm(Algorithm::RecursiveDivision),
            "recursive-division",
        ),
        (hex().with_loops(f32::NAN), "loops"),
        (hex().with_floors(0), "size"),
        (TilingConfig::rings(0), "size"),
        (TilingConfig::rings(u32::MAX), "2^26"),
        (TilingConfig::outlined(Tiling::Triangle, u32::MAX), "2^26"),
        (hex().with_mask(Mask::from_text("..").unwrap()), "mask"),
        (
            TilingConfig::new(Tiling::Triangle, 2, 2).with_mask(Mask::from_text("#.\n#.").unwrap()),
            "one piece",
        ),
        (
            TilingConfig::rings(4).with_ends(Ends::Cells {
                entrance: outside,
                exit: outside,
            }),
            "entrance",
        ),
    ] {
        let message = config.generate().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let maze = TilingConfig::rings(4).with_floors(2).generate().unwrap();
    let on_walls = SpawnRules::from(SpawnRule::new("torch", 1).on_walls());
    assert!(
        on_walls
            .place_tiled(&maze)
            .unwrap_err()
            .to_string()
            .contains("torch")
    );
    let message = MazeLayout::default()
        .with_cell_size(2.55)
        .tiled(&maze)
        .err()
        .unwrap()
        .to_string();
    assert!(
        message.contains("cell_size") && message.contains("ring"),
        "{message}"
    );
    // The least that the message names will do, and a little less will not.
    let tiny = MazeLayout::default().with_cell_size(0.5);
    let message = tiny.tiled(&maze).err().unwrap().to_string();
    let least: f32 = message.split("at least ").nth(1).unwrap()[..4]
        .parse()
        .unwrap();
    assert_eq!(
        [least, least - 0.03].map(|it| tiny.with_cell_size(it).tiled(&maze).is_ok()),
        [true, false]
    );
    let picture = bytes(&maze.clone().into(), Format::Png, &default());
    assert!(
        Level::read(&picture, &default())
            .unwrap_err()
            .to_string()
            .contains("rings")
    );
    let written = Level::from(maze).write(Vec::new(), Format::Text, &default());
    assert!(written.unwrap_err().to_string().contains("use svg"));
}

fn bytes(level: &Level, format: Format, options: &WriteOptions) -> Vec<u8> {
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
            let read = Level::read(&bytes(&level, format, &default()), &default()).unwrap();
            assert_eq!(
                (&read.tiled, read.layout, &read.spawns),
                (&level.tiled, level.layout, &level.spawns)
            );
            assert!(read.warnings.is_empty() && read.tiled.is_some());
        }
    }
}

#[test]
fn stored_tilings_open_and_a_damaged_one_names_its_fault() {
    let file = include_str!("../fixtures/tiling-2.json");
    let level = Level::read(file.as_bytes(), &default()).unwrap();
    let settings =
        Level::read(include_bytes!("../fixtures/tiling-2.maze.ron"), &default()).unwrap();
    assert!(level.tiled.is_some() && level.tiled == settings.tiled);
    assert_eq!(bytes(&level, Format::Json, &default()), file.as_bytes());
    let small = r#"{"format": 2, "tiling": "hex", "cols": 3, "rows": 1, "floors": 1, "seed": "7",
        "entrance": [0, 0, 0], "exits": [[1, 0, 0]], "passages": [[[0, 0, 0], [1, 0, 0]]]}"#;
    assert_eq!(
        Level::read(small.as_bytes(), &default())
            .unwrap()
            .stats()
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
    ] {
        let message = Level::read(small.replace(old, new).as_bytes(), &default())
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
        let (maze, route) = (level.tiled.as_ref().unwrap(), level.solution().unwrap());
        let plan = MazeLayout::default().tiled(maze).unwrap();
        let options = WriteOptions::default().with_route(&route).with_scale(20);
        let png = image::load_from_memory(&bytes(&level, Format::Png, &options))
            .unwrap()
            .into_rgba8();
        let tree = resvg::usvg::Tree::from_data(
            &bytes(&level, Format::Svg, &options),
            &default(),
            &default(),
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
