//! How models are drawn from pools, joined, turned and filled.

use bevy_math::{Vec3, Vec3Swizzles, vec3};
use bevy_maze_core::{
    dungeon::Area,
    geometry::{Piece, Role},
    prelude::*,
    sight::Sight,
};
use serde_json::json;

use super::{
    assert_says, bare_keep, modelled,
    scene::{Scene, cube, empty},
    with_all,
};
use crate::{furnishing::Furnished, terrain::checker::Ground};

fn level(config: DungeonConfig) -> Furnished {
    Furnished::new(config, MazeLayout::default())
}

/// Where a point of a model that is centred on its origin lies in the level.
fn placed(pieces: &[Piece], room: &Room, point: Vec3) -> Vec3 {
    pieces
        .iter()
        .find(|it| it.role == Role::Room(room.clone()))
        .unwrap()
        .transform
        * point
}

#[test]
fn a_pool_is_drawn_by_weight_between_its_least_and_most() {
    let model = || Scene::room("NESW").model().with_kind("cell");
    let pool = [
        model().with_weight(9),
        model(),
        model().with_weight(0).with_least(1),
        model().with_weight(1000).with_most(2),
    ];
    let config = |seed, count| {
        with_all(bare_keep(seed), &pool).with_room_kind(RoomKind::new("cell").with_count(count))
    };
    let mut totals = [0; 4];
    for seed in 0..60 {
        let (_, dungeon) = config(seed, 6).generate().unwrap();
        let count = |it: &RoomModel| {
            modelled(&dungeon)
                .filter(|room| dungeon.model_of(room) == Some(it.file()))
                .count()
        };
        let counts = pool.each_ref().map(count);
        assert!(
            counts.iter().sum::<usize>() == 6 && counts[2..] == [1, 2],
            "{counts:?}"
        );
        assert!(modelled(&dungeon).all(|it| it.kind == "cell") && dungeon.rooms().len() > 8);
        (0..4).for_each(|it| totals[it] += counts[it]);
    }
    assert!((8..32).contains(&totals[1]), "{totals:?}");
    assert_says(
        config(0, 0).generate(),
        &["the count of \"cell\"", "at least 1"],
    );
    let few = bare_keep(0)
        .with_room_model(model().with_most(2))
        .with_room_kind(RoomKind::new("cell").with_count(3));
    assert_says(few.generate(), &["at most 2"]);

    // Without a room kind, each model has its own count.
    let own = [model(), model().with_least(0).with_most(2)];
    let counts = (0..30)
        .map(|seed| modelled(&with_all(bare_keep(seed), &own).generate().unwrap().1).count());
    assert_eq!(
        std::collections::BTreeSet::from_iter(counts),
        [1, 2, 3].into()
    );
}

#[test]
fn a_doorway_joins_only_one_of_its_own_type() {
    let marked = |doors, markers: &[(&str, f32)]| {
        markers
            .iter()
            .fold(Scene::room(doors), |it, &(name, z)| {
                it.with(empty(name, [0.0, 0.0, z]))
            })
            .model()
    };
    let hall = marked("NS", &[("doorway:gate", -4.5), ("doorway", 4.5)]).with_kind("hall");
    let vault = marked("N", &[("doorway:gate", -4.5)]).with_kind("vault");
    let odd = marked("NS", &[("doorway:hatch", -4.5), ("doorway", 4.5)]).with_kind("odd");
    for seed in 0..40 {
        // A large level gets few attempts.
        let side = if seed % 10 == 9 { 90 } else { 20 };
        let config = bare_keep(seed).with_size(MazeSize::new(side, side, 1 + seed as u32 % 2));
        let (maze, dungeon) = with_all(config, &[vault.clone(), hall.clone(), odd.clone()])
            .generate()
            .unwrap();
        let (graph, find) = (dungeon.room_graph(&maze), |kind| {
            dungeon.rooms().iter().find(|it| it.kind == kind).unwrap()
        });
        assert_eq!(
            graph.neighbors(find("vault").id),
            [find("hall").id],
            "{seed}"
        );
        let sides = |kind| {
            Vec::from_iter(
                graph
                    .doorways(Area::Room(find(kind).id))
                    .iter()
                    .map(|it| (it.side as u8 + 4 - find(kind).turns) % 4),
            )
        };
        assert!(
            sides("hall").len() == 2 && sides("odd") == [Direction::South as u8],
            "{seed}"
        );
        dungeon.check_complete(&maze).unwrap();
    }
    for (seed, end) in (0..20).zip(["start", "goal"].into_iter().cycle()) {
        let (maze, dungeon) = with_all(
            bare_keep(seed),
            &[vault.clone().with_kind(end), hall.clone()],
        )
        .generate()
        .unwrap();
        let find = |kind| {
            dungeon
                .rooms()
                .iter()
                .find(|it| it.kind == kind)
                .unwrap()
                .id
        };
        assert_eq!(
            dungeon.room_graph(&maze).neighbors(find(end)),
            [find("hall")],
            "{seed}"
        );
    }
    assert_says(
        bare_keep(0).with_room_model(vault).generate(),
        &["room.gltf", "another model of that type"],
    );
}

#[test]
fn keys_levers_and_spawn_points_lie_at_their_markers_however_the_room_is_turned() {
    let (key, lever, rats) = (
        vec3(3.2, 0.9, -3.0),
        vec3(-4.1, 1.2, 3.0),
        [vec3(1.0, 0.0, 2.0), vec3(0.5, 0.0, 2.5)],
    );
    let scene = Scene::room("NESW")
        .with(cube("Table", [2.8, 0.8, -3.5], [3.8, 0.9, -2.5]))
        .with(empty("key", key.into()))
        .with(empty("lever", lever.into()))
        .with(empty("spawn:rat", rats[0].into()))
        .with(empty("spawn:rat.001", rats[1].into()));
    let (model, mut seen) = (
        scene.model().with_least(6),
        std::collections::BTreeSet::new(),
    );
    for seed in 0..30 {
        let level = level(
            bare_keep(seed)
                .with_room_model(model.clone())
                .with_locks(2)
                .with_levers(1),
        );
        let points = SpawnRules::default()
            .place(&level.maze, Some(&level.dungeon))
            .unwrap();
        let pieces = level.pieces(&points);
        assert_eq!(points.len(), 12);
        assert_eq!(level.missed_on_terrain(&points), [""; 0]);
        for room in modelled(&level.dungeon) {
            let own = |is_it: &dyn Fn(&Role) -> bool| {
                Vec::from_iter(
                    pieces
                        .iter()
                        .filter(|it| is_it(&it.role))
                        .map(|it| it.transform),
                )
            };
            let keys = own(&|it| matches!(it, Role::Key(it) if room.contains(it.cell)));
            let levers = own(&|it| matches!(it, Role::Lever(it) if room.contains(it.cell)));
            let spawns = own(
                &|it| matches!(it, Role::SpawnPoint(it) if it.tag == "rat" && room.contains(it.cell)),
            );
            for (kind, (found, at)) in [
                (&keys, key),
                (&levers, lever),
                (&spawns, rats[0]),
                (&spawns, rats[1]),
            ]
            .into_iter()
            .enumerate()
            {
                let (at, ahead) = (
                    placed(&pieces, room, at),
                    placed(&pieces, room, at + Vec3::Z),
                );
                assert!(
                    found.is_empty()
                        || found
                            .iter()
                            .any(|it| (it.translation + *it.forward()).distance(ahead)
                                + it.translation.distance(at)
                                < 0.01),
                    "{seed}"
                );
                seen.extend((!found.is_empty()).then_some((kind, room.turns)));
            }
        }
    }
    assert!(seen.len() >= 14, "{seen:?}");
}

#[test]
fn an_unused_doorway_is_closed_and_its_parts_are_solid_only_while_they_are_shown() {
    let scene = Scene::room("NESW")
        .with(cube("if_unused", [-0.7, 0.0, -4.4], [0.7, 1.0, -3.4]))
        .with(cube("if_used", [1.0, 0.0, -4.2], [1.5, 1.0, -3.4]));
    let (model, mut seen) = (scene.model().with_least(3), [0; 2]);
    for seed in 0..10 {
        let level = level(
            bare_keep(seed)
                .with_windows(0)
                .with_room_model(model.clone()),
        );
        let (pieces, field) = (level.pieces(&[]), level.field());
        let ground = Ground::new(pieces.iter(), level.layout);
        for room in modelled(&level.dungeon) {
            let at = |x, z| placed(&pieces, room, vec3(x, 0.0, z));
            let is_used = level.maze.connects(
                level.layout.cell_at(at(0.0, -4.0)),
                level.layout.cell_at(at(0.0, -5.0)),
            );
            let stands = [at(0.0, -4.5), at(0.0, -3.3), at(1.25, -3.3)]
                .map(|it| ground.stands(it) && ground.at(it)[0] == 0.0);
            assert_eq!(stands, [is_used, is_used, !is_used], "{seed}");
            let hidden = field
                .model(room.id)
                .unwrap()
                .hidden_nodes(&level.maze, &level.dungeon);
            assert_eq!(
                hidden,
                [(["if_used", "if_unused"][usize::from(is_used)].into(), 0)]
            );
            seen[usize::from(is_used)] += 1;
        }
    }
    assert!(seen.iter().all(|&it| it > 3), "{seen:?}");
}

#[test]
fn a_pillar_blocks_sight_and_a_table_does_not_and_routes_and_spawns_avoid_both() {
    let scene = Scene::room("NESW")
        .with(cube("Pillar", [-0.6, 0.0, -0.6], [0.6, 2.7, 0.6]))
        .with(cube("Table", [2.0, 0.7, 2.0], [3.6, 0.8, 3.6]));
    let model = scene.model().with_least(4);
    for seed in 0..8 {
        let level = Furnished::new(
            bare_keep(seed).with_room_model(model.clone()),
            MazeLayout::default().with_roof(seed % 2 == 0),
        );
        let rules = SpawnRules::from(SpawnRule::up_to("rat", 9).in_each_room());
        let (pieces, points) = (
            level.pieces(&[]),
            rules.place(&level.maze, Some(&level.dungeon)).unwrap(),
        );
        let sight = Sight::new(&level.maze, &level.layout).unwrap();
        let sight = sight.with_dungeon(&level.dungeon, &|_| true);
        let mesh = (level
            .layout
            .nav_mesh(&level.maze, Some(&level.dungeon), 0.3))
        .unwrap();
        for room in modelled(&level.dungeon) {
            let at = |x, y, z| placed(&pieces, room, vec3(x, y, z));
            assert!(
                !sight.sees(at(-3.0, 1.5, 0.0), at(3.0, 1.5, 0.0))
                    && sight.sees(at(-3.0, 1.5, 1.0), at(3.0, 1.5, 1.0))
            );
            assert!(
                sight.sees(at(1.0, 1.5, 3.0), at(4.0, 1.5, 3.0))
                    && !sight.sees(at(1.0, 0.75, 3.0), at(4.0, 0.75, 3.0))
            );
            let is_on_mesh = |point: Vec3| {
                mesh.polygons.iter().any(|polygon| {
                    let corner =
                        |at: usize| mesh.vertices[polygon[at % polygon.len()]].xz() - point.xz();
                    (0..polygon.len()).all(|at| corner(at).perp_dot(corner(at + 1)) >= 0.0)
                })
            };
            assert_eq!(
                [at(0.0, 0.0, 0.8), at(3.0, 0.0, 3.0), at(-2.0, 0.0, 2.0)].map(is_on_mesh),
                [false, false, true]
            );
            let own = Vec::from_iter(
                points
                    .iter()
                    .filter(|it| it.room == Some(room.id))
                    .map(|it| it.cell),
            );
            assert!(
                !own.is_empty()
                    && [at(0.0, 0.0, 0.0), at(3.0, 0.0, 3.0)]
                        .iter()
                        .all(|&it| !own.contains(&level.layout.cell_at(it)))
            );
        }
    }
}

#[test]
fn only_a_model_that_asks_is_furnished_and_its_props_keep_clear_of_it() {
    let plain = Scene::room("NS").with(cube("Pillar", [1.0, 0.0, 1.0], [2.0, 2.7, 2.0]));
    let models = [
        plain.model().with_kind("plain"),
        plain.model().furnished(),
        plain
            .with(empty("Furnish", [0.0; 3]))
            .model()
            .with_kind("library"),
    ];
    for seed in 0..20 {
        let level = level(with_all(bare_keep(seed), &models));
        let pieces = level.pieces(&[]);
        for room in level.dungeon.rooms() {
            let props = Vec::from_iter(
                level
                    .dungeon
                    .props()
                    .iter()
                    .filter(|it| it.room == Some(room.id)),
            );
            assert_eq!(
                props.iter().any(|it| it.solid),
                ["own", "library"].contains(&&*room.kind),
                "{seed}: {room:?}"
            );
            assert!(room.kind != "library" || props.iter().any(|it| it.kind == "bookcase"));
            for prop in props {
                // An unused doorway is a niche.
                let is_in_room = |it: Vec3| {
                    let own = (it - placed(&pieces, room, Vec3::ZERO)).xz().abs();
                    own.max_element() < if own.min_element() < 0.75 { 4.35 } else { 4.21 }
                };
                let corners = [
                    (-0.5, -0.5),
                    (0.5, -0.5),
                    (0.5, 0.5),
                    (-0.5, 0.5),
                    (0.0, 0.0),
                ]
                .map(|(x, z)| prop.transform() * (prop.size * vec3(x, 0.0, z)));
                let from = |it: Vec3, x, z| {
                    (it - placed(&pieces, room, vec3(x, 0.0, z)))
                        .xz()
                        .abs()
                        .max_element()
                };
                assert!(
                    corners
                        .iter()
                        .all(|&it| is_in_room(it) && from(it, 1.5, 1.5) > 0.49),
                    "{seed}: {prop:?}"
                );
            }
        }
    }
}

#[test]
fn the_default_layout_follows_the_models_and_another_must_fit_them() {
    let large = Scene::room("NS")
        .under(usize::MAX, json!({"scale": [4.0 / 3.0, 1.5, 4.0 / 3.0]}))
        .model();
    let config = bare_keep(1).with_room_model(large);
    let lengths = |config| Some(level(config).layout).map(|it| (it.cell_size, it.floor_height));
    assert_eq!(lengths(config.clone()), Some((4.0, 3.0)));
    assert_eq!(lengths(config.clone().with_floors(2)), Some((4.0, 4.25)));
    let with = |config: DungeonConfig, layout| {
        bevy_maze_core::level::LevelSettings::from(config)
            .with_layout(layout)
            .generate()
    };
    let usual = MazeLayout::default();
    assert_says(
        with(config.clone(), usual.with_cell_size(5.0)),
        &["room.gltf", "off the grid"],
    );
    assert_says(
        with(config.clone().with_floors(2), usual.with_floor_height(3.5)),
        &["4.05 m high", "floor_height"],
    );
    let (maze, dungeon) = config.generate().unwrap();
    assert_says(
        dungeon.fitted(&maze, &usual),
        &["room.gltf", "off the grid"],
    );
    let deep = Scene::room("NS")
        .with(cube("Footing", [0.0, -1.0, 0.0], [1.0, 0.0, 1.0]))
        .model();
    assert_says(
        bare_keep(1).with_floors(2).with_room_model(deep).generate(),
        &["under its floor"],
    );
}

#[test]
fn the_empty_corner_of_an_l_is_solid_and_not_part_of_the_room() {
    let mut scene = Scene::room("NW").with(cube("Floor", [-4.5, -0.1, 1.5], [1.5, 0.0, 4.5]));
    scene.nodes[0] = cube("Floor", [-4.5, -0.1, -4.5], [4.5, 0.0, 1.5]);
    scene.roots.retain(|it| ![3, 4, 5, 6].contains(it));
    let walls = [
        ([4.2, -4.5], [4.5, 1.5]),
        ([1.2, 1.2], [4.5, 1.5]),
        ([1.2, 1.2], [1.5, 4.5]),
        ([-4.5, 4.2], [1.5, 4.5]),
    ];
    let model = (walls.into_iter())
        .fold(scene, |it, (a, b)| {
            it.with(cube("Wall", [a[0], 0.0, a[1]], [b[0], 2.7, b[1]]))
        })
        .model();
    for (seed, style) in (0..12).zip(
        [
            DungeonStyle::Corridors,
            DungeonStyle::Keep,
            DungeonStyle::Caves,
        ]
        .into_iter()
        .cycle(),
    ) {
        let level = level(
            bare_keep(seed)
                .with_style(style)
                .with_room_model(model.clone()),
        );
        let room = modelled(&level.dungeon).next().unwrap();
        let corner = level
            .layout
            .cell_at(placed(&level.pieces(&[]), room, vec3(3.0, 0.0, 3.0)));
        assert!(room.cells().count() == 8 && !room.contains(corner) && level.maze.is_solid(corner));
        level.dungeon.check_complete(&level.maze).unwrap();
    }
}

#[test]
fn pinned_seeds_give_the_same_modelled_rooms() {
    let scene = Scene::room("NES")
        .with(cube("Dais", [-4.0, 0.0, -2.0], [-1.0, 0.15, 2.0]))
        .with(empty("spawn", [1.0, 0.0, 1.0]));
    let models = [
        scene.model().with_most(3),
        scene.model().with_kind("goal").furnished(),
    ];
    let hashes = [DungeonStyle::Corridors, DungeonStyle::Keep].map(|style| {
        let level = level(with_all(bare_keep(7).with_style(style), &models));
        let mut json: serde_json::Value =
            serde_json::from_slice(&level.written(bevy_maze_core::format::Format::Json)).unwrap();
        let parts = [
            "cells", "entrance", "exits", "rooms", "doors", "keys", "levers", "spots", "props",
        ]
        .map(|it| json[it].take().to_string());
        parts
            .concat()
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, it| {
                (hash ^ u64::from(it)).wrapping_mul(0x100_0000_01b3)
            })
    });
    assert_eq!(
        hashes,
        [0x4d4f_4229_af88_05c5, 0xba61_c070_3675_3e16],
        "{hashes:#x?}"
    );
}
