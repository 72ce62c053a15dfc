//! Purposes suit the plan.

use std::collections::BTreeSet;

use bevy_maze_core::{dungeon::Area, prelude::*};

use super::{Furnished, assert_no_faults};
use crate::furnishing::flat_keep;

fn is(room: &Room, purpose: &str) -> bool {
    room.purpose.as_deref() == Some(purpose)
}

#[test]
fn the_goal_is_a_throne_room_and_a_treasury_is_behind_a_lock_or_a_secret_door() {
    for Furnished {
        maze,
        dungeon,
        name,
        ..
    } in (0..100).map(Furnished::keep)
    {
        let is_shut = |door: &Door| {
            door.lock.is_some() || [DoorKind::Secret, DoorKind::Shortcut].contains(&door.kind)
        };
        let (mut open, mut next) = (BTreeSet::new(), vec![maze.entrance()]);
        while let Some(cell) = next.pop() {
            let is_new = open.insert(cell);
            let sides = maze.open_sides(cell).iter().filter(|_| is_new);
            let sides = sides.filter(|&side| !dungeon.door_at(cell, side).is_some_and(is_shut));
            next.extend(sides.map(|side| cell.neighbor(side)));
        }
        for room in dungeon.rooms() {
            let is_goal = room.contains(maze.exits()[0]);
            assert_eq!(is(room, "throne_room"), is_goal, "{name}");
            let is_open = room.cells().any(|it| open.contains(&it));
            assert!(!(is(room, "treasury") && is_open), "{name}");
        }
        assert!(
            dungeon.rooms().iter().any(|it| is(it, "treasury")),
            "{name}"
        );
    }
}

#[test]
fn a_keep_has_guardrooms_and_they_are_by_its_gates() {
    let mut are_by_gates = Vec::new();
    for Furnished {
        maze,
        dungeon,
        name,
        ..
    } in (0..100).map(Furnished::keep)
    {
        let graph = dungeon.room_graph(&maze);
        let is_gate = |id: DoorId| {
            let door = dungeon.doors()[id.0 as usize];
            door.lock.is_some() || door.kind == DoorKind::Lever
        };
        let has_gate = |area| (graph.doorways(area).iter()).any(|it| it.door.is_some_and(is_gate));
        let is_by_gate = |room: &Room| {
            let area = Area::Room(room.id);
            let mut corridors = graph
                .adjacent(area)
                .filter(|it| !matches!(it, Area::Room(_)));
            has_gate(area) || corridors.any(has_gate)
        };
        let guardrooms = dungeon.rooms().iter().filter(|it| is(it, "guardroom"));
        assert!(guardrooms.clone().any(is_by_gate), "{name}");
        are_by_gates.extend(guardrooms.map(is_by_gate));
    }
    let others = are_by_gates.iter().filter(|it| !**it).count();
    assert!(others < are_by_gates.len() / 10, "{others}");
}

#[test]
fn every_room_has_a_purpose_and_no_two_neighbours_are_alike() {
    assert_no_faults(200, |seed| {
        let styles = [DungeonConfig::keep, DungeonConfig::caves];
        let config = styles[seed as usize % 2](24, 24).with_seed(seed);
        let (maze, dungeon) = config.generate().unwrap();
        let (graph, rooms) = (dungeon.room_graph(&maze), dungeon.rooms());
        let is_faulty = |room: &&Room| {
            let is_alike = |other: &RoomId| rooms[other.0 as usize].purpose == room.purpose;
            room.purpose.is_none() || graph.neighbors(room.id).iter().any(is_alike)
        };
        let name = |room| format!("{seed}: {room:?}");
        rooms.iter().filter(is_faulty).map(name).collect()
    });
}

#[test]
fn a_new_purpose_appears_and_a_room_kind_that_names_one_gets_it() {
    let file = r#"(purposes: {"wine cellar": (items: [(prop: "cask", place: wall, count: 3)])})"#;
    let config = flat_keep(24, 24)
        .with_furnishing(Furnishing::from_ron(file).unwrap())
        .with_room_kind(RoomKind::new("Library").with_count(2));
    for seed in 0..20 {
        let (_, dungeon) = config.clone().with_seed(seed).generate().unwrap();
        let has = |room: &Room, kind: &str| {
            (dungeon.props().iter()).any(|it| it.room == Some(room.id) && it.kind == kind)
        };
        let mut rooms = dungeon.rooms().iter();
        let named = Vec::from_iter(rooms.clone().filter(|it| it.kind == "Library"));
        assert_eq!(named.len(), 2);
        assert!(
            named
                .iter()
                .all(|it| is(it, "library") && has(it, "bookcase")),
            "{seed}"
        );
        assert!(
            rooms.any(|it| is(it, "wine cellar") && has(it, "cask")),
            "{seed}"
        );
    }
}
