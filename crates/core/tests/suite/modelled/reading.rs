//! What is understood of a file, and what is refused.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy_maze_core::{grid::MazeErrorKind, prelude::*};
use serde_json::{Value, json};

use super::{
    assert_says,
    scene::{Scene, cube, empty},
};
use crate::dice::Dice;

/// The size and the sides that have a doorway.
fn outline(scene: &Scene) -> Vec<String> {
    scene.check().unwrap();
    let report = scene.report();
    let lines = report
        .lines()
        .filter(|it| it.starts_with("size") || it.starts_with("doorway"));
    lines
        .map(|it| it.split(',').next().unwrap().into())
        .collect()
}

#[test]
fn size_and_doorways_come_from_the_geometry_wherever_it_lies() {
    let (room, all) = (Scene::room("NE"), usize::MAX);
    let wanted = |a: &str, b: &str| {
        [
            "size: 3x3 cells of 3 m".into(),
            format!("doorway: {a}"),
            format!("doorway: {b}"),
        ]
    };
    assert_eq!(outline(&room), wanted("north", "east"));
    let moved = room
        .clone()
        .under(all, json!({"translation": [40.3, 7.2, -11]}));
    assert_eq!(outline(&moved), wanted("north", "east"));
    let mirrored = room.clone().under(all, json!({"scale": [-1, 1, 1]}));
    assert_eq!(outline(&mirrored), wanted("north", "west"));
    // A quarter turn counterclockwise, between two scales that undo each other.
    let nested = (room.under(all, json!({"scale": [100, 100, -100]})))
        .under(
            all,
            json!({"rotation": [0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]}),
        )
        .under(all, json!({"scale": [0.01, 0.01, 0.01]}));
    assert_eq!(outline(&nested), wanted("north", "east"));
}

#[test]
fn markers_are_read_from_names_in_any_case_and_from_properties() {
    let scene = Scene::room("NES")
        .with(empty("Doorway.001", [0.0, 0.0, -4.4]))
        .with(empty("DOORWAY:Iron Gate.014", [0.2, 1.0, 4.5]))
        .with(empty("spawn_Big Rat.002", [1.0, 0.0, 2.0]))
        .with(empty("key 2", [-3.0, 0.9, 0.0]))
        .with(json!({"name": "Empty", "extras": {"maze": "lever", "skein": [1]}, "translation": [2, 1, -4]}))
        .with(cube("Lamp", [3.0, 0.0, 3.0], [3.2, 1.0, 3.2]));
    let report = scene.report();
    let found = Vec::from_iter(
        report
            .lines()
            .skip(4)
            .map(|it| it.split(" (y").next().unwrap()),
    );
    let wanted = [
        "doorway: north, at x 0.0, z -4.5",
        "doorway \"iron gate\": south, at x 0.0, z 4.5",
        "spawn \"Big Rat\": at x 1.0, z 2.0",
        "key: at x -3.0, z 0.0",
        "lever: at x 2.0, z -4.0",
    ];
    assert_eq!(found, wanted);
}

/// A wall from west to east, with a gap at its east end.
fn divided(gap: f32) -> Scene {
    Scene::room("NS").with(cube("Screen", [-4.5, 0.0, 2.0], [4.2 - gap, 2.0, 2.01]))
}

#[test]
fn a_doorway_that_is_cut_off_is_named_with_the_place() {
    divided(1.1).check().unwrap();
    for gap in [0.0, 0.58] {
        assert_says(
            divided(gap).check(),
            &[
                "room.gltf",
                "south wall at x 0.0, z 4.5",
                "cut off",
                "no further than",
                "z 2.",
            ],
        );
    }
    let wide = MazeLayout::default().with_body(0.55, 1.7);
    assert_says(
        divided(1.1).model().check(&wide),
        &["south wall", "1.1 m wide"],
    );
    let config = DungeonConfig::new(20, 20).with_room_model(divided(0.0).model());
    assert_says(config.generate(), &["room.gltf", "cut off"]);
}

#[test]
fn a_body_takes_steps_ramps_and_bridges_but_no_ledge_cliff_or_low_beam() {
    let across =
        |low: f32, high: f32, half: f32| cube("Ridge", [-4.5, low, -half], [4.5, high, half]);
    let ridge = |rise: f32, tread: f32| {
        (1..=4).fold(Scene::room("NS"), |it, nth| {
            it.with(across(
                0.0,
                rise * nth as f32,
                0.6 + tread * (4 - nth) as f32,
            ))
        })
    };
    let ramps = |degrees: f32| {
        let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
        let run = 0.7 / degrees.to_radians().tan();
        let slope = |scene: Scene, sign: f32| {
            let plank = scene.with(cube(
                "Ramp",
                [-4.5, -0.02, 0.0],
                [4.5, 0.0, 0.7 / degrees.to_radians().sin()],
            ));
            let turned = plank.under(
                1,
                json!({"rotation": [-sin, 0, 0, cos], "translation": [0, 0, -0.6 - run]}),
            );
            turned.under(1, json!({"scale": [1, 1, sign]}))
        };
        slope(
            slope(Scene::room("NS").with(across(0.0, 0.7, 0.6)), 1.0),
            -1.0,
        )
    };
    let beam = |height| Scene::room("NS").with(across(height, 2.7, 0.1));
    let chasm = |half: f32| {
        let mut scene = Scene::room("NS")
            .with(cube("Floor", [-4.5, -0.1, 1.0], [4.5, 0.0, 4.5]))
            .with(across(-3.1, -3.0, 1.0));
        scene.nodes[0] = cube("Floor", [-4.5, -0.1, -4.5], [4.5, 0.0, -1.0]);
        scene.with(cube("Bridge", [-half, -0.1, -1.0], [half, 0.0, 1.0]))
    };
    let pairs = [
        [ridge(0.2, 0.3), ridge(0.22, 0.5)],
        [ramps(33.0), ramps(46.0)],
        [beam(1.85), beam(1.65)],
        [chasm(0.6), chasm(0.2)],
    ];
    for [passable, not] in pairs {
        passable.check().unwrap();
        assert_says(not.check(), &["cut off"]);
    }
}

#[test]
fn decor_is_not_solid_and_a_collision_child_stands_in_for_its_parent() {
    let with = |name| Scene::room("NS").with(cube(name, [-4.5, 0.0, 2.0], [4.5, 2.0, 2.1]));
    with("Curtain decor.003").check().unwrap();
    with("Curtain")
        .under(1, empty("Decor", [0.0; 3]))
        .check()
        .unwrap();
    assert_says(with("Collision.001").check(), &["cut off"]);
    let post = Scene::room("NS").with(cube("collision", [0.0; 3], [0.1, 1.0, 1.0]));
    post.under(1, cube("Curtain", [-4.5, 0.0, 2.0], [4.5, 2.0, 2.1]))
        .check()
        .unwrap();
}

#[test]
fn what_fills_an_unused_doorway_must_leave_the_others_joined() {
    let with = |depth: f32| {
        Scene::room("NSW").with(cube("if_unused", [-4.5, 0.0, -0.75], [depth, 2.0, 0.75]))
    };
    assert!(with(-4.0).report().contains("west doorway is unused"));
    with(-4.0).check().unwrap();
    assert_says(with(3.9).check(), &["cut off"]);
}

#[test]
fn a_bad_model_gets_an_error_that_names_the_file_the_cause_and_the_fix() {
    let (room, all) = (Scene::room("NS"), usize::MAX);
    let scaled = |by: [f32; 3]| room.clone().under(all, json!({"scale": by}));
    let without_floor = Scene {
        roots: vec![1],
        ..room.clone()
    };
    let mut off_centre = Scene::room("NS");
    off_centre.nodes[1] = cube("Wall", [-4.5, 0.0, -4.5], [0.9, 2.7, -4.2]);
    off_centre.nodes[2] = cube("Wall", [2.2, 0.0, -4.5], [4.5, 2.7, -4.2]);
    let marked = |name, at| room.clone().with(empty(name, at));
    for (scene, parts) in [
        (Scene::room(""), ["no doorway", "make an opening"]),
        (without_floor, ["no floor", "normals face up"]),
        (
            Scene {
                roots: (1..9).collect(),
                ..room.clone()
            },
            ["no floor", "flip its normals"],
        ),
        (
            room.clone()
                .with(cube("Gargoyle", [4.5, 2.0, 0.0], [5.2, 2.4, 0.4])),
            ["to 5.20", "`decor`"],
        ),
        (
            room.clone().under(
                all,
                json!({"rotation": bevy_math::Quat::from_rotation_x(90f32.to_radians())}),
            ),
            ["on its side", "+Y up"],
        ),
        (scaled([100.0; 3]), ["centimetres", "0.01"]),
        (
            scaled([1.0, 1.0, 1.15]),
            ["off the grid", "such as 9 by 9 m"],
        ),
        (
            off_centre,
            ["off the grid", "opening in its north wall at x 1."],
        ),
        (
            marked("doorway", [4.5, 0.0, 0.0]),
            ["marked at x 4.5, z 0.0", "blocked"],
        ),
        (marked("doorway", [0.0; 3]), ["off the grid", "room's edge"]),
        (
            marked("key", [0.0, 2.5, 0.0]),
            ["the key marked at", "out of reach"],
        ),
        (
            marked("spawn", [9.0, 0.0, 0.0]),
            ["the spawn marked at", "outside"],
        ),
        (
            room.clone()
                .with(json!({"name": "Chest", "extras": {"maze": "kee"}})),
            ["Chest", "one of doorway"],
        ),
    ] {
        assert_says(scene.check(), &["room.gltf", parts[0], parts[1]]);
    }
    let draco = json!(["KHR_draco_mesh_compression"]);
    let changes: [(&dyn Fn(&mut Value), _); 4] = [
        (
            &|it| it["buffers"][0]["uri"] = "lost.bin".into(),
            ["lost.bin", "beside it"],
        ),
        (
            &|it| it["extensionsRequired"] = draco.clone(),
            ["draco", "without compression"],
        ),
        (
            &|it| it["accessors"][1]["count"] = 300_003.into(),
            ["at most 100000", "decor"],
        ),
        (
            &|it| it["nodes"][0] = json!({"children": [0]}),
            ["more nodes", "limit"],
        ),
    ];
    for (change, parts) in changes {
        assert_says(
            room.open_changed(change),
            &["room.gltf", parts[0], parts[1]],
        );
    }
    assert_eq!(
        room.open_changed(changes[2].0).unwrap_err().kind(),
        MazeErrorKind::Limit
    );
    let unread = DungeonConfig::new(20, 20).with_room_model(RoomModel::new("own", "a.glb"));
    assert_says(unread.generate(), &["a.glb", "RoomModel::open"]);
}

#[test]
fn no_number_in_a_file_makes_the_reader_panic() {
    fn numbers<'a>(value: &'a mut Value, all: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|it| numbers(it, all)),
            Value::Object(fields) => fields.values_mut().for_each(|it| numbers(it, all)),
            _ => all.extend(value.is_number().then_some(value)),
        }
    }
    let scene = Scene::room("NS").with(empty("key", [1.0; 3])).with(cube(
        "if_unused",
        [-0.7, 0.0, 4.3],
        [0.7, 2.0, 4.5],
    ));
    let odd = json!([
        0,
        1,
        2,
        3,
        5,
        5120,
        5123,
        5126,
        -1,
        0.5,
        1e9,
        -3e38,
        4_294_967_295_u32,
        u64::MAX
    ]);
    let (mut dice, mut read) = (Dice(1), 0);
    for _ in 0..600 {
        let model = scene.open_changed(|json| {
            let mut all = Vec::new();
            numbers(json, &mut all);
            // The accessors and the buffers come first.
            let count = [30, all.len()][dice.below(2)];
            *all[dice.below(count)] = odd[dice.below(14)].clone();
        });
        read += u32::from(
            model
                .and_then(|it| it.check(&MazeLayout::default()))
                .is_ok(),
        );
    }
    assert!((20..500).contains(&read), "{read}");
}
