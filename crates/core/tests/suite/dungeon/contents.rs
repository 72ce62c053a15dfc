use std::collections::BTreeSet;

use bevy_maze_core::{
    dungeon::{Dungeon, DungeonConfig, LockId},
    grid::{Cell, Direction, Maze},
};
use serde_json::json;

use super::{checked, checker::Graph};

fn level(seed: u64) -> (Maze, Dungeon) {
    checked(
        &DungeonConfig::new(24, 24)
            .with_floors(3)
            .with_locks(3)
            .with_seed(seed),
    )
}

#[test]
fn look_ups_agree_with_the_lists_after_loading() {
    let (maze, saved) = level(1);
    let dungeon: Dungeon = ron::from_str(&ron::to_string(&saved).unwrap()).unwrap();
    assert_eq!(dungeon, saved);
    assert_eq!(dungeon.check(&maze), Ok(()));
    let far = [i32::MIN, -1, i32::MAX].map(|at| Cell::new(at, at, 0));
    for cell in maze.size().cells().chain(far) {
        let room = dungeon
            .rooms()
            .iter()
            .find(|room| room.cells().any(|other| other == cell));
        assert_eq!(dungeon.room_at(cell), room);
        for side in Direction::ALL {
            let cells = [cell, cell.neighbor(side)];
            let mut doors = dungeon.doors().iter();
            let door = doors.find(|door| cells.iter().all(|cell| door.between.contains(cell)));
            assert_eq!(dungeon.door_at(cell, side), door);
        }
    }
}

#[test]
fn a_loaded_dungeon_that_does_not_fit_its_maze_is_refused() {
    let (maze, dungeon) = level(2);
    let good = serde_json::to_value(&dungeon).unwrap();
    let foot = maze.stairs()[0];
    for (path, value, message) in [
        ("/rooms/1/id", json!(7), "the id of room 1"),
        (
            "/rooms/1/max",
            json!([i32::MAX, i32::MAX, 0]),
            "inside the maze",
        ),
        ("/rooms/1/max", json!([0, 0, 2]), "on one floor"),
        ("/rooms/1/depth", json!(2.0), "the depth of room 1"),
        ("/rooms/1/turns", json!(4), "turns of room 1"),
        (
            "/rooms/1",
            json!({"id": 1, "kind": "room", "min": [0, 0, 0], "max": [23, 23, 0], "depth": 0.5, "turns": 0, "mirrored": false}),
            "clear of other rooms",
        ),
        (
            "/doors/0/between",
            json!([[0, 0, 0], [2, 0, 0]]),
            "between neighbours",
        ),
        (
            "/doors/0/between",
            json!([[0, 0, 0], [-1, 0, 0]]),
            "in an open side",
        ),
        (
            "/doors/0/between",
            json!([foot.approach(), foot.foot]),
            "clear of stairs",
        ),
        (
            "/doors/0/between",
            good["doors"][1]["between"].clone(),
            "the only door there",
        ),
        ("/keys/0/cell", json!([0, 0, 3]), "key 0 is at (0, 0, 3)"),
        ("/keys/0/cell", json!(foot.foot), "neither solid nor stairs"),
        (
            "/spots",
            json!([{"tag": "a", "cell": maze.entrance(), "room": 99}]),
            "the room of spot 0",
        ),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(path).unwrap() = value;
        let error = serde_json::from_value::<Dungeon>(bad)
            .unwrap()
            .check(&maze)
            .expect_err(message);
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn the_route_to_win_fetches_each_missing_key_before_its_lock() {
    for seed in 0..40 {
        let (maze, dungeon) = level(seed);
        let mut held: BTreeSet<_> = (0..seed as u32 % 4).map(LockId).collect();
        let route = dungeon
            .route_to_win(&maze, maze.entrance(), |lock| held.contains(&lock))
            .unwrap();
        if held.len() == 3 {
            let graph = Graph::new(&maze);
            let direct = graph.steps(maze.entrance())[graph.number(maze.exits()[0])];
            assert_eq!(Some(route.steps() as u32), direct);
        }
        assert_eq!(route.cells()[0], maze.entrance());
        assert_eq!(route.cells().last(), maze.exits().last());
        for step in route.cells().windows(2) {
            held.extend(
                dungeon
                    .keys()
                    .iter()
                    .filter(|key| key.cell == step[0])
                    .map(|key| key.lock),
            );
            assert!(maze.is_open(step[0], step[0].side_towards(step[1]).unwrap()));
            let door = dungeon
                .doors()
                .iter()
                .find(|door| step.iter().all(|cell| door.between.contains(cell)));
            assert!(
                door.and_then(|door| door.lock)
                    .is_none_or(|lock| held.contains(&lock))
            );
        }
    }
}

#[test]
fn there_is_no_route_to_win_past_a_lock_without_a_key() {
    let (maze, dungeon) = level(3);
    let mut lost = serde_json::to_value(&dungeon).unwrap();
    lost["keys"].as_array_mut().unwrap().pop();
    let lost: Dungeon = serde_json::from_value(lost).unwrap();
    assert_eq!(lost.route_to_win(&maze, maze.entrance(), |_| false), None);
    assert!(
        lost.route_to_win(&maze, maze.entrance(), |lock| lock == LockId(2))
            .is_some()
    );
    assert_eq!(
        dungeon.route_to_win(&maze, Cell::new(-1, 0, 0), |_| true),
        None
    );
}
