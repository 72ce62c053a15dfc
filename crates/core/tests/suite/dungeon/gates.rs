//! Gates, levers, and tall and shaped rooms, as data.

use std::collections::BTreeSet;

use bevy_maze_core::{
    dungeon::{DoorKind, Dungeon, DungeonBuilder, LeverId, LockId, RoomId},
    grid::{Cell, Direction, Maze, MazeErrorKind, MazeSize, Passages},
};
use serde_json::json;

use super::gated::{self, KEY, LEVER, PORTCULLIS, at};
use crate::dice::Dice;

#[test]
fn the_builder_makes_every_gate_and_shape() {
    let (maze, dungeon) = gated::level();
    assert_eq!(dungeon.check_complete(&maze), Ok(()));
    for door in dungeon.doors() {
        let is_open = maze.is_open(door.between[0], door.facing());
        assert_eq!(is_open, door.kind != DoorKind::Window);
    }
    assert_eq!(
        [LEVER, KEY].map(|cell| dungeon.lever_at(cell)),
        [Some(LeverId(0)), None]
    );
    let crypt = dungeon.room_at(KEY).unwrap();
    assert_eq!(
        (crypt.min, crypt.max, crypt.cells().count()),
        (at(3, 3), at(8, 5), 14)
    );
    assert!(!crypt.is_rectangle() && dungeon.room_at(at(8, 5)).is_none());
    for cell in maze.size().cells().filter(|cell| cell.floor == 1) {
        let is_over_hall = (6..=8).contains(&cell.col) && cell.row <= 2;
        let under = dungeon.room_under(cell).map(|room| room.id);
        assert_eq!(under, is_over_hall.then_some(RoomId(1)));
        assert_eq!(maze.is_solid(cell), is_over_hall);
    }
    assert_eq!(dungeon.room_under(Cell::new(7, 1, i32::MAX)), None);
}

#[test]
fn the_route_pulls_the_lever_fetches_the_key_and_takes_the_shortcut_home() {
    let (maze, dungeon) = gated::level();
    let route = dungeon
        .route_to_win(&maze, maze.entrance(), |_| false)
        .unwrap();
    let steps_to = |cell| route.cells().iter().position(|&it| it == cell);
    assert_eq!([LEVER, KEY, at(1, 1)].map(steps_to), [5, 15, 21].map(Some));
}

#[test]
fn rooms_of_any_outline_are_found_by_cell() {
    let (mut dice, size) = (Dice(1), MazeSize::new(9, 7, 2));
    for _ in 0..40 {
        let mut builder = Dungeon::builder().with_room("box", at(2, 1), at(4, 5));
        let mut rooms = vec![Vec::new(); 8];
        let mut owners = Vec::new();
        for cell in size.cells() {
            let in_box =
                cell.floor == 0 && (2..=4).contains(&cell.col) && (1..=5).contains(&cell.row);
            let room = 4 * cell.floor as usize + dice.below(4);
            let is_free = in_box || dice.below(5) == 0;
            if !is_free {
                rooms[room].push(cell);
            }
            owners.push(if is_free {
                in_box.then_some(0)
            } else {
                Some(room as u32 + 1)
            });
        }
        for cells in rooms {
            builder = builder.with_shaped_room("scatter", cells.into_iter().rev());
        }
        let mut maze = Maze::new(size).unwrap();
        builder.carve(&mut maze).unwrap();
        let dungeon = builder.build_unproven(&maze).unwrap();
        let found = size
            .cells()
            .map(|cell| dungeon.room_at(cell).map(|room| room.id.0));
        assert_eq!(found.collect::<Vec<_>>(), owners);
    }
}

#[test]
fn a_gate_or_a_shape_that_does_not_fit_is_named() {
    let (maze, dungeon) = gated::level();
    let good = serde_json::to_value(&dungeon).unwrap();
    for (path, value, message) in [
        ("/doors/2/kind", json!("window"), "in a closed side"),
        ("/doors/4/kind", json!("secret"), "in an open side"),
        (
            "/doors/4/between",
            json!([[6, 3, 0], [6, 4, 0]]),
            "not solid",
        ),
        (
            "/doors/4/between",
            json!([[0, 0, 0], [-1, 0, 0]]),
            "door 4 is",
        ),
        ("/doors/3/lock", json!(0), "the lock of door 3"),
        ("/levers/0/door", json!(0), "the door of lever 0 is 0"),
        ("/levers/0/door", json!(99), "the door of lever 0 is 99"),
        (
            "/levers/0/cell",
            json!([6, 4, 0]),
            "lever 0 is at (6, 4, 0)",
        ),
        (
            "/levers",
            json!([good["levers"][0], good["levers"][0]]),
            "the only lever",
        ),
        ("/rooms/1/height", json!(0), "from 1 to 2"),
        ("/rooms/1/height", json!(u32::MAX), "from 1 to 2"),
        ("/rooms/1/min", json!([6, 0, 1]), "on one floor"),
        (
            "/rooms/3/cells/0",
            json!([0, 3, 0]),
            "a cell of room 3 is (0, 3, 0)",
        ),
        ("/rooms/3/cells/0", json!([4, 3, 0]), "listed once"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(path).unwrap() = value;
        let bad: Dungeon = serde_json::from_value(bad).unwrap();
        let error = bad.check_complete(&maze).expect_err(message);
        assert!(error.to_string().contains(message), "{error}");
    }
    for (builder, message) in [
        (gated::builder().with_height(2), "(0, 0, 1) is not solid"),
        (
            gated::builder().with_shaped_room("void", []),
            "room 5 is empty",
        ),
        (
            gated::builder().with_shaped_room("twin", [KEY]),
            "clear of other rooms",
        ),
        (
            gated::builder().with_shaped_room("loft", [Cell::new(7, 1, 1)]),
            "clear of other rooms",
        ),
        (Dungeon::builder().with_height(2), "before any room"),
    ] {
        let error = builder.build(&maze).expect_err(message);
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn the_proof_names_the_gate_that_never_opens() {
    let why = |builder: DungeonBuilder, exit: Cell| {
        let mut maze = gated::maze();
        maze.set_exits([exit]).unwrap();
        let dungeon = builder.build_unproven(&maze).unwrap();
        dungeon.check_complete(&maze).unwrap_err()
    };
    let portcullis = "door 1, between (7, 2, 0) and (7, 3, 0), never opens";
    let lever_at = |cell| gated::rooms_and_doors().with_lever(cell, PORTCULLIS);
    for (error, ending) in [
        (
            why(gated::rooms_and_doors(), KEY),
            format!("{portcullis}: it has no lever"),
        ),
        (
            why(lever_at(KEY), KEY),
            format!("{portcullis}: its lever lies at (3, 5, 0), behind that door"),
        ),
        (
            why(lever_at(at(10, 0)), KEY),
            "(10, 0, 0), behind door 3, which never opens either".into(),
        ),
        (
            why(gated::builder(), at(10, 0)),
            "it is secret, and winning must not need a secret".into(),
        ),
    ] {
        assert!(error.to_string().ends_with(&ending), "{error}");
        assert_eq!(error.kind(), MazeErrorKind::Unwinnable);
    }

    let error = why(lever_at(LEVER).with_key(at(0, 0), LockId(0)), KEY);
    assert_eq!(error.kind(), MazeErrorKind::Unreachable);
    assert_eq!(
        error.to_string(),
        "room 4 (goal) at (0, 0, 0) cannot be reached: door 5, between (3, 1, 0) and (2, 1, 0), \
         never opens: its key lies at (0, 0, 0), behind that door"
    );
    let error = why(gated::builder().with_room("cell", at(0, 5), at(0, 5)), KEY);
    assert!(
        error.to_string().contains("walls cut off the room"),
        "{error}"
    );

    let mut maze = Maze::new(MazeSize::new(2, 1, 1)).unwrap();
    let backwards = Dungeon::builder().with_gate(at(1, 0), Direction::West, DoorKind::Shortcut);
    backwards.carve(&mut maze).unwrap();
    let error = backwards.build(&maze).unwrap_err().to_string();
    assert!(error.ends_with("opens only from (1, 0, 0)"), "{error}");
}

/// Saves of the first release hold these bytes, which a binary format reads by position alone.
#[test]
fn text_omits_the_fields_of_a_room_that_have_their_defaults() {
    let fields = serde_json::to_value(gated::level().1.rooms()[0].clone()).unwrap();
    let names: BTreeSet<&str> = fields
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect();
    assert_eq!(
        names,
        ["id", "kind", "min", "max", "depth", "turns", "mirrored"].into()
    );
}

#[test]
fn a_dungeon_with_every_gate_comes_back_from_text_and_binary() {
    let (_, dungeon) = gated::level();
    let bytes = postcard::to_allocvec(&(&dungeon, "next")).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok((dungeon.clone(), "next")));
    let named = ron::ser::PrettyConfig::new().struct_names(true);
    let text = ron::ser::to_string_pretty(&dungeon, named).unwrap();
    assert_eq!(ron::from_str(&text), Ok(dungeon));
}
