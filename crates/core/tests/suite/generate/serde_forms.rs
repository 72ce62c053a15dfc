//! Settings and levels in RON, JSON and a binary format.

use std::fmt::Debug;

use bevy_maze_core::{format::LevelSettings, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

fn survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let bytes = postcard::to_allocvec(value).unwrap();
    assert_eq!(postcard::from_bytes::<T>(&bytes).as_ref(), Ok(value));
    let text = ron::to_string(value).unwrap();
    assert_eq!(ron::from_str::<T>(&text).as_ref(), Ok(value));
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
}

#[test]
fn settings_and_levels_survive_every_format() {
    let mask = Mask::from_text("..\n.#").unwrap();
    let (entrance, exit) = (Cell::new(0, 1, 0), Cell::new(1, 0, 1));
    survives(&mask);
    survives(&(MazeConfig::default(), MazeConfig::new(u32::MAX, 1)));
    survives(
        &MazeConfig::new(2, 3)
            .with_floors(4)
            .with_seed(u64::MAX)
            .with_algorithm(Algorithm::Prim)
            .with_parallel(true)
            .with_stairs(true)
            .with_growth(3, 2, 1)
            .with_vertical(0.3)
            .with_straightness(0.4)
            .with_loops(0.5)
            .with_braid(0.6)
            .with_sparseness(0.7)
            .with_mask(mask)
            .with_ends(Ends::Cells { entrance, exit })
            .with_route_length(2..=5),
    );

    let plain = RoomTemplate::new("#D###\n#..c#\n#####");
    let template = plain.clone().with_spot('c', "chest").with_turning(true);
    let vault = RoomKind::new("vault").with_template(template.clone());
    let start = RoomKind::new("start").with_sizes(3..=4).with_pin(entrance);
    let config = DungeonConfig::new(24, 25)
        .with_floors(2)
        .with_seed(1)
        .with_rooms(12)
        .with_locks(3)
        .with_room_sizes(3..=5)
        .with_room_kind(vault.clone())
        .with_room_kind(start);
    survives(&(plain, template, vault, RoomKind::new("shop")));
    survives(&(DungeonConfig::default(), config.clone()));

    let rules = SpawnRules::from(SpawnRule::new("orc", 2).with_spacing(3))
        .with(SpawnRule::new("torch", 1).in_each_room_of("goal"));
    let (maze, dungeon) = config.generate().unwrap();
    survives(&rules.place(&maze, Some(&dungeon)).unwrap());
    survives(&(rules, maze, dungeon, MazeLayout::default().with_roof(true)));

    let mut endless = EndlessMaze::new(7);
    endless.open(entrance, Direction::East).unwrap();
    endless.close(entrance, Direction::West).unwrap();
    survives(&(EndlessMaze::new(1), endless));
}

#[test]
fn text_holds_optional_settings_bare_or_not_at_all() {
    let kind = RoomKind::new("a")
        .with_sizes(2..=3)
        .with_template(RoomTemplate::new("#"));
    assert_eq!(
        ron::to_string(&kind).unwrap(),
        r##"(name:"a",count:1,depth:(0.0,1.0),sizes:(2,3),template:(drawing:"#",turning:false,mirroring:false))"##
    );
    assert_eq!(
        serde_json::to_string(&DungeonConfig::new(5, 6).with_seed(7)).unwrap(),
        r#"{"cols":5,"rows":6,"floors":1,"seed":7,"winding":0.25,"loops":0.4,"dead_ends":0.2,"stair_length":2}"#
    );
}

/// `fields` is the rest of the struct, and each setting a name and a value in RON.
fn reads_each_way<T: DeserializeOwned + PartialEq + Debug>(
    fields: &str,
    settings: &[(&str, &str)],
) {
    let absent: T = ron::from_str(&format!("({fields})")).unwrap();
    for (name, value) in settings {
        let read = |value: &str| ron::from_str::<T>(&format!("({fields} {name}: {value})"));
        let bare = read(value).unwrap();
        assert_ne!(bare, absent, "{name}");
        assert_eq!(read(&format!("Some({value})")), Ok(bare), "{name}");
        assert_eq!(read("None").as_ref(), Ok(&absent), "{name}");
        for wrong in [
            "none",
            "three",
            "()",
            "-1",
            "true",
            "(1, 2, 3, 4)",
            "(typo: 1)",
        ] {
            assert!(read(wrong).is_err(), "{name}: {wrong}");
        }
    }
}

#[test]
fn every_optional_setting_reads_bare_or_as_an_option() {
    reads_each_way::<MazeConfig>(
        "",
        &[
            ("seed", "18446744073709551615"),
            ("growth", "(newest: 2)"),
            ("growth", "Growth(oldest: 2)"),
            ("mask", r#""..""#),
            ("mask", r##"r#".#"#"##),
            ("route_length", "(3, 9)"),
        ],
    );
    reads_each_way::<DungeonConfig>(
        "",
        &[
            ("seed", "0x7"),
            ("rooms", "5"),
            ("room_sizes", "(2, 3)"),
            ("locks", "0"),
        ],
    );
    reads_each_way::<RoomKind>(
        r#"name: "a","#,
        &[
            ("sizes", "(2, 3)"),
            ("pin", "(1, 2, 0)"),
            ("template", r#"(drawing: "D", spots: {'c': "chest"})"#),
        ],
    );
    let file = |seed| LevelSettings::from_ron(format!("(maze: (seed: {seed}))"));
    assert_eq!(file("None"), Ok(MazeConfig::default().into()));
    assert_eq!(file("Some(7)"), file("7"));
    let json = serde_json::from_str::<MazeConfig>(r#"{"seed": null, "mask": null}"#);
    assert_eq!(json.unwrap(), MazeConfig::default());
}
