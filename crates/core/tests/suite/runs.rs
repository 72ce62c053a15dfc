//! Runs of levels, and the length of the winning route.

use std::collections::BTreeSet;

use bevy_maze_core::{grid::MazeErrorKind, prelude::*};

const RUN: &str = r#"(seed: 7, layout: (roof: true), theme: "keep", spawns: [(tag: "rat", count: 1)], levels: [
    (maze: (cols: 5, rows: 4), count: 3, grow: 2),
    (dungeon: (cols: 20, rows: 20, style: caves), theme: "cave", spawns: [(tag: "bat", count: 2)]),
    (tiling: (cols: 4, rows: 4, seed: 99), layout: (cell_size: 4.0)),
])"#;

#[test]
fn settings_change_by_depth_and_each_level_has_a_seed_of_its_own() {
    let run = RunConfig::from_ron(RUN).unwrap();
    run.check().unwrap();
    let levels = Vec::from_iter(
        (0..)
            .map_while(|it| run.level(it))
            .map(|it| it.generate().unwrap()),
    );
    assert_eq!((levels.len(), run.level_count()), (5, 5));
    assert!(
        levels
            .iter()
            .map(|it| it.size().unwrap().cols)
            .eq([5, 7, 9, 20, 4])
    );
    assert!(
        levels
            .iter()
            .map(|it| it.theme.as_deref().unwrap())
            .eq(["keep", "keep", "keep", "cave", "keep"])
    );
    assert!(
        levels
            .iter()
            .map(|it| it.spawn_points().unwrap().len())
            .eq([1, 1, 1, 2, 1])
    );
    assert!(
        levels
            .iter()
            .map(|it| it.measures().roof)
            .eq([true, true, true, true, false])
    );
    let seeds = Vec::from_iter(levels.iter().map(|it| it.seed().unwrap()));
    assert_eq!((BTreeSet::from_iter(&seeds).len(), seeds[4]), (5, 99));
    // A released run keeps its levels.
    assert_eq!(seeds[..2], [3171318541518810480, 12118062559504071372]);
    assert_ne!(
        run.with_seed(8).level(0).unwrap().config().seed(),
        Some(seeds[0])
    );
}

#[test]
fn a_fault_in_a_run_names_its_entry() {
    for (old, new, part) in [
        (
            "count: 3",
            "count: 0",
            "entry 1 of the run's levels, count is 0",
        ),
        ("grow: 2", "grow: 4000000000", "entry 1 of the run's levels"),
        (
            "cols: 20",
            "cols: 2",
            "entry 2 of the run's levels, size is 2x20",
        ),
        (
            "tiling: (cols: 4, rows: 4, seed: 99), ",
            "",
            "entry 3 of the run's levels: the settings need",
        ),
        ("seed: 7", "format: 9", "format version 9"),
        ("grow: 2", "growth: 2", "line 2"),
    ] {
        let error = RunConfig::from_ron(RUN.replace(old, new))
            .and_then(|it| it.check())
            .unwrap_err();
        assert!(error.to_string().contains(part), "{error}");
    }
    assert!(
        RunConfig::from_ron("(levels: [])")
            .unwrap()
            .check()
            .is_err()
    );
}

#[cfg(feature = "models")]
#[test]
fn the_descent_is_short_and_generates_on_every_seed() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../assets/levels/descent.run.ron"
    );
    assert!(std::fs::read_to_string(path).unwrap().lines().count() < 100);
    let run = RunConfig::open(path).unwrap();
    assert_eq!(run.level_count(), 5);
    let seeds = std::env::var("DESCENT_SEEDS").map_or(40, |it| it.parse().unwrap());
    crate::furnishing::assert_no_faults(5 * seeds, |nth| {
        let level = run
            .clone()
            .with_seed(nth / 5)
            .level(nth as u32 % 5)
            .unwrap()
            .generate();
        let proof = level.and_then(|level| {
            level.spawn_points()?;
            level
                .dungeon
                .as_ref()
                .unwrap()
                .check_complete(level.maze().unwrap())
        });
        Vec::from_iter(
            proof
                .err()
                .map(|it| format!("seed {}, depth {}: {it}", nth / 5, nth % 5)),
        )
    });
}

#[test]
fn the_winning_route_has_the_length_that_is_asked_for_or_the_error_gives_those_found() {
    let zoned = (DungeonConfig::new(30, 30).with_zone(ZoneConfig::new("a", 5).holding("key")))
        .with_zone(ZoneConfig::new("b", 5).needing("key"));
    for (config, range) in [
        (DungeonConfig::new(20, 20), 100..=104),
        (DungeonConfig::keep(24, 24), 120..=124),
        (zoned, 50..=52),
    ] {
        for seed in 0..6 {
            let config = config
                .clone()
                .with_seed(seed)
                .with_route_length(range.clone());
            let (maze, dungeon) = config.generate().unwrap();
            let steps = dungeon
                .route_to_win(&maze, maze.entrance(), |_| false)
                .unwrap()
                .steps() as u32;
            assert!(
                range.contains(&steps) && maze.seed() == Some(seed),
                "{steps}"
            );
        }
        let error = config
            .clone()
            .with_route_length(1..=3)
            .generate()
            .unwrap_err();
        assert_eq!(error.kind(), MazeErrorKind::NoLevelFound);
        assert!(
            error.to_string().starts_with("route_length is 1 to 3")
                && error.to_string().contains("routes had from"),
            "{error}"
        );
        // Any length leaves the level as it is.
        let config = config.with_seed(1);
        assert_eq!(
            config.clone().with_route_length(0..=u32::MAX).generate(),
            config.generate()
        );
    }
}
