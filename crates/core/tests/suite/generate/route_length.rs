use bevy_maze_core::generate::{Ends, MazeConfig};

use super::judge::{perfect, route_steps};

#[test]
fn a_route_length_is_met_by_a_seed_that_can_be_kept() {
    for (seed, range) in [(1, 40..=44), (2, 40..=44), (1, 150..=170)] {
        let plain = MazeConfig::new(15, 15).with_seed(seed);
        let config = plain.clone().with_route_length(range.clone());
        let maze = perfect(&config);
        assert!(range.contains(&route_steps(&maze)));
        let found = maze.seed().unwrap();
        assert_eq!(config.with_seed(found).generate().unwrap(), maze);
        assert_eq!(plain.with_seed(found).generate().unwrap(), maze);
    }
}

#[test]
fn a_route_length_that_no_seed_meets_gives_the_nearest() {
    let config = MazeConfig::new(4, 4).with_seed(1);
    // Corner to corner takes an even number of steps, from 6 to 14.
    for (range, nearest) in [(0..=3, "was 6 steps"), (15..=99, "was 14 steps")] {
        let error = config
            .clone()
            .with_route_length(range)
            .generate()
            .unwrap_err();
        assert!(error.to_string().contains(nearest), "{error}");
    }
}

#[test]
fn the_farthest_pair_of_a_seed_is_found_however_narrow_the_range() {
    for seed in 0..60 {
        let config = MazeConfig::new(14, 14)
            .with_ends(Ends::Longest)
            .with_loops(0.15)
            .with_seed(seed);
        let maze = config.generate().unwrap();
        let steps = route_steps(&maze);
        assert_eq!(config.with_route_length(steps..=steps).generate(), Ok(maze));
    }
}

#[test]
fn a_large_maze_gives_up_on_a_far_range_and_says_what_it_saw() {
    let config = MazeConfig::new(300, 300)
        .with_loops(0.05)
        .with_ends(Ends::Longest);
    let far = config.clone().with_seed(1).with_route_length(5000..=6000);
    let error = far.generate().unwrap_err().to_string();
    let numbers: Vec<u64> = error
        .split([' ', ','])
        .filter_map(|word| word.parse().ok())
        .collect();
    let [5000, 6000, tries, nearest, seed, shortest, longest] = numbers[..] else {
        panic!("{error}");
    };
    assert!(
        tries < 50 && shortest < longest && nearest == longest,
        "{error}"
    );
    assert_eq!(
        route_steps(&config.with_seed(seed).generate().unwrap()) as u64,
        nearest
    );
}
