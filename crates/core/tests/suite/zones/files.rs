//! Zones in files.

use bevy_maze_core::{
    format::{Format, LevelSettings, ReadOptions},
    prelude::*,
};
use serde_json::json;

use super::{SAMPLE, config, generate, json, written};

fn themed() -> LevelSettings {
    let text = SAMPLE.replace(
        "rooms: 8,",
        r#"rooms: 8, theme: "crypt", purposes: ["crypt"], levers: 1,"#,
    );
    LevelSettings::from(config(&text).with_seed(5)).with_theme("sewer")
}

#[test]
fn json_gives_each_rooms_zone_each_keys_name_and_a_doors_locks() {
    let level = json(&generate(&config(SAMPLE), 1));
    assert_eq!(
        (&level["rooms"][0]["zone"], &level["rooms"][19]["zone"]),
        (&json!("hub"), &json!("lair"))
    );
    assert_eq!(
        [0, 1].map(|it| &level["keys"][it]["name"]),
        ["bone", "iron"]
    );
    let doors = level["doors"].as_array().unwrap();
    let locked = Vec::from_iter(
        doors
            .iter()
            .filter(|it| it.get("lock") != Some(&json!(null))),
    );
    assert_eq!(
        Vec::from_iter(locked.iter().map(|it| &it["locks"])),
        [&json!([0, 1])]
    );
}

#[test]
fn zones_survive_every_format_that_stores_a_dungeon() {
    let level = themed().generate().unwrap();
    let dungeon = level.dungeon.as_ref().unwrap();
    for format in [Format::Json, Format::Ron, Format::Tmj] {
        let read = Level::read(&written(&level, format), &ReadOptions::default()).unwrap();
        let own = read.dungeon.as_ref().unwrap();
        assert_eq!(
            (own.zones(), own.rooms(), own.doors()),
            (dungeon.zones(), dungeon.rooms(), dungeon.doors()),
            "{format}"
        );
        assert_eq!(
            (own.key_name(LockId(1)), read.theme.as_deref()),
            (Some("iron"), Some("sewer")),
            "{format}"
        );
    }
    let bytes = postcard::to_allocvec(dungeon).unwrap();
    assert_eq!(&postcard::from_bytes::<Dungeon>(&bytes).unwrap(), dungeon);
    assert_eq!(
        &ron::from_str::<Dungeon>(&ron::to_string(dungeon).unwrap()).unwrap(),
        dungeon
    );
    let config = themed()
        .dungeon()
        .unwrap()
        .clone()
        .with_route_length(3..=900);
    let bytes = postcard::to_allocvec(&config).unwrap();
    assert_eq!(
        postcard::from_bytes::<DungeonConfig>(&bytes).unwrap(),
        config
    );
    assert_eq!(
        serde_json::from_value::<DungeonConfig>(json!(config)).unwrap(),
        config
    );
}

#[test]
fn rooms_alone_can_name_the_zones() {
    let mut level = json(&generate(&config(SAMPLE), 1));
    level.as_object_mut().unwrap().remove("zones");
    let read = Level::read(level.to_string().as_bytes(), &ReadOptions::default()).unwrap();
    let dungeon = read.dungeon.as_ref().unwrap();
    assert!(
        dungeon
            .zones()
            .iter()
            .map(|it| &it.name)
            .eq(["hub", "crypt", "mines", "lair"])
    );
    assert_eq!(
        dungeon.zone_at(read.ends().1[0]),
        dungeon.zone_named("lair")
    );
}

#[test]
fn the_svg_numbers_each_lock_of_a_door() {
    let picture = written(&generate(&config(SAMPLE), 1), Format::Svg);
    assert!(String::from_utf8(picture).unwrap().contains(">0+1<"));
}
