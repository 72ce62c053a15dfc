use std::collections::BTreeSet;

use bevy_maze_core::{
    dungeon::{Dungeon, DungeonConfig, Room, RoomKind},
    grid::Cell,
};

use super::checked;

fn of_kind<'a>(dungeon: &'a Dungeon, kind: &str) -> Vec<&'a Room> {
    dungeon
        .rooms()
        .iter()
        .filter(|room| room.kind == kind)
        .collect()
}

#[test]
fn overlapping_ranges_of_depth_share_out_every_room() {
    // Eleven rooms lie at tenths, and only one deal satisfies all three kinds.
    let config = DungeonConfig::new(32, 32)
        .with_rooms(11)
        .with_room_kind(RoomKind::new("any").with_count(4))
        .with_room_kind(RoomKind::new("late").with_count(3).with_depth(0.5..=0.9))
        .with_room_kind(RoomKind::new("middle").with_count(2).with_depth(0.5..=0.6));
    for seed in 0..20 {
        let (_, dungeon) = checked(&config.clone().with_seed(seed));
        let kinds: Vec<_> = dungeon
            .rooms()
            .iter()
            .map(|room| room.kind.as_str())
            .collect();
        assert_eq!(
            kinds.join(" "),
            "start any any any any middle middle late late late goal"
        );
    }
}

#[test]
fn a_kind_turns_up_all_over_its_range() {
    let kind = RoomKind::new("shop").with_depth(0.3..=0.7);
    let config = DungeonConfig::new(32, 32)
        .with_rooms(11)
        .with_room_kind(kind);
    let rank = |seed| {
        of_kind(&checked(&config.clone().with_seed(seed)).1, "shop")[0]
            .id
            .0
    };
    assert_eq!(
        (0..60).map(rank).collect::<BTreeSet<_>>(),
        (3..=7).collect()
    );
}

#[test]
fn an_open_count_of_rooms_grows_to_reach_a_depth() {
    let boss = RoomKind::new("boss").with_depth(0.85..=1.0);
    for seed in 0..30 {
        let config = DungeonConfig::new(12, 12).with_room_kind(boss.clone());
        let (_, dungeon) = checked(&config.with_seed(seed));
        assert!(of_kind(&dungeon, "boss")[0].depth >= 0.85);
    }
}

#[test]
fn rooms_with_sizes_of_their_own_lie_at_their_depth() {
    let kinds = [
        ("hall", 5, 0.0, 0.35),
        ("crypt", 2, 0.3, 0.7),
        ("lair", 7, 0.75, 1.0),
    ];
    for (cols, floors, count, seeds) in [
        (28, 1, 1, 60),
        (20, 3, 1, 40),
        (48, 3, 4, 10),
        (160, 1, 25, 2),
    ] {
        let mut config = DungeonConfig::new(cols, cols).with_floors(floors);
        for (name, side, from, to) in kinds {
            let kind = RoomKind::new(name)
                .with_count(count)
                .with_sizes(side..=side);
            config = config.with_room_kind(kind.with_depth(from..=to));
        }
        for seed in 0..seeds {
            let (_, dungeon) = checked(&config.clone().with_seed(seed));
            for (name, side, from, to) in kinds {
                let rooms = of_kind(&dungeon, name);
                assert_eq!(rooms.len(), count as usize);
                for room in rooms {
                    assert_eq!(room.cells().count() as u32, side * side);
                    assert!((from..=to).contains(&room.depth));
                }
            }
        }
    }
}

#[test]
fn pinned_rooms_stay_where_they_are_put() {
    let pins = [
        ("start", Cell::new(0, 0, 2)),
        ("well", Cell::new(8, 8, 1)),
        ("well", Cell::new(11, 8, 1)),
        ("nook", Cell::new(16, 16, 0)),
    ];
    let mut config = DungeonConfig::new(18, 18).with_floors(3).with_locks(3);
    for (name, pin) in pins {
        config = config.with_room_kind(RoomKind::new(name).with_pin(pin));
    }
    for seed in 0..60 {
        let (maze, dungeon) = checked(&config.clone().with_seed(seed));
        for (name, pin) in pins {
            assert!(of_kind(&dungeon, name).iter().any(|room| room.min == pin));
        }
        assert_eq!(maze.exits()[0].floor, 0, "a start at the top leads down");
    }
}

#[test]
fn pinned_rooms_leave_space_for_each_other() {
    let mut config = DungeonConfig::new(40, 40).with_seed(1);
    for nth in 0..36 {
        let pin = Cell::new(8 + nth % 6 * 4, 8 + nth / 6 * 4, 0);
        config = config.with_room_kind(RoomKind::new("cell").with_pin(pin));
    }
    assert_eq!(of_kind(&checked(&config).1, "cell").len(), 36);
}

#[test]
fn start_and_goal_may_be_pinned_to_any_floors() {
    for seed in 0..90 {
        let floors = [seed % 3, seed / 3 % 3].map(|floor| floor as i32);
        let config = DungeonConfig::new(16, 16)
            .with_floors(3)
            .with_seed(seed)
            .with_room_kind(RoomKind::new("start").with_pin(Cell::new(1, 1, floors[0])))
            .with_room_kind(RoomKind::new("goal").with_pin(Cell::new(9, 9, floors[1])));
        let (maze, dungeon) = checked(&config);
        assert_eq!([maze.entrance().floor, maze.exits()[0].floor], floors);
        assert!(!dungeon.keys().is_empty());
    }
}
