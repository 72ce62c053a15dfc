//! Reading and storing furnishings, and refusing bad ones.

use std::fmt::Debug;

use bevy_maze_core::prelude::*;
use itertools::{Itertools, iproduct};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Furnished,
    checker::Walk,
    places::{cellar, furnish},
};
use crate::furnishing::flat_keep;

const FILE: &str = r#"(
    props: {
        "wine rack": (size: (1.5, 2, 0.5), top: 1.9, front: 0.5, see_through: true, light: (range: 3)),
        "chest": (solid: false),
    },
    groups: {"tasting": (prop: "table", with: [(prop: "stool", place: facing, count: 2, gap: 0.2)])},
    purposes: {"cellar": (setting: built, suits: [behind_lock], area: (10, 500), items: [
        (prop: "wine rack", place: along_walls, count: 4, per: 9, required: true),
        (prop: "tasting", place: centre, chance: 0.9, turn: 90),
    ])},
)"#;

#[track_caller]
pub fn assert_names<T>(result: Result<T, MazeError>, words: &[&str]) {
    let error = result.err().expect("it is accepted").to_string();
    assert!(
        words.iter().all(|it| error.contains(it)),
        "{words:?}: {error}"
    );
}

#[test]
fn a_bad_item_is_refused_by_name() {
    let with = |other: &str| format!(r#"(prop: "box", with: [(prop: "cup", {other})])"#);
    for (item, words) in [
        (r#"(prop: "sofa")"#.into(), ["sofa", "unknown", "cellar"]),
        (
            r#"(prop: "box", chance: NaN)"#.into(),
            ["box", "chance", "NaN"],
        ),
        (r#"(prop: "box", gap: inf)"#.into(), ["box", "gap", "inf"]),
        (
            r#"(prop: "box", count: 4294967295)"#.into(),
            ["box", "count", "at most"],
        ),
        (
            r#"(prop: "box", place: on_top)"#.into(),
            ["box", "on_top", "with"],
        ),
        (
            r#"(prop: "whale", required: true)"#.into(),
            ["whale", "cellar", "does not fit"],
        ),
        (with("place: corner"), ["cup", "corner", "facing"]),
        (
            with("place: beside, offset: (NaN, 0)"),
            ["cup", "offset", "NaN"],
        ),
        (
            with("place: beside, count: 4294967295"),
            ["cup", "count", "at most"],
        ),
        (
            with("place: beside, count: 0"),
            ["cup", "count", "at least 1"],
        ),
    ] {
        assert_names(cellar(&item), &words);
    }
}

#[test]
fn a_size_that_is_not_finite_and_positive_is_refused_by_name() {
    for side in ["NaN", "inf", "-inf", "0", "-1", "1e30"] {
        let file = format!(r#"(props: {{"sofa": (size: (1, {side}, 1))}})"#);
        assert_names(Furnishing::from_ron(file), &["sofa", "size"]);
    }
    assert_names(
        Furnishing::from_ron(r#"(props: {"sofa": ()})"#),
        &["sofa", "missing"],
    );
}

#[test]
fn a_group_that_contains_itself_is_refused_by_name() {
    for groups in [
        r#""knot": (prop: "table", with: [(prop: "knot", place: beside)])"#,
        r#""knot": (prop: "loop"), "loop": (prop: "knot")"#,
    ] {
        let file = format!("(groups: {{{groups}}})");
        assert_names(Furnishing::from_ron(file), &["knot", "contain itself"]);
    }
}

#[test]
fn a_prop_that_fits_no_room_is_an_error_only_if_it_is_required() {
    let generate = |required: bool| {
        let furnishing = Furnishing::from_ron(format!(
            r#"(props: {{"whale": (size: (40, 2, 100))}}, purposes: {{"museum": (items: [
                (prop: "whale", required: {required}), (prop: "globe", place: wall),
            ])}})"#
        ))?;
        (flat_keep(24, 24).with_seed(1).with_furnishing(furnishing)).generate()
    };
    assert_names(generate(true), &["whale", "museum", "any room"]);
    let (_, dungeon) = generate(false).unwrap();
    assert!((dungeon.rooms().iter()).any(|it| it.purpose.as_deref() == Some("museum")));
    assert!(dungeon.props().iter().all(|it| it.kind != "whale"));
}

#[test]
fn line_ends_a_byte_order_mark_and_the_case_of_names_do_not_matter() {
    let props = |file: &str| {
        let level = furnish(&Furnishing::from_ron(file).unwrap()).unwrap();
        level.dungeon.props().to_vec()
    };
    let expected = props(FILE);
    assert!(expected.iter().any(|it| it.kind == "wine rack"));
    assert_eq!(
        props(&format!("\u{feff}{}", FILE.replace('\n', "\r\n"))),
        expected
    );
    let shouted = (FILE.replace(r#"prop: "wine rack""#, r#"prop: "Wine-Rack""#))
        .replace("cellar", "CELLAR")
        .replace("table", "Table");
    assert_eq!(props(&shouted), expected);
    let twice = r#"(props: {"Chest": (), "chest": ()})"#;
    assert_names(Furnishing::from_ron(twice), &["Chest", "same name"]);
}

#[test]
fn huge_counts_and_extreme_sizes_leave_the_room_open() {
    let places = "anywhere wall along_walls corner beside_door center rows aisle hung".split(' ');
    let extras = [
        "gap: 0",
        "gap: 100, mirrored: true, far_from_door: true, turn: -2147483648, height: 100",
        "gap: 0, mirrored: true, turn: 2147483647, per: 4294967295",
        r#"with: [(prop: "whale", place: beside, count: 199, gap: 100, offset: (70, 70), turn: 45)]"#,
    ];
    for (prop, place, extra) in iproduct!(["speck", "box", "whale"], places, extras) {
        let item = format!("(prop: {prop:?}, place: {place}, count: 1000, {extra})");
        let level = cellar(&item).unwrap_or_else(|it| panic!("{item}: {it}"));
        assert!(level.dungeon.props().len() <= 1000);
        assert_eq!(level.dungeon.check_complete(&level.maze), Ok(()), "{item}");
        let (pieces, inside) = (level.pieces(&[]), Cell::new(2, 2, 0));
        let walk = Walk::new(&pieces, level.layout);
        assert!(
            walk.nears(level.layout.cell_center(inside), 1.0, None),
            "{item}"
        );
    }
}

#[test]
fn extreme_layouts_are_furnished_or_refused() {
    let Furnished {
        maze,
        dungeon,
        layout,
        ..
    } = Furnished::keep(1);
    let lengths = [0.001, 0.002, 0.7, 1000.0];
    for (cell, share, body) in iproduct!(lengths, [0.001, 0.5, 0.999], [0.001, 0.3, 1000.0]) {
        let layout = layout
            .with_cell_size(cell)
            .with_wall_thickness(cell * share);
        match dungeon.fitted(&maze, &layout.with_body(body, 1.7)) {
            Ok(fitted) => assert_eq!(fitted.check_complete(&maze), Ok(()), "{layout:?} {body}"),
            error => assert_names(error, &["wall_thickness"]),
        }
    }
    assert_names(
        dungeon.fitted(&maze, &layout.with_cell_size(f32::NAN)),
        &["cell_size"],
    );
}

#[test]
fn groups_that_multiply_are_refused() {
    for count in [0, 1] {
        let group = |depth: u32| {
            let next = if depth < 3 {
                format!("g{}", depth + 1)
            } else {
                "stool".into()
            };
            let item = format!("(prop: {next:?}, place: beside, count: {count}),");
            format!(
                r#""g{depth}": (prop: "table", with: [{}])"#,
                item.repeat(190)
            )
        };
        let file = format!("(groups: {{{}}})", (0..4).map(group).join(","));
        assert_names(Furnishing::from_ron(file), &["g0", "count"]);
    }
}

#[track_caller]
fn round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert!(ron::from_str::<T>(&ron::to_string(value).unwrap()).unwrap() == *value);
    assert!(serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap() == *value);
    assert!(postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap() == *value);
}

#[test]
fn furnishings_settings_and_dungeons_round_trip_in_ron_json_and_postcard() {
    for file in ["()", FILE, Furnishing::BUILT_IN] {
        let furnishing = Furnishing::from_ron(file).unwrap();
        round_trips(&furnishing);
        let config = flat_keep(24, 24).with_caves(0.4).with_seed(1);
        let config = config.with_furnishing(furnishing);
        round_trips(&config);
        round_trips(&Furnished::new(config, super::layouts()[1]).dungeon);
    }
}

#[test]
fn the_props_of_a_group_neither_overlap_nor_float() {
    let file = r#"(built_in_purposes: false, purposes: {"study": (items: [
        (prop: "table", place: center, required: true, with: [
            (prop: "candles", place: on_top), (prop: "books", place: on_top),
            (prop: "jewels", place: on_top, offset: (9, 0)), (prop: "shield", place: hung),
            (prop: "stool", place: facing), (prop: "chair", place: facing),
        ]),
    ])})"#;
    let config = flat_keep(24, 24).with_furnishing(Furnishing::from_ron(file).unwrap());
    let (_, dungeon) = config.with_seed(1).generate().unwrap();
    let group = dungeon.props().iter().skip_while(|it| it.kind != "table");
    let [table, candles, books, stool] = group.take(4).collect_array().unwrap();
    let kinds = [table, candles, books, stool].map(|it| it.kind.as_str());
    assert_eq!(kinds, ["table", "candles", "books", "stool"]);
    assert!(candles.at.distance(books.at) > 0.35);
    let is_left_out = |it: &Prop| ["jewels", "shield", "chair"].contains(&it.kind.as_str());
    assert!(!dungeon.props().iter().any(is_left_out));
}

#[test]
fn a_spawn_rule_can_name_a_purpose() {
    let (maze, dungeon) = flat_keep(24, 24).with_seed(1).generate().unwrap();
    let rules = SpawnRules::from(SpawnRule::new("king", 1).in_rooms_of("throne_room"));
    let points = rules.place(&maze, Some(&dungeon)).unwrap();
    assert_eq!(
        points[0].room,
        dungeon.room_at(maze.exits()[0]).map(|it| it.id)
    );
}

#[test]
fn a_wall_as_thick_as_its_cell_leaves_little_room_and_no_panic() {
    let (maze, dungeon) = flat_keep(16, 16).with_seed(1).generate().unwrap();
    let layout = (MazeLayout::default().with_cell_size(1.0012)).with_wall_thickness(1.0011);
    let fitted = dungeon.fitted(&maze, &layout).unwrap();
    assert!(fitted.props().len() < dungeon.props().len() / 2);
}
