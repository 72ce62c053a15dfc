use bevy_maze_core::{
    generate::{Algorithm, MazeConfig},
    grid::{Cell, Direction, Maze, MazeSize},
};

use super::judge::{dead_ends, passages, perfect, route_steps};

#[test]
fn every_algorithm_gives_a_spanning_tree_on_every_size() {
    let small = MazeSize::new(5, 5, 3).cells();
    let small = small.map(|cell| [cell.col, cell.row, cell.floor].map(|n| n as u32 + 1));
    let thin = [[1, 70, 1], [70, 1, 1], [1, 1, 70], [2, 1, 20], [1, 9, 9]];
    let around_a_word = [[63, 3, 1], [64, 3, 1], [65, 3, 2], [8, 8, 3], [37, 29, 1]];
    for [cols, rows, floors] in small.chain(thin).chain(around_a_word) {
        for &algorithm in Algorithm::all() {
            for (seed, vertical) in (0..).zip([0.01, 0.1, 0.5, 1.0]) {
                let config = MazeConfig::new(cols, rows)
                    .with_floors(floors)
                    .with_vertical(vertical);
                let maze = perfect(&config.with_algorithm(algorithm).with_seed(seed));
                assert_eq!(passages(&maze).len() as u32, cols * rows * floors - 1);
                // A stray bit in an edge cell is invisible to `is_open`, but not to the count.
                assert_eq!(maze.stats().passages as u32, cols * rows * floors - 1);
            }
        }
    }
}

#[test]
fn a_huge_maze_needs_no_deep_stack() {
    let generate = || {
        let maze = MazeConfig::new(3000, 3000).with_seed(1).generate().unwrap();
        let stats = maze.stats();
        assert_eq!((stats.regions, stats.passages), (1, 3000 * 3000 - 1));
        assert!(stats.route_steps > Some(2 * 2999));
        perfect(&MazeConfig::new(200, 200).with_floors(4).with_seed(1));
        perfect(&MazeConfig::new(1, 100_000).with_seed(1));
    };
    let thread = std::thread::Builder::new().stack_size(256 * 1024);
    thread.spawn(generate).unwrap().join().unwrap();
}

#[test]
fn dead_end_shares_are_the_published_ones() {
    for (algorithm, percent) in [
        (Algorithm::DepthFirst, 10.0),
        (Algorithm::BinaryTree, 25.0),
        (Algorithm::Sidewinder, 27.0),
        (Algorithm::Eller, 28.0),
        (Algorithm::Kruskal, 30.0),
        (Algorithm::Prim, 36.0),
        // A uniform spanning tree has 8/π² · (1 − 2/π).
        (Algorithm::Wilson, 29.45),
        (Algorithm::AldousBroder, 29.45),
    ] {
        let config = MazeConfig::new(100, 100).with_algorithm(algorithm);
        let count = |seed| dead_ends(&perfect(&config.clone().with_seed(seed))).count();
        let found = (0..10).map(count).sum::<usize>() as f64 / 1000.0;
        assert!((found - percent).abs() < 1.0, "{algorithm}: {found} %");
    }
}

#[test]
fn growing_tree_follows_its_mix() {
    let grown = |newest, random, oldest| {
        let config = MazeConfig::new(60, 60).with_algorithm(Algorithm::GrowingTree);
        perfect(&config.with_seed(3).with_growth(newest, random, oldest))
    };
    let [newest, mixed, random, oldest] = [
        grown(1, 0, 0),
        grown(9, 1, 0),
        grown(0, 1, 0),
        grown(0, 0, 1),
    ]
    .map(|maze| dead_ends(&maze).count());
    assert!((320..420).contains(&newest), "as depth-first: {newest}");
    assert!(
        newest + 100 < mixed && mixed + 100 < random,
        "{mixed}, {random}"
    );
    assert!(oldest < 250, "straight rays: {oldest}");
    assert!(route_steps(&grown(0, 0, 1)) <= 2 * 118);
    assert_ne!(grown(1, 1, 1), grown(1, 1, 0));
}

#[test]
fn parallel_mazes_are_perfect_and_repeatable() {
    for (cols, rows, floors) in [
        (1, 1, 1),
        (20, 20, 1),
        (513, 300, 1),
        (270, 257, 2),
        (1, 70_000, 1),
        (23_000, 3, 1),
    ] {
        let config = MazeConfig::new(cols, rows)
            .with_floors(floors)
            .with_seed(5)
            .with_parallel(true);
        let maze = perfect(&config);
        assert!(maze == config.generate().unwrap());
        assert_eq!(maze.stats().loops, 0);
    }
}

#[test]
fn a_parallel_seam_has_at_most_one_door_a_tile() {
    let config = MazeConfig::new(512, 512).with_seed(5);
    let doors = |maze: Maze| {
        let east = (0..512).filter(|&row| maze.is_open(Cell::new(255, row, 0), Direction::East));
        let south = (0..512).filter(|&col| maze.is_open(Cell::new(col, 255, 0), Direction::South));
        east.count() + south.count()
    };
    assert!(doors(config.generate().unwrap()) > 400);
    assert_eq!(doors(config.with_parallel(true).generate().unwrap()), 3);
}

#[test]
fn a_users_own_algorithm_needs_only_the_public_api() {
    let mut comb = Maze::new(MazeSize::new(6, 4, 1)).unwrap();
    for cell in comb.size().cells().skip(1) {
        let side = if cell.row == 0 {
            Direction::West
        } else {
            Direction::North
        };
        comb.open(cell, side).unwrap();
    }
    assert_eq!(comb.route_to_exit(comb.entrance()).unwrap().steps(), 8);
    assert_eq!(comb.stats().dead_ends, 6);
}
