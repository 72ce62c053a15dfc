//! What each zone has of its own.

use std::collections::BTreeSet;

use bevy_maze_core::{dungeon::Heightfield, prelude::*};

use super::{SAMPLE, config, generate};

fn rooms<'a>(dungeon: &'a Dungeon, zone: &'a str) -> impl Iterator<Item = &'a Room> {
    dungeon
        .rooms()
        .iter()
        .filter(move |it| it.zone.as_deref() == Some(zone))
}

fn zone_of(dungeon: &Dungeon, cell: Cell) -> &str {
    &dungeon.zones()[dungeon.zone_at(cell).unwrap().0 as usize].name
}

#[test]
fn furniture_and_terrain_keep_to_their_zones() {
    let config = config(
        r#"(dungeon: (cols: 44, rows: 44, zones: [
            (name: "bare", rooms: 4),
            (name: "tombs", rooms: 6, purposes: ["Crypt", "shrine"]),
            (name: "drains", rooms: 6, room_sizes: (5, 7), patterns: ["channel", "pool"]),
            (name: "rock", rooms: 3, style: caves, terrain: true),
            (name: "hollow", rooms: 3, style: caves),
        ]))"#,
    );
    for seed in 0..8 {
        let level = generate(&config, seed);
        let (maze, dungeon, layout) = (
            level.maze().unwrap(),
            level.dungeon.as_ref().unwrap(),
            MazeLayout::default(),
        );
        let furnished = BTreeSet::from_iter(
            dungeon
                .props()
                .iter()
                .map(|it| zone_of(dungeon, it.cell(&layout))),
        );
        assert_eq!(furnished, ["tombs"].into());
        let purposes =
            BTreeSet::from_iter(rooms(dungeon, "tombs").filter_map(|it| it.purpose.as_deref()));
        assert_eq!(purposes, ["crypt", "shrine"].into());
        let painted = dungeon.rooms().iter().flat_map(|room| {
            dungeon
                .patterns_of(room)
                .iter()
                .map(|it| (room.zone.as_deref().unwrap(), it.as_str()))
        });
        let painted = BTreeSet::from_iter(painted);
        assert!(
            !painted.is_empty()
                && painted.is_subset(&[("drains", "channel"), ("drains", "pool")].into()),
            "{painted:?}"
        );
        let field = Heightfield::new(maze, dungeon, &layout).unwrap();
        let rock = BTreeSet::from_iter(
            maze.size()
                .cells()
                .filter(|&it| field.is_rock(it))
                .map(|it| zone_of(dungeon, it)),
        );
        assert_eq!(rock, ["rock"].into());
        // Another layout furnishes them again, by the same rules.
        let wider = layout.with_cell_size(4.0);
        let again = dungeon.fitted(maze, &wider).unwrap();
        assert!(
            !again.props().is_empty()
                && again
                    .props()
                    .iter()
                    .all(|it| zone_of(&again, it.cell(&wider)) == "tombs")
        );
    }
}

#[cfg(feature = "models")]
#[test]
fn kinds_and_models_count_among_a_zones_rooms_even_if_it_has_no_others() {
    let model = |kind: &str, name: &str| {
        RoomModel::open(
            kind,
            format!(
                "{}/../../assets/rooms/{name}.glb",
                env!("CARGO_MANIFEST_DIR")
            ),
        )
        .unwrap()
    };
    let config = DungeonConfig::keep(44, 44)
        .with_room_model(model("start", "rotunda"))
        .with_zone(ZoneConfig::new("hub", 5).with_room_kind(RoomKind::new("shop").with_count(2)))
        .with_zone(
            ZoneConfig::new("church", 1)
                .with_room_model(model("chapel", "chapel"))
                .holding("key"),
        )
        .with_zone(
            ZoneConfig::new("lair", 2)
                .with_from("hub")
                .needing("key")
                .with_room_kind(RoomKind::new("boss").with_sizes(6..=7)),
        );
    for seed in 0..20 {
        let level = generate(&config, seed);
        let (maze, dungeon) = (level.maze().unwrap(), level.dungeon.as_ref().unwrap());
        let kinds = |zone| Vec::from_iter(rooms(dungeon, zone).map(|it| it.kind.as_str()));
        assert_eq!(kinds("hub").iter().filter(|it| **it == "shop").count(), 2);
        assert_eq!(
            (kinds("church"), kinds("lair")),
            (vec!["chapel"], vec!["room", "boss"])
        );
        let files =
            Vec::from_iter(dungeon.rooms().iter().filter_map(|it| {
                Some((it.kind.as_str(), dungeon.model_of(it)?.rsplit('/').next()?))
            }));
        assert_eq!(files, [("start", "rotunda.glb"), ("chapel", "chapel.glb")]);
        assert_eq!(dungeon.room_at(maze.exits()[0]).unwrap().kind, "boss");
        dungeon.check_complete(maze).unwrap();
    }
}

#[test]
fn the_dungeons_counts_are_totals_inside_the_zones() {
    for seed in 0..10 {
        let count = |config: &DungeonConfig| {
            let dungeon = generate(config, seed).dungeon.unwrap();
            let of = |kind| dungeon.doors().iter().filter(|it| it.kind == kind).count();
            [
                dungeon.keys().len(),
                dungeon.levers().len(),
                of(DoorKind::Secret),
                of(DoorKind::Shortcut),
            ]
        };
        assert_eq!(count(&config(SAMPLE))[..2], [2, 0]);
        assert_eq!(
            count(
                &config(SAMPLE)
                    .with_locks(0)
                    .with_secrets(0)
                    .with_shortcuts(0)
            ),
            [2, 0, 0, 0]
        );
        assert_eq!(
            count(&config(SAMPLE).with_locks(3).with_levers(1).with_secrets(2))[..3],
            [5, 1, 2]
        );
    }
}

#[test]
fn keys_lie_deep_and_sometimes_have_a_shortcut_back() {
    let mut shortcuts = 0;
    for seed in 0..50 {
        let level = generate(&config(SAMPLE), seed);
        let dungeon = level.dungeon.unwrap();
        for key in dungeon.keys() {
            let zone = zone_of(&dungeon, key.cell);
            assert_eq!(dungeon.room_at(key.cell), rooms(&dungeon, zone).last());
        }
        let leads_out = |it: &&Door| {
            it.kind == DoorKind::Shortcut
                && zone_of(&dungeon, it.between[1]) == "hub"
                && zone_of(&dungeon, it.between[0]) != "hub"
        };
        shortcuts += dungeon.doors().iter().filter(leads_out).count();
    }
    assert!(shortcuts >= 10, "{shortcuts}");
}

#[test]
fn spawn_points_keep_to_a_zone() {
    let level = generate(&config(SAMPLE), 1);
    let dungeon = level.dungeon.as_ref().unwrap();
    let place = |zone| {
        SpawnRules::from(SpawnRule::new("bat", 9).in_zone(zone))
            .place(level.maze().unwrap(), Some(dungeon))
    };
    assert_eq!(
        Vec::from_iter(
            place("mines")
                .unwrap()
                .iter()
                .map(|it| zone_of(dungeon, it.cell))
        ),
        ["mines"; 9]
    );
    assert!(
        place("mine")
            .unwrap_err()
            .to_string()
            .contains(r#"the zone for "bat" is "mine", but must be one of {"crypt""#)
    );
}

#[test]
fn a_door_built_by_hand_needs_each_of_its_keys() {
    let at = |col| Cell::new(col, 0, 0);
    let builder = Dungeon::builder()
        .with_room("start", at(0), at(3))
        .with_room("goal", at(4), at(5))
        .with_locked_door(at(3), Direction::East, LockId(70))
        .with_further_lock(LockId(1))
        .with_key(at(1), LockId(70));
    let mut maze = Maze::new(MazeSize::new(6, 1, 1)).unwrap();
    builder.carve(&mut maze).unwrap();
    let error = builder
        .clone()
        .with_key(at(4), LockId(1))
        .build(&maze)
        .unwrap_err()
        .to_string();
    assert!(
        error.ends_with("its key lies at (4, 0, 0), behind that door"),
        "{error}"
    );
    let dungeon = builder
        .clone()
        .with_key(at(2), LockId(1))
        .build(&maze)
        .unwrap();
    assert!(dungeon.doors()[0].locks().eq([LockId(70), LockId(1)]));
    assert!(dungeon.route_to_win(&maze, at(0), |_| false).is_some());
    assert!(
        builder
            .with_further_lock(LockId(64))
            .build(&maze)
            .unwrap_err()
            .to_string()
            .contains("below 64")
    );
}
