use bevy_maze_core::{
    generate::{Ends, Mask, MazeConfig},
    grid::{Cell, Direction},
};

use super::judge::{connected, distances, perfect, refused, route_steps, ways};

#[test]
fn the_default_ends_are_opposite_corners_with_gaps() {
    for (cols, rows, floors) in [(1, 1, 1), (7, 5, 1), (7, 5, 3), (1, 1, 4)] {
        let maze = perfect(&MazeConfig::new(cols, rows).with_floors(floors).with_seed(1));
        let (first, last) = (Cell::new(0, 0, 0), maze.size().cells().last().unwrap());
        assert_eq!((maze.entrance(), maze.exits()), (first, &[last][..]));
        assert!(maze.is_open(first, Direction::West) && maze.is_open(last, Direction::East));
        assert_eq!(maze.gaps().count(), 2);
    }
}

#[test]
fn a_solid_corner_gives_way_to_the_nearest_cell_on_the_rim() {
    let mask = Mask::from_text("##...\n##...\n##...\n....#\n...##").unwrap();
    let maze = perfect(
        &MazeConfig::new(5, 5)
            .with_floors(2)
            .with_mask(mask)
            .with_seed(1),
    );
    assert_eq!(
        (maze.entrance(), maze.exits()[0]),
        (Cell::new(2, 0, 0), Cell::new(3, 3, 1))
    );
    assert!(maze.gaps().eq([(maze.entrance(), Direction::North)]));
}

#[test]
fn given_cells_are_the_ends_and_outlast_sparseness() {
    let (entrance, exit) = (Cell::new(4, 4, 1), Cell::new(3, 8, 0));
    let config = MazeConfig::new(9, 9)
        .with_floors(2)
        .with_seed(2)
        .with_ends(Ends::Cells { entrance, exit });
    let maze = perfect(&config.with_sparseness(1.0));
    assert_eq!((maze.entrance(), maze.exits()), (entrance, &[exit][..]));
    assert!(maze.gaps().eq([(exit, Direction::South)]));
}

#[test]
fn given_cells_must_be_part_of_the_maze() {
    let config = MazeConfig::new(2, 2)
        .with_floors(2)
        .with_mask(Mask::from_text("..\n.#").unwrap());
    let with = |entrance, exit| config.clone().with_ends(Ends::Cells { entrance, exit });
    refused(
        &with(Cell::new(-1, 0, 0), Cell::new(0, 0, 0)),
        &["entrance", "(-1, 0, 0)"],
    );
    refused(
        &with(Cell::new(0, 0, 0), Cell::new(0, 0, 2)),
        &["exit", "(0, 0, 2)"],
    );
    refused(
        &with(Cell::new(0, 0, 0), Cell::new(1, 1, 1)),
        &["exit (1, 1, 1)", "mask"],
    );
}

#[test]
fn the_longest_ends_are_the_farthest_pair() {
    for seed in 0..12 {
        let config = MazeConfig::new(8, 6)
            .with_floors(1 + seed as u32 % 2)
            .with_seed(seed)
            .with_ends(Ends::Longest);
        for config in [
            config.clone(),
            config.clone().with_loops(0.1),
            config.with_sparseness(0.3).with_braid(1.0),
        ] {
            let (maze, _) = connected(&config);
            let longest = ways(&maze)
                .flat_map(|from| distances(&maze, from).into_values())
                .max();
            assert_eq!(Some(route_steps(&maze)), longest, "{config:?}");
        }
    }
}
