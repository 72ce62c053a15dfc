use bevy_maze_core::{
    dungeon::{Dungeon, DungeonConfig, RoomKind},
    grid::{Cell, Direction, Maze, MazeSize, Passages},
};

use super::{
    checked,
    checker::{Graph, judge},
};
use crate::dice::Dice;

const SHARES: [f32; 4] = [0.0, 0.1, 0.5, 1.0];

fn dead_ends(maze: &Maze) -> usize {
    maze.size()
        .cells()
        .filter(|&cell| maze.open_sides(cell).len() == 1)
        .count()
}

/// The loops that don't lie inside one room.
fn loops(maze: &Maze, dungeon: &Dungeon) -> usize {
    let open = maze.size().cells().filter(|&cell| !maze.is_solid(cell));
    let sides: usize = open.clone().map(|cell| maze.open_sides(cell).len()).sum();
    let rooms = dungeon.rooms().iter();
    let inside: i32 = rooms
        .map(|room| (room.max.col - room.min.col) * (room.max.row - room.min.row))
        .sum();
    sides / 2 + 1 - open.count() - inside as usize
}

#[test]
fn ten_thousand_dungeons_are_won_and_as_asked() {
    let mut dice = Dice(1);
    for seed in 0..10_000 {
        let widest = if seed % 50 == 0 { 64 } else { 22 };
        let size = MazeSize::new(
            dice.between(12, widest),
            dice.between(12, widest),
            dice.between(1, 3),
        );
        let least = dice.between(2, 3);
        let most = least + dice.between(0, 4);
        let roomy = (size.cols / (least + 2)) * (size.rows / (least + 2)) * size.floors;
        let rooms = dice.between(2, roomy);
        let locks = dice.between(0, (rooms / 2).min(6));
        let shrines = dice.between(0, (rooms - 2) / 3);
        let stair_length = dice.between(1, 4);
        let config = DungeonConfig::default()
            .with_size(size)
            .with_seed(seed)
            .with_rooms(rooms)
            .with_room_sizes(least..=most)
            .with_locks(locks)
            .with_winding(dice.pick(&SHARES))
            .with_loops(dice.pick(&SHARES))
            .with_dead_ends(dice.pick(&SHARES))
            .with_stair_length(stair_length)
            .with_room_kind(
                RoomKind::new("shrine")
                    .with_count(shrines)
                    .with_depth(0.5..=1.0),
            );
        let (maze, dungeon) = checked(&config);
        assert_eq!(maze.size(), size);
        assert!(
            maze.stairs()
                .iter()
                .all(|flight| flight.length == stair_length)
        );
        assert_eq!(dungeon.rooms().len(), rooms as usize, "{config:?}");
        assert_eq!(dungeon.keys().len(), locks as usize, "{config:?}");
        let named = dungeon.rooms().iter().filter(|room| room.kind == "shrine");
        assert!(named.clone().all(|room| room.depth >= 0.5), "{config:?}");
        assert_eq!(named.count(), shrines as usize, "{config:?}");
        for room in dungeon.rooms() {
            for side in [room.max.col - room.min.col, room.max.row - room.min.row] {
                assert!((least..=most).contains(&(side as u32 + 1)), "{config:?}");
            }
        }
    }
}

#[test]
fn the_checker_finds_a_way_round_a_lock_and_a_key_walled_in() {
    let (maze, dungeon) = checked(&DungeonConfig::new(32, 32).with_dead_ends(1.0).with_seed(1));
    let lock = dungeon
        .doors()
        .iter()
        .find(|door| door.lock.is_some_and(|lock| lock.0 == 0))
        .unwrap();
    let corridor = |cell| !maze.is_solid(cell) && dungeon.room_at(cell).is_none();
    let mut faults = Vec::new();
    for cell in maze
        .size()
        .cells()
        .filter(|&cell| corridor(cell) && cell.col < 31)
    {
        if corridor(cell.neighbor(Direction::East)) {
            let mut breached = maze.clone();
            breached.open(cell, Direction::East).unwrap();
            faults.extend(judge(&breached, &dungeon).err());
        }
    }
    assert!(
        faults.iter().any(|fault| fault.contains("can be skipped")),
        "{faults:?}"
    );

    let mut moved = serde_json::to_value(&dungeon).unwrap();
    moved["keys"][0]["cell"] = serde_json::to_value(lock.between[1]).unwrap();
    let moved = serde_json::from_value(moved).unwrap();
    assert_eq!(
        judge(&maze, &moved).unwrap_err(),
        "key 0 is behind its lock"
    );
}

#[test]
fn the_size_alone_gives_a_level_with_locks() {
    let mut sizes = vec![(12, 12, 200), (12, 300, 1), (300, 12, 2), (150, 150, 2)];
    sizes.extend((12..=26).flat_map(|cols| [(cols, 12, 1), (cols, cols, 1), (13, cols, 4)]));
    for (cols, rows, floors) in sizes {
        for seed in 0..(10_000 / (cols * rows * floors)).max(2) {
            let config = DungeonConfig::new(cols, rows)
                .with_floors(floors)
                .with_seed(seed.into());
            let (_, dungeon) = checked(&config);
            assert!(!dungeon.keys().is_empty(), "{config:?}");
            assert!(dungeon.rooms().len() as u32 >= 5 * floors, "{config:?}");
        }
    }
}

#[test]
fn a_lock_for_each_floor_always_fits() {
    for seed in 0..300 {
        let config = DungeonConfig::new(16, 16)
            .with_floors(3)
            .with_locks(3)
            .with_seed(seed);
        assert_eq!(checked(&config).1.keys().len(), 3);
    }
    let tower = DungeonConfig::new(12, 12)
        .with_floors(30)
        .with_locks(30)
        .with_seed(0);
    assert_eq!(checked(&tower).1.keys().len(), 30);
}

#[test]
fn the_longest_stairs_fit_the_smallest_dungeon() {
    for seed in 0..50 {
        checked(
            &DungeonConfig::new(12, 12)
                .with_floors(6)
                .with_stair_length(8)
                .with_seed(seed),
        );
    }
}

#[test]
fn keys_lie_off_the_shortest_way_to_the_exit() {
    for (cols, floors) in [(12, 1), (16, 3), (24, 1), (48, 3)] {
        for seed in 0..40 {
            let config = DungeonConfig::new(cols, cols)
                .with_floors(floors)
                .with_seed(seed);
            let (maze, dungeon) = checked(&config);
            let graph = Graph::new(&maze);
            let [there, back] = [maze.entrance(), maze.exits()[0]].map(|end| graph.steps(end));
            let via = |cell| there[graph.number(cell)].unwrap() + back[graph.number(cell)].unwrap();
            for key in dungeon.keys() {
                let room = dungeon.room_at(key.cell).unwrap();
                assert!(
                    room.cells().all(|cell| via(cell) > via(maze.entrance())),
                    "{config:?}"
                );
            }
        }
    }
}

#[test]
fn loops_and_dead_ends_follow_their_settings() {
    for seed in 0..10 {
        let config = DungeonConfig::new(48, 48).with_locks(0).with_seed(seed);
        let [none, some, many] = [0.0, 0.3, 1.0].map(|share| {
            let (maze, dungeon) = checked(&config.clone().with_loops(share));
            loops(&maze, &dungeon)
        });
        assert!(
            none == 0 && some >= 3 && many > some,
            "{none} {some} {many}"
        );

        let mazes = [0.0, 0.5, 1.0].map(|share| checked(&config.clone().with_dead_ends(share)).0);
        let [none, half, all] = mazes.each_ref().map(dead_ends);
        assert!(
            none == 0 && (all / 3..all * 2 / 3).contains(&half),
            "{none} {half} {all}"
        );
        assert!(!config.size().cells().any(|cell| mazes[2].is_solid(cell)));
    }
}

#[test]
fn winding_bends_the_corridors() {
    let bends = |winding| {
        let config = DungeonConfig::new(64, 64)
            .with_winding(winding)
            .with_dead_ends(1.0);
        let (maze, _) = checked(&config.with_seed(3));
        let bent = |cell: &Cell| matches!(maze.open_sides(*cell).bits(), 3 | 6 | 12 | 9);
        maze.size().cells().filter(bent).count()
    };
    let [straight, some, winding] = [0.0, 0.5, 1.0].map(bends);
    assert!(
        straight < some && some < winding && straight * 3 < winding * 2,
        "{straight} {some} {winding}"
    );
}

#[test]
fn a_drawn_seed_gives_the_same_dungeon_again() {
    let config = DungeonConfig::new(20, 20).with_floors(2);
    let first = checked(&config);
    let seed = first.0.seed().unwrap();
    assert_eq!(checked(&config.clone().with_seed(seed)), first);
    assert_ne!(checked(&config.with_seed(seed ^ 1)).1, first.1);
}
