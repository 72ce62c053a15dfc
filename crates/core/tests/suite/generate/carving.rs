use bevy_maze_core::generate::{Algorithm, Ends, Mask, MazeConfig};

#[track_caller]
fn assert_same_as_in_one_go(config: &MazeConfig) {
    let mut carving = config.carving().unwrap();
    let mut before = carving.maze().clone();
    while let Some(step) = carving.next() {
        assert_ne!(
            before.is_open(step.cell, step.side),
            step.open,
            "{step:?} changes nothing: {config:?}"
        );
        assert_eq!(carving.maze().is_open(step.cell, step.side), step.open);
        let change = if step.open {
            before.open(step.cell, step.side)
        } else {
            before.close(step.cell, step.side)
        };
        change.unwrap();
    }
    let seed = carving.maze().seed().unwrap();
    assert!(
        *carving.maze() == config.clone().with_seed(seed).generate().unwrap(),
        "{config:?}"
    );
    assert!(config.seed().is_none() || *carving.maze() == config.generate().unwrap());
}

#[test]
fn carving_step_by_step_gives_the_same_maze() {
    for &algorithm in Algorithm::all() {
        for (seed, (cols, rows, floors)) in
            (0..).zip([(1, 1, 1), (1, 9, 1), (9, 1, 1), (70, 33, 1), (7, 6, 3)])
        {
            let config = MazeConfig::new(cols, rows)
                .with_floors(floors)
                .with_algorithm(algorithm)
                .with_seed(seed);
            assert_same_as_in_one_go(&config);
            assert_same_as_in_one_go(
                &config
                    .with_sparseness(0.4)
                    .with_loops(0.1)
                    .with_braid(0.5)
                    .with_ends(Ends::Longest),
            );
        }
    }
}

#[test]
fn carving_takes_every_setting() {
    let mask = Mask::from_text("#....\n..#..\n....#").unwrap();
    assert_same_as_in_one_go(&MazeConfig::new(5, 3).with_mask(mask).with_seed(1));
    assert_same_as_in_one_go(&MazeConfig::new(300, 270).with_parallel(true).with_seed(1));
    assert_same_as_in_one_go(
        &MazeConfig::new(9, 9)
            .with_route_length(16..=18)
            .with_seed(1),
    );
    assert_same_as_in_one_go(&MazeConfig::new(9, 9).with_straightness(0.5));
}

#[test]
fn depth_first_carving_grows_one_tree_from_all_walls() {
    let carving = MazeConfig::new(6, 5).with_seed(4).carving().unwrap();
    assert_eq!(
        (carving.maze().stats().passages, carving.len()),
        (0, 29 + 2)
    );
    let steps: Vec<_> = carving.take(29).collect();
    let mut tree = vec![steps[0].cell];
    for step in steps {
        let next = step.cell.neighbor(step.side);
        assert!(tree.contains(&step.cell) && !tree.contains(&next));
        tree.push(next);
    }
}
