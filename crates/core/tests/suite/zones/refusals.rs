//! Trees that cannot be played get an error that names the zone.

use bevy_maze_core::prelude::*;

use super::{SAMPLE, config, generate};

#[track_caller]
fn refuses(old: &str, new: &str, parts: &[&str]) {
    assert!(SAMPLE.contains(old));
    let config = config(&SAMPLE.replacen(old, new, 1));
    let error = config.check().unwrap_err();
    assert_eq!(config.generate().unwrap_err(), error);
    assert!(
        parts.iter().all(|it| error.to_string().contains(it)),
        "{error}"
    );
}

#[test]
fn a_key_must_be_held_once_and_before_its_door() {
    refuses(
        r#"holds: ["iron"]"#,
        "holds: []",
        &[r#"zone "lair""#, r#"a needed key is "iron""#, r#"["bone"]"#],
    );
    refuses(
        r#"holds: ["iron"]"#,
        r#"holds: ["iron", "bone"]"#,
        &[r#"zone "mines""#, r#""crypt" holds it too"#],
    );
    let behind = "lies behind its own door";
    refuses(
        r#"holds: ["iron"]"#,
        r#"holds: ["iron"], needs: ["iron"]"#,
        &[r#"zone "mines" needs the key "iron""#, behind],
    );
    refuses(
        r#""mines", from: "hub""#,
        r#""mines", from: "lair""#,
        &[r#"zone "lair" needs the key "iron""#, r#""mines" holds it"#],
    );
    refuses(
        r#"["bone"]),
    (name: "mines","#,
        r#"["bone"], needs: ["iron"]), (needs: ["bone"], name: "mines","#,
        &[behind],
    );
    refuses(
        "rooms: 4",
        r#"rooms: 4, needs: ["bone"]"#,
        &[r#"zone "hub""#, "holds the start"],
    );
}

#[test]
fn zones_must_form_a_tree() {
    refuses(
        r#""lair", from: "hub""#,
        r#""lair", from: "hall""#,
        &[
            r#"zone "lair", from is "hall""#,
            r#"["hub", "crypt", "mines"]"#,
        ],
    );
    refuses(
        r#""lair", from: "hub""#,
        r#""lair", from: "lair""#,
        &[r#"zone "lair", from is "lair""#],
    );
    refuses(
        "rooms: 4",
        r#"rooms: 4, from: "lair""#,
        &[r#"zone "hub", from is "lair""#],
    );
    refuses(
        r#"name: "mines""#,
        r#"name: "crypt""#,
        &[r#"zone "crypt""#, "no other zone"],
    );
    let circle = SAMPLE
        .replace(r#""crypt", from: "hub""#, r#""crypt", from: "mines""#)
        .replace(r#""mines", from: "hub""#, r#""mines", from: "crypt""#);
    assert!(
        config(&circle)
            .check()
            .unwrap_err()
            .to_string()
            .contains("in a circle")
    );
}

#[test]
fn a_zones_own_settings_are_checked() {
    for (new, part) in [
        ("rooms: 0", "rooms is 0"),
        ("rooms: 4000000000", "at most 4194304"),
        ("rooms: 8, locks: 8", "less than `rooms`"),
        ("rooms: 8, style: corridors", "keep or caves"),
        ("rooms: 8, room_sizes: (1, 3)", "room_sizes is 1 to 3"),
        (
            r#"rooms: 8, purposes: ["cript"]"#,
            r#"a purpose is "cript""#,
        ),
        (r#"rooms: 8, patterns: ["moat"]"#, r#"a pattern is "moat""#),
        (
            r#"rooms: 8, room_kinds: [(name: "cell", count: 9)]"#,
            "at least 9",
        ),
    ] {
        refuses("rooms: 8", new, &[r#"zone "crypt""#, part]);
    }
    refuses("style: keep", "rooms: 19", &["add up to 20"]);
    refuses("style: keep", "locks: 17", &["from 0 to 16"]);
    refuses(
        "style: keep",
        r#"room_kinds: [(name: "shop")]"#,
        &["list it in one of the zones"],
    );
}

#[test]
fn too_many_rooms_get_a_size_that_would_do() {
    for (rooms, size) in [
        (400, "cols: 40, rows: 40"),
        (8, "cols: 9, rows: 40"),
        (8, "cols: 1, rows: 1"),
    ] {
        let text = SAMPLE.replace("rooms: 8", &format!("rooms: {rooms}"));
        let config = config(&text.replace("cols: 40, rows: 40", size));
        let error = config.check().unwrap_err().to_string();
        assert!(
            error.starts_with(&format!(r#"in the zone "crypt", rooms is {rooms}"#)),
            "{error}"
        );
        let size: MazeSize = error.rsplit(' ').nth(2).unwrap().parse().unwrap();
        for seed in 0..10 {
            assert_eq!(
                generate(&config.clone().with_size(size), seed)
                    .dungeon
                    .unwrap()
                    .rooms()
                    .len(),
                rooms + 12
            );
        }
    }
}
