use bevy_maze_core::{
    dungeon::{LockId, SpawnRule},
    format::Format,
    geometry::MazeLayout,
    grid::Direction,
};
use serde_json::{Value, json};

use super::{cell, dungeon, fault, read, refusal, written};
use crate::squares::Squares;

fn corridor() -> Value {
    json!({"format": 1, "cols": 2, "rows": 1, "floors": 1, "seed": "18446744073709551615",
           "entrance": [0, 0, 0], "exits": [[1, 0, 0]], "cells": [10, 10]})
}

fn with(mut file: Value, field: &str, value: Value) -> String {
    file[field] = value;
    file.to_string()
}

#[test]
fn cells_are_sums_of_open_sides_and_the_seed_is_a_string() {
    let level = read(corridor().to_string());
    assert_eq!(level.squares().to_string(), "#####\n     \n#####");
    assert_eq!(level.squares().seed(), Some(u64::MAX));
    let file: Value = written(&level, Format::Json).parse().unwrap();
    assert_eq!(file.to_string(), with(corridor(), "format", json!(3)));

    let level = read("#####\n#<###\n# ###\n#   #\n#####\n\n# ###\n#>  #\n#####\n#####\n#####");
    let file: Value = written(&level, Format::Json).parse().unwrap();
    assert_eq!(file["cells"], json!([20, 64, 3, 8, 35, 8, 64, 64]));
}

#[test]
fn a_dungeon_needs_only_the_fields_that_other_tools_know() {
    let mut file = corridor();
    file["rooms"] = json!([{"kind": "start", "min": [0, 0, 0], "max": [0, 0, 0]}]);
    file["doors"] = json!([{"between": [[0, 0, 0], [1, 0, 0]], "lock": 0}]);
    file["keys"] = json!([{"cell": [0, 0, 0], "lock": 0}]);
    let dungeon = read(file.to_string()).dungeon.unwrap();
    assert_eq!(dungeon.room_at(cell(0, 0)).unwrap().kind, "start");
    assert_eq!(
        dungeon.door_at(cell(1, 0), Direction::West).unwrap().lock,
        Some(LockId(0))
    );
    assert_eq!(dungeon.keys()[0].cell, cell(0, 0));
}

#[test]
fn a_stored_level_with_every_gate_opens_and_is_written_the_same() {
    let stored = include_str!("../../../../../tests/fixtures/gates-2.json");
    let current = stored.replace("\"format\":2", "\"format\":3");
    assert_eq!(written(&read(stored), Format::Json), current);
}

#[test]
fn a_room_without_cells_and_an_unknown_door_are_refused() {
    let room = |more: (&str, Value)| {
        let mut room = json!({"kind": "hall", "min": [0, 0, 0], "max": [1, 0, 0]});
        room[more.0] = more.1;
        json!([room])
    };
    let door = |kind: &str| json!([{"between": [[0, 0, 0], [1, 0, 0]], "kind": kind}]);
    let empty = with(corridor(), "rooms", room(("cells", json!([]))));
    assert!(refusal(empty).contains("cells of room 0 is empty"));
    assert!(refusal(with(corridor(), "doors", door("trap"))).contains("`shortcut`"));
}

#[test]
fn a_level_that_cannot_be_won_opens_with_a_warning() {
    let door = json!([{"between": [[0, 0, 0], [1, 0, 0]], "kind": "lever"}]);
    let level = super::try_read(with(corridor(), "doors", door)).unwrap();
    assert!(level.warnings[0].ends_with("never opens: it has no lever"));
}

#[test]
fn the_layout_and_the_spawn_rules_are_kept() {
    let mut level = dungeon(1, 2);
    level.layout = Some(MazeLayout::default().with_cell_size(4.5).with_roof(true));
    level.spawns = SpawnRule::new("rat", 3).in_rooms_of("goal").into();
    let back = read(written(&level, Format::Json));
    assert_eq!((back.layout, back.spawns), (level.layout, level.spawns));
}

#[test]
fn a_maze_that_contradicts_itself_is_refused_by_its_cause() {
    for (field, value, cause) in [
        ("cells", json!([10]), "length of cells is 1"),
        ("cells", json!([10, 2]), "cells[0]"),
        ("cells", json!([8, 10]), "cells[1]"),
        ("cells", json!([10, 64]), "cells[0]"),
        ("cells", json!([26, 10]), "roof"),
        ("cells", json!([10, 74]), "0 to 63"),
        ("cells", json!([8, 64]), "not solid"),
        ("entrance", json!([2, 0, 0]), "entrance is (2, 0, 0)"),
        ("exits", json!([]), "exits"),
        ("seed", json!("seven"), "seed"),
        ("keys", json!([{"cell": [5, 0, 0], "lock": 0}]), "key 0"),
        ("layout", json!({"cell_size": 0.1}), "wall_thickness"),
        ("colls", json!(2), "colls"),
    ] {
        let message = refusal(with(corridor(), field, value));
        assert!(message.contains(cause), "{message}");
    }
    let mut file: Value = written(&dungeon(2, 1), Format::Json).parse().unwrap();
    file["stairs"][0]["length"] = json!(1);
    assert!(refusal(file.to_string()).contains("stairs"));
    assert_eq!(fault("{\"format\": 1,\n \"seed\": \"7\", é}"), (2, 15));
}

#[test]
fn a_newer_version_is_refused_by_name() {
    for file in [
        with(corridor(), "format", json!(4)),
        json!({"hexagons": [], "format": 4}).to_string(),
        "(format: 4, maze: ())".into(),
        "(hexagons: (rings: 3, kind: Pointy), format: 4)".into(),
    ] {
        assert!(
            refusal(&file).contains("version 4 is newer"),
            "{}",
            refusal(&file)
        );
    }
}
