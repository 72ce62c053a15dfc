use bevy_maze_core::{
    generate::{Algorithm, Ends, Mask, MazeConfig},
    grid::{Direction, Maze, MazeSize, Passages},
};

use super::judge::{
    connected, dead_ends, doors, passages, perfect, route_steps, vertical_share, ways,
};

/// A flat maze and one of three floors, by each algorithm.
fn every_kind() -> impl Iterator<Item = MazeConfig> {
    let sizes = [
        MazeConfig::new(24, 20),
        MazeConfig::new(14, 12).with_floors(3),
    ];
    sizes.into_iter().flat_map(|config| {
        Algorithm::all()
            .iter()
            .map(move |&algorithm| config.clone().with_seed(9).with_algorithm(algorithm))
    })
}

fn mean_vertical_share(config: &MazeConfig) -> f64 {
    let share = |seed| vertical_share(&perfect(&config.clone().with_seed(seed)));
    (0..30).map(share).sum::<f64>() / 30.0
}

#[test]
fn the_vertical_weight_gives_the_documented_shares() {
    let config = MazeConfig::new(11, 11).with_floors(3);
    for (config, share) in [
        (config.clone().with_vertical(1.0), 0.25),
        (config.clone().with_vertical(0.0), 0.06),
        (config, 0.09),
    ] {
        let found = mean_vertical_share(&config);
        assert!((found - share).abs() < 0.012, "{found}: {config:?}");
    }
}

#[test]
fn every_algorithm_heeds_the_vertical_weight() {
    for &algorithm in Algorithm::all() {
        let config = MazeConfig::new(11, 11)
            .with_floors(3)
            .with_algorithm(algorithm);
        let [few, some, many] = [0.01, 0.2, 1.0]
            .map(|weight| mean_vertical_share(&config.clone().with_vertical(weight)));
        assert!(
            few < some && some < many,
            "{algorithm}: {few}, {some}, {many}"
        );
        if !matches!(algorithm, Algorithm::Wilson | Algorithm::AldousBroder) {
            assert!(
                mean_vertical_share(&config.with_vertical(0.0)) < some,
                "{algorithm}"
            );
        }
    }
}

#[test]
fn straightness_lengthens_corridors() {
    let straight_cells = |maze: Maze| {
        let through =
            |cell, side: Direction| maze.is_open(cell, side) && maze.is_open(cell, side.opposite());
        ways(&maze)
            .filter(|&cell| through(cell, Direction::East) || through(cell, Direction::South))
            .count()
    };
    for config in every_kind().filter(|config| config.algorithm().takes_straightness()) {
        let [plain, half, full] = [0.0, 0.5, 1.0]
            .map(|share| straight_cells(perfect(&config.clone().with_straightness(share))));
        assert!(
            plain < half && half < full,
            "{plain}, {half}, {full}: {config:?}"
        );
    }
}

#[test]
fn loops_knock_out_their_share_of_the_walls_and_recarve_nothing() {
    for config in every_kind() {
        let tree = passages(&perfect(&config));
        let MazeSize { cols, rows, floors } = config.size();
        let ladders = tree.iter().filter(|(_, side)| side.is_vertical()).count();
        let walls = ((2 * cols * rows - cols - rows) * floors) as usize + ladders - tree.len();
        let slabs = (cols * rows * (floors - 1)) as usize - ladders;
        for share in [0.25, 1.0] {
            let (maze, loops) = connected(&config.clone().with_loops(share));
            let wanted = (walls as f32 + 0.1 * slabs as f32) * share;
            assert!(
                (loops as f32 - wanted).abs() <= 1.0,
                "{loops} of {wanted}: {config:?}"
            );
            assert!(passages(&maze).is_superset(&tree));
        }
    }
}

#[test]
fn braid_opens_its_share_of_the_dead_ends() {
    for config in every_kind() {
        let tree = perfect(&config);
        for share in [0.3, 1.0] {
            let (maze, _) = connected(&config.clone().with_braid(share));
            let wanted = dead_ends(&tree).count() as f32 * (1.0 - share);
            let left = dead_ends(&maze).count();
            assert!(
                (left as f32 - wanted).abs() <= 1.5 && (share < 1.0 || left == 0),
                "{left}: {config:?}"
            );
            assert!(passages(&maze).is_superset(&passages(&tree)));
        }
    }
    let (corridor, _) = connected(&MazeConfig::new(9, 1).with_seed(1).with_braid(1.0));
    assert_eq!(dead_ends(&corridor).count(), 2);
}

#[test]
fn sparseness_fills_its_share_of_the_cells_off_the_route() {
    for config in every_kind() {
        let tree = perfect(&config);
        let on_route = route_steps(&tree) as usize + 1;
        let off_route = ways(&tree).count() - on_route;
        for (share, left) in [(0.5, off_route / 2), (1.0, 0)] {
            let maze = perfect(&config.clone().with_sparseness(share));
            assert_eq!(ways(&maze).count(), on_route + left, "{config:?}");
            assert!(passages(&maze).is_subset(&passages(&tree)));
        }
    }
}

#[test]
fn all_shaping_combines() {
    let mask = Mask::from_fn(MazeSize::new(15, 12, 1), |cell| {
        cell.col + cell.row > 4 && (cell.col != 7 || cell.row < 8)
    });
    for (seed, floors) in (0..20).zip([1, 3].into_iter().cycle()) {
        let (maze, loops) = connected(
            &MazeConfig::new(15, 12)
                .with_floors(floors)
                .with_seed(seed)
                .with_mask(mask.clone().unwrap())
                .with_straightness(0.4)
                .with_sparseness(0.4)
                .with_loops(0.1)
                .with_braid(1.0)
                .with_ends(Ends::Longest),
        );
        assert!(loops > 0);
        for cell in dead_ends(&maze) {
            let beside = Direction::ALL.map(|side| cell.neighbor(side));
            let is_way = |&&next: &&_| maze.contains(next) && !maze.is_solid(next);
            assert_eq!(
                beside.iter().filter(is_way).count(),
                doors(&maze, cell).count()
            );
        }
    }
}
