//! The pinned dungeons. This file needs only `bevy_maze`, and `mazes.rs` as a module beside it.

use bevy_maze_core::{
    dungeon::{
        DoorKind, DungeonConfig, DungeonStyle, Furnishing, RoomKind, RoomPlace, RoomTemplate,
        SpawnRule, SpawnRules, ZoneConfig,
    },
    generate::Mask,
    geometry::{MazeLayout, Role},
    grid::{Cell, MazeSize},
};

/// Settings, and the hash that their dungeon must have.
pub struct Case {
    pub name: String,
    pub expected: u64,
    config: DungeonConfig,
    rules: SpawnRules,
}

impl Case {
    /// The hash of the maze with its stairs, rooms, doors, keys, levers, props, terrain and spawn points.
    pub fn hash(&self) -> u64 {
        let (maze, dungeon) = self.config.generate().unwrap();
        let mut bytes = Vec::new();
        let mut add = |cells: &[Cell], numbers: &[u32], name: &str| {
            let places = cells
                .iter()
                .flat_map(|cell| [cell.col, cell.row, cell.floor]);
            bytes.extend(places.flat_map(i32::to_le_bytes));
            bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
            bytes.extend(name.bytes());
        };
        for stairs in maze.stairs() {
            add(&[stairs.foot, stairs.landing()], &[], "stairs");
        }
        for room in dungeon.rooms() {
            let numbers = [
                room.depth.to_bits(),
                room.turns.into(),
                room.mirrored.into(),
            ];
            add(&[room.min, room.max], &numbers, &room.kind);
            if !room.is_rectangle() || room.height > 1 {
                add(&Vec::from_iter(room.cells()), &[room.height], "shape");
            }
        }
        for door in dungeon.doors() {
            add(
                &door.between,
                &Vec::from_iter(door.locks().map(|lock| lock.0)),
                "door",
            );
            if door.kind != DoorKind::Plain {
                add(&[], &[], &format!("{:?}", door.kind));
            }
        }
        for lever in dungeon.levers() {
            add(&[lever.cell], &[lever.door.0], "lever");
        }
        for key in dungeon.keys() {
            add(&[key.cell], &[key.lock.0], "key");
        }
        for purpose in dungeon.rooms().iter().filter_map(|it| it.purpose.as_ref()) {
            add(&[], &[], purpose);
        }
        for cell in maze.size().cells() {
            dungeon
                .zone_at(cell)
                .inspect(|zone| add(&[cell], &[zone.0], "zone"));
        }
        for prop in dungeon.props() {
            let numbers = [prop.at.to_array(), prop.size.to_array(), [prop.turn; 3]];
            add(
                &[],
                &numbers
                    .as_flattened()
                    .iter()
                    .map(|it| it.to_bits())
                    .collect::<Vec<_>>(),
                &prop.kind,
            );
        }
        // Every bit of the terrain's colliders.
        let pieces = MazeLayout::default()
            .with_roof(true)
            .pieces(&maze, Some(&dungeon), &[])
            .unwrap();
        for piece in pieces
            .take_while(|_| dungeon.has_terrain())
            .filter(|it| matches!(it.role, Role::Terrain(_)))
        {
            let points = piece.shape.mesh().map_or_else(
                || piece.shape.convex_parts().concat(),
                |it| it.vertices.clone(),
            );
            points
                .iter()
                .for_each(|it| add(&[], &it.to_array().map(f32::to_bits), ""));
        }
        for point in self.rules.place(&maze, Some(&dungeon)).unwrap() {
            add(
                &[point.cell],
                point.room.map(|room| room.0).as_slice(),
                &point.tag,
            );
            if let Some(pose) = point.pose {
                add(&[], &[], &format!("{pose:?}"));
            }
        }
        super::mazes::hash(&maze, bytes)
    }
}

/// The defaults, each setting, each sort of room kind, and each sort of spawn rule.
pub fn cases() -> Vec<Case> {
    let flat = || DungeonConfig::new(41, 29).with_seed(7);
    let tall = || {
        DungeonConfig::new(16, 16)
            .with_floors(3)
            .with_seed(u64::MAX)
    };
    let shops = RoomKind::new("shop").with_count(3).with_depth(0.2..=0.7);
    let lair = RoomKind::new("lair")
        .with_sizes(7..=9)
        .with_depth(0.8..=1.0);
    let top = RoomKind::new("start").with_pin(Cell::new(2, 3, 2));
    let vault = RoomTemplate::new("##D##\n#c..#\n#...D\n#####").with_spot('c', "chest");
    let vault = vault.with_turning(true).with_mirroring(true);
    let vaults = RoomKind::new("vault").with_count(4).with_template(vault);
    let settings = [
        (
            "smallest",
            DungeonConfig::new(12, 12).with_seed(0),
            0x2101_17d0_d3cf_9b3d,
        ),
        ("flat", flat(), 0xce3f_c583_9999_8691),
        ("three locks", tall().with_locks(3), 0x8d6c_bad7_2046_4496),
        ("large", flat().with_floors(40), 0xf1ac_4a0c_37db_ca7c),
        (
            "crowded",
            flat().with_rooms(66).with_locks(12),
            0xdd52_9152_ae90_c4d2,
        ),
        (
            "room sizes",
            flat().with_room_sizes(2..=9),
            0xda86_a7f1_e58c_3cd6,
        ),
        ("winding", flat().with_winding(1.0), 0xa05a_f694_8d18_57f3),
        ("loops", flat().with_loops(1.0), 0xf7b4_ea27_2846_9256),
        (
            "dead ends",
            flat().with_dead_ends(0.8),
            0x355e_044f_1ab9_7fcb,
        ),
        (
            "stair length",
            tall().with_stair_length(5),
            0xc515_9cbf_7ca3_8994,
        ),
        (
            "named kind",
            flat().with_room_kind(shops),
            0xa511_91a2_f4d0_89ca,
        ),
        (
            "sized kind",
            flat().with_room_kind(lair),
            0xb27f_f2d5_821b_8c71,
        ),
        ("pin", tall().with_room_kind(top), 0xf052_3ba5_7470_92c3),
        (
            "template",
            flat().with_room_kind(vaults),
            0x5364_24f5_fa84_8af3,
        ),
    ];
    let rules = SpawnRules::default()
        .with(SpawnRule::new("coin", 5).in_dead_ends())
        .with(SpawnRule::new("torch", 1).in_each_room_of("room"))
        .with(
            SpawnRule::new("rat", 6)
                .in_corridors()
                .with_depth(0.3..=0.9),
        )
        .with(
            SpawnRule::new("orc", 8)
                .with_start_distance(20)
                .with_spacing(9),
        );
    let case = |(name, config, expected): (&str, _, _), rules| Case {
        name: name.into(),
        expected,
        config,
        rules,
    };
    let plain = settings.map(|setting| case(setting, SpawnRules::default()));
    let spawning = case(("spawn rules", flat(), 0x8e5c_7196_9c4e_6145), rules);
    let rules = SpawnRules::default()
        .with(SpawnRule::up_to("torch", 3).in_each_room().on_walls())
        .with(SpawnRule::new("web", 9).at_corners().clear_of("torch", 3))
        .with(SpawnRule::up_to("statue", 99).at_center())
        .with(SpawnRule::new("sign", 6).beside_doors());
    let posed = case(("spawn poses", flat(), 0xabf3_1b71_56b4_68d1), rules);
    let rules = SpawnRules::default()
        .with(SpawnRule::new("coin", 20))
        .with(SpawnRule::up_to("torch", 3).in_each_room().on_walls())
        .with(SpawnRule::up_to("web", 99).at_corners())
        .with(SpawnRule::up_to("statue", 99).at_center());
    let furnished = |config: DungeonConfig| config.with_furnishing(Furnishing::default());
    let keep = || furnished(flat().with_style(DungeonStyle::Keep));
    let furnished = [
        (
            "furnished corridors",
            furnished(flat()),
            0x6f36_1382_e6f0_7b2e,
        ),
        (
            "furnished keep",
            keep().with_floors(2),
            0x0b67_69db_7e57_6a99,
        ),
        (
            "furnished caves",
            keep().with_style(DungeonStyle::Caves),
            0x0774_656f_b705_9a1c,
        ),
        ("terrain", flat().with_terrain(true), 0xa3a3_59c6_92ba_19f4),
        (
            "keep with terrain",
            DungeonConfig::keep(41, 29).with_floors(2).with_seed(7),
            0x452a_4fc0_d0ea_ea48,
        ),
        (
            "caves with terrain",
            DungeonConfig::caves(41, 29).with_floors(2).with_seed(7),
            0xee61_a1cd_2794_1855,
        ),
    ];
    let furnished = furnished.map(|setting| case(setting, rules.clone()));
    let planned = keeps_and_caves().map(|setting| case(setting, SpawnRules::default()));
    plain
        .into_iter()
        .chain([spawning, posed])
        .chain(planned)
        .chain(furnished)
        .chain(zoned().map(|setting| case(setting, SpawnRules::default())))
        .collect()
}

fn zoned() -> [(&'static str, DungeonConfig, u64); 5] {
    let zone = |name, rooms| ZoneConfig::new(name, rooms).with_from("hub");
    let tree = |config: DungeonConfig| {
        (config.with_seed(7).with_zone(ZoneConfig::new("hub", 4)))
            .with_zone(
                zone("crypt", 8)
                    .holding("bone")
                    .with_purposes(["crypt", "shrine"]),
            )
            .with_zone(
                zone("mines", 6)
                    .holding("iron")
                    .with_style(DungeonStyle::Caves),
            )
            .with_zone(zone("lair", 2).needing("bone").needing("iron"))
    };
    let gates = tree(DungeonConfig::new(40, 40))
        .with_floors(2)
        .with_locks(2)
        .with_levers(1);
    let long = DungeonConfig::new(24, 24)
        .with_seed(7)
        .with_route_length(150..=160);
    [
        (
            "zones",
            tree(DungeonConfig::new(40, 40)),
            0xaade53af0f088137,
        ),
        (
            "tight zones",
            tree(DungeonConfig::new(30, 24)),
            0x6b51321b4cd09ba2,
        ),
        ("zones' floors and gates", gates, 0xe2f60d035adfc6d3),
        (
            "zones with terrain",
            tree(DungeonConfig::keep(40, 40)),
            0x2914ed8cd263cac6,
        ),
        ("dungeon's route length", long, 0x1631df4d0f127a48),
    ]
}

fn keeps_and_caves() -> [(&'static str, DungeonConfig, u64); 11] {
    let keep = |cols, rows| {
        DungeonConfig::new(cols, rows)
            .with_style(DungeonStyle::Keep)
            .with_seed(7)
    };
    let flat = || keep(41, 29);
    let caves = flat().with_floors(2).with_style(DungeonStyle::Caves);
    let gates = flat().with_locks(5).with_levers(3).with_optional_locks(3);
    let gates = gates.with_secrets(1).with_shortcuts(2).with_windows(4);
    let shares = flat().with_winding(1.0).with_loops(1.0).with_dead_ends(0.8);
    let sizes = flat()
        .with_floors(2)
        .with_rooms(30)
        .with_room_sizes(3..=9)
        .with_stair_length(3);
    let ring = Mask::from_fn(MazeSize::new(41, 29, 1), |cell| {
        (cell.col - 20).abs() + (cell.row - 14).abs() > 6
    });
    let neck = Mask::from_fn(MazeSize::new(41, 29, 1), |cell| {
        cell.row == 14 || !(16..25).contains(&cell.col)
    });
    let boss = RoomKind::new("boss")
        .with_sizes(6..=8)
        .with_place(RoomPlace::BeforeGoal);
    let cache = RoomKind::new("cache").with_place(RoomPlace::BehindSecret);
    let bend = RoomTemplate::new("####\n#c.#\n#..D\n#..####\n#.....D\n#######");
    let bend = bend
        .with_spot('c', "chest")
        .with_turning(true)
        .with_mirroring(true);
    let kinds = [
        boss.without_key(),
        cache,
        RoomKind::new("bend").with_count(2).with_template(bend),
        RoomKind::new("start").with_pin(Cell::new(2, 3, 0)),
    ];
    let kinds = kinds
        .into_iter()
        .fold(flat(), DungeonConfig::with_room_kind);
    [
        ("smallest keep", keep(16, 16), 0x3ad4_2f45_ed3f_b94c),
        ("flat keep", flat(), 0x13cd_eb8f_e86d_5e83),
        (
            "tall keep",
            keep(48, 48).with_floors(3).with_seed(u64::MAX),
            0x9aca_dc72_3445_2d95,
        ),
        ("caves", caves, 0x9f02_13f5_6925_c562),
        (
            "keep over caves",
            flat().with_floors(2).with_caves(0.5),
            0xbbe5_1477_e338_c61d,
        ),
        ("keep's gates", gates, 0x16ca_5817_0961_4a70),
        ("keep's shares", shares, 0x04ec_3700_c661_e9dd),
        ("keep's sizes", sizes, 0x876d_d1e1_4fd7_159c),
        (
            "keep's mask",
            flat().with_mask(ring.unwrap()),
            0x4b69_ff31_7055_de12,
        ),
        (
            "keep's neck",
            flat().with_mask(neck.unwrap()),
            0x77db_34d6_22c1_bdb9,
        ),
        ("keep's kinds", kinds, 0x3dab_3211_f5f4_4e39),
    ]
}
