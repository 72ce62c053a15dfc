//! Hexagons, triangles and rings, as data.

mod files;

use std::collections::{BTreeMap, BTreeSet};

use bevy_math::Vec3;
use bevy_maze_core::{
    format::Format,
    prelude::*,
    tiling::{TiledMaze, Tiling, TilingConfig},
};

use self::files::bytes;
use crate::dice::Dice;

fn algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::all()
        .iter()
        .copied()
        .filter(|it| it.takes_mask())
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
    let picture = bytes(&maze.clone().into(), Format::Png, &Default::default());
    assert!(
        Level::read(&picture, &Default::default())
            .unwrap_err()
            .to_string()
            .contains("rings")
    );
    let written = Level::from(maze).write(Vec::new(), Format::Text, &Default::default());
    assert!(written.unwrap_err().to_string().contains("use svg"));
}

#[test]
fn functions_that_take_any_maze_respect_its_tiling() {
    let layout = MazeLayout::default();
    for &tiling in Tiling::all() {
        let maze = TilingConfig::new(tiling, 6, 5).generate().unwrap();
        let plan = layout.tiled(&maze).unwrap();
        let sight = bevy_maze_core::sight::Sight::new(&maze, &layout).unwrap();
        for cell in maze.cells() {
            for next in maze.neighbors(cell) {
                let points = layout.waypoints(&maze, None, &[cell, next]);
                assert_eq!(plan.cell_at(points[0]), Some(cell));
                let is_clear = |&[a, b]: &[Vec3; 2]| sight.sees(a + Vec3::Y, b + Vec3::Y);
                let is_walkable = points.array_windows().all(is_clear);
                assert_eq!(is_walkable, maze.is_open(cell, next), "{tiling} {cell}");
            }
        }
        assert!(layout.with_cell_size(0.5).check(&maze).is_err());
        let error = layout.nav_mesh(&maze, None, 0.3).unwrap_err().to_string();
        assert!(error.contains("square cells"), "{error}");
    }
}
