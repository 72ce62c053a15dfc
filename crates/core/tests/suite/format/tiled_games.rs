//! Tiled maps as games have them: with art, templates, tile sets and layers of any name.

use std::fs;

use bevy_maze_core::{format::ReadOptions, prelude::*};
use serde_json::json;

use super::{cell, ends, read, refusal};
use crate::squares::Squares;

/// Two rooms, and the doorway between them at (4, 2).
const ROOMS: &str = "111111111 100010001 100000001 100010001 111111111";
const SHUT: &str = "000000000 000000000 000010000 000000000 000000000";
const FLOOR: &str = "222222222 222222222 222222222 222222222 222222222";
const ENDS: &str = r#"<object type="start" x="24" y="40"/><object type="exit" x="120" y="40"/>"#;

fn layer(fields: &str, rows: &str) -> String {
    let numbers = Vec::from_iter(rows.matches(char::is_numeric)).join(",");
    format!("<layer {fields}><data encoding=\"csv\">{numbers}</data></layer>")
}

fn named(name: &str, rows: &str) -> String {
    layer(&format!("name=\"{name}\""), rows)
}

fn sized(cols: u32, rows: u32, parts: &[&str]) -> String {
    let parts = parts.concat();
    format!(r#"<map width="{cols}" height="{rows}" tilewidth="16" tileheight="16">{parts}</map>"#)
}

fn map(parts: &[&str]) -> String {
    sized(9, 5, parts)
}

fn objects(inside: &str) -> String {
    format!("<objectgroup name=\"things\">{ENDS}{inside}</objectgroup>")
}

fn as_tiles() -> ReadOptions {
    ReadOptions::default().with_tiles(true)
}

#[track_caller]
fn open_tiles(file: &str, options: ReadOptions) -> usize {
    let level = Level::read(file.as_bytes(), &options).unwrap();
    assert_eq!(level.warnings, [""; 0]);
    level.stats().unwrap().open_cells
}

/// Opens the first of some files.
fn open(files: &[(&str, &str)]) -> Result<Level, MazeError> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    Level::open(folder.path().join(files[0].0), &as_tiles())
}

#[test]
fn only_the_layers_and_tiles_that_stop_a_body_are_walls() {
    let collides = r#"<tileset firstgid="1"><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>"#;
    let shapes = r#"<objectgroup name="Collisions" visible="0"><object width="144" height="16"/><object y="64" width="144" height="16"/>
        <object width="16" height="80"/><object x="128" width="16" height="80"/><object x="70" y="16" width="4" height="16"/>
        <object x="64" y="48"><polygon points="0,0 16,0 16,16 0,16"/></object></objectgroup>"#;
    let (walls, floor) = (named("Walls", ROOMS), named("floor", FLOOR));
    let hidden_group = format!("<group visible=\"0\">{}</group>", named("walls", SHUT));
    let cases: [&[&str]; 14] = [
        &[&walls, &named("Collision", &FLOOR.replace('2', "0"))],
        &[
            &named("walls", &ROOMS.replacen("100010001", "100000001", 1)),
            &named(
                "Collision",
                "000000000 000010000 000000000 000000000 000000000",
            ),
        ],
        &[
            collides,
            &named("walls", &ROOMS.replace('1', "2").replacen('2', "1", 1)),
        ],
        &[&walls, &named("Solid Background", FLOOR)],
        &[
            &walls,
            &named("wall_shadows", SHUT),
            &named("WallDecor", SHUT),
        ],
        &[&walls, &layer(r#"name="walls 2" visible="0""#, SHUT)],
        &[&walls, &hidden_group],
        &[&floor, &layer(r#"name="walls" visible="0""#, ROOMS)],
        &[
            &named("Walls", &ROOMS.replace("100000001", "100030001")),
            &layer(r#"name="Collision" visible="0""#, ROOMS),
        ],
        &[collides, &floor, &named("maze", ROOMS)],
        &[collides, &named("World", &ROOMS.replace('0', "2"))],
        &[
            collides,
            &floor,
            &named("maze", ROOMS),
            &layer(r#"name="x" visible="0""#, SHUT),
        ],
        &[&floor, &named("walls", FLOOR), shapes],
        &[
            &named("outer walls", &ROOMS.replace("100010001", "100000001")),
            &named(
                "inner walls",
                "000000000 000010000 000000000 000010000 000000000",
            ),
        ],
    ];
    for parts in cases {
        assert_eq!(open_tiles(&map(parts), as_tiles()), 19, "{parts:?}");
    }
}

#[test]
fn a_map_that_leaves_the_choice_open_lists_its_layers_and_the_option_settles_it() {
    for (first, second) in [("stone", "moss"), ("walls", "wall torches")] {
        let file = map(&[&named(first, ROOMS), &named(second, SHUT)]);
        let error = refusal(&file);
        assert!(
            error.contains(&format!("{:?}", [first, second])) && error.contains("--wall-layer"),
            "{error}"
        );
        let with = |names: &str| as_tiles().with_wall_layer(names.parse().unwrap());
        assert_eq!(open_tiles(&file, with(&first.to_uppercase())), 19);
        assert_eq!(
            Level::read(file.as_bytes(), &with(&format!("{first}, {second}")))
                .unwrap()
                .stats()
                .unwrap()
                .open_cells,
            18
        );
        assert!(
            Level::read(file.as_bytes(), &with("rock"))
                .unwrap_err()
                .to_string()
                .contains(second)
        );
    }
    let floor = map(&[&named(
        "Tile Layer 1",
        &ROOMS.replace('0', "2").replace('1', "0"),
    )]);
    assert!(refusal(&floor).contains("--wall 0"));
    assert_eq!(open_tiles(&floor, as_tiles().with_wall('0')), 19);
}

#[test]
fn an_object_takes_its_class_and_properties_from_its_template_and_its_tile() {
    let door = r#"<properties><property name="facing" value="east"/><property name="lock" value="3"/></properties>"#;
    let tiles = format!(r#"<tile id="1" type="door">{door}</tile>"#);
    let set = format!("<tileset>{tiles}</tileset>");
    let plain = format!(
        r#"<template><object type="door" width="16" height="16">{door}</object></template>"#
    );
    let of_tile = r#"<template><tileset firstgid="50" source="set.tsx"/><object gid="51" width="16" height="16"/></template>"#;
    let properties = json!([{"name": "facing", "value": "east"}, {"name": "lock", "value": 3}]);
    let json_set =
        json!({"tiles": [{"id": 1, "class": "door", "properties": properties}]}).to_string();
    let json_template = json!({"type": "template", "object": {"type": "door", "width": 16, "height": 16, "properties": properties}}).to_string();
    let own_lock = r#"<properties><property name="lock" value="5"/></properties>"#;
    let (embedded, with_tile) = (
        format!(r#"<tileset firstgid="7">{tiles}</tileset>"#),
        r#"<object gid="8" x="64" y="48" width="16" height="16"/>"#,
    );
    for (sets, object, lock) in [
        (
            "",
            r#"<object template="parts/plain.tx" name="vault" x="64" y="32"/>"#,
            3,
        ),
        (
            "",
            r#"<object template="parts/plain.tj" x="64" y="32"/>"#,
            3,
        ),
        (
            "",
            &format!(r#"<object template="parts/tile.tx" x="64" y="48">{own_lock}</object>"#),
            5,
        ),
        (&embedded, with_tile, 3),
        (
            r#"<tileset firstgid="7" source="parts/set.tsx"/>"#,
            with_tile,
            3,
        ),
        (
            r#"<tileset firstgid="7" source="parts/set.tsj"/>"#,
            with_tile,
            3,
        ),
        (
            &format!("{embedded}{}", named("doors", &SHUT.replace('1', "8"))),
            "",
            3,
        ),
    ] {
        let file = map(&[sets, &named("walls", ROOMS), &objects(object)]);
        let linked = [
            ("parts/plain.tx", &*plain),
            ("parts/plain.tj", &json_template),
            ("parts/tile.tx", of_tile),
            ("parts/set.tsx", &set),
            ("parts/set.tsj", &json_set),
        ];
        let level = open(&[&[("a.tmx", &*file)], &linked[..]].concat()).unwrap();
        let door = level.dungeon.unwrap().doors()[0];
        assert_eq!(
            (door.between, door.lock.unwrap().0),
            ([cell(4, 2), cell(5, 2)], lock),
            "{file}"
        );
        if level.files.len() > 1 {
            let error = open(&[("a.tmx", &file)]).unwrap_err().to_string();
            assert!(error.starts_with("parts/"), "{error}");
        }
    }
}

#[test]
fn objects_lie_where_tiled_shows_them() {
    for (alignment, x, y) in [
        ("", 32, 64),
        ("topleft", 32, 48),
        ("center", 40, 56),
        ("bottom", 40, 64),
        ("topright", 48, 48),
    ] {
        let set = format!(r#"<tileset firstgid="1" objectalignment="{alignment}"/>"#);
        let chest =
            format!(r#"<object type="chest" gid="1" x="{x}" y="{y}" width="16" height="16"/>"#);
        let level = open(&[(
            "a.tmx",
            &map(&[&set, &named("walls", ROOMS), &objects(&chest)]),
        )]);
        assert_eq!(
            level.unwrap().spawn_points().unwrap()[0].cell,
            cell(2, 3),
            "{alignment}"
        );
    }
    let walls = layer(r#"name="walls" offsetx="-32""#, ROOMS);
    let shifted = objects("").replace("name=", r#"offsetx="-32" name="#);
    let group = format!(r#"<group offsetx="48" offsety="16">{walls}{shifted}</group>"#);
    let level = open(&[("a.tmx", &map(&[&group]))]).unwrap();
    assert_eq!(ends(level.squares()), (cell(1, 2), vec![cell(7, 2)]));

    let ell = r#"<object type="room" x="16" y="16"><polygon points="0,0 48,0 48,16 16,16 16,48 0,48"/></object>"#;
    let spare = objects("").replace("name=", r#"visible="0" name="#);
    let level = open(&[(
        "a.tmx",
        &map(&[&named("walls", ROOMS), &objects(ell), &spare]),
    )]);
    let cells = Vec::from_iter(level.unwrap().dungeon.unwrap().rooms()[0].cells());
    assert_eq!(
        cells,
        [(1, 1), (2, 1), (3, 1), (1, 2), (1, 3)].map(|(x, y)| cell(x, y))
    );
}

#[test]
fn a_level_smaller_than_its_map_is_walked_inside_its_walls() {
    let rows = super::DRAWING.replace('#', "1").replace(' ', "0");
    let rows = String::from_iter(rows.lines().map(|row| format!("00{row}000")));
    let level = read(sized(
        16,
        10,
        &[&named("walls", &format!("{0}{rows}{0}{0}", "0".repeat(16)))],
    ));
    assert_eq!(ends(level.squares()), (cell(2, 2), vec![cell(12, 6)]));
    assert_eq!(level.solution().unwrap().steps(), 2 * 10 + 2);
}
