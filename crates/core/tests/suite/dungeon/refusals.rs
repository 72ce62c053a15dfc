use bevy_maze_core::{
    dungeon::{DungeonConfig, RoomKind, RoomTemplate},
    grid::Cell,
};

use super::{checked, would_fit};

#[test]
fn impossible_settings_are_named_without_generating() {
    let base = || DungeonConfig::new(16, 16);
    let kind = |kind| base().with_room_kind(kind);
    let shop = || RoomKind::new("shop");
    let drawn = |text: &str| shop().with_template(RoomTemplate::new(text));
    let closet = || RoomTemplate::new("#D#\n#.#\n###");
    let (low, high) = (3, 5);
    for (config, message) in [
        (DungeonConfig::new(0, 16), "size is 0x16"),
        (DungeonConfig::new(4, 400), "at least 5 cells across"),
        (DungeonConfig::new(u32::MAX, u32::MAX), "2^28"),
        (base().with_winding(f32::NAN), "winding is NaN"),
        (base().with_loops(1.5), "loops is 1.5"),
        (base().with_dead_ends(-1.0), "dead_ends is -1"),
        (base().with_stair_length(0), "stair_length is 0"),
        (
            DungeonConfig::new(8, 8).with_floors(2).with_stair_length(7),
            "from 1 to 6",
        ),
        (base().with_room_sizes(1..=4), "room_sizes is 1 to 4"),
        (base().with_room_sizes(high..=low), "room_sizes is 5 to 3"),
        (base().with_room_sizes(16..=u32::MAX), "begins at 2 to 15"),
        (base().with_rooms(1), "rooms is 1, but must be at least 2"),
        (base().with_rooms(u32::MAX), "16x16 fits about 9 rooms"),
        (
            base().with_rooms(5).with_locks(5),
            "locks is 5, but must be at most 4",
        ),
        (base().with_locks(u32::MAX), "locks is 4294967295"),
        (kind(shop().with_count(u32::MAX)), "room kinds together"),
        (
            kind(shop().with_count(4)).with_rooms(5),
            "rooms is 5, but must be at least 6",
        ),
        (kind(shop().with_depth(0.8..=0.2)), "the depth of \"shop\""),
        (
            kind(shop().with_count(3).with_depth(0.4..=0.5)).with_rooms(11),
            "at most 2 at a depth of 0.4 to 0.5",
        ),
        (kind(RoomKind::new("")), "the name of a room kind"),
        (
            kind(RoomKind::new("goal").with_count(2)),
            "the count of \"goal\" is 2",
        ),
        (
            kind(RoomKind::new("start").with_depth(0.5..=1.0)),
            "it is always 0",
        ),
        (
            kind(shop().with_pin(Cell::new(15, 0, 0))),
            "the pin of \"shop\" is (15, 0, 0)",
        ),
        (
            kind(shop().with_pin(Cell::new(i32::MIN, 0, 0))),
            "the pin of \"shop\"",
        ),
        (
            kind(shop().with_pin(Cell::new(1, 1, 0)).with_count(2)),
            "a pin holds one room",
        ),
        (
            kind(shop().with_sizes(2..=3).with_template(closet())),
            "the drawing sets the size",
        ),
        (
            kind(shop().with_template(closet().with_spot('#', "rock"))),
            "the mark for \"rock\"",
        ),
        (
            kind(shop().with_template(closet().with_spot('a', "ant").with_spot('A', "ape"))),
            "one tag only",
        ),
        (kind(drawn(" \n")), "at least 3 by 3"),
        (kind(drawn("###\n#.#\n###")), "without a doorway"),
        (
            kind(drawn(&format!("#D#\n{}###", "#.#\n".repeat(16)))),
            "1x16 cells, but must be at most 15x15",
        ),
    ] {
        let error = config.check().expect_err(message);
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(config.generate().unwrap_err(), error);
    }
}

#[test]
fn the_number_that_an_error_offers_does_fit() {
    let base = DungeonConfig::new(12, 12).with_seed(4);
    let rooms = |rooms| base.clone().with_floors(2).with_rooms(rooms);
    let locks = |locks| base.clone().with_floors(6).with_rooms(60).with_locks(locks);
    let halls = |count| {
        let kind = RoomKind::new("hall").with_count(count).with_sizes(5..=5);
        base.clone().with_room_kind(kind)
    };
    let settings = [
        ("rooms is", 36, &rooms as &dyn Fn(u32) -> DungeonConfig),
        ("locks is", 59, &locks),
        ("the count of \"hall\" is", 5, &halls),
    ];
    for (name, too_many, config) in settings {
        let error = config(too_many).generate().expect_err(name);
        assert!(error.to_string().starts_with(name), "{error}");
        let fit = would_fit(&error);
        assert!((too_many / 2..too_many).contains(&fit), "{error}");
        checked(&config(fit));
    }
}

#[test]
fn pins_that_touch_or_face_the_outer_wall_are_refused() {
    let pinned = |name: &str, col| RoomKind::new(name).with_pin(Cell::new(col, 0, 0));
    let base = DungeonConfig::new(16, 16).with_seed(0);
    let touching = base
        .clone()
        .with_room_kind(pinned("a", 3))
        .with_room_kind(pinned("b", 5));
    let walled_in =
        base.with_room_kind(pinned("b", 5).with_template(RoomTemplate::new("#D#\n#.#\n###")));
    for config in [touching, walled_in] {
        let error = config.generate().unwrap_err().to_string();
        assert!(
            error.starts_with("the pin of \"b\" is (5, 0, 0)"),
            "{error}"
        );
    }
}

#[test]
fn cramped_settings_give_a_sound_dungeon_or_an_error() {
    let (mut made, mut refused) = (0, 0);
    for seed in 0..120 {
        let config = DungeonConfig::new(5 + seed % 5, 5 + seed % 3)
            .with_floors(1 + seed % 4)
            .with_stair_length(1 + seed % 7)
            .with_room_sizes(2 + seed % 2..=9)
            .with_seed(seed.into());
        if config.generate().is_ok() {
            checked(&config);
            made += 1;
        } else {
            refused += 1;
        }
    }
    assert!(made > 30 && refused > 10, "{made} {refused}");
}
