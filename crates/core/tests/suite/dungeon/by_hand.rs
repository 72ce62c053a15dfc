use bevy_maze_core::{
    dungeon::{Dungeon, DungeonBuilder, DungeonConfig, LockId, RoomId},
    grid::{
        Cell,
        Direction::{East, North, Up},
        Maze, MazeErrorKind, MazeSize,
    },
};

use super::checked;

fn at(col: i32, row: i32) -> Cell {
    Cell::new(col, row, 0)
}

fn walls() -> Maze {
    Maze::new(MazeSize::new(9, 3, 1)).unwrap()
}

/// Three rooms in a row, the last one locked, and no key yet.
fn three_rooms() -> DungeonBuilder {
    Dungeon::builder()
        .with_room("start", at(0, 0), at(2, 2))
        .with_room("hall", at(5, 0), at(3, 2))
        .with_room("goal", at(8, 2), at(6, 0))
        .with_door(at(2, 1), East)
        .with_locked_door(at(5, 1), East, LockId(4))
}

#[test]
fn a_hand_made_dungeon_has_what_was_listed() {
    let builder = three_rooms()
        .with_key(at(4, 0), LockId(4))
        .with_spot(at(7, 0), "chest");
    let mut maze = walls();
    builder.carve(&mut maze).unwrap();
    assert_eq!(maze.stats().passages, 3 * 12 + 2);
    let dungeon = builder.build(&maze).unwrap();
    let hall = dungeon.room_at(at(4, 1)).unwrap();
    assert_eq!(
        (hall.kind.as_str(), hall.min, hall.max, hall.depth),
        ("hall", at(3, 0), at(5, 2), 0.5)
    );
    assert_eq!(
        dungeon.door_at(at(5, 1), East).unwrap().lock,
        Some(LockId(4))
    );
    assert_eq!(dungeon.spots()[0].room, Some(RoomId(2)));
    let route = dungeon
        .route_to_win(&maze, maze.entrance(), |_| false)
        .unwrap();
    assert!(route.cells().contains(&at(4, 0)));
}

#[test]
fn the_parts_of_a_generated_dungeon_build_it_again() {
    let (maze, dungeon) = checked(&DungeonConfig::new(24, 24).with_floors(2).with_seed(3));
    let mut builder = Dungeon::builder();
    for room in dungeon.rooms() {
        builder = builder.with_room(&room.kind, room.min, room.max);
    }
    for door in dungeon.doors() {
        builder = match door.lock {
            Some(lock) => builder.with_locked_door(door.between[0], door.facing(), lock),
            None => builder.with_door(door.between[0], door.facing()),
        };
    }
    for key in dungeon.keys() {
        builder = builder.with_key(key.cell, key.lock);
    }
    assert_eq!(builder.build(&maze), Ok(dungeon));
}

#[test]
fn a_part_that_does_not_fit_is_named() {
    let far = at(i32::MAX, i32::MAX);
    let room = |a, b| three_rooms().with_room("more", a, b);
    for (builder, message) in [
        (room(at(1, 1), at(1, 1)), "clear of other rooms"),
        (room(at(i32::MIN, 0), far), "room 3 is from"),
        (room(at(0, 0), Cell::new(0, 0, 1)), "room 3 is from"),
        (three_rooms().with_door(at(0, 0), North), "door 2 is"),
        (three_rooms().with_door(at(0, 0), Up), "door 2 is"),
        (three_rooms().with_door(far, East), "door 2 is"),
        (
            three_rooms().with_door(at(2, 1), East),
            "the only door there",
        ),
        (three_rooms().with_key(far, LockId(4)), "key 0 is"),
        (three_rooms().with_spot(far, "chest"), "spot 0 is"),
    ] {
        let mut maze = walls();
        let carved = builder.carve(&mut maze);
        assert_eq!(carved.is_err(), maze == walls());
        assert_eq!(maze.gaps().count(), 0);
        let error = carved
            .and_then(|()| builder.build(&maze))
            .expect_err(message);
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_room_with_a_wall_inside_is_refused() {
    let mut maze = walls();
    three_rooms().carve(&mut maze).unwrap();
    maze.close(at(3, 0), East).unwrap();
    let error = three_rooms().build_unproven(&maze).unwrap_err().to_string();
    assert!(
        error.contains("room 1 is walled on the east side of (3, 0, 0)"),
        "{error}"
    );
}

#[test]
fn a_dungeon_that_cannot_be_won_is_built_only_on_request() {
    let mut maze = walls();
    three_rooms().carve(&mut maze).unwrap();
    assert_eq!(
        three_rooms().build(&maze).unwrap_err().kind(),
        MazeErrorKind::Unwinnable
    );
    assert_eq!(
        three_rooms().build_unproven(&maze).unwrap().doors().len(),
        2
    );
}
