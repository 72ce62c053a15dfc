//! Room kinds in the keep and the caves.

use bevy_maze_core::{
    dungeon::{
        DoorKind, Dungeon, DungeonConfig, DungeonStyle, Room, RoomKind, RoomPlace, RoomTemplate,
    },
    grid::{Cell, Direction, Maze, MazeError},
};

use super::{
    checker::with_doors,
    keep_checker::checked,
    keeps::{keep, ways_out},
};

const CHAPEL: &str = "
      ###
    ###a###
    #.....#
    D..#..D
    ###.###
      #D#";

fn named<'a>(dungeon: &'a Dungeon, kind: &str) -> Vec<&'a Room> {
    dungeon
        .rooms()
        .iter()
        .filter(|room| room.kind == kind)
        .collect()
}

fn chapel(drawing: &str) -> RoomKind {
    RoomKind::new("chapel").with_template(RoomTemplate::new(drawing).with_spot('a', "altar"))
}

/// The steps to the exit with no secret, and without entering `room`.
fn steps_round(maze: &Maze, dungeon: &Dungeon, room: &Room) -> Option<u32> {
    let graph = with_doors(maze, dungeon).unwrap();
    let opens = |door: usize| {
        let door = &dungeon.doors()[door];
        !matches!(door.kind, DoorKind::Secret | DoorKind::Shortcut)
            && !door.between.iter().any(|&cell| room.contains(cell))
    };
    graph.flood(maze.entrance(), opens)[graph.number(maze.exits()[0])]
}

#[test]
fn kinds_lie_in_the_places_that_they_ask_for() {
    for seed in 0..60 {
        let kind = |name: &str, place| match seed % 3 {
            0 => RoomKind::new(name).with_place(place),
            1 => RoomKind::new(name).with_place(place).with_sizes(3..=4),
            _ => RoomKind::new(name)
                .with_place(place)
                .with_template(RoomTemplate::new("##D##\nD...D\n#...#\n##D##")),
        };
        let style = [DungeonStyle::Keep, DungeonStyle::Caves][seed as usize % 2];
        let config = (keep(36, 36, 1 + seed as u32 / 40)
            .with_style(style)
            .with_seed(seed))
        .with_room_kind(kind("hall", RoomPlace::MainWay).with_count(2))
        .with_room_kind(kind("cell", RoomPlace::DeadEnd).with_count(2))
        .with_room_kind(kind("cache", RoomPlace::BehindSecret).with_count(2))
        .with_room_kind(kind("vault", RoomPlace::BehindOptionalLock))
        .with_room_kind(kind("boss", RoomPlace::BeforeGoal).without_key());
        let (maze, dungeon, report) = checked(&config);
        let kinds = ["hall", "cell", "cache", "vault", "boss"].map(|kind| named(&dungeon, kind));
        assert_eq!(kinds.each_ref().map(Vec::len), [2, 2, 2, 1, 1], "{seed}");
        let [halls, cells, caches, vaults, bosses] = kinds;
        for room in halls.iter().chain(&bosses) {
            assert_eq!(steps_round(&maze, &dungeon, room), None, "{seed}: {room:?}");
        }
        for room in cells {
            let doors = dungeon
                .doors()
                .iter()
                .filter(|door| door.kind != DoorKind::Window);
            assert_eq!(
                doors
                    .filter(|door| door.between.iter().any(|&cell| room.contains(cell)))
                    .count(),
                1,
                "{seed}"
            );
        }
        let all_in = |rooms: &[&Room], list: &[usize]| {
            rooms
                .iter()
                .all(|room| list.contains(&(room.id.0 as usize)))
        };
        assert!(
            all_in(&caches, &report.behind_secret) && all_in(&vaults, &report.behind_optional_lock),
            "{seed}"
        );
        let way = maze.route_to_exit(maze.entrance()).unwrap();
        let mut last_rooms = way
            .cells()
            .iter()
            .rev()
            .filter_map(|&cell| dungeon.room_at(cell));
        assert_eq!(
            last_rooms.find(|room| room.kind != "goal"),
            Some(bosses[0]),
            "{seed}"
        );
    }
}

#[test]
fn rooms_that_ask_for_no_key_hold_neither_key_nor_lever() {
    let mut held_otherwise = 0;
    for seed in 0..40 {
        let shops = RoomKind::new("shop").with_count(6);
        let shops = if seed % 2 == 0 {
            shops
        } else {
            shops.with_sizes(3..=4)
        };
        let [with, without] = [shops.clone(), shops.without_key()].map(|shops| {
            let (_, dungeon, _) = checked(&keep(28, 28, 1).with_room_kind(shops).with_seed(seed));
            let cells = dungeon.keys().iter().map(|key| key.cell);
            let cells = cells.chain(dungeon.levers().iter().map(|lever| lever.cell));
            cells
                .filter(|&cell| dungeon.room_at(cell).unwrap().kind == "shop")
                .count()
        });
        assert_eq!(without, 0, "{seed}");
        held_otherwise += with;
    }
    assert!(held_otherwise > 10);
}

#[test]
fn pins_sizes_and_depths_are_met() {
    for seed in 0..60 {
        let floors = 1 + seed as u32 % 3;
        let pins = [
            (
                "start",
                Cell::new(0, 0, (seed / 3 % u64::from(floors)) as i32),
            ),
            ("well", Cell::new(24, 2, 0)),
            (
                "goal",
                Cell::new(22, 23, (seed / 9 % u64::from(floors)) as i32),
            ),
        ];
        let mut config = keep(30, 30, floors).with_seed(seed);
        for (name, pin) in pins {
            config = config.with_room_kind(RoomKind::new(name).with_pin(pin));
        }
        let (_, dungeon, _) = checked(&config);
        for (name, pin) in pins {
            assert_eq!(named(&dungeon, name)[0].min, pin, "{seed}");
        }

        let lair = RoomKind::new("lair")
            .with_sizes(8..=9)
            .with_depth(0.75..=1.0);
        let shops = RoomKind::new("shop")
            .with_count(2)
            .with_sizes(3..=3)
            .with_depth(0.1..=0.5);
        let config = keep(30, 30, floors)
            .with_room_kind(lair)
            .with_room_kind(shops);
        let (_, dungeon, _) = checked(&config.with_seed(seed));
        let lair = named(&dungeon, "lair")[0];
        assert!(
            lair.depth >= 0.75 && (7..=8).contains(&(lair.max.col - lair.min.col)),
            "{lair:?}"
        );
        let shops = named(&dungeon, "shop");
        assert!(shops.len() == 2 && shops.iter().all(|shop| (0.1..=0.5).contains(&shop.depth)));
    }
}

#[test]
fn a_template_has_any_outline_and_walls_inside() {
    let floor = [
        (2, 0),
        (0, 1),
        (1, 1),
        (2, 1),
        (3, 1),
        (4, 1),
        (0, 2),
        (1, 2),
        (3, 2),
        (4, 2),
    ];
    let drawing = CHAPEL.replace("###.###\n      #D#", "#######");
    let quoted = drawing.replacen("\n    ", "", 1);
    let untidy = drawing.replace('D', "d").replace('\n', "  \r\n\r\n");
    for (seed, drawing) in (0..12).zip([&drawing, &quoted, &untidy].into_iter().cycle()) {
        let (maze, dungeon, _) = checked(
            &keep(24, 24, 1)
                .with_room_kind(chapel(drawing))
                .with_seed(seed),
        );
        let room = named(&dungeon, "chapel")[0];
        let at = |(col, row)| Cell::new(room.min.col + col, room.min.row + row, 0);
        assert!(room.cells().eq(floor.map(at)), "{drawing}");
        assert_eq!(dungeon.spots()[0].cell, at((2, 0)));
        let doorways = [(at((0, 2)), Direction::West), (at((4, 2)), Direction::East)];
        let open = doorways
            .iter()
            .filter(|&&(cell, side)| maze.is_open(cell, side));
        assert_eq!(open.count(), ways_out(&maze, room));
    }
}

#[test]
fn a_turned_template_is_entered_by_a_doorway_in_its_bend() {
    let template = RoomTemplate::new("####\n#..#\n#..D\n#..####\n#.....#\n#######");
    let kind = RoomKind::new("bend")
        .with_count(3)
        .with_template(template.with_turning(true).with_mirroring(true));
    let mut poses = std::collections::BTreeSet::new();
    for seed in 0..30 {
        let (maze, dungeon, _) =
            checked(&keep(30, 30, 1).with_room_kind(kind.clone()).with_seed(seed));
        for room in named(&dungeon, "bend") {
            assert_eq!((room.cells().count(), ways_out(&maze, room)), (11, 1));
            poses.insert((room.turns, room.mirrored));
        }
    }
    assert_eq!(poses.len(), 8);
}

#[test]
fn a_fault_in_an_outline_is_named_by_line_and_column() {
    for (drawing, place, reason) in [
        (CHAPEL, (6, 8), "cut this floor off"),
        ("#D##\n#..\n####", (2, 3), "open to the outside"),
        (
            "#D###\n#.D.#\n#...#\n#####",
            (2, 3),
            "on one side, and on no other",
        ),
        (
            "#######\n#.D #.#\n#.###.#\n#.....#\n#######",
            (2, 3),
            "on one side",
        ),
        (
            "### ###\n#.D #.#\n#.###.#\n#.....#\n#######",
            (2, 3),
            "faces another part",
        ),
    ] {
        let error = keep(24, 24, 1)
            .with_room_kind(chapel(drawing))
            .check()
            .unwrap_err();
        let is_there =
            matches!(error, MazeError::Syntax { line, column, .. } if (line, column) == place);
        assert!(is_there && error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn places_that_cannot_be_are_refused_by_name() {
    let kind = |name: &str, place| RoomKind::new(name).with_place(place);
    let with = |kind| keep(24, 24, 1).with_room_kind(kind);
    for (config, words) in [
        (
            with(kind("boss", RoomPlace::BeforeGoal).with_count(2)),
            "before_goal is 2, but must be at most 1",
        ),
        (
            with(kind("cache", RoomPlace::BehindSecret)).with_secrets(0),
            "secrets is 0, but must be at least 1",
        ),
        (
            with(kind("goal", RoomPlace::DeadEnd)),
            "the place of \"goal\"",
        ),
        (
            with(kind("boss", RoomPlace::BeforeGoal).with_depth(0.0..=0.1)).with_seed(1),
            "the count of \"boss\" is 1",
        ),
        (
            with(kind("cell", RoomPlace::DeadEnd)).with_style(DungeonStyle::Corridors),
            "the place of \"cell\"",
        ),
    ] {
        let error = config.generate().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_settings_are_stored_and_old_ones_are_written_as_before() {
    let text = r#"(style: keep, caves: 0.5, secrets: 2, mask: "..\n..", room_kinds: [
        (name: "boss", place: before_goal, no_key: true)])"#;
    let boss = RoomKind::new("boss")
        .with_place(RoomPlace::BeforeGoal)
        .without_key();
    let mask = bevy_maze_core::generate::Mask::from_text("..\n..").unwrap();
    let config = keep(24, 24, 1)
        .with_caves(0.5)
        .with_secrets(2)
        .with_mask(mask)
        .with_room_kind(boss);
    assert_eq!(ron::from_str(text), Ok(config.clone()));
    assert_eq!(
        ron::from_str(&ron::to_string(&config).unwrap()),
        Ok(config.clone())
    );
    assert_eq!(
        serde_json::from_value::<DungeonConfig>(serde_json::json!(config)).unwrap(),
        config
    );
    assert_eq!(
        postcard::from_bytes(&postcard::to_allocvec(&config).unwrap()),
        Ok(config)
    );
    let old = ron::to_string(&DungeonConfig::new(9, 9).with_room_kind(RoomKind::new("a"))).unwrap();
    let expected = "(cols:9,rows:9,floors:1,winding:0.25,loops:0.4,dead_ends:0.2,stair_length:2,\
        room_kinds:[(name:\"a\",count:1,depth:(0.0,1.0))])";
    assert_eq!(old, expected);
}
