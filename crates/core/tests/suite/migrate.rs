//! Values that earlier releases stored. The binary ones are spelt out here, field by field.

use std::fmt::Debug;

use bevy_maze_core::{
    format::{Format, LevelSettings, ReadOptions, WriteOptions},
    prelude::*,
    tiling::TilingConfig,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::dungeon::gated;

/// The old bytes give the value and leave what follows alone. It is then written in a newer form.
#[track_caller]
fn migrates<T: Serialize + DeserializeOwned + PartialEq + Debug + Clone>(
    old: impl Serialize,
    value: T,
) {
    let old = postcard::to_allocvec(&(old, "next")).unwrap();
    let new = postcard::to_allocvec(&(&value, "next")).unwrap();
    assert_ne!(old, new);
    for bytes in [old, new] {
        assert_eq!(postcard::from_bytes(&bytes), Ok((value.clone(), "next")));
        assert!(postcard::from_bytes::<T>(&bytes[..bytes.len() - 6]).is_err());
    }
}

#[test]
fn binary_settings_of_formats_1_and_2_open() {
    let (none, shares) = (None::<u8>, [0.1, 0.0, 0.0, 0.0, 0.0_f32]);
    let maze = (
        [5, 6, 1_u32],
        none,
        "depth-first",
        none,
        shares,
        (none, 0_u32, none, false),
    );
    migrates(maze, MazeConfig::new(5, 6));
    migrates(
        (u32::MAX, maze, true),
        MazeConfig::new(5, 6).with_stairs(true),
    );

    let rule = ("orc", 2_u32, 0_u32, [0.0, 1.0_f32], [0_u32; 2]);
    migrates(rule, SpawnRule::new("orc", 2));
    let added = (true, 0_u32, vec![("elf", 3_u32)]);
    migrates(
        ("\0", rule, added),
        SpawnRule::up_to("orc", 2).clear_of("elf", 3),
    );
}

#[test]
fn binary_dungeon_settings_without_a_furnishing_open() {
    let none = None::<u8>;
    let counts = ([20, 30, 2_u32], Some(7_u64), Some(9_u32), none, Some(2_u32));
    let shares = ([0.25, 0.5, 0.75_f32], 3_u32, Vec::<()>::new());
    let keep = (
        1_u32,
        0.125_f32,
        none,
        [None, Some(1), None, None, Some(4_u32)],
    );
    let config = (DungeonConfig::new(20, 30).with_floors(2).with_seed(7))
        .with_rooms(9)
        .with_locks(2)
        .with_winding(0.25)
        .with_loops(0.5)
        .with_dead_ends(0.75)
        .with_stair_length(3)
        .with_style(DungeonStyle::Keep)
        .with_caves(0.125)
        .with_shortcuts(1)
        .with_windows(4);
    migrates((counts, shares, keep), config);
}

fn room_of_format_1(it: &Room) -> impl Serialize + use<> {
    (
        it.id,
        it.kind.clone(),
        it.min,
        it.max,
        it.depth,
        it.turns,
        it.mirrored,
    )
}

#[test]
fn a_binary_dungeon_of_format_1_opens() {
    let (_, dungeon) = DungeonConfig::new(16, 16).with_seed(1).generate().unwrap();
    let rooms = Vec::from_iter(dungeon.rooms().iter().map(room_of_format_1));
    let doors = Vec::from_iter(
        dungeon
            .doors()
            .iter()
            .map(|it| (it.id, it.between, it.lock)),
    );
    let keys = Vec::from_iter(dungeon.keys().iter().map(|it| (it.id, it.cell, it.lock)));
    migrates((rooms, doors, keys, Vec::<()>::new()), dungeon.clone());
}

#[test]
fn a_binary_dungeon_of_format_2_opens() {
    let (_, dungeon) = gated::level();
    let tag = u32::MAX;
    let room = |it: &Room| {
        let cells = Vec::from_iter(it.cells().filter(|_| !it.is_rectangle()));
        (tag, room_of_format_1(it), it.height, cells)
    };
    let door = |it: &Door| (tag, it.id, it.between, it.lock, it.kind);
    let blank = (tag, "", [Cell::default(); 2], 0.0_f32, 0_u8, false);
    let old = (
        vec![(tag, blank, 1_u32, Vec::<()>::new())],
        Vec::from_iter(dungeon.rooms().iter().map(room)),
        Vec::from_iter(dungeon.doors().iter().map(door)),
        dungeon.keys(),
        Vec::<()>::new(),
        dungeon.levers(),
    );
    migrates(old, dungeon.clone());
}

#[test]
fn every_level_is_written_in_the_current_format() {
    let all: [LevelSettings; 3] = [
        MazeConfig::new(5, 5).with_seed(1).into(),
        DungeonConfig::new(16, 16).with_seed(1).into(),
        TilingConfig::rings(3).with_seed(1).into(),
    ];
    for settings in all {
        let (level, mut json) = (settings.generate().unwrap(), Vec::new());
        (level.write(&mut json, Format::Json, &WriteOptions::default())).unwrap();
        assert!(json.starts_with(b"{\"format\":3,"));
        assert!(settings.to_ron().contains("format: 3,"));
        let again = Level::read(&json, &ReadOptions::default()).unwrap();
        assert_eq!(
            (again.stats(), again.dungeon),
            (level.stats(), level.dungeon)
        );
    }
}
