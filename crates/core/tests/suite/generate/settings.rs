use std::ops::RangeInclusive;

use bevy_maze_core::generate::{Algorithm, Mask, MazeConfig};

use super::judge::refused;

#[test]
fn a_size_that_cannot_be_is_refused() {
    for (cols, rows, floors) in [
        (0, 5, 1),
        (5, 0, 1),
        (5, 5, 0),
        (16_385, 16_384, 1),
        (u32::MAX, u32::MAX, u32::MAX),
    ] {
        refused(
            &MazeConfig::new(cols, rows).with_floors(floors),
            &["size", &cols.to_string()],
        );
    }
    assert_eq!(MazeConfig::new(16_384, 16_384).check(), Ok(()));
}

#[test]
fn a_share_outside_0_to_1_is_refused_by_name() {
    for share in [f32::NAN, -0.1, 1.5, f32::INFINITY] {
        let config = MazeConfig::default;
        for (name, config) in [
            ("vertical", config().with_vertical(share)),
            ("straightness", config().with_straightness(share)),
            ("loops", config().with_loops(share)),
            ("braid", config().with_braid(share)),
            ("sparseness", config().with_sparseness(share)),
        ] {
            refused(&config, &[name, &share.to_string(), "0 to 1"]);
        }
    }
}

#[test]
fn a_mix_that_cannot_work_names_both_settings() {
    let mask = Mask::from_text("..\n.#").unwrap();
    let by = |name: &str| MazeConfig::new(2, 2).with_algorithm(name.parse().unwrap());
    for name in ["eller", "sidewinder", "binary-tree", "recursive-division"] {
        refused(&by(name).with_mask(mask.clone()), &["mask", name]);
        refused(&by(name).with_straightness(0.5), &["straightness", name]);
    }
    for name in ["prim", "kruskal", "wilson", "aldous-broder"] {
        refused(&by(name).with_straightness(0.5), &["straightness", name]);
        refused(&by(name).with_parallel(true), &["parallel", name]);
        refused(&by(name).with_growth(1, 2, 3), &["growth", name]);
    }
    refused(
        &by("depth-first").with_mask(mask).with_parallel(true),
        &["parallel", "mask"],
    );
    refused(
        &by("growing-tree").with_growth(0, 0, 0),
        &["growth", "all 0"],
    );
}

#[test]
fn a_random_walk_that_would_not_finish_is_refused() {
    for algorithm in [Algorithm::Wilson, Algorithm::AldousBroder] {
        let by = |cols, floors| {
            MazeConfig::new(cols, 1)
                .with_floors(floors)
                .with_algorithm(algorithm)
        };
        let name = &algorithm.to_string();
        refused(&by(5, 2).with_vertical(0.0), &["vertical 0", name]);
        refused(&by(1_000_000, 1), &["size 1000000x1", name]);
        refused(&by(1, 5000), &["size 1x1x5000", name]);
        assert_eq!(by(5, 1).with_vertical(0.0).check(), Ok(()));
    }
}

#[test]
fn an_impossible_route_length_is_refused_before_any_try() {
    let with = |range| MazeConfig::new(5, 5).with_route_length(range);
    refused(
        &with(RangeInclusive::new(9, 8)),
        &["route_length", "9 to 8"],
    );
    refused(&with(25..=30), &["route_length", "24 steps"]);
}

#[test]
fn a_drawn_seed_is_new_each_time_and_can_be_read_back() {
    let config = MazeConfig::default();
    let [first, second] = [config.generate().unwrap(), config.generate().unwrap()];
    assert_ne!(first.seed(), second.seed());
    assert_eq!(
        config.with_seed(first.seed().unwrap()).generate().unwrap(),
        first
    );
}

#[test]
fn algorithms_go_by_their_names() {
    for &algorithm in Algorithm::all() {
        assert_eq!(algorithm.to_string().parse(), Ok(algorithm));
    }
    let error = "prims".parse::<Algorithm>().unwrap_err().to_string();
    assert!(
        error.contains("\"prims\"") && error.contains("hunt-and-kill"),
        "{error}"
    );
}

#[test]
fn settings_read_as_a_person_writes_them() {
    let read = ron::from_str::<MazeConfig>;
    let config = MazeConfig::new(11, 9)
        .with_floors(3)
        .with_seed(7)
        .with_algorithm(Algorithm::Prim);
    let text = r#"(cols: 11, rows: 9, floors: 3, seed: 7, algorithm: "prim", loops: 0.1)"#;
    assert_eq!(read(text), Ok(config.with_loops(0.1)));
    assert_eq!(read("()"), Ok(MazeConfig::new(11, 11)));
    assert!(
        read("(lops: 0.1)")
            .unwrap_err()
            .to_string()
            .contains("lops")
    );
    assert!(
        read(r#"(mask: ".#.")"#)
            .unwrap_err()
            .to_string()
            .contains("2 pieces")
    );
}
