//! Plain mazes whose every way up is a flight.

use std::collections::BTreeSet;

use bevy_maze_core::{
    generate::{Algorithm, Ends, Mask, MazeConfig},
    geometry::MazeLayout,
    grid::{Cell, Direction, Maze, MazeSize, Passages},
};

use super::judge::{connected, dead_ends, distances, doors, refused, route_steps, ways};
use crate::dice::Dice;

fn with_stairs(cols: u32, rows: u32, floors: u32) -> MazeConfig {
    MazeConfig::new(cols, rows)
        .with_floors(floors)
        .with_stairs(true)
}

fn algorithms() -> Vec<Algorithm> {
    let all = Algorithm::all().iter().copied();
    all.filter(|algorithm| algorithm.takes_mask()).collect()
}

/// Asserts that each flight is open along itself and nowhere else, and that there is no ladder.
/// Gives the cells of the flights and their headroom.
#[track_caller]
fn stairwells(maze: &Maze) -> BTreeSet<Cell> {
    use Direction::{Down, Up};
    let mut cells = BTreeSet::new();
    for flight in maze.stairs() {
        let (foot, ahead, behind) = (flight.foot, flight.facing, flight.facing.opposite());
        let head = foot.neighbor(ahead);
        for (cell, open) in [
            (foot, &[behind, ahead][..]),
            (head, &[behind, Up]),
            (head.neighbor(Up), &[behind, ahead, Down]),
            (foot.neighbor(Up), &[ahead]),
        ] {
            let open = open.iter().copied().collect();
            assert_eq!(maze.open_sides(cell), open, "{flight:?}\n{maze:?}");
            assert_eq!(maze.stairs_at(cell), Some(*flight));
            assert!(cells.insert(cell));
        }
    }
    let ways_up = ways(maze).filter(|&cell| maze.is_open(cell, Up));
    assert_eq!(ways_up.count(), maze.stairs().len(), "a ladder");
    let flight_ends = (maze.stairs().iter()).flat_map(|s| [s.approach(), s.landing()]);
    for end in flight_ends.chain([maze.entrance(), maze.exits()[0]]) {
        assert!(!cells.contains(&end), "{end} is on a flight");
    }
    cells
}

/// Generates a maze in one region with sound flights, and counts its loops.
#[track_caller]
fn sound(config: &MazeConfig) -> (Maze, usize) {
    let (maze, loops) = connected(config);
    stairwells(&maze);
    MazeLayout::default().check(&maze).unwrap();
    (maze, loops)
}

fn solid_cells(maze: &Maze) -> usize {
    maze.size().cell_count() - ways(maze).count()
}

#[test]
fn every_algorithm_carves_a_perfect_maze_with_no_ladder_and_no_rock() {
    let mut dice = Dice(1);
    for algorithm in algorithms() {
        for seed in 0..120 {
            let [cols, rows] = [(); 2].map(|()| dice.between(5, 5 + seed as u32 % 8));
            let config = with_stairs(cols, rows, dice.between(2, 4))
                .with_algorithm(algorithm)
                .with_vertical(dice.pick(&[0.01, 0.1, 0.5, 1.0]))
                .with_seed(seed);
            let (maze, loops) = sound(&config);
            assert_eq!((loops, solid_cells(&maze)), (0, 0), "{config:?}");
        }
    }
}

#[test]
fn the_narrowest_tower_works_for_any_seed_and_any_ends() {
    let mut dice = Dice(2);
    sound(&with_stairs(5, 5, 2000).with_vertical(1.0).with_seed(0));
    for seed in 0..1500 {
        let size = MazeSize::new(5, 5, 3);
        let (entrance, exit) = (dice.cell(size), dice.cell(size));
        let config = with_stairs(5, 5, 3).with_ends(Ends::Cells { entrance, exit });
        let (maze, loops) = sound(&config.with_seed(seed));
        assert_eq!((maze.entrance(), maze.exits()[0]), (entrance, exit));
        assert_eq!((loops, solid_cells(&maze)), (0, 0));
    }
}

#[test]
fn the_vertical_weight_says_how_many_flights_there_are() {
    for (vertical, between_floors) in [(0.0, 1), (0.1, 5), (0.5, 21), (1.0, 41)] {
        for (seed, algorithm) in (0..).zip(algorithms()) {
            let config = with_stairs(32, 20, 4).with_algorithm(algorithm);
            let config = config.with_vertical(f32::max(vertical, 0.01));
            let maze = config.with_seed(seed).generate().unwrap();
            for floor in 0..3 {
                let flights = maze.stairs().iter().filter(|s| s.foot.floor == floor);
                assert_eq!(flights.count(), between_floors, "{algorithm} {vertical}");
            }
        }
    }
    let (maze, _) = sound(&with_stairs(40, 40, 3).with_vertical(0.0));
    assert_eq!(maze.stairs().len(), 2);
}

#[test]
fn flights_face_every_way_and_stand_anywhere() {
    let flight = |seed| {
        with_stairs(5, 5, 2)
            .with_seed(seed)
            .generate()
            .unwrap()
            .stairs()[0]
    };
    let places: BTreeSet<_> = (0..600).map(flight).map(|s| (s.foot, s.facing)).collect();
    // In five lines each way, a flight and its two ends fit at two places.
    assert_eq!(places.len(), 4 * 5 * 2);
}

#[test]
fn loops_and_braid_leave_the_flights_alone() {
    for (seed, algorithm) in (0..28).zip(algorithms().into_iter().cycle()) {
        let config = with_stairs(9, 8, 3).with_algorithm(algorithm);
        let config = config.with_vertical(0.7).with_seed(seed);
        let flights = config.generate().unwrap().stairs().to_vec();
        for shaped in [
            config.clone().with_loops(0.2),
            config.clone().with_loops(1.0),
            config.clone().with_braid(1.0),
        ] {
            let (maze, loops) = sound(&shaped);
            assert!(loops > 0 && maze.stairs() == flights, "{shaped:?}");
        }
        let maze = config.with_braid(1.0).generate().unwrap();
        let wells = stairwells(&maze);
        for cell in dead_ends(&maze).filter(|cell| !wells.contains(cell)) {
            let could_open = Direction::HORIZONTAL.into_iter().any(|side| {
                let next = cell.neighbor(side);
                maze.contains(next) && !wells.contains(&next) && !maze.is_open(cell, side)
            });
            assert!(!could_open, "{cell} with seed {seed}");
        }
    }
}

#[test]
fn sparseness_takes_away_flights_that_lead_nowhere() {
    let mut taken = 0;
    for (seed, algorithm) in (0..42).zip(algorithms().into_iter().cycle()) {
        let config = with_stairs(10, 9, 3).with_algorithm(algorithm);
        let config = config.with_vertical(0.8).with_seed(seed);
        let whole = config.generate().unwrap();
        let on_route = route_steps(&whole) as usize + 1;

        let (half, loops) = sound(&config.clone().with_sparseness(0.5));
        let wanted = (270 - on_route).div_ceil(2);
        assert!(loops == 0 && (wanted..wanted + 3).contains(&solid_cells(&half)));

        let (bare, _) = sound(&config.clone().with_sparseness(1.0));
        assert_eq!(ways(&bare).count(), on_route + bare.stairs().len());
        taken += whole.stairs().len() - bare.stairs().len();
        sound(&config.with_sparseness(0.6).with_loops(0.5).with_braid(1.0));
    }
    assert!(taken > 100, "{taken}");
}

#[test]
fn the_longest_route_ends_off_the_flights() {
    for seed in 0..24 {
        let config = with_stairs(6, 5, 2).with_ends(Ends::Longest);
        let config = config.with_vertical(1.0).with_seed(seed);
        let (maze, _) = sound(&config.with_loops([0.0, 0.1, 0.6][seed as usize % 3]));
        let wells = stairwells(&maze);
        let longest = (ways(&maze).filter(|cell| !wells.contains(cell)))
            .flat_map(|from| distances(&maze, from))
            .filter_map(|(to, steps)| (!wells.contains(&to)).then_some(steps));
        assert_eq!(Some(route_steps(&maze)), longest.max(), "seed {seed}");
    }
    // Only on a loop can the middle of a flight be the farthest of all.
    for seed in 0..400 {
        let config = with_stairs(5, 5, 2)
            .with_ends(Ends::Longest)
            .with_loops(0.1);
        sound(&config.with_vertical(1.0).with_seed(seed));
    }
}

#[test]
fn a_route_length_is_met() {
    let config = with_stairs(8, 8, 2).with_route_length(40..=42).with_seed(1);
    assert!((40..=42).contains(&route_steps(&sound(&config).0)));
}

#[test]
fn a_mask_works_with_every_seed_or_is_refused() {
    let (mut dice, mut counts) = (Dice(3), [0; 2]);
    while counts[0] + counts[1] < 150 {
        let size = MazeSize::new(dice.between(5, 8), dice.between(5, 8), dice.between(1, 3));
        let holes = dice.between(1, 4) as usize;
        let Ok(mask) = Mask::from_fn(size, |_| dice.below(10) >= holes) else {
            continue;
        };
        let floors = if size.floors == 1 { 3 } else { size.floors };
        let plain = MazeConfig::new(size.cols, size.rows).with_floors(floors);
        let plain = plain.with_mask(mask);
        let shape: BTreeSet<_> = ways(&plain.generate().unwrap()).collect();
        let config = plain.with_stairs(true).with_vertical(0.6);
        let is_refused = config.check().is_err();
        counts[usize::from(is_refused)] += 1;
        if is_refused {
            refused(&config, &["stairs", "the mask", "no flight reaches"]);
            continue;
        }
        for (seed, algorithm) in (0..).zip(algorithms()) {
            let config = config.clone().with_algorithm(algorithm).with_seed(seed);
            let (maze, loops) = sound(&config);
            assert!(loops == 0 && ways(&maze).all(|cell| shape.contains(&cell)));
            assert!((shape.len() - ways(&maze).count()) * 50 < shape.len());
        }
    }
    assert!(counts[0] > 75 && counts[1] > 10, "{counts:?}");
}

#[test]
fn each_tower_gets_a_flight_and_a_spire_too_thin_for_one_becomes_rock() {
    let spire = Cell::new(6, 2, 1);
    let is_part = |cell: Cell| cell.floor == 0 || !(4..9).contains(&cell.col) || cell == spire;
    let mask = Mask::from_fn(MazeSize::new(13, 5, 3), is_part).unwrap();
    let config = with_stairs(13, 5, 3).with_mask(mask).with_vertical(0.0);
    for seed in 0..20 {
        let (maze, _) = sound(&config.clone().with_seed(seed));
        assert_eq!(maze.stairs().len(), 4);
        let lost = (maze.size().cells()).filter(|&cell| is_part(cell) && maze.is_solid(cell));
        assert_eq!(lost.collect::<Vec<_>>(), [spire]);
    }
    let (entrance, exit) = (Cell::default(), spire);
    let to_the_spire = config.with_ends(Ends::Cells { entrance, exit });
    refused(&to_the_spire, &["stairs", "(6, 2, 1)"]);
}

#[test]
fn a_maze_may_be_one_flight_and_nothing_else() {
    let is_part = |cell: Cell| cell.row == 2 && (0..3).contains(&(cell.col - cell.floor));
    let mask = Mask::from_fn(MazeSize::new(5, 5, 2), is_part).unwrap();
    for algorithm in algorithms() {
        let config = with_stairs(5, 5, 2).with_mask(mask.clone());
        let (maze, _) = sound(&config.with_algorithm(algorithm));
        assert_eq!(
            (route_steps(&maze), doors(&maze, maze.entrance()).count()),
            (4, 1)
        );
    }
}

#[test]
fn carving_starts_with_the_flights_and_never_shows_a_ladder() {
    for (seed, algorithm) in (0..).zip(algorithms()) {
        let config = with_stairs(7, 6, 3).with_algorithm(algorithm);
        let config = config.with_vertical(1.0).with_seed(seed);
        for config in [config.clone(), config.with_sparseness(0.9).with_braid(0.5)] {
            let mut carving = config.carving().unwrap();
            assert!(carving.maze().stairs().len() > 2);
            while let Some(step) = carving.next() {
                assert_eq!(carving.maze().is_open(step.cell, step.side), step.open);
                stairwells(carving.maze());
            }
            assert!(*carving.maze() == config.generate().unwrap(), "{config:?}");
        }
    }
}

#[test]
fn what_cannot_work_is_refused_by_name() {
    for algorithm in Algorithm::all().iter().filter(|a| !a.takes_mask()) {
        let config = with_stairs(9, 9, 2).with_algorithm(*algorithm);
        refused(&config, &["stairs", &algorithm.to_string(), "depth-first"]);
    }
    refused(
        &with_stairs(9, 9, 2).with_parallel(true),
        &["stairs", "parallel"],
    );
    refused(&with_stairs(4, 9, 2), &["stairs", "4x9x2", "at least 5"]);
    refused(&with_stairs(9, 4, 2), &["stairs", "9x4x2", "at least 5"]);
}

#[test]
fn one_floor_needs_no_stairs() {
    let config = MazeConfig::new(4, 3).with_seed(1);
    assert_eq!(config.generate(), config.with_stairs(true).generate());
}

#[test]
fn settings_name_stairs_only_when_they_have_them() {
    let config = with_stairs(9, 9, 2).with_seed(1);
    assert!(ron::to_string(&config).unwrap().ends_with("stairs:true)"));
    let maze = config.generate().unwrap();
    assert_eq!(ron::from_str(&ron::to_string(&maze).unwrap()), Ok(maze));
    let text = ron::to_string(&config.with_stairs(false)).unwrap();
    assert!(!text.contains("stairs"), "{text}");
}
